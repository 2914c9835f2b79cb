"""Stubs, symbols, threads and .meta files."""

import random

import pytest

from skillcheck.checks.packages.guids import is_patterned
from skillcheck.readers.csharp import calls

from support import CODE, package, page, skill

DECAL = CODE + "DecalSkills.cs"
ASMDEF = "SkillsForUnity/Editor/Lantern.Editor.asmdef"
JOBS = """static partial class Jobs {
    public static void Accept() { Store(); }
    public static int Level { get => level; set { EditorPrefs.SetInt("level", value); } }
    public static int Saved => EditorPrefs.GetInt("level");
    public static string Folder => folder ??= Application.dataPath; }"""
MORE_JOBS = "static partial class Jobs { static void Store() => UnityEditor.AssetDatabase.Refresh(); }"


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("float size = 2f", "", "lacks `size`"),
        ("float size = 2f", "int size = 2", "declares otherwise `size`"),
        ("float size = 2f", "float size = 2.0f", None),
        ("SkillOperation.Create", "SkillOperation.Modify", "Operation = Modify, not Create"),
        ("Tags =", "Mode = SkillMode.SemiAuto, Tags =", "Mode = SemiAuto, not FullAuto"),
        ("Tags =", "Mode = SkillMode.FullAuto, ReadOnly = true, Tags =", None),
        ('[UnitySkill("decal_list"', '[Other("decal_list"', "only under `#if URP`"),
    ],
)
def test_twins(lantern, old, new, said):
    assert [said in each for each in lantern.replace(DECAL, old, new).messages("stub-mismatch")] == [
        True
    ] * bool(said)


@pytest.mark.parametrize(
    ("helper", "is_answer"),
    [('"Install via the Package Manager"', True), ('"Sorry" /* not installed */', False)],
)
def test_an_answer_may_come_from_a_supporting_class(lantern, helper, is_answer):
    lantern.replace(DECAL, 'new { error = "URP is not installed." }', "Pipelines.Absent()")
    lantern.write(
        {
            CODE
            + "Pipelines.cs": f'class Pipelines {{ static object Absent() => {helper}; static object Other() => "not installed"; }}'
        }
    )
    assert bool(lantern.findings("no-missing-package-answer")) != is_answer


@pytest.mark.parametrize(
    ("code", "undefined"),
    [
        ("#if DEBUG || UNITY_EDITOR && URP\n#endif", []),
        ("#define MINE\n#if MINE\n#elif HDRP\n#endif", ["HDRP"]),
        ("/*\n#if X\n*/", []),
    ],
)
def test_symbols(lantern, code, undefined):
    messages = lantern.write({CODE + "More.cs": code}).messages("undefined-symbol")
    assert messages == [f"nothing defines the symbol `{name}`" for name in undefined]


def test_a_module_define_names_its_module(lantern):
    lantern.replace(
        ASMDEF, "[\n", '[{"name": "com.unity.modules.physics", "define": "COM_UNITY_MODULES_PHYSICS2D"},\n'
    )
    assert [each["path"] for each in lantern.findings("undefined-symbol")] == [ASMDEF]


def test_a_guarded_type_in_text_or_in_the_wrong_branch(tree):
    body = '\nLog("NetworkRigidbody2D"); // NetworkRigidbody2D\n#if !COM_UNITY_MODULES_PHYSICS2D\nNetworkRigidbody2D b;\n#endif\n'
    assert [each["line"] for each in tree.write(package(skill("lamp_create", body=body))).findings()] == [8]


def test_a_file_that_also_declares_an_assistant_tool_is_still_searched(tree):
    code = 'class Net { [AgentTool("Syncs.", "Net.Sync")] static void Sync(NetworkRigidbody2D body) {} }'
    files = {CODE + "Net.cs": code, "AIAssistantSkills/a/SKILL.md": page(header="tools:\n  - Net.Sync\n")}
    assert tree.write(package() | files).rules() == ["unguarded-type"]


def threaded(tree, code):
    files = {
        "Server.cs": f"static class Server {{ {code} }}",
        "Jobs.cs": JOBS,
        "Jobs.More.cs": MORE_JOBS,
        "Far.cs": "class Far {}",
    }
    return tree.write(package() | {CODE + name: text for name, text in files.items()})


