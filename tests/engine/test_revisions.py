"""Two revisions: what is new, what was renamed, and what breaks callers."""

from skillcheck.model.errors import Unreadable
from skillcheck.snapshot.disk import Disk

from scene import Scene, table
from support import posix_only

SINCE = ("--since", "HEAD")
DOC = (
    "### pot_fill",
    "",
    table("Parameter|Type|Description", "`litres`|int|How much, by hand"),
    "",
    "### pot_boil",
)


def start(repo):
    repo.mcp("pot_fill(int litres = 1)", "pot_boil")
    repo.put("README.md", *DOC)


def test_old_findings_do_not_fail_and_new_ones_do(repo):
    start(repo)
    repo.append("README.md", "### pot_ghost")
    repo.commit()
    repo.git("mv", "README.md", "TOOLS.md")
    repo.put("TOOLS.md", "Two more lines.", "", repo.text("TOOLS.md"))
    repo.is_clean(args=SINCE)
    repo.append("TOOLS.md", "### pot_spook")
    assert [each["subject"] for each in repo.check(*SINCE).about()] == ["pot_spook"]


def test_a_removed_name_is_stale_wherever_it_stands(repo):
    start(repo)
    places = {
        "guide.md": "Then run pot_boil and wait.",
        "client.py": 'send("pot_boil")',
        "src/Hints.cs": 'class H { string[] next = { "pot_boil" }; }',
        "words.json": '{"pot_boil": "Boil"}',
    }
    for path, text in (places | {"CHANGELOG.md": "- Added pot_boil.", "other.md": "See pot_boiler."}).items():
        repo.put(path, text)
    repo.commit()
    repo.mcp("pot_fill(int litres = 1)")
    assert {each["path"] for each in repo.check(*SINCE).about("pot_boil", "error")} == {*places, "README.md"}


def test_a_renamed_tool_is_followed(repo):
    start(repo)
    repo.put("guide.md", "Then run `pot_boil`, and see [its section](README.md#pot_boil).")
    repo.put("CHANGELOG.md", "- Added pot_boil.")
    repo.commit()
    repo.edit("src/Tools.cs", "pot_boil", "kettle_heat")
    repo.run("sync", "--all", *SINCE)
    assert "pot_boil" not in repo.text() + repo.text("guide.md") and "pot_boil" in repo.text("CHANGELOG.md")
    repo.is_clean()


def test_a_renamed_parameter_keeps_its_words(repo):
    start(repo)
    repo.append("README.md", "", "Call `pot_fill(litres=2)`. A big pot holds many litres.")
    repo.commit()
    repo.edit("src/Tools.cs", "litres", "volume")
    repo.run("sync", "--all", *SINCE)
    assert all(
        text in repo.text()
        for text in ("| `volume` | int | How much, by hand |", "pot_fill(volume=2)", "many litres")
    ), repo.text()


def test_what_breaks_a_caller(repo):
    repo.mcp("gone", "loses(int a = 1)", "demands(int a = 1)", "retypes(int a)", "grows(int a)", "same")
    repo.commit()
    repo.mcp(
        "born(string other)",
        "same",
        "loses",
        "demands(int a)",
        "retypes(string a)",
        "grows(int a, int b = 2)",
    )
    changes = repo.json("changes", "HEAD")["changes"]
    assert {each["skill"] for each in changes if each["breaking"]} == {
        "gone",
        "loses",
        "demands",
        "retypes",
    }, changes
    assert {each["skill"] for each in changes if not each["breaking"]} == {"born", "grows"}, changes
    repo.finds("demands", args=SINCE)


def test_a_lowered_floor(repo):
    repo.tools("A.cs", "lamp_on")
    repo.config("source: {attribute: Tool}", 'optional: {floors: f.json, fixtures: "Tests/*.cs"}')
    repo.put(
        "Tests/F.cs",
        "namespace N { public class F { [Test] public void A() { } [Test] public void B() { } } }",
    )
    repo.put("f.json", '{"lane": {"Lamp": {"prefix": "N.F.", "min": 2}}}')
    repo.commit()
    repo.edit("f.json", '"min": 2', '"min": 1')
    repo.finds("Lamp", args=SINCE)


def test_an_unknown_revision_is_refused(repo):
    start(repo)
    repo.commit()
    done = repo.run("check", "--since", "origin/main")
    assert done.exit_code == 2 and "origin/main" in done.stderr


def test_the_first_commit_has_no_past(repo):
    start(repo)
    repo.git("init", "-q")
    repo.git("add", "-A")
    repo.is_clean(args=("--tracked", *SINCE))


def new_paths(repo, rule):
    return sorted(each["path"] for each in repo.check(*SINCE) if each["rule"] == rule)


def test_a_plain_word_is_stale_only_where_it_is_the_tool(repo):
    repo.mcp("search", "pot_fill(int search = 1)", "fetch")
    places = {
        "heading.md": "## search",
        "code.md": "Call `search` first.",
        "call.md": "Call `search()` first.",
        "anchor.md": "See [it](heading.md#search).",
        "list.md": "- **pot_fill**: Fills.\n- **fetch**: Boils.\n- **search**: Finds.",
        "client.js": 'callTool("search")',
    }
    others = {
        "prose.md": "We search for `pots, search` and #search parties.\n\n## The search",
        "parameter.md": "### pot_fill\n\n" + table("Parameter|Type", "`search`|int"),
        "page.js": 'input.type = "search"; tool.search()',
        "src/Note.cs": '// callTool("search")',
    }
    repo.write(places | others).commit()
    repo.mcp("pot_fill(int search = 1)", "fetch")
    assert new_paths(repo, "stale-name") == sorted(places)


