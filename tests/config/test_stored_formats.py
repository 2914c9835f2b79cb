"""What release 0.1.0 (commit b85b2f9) wrote still opens, and means the same."""

import pytest

from support import CODE, CONFIG, DATA, LAMP, LAMP_DOC, MODULES

STORED = DATA / "stored-0.1.0"
BASELINE = ".skillcheck-baseline.json"
TOOLS = """class Kit {
[KitTool("kit_open", Category = "Box"), Description("Opens.")] static void Open(int turns = 1) { }
[KitTool("kit_shut", Category = "Box"), Description("Shuts.")] static void Shut() { }
[KitTool("kit_weigh", Category = "Scale"), Description("Weighs.")] static void Weigh() { }
}
"""


def stored(name):
    return (STORED / name).read_bytes()


def with_faults(lantern):
    """One of each kind of entry that a baseline holds."""
    for path, old, new in [
        (LAMP_DOC, '"white"', '"green"'),
        (LAMP_DOC, "| float |", "| bool |"),
        (LAMP_DOC, "`name` | string", "`title` | string"),
        (LAMP_DOC, "instanceId}", "instanceId, volts}"),
        (LAMP_DOC, "### lamp_create_batch", "### lamp_ghost\n\n[More](more.md)\n\n### lamp_create_batch"),
        (LAMP_DOC, "| Delete one |", "|"),
        (LAMP_DOC, "`lamp_find` is `SkillMode.SemiAuto`", "`lamp_find` is `SkillMode.FullAuto`"),
        (MODULES + "uitoolkit/SKILL.md", "description: ", "description: a: "),
        ("README.md", "Skills-7-", "Skills-5-"),
        ("AGENTS.md", "1.2.0", "1.1.0"),
        (LAMP, "UNITY_6000_0_OR_NEWER", "LAMPS_2"),
    ]:
        lantern.replace(path, old, new)
    return lantern.write({CODE + "SkillsServer.cs.meta": None})


def test_a_baseline(lantern):
    assert len(set(with_faults(lantern).rules())) > 10
    lantern.write({BASELINE: stored("baseline.json")})
    assert lantern.rules() == []


@pytest.fixture
def kit(tree):
    return tree.write(
        {"Kit.cs": TOOLS, CONFIG: stored("configuration.yaml"), "README.md": stored("markers.txt")}
    )


def test_a_configuration_with_its_blocks_and_suppressions(kit):
    assert kit.rules() == []
    assert {name: each["category"] for name, each in kit.skills().items()} == {
        "kit_open": "Box",
        "kit_shut": "Box",
        "kit_weigh": "Scale",
    }


def test_sync_still_keeps_them_true(kit):
    kit.replace(
        "Kit.cs", "{\n", '{\n[KitTool("kit_tare", Category = "Scale"), Description("Zeroes.")] void T() { }\n'
    )
    kit.run("sync")
    assert kit.bytes("README.md") == stored("markers-synced.txt")
