"""Fixes apply whole or not at all, and `sync --all` settles."""

import random
import re

import pytest

from skillcheck.analysis.opening import Opener
from skillcheck.checks import RULES
from skillcheck.engine.edits import Round
from skillcheck.model.fixes import END, Edit, Fix, NewFile, Template
from skillcheck.model.spans import Span

from scene import table


def applied(tree, text, *fixes):
    """Each fix is a rule and the edits of one line, as start, end and text."""
    analysis = Opener(RULES).open(tree.write({"a.md": text}).root)
    findings = [
        RULES[rule].at(
            Span("a.md"), "", "", fix=Fix("", tuple(Edit("a.md", (1, a), (1, b), new) for a, b, new in edits))
        )
        for rule, *edits in fixes
    ]
    return Round(analysis, findings).changed().get("a.md", text.encode()).decode()


A, B = "row-missing", "count-drift"


@pytest.mark.parametrize(
    ("fixes", "expected"),
    [
        ([(A, (1, 3, "x")), (B, (3, 5, "y"))], "xyef"),
        ([(A, (3, 5, "y")), (B, (1, 3, "x"))], "xyef"),
        ([(A, (1, 4, "x")), (B, (3, 5, "y"))], "xdef"),
        ([(A, (3, 5, "y")), (B, (1, 4, "x"))], "abyef"),
        ([(A, (1, 3, "x")), (B, (5, 6, "z"), (2, 3, "y"))], "xcdef"),
        ([(A, (1, 3, "x")), (A, (1, 3, "x"), (5, 6, "z"))], "xcdzf"),
        ([(A, (2, 2, "1")), (A, (2, 2, "2"))], "a12bcdef"),
        ([(A, (2, 2, "1")), (B, (2, 2, "2"))], "a1bcdef"),
        ([(A, (2, 2, "1")), (B, (2, 3, "2"))], "a12cdef"),
        ([(A, (1, 4, "x")), (B, (2, 2, "2"))], "xdef"),
    ],
)
def test_overlapping_edits(tree, fixes, expected):
    assert applied(tree, "abcdef", *fixes) == expected


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_a_new_line_ends_as_its_neighbour_does(tree, end):
    assert applied(tree, f"\ufeffa{end}b", (A, (END, END, "\nc"))) == f"\ufeffa{end}c{end}b"


def test_two_fixes_cannot_make_one_file_differently(tree):
    fixes = [Fix("", new_files=(NewFile("b.md", Template("", {}, text)),)) for text in ("one\n", "two\n")]
    analysis = Opener(RULES).open(tree.write({"a.md": "a\r\n"}).root)
    round = Round(analysis, [RULES[A].at(Span("a.md"), "", "", fix=each) for each in fixes])
    assert (len(round.applied), round.changed()) == (1, {"b.md": b"one\r\n"})


DEFAULTS = {
    "int": ["1", "25", None],
    "string": ['"a"', '"b|c"', "null", None],
    "bool": ["true", "false"],
    "float": ["0.5f", "2f"],
}


def random_parameters(chance, names):
    kinds = [chance.choice([*DEFAULTS]) for _ in names]
    listed = [(name, kind, chance.choice(DEFAULTS[kind])) for name, kind in zip(names, kinds, strict=True)]
    return sorted(listed, key=lambda each: each[2] is not None)


def write_code(repo, tools):
    def written(name, kind, default):
        return f"{kind} {name}" + (f" = {default}" if default else "")

    repo.mcp(*(f"{name}({', '.join(written(*each) for each in listed)})" for name, listed in tools.items()))


def documented(chance, name, parameters):
    """Words that start with `hand` stand for those written by a person."""
    shown = [
        (each, kind, (default or "").replace("|", "\\|").removesuffix("f"), f"hand{name}{each}")
        for each, kind, default in parameters
    ]
    if chance.random() < 0.5:
        rows = [
            f"| `{each}` | {kind} | {'No' if default else 'Yes'} | {default or '-'} | {words} |"
            for each, kind, default, words in shown
        ]
        body = "\n".join([table("Parameter|Type|Required|Default|Description"), *rows])
    else:
        body = "**Parameters:**\n" + "\n".join(
            f"- `{each}` ({kind}, {'optional' if default else 'required'}): {words}"
            for each, kind, default, words in shown
        )
    return f"### {name}\n\nhand{name}\n\n{body}\n"


@pytest.mark.parametrize("seed", range(12))
def test_sync_all_settles_adds_no_finding_and_keeps_every_word(repo, seed):
    chance = random.Random(seed)
    tools = {
        f"pot_{verb}": random_parameters(chance, ["size", "lid"])
        for verb in ("fill", "boil", "pour", "stir", "wash")
    }
    sections = (documented(chance, name, listed) for name, listed in tools.items())
    text = "\n".join(["# Pots\n", *sections])
    repo.write({"README.md": text.replace("\n", chance.choice(["\n", "\r\n"]))})
    write_code(repo, tools)
    repo.is_clean()
    for name in chance.sample([*tools, "pot_new"], 4):
        tools[name] = random_parameters(
            chance, chance.choice([["size", "lid"], ["size", "lid", "heat"], ["size"]])
        )
    write_code(repo, tools)
    before = repo.check()
    assert repo.run("sync", "--all").exit_code == 0
    left = repo.check()
    assert left.since(before) == []
    assert {each["rule"] for each in left} <= {"ghost-parameter"}
    assert re.findall(r"hand\w+", repo.text()) == re.findall(r"hand\w+", text)
    assert repo.run("sync", "--all", "--diff").stdout == ""
