"""The inventory is what the agent sees, whichever way the C# declares it."""

import pytest

from scene import table

POT = ("fill", "boil", "pour", "empty")


def after_init(repo):
    assert repo.run("init").exit_code == 0, "init refused"
    return repo.inventory()


def test_mcp_hides_injected_parameters(repo):
    repo.mcp(
        "pot_fill(McpServer server, IWater water, Boiler boiler, int litres, Cup cup, IProgress<ProgressNotificationValue> p, CancellationToken token = default)"
    )
    repo.put(
        "src/Program.cs",
        "builder.Services.AddSingleton<IWater, Water>().AddSingleton<Boiler>();",
        "public record Cup(int Size);",
    )
    assert repo.inventory() == {"pot_fill": ["litres", "cup"]}, repo.inventory()


@pytest.mark.parametrize(
    "case",
    [("1.4.0", {"get_url", "start_async", "ping"}), ("0.2.0-preview.3", {"GetURL", "StartAsync", "Ping"})],
)
def test_mcp_names_follow_the_sdk_version(repo, case):
    sdk, names = case
    members = "Task<string> GetURLAsync", "string StartAsync", "string Ping"
    repo.mcp(
        *(
            f'[McpServerTool, Description("Does it.")] public static {member}() => null;'
            for member in members
        ),
        sdk=sdk,
    )
    assert set(repo.inventory()) == names, repo.inventory()


def test_semantic_kernel_needs_no_configuration(repo):
    repo.put(
        "src/Lights.cs",
        "using Microsoft.SemanticKernel;",
        'class Lights { [KernelFunction, Description("Lists them.")] public Task<string> GetLightsAsync(Kernel kernel, int room, CancellationToken token) => null; }',
    )
    assert repo.inventory() == {"GetLights": ["room"]}, repo.inventory()


def test_unity_mcp_tools_take_a_parameter_class(repo):
    repo.unity_project("2.12.0-pre.2")
    repo.put(
        "Assets/Editor/T.cs",
        "using Unity.AI.MCP.Editor.ToolRegistry;",
        "public class BakeParams { public int Bounces { get; set; } = 2; }",
        'public static class T { [McpTool("bake_lights", "Bakes.")] public static object Bake(BakeParams p) => null; }',
    )
    assert repo.inventory() == {"bake_lights": ["Bounces"]}, repo.inventory()


def test_a_class_with_a_name_property_and_a_schema(repo):
    for verb in POT:
        repo.put(
            f"src/{verb}.cs",
            f'[McpTool(Description = "Does it.")] public class {verb.title()}PotTool : ToolBase<{verb.title()}Schema> {{ public override string ToolName => "{verb}-pot"; }}',
            f"public class {verb.title()}Schema {{ public int MaxCount {{ get; set; }} = 100; }}",
        )
    repo.put("README.md", *(f"### {n}. {verb}-pot" for n, verb in enumerate([*POT, "whistle"], 1)))
    assert after_init(repo) == {f"{verb}-pot": ["MaxCount"] for verb in POT}, repo.inventory()
    repo.finds("whistle-pot", level="error")


def test_a_class_named_in_snake_case_where_the_docs_say_so(repo):
    named = (
        f'[CliTool(Name = "{verb}", Description = "Does it.")] public static class {verb.title()}Pot {{ }}'
        for verb in POT
    )
    repo.put("src/T.cs", *named, '[CliTool(Description = "Rinses.")] public static class RinsePot { }')
    repo.put("README.md", table("Command|Does", *(f"`{name}`|It works" for name in [*POT, "rinse_pot"])))
    assert set(after_init(repo)) == {*POT, "rinse_pot"}, repo.inventory()
    repo.sync_keeps()


def test_every_method_of_a_provider_class(repo):
    names = ["get_level", "get_heat", "get_age", "get_brand", "fill_pot", "boil_pot"]
    methods = (
        f'{"[ReadOnlyTool] " * name.startswith("get")}[Description("Does it.")] public static string {name.title().replace("_", "")}() => "";'
        for name in names
    )
    repo.put(
        "src/T.cs",
        '[ToolProvider("Pot")] public static class Tools {',
        *methods,
        'static string Helper() => "";',
        "}",
    )
    repo.put(
        "README.md",
        "It has 6 built-in tools.",
        "",
        table("Group|Tools", "Pot|" + ", ".join(f"`{name}`" for name in names)),
    )
    assert set(after_init(repo)) == set(names), repo.inventory()


def test_subclasses_of_a_base_class(repo):
    repo.put(
        "src/T.cs",
        *(
            f'public class {v.title()}Tool : McpToolBase {{ public {v.title()}Tool() {{ Name = "pot_{v}"; }} }}'
            for v in POT
        ),
    )
    repo.put("README.md", *(f"- `pot_{verb}`: it works" for verb in POT[:3]))
    assert set(after_init(repo)) == {f"pot_{verb}" for verb in POT}, repo.inventory()
    repo.finds("pot_empty")


