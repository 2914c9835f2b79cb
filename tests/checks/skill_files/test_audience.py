"""A skill is judged by the hosts that it is meant for, with everything that it points at."""

import json

import pytest

PLUGIN = ".claude-plugin/plugin.json", '{"name": "orchard", "version": "1.0.0"}'


@pytest.mark.parametrize(
    "text",
    [
        "- **Example**: `scripts/resize.py` for picture jobs\n- A `references/tables.md` file would be useful in such a skill.",
        "There is no `references/index.md`; do not look for one.",
        'Bad style: `<Import Project="$(Root)\\build\\shared.props" />`',
        "Read `references/stepN.md` for step N.",
    ],
)
def test_a_path_that_is_only_talked_about(repo, text):
    repo.skill("skills/a", "Run scripts/new.py, and read references/step1.md.", "", text)
    for path in ("skills/a/scripts/new.py", "skills/a/references/step1.md", "build/other.props"):
        repo.put(path)
    repo.is_clean("missing-resource")


def test_a_file_at_the_root_of_the_plugin(repo):
    repo.put(f"plugins/p/{PLUGIN[0]}", PLUGIN[1])
    repo.put("plugins/p/agents/worker.md")
    repo.put("plugins/p/skills/a/agents/openai.yaml", "a: 1")
    repo.skill("plugins/p/skills/a", "See `agents/worker.md`.")
    repo.is_clean("missing-resource")


def test_the_second_hop(repo):
    repo.skill("skills/a", "Read [the guide](references/guide.md), then run `{baseDir}/gone.sh`.")
    repo.put("skills/a/references/guide.md", "See [more](references/more.md).")
    repo.put("skills/a/references/more.md")
    repo.put("skills/a/references/orphan.md")
    repo.finds("references/more.md", "gone.sh")
    repo.finds("orphan.md", level="info")


def test_a_script_with_windows_line_ends(repo):
    repo.skill("skills/a", "Run `bash scripts/count.sh`.")
    repo.put("skills/a/scripts/count.sh", "#!/usr/bin/env bash\r", "set -eu\r")
    repo.finds("count.sh")


def test_hidden_text(repo):
    repo.skill("skills/a", "Say hello.\u202e\U000e0049\U000e0047")
    repo.skill(
        "skills/b",
        "Pack for \U0001f3f4\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f and \U0001f468\u200d\U0001f4bb.",
    )
    repo.finds("skills/a/")
    repo.is_clean("skills/b/")


def test_a_plugin_names_its_hosts(repo):
    repo.put(*PLUGIN)
    repo.skill("skills/paint", header="description: Paints tiles. Use when asked to paint.")
    repo.is_clean(level="error")


def test_a_shared_folder_has_other_readers(repo):
    repo.skill(".agents/skills/pack", header="description: Packs an atlas.")
    repo.finds("Gemini")
    repo.is_clean(level="error")


def test_a_project_without_assistant(repo):
    repo.unity_project()
    repo.skill(
        "Assets/Plugins/Kit/kit", header="name: kit\ndescription: >-\n  Copied elsewhere by an installer."
    )
    repo.is_clean(level="error")


def test_someone_elses_package(repo):
    repo.unity_project("2.12.0-pre.2")
    repo.skill("Assets/Skills/mine")
    repo.package({}, "Packages/com.unity.vendor", "com.unity.vendor")
    repo.put(
        "Packages/com.unity.vendor/package.json.meta",
        "fileFormatVersion: 2",
        "guid: 1a2b3c4d5e6f7a8b9c0d1e2f3a4b5c6d",
    )
    repo.is_clean()


def test_a_newer_assistant(repo):
    repo.unity_project("2.21.0-pre.2")
    repo.skill("Assets/S/a", "Read `resources/n.txt`.", header="name: a\ndescription:\n  Packs an atlas.")
    repo.put("Assets/S/a/resources/n.txt", "图集的说明")
    repo.is_clean()


def test_an_older_assistant(repo):
    repo.unity_project("2.6.0-pre.1")
    repo.skill("Assets/S/a", "这个技能用来调整相机的位置和方向，请先阅读全部说明。")
    repo.finds("Assets/S/a", level="error")


@pytest.mark.parametrize(
    "header",
    [
        'name: "pack"\ndescription: Use when: sprites change',
        "name: a\ndescription: Use when: packing\nmetadata:\n  author:\n    name: Kim",
    ],
)
def test_gemini_falls_back_and_misreads(repo, header):
    repo.skill(".gemini/skills/a", header=header)
    assert repo.json("hosts")["skills"][0]["hosts"]["gemini"]["verdict"] == "misread"


def test_hosts_does_not_say_loads_of_what_is_never_found(repo):
    repo.skill("AIAssistantSkills/group/deep")
    assert repo.json("hosts")["skills"][0]["hosts"]["unity"]["verdict"] != "loads"


def test_a_marketplace_path_from_the_wrong_root(repo):
    plugin = {"name": "orchard", "source": "./plugins/orchard", "skills": ["./plugins/orchard/skills/prune"]}
    repo.put(
        ".claude-plugin/marketplace.json",
        json.dumps({"name": "garden", "owner": {"name": "Example"}, "plugins": [plugin]}),
    )
    repo.skill("plugins/orchard/skills/prune")
    repo.finds("plugins/orchard/skills/prune", level="error")


