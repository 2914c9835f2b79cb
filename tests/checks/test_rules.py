"""For each rule: a tiny repository that passes, and the change that makes it fail."""

import json

import pytest

from skillcheck.checks import RULES

from support import (
    CODE,
    CONFIG,
    DOCS,
    FIXTURE,
    FLOORS,
    LAMP,
    LAMP_DOC,
    MODULES,
    REGISTRY,
    names,
    package,
    page,
    registry,
    skill,
    source,
)

ENUM = CODE + "Enums.cs"
XR = CODE + "XRSkills.cs"
ASMDEF = "SkillsForUnity/Editor/Lamps.asmdef"
CREATE = skill("lamp_create", 'int steps, string color = "white"', "return new { name = color };")
TABLE = "### lamp_create\n\n| Parameter | Type | Required | Default |\n|-|-|-|-|\n| `steps` | int | Yes | - |\n| `color` | string | No | white |\n"
COUNTED = {
    "README.md": "![](https://x.test/badge/Skills-1-green)\n\n| Category | Count |\n|-|-|\n| **Lamp** | 1 |\n"
}
BLOCK = (
    "<!-- skillcheck:begin totals -->\n1 skill in 1 category, from 1 source file.\n<!-- skillcheck:end -->\n"
)
ADVISORY = {
    REGISTRY: registry(names("AdvisoryModules", "style")),
    MODULES + "style/SKILL.md": page(name="style"),
}
ANSWER = 'return new { error = "XR is not installed" };'
OPTIONAL = {
    XR: source(skill("xr_check", body=ANSWER, category="XR"), name="XRSkills"),
    FIXTURE: 'namespace T { class XRTests { string ProbeSkill => "xr_check"; [Test] void Works() {} } }',
    FLOORS: json.dumps({"6000": {"XR": {"prefix": "T.XRTests.", "min": 1}}}),
}
TWINS = source(
    "#if !URP\n",
    skill("lamp_create", "int a", "return NoURP();"),
    "#else\n",
    skill("lamp_create", "int a"),
    "#endif\n",
)
UPM = {
    "package.json": '{"name": "com.example.lamps"}',
    "package.json.meta": "guid: 7be04c19d2a85f3396e1b07d4a5c82f6\n",
    "Lamp.cs": "class Lamp {}",
    "Lamp.cs.meta": "guid: 3f91c7e05ab2486d8e17f4b9260dca53\n",
    "Documentation~/lamp/SKILL.md": page(),
}
SKILL = {"lamp/SKILL.md": page()}
ASSISTANT = "Assets/lamp/SKILL.md"
GAME = {
    "ProjectSettings/ProjectVersion.txt": "m_EditorVersion: 6000.1.2f1\n",
    "Assets/Tools.cs": 'using Unity.AI.Assistant.FunctionCalling; class T { [AgentTool("Lights.", "Lamp.Light")] public static void Light() {} }',
    ASSISTANT: page(header='required_editor_version: ">=6000.0.0"\ntools:\n  - Lamp.Light\n'),
}

SERVER = {
    "Tools.cs": 'using ModelContextProtocol.Server; enum Level { Low, High } class T { [McpServerTool(Name = "lamp_dim"), Description("Dims.")] static void Dim(Level level) {} }',
    "README.md": "### lamp_dim\n\nParameters:\n- `level`: one of `Low`, `High`\n",
}

