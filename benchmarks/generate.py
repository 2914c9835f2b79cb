"""Makes large inputs. usage: python benchmarks/generate.py {tenfold,library,results} SOURCE TARGET"""

import re
import shutil
import sys
from pathlib import Path
from uuid import uuid4

_SKILL_NAME = re.compile(r'\[UnitySkill\(\s*"(\w+)"')


def tenfold(checkout: Path, target: Path, times: int = 10) -> None:
    """A Unity-Skills checkout with every source and doc module repeated under new names."""
    shutil.copytree(checkout, target, ignore=shutil.ignore_patterns(".git"))
    package = target / "SkillsForUnity"
    sources = sorted((package / "Editor").rglob("*.cs"))
    documents = sorted((package / "unity-skills~").rglob("*.md"))
    code = "\n".join(path.read_text(encoding="utf-8") for path in sources)
    skills = set(_SKILL_NAME.findall(code))
    classes = set(re.findall(r"static (?:partial )?class (\w+)", code)) - {"BatchExecutor", "Validate"}
    for copy in range(1, times):
        renamed = {name: f"c{copy}{name}" for name in skills} | {name: f"C{copy}{name}" for name in classes}
        for path in (*sources, *documents):
            text = re.sub(
                r"\w+", lambda word, new=renamed: new.get(word[0], word[0]), path.read_text("utf-8")
            )
            if path.suffix == ".cs":
                twin = path.with_name(f"C{copy}{path.name}")
                twin.with_suffix(".cs.meta").write_text(f"fileFormatVersion: 2\nguid: {uuid4().hex}\n")
            else:
                twin = _copy_of_document(package / "unity-skills~", path, copy)
                text = re.sub(r"(?m)^name: ", f"name: c{copy}-", text) + f"\n<!-- copy {copy} -->\n"
            twin.parent.mkdir(parents=True, exist_ok=True)
            twin.write_text(text, encoding="utf-8")


def _copy_of_document(docs: Path, path: Path, copy: int) -> Path:
    parts = path.relative_to(docs).parts
    if parts[0] == "skills" and len(parts) > 2:
        return docs.joinpath("skills", f"{parts[1]}-{copy}", *parts[2:])
    return path.with_name(f"{path.stem}-{copy}.md")


def library(project: Path, target: Path, files: int = 200_000) -> None:
    """A Unity project with a full Library folder."""
    shutil.copytree(project, target)
    for number in range(files):
        folder = target / "Library" / "Artifacts" / f"{number // 500:03x}"
        if number % 500 == 0:
            folder.mkdir(parents=True)
        (folder / f"{number:08x}.cs").touch()


def results(prefix: str, target: Path, megabytes: int = 100) -> None:
    """NUnit 3 results in which every case passes."""
    case = '<test-case fullname="{}Case({})" result="Passed"><output>{}</output></test-case>\n'
    with target.open("w", encoding="utf-8") as file:
        file.write('<test-run><test-suite type="TestFixture">\n')
        for number in range(megabytes * 1000):
            file.write(case.format(prefix, number, "x" * 880))
        file.write("</test-suite></test-run>\n")


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["tenfold", source, target]:
            tenfold(Path(source), Path(target))
        case ["library", source, target]:
            library(Path(source), Path(target))
        case ["results", prefix, target]:
            results(prefix, Path(target))
        case _:
            sys.exit(__doc__)
