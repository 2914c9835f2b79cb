"""Plays the steps of a case in a repository."""

import codecs
import re
import shlex
import shutil

from skillcheck.analysis.cache import Cache
from skillcheck.analysis.opening import Opener
from skillcheck.checks import RULES
from skillcheck.model.errors import Refusal, Unknown
from skillcheck.snapshot.disk import Disk
from skillcheck.snapshot.overlay import Overlay

import showing
from casefile import Step
from support import CODE, DOCS, EXAMPLES, MODULES, REGISTRY

SHORTHANDS = {"$MODULES/": MODULES, "$DOCS/": DOCS, "$CODE/": CODE, "$REGISTRY": REGISTRY}
FILE_STEP = re.compile(r"(.*?)(?: \((\w+)\))?")
HOLE = b"@@"
INDENT = "    "


def unescaped(text):
    return codecs.escape_decode(text.encode())[0]


class Player:
    def __init__(self, repo):
        self.repo = repo
        self.opener = Opener(RULES)

    def play(self, step):
        """The step, with the output that it gives."""
        title = step.title
        for short, path in SHORTHANDS.items():
            title = title.replace(short, path)
        if not title.startswith("$ "):
            paths, how = FILE_STEP.fullmatch(title).groups()
            for path in paths.split(", "):
                self.change(path, how, step.lines)
            return step
        command, _, varied = title.removeprefix("$ ").partition(" for each line in ")
        words = shlex.split(command)
        if varied:
            inputs = [line for line in step.lines if not line.startswith(INDENT)]
            return Step(step.title, list(self.table(words, varied, inputs)))
        return Step(step.title, self.indented(self.run(*words)))

    def change(self, path, how, lines):
        text = "".join(f"{line}\n" for line in lines)
        if how == "delete":
            self.repo.write({path: None})
        elif how == "append":
            self.repo.write({path: self.repo.text(path) + text})
        elif how == "replace":
            for line in lines:
                old, new = (unescaped(each).decode() for each in re.split(" => ?", line, maxsplit=1))
                self.repo.edit(path, old, new)
        elif how == "skill":
            self.repo.skill(path.removesuffix("SKILL.md") or ".", *lines)
        elif how == "link":
            self.repo.write({path: None})
            (self.repo.root / path).symlink_to(lines[0])
        else:
            self.repo.write({path: unescaped(text) if how == "escaped" else text})

    def run(self, verb, *arguments):
        if verb == "copy":
            shutil.copytree(EXAMPLES / arguments[0], self.repo.root, dirs_exist_ok=True)
            return []
        if verb == "declare":
            self.repo.tools("Many.cs", *(f"many_{number}" for number in range(int(arguments[0]))))
            return []
        if verb == "commit":
            self.repo.commit()
            return []
        if verb == "skillcheck":
            result = self.repo.run(*arguments)
            output = result.output.partition("\nNext:")[0]  # the same after every init
            return [*output.strip().splitlines(), f"exit {result.exit_code}"]
        if verb == "cat":
            return [line for line in self.repo.text(arguments[0]).splitlines() if line[:2] not in ("", "# ")]
        return self.shown(Disk(self.repo.root), Cache(), verb, *arguments)

    def table(self, words, path, inputs):
        """Each input fills the hole in the file, or is all of a file that has none."""
        disk, cache = Disk(self.repo.root), Cache()
        frame = disk.read(path) if path in disk.paths else b""
        if HOLE not in frame:
            frame = HOLE + b"\n"
        for line in inputs:
            data = frame.replace(HOLE, unescaped(line))
            yield line
            if words[0] == "read":
                output = showing.read(data, *words[1:])
            else:
                output = self.shown(Overlay(disk, {path: data}), cache, *words)
            yield from self.indented(re.sub(rf"^{re.escape(path)}:", "", each) for each in output)

    def shown(self, snapshot, cache, verb, *arguments):
        try:
            return list(getattr(showing, verb)(self.opener.analyse(snapshot, cache), *arguments)) or [
                "nothing"
            ]
        except Unknown as unknown:
            return [f"refused: {unknown.as_refusal()}"]
        except Refusal as refusal:
            return [f"refused: {refusal}"]

    def indented(self, lines):
        shown = []
        for line in lines:
            for short, path in (SHORTHANDS | {"$ROOT": str(self.repo.root)}).items():
                line = line.replace(path, short)
            shown.append(INDENT + (line.rstrip() or "."))
        return shown
