import io
import json
import tarfile

import pytest

from support import run

SKILL = "Assets/Skills/pack-atlas/SKILL.md"
TOOLS = "Assets/Editor/AtlasTools.cs"
PADDING = "Assets/Skills/pack-atlas/references/padding.md"
RANGE = '">=1.0.0, <2.0.0"'


def test_the_example_is_clean(game):
    assert game.json("check")["findings"] == []


@pytest.mark.parametrize(
    ("written", "severity"),
    [
        ('">=1.1.0"', "warning"),
        ('"<1.0.0"', "warning"),
        ('"==0.9.0"', "warning"),
        ('">=2.0.0, <1.0.0"', "error"),
        ('">1.0.0, <=1.0.0"', "error"),
        ('"==1.0.0, ==1.0.1"', "error"),
        ("2.0.0", None),
        ('"^2.0.0"', None),
        ('"~0.1.0"', None),
        ('"<1.0.0-pre.1"', None),
        ('">=1.0.0, <=1.0.0"', None),
    ],
)
def test_package_ranges(game, written, severity):
    found = game.replace(SKILL, RANGE, written).findings()
    assert [(each["rule"], each["severity"]) for each in found] == [("requirement-unmet", severity)] * bool(
        severity
    )


@pytest.mark.parametrize(
    ("written", "is_unmet"), [(">=6000.3.14", True), (">6000.3.13", False), ("<6000.3.13", False)]
)
def test_the_editor_suffix_decides_nothing(game, written, is_unmet):
    game.write({"ProjectSettings/ProjectVersion.txt": "\ufeffm_EditorVersion: 6000.3.13f1\r\n"})
    assert game.replace(SKILL, ">=6000.0.0", written).rules() == ["requirement-unmet"] * is_unmet


@pytest.mark.parametrize(
    ("files", "is_unmet"),
    [
        ({}, True),
        ({"Packages/packages-lock.json": '\ufeff{"dependencies": {"com.a.b": {"version": "1.5.0"}}}'}, False),
        ({"Packages/manifest.json": '{"dependencies": {"com.a.b": "https://x.test/b.git#3.0.0"}}'}, False),
        ({"Packages/b/package.json": '{"name": "com.a.b", "version": "3.0.0"}'}, True),
    ],
)
def test_where_a_package_can_come_from(game, files, is_unmet):
    assert (
        game.write(files).replace(SKILL, "com.unity.2d.sprite", "com.a.b").rules()
        == ["requirement-unmet"] * is_unmet
    )


def test_a_range_that_unity_rejects_gets_a_corrected_line(game):
    (finding,) = game.replace(SKILL, ">=6000.0.0", ">= 6000.0").findings()
    assert finding["help"] == 'write `required_editor_version: ">=6000.0.0"`'


def test_a_nested_key_wins(game):
    assert game.replace(SKILL, "name:", "metadata:\n  description: Inner.\nname:").rules() == [
        "skill-misread"
    ]


@pytest.mark.parametrize(
    ("tool", "is_reported"),
    [
        ("Atlas.Unpack", True),
        ("Atlass.Pack", True),
        ("Unity.RunCommand", False),
        ("Other.Package.Tool", False),
        ("Bake_Lights", False),
    ],
)
def test_tool_ids(game, tool, is_reported):
    game.replace(
        TOOLS, "    const", '[McpTool("Bake.Lights", "Bakes.")] public static void Bake() {}\n const'
    )
    assert game.replace(SKILL, "- Atlas.Pack", f"- {tool}").rules() == ["unknown-tool"] * is_reported


def test_a_tool_that_is_not_static_is_dropped(game):
    assert (
        "not static" in game.replace(TOOLS, "public static string Pack", "public string Pack").messages()[0]
    )


@pytest.mark.parametrize(
    ("path", "content", "said"),
    [
        ("references/a/b.md", "B", "too deep"),
        ("../b.md", "B", "outside"),
        ("references/b.md", "", "empty"),
        ("./b.md", "B", "as written"),
    ],
)
def test_resources_within_reach(game, path, content, said):
    game.write({f"Assets/Skills/pack-atlas/{path}": content}).replace(
        SKILL, "references/padding.md", f"[it]({path})"
    )
    assert [said in each for each in game.messages()] == [True]


def exported(game, *left_out):
    archive = game.root.parent / "skills.unitypackage"
    with tarfile.open(archive, "w:gz") as tar:
        for number, (path, data) in enumerate(game.snapshot().items()):
            for part, content in (("asset", data), ("pathname", f"{path}\n00".encode())):
                if path.startswith("Assets/") and path not in left_out:
                    entry = tarfile.TarInfo(f"./{number:032x}/{part}")
                    entry.size = len(content)
                    tar.addfile(entry, io.BytesIO(content))
    return archive


@pytest.mark.parametrize(
    ("left_out", "rules"), [("", []), (PADDING, ["missing-resource"]), (TOOLS, ["unknown-tool"] * 2)]
)
def test_an_export(game, left_out, rules):
    archive = exported(game, left_out)
    report = json.loads(run("check", archive, "--format", "json").stdout)
    assert ([each["rule"] for each in report["findings"]], report["checked"]["skill_files"]) == (rules, 2)
    assert sorted(path.name for path in archive.parent.iterdir()) == ["game", archive.name]


@pytest.mark.parametrize(
    "damage", [lambda data: data[:200], lambda data: b"not an archive", lambda data: b""]
)
def test_a_damaged_export(game, damage):
    archive = exported(game)
    archive.write_bytes(damage(archive.read_bytes()))
    result = run("check", archive)
    assert result.exit_code == 2
    assert "not a readable .unitypackage" in result.stderr


def test_an_export_over_the_limit(game, monkeypatch):
    monkeypatch.setattr("skillcheck.model.limits.ARCHIVE_BYTES", 100)
    assert "over the limit of 100 bytes unpacked" in run("check", exported(game)).stderr


def test_unity_output_folders_are_not_walked(game):
    game.write({f"{folder}/x/SKILL.md": "broken" for folder in ("Library", "Temp", "Logs", "obj")})
    game.write({"Assets/Library/SKILL.md": "broken"})
    assert [each["path"] for each in game.findings()] == ["Assets/Library/SKILL.md"]
    game.git("init", "-q")
    assert [each["path"] for each in game.findings()] == ["Assets/Library/SKILL.md"]
