name: skillcheck
description: Check skill docs against the C# behind them, and against the hosts that load them.

inputs:
  path:
    description: The folder, file or .unitypackage to check.
    default: .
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
      uses: actions/setup-python@a26af69be951a213d495a4c3e4e4022e16d87065 # v5.6.0
      with:
        python-version: "3.12"
        update-environment: false

    - id: install
      name: Install skillcheck
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      # Isolated mode, so that no file of the checked repository can stand in for a module.
      run: |
        home="$RUNNER_TEMP/skillcheck"
        "$PYTHON" -I -m venv "$home"
        bin="$home/bin"
        [ -d "$bin" ] || bin="$home/Scripts"
        "$bin/python" -I -m pip install --quiet --disable-pip-version-check "$GITHUB_ACTION_PATH"
        echo "command=$bin/skillcheck" >> "$GITHUB_OUTPUT"

    - id: check
      name: Check
      shell: bash
      env:
        SKILLCHECK: ${{ steps.install.outputs.command }}
        INPUT_PATH: ${{ inputs.path }}
        INPUT_STRICT: ${{ inputs.strict }}
        INPUT_SELECT: ${{ inputs.select }}
        INPUT_IGNORE: ${{ inputs.ignore }}
        INPUT_HOST: ${{ inputs.host }}
        INPUT_SARIF: ${{ inputs.sarif }}
      run: |
        options=("--select=$INPUT_SELECT" "--ignore=$INPUT_IGNORE" "--host=$INPUT_HOST")
        case "$INPUT_STRICT" in
          true | True | TRUE) options+=(--strict) ;;
          false | False | FALSE | "") ;;
          *) echo "::error::strict takes true or false"; exit 2 ;;
        esac
        check() { "$SKILLCHECK" check "${options[@]}" "--format=$1" -- "$INPUT_PATH"; }
        status=0
        check github || status=$?
        if [ "$status" -le 1 ]; then
          check markdown >> "$GITHUB_STEP_SUMMARY" || [ $? -eq 1 ]
          if [ -n "$INPUT_SARIF" ]; then
            mkdir -p -- "$(dirname -- "$INPUT_SARIF")"
            check sarif > "$INPUT_SARIF" || [ $? -eq 1 ]
          fi
        fi
        exit "$status"

    - id: floors
      name: Compare test results with the floors
      if: ${{ !cancelled() && steps.install.outcome == 'success' && (inputs.results != '' || inputs.lane != '') }}
      shell: bash
      env:
        SKILLCHECK: ${{ steps.install.outputs.command }}
        INPUT_PATH: ${{ inputs.path }}
        INPUT_RESULTS: ${{ inputs.results }}
        INPUT_LANE: ${{ inputs.lane }}
      run: |
        results=()
        while IFS= read -r line; do
          [ -z "$line" ] || results+=("$line")
        done <<< "$INPUT_RESULTS"
        floors() { "$SKILLCHECK" floors "--lane=$INPUT_LANE" "--root=$INPUT_PATH" "--format=$1" -- "${results[@]}"; }
        status=0
        floors github || status=$?
        if [ "$status" -le 1 ]; then
          floors markdown >> "$GITHUB_STEP_SUMMARY" || [ $? -eq 1 ]
        fi
        exit "$status"