def test_two_ways_in_one_repository(repo):
    repo.mcp("rinse")
    repo.put(
        "src/Core/I.cs",
        *(
            f'[McpTool("{v}", Description = "Does it.")] public interface I{v.title()} {{ void Run(); }}'
            for v in POT
        ),
    )
    repo.put(
        "README.md",
        "The server has **5 tools** in all.",
        "",
        *(f"- `{verb}`: it works" for verb in [*POT, "rinse"]),
    )
    assert set(after_init(repo)) == {*POT, "rinse"}, repo.inventory()


def test_a_named_constructor_argument(repo):
    repo.put(
        "src/T.cs",
        *(f'[KettleTool("pot_{v}")] public static class Pot{v.title()} {{ }}' for v in POT),
        '[KettleTool(name: "pot_rinse")] public static class Rinse { }',
    )
    assert "pot_rinse" in after_init(repo), repo.inventory()


def test_tests_are_not_the_product(repo):
    repo.mcp("pot_fill")
    repo.mcp("fake_a", "fake_b", path="src/Kit.UnitTests/Fakes.cs")
    assert set(repo.inventory()) == {"pot_fill"}, repo.inventory()


def test_a_project_template_is_not_the_product(repo):
    repo.mcp("pot_fill")
    repo.mcp("hello", path="starter/server/Hello.cs")
    repo.put("starter/server/.template.config/template.json", "{}")
    repo.put("starter/server/README.md", "It has 7 tools.")
    assert set(repo.inventory()) == {"pot_fill"}, repo.inventory()
    assert not [each for each in repo.findings() if each["path"].startswith("starter/")]


def test_a_project_template_counts_only_where_the_configuration_leads_into_it(repo):
    repo.put("src/Pot.cs", 'class Pot { [Tool("pot_fill")] void Fill() { } }')
    repo.put("starter/src/Hello.cs", 'class Hello { [Tool("hello")] void Run() { } }')
    repo.put("starter/.template.config/template.json", "{}")
    repo.config("source: {attribute: Tool}")
    assert set(repo.inventory()) == {"pot_fill"}
    repo.config("source: {attribute: Tool, files: [src/*.cs, starter/src/*.cs]}")
    assert set(repo.inventory()) == {"pot_fill", "hello"}


def test_init_is_not_advised_for_the_tools_of_a_template(repo):
    repo.mcp("hello", path="starter/Hello.cs")
    repo.put("starter/.template.config/template.json", "{}")
    refused = repo.run("check")
    assert refused.exit_code == 2
    assert "init" not in refused.stderr.rpartition("no SKILL.md")[2]


def test_a_repository_that_is_one_template_is_the_product(repo):
    repo.mcp("hello")
    repo.put(".template.config/template.json", "{}")
    assert set(repo.inventory()) == {"hello"}, repo.inventory()


def test_parameters_out_of_sight_are_not_none(repo):
    repo.put(
        "src/T.cs",
        '[CliTool(Name = "pot_fill")] public static class Fill { public static object Handle(JObject request) => null; }',
    )
    repo.config("source: {attribute: CliTool, name: Name}", "docs: {files: README.md}")
    repo.put("README.md", "Call `pot_fill(litres=2)`.")
    repo.is_clean("litres")


def test_a_name_with_dots_that_clients_refuse(repo):
    repo.mcp("shelf.books.list", "shelf_lend")
    repo.finds("shelf.books.list")
    repo.is_clean("shelf_lend")


def test_a_tool_without_a_description(repo):
    repo.mcp("ledger_open", '[McpServerTool(Name = "ledger_close")] public static string Close() => "";')
    repo.finds("ledger_close")
    repo.is_clean("ledger_open")


@pytest.mark.parametrize(
    "code",
    [
        '[AgentTool("Bakes.", "Studio.Bake")] public string Bake([ToolParameter("Scene")] string scene) => scene;',
        '[AgentTool("Bakes.", "Studio.Bake")] public static string Bake(string scene) => scene;',
        '[AgentTool("One.", "Studio.Bake")] public static string A() => ""; [AgentTool("Two.", "Studio.Bake")] public static string B() => "";',
    ],
)
def test_a_tool_that_unity_assistant_drops(repo, code):
    repo.unity_project("2.12.0-pre.2")
    repo.put(
        "Assets/Editor/T.cs", "using Unity.AI.Assistant.FunctionCalling;", f"public class T {{ {code} }}"
    )
    repo.skill("Assets/Skills/bake")
    repo.finds("Studio.Bake", level="error")
