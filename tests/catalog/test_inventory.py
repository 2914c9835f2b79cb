import pytest

from support import CODE, CONFIG, LAMP, package, skill, source


def declared(tree, members, others=None):
    return tree.write({"Tools.cs": f"class Tools {{\n{members}\n}}"} | (others or {})).skills()


@pytest.mark.parametrize(
    "attribute",
    [
        '[UnitySkill("lamp_on")]',
        '[UnitySkill(@"lamp_on")]',
        '[UnitySkill("""lamp_on""")]',
        '[UnitySkill("""\n    lamp_on\n    """)]',
        r'[UnitySkill("lamp\u005fo\x6e")]',
        '[UnitySkill($"{Prefix}on")]',
        '[UnitySkill($@"{Prefix}on")]',
        '[UnitySkill(Prefix + "o" + ("n"))]',
        "[UnitySkill(nameof(Tools.lamp_on))]",
        "[UnitySkill(Shared.Names.On)]",
        "[UnitySkill(global::Shared.Names.On)]",
        '[UnitySkill(description: "Turns it on.", name: "lamp_on")]',
        '[UnitySkill(Name = "lamp_on")]',
        '[UnitySkillAttribute("lamp_on")]',
        '[global::UnitySkills.UnitySkill("lamp_on")]',
        '[method: UnitySkill("lamp_on")]',
        '[Obsolete, UnitySkill("lamp_on"), Browsable(false)]',
        '[ UnitySkill /* why */ ( // name\n "lamp_on" ) ] // trailing\n',
    ],
)
def test_spellings_of_a_name(tree, attribute):
    shared = 'namespace Shared; static class Names { public const string On = Tools.Prefix + "on"; }'
    members = f'public const string Prefix = "lamp_";\n{attribute} static object lamp_on() => null;'
    assert [*declared(tree, members, {"Names.cs": shared})] == ["lamp_on"]


def test_constants_of_partial_outer_base_and_imported_classes(tree):
    tree.write(
        {
            "A.cs": 'using static Far; partial class Outer { const string O = "o"; class Inner : Base {'
            "[UnitySkill(O + P + B + F)] static void M() {} } }",
            "B.cs": 'partial class Outer { const string P = "p"; } class Base { protected const string B = "b"; }',
            "C.cs": 'class Far { public const string F = "f"; } class Other { const string P = "wrong"; }',
        }
    )
    assert [*tree.skills()] == ["opbf"]


def test_look_alikes_are_not_skills(tree):
    members = """
        // [UnitySkill("a_a")]
        /* [UnitySkill("b_b")] static void B() {} */
        const string Template = @"
#if NEVER_CLOSED
        [UnitySkill(""c_c"")] static void C() {}";
        [NotUnitySkill("d_d")] static void D() {}
#if false
        [UnitySkill("e_e")] it's not even code
#endif
        [UnitySkill("real_one")] static void Real() {}"""
    assert [*declared(tree, members)] == ["real_one"]


def test_properties_parameters_place_and_condition(tree):
    members = """const float Far = 1_0f;
#if A && !B
  [UnitySkill("lamp_on", "Says \\"on\\".", Operation = Op.Read | Op.Write, Tags = ["a", "b"], ReadOnly = true)]
  static object On([SkillParam("x, {y}")] string @namespace, float range = Far, int? n = -1, params int[] rest) => 1;
#endif"""
    found = declared(tree, members)["lamp_on"]
    assert (found["path"], found["line"], found["condition"]) == ("Tools.cs", 4, "A && !B")
    assert found["description"] == 'Says "on".'
    assert found["properties"] == {"Operation": ["Read", "Write"], "Tags": ["a", "b"], "ReadOnly": True}
    assert [tuple(each.values())[:4] for each in found["parameters"]] == [
        ("namespace", "string", None, None),
        ("range", "float", "Far", 10),
        ("n", "int?", "-1", -1),
        ("rest", "int[]", None, None),
    ]


