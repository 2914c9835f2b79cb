"""A tool is recognised by its place among real ones, and not by one repository's spelling."""

import pytest

from scene import CODE, DOCS, table

POTS = ("pot_fill(int litres = 1)", "pot_boil", "pot_pour", "pot_empty")
NAMES = [each.partition("(")[0] for each in POTS]
KITE = f"{DOCS}/skills/kite"


def test_a_heading_among_real_ones(repo):
    repo.mcp(*POTS)
    repo.put(
        "README.md", "## Tools", *(f"#### {name} - A title" for name in [*NAMES, "brew_tea"]), "## Licence"
    )
    repo.finds("brew_tea", level="error")
    repo.is_clean("Licence")


def test_a_table_beside_a_table_of_real_ones(repo):
    repo.mcp(*POTS)
    pots, cups = (
        table("Function|Description", *(f"`{name}`|It works" for name in names))
        for names in (NAMES, ["cup_wash", "cup_dry"])
    )
    repo.put(
        "README.md",
        "## Pot tools",
        pots,
        "",
        "## Cup tools",
        cups,
        "",
        "## Settings",
        table("Setting|Default", "`log_level`|info"),
    )
    repo.finds("cup_wash", "cup_dry", level="error")
    repo.is_clean("log_level")


@pytest.mark.parametrize("name", ["echo", "GetLights", "Studio.Log", "SharpTool_Undo"])
def test_a_name_of_any_shape(repo, name):
    repo.mcp(f"{name}(string message, int times = 1)")
    repo.put(
        "README.md",
        f"### {name}",
        "",
        table("Parameter|Type|Required|Default", "`mesage`|string|Yes|-", "`times`|int|No|99"),
    )
    repo.finds("mesage", "99", level="error")


def test_method_names_in_place_of_tool_names(repo):
    repo.mcp(
        *(
            f'[McpServerTool, Description("Does it.")] public static string {name}() => "";'
            for name in ("FindTown", "PlanRoute")
        )
    )
    repo.put("README.md", table("Tool|Does", "`FindTown`|Finds a town", "`PlanRoute`|Plans a route"))
    repo.finds("FindTown", "PlanRoute", level="error")


@pytest.mark.parametrize(
    "text",
    [
        '```typescript\nawait callTool("pot_fill", { gallons: 2 });\n```',
        '```json\n{"name": "pot_fill", "arguments": {"gallons": 2}}\n```',
        '```\n<tool name="pot_fill">\n<arg name="gallons">2</arg>\n</tool>\n```',
        "```bash\nkettle run pot_fill --input '{\"gallons\": 2}'\n```",
        "```\npot_fill(gallons: 2)\n```",
        "- **`pot_fill`**: fills it\n  - `gallons` (int, default `2`): how much",
        table("Tool|Does", "`pot_fill(gallons)`|Fills it", "`pot_boil()`|Boils it"),
    ],
)
def test_a_wrong_argument(repo, text):
    repo.mcp(*POTS)
    repo.put("README.md", "## Tools", "", text)
    repo.finds("gallons", level="error")
    repo.edit("README.md", "gallons", "litres")
    repo.is_clean("ghost")


def test_one_skill_file_for_each_tool(repo):
    repo.mcp("pot-fill(int litres = 1)", "pot-heat", "pot-pour")
    for name in ("pot-heat", "pot-pour", "pot-boil"):
        repo.skill(f".claude/skills/{name}", "```bash", f"kettle run-tool {name} --input '{{}}'", "```")
    repo.skill(
        ".claude/skills/pot-fill",
        "## Input",
        "",
        table("Name|Type|Required|Description", "`gallons`|`integer`|No|How much"),
    )
    repo.finds("gallons", "pot-boil", level="error")


def test_plans_and_tutorials_are_left_alone(repo):
    repo.mcp(*POTS)
    repo.put(
        "README.md",
        *(f"- `{name}`: it works" for name in NAMES),
        "",
        "## Add your own",
        "",
        "```csharp",
        '[McpServerTool(Name = "pot_polish")]',
        "```",
    )
    repo.put("docs/plans/2024-03-01-next.md", *(f"- `{name}`: it works" for name in [*NAMES, "pot_whistle"]))
    repo.is_clean()


def test_a_stale_total_needs_no_anchor(repo):
    repo.mcp(*(f"pot_{letter}" for letter in "abcdefghijkl"))
    repo.put(
        "README.md",
        "# Kettle",
        "",
        "Kettle is an MCP server with 9 tools.",
        "",
        "Only 3 tools need a licence.",
    )
    assert [each["line"] for each in repo.check().about("README.md")] == [3], repo.check()
    repo.sync_keeps("Only 3 tools")


def test_a_hint_in_csharp(repo):
    repo.mcp(
        "bake_begin",
        '[McpServerTool(Name = "bake_status"), Description("Says how far.")] public static string S() { Log("bake_polled"); return "Call `bake_start` first."; }',
    )
    repo.finds("bake_start")
    repo.is_clean("bake_polled")


