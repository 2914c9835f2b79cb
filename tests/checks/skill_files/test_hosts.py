"""SKILL.md files against what each host's loader was seen to do."""

import base64
import json
import os

import pytest

from support import CONFIG, DATA, Tree, page, posix_only, run

PROBES = json.loads((DATA / "host-probes.json").read_text(encoding="utf-8"))
CASES = json.loads((DATA / "skill-cases.json").read_text(encoding="utf-8"))
FILE = "lamp/SKILL.md"
FIX = ("--select", "skill-rejected,skill-misread")


def content(written):
    return written if isinstance(written, str) else base64.b64decode(written["base64"])


def verdicts(tree):
    (skill,) = tree.json("hosts")["skills"]
    return {host: each["verdict"] for host, each in skill["hosts"].items()}


@pytest.mark.parametrize("probe", PROBES, ids=lambda probe: probe["folder"])
def test_probe(tree, probe):
    got = verdicts(tree.write({f"{probe['folder']}/SKILL.md": content(probe["content"])}))
    for host, expected in probe["verdicts"].items():
        assert got[host] in (("loads", "misread") if expected == "accepted" else (expected,)), host


@pytest.mark.parametrize("probe", PROBES, ids=lambda probe: probe["folder"])
@pytest.mark.parametrize("host", ["unity", "copilot"])
def test_a_fix_removes_its_finding_and_adds_none(tree, probe, host):
    tree.write({f"{probe['folder']}/SKILL.md": content(probe["content"])})
    unfixable = [each["message"] for each in tree.findings(None, "--host", host, *FIX) if not each["fixable"]]
    tree.run("sync", "--host", host, *FIX)
    assert tree.messages(None, "--host", host, *FIX) == unfixable


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["folder"])
def test_case(tmp_path, tree, case):
    tree.root = tmp_path / case["folder"]
    for path, written in case["files"].items():
        if "link" not in written or isinstance(written, str):
            tree.write({path: content(written)})
        elif os.name == "nt":
            pytest.skip("needs links")
        else:
            tree.root.mkdir(exist_ok=True)
            (tree.root / path).symlink_to(written["link"])
    found = tree.findings(None, *(["--host", case["host"]] if case["host"] != "any" else []))
    severities = {each["severity"] for each in found if each["rule"] in case.get("rules", [each["rule"]])}
    assert {"error": "error" in severities, "warning": bool(severities), "clean": not severities}[
        case["expected"]
    ]


@pytest.mark.parametrize(
    ("host", "before", "after"),
    [
        ("codex", "\ufeff---\nname: lamp\ndescription: A.\n---\n", "---\nname: lamp\ndescription: A.\n---\n"),
        ("copilot", 'description: Two steps: say "go".', "description: 'Two steps: say \"go\".'"),
        ("codex", "description: Tints #ff8800 lamps.", 'description: "Tints #ff8800 lamps."'),
        ("codex", r'description: "In C:\Users now"', r"description: 'In C:\Users now'"),
        ("unity", "description: >-\n  One\n  two: three.\n", 'description: "One two: three."\n'),
        ("unity", "description: One\n  two.", "description: One two."),
        ("unity", "description: A.\ntools: [A.B, 'C.D']", "description: A.\ntools:\n  - A.B\n  - C.D"),
        ("unity", "description: A.\ntools:\n- A.B\n\n- C.D", "description: A.\ntools:\n  - A.B\n  - C.D"),
        (
            "unity",
            'description: A.\nrequired_packages: {com.a.b: ">=1.0.0"}',
            'description: A.\nrequired_packages:\n  com.a.b: ">=1.0.0"',
        ),
        ("unity", "description: A.\nenabled: false # for now", "description: A.\n# for now\nenabled: false"),
        (
            "unity",
            "description: A.\nrequired_editor_version: >=6000.0.0",
            'description: A.\nrequired_editor_version: ">=6000.0.0"',
        ),
    ],
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_fixes_keep_the_meaning(tree, host, before, after, line_end):
    old, new = (
        (each if "---" in each else f"---\nname: lamp\n{each}\n---\nBody\n").replace("\n", line_end)
        for each in (before, after)
    )
    tree.write({FILE: old}).run("sync", "--host", host)
    assert tree.text(FILE) == old
    assert len(tree.findings(None, "--host", host)) == 1
    tree.run("sync", "--host", host, *FIX)
    assert (tree.text(FILE), tree.findings(None, "--host", host)) == (new, [])


def test_one_cause_is_one_finding_that_names_the_hosts_and_the_corrected_line(tree):
    (finding,) = tree.write({FILE: page().replace("Lights things.", "Lights:")}).findings()
    assert finding["message"].endswith("rejected by Codex and Copilot CLI, and misread by Claude Code")
    assert finding["help"].endswith('\ndescription: "Lights:"')


@pytest.mark.parametrize(
    ("path", "header", "rejected_by"),
    [
        ("skills/x/SKILL.md", "", "Codex and Gemini CLI"),
        ("skills/x/SKILL.md", "tools: [claude, cursor]\n", "Codex and Gemini CLI"),
        ("skills/x/SKILL.md", 'required_editor_version: "6000.0.0"\n', "Unity Assistant"),
        ("Assets/x/SKILL.md", "", "Unity Assistant"),
        ("Packages/p/AIAssistantSkills/x/SKILL.md", "", "Unity Assistant"),
        (".agents/skills/x/SKILL.md", "", "Codex and Gemini CLI"),
        (".gemini/skills/x/SKILL.md", "", "Gemini CLI"),
        (".claude/skills/x/SKILL.md", "", None),
        (".github/skills/x/SKILL.md", "", None),
    ],
)
def test_a_skill_is_judged_by_the_hosts_of_its_place(tree, path, header, rejected_by):
    tree.write({path: "\ufeff" + page(header=header), "ProjectSettings/ProjectVersion.txt": ""})
    assert [each.partition("rejected by ")[2] for each in tree.messages()] == [rejected_by] * bool(
        rejected_by
    )


def test_the_configuration_and_then_the_option_choose_the_hosts(tree):
    assert tree.write({FILE: page(name="other")}).rules() == []
    assert tree.write({CONFIG: "hosts: spec"}).rules() == ["skill-rejected"]
    assert tree.rules("--host", "codex") == []


def test_a_bare_folder_of_skills_knows_its_host(tree):
    tree.write({".claude/skills/x/SKILL.md": "\ufeff" + page()})
    assert run("check", tree.root / ".claude/skills").exit_code == 0


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ("skills/x/Skill.md", "named Skill.md"),
        (".claude/x/SKILL.md", "not under .claude/skills/"),
        (".claude/skills/SKILL.md", "directly in"),
        (".agents/skills/.hidden/x/SKILL.md", "skips the folder .hidden"),
        (".agents/skills/1/2/3/4/5/6/7/SKILL.md", "limit is 6"),
        (".agents/skills/1/2/3/4/5/6/SKILL.md", None),
        ("Assets/Old~/x/SKILL.md", "skips the folder Old~"),
        ("Assets/a/b/c/d/SKILL.md", None),
        ("P/AiAssistantSkills/x/SKILL.md", "spelt AiAssistantSkills"),
        ("P/AIAssistantSkills/group/x/SKILL.md", "limit is 1"),
        (".claude/skills/parent/modules/x/SKILL.md", None),
        (".hidden/deep/er/x/SKILL.md", None),
    ],
)
def test_discovery(tree, path, cause):
    tree.write(
        {
            path: page(),
            "ProjectSettings/ProjectVersion.txt": "",
            ".claude/skills/parent/SKILL.md": page(name="parent"),
        }
    )
    assert [cause in each for each in tree.messages()] == [True] * bool(cause)