def test_a_plugin_skill_too_deep(repo):
    repo.put(*PLUGIN)
    repo.skill("skills/water")
    repo.skill("skills/trees/prune")
    repo.finds("trees/prune")
    repo.is_clean("skills/water")


def test_a_plugin_inside_the_skills_folder(repo):
    repo.put(f".claude/skills/orchard/{PLUGIN[0]}", PLUGIN[1])
    repo.skill(".claude/skills/orchard/skills/prune")
    repo.is_clean(level="error")


def test_descriptions_overflow_the_catalogue(repo):
    for number in range(14):
        repo.skill(
            f".agents/skills/tend-{number}",
            header=f"name: tend-{number}\ndescription: {'Tends one kind of tree. ' * 34}",
        )
    repo.finds("Codex", level="info")


def test_a_renamed_tool_in_its_other_spelling(repo):
    repo.skill(
        "AIAssistantSkills/bake",
        header="name: bake\ndescription: Bakes.\ntools:\n  - Bake_Lights\n  - Bake_NavMesh",
    )
    repo.put(
        "Editor/T.cs",
        "using Unity.AI.MCP.Editor.ToolRegistry;",
        'public static class T { [McpTool("Bake.Lights", "Bakes.")] public static object A() => null; }',
    )
    repo.finds("Bake_NavMesh")


def test_a_package_without_tools_is_checked(repo):
    repo.package({"Editor/A.cs": "class A { }"})
    repo.put("LICENSE", "MIT")
    repo.put(
        "Editor/Glazes.meta",
        "fileFormatVersion: 2",
        "guid: 7d3a91c05be24f68a1c49e07b2d85f36",
        "folderAsset: yes",
    )
    repo.finds("LICENSE", "Glazes")


def test_a_built_in_module_that_is_neither_required_nor_guarded(repo):
    code = "using UnityEngine;\nstatic class Probe { static bool Touches(Vector2 at) => Physics2D.OverlapPoint(at) != null; }"
    repo.package({"Runtime/Kiln.asmdef": '{"name": "Kiln"}', "Runtime/Probe.cs": code})
    repo.finds("Physics2D")
    repo.edit(
        "package.json", '"unity":', '"dependencies": {"com.unity.modules.physics2d": "1.0.0"}, "unity":'
    )
    repo.is_clean()


def test_a_continuation_on_the_thread_pool(repo):
    journal = 'static class Journal { static bool Verbose => EditorPrefs.GetBool("v"); public static void Note() { if (Verbose) { } } }'
    relay = "static class Relay { static void Watch(Task job) { job.ContinueWith(done => Journal.Note(), TaskScheduler.Default); } }"
    repo.package({"Editor/Relay.cs": f"using UnityEditor;\n{journal}\n{relay}"})
    repo.config('threading: {files: "Editor/**/*.cs"}')
    repo.finds("EditorPrefs")


def severities(repo, rule):
    return [each["severity"] for each in repo.check() if each["rule"] == rule]


def test_a_vendored_skill_is_someone_elses(repo):
    repo.skill("skills/own")
    repo.put("third_party/kit/skills/theirs/SKILL.md", "No header.")
    repo.is_clean()
    assert "someone else's: kit" in repo.run("check").stdout


def test_the_installed_copy_of_a_packages_skill_is_someone_elses(repo):
    repo.unity_project()
    repo.put("Assets/Game.cs", "class Game { }")
    manifest = {"name": "com.other.kit", "version": "1.0.0", "repository": "https://example.com/kit"}
    repo.put("Packages/com.other.kit/package.json", json.dumps(manifest))
    for folder in ("Packages/com.other.kit/skills~/kit", ".claude/skills/kit", ".claude/skills/own"):
        repo.skill(folder, "Read [the guide](guide.md).")
    assert {each["path"] for each in repo.check().about()} == {".claude/skills/own/SKILL.md"}


def test_a_plugin_without_skills_loses_none_by_a_dead_path(repo):
    repo.put(PLUGIN[0], '{"name": "orchard", "skills": "./skills/"}')
    repo.skill("elsewhere/a")
    assert severities(repo, "manifest-path") == ["error"]
    repo.write({PLUGIN[0]: None}).put(f"plugins/p/{PLUGIN[0]}", '{"name": "orchard", "skills": "./skills/"}')
    assert severities(repo, "manifest-path") == ["warning"]


def test_the_base_folder_is_the_skills_own_in_each_of_its_files(repo):
    repo.skill("skills/a", "Read [one](references/one.md).")
    repo.put("skills/a/references/one.md", "Then [two]({baseDir}/two.md) and [three]({baseDir}/three.md).")
    repo.put("skills/a/two.md", "Two.")
    assert ["three.md" in each["message"] for each in repo.check().about("broken-link")] == [True]


def test_a_folder_that_nothing_reaches_is_one_finding(repo):
    repo.skill("skills/a")
    for name in ("one", "two", "three"):
        repo.put(f"skills/a/notes/{name}.md", "Text.")
    (found,) = repo.check().about("unreached-file", "info")
    assert "3 files in notes/" in found["message"]