@pytest.mark.parametrize(
    "case",
    [
        (
            f"{DOCS}/SKILL.md",
            table("Call", "`kite_fly {name}` goes up", "`kite_soar {name, height}` goes higher"),
            "kite_soar",
        ),
        (
            f"{DOCS}/SKILL.md",
            table("Call", "`kite_land {name}` comes down", "`kite_fly {name, altitude}` goes up"),
            "altitude",
        ),
        (
            f"{KITE}/MODULE.md",
            '```python\n# BAD: 3 API calls\nunity_skills.call_skill("kite_soar", name="a")\n```',
            "kite_soar",
        ),
        ("README.md", '```python\ncall_skill("kite_soar", name="a")\n```', "kite_soar"),
        (f"{DOCS}/scripts/unity_skills.py", 'def go():\n    return call_skill("kite_soar")', "kite_soar"),
    ],
)
def test_unity_skills_names_a_ghost(repo, case):
    path, text, word = case
    before = repo.kites()
    repo.put(path, repo.text(path) if (repo.root / path).exists() else "", text)
    repo.notices(before, word)


def test_a_leftover_string_hides_no_ghost(repo):
    repo.kites()
    repo.put(
        f"{CODE}/Localization.cs",
        'class Words { object all = new Dictionary<string, string> { { "kite_fly", "Fly" }, { "kite_land", "Land" } }; }',
    )
    repo.edit(f"{CODE}/KiteSkills.cs", '"kite_land"', '"kite_down"')
    assert repo.check().about("MODULE.md").about("kite_land"), "the prose still names kite_land"


def test_required_in_the_docs_and_optional_in_the_code(repo):
    repo.mcp("pot_fill(int litres = 2)")
    repo.put("README.md", "### pot_fill", "", table("Parameter|Type|Required", "`litres`|int|Yes"))
    repo.finds("litres", level="info")


@pytest.mark.parametrize(
    "text", ["No parameters.", "Parameters: `slowly`.", table("Parameter|Type", "`slowly`|bool")]
)
def test_a_call_by_the_docs_lacks_a_required_parameter(repo, text):
    repo.mcp("pot_fill(int litres, bool slowly = false)")
    repo.put("README.md", "### pot_fill", "", "Fills the pot.", "", text)
    repo.finds("litres", level="error")


def test_an_enum_value_that_does_not_exist(repo):
    repo.mcp("pot_heat(Level level)")
    repo.put("src/Level.cs", "public enum Level { Low, High }")
    repo.put(
        "README.md",
        "### pot_heat",
        "",
        table("Parameter|Type|Description", "`level`|enum|One of `Low`, `Medium`, `High`"),
    )
    repo.finds("Medium")


def test_a_prompt_among_the_tools_is_no_ghost(repo):
    prompt = '[McpServerPrompt(Name = "plan_trip")] public static string Plan() => "";'
    repo.mcp("book_room", "find_room", "free_room", prompt)
    rows = (
        f"`{name}`|Does it" for name in ("book_room", "find_room", "free_room", "plan_trip", "paint_room")
    )
    repo.put("README.md", table("Tool|Purpose", *rows))
    assert [each["subject"] for each in repo.check().about("ghost-skill")] == ["paint_room"]


def test_the_full_stop_after_a_name_is_no_part_of_it(repo):
    repo.mcp("book_room", "find_room", "free_room")
    repo.put(
        "README.md", "```", "Call book_room now", "Call find_room now", "Call free_room. It says no.", "```"
    )
    repo.is_clean()


def test_a_run_of_names_in_a_sentence_is_a_slot(repo):
    repo.mcp("book_room", "find_room", "free_room")
    repo.put("README.md", "There are `book_room`, `find_room`, `free_room` and `paint_walls`.")
    repo.finds("paint_walls")


def test_a_page_may_list_the_tools_of_one_folder(repo):
    rooms = [f"room_{word}" for word in ("book", "find", "free", "list", "lock", "open", "show", "swap")]
    repo.mcp(*rooms, path="src/Rooms/Tools.cs")
    repo.mcp("bill_open", "bill_pay", "bill_send", path="src/Bills/Bills.cs")
    listed = table("Tool|Purpose", *(f"`{name}`|Does it" for name in rooms))
    repo.put("docs/rooms.md", listed)
    repo.is_clean()
    repo.put("README.md", listed)
    assert len(repo.check().about("row-missing")) == 3


@pytest.mark.parametrize("path", [".planning/notes.md", "templates/page.md", "third_party/kit/README.md"])
def test_notes_forms_and_vendored_docs_do_not_describe_the_product(repo, path):
    repo.mcp("book_room", "find_room", "free_room")
    listed = table("Tool|Purpose", *(f"`{verb}_room`|Does it" for verb in ("book", "find", "free", "paint")))
    repo.put(path, listed)
    repo.is_clean()
    repo.put(".github/copilot-instructions.md", listed)
    repo.finds("paint_room", level="error")