@pytest.mark.parametrize(
    "start",
    [
        "new Thread(Loop).Start();",
        "var t = new System.Threading.Thread(new ThreadStart(Server.Loop)) { IsBackground = true };",
        "Thread t = new(Loop);",
        "ThreadPool.QueueUserWorkItem(_ => Loop());",
        "Task.Run(async () => { await Task.Delay(1); items.ForEach(each => Loop()); });",
        "Task.Factory.StartNew(delegate { Loop(); });",
    ],
)
def test_a_call_two_below_the_loop_in_another_file(tree, start):
    (finding,) = threaded(
        tree, f"static void Start() {{ {start} }} static void Loop() {{ Jobs.Accept(); }}"
    ).findings()
    assert finding["path"] == CODE + "Jobs.More.cs"
    assert finding["message"].endswith("Server.Loop -> Jobs.Accept -> Jobs.Store -> AssetDatabase.Refresh")


@pytest.mark.parametrize(
    ("work", "is_reported"),
    [
        ("EditorApplication.delayCall += () => Jobs.Accept();", False),
        ("EditorApplication.delayCall += Jobs.Accept;", False),
        ("queue.Enqueue(() => Jobs.Accept());", False),
        ("var a = Jobs.Level; var b = Jobs.Folder; Debug.LogWarning(nameof(Jobs.Saved));", False),
        ("var a = new Vitals { Saved = 1 }; // Jobs.Accept();", False),
        ("void Local() { Jobs.Accept(); }", False),
        ("void Local() { Jobs.Accept(); } Local();", True),
        ("Jobs.Level = 1;", True),
        ('Log($"{Jobs.Saved.ToString()}");', True),
    ],
)
def test_what_runs_off_the_thread(tree, work, is_reported):
    code = (
        f"static int Saved {{ set => Jobs.Accept(); }} static void Start() "
        f"{{ Jobs.Accept(); Task.Run(() => {{ {work} }}); }}"
    )
    assert threaded(tree, code).rules() == ["off-thread-call"] * is_reported


@pytest.mark.parametrize("before", ["", 'static string Odd() { return $"{Join("{", a)}"; }'])
def test_a_local_function_keeps_its_place(tree, before):
    code = f"""static void Start() => Task.Run(() => Loop());
    {before}
    private static void Loop()
    {{
        Inner(); /* é */ void Inner() {{ Selection.Clear(); }}
    }}"""
    (finding,) = threaded(tree, code).findings()
    line = tree.text(finding["path"]).split("\n")[finding["line"] - 1]
    assert line[finding["column"] - 1 :].startswith("Selection.Clear")
    assert finding["message"].endswith("Server.Loop -> Server.Inner -> Selection.Clear")


def test_a_long_chain_is_shown_by_its_ends(tree):
    steps = "".join(f"static void M{n}() {{ M{n + 1}(); }}" for n in range(40))
    code = f"static void Start() => Task.Run(M0); {steps} static void M40() {{ Undo.Clear(); }}"
    (message,) = threaded(tree, code).messages()
    assert "a thread of Server.Start -> ... -> Server.M30 -> " in message


def test_only_the_files_that_the_walk_reaches_are_parsed(tree, monkeypatch):
    parsed, parse = [], calls.File
    monkeypatch.setattr(calls, "File", lambda data: parsed.append(data) or parse(data))
    threaded(tree, "static void Start() => Task.Run(() => Jobs.Level);").run("check", "--no-cache")
    assert [each == JOBS.encode() for each in parsed] == [False, True]


@pytest.mark.parametrize(
    "guid",
    [
        "d4e5f6a7b8c9d0e1f2a3b4c5d6e7f8a9",
        "0123456789abcdef0123456789abcdef",
        "1" * 32,
        "fedcba9876543210a7c1e93b58d20f46",
        "deadbeef" * 4,
        "a1b2c3d4e5f64a7b8c9d0e1f2a3b4c5d",
    ],
)
def test_patterned_guids(guid):
    assert is_patterned(guid)


def test_random_guids_are_not_patterned():
    generator = random.Random(1)
    assert not any(is_patterned(f"{generator.getrandbits(128):032x}") for _ in range(30_000))


@pytest.mark.parametrize(
    ("files", "found"),
    [
        ({"Editor/New/a.uss": ""}, [("meta-missing", "Editor/New"), ("meta-missing", "Editor/New/a.uss")]),
        ({"Samples~/a.cs": "", ".hidden/a.cs": "", "Editor/a.tmp": "", "Editor/.keep": ""}, []),
        (
            {"package.json.meta": "fileFormatVersion: 2\r\nguid: A2F7AE0675BF4FB478A0A1DF7A3F6C64\r\n"},
            [("meta-guid", "package.json.meta")],
        ),
        ({"package.json.meta": "fileFormatVersion: 2\n"}, [("meta-guid", "package.json.meta")]),
    ],
)
def test_meta_files(lantern, files, found):
    lantern.write({f"SkillsForUnity/{path}": text for path, text in files.items()})
    assert [
        (each["rule"], each["path"].removeprefix("SkillsForUnity/")) for each in lantern.findings()
    ] == found
