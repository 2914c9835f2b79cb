# always_run, because pre-commit passes no deleted file and would skip a commit that only deletes.
- id: skillcheck
  name: skillcheck
  description: Check skill docs against the C# behind them, and against the hosts that load them.
  entry: skillcheck check --tracked
  language: python
  pass_filenames: false
  always_run: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: "3.2.0"
- id: skillcheck-sync
  name: skillcheck sync
  description: Rewrite stale counts, tables and generated blocks, and fail if any were.
  entry: skillcheck sync --tracked --exit-code
  language: python
  pass_filenames: false
  always_run: true
  stages: [pre-commit, pre-merge-commit, manual]
  minimum_pre_commit_version: "3.2.0"
