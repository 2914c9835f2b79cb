"""sync never writes a number that might be wrong, and nothing outside the root is read or written."""

import os
import shutil
import subprocess
import sys

import pytest

from scene import table
from support import posix_only

TWELVE = [f"pot_{letter}" for letter in "abcdefghijkl"]
TABLES = (
    "source: {attribute: Tool, category: Category}",
    "tables: [{files: README.md, header: [Category, Count]}]",
)
LISTS = ("source: {attribute: Tool}", "lists: [{files: README.md}]")


def test_init_anchors_only_the_total(repo):
    others = "Only 3 tools need a licence. Some clients take at most 40 tools.", "Version 0.1 had 2 tools."
    repo.tools("A.cs", *TWELVE)
    repo.put("README.md", "- 12 tools for your editor", "", others[0], "", others[1])
    repo.run("init")
    repo.tools("A.cs", *TWELVE, "pot_new")
    repo.sync_keeps(*others)
    assert "- 13 tools" in repo.text(), "the total was not rewritten"


def test_init_leaves_a_dated_plan(repo):
    plan = "docs/plans/2024-01-05-add-rinse.md"
    repo.tools("A.cs", *TWELVE)
    repo.put("README.md", "The kettle has 12 tools.")
    repo.put(plan, "Commit `docs: describe rinse (12 tools)`.")
    repo.run("init")
    repo.tools("A.cs", *TWELVE, "pot_new")
    repo.sync_keeps(path=plan)
    assert "13 tools" in repo.text(), "the total was not rewritten"


def test_init_sees_a_tool_in_a_new_folder(repo):
    repo.tools("src/Tools/A.cs", "a_1", "a_2", "a_3")
    repo.put("README.md", "It ships 3 tools.")
    repo.run("init")
    repo.tools("src/Extra/B.cs", "b_1")
    repo.put("README.md", "It ships 4 tools.")
    repo.sync_keeps()


@pytest.mark.parametrize(
    "other",
    [
        "[guide](Editor%20Tools.md)",
        "the x86 tools",
        "expect 10-20 tools",
        "[old](12tools.md)",
        "a catalogue of 1 024 tools",
    ],
)
def test_a_hole_is_a_whole_number(repo, other):
    repo.tools("A.cs", "a_1", "a_2")
    repo.config("source: {attribute: Tool}", 'counts: [{files: README.md, text: "{{ skills }} tools"}]')
    repo.put("README.md", "It has 2 tools.", "", other)
    repo.sync_keeps()


@pytest.mark.parametrize(
    "text",
    [
        table("Category|Count", "Bell|2", "Total|2") + "\n\n" + table("Category|Count", "Horn|1", "Total|1"),
        table("Category|Count", "Bell|2", "Horn|1")
        + "\n\n## Issues\n\n"
        + table("Category|Count", "Bugs|12", "Ideas|30", "Total|42"),
        table("Category|Count", "Bell (read)|1", "Bell (write)|1", "Horn|1"),
        table("Category|Count", "[Bell][b]|2", ":art: Horn|1") + "\n\n[b]: https://example.com",
    ],
)
def test_a_true_table_stays(repo, text):
    repo.tools("A.cs", "Bell_1", "Bell_2", "Horn_1")
    repo.config(*TABLES)
    repo.put("README.md", text)
    repo.sync_keeps()


def test_a_true_list_stays(repo):
    repo.tools("A.cs", "a_1", "a_2", "a_3", "a_4")
    repo.config(*LISTS)
    repo.put("README.md", "- `a_1` - One.", "- `a_2` / `a_3` - A pair.", "- 🆕 `a_4` - New.")
    repo.sync_keeps()


def test_a_new_row_follows_the_sub_bullets(repo):
    repo.tools("A.cs", "a_find", "a_wipe", "a_zoom")
    repo.config(*LISTS)
    repo.put("README.md", "- `a_find` - Finds.", "- `a_wipe` - Wipes.", "  - Cannot be undone.")
    repo.sync_keeps()
    assert "a_zoom" in repo.text(), "no row was added"


def test_a_new_row_stays_out_of_a_benchmark(repo):
    repo.tools("A.cs", *TWELVE[:5])
    repo.config(*LISTS)
    rows = table("Tool|Latency|Memory", "`pot_a`|1 ms|2 KB", "`pot_b`|3 ms|4 KB", "`pot_c`|3 ms|4 KB")
    repo.put(
        "README.md",
        "## Features",
        "",
        *(f"- **{name}** - does it" for name in TWELVE[:4]),
        "",
        "## Speed",
        "",
        rows,
    )
    repo.run("sync")
    assert repo.text().endswith(rows + "\n") and "pot_e" in repo.text().partition("## Speed")[0], (
        "the row is misplaced"
    )


def test_a_dead_source_pattern_is_not_zero(repo):
    repo.tools("Editor/A.cs", "a_1", "a_2")
    repo.tools("Core/B.cs", "b_1")
    repo.ships(3, ', files: ["Editor/**/*.cs", "Runtime/**/*.cs"]')
    repo.sync_keeps()


