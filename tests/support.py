"""Tiny repositories, and skillcheck run on them through its command line."""

import json
import os
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import strategies as st

from skillcheck.cli.app import cli

CHECKOUT = Path(__file__).parent.parent
EXAMPLES = CHECKOUT / "examples"
DATA = Path(__file__).parent / "data"

CODE = "SkillsForUnity/Editor/Skills/"
DOCS = "SkillsForUnity/unity-skills~/"
MODULES = DOCS + "skills/"
LAMP = CODE + "LampSkills.cs"
LAMP_DOC = MODULES + "lamp/SKILL.md"
REGISTRY = "SkillsForUnity/Tests/Editor/Core/SkillDocumentationConsistencyTests.cs"
FIXTURE = "SkillsForUnity/Tests/Editor/OptionalPackages/LiveTests.cs"
FLOORS = ".github/optional-package-floors.json"
CONFIG = ".skillcheck.yaml"

posix_only = pytest.mark.skipif(os.name == "nt", reason="needs POSIX links, modes or names")


def run(*arguments):
    return CliRunner().invoke(cli, [*map(str, arguments)], catch_exceptions=False)


@contextmanager
def scratch(files):
    """For property tests, whose examples cannot share a fixture."""
    with tempfile.TemporaryDirectory() as folder:
        yield Tree(Path(folder).resolve()).write(files)


def process(*arguments, script="from skillcheck.cli import main; main()", cwd=None, **environment):
    command = [sys.executable, "-c", script, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, cwd=cwd, env=os.environ | environment, timeout=120)


def soup(*pieces, size=30):
    return st.lists(st.sampled_from(pieces), max_size=size).map("".join)


def skill(name, parameters="", body="return Result();", category="Lamp", more="", operation="Query"):
    """The C# for one skill that has all its metadata."""
    return (
        f'[UnitySkill("{name}", "Does it.", Category = SkillCategory.{category},\n'
        f'    Operation = SkillOperation.{operation}, Tags = new[] {{ "t" }}, Outputs = new[] {{ "success" }}{more})]\n'
        f"public static object {name.title().replace('_', '')}({parameters}) {{ {body} }}\n"
    )


def source(*members, name="LampSkills"):
    return f"public static partial class {name}\n{{\n{''.join(members)}}}\n"


def page(body="", name="lamp", header=""):
    return f"---\nname: {name}\ndescription: Lights things.\n{header}---\n{body}\n"


def registry(*members):
    return f"class SkillDocumentationConsistencyTests {{\n{''.join(members)}\n}}\n"


def names(field, *words):
    listed = ", ".join(f'"{word}"' for word in words)
    return f"static readonly HashSet<string> {field} = new HashSet<string> {{ {listed} }};\n"


def package(*members, doc=""):
    """The least that has the layout of Unity-Skills."""
    return {LAMP: source(*members or [skill("lamp_create")]), LAMP_DOC: page(doc or "`lamp_create`")}


class Tree:
    def __init__(self, root):
        self.root = root
        root.mkdir(parents=True, exist_ok=True)

    def write(self, files):
        """None deletes a file."""
        for path, content in files.items():
            target = self.root / path
            target.parent.mkdir(parents=True, exist_ok=True)
            if content is None:
                target.unlink(missing_ok=True)
            else:
                target.write_bytes(content.encode() if isinstance(content, str) else content)
        return self

    def bytes(self, path):
        return (self.root / path).read_bytes()

    def text(self, path):
        return self.bytes(path).decode()

    def replace(self, path, old, new):
        assert old in self.text(path)
        return self.write({path: self.text(path).replace(old, new, 1)})

    def add_skill(self, name="lamp_blink"):
        return self.replace(LAMP, "LampSkills\n    {\n", "LampSkills\n    {\n" + skill(name))

    def snapshot(self):
        files = (path for path in self.root.rglob("*") if path.is_file() and ".git" not in path.parts)
        return {path.relative_to(self.root).as_posix(): path.read_bytes() for path in files}

    def run(self, command, *options):
        return run(command, self.root, *options)

    def json(self, command, *options):
        result = self.run(command, "--format", "json", *options)
        assert result.stdout, result.stderr
        return json.loads(result.stdout)

    def findings(self, rule=None, *options):
        """Those of one rule, or else every error and warning."""
        found = self.json("check", *options)["findings"]
        return [each for each in found if each["rule"] == rule or (not rule and each["severity"] != "info")]

    def rules(self, *options):
        return [each["rule"] for each in self.findings(None, *options)]

    def messages(self, rule=None, *options):
        return [each["message"] for each in self.findings(rule, *options)]

    def skills(self):
        return {each["name"]: each for each in self.json("inventory")["skills"]}

    def git(self, *arguments, check=True):
        identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
        command = ["git", *identity, "-c", "protocol.file.allow=always", *map(str, arguments)]
        return subprocess.run(command, cwd=self.root, capture_output=True, encoding="utf-8", check=check)

    def commit(self):
        self.git("init", "-q")
        self.git("add", "-A")
        self.git("commit", "-qm", "Start")
        return self