def test_a_page_about_skills_is_no_misnamed_skill(tree):
    assert tree.write({FILE: page(), "docs/skill.md": "# How skills work"}).findings() == []


def test_copilot_stops_at_a_skill_in_its_root(tree):
    tree.write({".github/skills/SKILL.md": page(name="all"), ".github/skills/x/SKILL.md": page()})
    assert [each["path"] for each in tree.findings("skill-not-found")] == [".github/skills/x/SKILL.md"]


@pytest.mark.parametrize(
    ("first", "second", "clash"),
    [
        (".claude/skills/a", ".claude/skills/b", True),
        (".claude/skills/a", ".agents/skills/a", False),
        ("plugins/one/skills/a", "plugins/two/skills/a", False),
        ("Assets/a", "Packages/p/AIAssistantSkills/b", True),
    ],
)
def test_duplicate_names(tree, first, second, clash):
    tree.write(
        {f"{first}/SKILL.md": page(), f"{second}/SKILL.md": page(), "ProjectSettings/ProjectVersion.txt": ""}
    )
    assert tree.rules() == ["duplicate-name"] * clash
    assert run("check", tree.root / second).exit_code == clash


@pytest.mark.parametrize(
    ("text", "severity"),
    [
        ("Copy `resources/gone.cs`.", "error"),
        ("Copy resources/Template.cs.", "error"),
        ("Read **references/gone.md** first.", "error"),
        ("Run `${CLAUDE_SKILL_DIR}/gone.sh`.", "error"),
        ("Copy resources/template.cs.", None),
        ("Set r/g/b, call /health, open Assets/Scripts/Player.cs or https://x.test/references/a.md.", None),
        ("Edit `src/main.py`, `scripts/build.sh` and `resources/views/home.php` in the project.", None),
        ("A skill may bundle `references/foo.md`, e.g. `references/api.md`.", None),
        ("Write the result to `resources/report.md`.", None),
        ("```\ncat references/gone.md\n```", None),
        ("A NUL \0 in the text, far from the start.", None),
    ],
)
def test_bare_paths(tree, text, severity):
    tree.write({FILE: page(text), "lamp/resources/template.cs": "class A {}"})
    assert [each["severity"] for each in tree.findings()] == [severity] * bool(severity)


def test_a_misspelt_key(tree):
    tree.write({FILE: page(header="user-invokable: true\nrisk: low\n")})
    assert [each["help"] for each in tree.findings()] == ["did you mean `user-invocable`?"]


def test_utf_16_is_one_finding(tree):
    assert tree.write({FILE: page().encode("utf-16")}).rules() == ["skill-rejected"]


def test_the_matrix_as_text(tree):
    output = tree.write({FILE: "\ufeff" + page()}).run("hosts", "--host", "unity,copilot").stdout
    assert "lamp/SKILL.md  rejected  loads\n" in output
    assert "rejected by unity: line 1: the file starts with a byte order mark" in output


@posix_only
def test_a_dangling_link_is_named(tree):
    tree.write({FILE: page()})
    (tree.root / "lamp" / "x").mkdir()
    (tree.root / "lamp/x/SKILL.md").symlink_to("gone")
    assert tree.rules() == ["unreadable-file"]


@pytest.mark.parametrize(("folder", "severity"), [(".github/skills", "error"), ("kept", "warning")])
def test_the_folders_above_a_bare_folder_of_skills_name_its_host(tmp_path, folder, severity):
    only_copilot_rejects = "---\nname: lamp\ndescription: Lights it.\nargument-hint: [room]\n---\nText."
    skills = Tree(tmp_path / folder).write({FILE: only_copilot_rejects})
    assert [each["severity"] for each in skills.findings("skill-rejected")] == [severity]
