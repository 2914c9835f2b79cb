"""Baselines, suppressions and rule settings."""

import pytest

from support import CONFIG, LAMP, LAMP_DOC, MODULES, run

BASELINE = ".skillcheck-baseline.json"
# Users keep this file, so version 1 must open in every release.
VERSION_1 = """{
  "version": 1,
  "findings": [
    {"path": "README.md", "rule": "count-drift", "about": "6 7"},
    {"path": "SkillsForUnity/unity-skills~/skills/lamp/SKILL.md", "rule": "ghost-skill", "subject": "lamp_ghost", "count": 2}
  ]
}
"""


@pytest.fixture
def faulty(lantern):
    return lantern.replace("README.md", "Skills-7", "Skills-6").replace(
        LAMP_DOC, "# Lamps", "# Lamps\n\n### lamp_ghost\n### lamp_ghost"
    )


def test_the_baseline_is_sorted_versioned_and_picked_up(faulty):
    assert faulty.run("check", "--write-baseline").exit_code == 0
    assert faulty.text(BASELINE) == VERSION_1
    result = faulty.run("check", "--strict")
    assert (result.exit_code, "3 more in the baseline" in result.stdout) == (0, True)


def test_entries_survive_moved_lines_and_crlf(faulty):
    faulty.write(
        {
            BASELINE: "\ufeff" + VERSION_1.replace("\n", "\r\n"),
            "README.md": "New.\r\n\r\n" + faulty.text("README.md").replace("\n", "\r\n"),
        }
    )
    assert faulty.findings() == []


def test_further_drift_and_further_copies_are_new(faulty):
    faulty.write({BASELINE: VERSION_1}).replace("README.md", "Skills-6", "Skills-5").replace(
        LAMP_DOC, "###", "### lamp_ghost\n###"
    )
    assert faulty.rules() == ["count-drift", "ghost-skill", "unused-suppression"]


def test_entries_that_match_nothing_are_one_finding(lantern):
    lantern.write({BASELINE: VERSION_1})
    (stale,) = lantern.findings()
    assert (stale["path"], stale["line"]) == (BASELINE, 4)
    assert stale["message"].endswith("and has 1 other stale entry")
    assert lantern.rules("--ignore", "count-drift,ghost-skill") == []


def test_a_partial_run_keeps_the_other_entries(faulty):
    faulty.write({BASELINE: VERSION_1}).run("check", "--write-baseline", "--select", "count-drift")
    run("check", faulty.root / MODULES, "--write-baseline")
    assert faulty.text(BASELINE) == VERSION_1


def test_what_stops_a_check_cannot_be_silenced(faulty):
    faulty.write(
        {LAMP: "// skillcheck:ignore-file csharp-syntax\nclass {", CONFIG: "rules: {csharp-syntax: off}"}
    )
    assert faulty.run("check", "--write-baseline").exit_code == 2
    assert BASELINE not in faulty.snapshot()
    faulty.write({BASELINE: f'{{"version": 1, "findings": [{{"path": "{LAMP}", "rule": "csharp-syntax"}}]}}'})
    assert faulty.rules() == ["csharp-syntax"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"version": 2}', "version 2"),
        ("<<<<<<<", "not valid JSON"),
        ('{"version": 1, "findings": [1]}', "damaged"),
    ],
)
def test_a_baseline_that_cannot_be_read(lantern, text, cause):
    result = lantern.write({BASELINE: text}).run("check")
    assert (result.exit_code, cause in result.stderr) == (2, True)


@pytest.mark.parametrize(
    ("text", "rules"),
    [
        ("<!-- skillcheck:ignore ghost-skill -->\n\n### lamp_ghost", []),
        ("`lamp_ghost` [a](a.md) <!--SkillCheck: ignore ghost-skill, broken-link because so-->", []),
        ("| Skill |\n|-|\n| `lamp_ghost` | <!-- skillcheck:ignore ghost-skill -->", []),
        ("### lamp_ghost\n\n<!-- skillcheck:ignore-file ghost-skill -->", []),
        (
            "<!-- skillcheck:ignore ghost-skill -->\nText.\n### lamp_ghost",
            ["ghost-skill", "unused-suppression"],
        ),
        ("<!-- skillcheck:ignore gost-skill -->\n<!-- skillcheck:ignore -->", ["unused-suppression"] * 2),
        ("```\n<!-- skillcheck:ignore-file ghost-skill -->\n```\n### lamp_ghost", ["ghost-skill"]),
    ],
)
def test_markdown_suppressions(lantern, text, rules):
    assert lantern.replace(LAMP_DOC, "# Lamps", f"# Lamps\n\n{text}").rules() == rules


@pytest.mark.parametrize(
    ("comment", "rules"),
    [
        ("// skillcheck:ignore skill-metadata\n", []),
        ('const string C = "// skillcheck:ignore skill-metadata";\n', ["skill-metadata"]),
    ],
)
def test_csharp_suppressions(lantern, comment, rules):
    assert (
        lantern.replace(LAMP, "Operation = SkillOperation.Create,", "")
        .replace(LAMP, "[UnitySkill", comment + "[UnitySkill")
        .rules()
        == rules
    )


def test_a_comment_at_the_end_does_not_cover_the_line_before_it(lantern):
    text = lantern.text(LAMP_DOC) + "\n### lamp_ghost\n<!-- skillcheck:ignore ghost-skill -->\n"
    assert lantern.write({LAMP_DOC: text}).rules() == ["ghost-skill", "unused-suppression"]


def test_sync_leaves_a_suppressed_count_and_fixes_a_baselined_one(faulty):
    faulty.write({BASELINE: VERSION_1}).replace(
        "README_CN.md", "7-green)", "1-green) <!-- skillcheck:ignore count-drift -->"
    ).run("sync")
    assert ("Skills-7" in faulty.text("README.md"), "Skills-1" in faulty.text("README_CN.md")) == (True, True)


def test_settings_by_rule_and_by_path(faulty):
    faulty.write(
        {
            CONFIG: "rules:\n  count-drift: info\n  ghost-skill: off\noverrides:\n  - files: '**/lamp/*'\n    rules: {ghost-skill: warning}\n"
        }
    )
    assert [(each["rule"], each["severity"]) for each in faulty.json("check")["findings"]] == [
        *[("ghost-skill", "warning")] * 2,
        ("count-drift", "info"),
    ]


def test_findings_are_those_under_the_path(faulty):
    assert [
        run("check", faulty.root / path).exit_code for path in (MODULES + "decal", LAMP_DOC, "README_CN.md")
    ] == [0, 1, 0]