@pytest.mark.parametrize("stub_first", [True, False])
def test_the_real_twin_gives_the_facts(tree, stub_first):
    stub, real = (
        skill("lamp_on", body="return NoURP();"),
        skill("lamp_on", "int watts", "return new { watts };"),
    )
    branches = ("#if !URP\n", stub, "#else\n", real) if stub_first else ("#if URP\n", real, "#else\n", stub)
    inventory = tree.write(package(*branches, "#endif\n")).json("inventory")
    assert (inventory["counts"]["skills"], inventory["counts"]["attributes"]) == (1, 2)
    assert inventory["skills"][0]["parameters"][0]["name"] == "watts"


def test_branches_that_no_build_takes_together(tree):
    body = "\n#if V2\nif (old) {\n#endif\n#if V3\nif (fresh) {\n#endif\nreturn 1; } return 2;"
    assert [*tree.write(package(skill("lamp_on", body=body))).skills()] == ["lamp_on"]


def test_a_directive_inside_an_attribute_and_a_signature(tree):
    members = '[UnitySkill("lamp_on",\n#if A\n"a"\n#else\n"b"\n#endif\n)] static void M(int x\n#if A\n, int y\n#endif\n) {}'
    assert {each["name"] for each in declared(tree, members)["lamp_on"]["parameters"]} == {"x", "y"}


def test_categories_come_from_the_enum(tree):
    tree.write(
        package() | {CODE + "Enums.cs": "enum SkillCategory { Uncategorized = 0, Lamp, /* none yet */ Fog }"}
    )
    inventory = tree.json("inventory")
    assert (inventory["categories"], inventory["counts"]["categories"]) == ({"Fog": 0, "Lamp": 1}, 2)


def test_side_files_are_read_but_not_counted(tree):
    counts = tree.write(package() | {CODE + "LampSkills.Query.cs": source(skill("lamp_find"))}).json(
        "inventory"
    )["counts"]
    assert (counts["skills"], counts["source_files"]) == (2, 1)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (source(skill("lamp_on")).encode("utf-16"), "UTF-16"),
        (source(skill("lamp_on"), skill("lamp_off"))[:-40], "does not parse"),
        (source("<<<<<<< HEAD\n", skill("lamp_on"), "=======\n>>>>>>> theirs\n"), "conflict markers"),
        (source("#if URP\n", skill("lamp_on")), "no #endif"),
        (source(skill("lamp_on"), "#endif\n"), "has no #if"),
        (source(skill("lamp_on").replace('"lamp_on"', "Gone.Name")), "Gone.Name"),
        (
            source("const string A = B, B = A;", skill("lamp_on").replace('"lamp_on"', "A")),
            "cannot be resolved",
        ),
    ],
)
def test_an_incomplete_inventory_stops_sync_and_counts(lantern, content, cause):
    before = lantern.write({LAMP: content}).snapshot()
    for command in ("sync", "inventory"):
        result = lantern.run(command)
        assert result.exit_code == 2
        assert "LampSkills.cs" in result.stderr
        assert cause in result.stderr
    assert lantern.snapshot() == before
    assert len(lantern.findings()) == 1
    assert lantern.run("check", "--select", "count-drift").exit_code == 1


def test_attributes_on_classes_and_names_from_members(tree):
    config = "source: {attribute: McpServerTool, name: [Name, member], member_case: snake, category: Group}"
    code = """[McpServerTool(Name = "wipe", Group = "Disk")] class Wipe {}
        class T { [McpServerTool, Description("Gets it.")] static void GetURLAsync() {} }"""
    found = tree.write({CONFIG: config, "T.cs": code}).skills()
    assert {name: (each["category"], each["description"]) for name, each in found.items()} == {
        "get_url": (None, "Gets it."),
        "wipe": ("Disk", ""),
    }


def test_twins_for_two_unity_versions_are_one_tool(tree):
    tool = '#if {}UNITY_6000_0_OR_NEWER\nclass T {{ const string Id = "a-b"; [AiTool(Id)] void M({}) {{}} }}\n#endif\n'
    tree.write(
        {
            CONFIG: "source: {attribute: AiTool}",
            "New.cs": tool.format("", "long id"),
            "Old.cs": tool.format("!", "int id"),
        }
    )
    assert ([*tree.skills()], tree.findings()) == (["a-b"], [])


def test_a_tool_outside_any_if_has_no_condition(tree):
    assert declared(tree, '[UnitySkill("lamp_on")] static object On() => 1;')["lamp_on"]["condition"] is None
