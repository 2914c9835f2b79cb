# skillcheck checks its own skill, links and README.
exclude: [examples]

hosts: [unity, codex, claude-code, claude-api, copilot, gemini, spec]

tallies:
  rules: {files: "skillcheck/checks/**/rules.py", pattern: '(?m)^[A-Z_]+ = Rule\('}
  hosts: {files: rules/hosts.yaml, pattern: 'observed_on:'}

counts:
  - {files: README.md, text: "{{ rules }} rules"}
  - {files: README.md, text: "{{ hosts }} hosts"}

docs:
  links: ["*.md", "docs/*.md"]
