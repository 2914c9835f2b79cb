"""`changes`, and the tag of a release."""

import pytest

from support import CODE, CONFIG

POUR = '[McpServerTool(Name = "%s"), Description("%s")] public static string %s(%s) => "%s";'


def changes(repo, old, new):
    repo.mcp(*old)
    repo.commit()
    repo.mcp(*new)
    return [tuple(each.values()) for each in repo.json("changes", "HEAD")["changes"]]


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("int a", "int a", []),
        ("float a = 1", "float a = 1.0f", []),
        ("int a = 1", "int? a = 1", []),
        ("int a", "int b", [("parameter-renamed", "b", "a", "b", True)]),
        ("int a", "long a", [("type-changed", "a", "int", "long", False)]),
        ("long a", "int a", [("type-changed", "a", "long", "int", True)]),
        ("int a = 1", "int a", [("now-required", "a", "1", None, True)]),
        ("int a = 1", "int a = 2", [("default-changed", "a", "1", "2", False)]),
        ("int a", "int a = 2", [("default-changed", "a", None, "2", False)]),
        ("int a, int b", "int b, int a", []),
        ("", "int a = 1", [("parameter-added", "a", None, "a", False)]),
        ("", "int a", [("parameter-added", "a", None, "a", True)]),
        ("int a", "", [("parameter-removed", "a", "a", None, True)]),
        ("int a", "bool b = true", [("parameter-removed", "a", "a", None, True), ("parameter-added", "b", None, "b", False)]),
        ("int a, int b", "int b, int c = 1", [("parameter-removed", "a", "a", None, True), ("parameter-added", "c", None, "c", False)]),
        ('[Description("The a")] int a', '[Description("The b")] int b', [("parameter-renamed", "b", "a", "b", True)]),
        ("int a", '[Description("New")] int b', [("parameter-renamed", "b", "a", "b", True)]),
        ('[Description("Width")] int a', '[Description("Age")] int b = 1', [("parameter-removed", "a", "a", None, True), ("parameter-added", "b", None, "b", False)]),
    ],
)  # fmt: skip
def test_parameters(repo, old, new, expected):
    found = changes(repo, [f"pot_fill({old})"], [f"pot_fill({new})"])
    assert [(kind, *rest) for kind, _, *rest in found] == expected


@pytest.mark.parametrize(
    ("new", "is_rename"),
    [
        (("Pours.", "Pour", "int a", "other code"), True),
        (("Tips.", "Pour", "int a", "code"), True),
        (("Pours.", "Tip", "int a", "code"), True),
        (("Tips.", "Pour", "int a", "other code"), False),
        (("Tips.", "Pour", "bool b", "code"), False),
        (("Pours.", "Tip", "int a", "other code"), False),
    ],
)
def test_a_replaced_tool_is_no_rename(repo, new, is_rename):
    found = changes(
        repo, [POUR % ("pot_pour", "Pours.", "Pour", "int a", "code")], [POUR % ("pot_tip", *new)]
    )
    assert [each[0] for each in found] == (["renamed"] if is_rename else ["removed", "added"])


def test_two_alike_tools_leave_it_open_which_was_renamed(repo):
    old = [POUR % (f"pot_{name}", "Pours.", name.title(), "", "") for name in ("a", "b")]
    assert [each[0] for each in changes(repo, old, [POUR % ("pot_c", "Pours.", "C", "", "")])] == [
        "removed",
        "removed",
        "added",
    ]


def test_as_text_and_as_release_notes(repo):
    changes(repo, ["pot_fill(int a = 1)", "pot_boil"], ["pot_fill(int a = 2)", "pot_stir(bool b)"])
    repo.commit()
    assert repo.run("changes", "HEAD~", "HEAD").stdout == (
        "Breaking\n  `pot_boil` is gone\n\n"
        "Compatible\n  `a` of `pot_fill` now defaults to `2`, not `1`\n  `pot_stir` is new\n\n"
        "Compared the tools of HEAD~ and HEAD: 3 changes, 1 breaking.\n"
    )
    assert repo.run("changes", "HEAD~", "--format", "markdown").stdout == (
        "### Breaking changes\n\n- `pot_boil` is gone.\n\n### New tools\n\n- `pot_stir`\n\n"
        "### Other changes\n\n- `a` of `pot_fill` now defaults to `2`, not `1`.\n"
    )
    assert (
        repo.run("changes", "HEAD").stdout == "Compared the tools of HEAD and the working tree: no changes.\n"
    )


def test_the_first_tool_and_the_last(repo):
    repo.put("README.md", "Soon.")
    repo.commit()
    assert "found no tool" in repo.run("changes", "HEAD").stderr
    repo.mcp("pot_fill")
    assert [each["kind"] for each in repo.json("changes", "HEAD")["changes"]] == ["added"]
    repo.commit()
    assert [each["kind"] for each in repo.json("changes", "HEAD", "HEAD~")["changes"]] == ["removed"]


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        (
            {"src/Tools.cs": "using ModelContextProtocol.Server; class T { [McpServerTool] void"},
            "src/Tools.cs",
        ),
        ({CONFIG: "exclude: src/More.cs"}, "is excluded"),
    ],
)
def test_a_tool_that_is_out_of_sight_is_not_called_removed(repo, files, cause):
    repo.mcp("pot_fill")
    repo.mcp("pot_boil", path="src/More.cs")
    result = repo.commit().write(files).run("changes", "HEAD")
    assert (result.exit_code, cause in result.stderr) == (2, True)


@pytest.mark.parametrize(
    ("tag", "changelog", "paths"),
    [
        ("v1.2.0", "## [Unreleased]\n## [1.2.0]\n## [1.1.0]", []),
        ("lantern-1.2.0", None, []),
        ("v1.3.0", "## [1.2.0]", ["CHANGELOG.md", CODE + "SkillsLogger.cs"]),
        ("v1.2.0 final", None, [CODE + "SkillsLogger.cs"]),
        ("latest", None, [CODE + "SkillsLogger.cs"]),
        ("v1.2.0", "Nothing yet.", ["CHANGELOG.md"]),
    ],
)
def test_the_tag_names_the_version(lantern, tag, changelog, paths):
    found = lantern.write({"CHANGELOG.md": changelog}).findings("version-drift", "--release", tag)
    assert [each["path"] for each in found] == paths


def test_a_tag_needs_a_version(repo):
    repo.mcp("pot_fill")
    assert "needs a version" in repo.run("check", "--release", "v1").stderr


def test_the_source_of_the_version_can_be_the_stale_one(lantern):
    (found,) = lantern.replace(CODE + "SkillsLogger.cs", "1.2.0", "1.1.9").findings()
    assert (found["path"], found["help"]) == (CODE + "SkillsLogger.cs", "write 1.2.0")


def test_a_version_that_lost_its_source(lantern):
    (found,) = lantern.replace(CODE + "SkillsLogger.cs", "Version", "Release").findings()
    assert (found["rule"], found["message"]) == ("anchor-missing", "this no longer states the version")


def test_a_version_from_a_manifest(repo):
    repo.skill("a")
    repo.put("README.md", "Now at 1.0.0.")
    counts = 'counts: [{files: README.md, text: "Now at {{ version }}"}]'
    repo.config(counts)
    assert "`version` needs `version.manifest`" in repo.run("check").stderr
    repo.config(counts, "version: {manifest: about.json}")
    repo.put("about.json", "{", '"version": "1.1.0"}')
    (found,) = repo.check()
    assert (found["help"], found["related"][0]["line"]) == ("write 1.1.0", 2)
