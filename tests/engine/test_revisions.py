"""Two revisions: what is new, what was renamed, and what breaks callers."""

from scene import table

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
