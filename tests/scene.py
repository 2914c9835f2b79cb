"""A repository that a test builds step by step, and runs skillcheck in."""

import json
import uuid
import zlib
from pathlib import Path

from support import Tree, run

CODE, DOCS = "SkillsForUnity/Editor/Skills", "SkillsForUnity/unity-skills~"
REGISTRY = "SkillsForUnity/Tests/SkillDocumentationConsistencyTests.cs"
LEVELS = ("error", "warning", "info")


class Findings(list[dict]):
    def about(self, word="", level="warning"):
        """Those at the level or above whose rule, path, subject or message holds the word."""
        return Findings(
            each
            for each in self
            if LEVELS.index(each["severity"]) <= LEVELS.index(level)
            and word.lower()
            in " ".join(str(each[key]) for key in ("rule", "path", "subject", "message")).lower()
        )

    def since(self, earlier):
        known = {(each["rule"], each["path"], each["message"]) for each in earlier}
        return Findings(each for each in self if (each["rule"], each["path"], each["message"]) not in known)

    def __repr__(self):
        return (
            "; ".join(f"{each['severity']}[{each['rule']}] {each['message']}" for each in self[:3])
            or "nothing"
        )


class Scene(Tree):
    """Its root is the working folder."""

    def put(self, path, *lines):
        self.write({path: ("\n".join(lines) + "\n").encode(errors="surrogateescape")})

    def text(self, path="README.md"):
        return super().text(path)

    def edit(self, path, old, new):
        assert old in self.text(path)
        self.write({path: self.text(path).replace(old, new)})

    def append(self, path, *lines):
        self.put(path, self.text(path), *lines)

    def move(self, old, new):
        (self.root / old).rename(self.root / new)

    def config(self, *lines):
        self.put(".skillcheck.yaml", *lines)

    def tools(self, path, *names):
        """Methods with a home-made [Tool]; the category is the name's first word."""
        methods = (
            f'[Tool("{n}", Category = "{n.split("_")[0]}")] void M{i}() {{ }}' for i, n in enumerate(names)
        )
        self.put(path, f"class {Path(path).stem} {{", *methods, "}")

    def ships(self, count, source=""):
        self.config(
            f"source: {{attribute: Tool{source}}}",
            'counts: [{files: README.md, text: "ships {{ skills }} tools"}]',
        )
        self.put("README.md", f"It ships {count} tools.")

    def mcp(self, *members, sdk="1.4.0", path="src/Tools.cs"):
        """A server on the MCP C# SDK. A member is C#, or `name(parameters)`."""
        reference = f'<PackageReference Include="ModelContextProtocol" Version="{sdk}" />'
        self.put(
            "src/Server.csproj",
            f'<Project Sdk="Microsoft.NET.Sdk"><ItemGroup>{reference}</ItemGroup></Project>',
        )
        methods = []
        for member in members:
            name, _, rest = member.partition("(")
            number = zlib.crc32(name.encode())
            attribute = f'[McpServerTool(Name = "{name}"), Description("Does job {number}.")]'
            methods.append(
                member
                if member[0] == "["
                else f'{attribute} public static string M{number}({rest or ")"} => "";'
            )
        head = ("using System.ComponentModel;", "using ModelContextProtocol.Server;", "[McpServerToolType]")
        self.put(path, *head, f"public static class {Path(path).stem} {{", *methods, "}")

    def skill(self, folder, *body, header=""):
        header = (
            header or f"name: {Path(folder).name}\ndescription: Does one small job. Use when asked for it."
        )
        self.put(f"{folder}/SKILL.md", "---", header, "---", *(body or ["Follow the steps."]))

    def unity_project(self, assistant="", folder="."):
        packages = {"com.unity.cinemachine": "3.1.3"} | (
            {"com.unity.ai.assistant": assistant} if assistant else {}
        )
        self.put(f"{folder}/Packages/manifest.json", json.dumps({"dependencies": packages}))
        self.put(f"{folder}/ProjectSettings/ProjectVersion.txt", "m_EditorVersion: 6000.3.14f1")

    def package(self, files, folder=".", name="com.example.kiln"):
        """A Unity package in which everything has its .meta file."""
        files = {"package.json": json.dumps({"name": name, "version": "1.0.0", "unity": "2022.3"})} | files
        for path, text in files.items():
            self.put(f"{folder}/{path}", text)
            for each in (Path(path), *Path(path).parents[:-1]):
                guid = uuid.uuid5(uuid.NAMESPACE_URL, f"{folder}/{each}").hex
                self.put(f"{folder}/{each}.meta", "fileFormatVersion: 2", f"guid: {guid}")

    def kites(self):
        """Two skills in the layout of Unity-Skills 3.0, and what they give untouched."""
        self.put(f"{CODE}/Attr.cs", "public enum SkillCategory { Uncategorized, Kite }")
        self.put(
            f"{CODE}/KiteSkills.cs", "static class KiteSkills {", kite("kite_fly"), kite("kite_land"), "}"
        )
        self.skill(DOCS, "# Root", header="name: unity-skills\ndescription: Flies kites in the editor.")
        self.put(
            f"{DOCS}/skills/INDEX.md",
            "| Module | Mode | Description |",
            "|---|---|---|",
            "| [kite](./kite/MODULE.md) | FA | Kites |",
        )
        self.put(f"{DOCS}/skills/kite/MODULE.md", "# Kite", "", "After a flight, `kite_land` brings it down.")
        for name in ("kite_fly", "kite_land"):
            rows = table(
                "Parameter|Type|Required|Default|Description",
                '`name`|string|No|"K"|Its name',
                "`height`|int|No|3|How high",
            )
            self.put(
                f"{DOCS}/skills/kite/reference/{name}.md",
                f"### {name}",
                "",
                rows,
                "",
                "**Returns**: `{name}`",
            )
        self.put(
            REGISTRY,
            "class Tests {",
            "static readonly HashSet<string> AdvisoryModules = new HashSet<string>();",
            'static readonly (string Module, Func<CodeSkill, bool> Owns)[] PilotModules = { ("kite", s => s.Attribute.Category == SkillCategory.Kite) };',
            'static readonly Dictionary<string, int> PilotEntryByteBudgets = new Dictionary<string, int> { { "kite", 900 } };',
            "}",
        )
        self.put(
            "README.md",
            "![n](https://example.com/badge/Skills-2-green)",
            "",
            "**2 REST Skills Toolkit**",
            "",
            table("Category|Count", "Kite|2"),
        )
        return self.check()

    def run(self, *arguments):
        return run(*arguments)

    def json(self, *arguments):
        result = run(*arguments, "--format", "json")
        assert result.stdout, result.stderr
        return json.loads(result.stdout)

    def check(self, *args):
        return Findings(self.json("check", *args)["findings"])

    def inventory(self):
        return {
            each["name"]: [p["name"] for p in each["parameters"]] for each in self.json("inventory")["skills"]
        }

    def finds(self, *words, level="warning", args=()):
        found = self.check(*args)
        missed = [word for word in words if not found.about(word, level)]
        assert not missed, f"no {level} about {missed}; got {found}"

    def is_clean(self, word="", level="warning", args=()):
        found = self.check(*args).about(word, level)
        assert not found, f"false alarm: {found}"

    def notices(self, before, word=""):
        """A new warning or error about the word, or a refusal that names it."""
        done = self.run("check", "--format", "json")
        if not done.stdout.startswith("{"):
            assert done.exit_code == 2 and word in done.stderr, done.stderr
        else:
            assert Findings(json.loads(done.stdout)["findings"]).since(before).about(word), (
                f"nothing new about `{word}`"
            )

    def sync_keeps(self, *texts, path="README.md"):
        """Whether sync writes or refuses, these stay; with none given, the whole file does."""
        texts = texts or (self.text(path),)
        self.run("sync")
        lost = [text for text in texts if text not in self.text(path)]
        assert not lost, f"sync rewrote {lost[0][:60]!r}"


def table(*rows):
    header, *body = ["| " + " | ".join(row.split("|")) + " |" for row in rows]
    return "\n".join([header, "|---" * len(rows[0].split("|")) + "|", *body])


def kite(name, category="Kite", more="", parameters='string name = "K", int height = 3'):
    return (
        f'[UnitySkill("{name}", "Does it", Category = SkillCategory.{category}, Operation = SkillOperation.Modify, '
        f'Tags = new[] {{ "t" }}, Outputs = new[] {{ "name" }}{more})] '
        f"public static object {name.title().replace('_', '')}({parameters}) {{ return new {{ name }}; }}"
    )
