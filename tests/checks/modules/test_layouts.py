"""The three layouts of Unity-Skills, each detected by its features."""

import pytest

from support import (
    CODE,
    DOCS,
    FLOORS,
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

EXCEPTIONS = """static readonly Dictionary<string, SkillCategory[]> ModuleCategoryExceptions = new() {
    // "glow" has no category of its own.
    { "glow",
      new[] { SkillCategory.Lamp } } };"""
BUDGETS = """private const int ModuleEntryDefaultByteBudget = 1100;
    static readonly Dictionary<string, int> ModuleEntryByteBudgetExceptions = new() { ["lamp"] = 2 * 1024 };"""


def add_to_registry(tree, *members):
    opening = "SkillDocumentationConsistencyTests\n    {\n"
    return tree.replace(REGISTRY, opening, opening + "".join(members))


@pytest.fixture
def release_3(lantern):
    for entry in (lantern.root / MODULES).glob("*/SKILL.md"):
        entry.with_name("MODULE.md").write_bytes(entry.read_bytes().split(b"---\n\n", 1)[1])
        entry.unlink()
    index = lantern.text(MODULES + "SKILL.md").split("---\n\n", 1)[1].replace("SKILL.md", "MODULE.md")
    lantern.write(
        {
            MODULES + "SKILL.md": None,
            MODULES + "INDEX.md": index,
            DOCS + "SKILL.md": page("[Index](skills/INDEX.md)"),
        }
    )
    return add_to_registry(lantern, EXCEPTIONS, BUDGETS, names("KnownCrossModuleDuplicates"))


def test_release_2_6_2(tree):
    batch = source(
        skill("batch_run", category="Workflow"), skill("job_list", category="Workflow"), name="BatchSkills"
    )
    tree.write(
        package()
        | {
            CODE + "BatchSkills.cs": batch,
            MODULES + "batch/SKILL.md": page("本模块共 2 个 skill" + "x" * 9000, "batch"),
            MODULES + "cli/SKILL.md": page(name="cli"),
            MODULES + "style/SKILL.md": page(name="style"),
            REGISTRY: registry(names("AdvisoryModules", "Style")),
            "agent.md": "4 个模块文档 (2 REST + 2 advisory)",
        }
    )
    assert [(each["rule"], each["subject"]) for each in tree.findings()] == [("module-unknown", "cli")]


def test_release_2_9_0(lantern):
    assert lantern.json("check")["findings"] == []
    assert [*lantern.json("inventory")["counts"].values()] == [7, 9, 3, 3, 4, 3, 1, 6]


def test_release_3_0_2(release_3):
    assert release_3.json("check")["findings"] == []
    assert [*release_3.json("inventory")["counts"].values()] == [7, 9, 3, 3, 4, 3, 1, 1]
    release_3.add_skill().run("sync")
    assert release_3.findings() == []


@pytest.mark.parametrize(("module", "cap"), [("decal", 1024), ("lamp", 2048), ("uitoolkit", 1100)])
def test_registered_budgets(release_3, module, cap):
    entry = f"{MODULES}{module}/MODULE.md"
    full = (release_3.bytes(entry) + b"\n## Padding\n").ljust(cap, b"x")
    assert release_3.write({entry: full.replace(b"\n", b"\r\n")}).findings() == []
    (message,) = release_3.write({entry: full + b"x"}).messages()
    assert message.startswith(
        f'{cap + 1} bytes is over the cap of {cap}; the largest sections are "Padding" ('
    )


def test_an_undecided_budget_fails(lantern):
    assert "undecided" in lantern.replace(REGISTRY, "1024", "-1").messages("byte-cap")[0]


def test_a_registered_exception_maps_a_module(release_3):
    release_3.write({MODULES + "glow/MODULE.md": "# Glow\n"})
    assert release_3.json("inventory")["counts"]["rest_modules"] == 4


def test_duplicates_across_modules_follow_the_registry(release_3):
    release_3.write({MODULES + "uitoolkit/MORE.md": "### lamp_create\n"})
    assert release_3.rules() == ["duplicate-section"]
    release_3.replace(
        REGISTRY, names("KnownCrossModuleDuplicates"), names("KnownCrossModuleDuplicates", "lamp_create")
    )
    assert release_3.rules() == []


def test_known_broken_links(lantern):
    lantern.replace(LAMP_DOC, "# Lamps", "# Lamps\n\n[a](gone.md) [b](lost.md)")
    lantern.replace(REGISTRY, "(StringComparer.Ordinal);", '{ "skills/lamp/SKILL.md -> gone.md" };')
    assert lantern.messages() == ["the link `lost.md` does not exist"]


def test_a_module_that_promises_a_file_for_each_skill(lantern):
    lantern.write({MODULES + "decal/reference/decal_list.md": None})
    assert [(each["severity"], each["subject"]) for each in lantern.findings("undocumented-skill")] == [
        ("error", "decal_list")
    ]


@pytest.mark.parametrize(
    ("path", "old", "new"),
    [
        (CODE + "UnitySkillAttribute.cs", "Decal }", "Decal, LightingDesign }"),
        (MODULES + "lighting-design/SKILL.md", "# Lighting a level", "### lamp_find"),
    ],
)
def test_advisory_modules_have_no_code(lantern, path, old, new):
    assert [each["subject"] for each in lantern.replace(path, old, new).findings("advisory-has-code")] == [
        "lighting-design"
    ]


def test_the_index_and_the_registry_follow_the_folders(lantern):
    lantern.write({MODULES + "lighting-design/SKILL.md": None})
    assert [each["path"] for each in lantern.findings("index-drift")] == [REGISTRY, MODULES + "SKILL.md"]


@pytest.mark.parametrize(
    ("path", "old", "new", "said"),
    [
        (FLOORS, '"min": 3', '"min": 0', "no run can fail"),
        (FLOORS, '"min": 3', '"min": 4', "only 3 test cases"),
        (FLOORS, '"min": 3', '"min": "3"', "whole number"),
        (FLOORS, "DecalSkillsLive", "DecalLive", "names no fixture"),
        (
            "SkillsForUnity/Tests/Editor/OptionalPackages/DecalLiveTests.cs",
            '"decal_list"',
            '"decal_all"',
            "is not a skill",
        ),
    ],
)
def test_invalid_floors(lantern, path, old, new, said):
    (message,) = lantern.replace(path, old, new).messages()
    assert said in message


def test_an_exempt_module_needs_a_fixture_but_no_floor(lantern):
    answer = 'return new { errorCode = "MISSING_PACKAGE" };'
    lantern.write({CODE + "TweenSkills.cs": source(skill("dotween_get", body=answer, category="DOTween"))})
    assert [each["subject"] for each in lantern.findings("fixture-missing")] == ["DOTween"]
    assert lantern.findings("floor-missing") == []
