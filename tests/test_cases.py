"""Runs every case file. docs/architecture.md describes their format."""

import os
from pathlib import Path

import pytest

import casefile
from playing import Player

TESTS = Path(__file__).parent
CASES = [case for path in sorted(TESTS.rglob("*.cases")) for case in casefile.read(path)]


def name_of(case):
    return f"{case.path.relative_to(TESTS).with_suffix('').as_posix()}: {case.title}"


@pytest.mark.parametrize("case", CASES, ids=name_of)
def test_case(case, repo):
    if os.name == "nt" and any(step.title.endswith("(link)") for step in case.steps):
        pytest.skip("needs POSIX links")
    player = Player(repo)
    for step in case.shared:
        player.play(step)
    played = [player.play(step) for step in case.steps]
    if os.environ.get("SKILLCHECK_RECORD"):
        assert "PYTEST_XDIST_WORKER" not in os.environ, "record with -n0, since workers would share the files"
        casefile.record(case, played)
    else:
        assert any(step.has_output for step in case.steps), "the case expects nothing"
        assert casefile.as_text(played) == casefile.as_text(case.steps)