def test_a_dead_tally_pattern_is_not_zero(repo):
    repo.tools("A.cs", "a_1")
    repo.put("Samples~/S.cs", "class OneSample { } class TwoSample { }")
    repo.put("README.md", "It has 2 samples.")
    repo.config(
        "source: {attribute: Tool}",
        'tallies: {samples: {files: "Samples/**/*.cs", pattern: "Sample "}}',
        'counts: [{files: README.md, text: "has {{ samples }} samples"}]',
    )
    repo.sync_keeps()


def test_a_submodule_counts(repo):
    library = type(repo)(repo.root.with_name("library"))
    library.tools("B.cs", "b_1")
    library.commit()
    repo.tools("A.cs", "a_1")
    repo.ships(2)
    repo.commit()
    repo.git("submodule", "add", library.root, "Extra")
    repo.sync_keeps()
    repo.is_clean("count-drift")


@pytest.mark.parametrize("environment", [{"GIT_TEST_ASSUME_DIFFERENT_OWNER": "1"}, {"PATH": "/nonexistent"}])
def test_a_failing_git_changes_no_count(repo, environment, monkeypatch):
    repo.tools("A.cs", "a_1", "a_2")
    repo.tools("Backup/B.cs", "b_1")
    repo.put(".gitignore", "Backup/")
    repo.ships(2)
    repo.commit()
    for name, value in environment.items():
        monkeypatch.setenv(name, value)
    repo.sync_keeps()


def test_a_sparse_checkout_is_checked_whole(repo):
    repo.tools("A/A.cs", "a_1")
    repo.tools("B/B.cs", "b_1")
    repo.ships(2)
    repo.commit()
    repo.git("sparse-checkout", "set", "A")
    repo.sync_keeps()
    repo.is_clean(level="error")


@pytest.mark.parametrize(
    "code",
    [
        'static class B { extension(string s) { [Tool("b")] public int M() => 1; } }',
        'Add(M);\n[Tool("b")] static int M() => 1;',
        'class B { void R() { [Tool("b")] static int M() => 1; Add(M); } }',
        'class B { void R() { Add([Tool("b")] (int x) => x); } }',
        'using T = Kit.ToolAttribute;\nclass B { [T("b")] void M() { } }',
        'class B { [Tool<int>("b")] void M() { } }',
        '// note\rclass B { [Tool("b")] void M() { } }\r',
        '#undef L\n#if UNITY_EDITOR\n#define L\n#endif\nclass B {\n#if L\n[Tool("b")] void M() { }\n#endif\n}',
    ],
)
def test_no_declaration_is_lost(repo, code):
    repo.tools("A.cs", "a_1")
    repo.put("B.cs", code)
    repo.ships(2)
    repo.sync_keeps()


@posix_only
def test_no_link_leads_into_the_git_folder(repo):
    repo.tools("A.cs", "a_1")
    repo.config("source: {attribute: Tool}", 'counts: [{files: n.txt, text: "note = {{ skills }}"}]')
    repo.put("README.md", "<!-- skillcheck:begin x -->", "<!-- skillcheck:end -->")
    (repo.root / ".skillcheck/templates").mkdir(parents=True)
    (repo.root / ".skillcheck/templates/x.md.j2").symlink_to("../../.git/config")
    (repo.root / "n.txt").symlink_to(".git/config")
    repo.commit()
    repo.git("config", "demo.note", "77")
    repo.git("config", "demo.marker", "LOCAL-ONLY")
    assert "LOCAL-ONLY" not in repo.run("check", "--format", "markdown").stdout, (
        "git's configuration is in the job summary"
    )
    repo.sync_keeps(path=".git/config")


@posix_only
def test_no_folder_link_leads_out(repo):
    repo.tools("A.cs", "a_1")
    repo.config("source: {attribute: Tool}", 'counts: [{files: docs/x.md, text: "ships {{ skills }} tools"}]')
    repo.put("docs/x.md", "It ships 1 tools.")
    repo.put("../elsewhere/x.md", "OUTSIDE ships 9 tools.")
    repo.commit()
    shutil.rmtree(repo.root / "docs")
    (repo.root / "docs").symlink_to(repo.root.with_name("elsewhere"))
    assert "OUTSIDE" not in repo.run("check").stdout, "a file outside the root was shown"


@posix_only
def test_a_closed_pipe_does_not_stop_sync(repo):
    repo.tools("A.cs", "a_1")
    repo.config("source: {attribute: Tool}", 'counts: [{files: "*.md", text: "ships {{ skills }} tools"}]')
    for name in "abcd":
        repo.put(f"{name}.md", "It ships 9 tools.")
    read, write = os.pipe()
    os.close(read)
    subprocess.run(
        [sys.executable, "-m", "skillcheck", "sync"], cwd=repo.root, stdout=write, stderr=subprocess.DEVNULL
    )
    os.close(write)
    assert all("ships 1 " in repo.text(f"{name}.md") for name in "abcd"), "some files were left stale"


def test_a_template_keeps_to_its_memory(repo):
    repo.tools("A.cs", "a_1")
    repo.config("source: {attribute: Tool}")
    repo.put(".skillcheck/templates/x.md.j2", "{{ ('%300000000s' % 'a') | length }}")
    repo.put("README.md", "<!-- skillcheck:begin x -->", "<!-- skillcheck:end -->")
    repo.sync_keeps()