def renamed(repo, old="pot_boil", new="pot_heat"):
    repo.commit()
    repo.edit("src/Tools.cs", f'"{old}"', f'"{new}"')
    repo.run("sync", "--all", *SINCE)


def test_files_that_are_named_after_a_tool_move_with_it(repo):
    start(repo)
    repo.write(
        {"docs/pot_boil.md": "# pot_boil\n", "docs/pot_boil.md.meta": "guid", "plans/pot_boil.md": "Old."}
    )
    repo.skill("skills/pot_boil", "See [more](more.md).", header="name: boil\ndescription: Boils.")
    repo.put("skills/pot_boil/more.md", "More.")
    renamed(repo)
    assert {path for path in repo.snapshot() if "pot_" in path} == {
        "docs/pot_heat.md",
        "docs/pot_heat.md.meta",
        "plans/pot_boil.md",
        "skills/pot_heat/SKILL.md",
        "skills/pot_heat/more.md",
    }
    assert repo.text("docs/pot_heat.md") == "# pot_heat\n"


def test_a_file_does_not_move_over_another(repo):
    start(repo)
    repo.write({"docs/pot_boil.md": "Mine.", "docs/Pot_Heat.md": "Yours."})
    renamed(repo)
    assert (repo.text("docs/pot_boil.md"), repo.text("docs/Pot_Heat.md")) == ("Mine.", "Yours.")


def test_the_anchor_of_a_name_with_capitals(repo):
    repo.mcp("PotBoil", "PotFill")
    repo.put("README.md", "[See](#potboil)", "", "## PotBoil", "", "## PotFill")
    renamed(repo, "PotBoil", "PotHeat")
    assert repo.text().startswith("[See](#potheat)\n\n## PotHeat")


def test_a_parameter_is_renamed_only_where_it_is_that_tools(repo):
    repo.mcp("pot_fill(int litres = 1)", "pot_boil(int litres = 1)")
    text = "### pot_fill\n\nGive `%s`, as in `%s=2`, and count the litres.\n\n**Returns**: `litres`\n\n### pot_boil\n\nGive `litres`.\n"
    repo.write({"README.md": text % ("litres", "litres")}).commit()
    repo.mcp("pot_fill(int volume = 1)", "pot_boil(int litres = 1)")
    repo.run("sync", "--all", *SINCE)
    assert repo.text() == text % ("volume", "volume")


def test_what_was_wrong_with_a_tool_is_not_new_under_its_new_name(repo):
    start(repo)
    repo.edit("README.md", "|\n\n", "|\n| `lid` | bool | Gone |\n\n")
    renamed(repo, "pot_fill", "pot_load")
    assert {each["rule"] for each in repo.check(*SINCE)} == {"breaking-change"}


def test_of_two_alike_findings_the_one_on_a_new_line_is_new(repo):
    start(repo)
    repo.append("README.md", "Old [link](gone.md).")
    repo.config("docs: {files: README.md}")
    repo.commit()
    repo.put("README.md", "New [link](gone.md).", "", repo.text())
    assert [each["line"] for each in repo.check(*SINCE)] == [1]


def test_a_revision_that_does_not_parse_makes_no_tool_new(repo):
    start(repo)
    repo.append("src/Tools.cs", "class {")
    repo.commit()
    start(repo)
    assert "Changes" not in repo.run("check", "--format", "markdown", *SINCE).stdout
    assert "HEAD" in repo.run("check", *SINCE).stdout


def test_a_tool_that_is_out_of_sight_is_not_gone(repo):
    start(repo)
    repo.mcp("pot_stir", path="src/More.cs")
    repo.commit()
    repo.edit("src/More.cs", '"pot_stir"', "Names.Stir()")
    assert new_paths(repo, "breaking-change") == []


@posix_only
def test_a_revision_has_its_links_and_submodules(repo, tmp_path):
    inner = Scene(tmp_path / "inner")
    inner.mcp("pot_stir")
    start(repo)
    repo.put("real/guide.md", "## pot_fill", "## pot_boil", "## pot_ghost")
    (repo.root / "guide.md").symlink_to("real/guide.md")
    (repo.root / "linked").symlink_to("real")
    repo.commit().git("submodule", "add", "-q", inner.commit().root, "inner")
    repo.commit()
    assert (repo.check(*SINCE), repo.json("changes", "HEAD")["changes"]) == ([], [])


def test_a_shallow_clone_is_told_what_to_fetch(repo, tmp_path):
    start(repo)
    repo.commit().put("more.md", "More.")
    repo.commit().git("clone", "-q", "--depth=1", repo.root.as_uri(), tmp_path / "shallow")
    assert "fetch-depth" in repo.run("check", tmp_path / "shallow", "--since", "HEAD~").stderr
    assert "git fetch --tags" in repo.run("check", "--since", "HEAD~5").stderr


def test_a_file_stays_if_its_new_place_cannot_be_written(repo, monkeypatch):
    def write(disk, path, old, new):
        if path == "docs/pot_heat.md":
            raise Unreadable("the disk is full")
        really_write(disk, path, old, new)

    really_write = Disk.write
    monkeypatch.setattr(Disk, "write", write)
    start(repo)
    repo.put("docs/pot_boil.md", "# pot_boil", "Mine.")
    repo.commit()
    repo.edit("src/Tools.cs", '"pot_boil"', '"pot_heat"')
    result = repo.run("sync", "--all", *SINCE)
    assert (result.exit_code, "the disk is full" in result.output) == (2, True)
    assert "Mine." in repo.text("docs/pot_boil.md")
