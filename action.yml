name: skillcheck
description: Check skill docs against the C# behind them, and against the hosts that load them.

inputs:
  path:
    description: The folder, file or .unitypackage to check.
    default: .
  since:
    description: Report only what this revision did not have, such as HEAD^1. The checkout must hold it.
    default: ""
  strict:
    description: Fail on warnings too.
    default: "false"
  select:
    description: Run only these rules, separated by commas.
    default: ""
  ignore:
    description: Leave these rules out, separated by commas.
    default: ""
  host:
    description: Judge every SKILL.md by these hosts, separated by commas.
    default: ""
  sarif:
    description: Also write the findings to this SARIF file.
    default: ""
  results:
    description: NUnit 3 result files or folders, one on each line, to compare with the floors.
    default: ""
  lane:
    description: The lane of the floors file. Needed with `results`.
    default: ""

runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@5fda3b95a4ea91299a34e894583c3862153e4b97 # v7.0.0
      with:
        python-version: "3.12"
        update-environment: false

    - id: install
      name: Install skillcheck
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      # Isolated mode, so that no file of the checked repository can stand in for a module. On a
      # self-hosted runner this Python finds its own library only through the path, which only our steps get.
      run: |
        libraries="$(dirname "$(dirname "$PYTHON")")/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
        export LD_LIBRARY_PATH="$libraries"
        home="$RUNNER_TEMP/skillcheck"
        "$PYTHON" -I -m venv "$home"
        bin="$home/bin"
        [ -d "$bin" ] || bin="$home/Scripts"
        "$bin/python" -I -m pip install --quiet --disable-pip-version-check "$GITHUB_ACTION_PATH"
        echo "command=$bin/skillcheck" >> "$GITHUB_OUTPUT"
        echo "libraries=$libraries" >> "$GITHUB_OUTPUT"

    - id: check
      name: Check
      shell: bash
      env:
        SKILLCHECK: ${{ steps.install.outputs.command }}
        LD_LIBRARY_PATH: ${{ steps.install.outputs.libraries }}
        INPUT_PATH: ${{ inputs.path }}
        INPUT_SINCE: ${{ inputs.since }}
        INPUT_STRICT: ${{ inputs.strict }}
        INPUT_SELECT: ${{ inputs.select }}
        INPUT_IGNORE: ${{ inputs.ignore }}
        INPUT_HOST: ${{ inputs.host }}
        INPUT_SARIF: ${{ inputs.sarif }}
      run: |
        options=("--since=$INPUT_SINCE" "--select=$INPUT_SELECT" "--ignore=$INPUT_IGNORE" "--host=$INPUT_HOST")
        case "$INPUT_STRICT" in
          true | True | TRUE) options+=(--strict) ;;
          false | False | FALSE | "") ;;
          *) echo "::error::strict takes true or false"; exit 2 ;;
        esac
        [ -z "$INPUT_SARIF" ] || options+=("--also=sarif=$INPUT_SARIF")
        "$SKILLCHECK" check "${options[@]}" --format=github "--also=markdown=$GITHUB_STEP_SUMMARY" -- "$INPUT_PATH"

    - id: floors
      name: Compare test results with the floors
      if: ${{ !cancelled() && steps.install.outcome == 'success' && (inputs.results != '' || inputs.lane != '') }}
      shell: bash
      env:
        SKILLCHECK: ${{ steps.install.outputs.command }}
        LD_LIBRARY_PATH: ${{ steps.install.outputs.libraries }}
        INPUT_PATH: ${{ inputs.path }}
        INPUT_RESULTS: ${{ inputs.results }}
        INPUT_LANE: ${{ inputs.lane }}
      run: |
        results=()
        while IFS= read -r line; do
          [ -z "$line" ] || results+=("$line")
        done <<< "$INPUT_RESULTS"
        options=("--lane=$INPUT_LANE" "--root=$INPUT_PATH" "--also=markdown=$GITHUB_STEP_SUMMARY")
        "$SKILLCHECK" floors "${options[@]}" --format=github -- "${results[@]}"
