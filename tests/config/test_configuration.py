import pytest
import yaml

from support import CONFIG, page, run

TOOLS = """class Tools {
    const string Get = "scene-get";
    [AiTool("Reads a scene.", Get, Category = "Scene")] void A() {}
    [AiTool("Saves a scene.", "scene-save", Category = "Scene")] void B() {}
    [AiTool("Finds an asset.", "asset-find", Category = "Asset")] void C() {}
    [MenuCommand("x")] void D() {}
}"""
README = """# Tools

It ships with **3** built-in tools, and runs on 3 platforms.

- `scene-get` - Reads
- `scene-save` - Saves
- `asset-find` - Finds

| Group | Tools |
|-|-|
| Scene | 2 |
| Asset | 1 |
"""


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("rules: {}\nsorce: {}", ":2: unknown key `sorce`; did you mean `source`?"),
        ("source:\n  name: 0\n  atribute: A", ":3: unknown key `atribute`; did you mean `attribute`?"),
        ("rules:\n  gost-skill: off", ":2: unknown rule `gost-skill`; did you mean `ghost-skill`?"),
        ("rules:\n  ghost-skill: warn", "did you mean `warning`?"),
        ("extends: unity-skill", "did you mean `unity-skills`?"),
        ("hosts: [claude]", "unknown host `claude`"),
        ("counts:\n  - text: a", ":2: an entry of `counts` needs `files`"),
        (
            "counts:\n  - files: a\n    text: {{ skills }}",
            ":3: `text` takes a single value here; put it in quotes",
        ),
        ("caps: [{files: a, bytes: 8k}]", "whole number"),
        ("rules: {}\nrules: {}", ":2: `rules` is given twice"),
        ("docs: {placeholders: '('}", "not a regular expression"),
        ("- a", "must hold `key: value` lines"),
        ("rules:\n\tghost-skill: off", ":2: invalid YAML: a tab indents"),
        ("extends:\xa0unity-skills\nrules: {}", "no-break"),
        ("rules: {}\nextends：unity-skills\n", "full-width colon"),
        ("rules: {}".encode("utf-16"), "UTF-16"),
    ],
)
def test_a_mistake_is_named_with_its_line(lantern, text, said):
    result = lantern.write({CONFIG: text}).run("check")
    assert result.exit_code == 2
    assert said in result.stderr


def test_configuration_as_people_type_it(lantern):
    text = (
        "\ufeff# Mine\r\nExtends:   Unity-Skills\r\nrules:\r\n    Count-Drift: "
        "OFF\r\ncounts:\r\ncaps:\r\n- files: .\\AGENTS.md\r\n  bytes: 1_0\r\n"
    )
    assert lantern.add_skill().write({CONFIG: text}).rules() == ["byte-cap", "stale-block"]


def test_exclude(lantern):
    assert lantern.write({"vendor/x/SKILL.md": "broken", CONFIG: "exclude: vendor"}).findings() == []


@pytest.mark.parametrize(
    ("files", "said"),
    [
        ({"README.md": "Hello"}, "nothing to check"),
        ({CONFIG: "source: {attribute: Tool}", "a/SKILL.md": page()}, "found no [Tool]"),
        ({".skillcheck.yml": ""}, "rename"),
    ],
)
def test_nothing_to_check_is_no_pass(tree, files, said):
    result = tree.write(files).run("check")
    assert (result.exit_code, said in result.stderr) == (2, True)


@pytest.mark.parametrize(
    "arguments",
    [
        ["check", "no/such/path"],
        ["check", "--select", "nothing"],
        ["check", "--host", "nobody"],
        ["sync", "--select", "stray-skill"],
        ["check", "--also", "xml=a.xml"],
        ["check", "--write-baseline", "--since", "HEAD"],
    ],
)
def test_bad_arguments(lantern, monkeypatch, arguments):
    monkeypatch.chdir(lantern.root)
    assert run(*arguments).exit_code == 2


def test_a_crashed_rule_fails_without_a_traceback(lantern, monkeypatch):
    monkeypatch.delenv("SKILLCHECK_DEBUG")
    monkeypatch.setattr("skillcheck.checks.packages.meta.is_patterned", None)
    result = lantern.run("check")
    assert (result.exit_code, result.stderr.count("\n")) == (2, 1)


def test_init_finds_the_attribute_sentences_lists_and_tables(tree):
    tree.write(
        {
            "src/Tools.cs": TOOLS,
            "Tests/Fake.cs": TOOLS.replace("scene", "fake"),
            "README.md": README,
            "CHANGELOG.md": README,
        }
    )
    result = tree.run("init")
    assert ".pre-commit-config.yaml" in result.stdout
    assert yaml.safe_load(tree.text(CONFIG)) == {
        "source": {
            "attribute": ["AiTool"],
            "exclude": ["Tests/**"],
            "name": ["1"],
            "description": ["0", "Description", "description"],
            "category": "Category",
        },
        "counts": [{"files": ["README.md"], "text": "It ships with **{{ skills }}** built-in tools"}],
        "tables": [{"files": ["README.md"], "header": ["Group", "Tools"]}],
        "lists": [{"files": ["README.md"]}],
    }
    assert tree.findings() == []
    tree.replace(
        "src/Tools.cs", "[MenuCommand(", '[AiTool("Loads.", "scene-load", Category = "Scene")] [MenuCommand('
    )
    assert tree.rules() == ["count-drift", "row-missing", "count-drift"]
    tree.run("sync")
    assert tree.findings() == []


def test_init_never_overwrites(lantern):
    assert lantern.run("init").exit_code == 0
    assert yaml.safe_load(lantern.text(CONFIG)) == {"extends": "unity-skills"}
    assert lantern.write({CONFIG: "# Mine"}).run("init").exit_code == 2
    assert lantern.text(CONFIG) == "# Mine"


def test_init_on_a_collection(tree):
    tree.write(
        {
            "a/SKILL.md": page(name="a"),
            "b/SKILL.md": page(name="b"),
            "README.md": "It has 2 skills: see below.",
        }
    ).run("init")
    assert yaml.safe_load(tree.text(CONFIG))["counts"][0]["text"] == "It has {{ skill_files }} skills"
