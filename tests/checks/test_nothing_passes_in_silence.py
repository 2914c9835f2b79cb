"""A check that has stopped checking says so, and an answer depends on the files alone."""

import pytest

from scene import CODE, DOCS, REGISTRY, kite, table

KITE = f"{DOCS}/skills/kite"


def test_a_renamed_registry(repo):
    before = repo.kites()
    repo.edit(REGISTRY, "PilotEntryByteBudgets", "EntryBudgets")
    repo.notices(before, "PilotEntryByteBudgets")


def test_a_new_optional_module_needs_a_fixture_and_a_floor(repo):
    repo.kites()
    repo.put(
        ".github/optional-package-floors.json", '{"6000": {"Kite": {"prefix": "N.KiteTests.", "min": 1}}}'
    )
    repo.put(
        "SkillsForUnity/Tests/Editor/OptionalPackages/KiteTests.cs",
        'namespace N { [TestFixture] class KiteTests { string ProbeSkill => "kite_fly"; [Test] public void A() { } } }',
    )
    repo.edit(f"{CODE}/Attr.cs", "Kite }", "Kite, Wind }")
    repo.put(
        f"{CODE}/WindSkills.cs",
        "static class WindSkills {",
        kite("wind_blow", "Wind", ', RequiresPackages = new[] { "com.example.wind" }'),
        "}",
    )
    assert repo.check().about("Wind").about("fixture-missing"), "no fixture is asked for"


@pytest.mark.parametrize("text", ["TODO", "### kite_land\n\nLands it."])
def test_a_reference_file_documents_its_skill(repo, text):
    before = repo.kites()
    repo.put(f"{KITE}/reference/kite_fly.md", text)
    repo.notices(before, "kite_fly")


@pytest.mark.parametrize(
    "sentence", ["It offers **1 tools**.", "It offers `1` tools.", "It offers one tools."]
)
def test_a_decorated_number_is_still_a_count(repo, sentence):
    repo.tools("A.cs", "a_1", "a_2")
    repo.config(
        "source: {attribute: Tool}", 'counts: [{files: README.md, text: "offers {{ skills }} tools"}]'
    )
    repo.put("README.md", "It offers 2 tools.", "", sentence)
    assert any(each["line"] == 3 for each in repo.check().about()), "the second copy is not compared"


@pytest.mark.parametrize(
    "line",
    [
        'docs: {files: "guide/*.md"}',
        'docs: {links: "guide/*.md"}',
        'symbols: {files: "Gone/*.cs"}',
        'threading: {files: "Gone/*.cs", deny: Time}',
    ],
)
def test_a_pattern_that_matches_nothing_fails(repo, line):
    repo.tools("A.cs", "a_1")
    repo.config("source: {attribute: Tool}", line)
    assert repo.run("check").exit_code, "exit 0"


def test_braces_in_a_pattern(repo):
    repo.tools("A.cs", "a_one", "a_two")
    repo.config("source: {attribute: Tool}", 'docs: {files: "*.{md,mdx}"}')
    repo.put("README.md", "### a_one", "### a_two", "### a_ghost")
    repo.finds("a_ghost")


def test_a_configuration_without_its_dot(repo):
    repo.skill("skills/a")
    repo.put("skillcheck.yaml", "hosts: [codex]")
    done = repo.run("check")
    assert "skillcheck.yaml" in done.stdout + done.stderr, "it is ignored in silence"


@pytest.mark.parametrize(
    "line", ["optional: {modules: [a], floors: f.json}", "tables: [{files: README.md, header: []}]"]
)
def test_a_half_filled_section_is_no_crash(repo, line):
    repo.tools("A.cs", "a_1")
    repo.put("f.json", '{"lane": {}}')
    repo.put("README.md", table("Category|Count", "a|1"))
    repo.config("source: {attribute: Tool, category: Category}", line)
    assert repo.run("check").exit_code


def test_a_nested_project_keeps_the_configuration_above_it(repo):
    repo.unity_project("2.12.0-pre.2", "Game")
    repo.tools("Game/Assets/A.cs", "a_1")
    repo.skill("Game/Assets/Skills/s")
    repo.put("Game/README.md", "It ships 9 tools.")
    repo.config(
        "source: {attribute: Tool}", 'counts: [{files: Game/README.md, text: "ships {{ skills }} tools"}]'
    )
    repo.commit()
    repo.finds("count-drift", args=("Game",))


def test_a_baselined_block_that_drifts_further_is_new(repo):
    repo.tools("A.cs", "a_1", "a_2")
    repo.config("source: {attribute: Tool}")
    repo.put("README.md", "<!-- skillcheck:begin skill-list -->", "- `a_1`", "<!-- skillcheck:end -->")
    repo.run("check", "--write-baseline")
    repo.tools("A.cs", "b_1", "b_2", "b_3")
    repo.finds("stale-block", level="error")


def test_a_baselined_file_may_shrink(repo):
    repo.kites()
    repo.append(f"{KITE}/MODULE.md", *["Some words."] * 200, "The end.")
    repo.run("check", "--write-baseline")
    repo.edit(f"{KITE}/MODULE.md", "The end.", "")
    repo.is_clean(level="error")


def test_no_scan_hides_a_ghost(repo):
    repo.tools("A.cs", "lamp_create", "lamp_find")
    repo.config("source: {attribute: Tool}", "docs: {files: README.md}")
    repo.put("README.md", table("Tool|Use", "**lamp_create**|a", "**lamp_find**|b", "**lamp_ghost**|c"))
    repo.finds("lamp_ghost", level="error")


def test_one_rule_sees_what_the_full_run_sees(repo):
    repo.skill("skills/a")
    repo.package({"Lamp.cs": "class Lamp { }"})
    repo.put("NOTES.md", "<!-- skillcheck:ignore-file meta-missing -->")
    repo.config("caps: [{files: NOTES.md, bytes: 900}]", "docs: {links: WIDE.md}")
    (repo.root / "WIDE.md").write_text("[a](a.md)\n", encoding="utf-16")
    for rule in ("meta-missing", "unreadable-file"):
        alone, whole = repo.check("--select", rule).about(rule), repo.check().about(rule)
        assert alone == whole, f"{rule} alone gives {len(alone)}, the full run {len(whole)}"
