"""The shell steps of action.yml, run as a runner would run them."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from support import CHECKOUT, LAMP_DOC, posix_only

ACTION = yaml.safe_load((CHECKOUT / "action.yml").read_text())
STEPS = {step["id"]: step for step in ACTION["runs"]["steps"]}
pytestmark = posix_only


@pytest.fixture
def step(lantern, tmp_path):
    def run_step(step_id, **inputs):
        context = {
            f"inputs.{name}": inputs.get(name, each["default"]) for name, each in ACTION["inputs"].items()
        }
        context["steps.install.outputs.command"] = str(Path(sys.executable).with_name("skillcheck"))
        context["steps.install.outputs.libraries"] = os.environ.get("LD_LIBRARY_PATH", "")
        summary = tmp_path / "summary.md"
        summary.write_text("")
        variables = {
            name: context[re.fullmatch(r"\$\{\{ (\S+) \}\}", value)[1]]
            for name, value in STEPS[step_id]["env"].items()
        }
        environment = os.environ | variables | {"GITHUB_STEP_SUMMARY": str(summary)}
        command = ["bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", STEPS[step_id]["run"]]
        done = subprocess.run(
            command, cwd=lantern.root, env=environment, capture_output=True, encoding="utf-8"
        )
        return done.returncode, done.stdout, summary.read_text()

    return run_step


def test_no_expression_is_pasted_into_a_script():
    assert not any("${{" in step.get("run", "") for step in STEPS.values())


def test_a_failing_check_annotates_summarises_and_writes_sarif(lantern, step):
    lantern.add_skill()
    status, output, summary = step("check", sarif="out dir/log.sarif")
    assert (status, output[:28]) == (1, "::error file=AGENTS.md,line=")
    assert "What `skillcheck sync` would change" in summary
    assert json.loads(lantern.text("out dir/log.sarif"))["runs"][0]["results"]


def test_since_lets_old_findings_pass_and_lists_the_changes(lantern, step):
    lantern.replace(LAMP_DOC, '"white"', '"green"').commit()
    assert (step("check")[0], step("check", since="HEAD")[0]) == (1, 0)
    lantern.add_skill()
    status, _, summary = step("check", since="HEAD")
    assert status == 1
    assert "lamp_blink" in summary.partition("Changes")[2]


def test_every_step_that_runs_python_has_its_library():
    assert "export LD_LIBRARY_PATH" in STEPS["install"]["run"]
    assert all("LD_LIBRARY_PATH" in STEPS[name]["env"] for name in ("check", "floors"))


def test_strict(lantern, step):
    lantern.replace(LAMP_DOC, "| float |", "| bool |")
    assert [step("check", strict=value)[0] for value in ("false", "true", "maybe")] == [0, 1, 2]


@pytest.mark.parametrize(
    "inputs",
    [
        {"path": "$(touch made)"},
        {"path": "--write-baseline"},
        {"select": "x; touch made"},
        {"since": "--output=made"},
    ],
)
def test_inputs_stay_data(lantern, step, inputs):
    before = lantern.snapshot()
    assert (step("check", **inputs)[0], lantern.snapshot()) == (2, before)


def test_floors(lantern, step):
    lantern.write({"more results/a.xml": "<test-run/>"})
    assert step("floors", results="results.xml\nmore results\n", lane="6000")[0] == 0
    status, _, summary = step("floors", results="more results", lane="6000")
    assert (status, "**failed**" in summary) == (1, True)
