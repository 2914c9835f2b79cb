# How each host loads a SKILL.md, as observed on the version given. docs/hosts.md explains the keys.
hosts:
  unity:
    title: Unity Assistant
    observed_on: Unity Assistant 2.12.0-pre.2
    parser: lines
    header_end: '(?m)^---'
    fields:
      name: {pattern: '[A-Za-z0-9-]+', wants: "ASCII letters, digits and hyphens"}
    keys: [name, description, enabled, tools, required_packages, required_editor_version, metadata]
    other_keys: warned
    marked_by: [required_packages, required_editor_version]
    package: com.unity.ai.assistant
    version: "2.12"
    switch: enabled
    folders:
      - {path: AIAssistantSkills, depth: 1, since: "2.8"}
      - {path: Assets, in_unity_project: true, skips: '(?i)(?:^|/)(?:\.[^/]*|[^/]*~|cvs)/'}
    one_catalogue: true
    resource_depth: 1
    ascii_resources_before: "2.18"

  codex:
    title: Codex
    observed_on: Codex 0.177.4
    header_end: '(?m)^[ \t]*---[ \t]*$'
    fields:
      name: {max: 64}
    catalogue_characters: 8000
    description_characters: 1024
    plugin_folder: .codex-plugin
    plugin_bytes: 8000
    plugin_schema: https://agent-plugins.org/schemas/
    folders:
      - {path: .agents, within: skills, depth: 6, skips: '(?:^|/)\.', also_read_by: [gemini, copilot]}
      - {path: .codex, within: skills, depth: 6, skips: '(?:^|/)\.(?!system/)'}
    follows_file_links: false

  claude-code:
    title: Claude Code
    observed_on: Claude Code 2.1.358
    header_end: '---'
    keys: [name, description, when_to_use, argument-hint, arguments, disable-model-invocation,
           user-invocable, allowed-tools, disallowed-tools, model, effort, context, agent, background,
           hooks, paths, shell, metadata, license, compatibility]
    max_bytes: 1000000
    plugin_folder: .claude-plugin
    plugin_depth: 1
    folders:
      - {path: .claude, within: skills, depth: 1, also_read_by: [copilot]}
    variables: ["${CLAUDE_SKILL_DIR}", "{baseDir}"]

  claude-api:
    title: Claude upload
    observed_on: its documentation, and quick_validate.py of anthropics/skills at 9d2f1ae1
    header_end: '(?m)^---'
    fields:
      name:
        type: string
        max: 64
        pattern: '[a-z0-9]+(?:-[a-z0-9]+)*'
        refuses: 'anthropic|claude'
        wants: "lower-case letters, digits and single hyphens, without the words anthropic and claude"
      description: {type: string, max: 1024, refuses: '</?[A-Za-z][^<>]*>', wants: "text without XML tags"}
      compatibility: {max: 500}
    keys: &spec-keys [name, description, license, compatibility, metadata, allowed-tools]
    other_keys: rejected

  copilot:
    title: Copilot CLI
    observed_on: Copilot CLI 1.0.102
    header_end: '(?m)^---[ \t]*$'
    fields:
      name:
        type: string
        max: 64
        pattern: '[A-Za-z0-9][A-Za-z0-9_.: -]*'
        wants: "an ASCII letter or digit, then letters, digits, spaces and - _ . :"
      description: {type: string, max: 1024, unit: UTF-16 units}
      argument-hint: {type: string}
      user-invocable: {type: boolean}
      disable-model-invocation: {type: boolean}
    max_bytes: 1048576
    folders:
      - {path: .github/skills, skips: '(?:^|/)\.'}
    root_skill_hides_others: true

  gemini:
    title: Gemini CLI
    observed_on: google-gemini/gemini-cli at 5411f11
    header_end: '(?m)^---'
    folders:
      - {path: .gemini, within: skills, depth: 1, skips: '(?:^|/)\.'}
    loads_root_skill: true

  spec:
    title: skills-ref
    observed_on: agentskills/agentskills at 69ef37e
    header_end: '---'
    fields:
      name:
        max: 64
        pattern: '[^\W_]+(?:-[^\W_]+)*'
        lower_case: true
        equals_folder: true
        wants: "lower-case letters, digits and single hyphens"
      description: {max: 1024}
      compatibility: {max: 500}
    keys: *spec-keys
    other_keys: rejected
    any_case_name: true

# A host that a trait does not name loads the skill as written. So does one that has reached `before`.
traits:
  # The file, and where its header starts and ends.
  utf-16: &no-header
    rejected: [unity, codex, claude-api, copilot, gemini, spec]
    misread: [claude-code]
    loses: true
  no-header: *no-header
  late-header: *no-header
  unclosed: *no-header
  bom: {rejected: [unity, codex, claude-api, gemini, spec]}
  invalid-utf-8: {rejected: [unity, codex, claude-api, spec]}
  cr-line-ends: {rejected: [unity, codex, copilot, gemini], misread: [claude-code], loses: true}
  control-character: {rejected: [unity]}
  not-ascii: {rejected: [unity], before: "2.8"}
  indented-opening: {rejected: [unity, claude-api, copilot, gemini, spec], misread: [claude-code], loses: true}
  spaced-opening: {rejected: [gemini]}
  cut-short: {misread: [codex, claude-code, spec], loses: true}

  # Its YAML.
  invalid-yaml: {rejected: &strict [codex, claude-api, copilot, spec], misread: [claude-code], loses: true}
  unprintable: {rejected: *strict}
  tab-indent: {rejected: *strict}
  indicator: {rejected: *strict}
  unquoted: {rejected: [claude-api, copilot, spec]}
  tab: {rejected: [spec]}
  anchor: {rejected: [spec]}
  flow: {rejected: [spec]}
  repeated-key: {rejected: [copilot, spec]}
  repeated-metadata: {rejected: [codex, copilot, spec]}
  repeated-name: &repeated {rejected: [codex, copilot, spec], misread: [unity, claude-code, claude-api, gemini]}
  repeated-description: *repeated
  metadata-not-a-map: {rejected: [codex]}

  # Its name and description.
  no-name: {rejected: [unity, claude-api, gemini, spec]}
  empty-name: {rejected: [unity, claude-api, copilot, spec]}
  null-name: {rejected: [unity, claude-api, copilot, spec]}
  word-null-name: {rejected: [claude-api, copilot]}
  no-description: {rejected: [unity, codex, claude-api, gemini, spec]}
  empty-description: {rejected: [unity, codex, claude-api, spec]}
  null-description: {rejected: [unity, codex, claude-api, copilot, spec]}
  word-null-description: {rejected: [codex, claude-api, copilot]}
  collection-for-text: {rejected: *strict, misread: [claude-code], loses: true}
  number: {rejected: [claude-api, copilot], misread: [claude-code]}
  hash: {misread: [codex, claude-code, claude-api, copilot, gemini, spec]}

  # What only a line reader meets.
  invalid-value: {rejected: [unity]}
  unread-key: {rejected: [unity]}
  comma-in-range: {rejected: [unity], before: "2.7"}
  value-on-next-line: {rejected: [unity], before: "2.19"}
  shallow-item: {misread: [unity], loses: true, before: "2.19"}
  first-line-only: {misread: [unity], loses: true}
  dropped: {misread: [unity], loses: true}
  shadowed: {misread: [unity], loses: true}
  kept-as-typed: {misread: [unity]}

  # What Gemini's line reader makes of a header that is not YAML.
  fallback-name: {misread: [gemini]}
  fallback-description: {misread: [gemini], loses: true}
