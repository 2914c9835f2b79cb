# Applies to every repository: what holds for any SKILL.md.
skill_files:
  # For a skill whose place and fields point at no host.
  default_hosts: [codex, claude-code, copilot, gemini]
  max_lines: 500
  # A bare path into one of these means a file of the skill, even if the folder is missing.
  resource_folders: [references, reference, resources]
  # A user's project has folders of these names too, so a bare path into one counts only if the skill has it.
  shared_folders: [scripts, assets, templates, examples]