# rule: (files that pass, the file to change, its old text, its new text)
CASES = {
    "unreadable-file": (package(), LAMP, None, source(CREATE).encode("utf-16")),
    "csharp-syntax": (package(), LAMP, "Result(); }", "Result("),
    "unresolved-name": (package(), LAMP, '"lamp_create"', "Names.Create"),
    "duplicate-skill": (package(CREATE, skill("lamp_other")), LAMP, '"lamp_other"', '"Lamp_Create"'),
    "skill-metadata": (package(), LAMP, "Operation = SkillOperation.Query,", ""),
    "unknown-category": (package() | {ENUM: "enum SkillCategory { Lamp }"}, LAMP, ".Lamp", ".Lamps"),
    "mode-conflict": (
        package(skill("lamp_create", more=", Mode = SkillMode.SemiAuto")),
        LAMP,
        ".Query",
        ".Delete",
    ),
    "stray-skill": (
        package() | {CODE + "Helper.cs": ""},
        CODE + "Helper.cs",
        None,
        source(skill("lamp_hide")),
    ),
    "count-drift": (package() | COUNTED, "README.md", "Skills-1-", "Skills-2-"),
    "anchor-missing": (
        package() | COUNTED | {CONFIG: 'counts: [{files: README.md, text: "Skills-{{ skills }}-green"}]'},
        "README.md",
        "1-green",
        "1-red",
    ),
    "count-unknown": (
        package() | {XR: OPTIONAL[XR], "README.md": "badge/Skills-2-green"},
        CONFIG,
        None,
        "exclude: '**/XR*'",
    ),
    "partial-inventory": (package(), CONFIG, None, "source: {files: ['**/*.cs', 'Gone/*.cs']}"),
    "tool-dropped": (GAME, "Assets/Tools.cs", "public static void", "public void"),
    "name-refused": (SERVER, "Tools.cs", "lamp_dim", "lamp.dim"),
    "value-drift": (SERVER, "README.md", "`High`", "`Loud`"),
    "meta-orphan": (UPM, "Lamp.cs", None, None),
    "undeclared-module": (UPM, "Lamp.cs", None, "using UnityEngine; class Lamp { Rigidbody body; }"),
    "manifest-path": (
        SKILL | {".claude-plugin/plugin.json": '{"skills": "./lamp"}'},
        ".claude-plugin/plugin.json",
        "lamp",
        "fog",
    ),
    "catalogue-budget": (
        {
            f".codex/skills/a{n}/SKILL.md": page(name=f"a{n}").replace("Lights things.", "x" * 1000)
            for n in range(7)
        },
        ".codex/skills/b/SKILL.md",
        None,
        page().replace("Lights things.", "x" * 1000),
    ),
    "unreached-file": (SKILL, "lamp/notes.md", None, "Notes."),
    "file-encoding": (SKILL, "lamp/notes.md", None, "café".encode("cp1252")),
    "hidden-text": (SKILL, "lamp/SKILL.md", "Lights", "Lights\u202e"),
    "unanchored-count": (package() | COUNTED, "README.md", "\n\n", "\n\nAll 1 skills are here.\n\n"),
    "row-missing": (package() | COUNTED, XR, None, OPTIONAL[XR]),
    "row-unknown": (package() | COUNTED, "README.md", "| 1 |\n", "| 1 |\n| **Batch** | 3 |\n"),
    "stale-block": (package() | {"docs/all.md": BLOCK}, "docs/all.md", "1 skill", "2 skills"),
    "version-drift": (
        package()
        | {
            CODE + "SkillsLogger.cs": 'class L { const string Version = "1.2.0"; }',
            "CHANGELOG.md": "## [1.2.0]\n## [1.1.0]\n",
        },
        CODE + "SkillsLogger.cs",
        "1.2.0",
        "1.3.0",
    ),
    "byte-cap": (
        package() | {DOCS + "SKILL.md": page(name="all").ljust(8192, "x")},
        DOCS + "SKILL.md",
        "xx",
        "xxx",
    ),
    "line-budget": ({"lamp/SKILL.md": page("\n" * 495)}, "lamp/SKILL.md", "\n\n", "\n\n\n"),
    "advisory-has-code": (package() | ADVISORY, CODE + "StyleSkills.cs", None, "class StyleSkills {}"),
    "module-unknown": (package() | ADVISORY, MODULES + "other/SKILL.md", None, page(name="other")),
    "category-undocumented": (package() | {ENUM: "enum SkillCategory { Lamp }"}, ENUM, "Lamp", "Lamp, Fog"),
    "index-drift": (
        package() | {MODULES + "INDEX.md": "[lamp](lamp/SKILL.md)"},
        MODULES + "INDEX.md",
        None,
        "Nothing.",
    ),
    "ghost-skill": (package(CREATE, doc=TABLE), LAMP_DOC, "lamp_create", "lamp_make"),
    "denied-skill": (package(doc="`lamp_add` does not exist"), LAMP_DOC, "lamp_add", "lamp_create"),
    "undocumented-skill": (package(), LAMP_DOC, "`lamp_create`", ""),
    "duplicate-section": (package(doc="### lamp_create\n"), LAMP_DOC, "###", "### lamp_create\n###"),
    "ghost-parameter": (package(CREATE, doc=TABLE), LAMP_DOC, "`color`", "`colour`"),
    "undocumented-parameter": (package(CREATE, doc=TABLE), LAMP, "int steps", "int steps, int watts = 1"),
    "default-drift": (package(CREATE, doc=TABLE), LAMP, "white", "amber"),
    "type-drift": (package(CREATE, doc=TABLE), LAMP_DOC, "| int |", "| bool |"),
    "required-drift": (package(CREATE, doc=TABLE), LAMP_DOC, "Yes", "No"),
    "table-shape": (package(CREATE, doc=TABLE), LAMP_DOC, "| No | white |", "| No |"),
    "returns-drift": (
        package(CREATE, doc="### lamp_create\n**Returns**: `{name}`"),
        LAMP_DOC,
        "{name}",
        "{title}",
    ),
    "mode-drift": (package(doc="`lamp_create` is FullAuto."), LAMP_DOC, "Full", "Semi"),
    "broken-link": (SKILL | {"lamp/SKILL.md": page("[a](a.md)"), "lamp/a.md": "A"}, "lamp/a.md", None, None),
    "fixture-missing": (package() | OPTIONAL, FIXTURE, None, None),
    "floor-missing": (package() | OPTIONAL, FLOORS, None, '{"6000": {}}'),
    "floor-invalid": (package() | OPTIONAL, FLOORS, '"min": 1', '"min": 2'),
    "stub-mismatch": (package() | {LAMP: TWINS}, LAMP, "int a", "int b"),
    "no-missing-package-answer": (package() | OPTIONAL, XR, "is not installed", "is broken"),
    "requires-packages-forbidden": (
        package() | {XR: source(skill("qframework_get", body=ANSWER, category="QFramework"))},
        XR,
        "Tags",
        'RequiresPackages = new[] { "com.q.f" }, Tags',
    ),
    "undefined-symbol": (
        package() | {LAMP: TWINS, ASMDEF: '{"versionDefines": [{"name": "com.urp", "define": "URP"}]}'},
        LAMP,
        "!URP",
        "!UPR",
    ),
    "unguarded-type": (
        package(
            skill(
                "lamp_create",
                body="\n#if COM_UNITY_MODULES_PHYSICS2D\nAdd<NetworkRigidbody2D>();\n#endif\nreturn Done();",
            )
        ),
        LAMP,
        "COM_UNITY_MODULES_PHYSICS2D",
        "UNITY_EDITOR",
    ),
    "meta-missing": (UPM, "Lamp.cs.meta", None, None),
    "meta-guid": (UPM, "Lamp.cs.meta", None, UPM["package.json.meta"]),
    "off-thread-call": (
        package(skill("lamp_create", body="Task.Run(() => Debug.Log(1)); return Done();")),
        LAMP,
        "Debug.Log",
        "AssetDatabase.Refresh",
    ),
    "skill-rejected": (SKILL, "lamp/SKILL.md", "things.\n---", "things."),
    "skill-misread": (GAME, ASSISTANT, "description: ", "description: >-\n  "),
    "skill-not-found": (SKILL, ".claude/skills/group/fog/SKILL.md", None, page(name="fog")),
    "duplicate-name": (SKILL, "fog/SKILL.md", None, page()),
    "missing-resource": (
        {"lamp/SKILL.md": page("Copy resources/a.cs."), "lamp/resources/a.cs": "A"},
        "lamp/SKILL.md",
        "a.cs",
        "b.cs",
    ),
    "unknown-field": (GAME, ASSISTANT, "tools:", "tool:"),
    "unknown-tool": (GAME, ASSISTANT, "Lamp.Light", "Lamp.Lihgt"),
    "requirement-unmet": (GAME, ASSISTANT, ">=6000.0.0", ">=6000.2.0"),
    "unused-suppression": (
        {"lamp/SKILL.md": page("[a](a.md) <!-- skillcheck:ignore broken-link -->"), CONFIG: ""},
        "lamp/a.md",
        None,
        "A",
    ),
}


def test_every_rule_has_a_case():
    # These need test results or a revision, and have tests of their own.
    assert {*CASES, "floor-not-met", "stale-name", "breaking-change", "floor-lowered"} == set(RULES)


@pytest.mark.parametrize("rule", CASES)
def test_passes(tree, rule):
    tree.write(CASES[rule][0])
    assert tree.findings(rule) == []
    assert tree.findings() == []


def broken(tree, rule):
    files, path, old, new = CASES[rule]
    tree.write(files)
    return tree.replace(path, old, new) if old else tree.write({path: new})


@pytest.mark.parametrize("rule", CASES)
def test_fails(tree, rule):
    broken(tree, rule)
    assert [each["severity"] for each in tree.findings(rule)] == [RULES[rule].severity]
    assert tree.run("check", "--select", rule).exit_code == (RULES[rule].severity == "error")


@pytest.mark.parametrize("rule", CASES)
def test_a_rule_alone_gives_what_the_full_run_gives_of_it(tree, rule):
    whole = broken(tree, rule).json("check", "--no-cache")["findings"]
    for each in {each["rule"] for each in whole}:
        alone = tree.findings(each, "--select", each, "--no-cache")
        assert alone == [finding for finding in whole if finding["rule"] == each]
