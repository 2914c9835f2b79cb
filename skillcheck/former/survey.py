"""What `init` finds: the attribute that declares tools, and the docs that state what the code has."""

import posixpath
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

import msgspec

from skillcheck.former.checks.lists import listed_in
from skillcheck.former.errors import Refusal
from skillcheck.former.project import Project, is_changelog
from skillcheck.former.readers.csharp.attributes import plain_attribute
from skillcheck.former.readers.csharp.model import Declaration, Wanted
from skillcheck.former.schema import Source
from skillcheck.former.text import counted, fold

_LIKELY_ATTRIBUTE = re.compile(
    rb"\[\s*(?:\w+\.)*(\w*(?:Tool|Skill|Function|Command|Action))(?:Attribute)?\s*[(\],]"
)
_NOT_SHIPPED = re.compile(r"(?i)(?:^|/)(?:[^/]*\.)?(?:tests?|samples?~?|examples?)/")
_NAME = re.compile(r"[\w.:/-]+")
_NOUN = r"(?:tools|skills|commands|functions|herramientas)\b"
_SENTENCE = re.compile(
    rf"(?P<before>(?:[^\W\d]+ ){{0,2}}[*`]*|(?:tools|skills)-)"
    r"(?<![\d.,~#])(?P<number>[0-9]{1,6})(?P<plus>\+?)"
    rf"(?P<after>[*`]* (?:[^\W\d][\w-]* ){{0,3}}?{_NOUN}"
    r"|[*`]* ?[^\x00-\x7f]{0,8}?(?:工具|技能|ツール)|(?<=\d)-(?=[a-z]{3,}))",
    re.IGNORECASE,
)


class Survey(NamedTuple):
    summary: str
    preset: str
    source: dict[str, Any]
    # Each anchor, with the files that hold it.
    sentences: dict[str, list[str]]
    doubtful: dict[str, list[str]]
    tables: dict[str, list[str]]
    lists: list[str]
    audited: list[str]
    separator: str


def survey(project: Project) -> Survey:
    preset = next(iter(project.config.extends), "")
    source = {} if preset else _source(project)
    if source:
        config = msgspec.structs.replace(project.config, source=msgspec.convert(source, Source))
        project = Project(project.facts, config, project.host_table, "", ())
    name = project.total_name
    total = project.values[name]
    if not total:
        raise Refusal(f"found no SKILL.md, and no C# attribute that declares tools, in {project.repo.root}")
    # A preset with a layout knows the sentences already.
    paths = [] if project.config.counts else _documents(project)
    sentences: dict[str, list[str]] = {}
    doubtful: dict[str, list[str]] = {}
    for path in paths:
        for text, is_true in _sentences(project.text(path), name, total).items():
            (sentences if is_true else doubtful).setdefault(text, []).append(path)
    lists = [path for path in paths if name == "skills" and _lists_most(project, path)]
    tables = {path: header for path in paths for header in _category_tables(project, path)}
    marks = Counter(mark for skill in project.inventory.skills for mark in "_-." if mark in skill)
    found = [
        counted(len(each), noun)
        for each, noun in ((sentences, "sentence"), (tables, "table"), (lists, "list"))
        if each
    ]
    summary = ", ".join([counted(total, name[:-1].replace("_", " ")), *found])
    audited = lists if source and marks else []
    return Survey(
        summary,
        preset,
        source,
        sentences,
        doubtful,
        tables,
        lists,
        audited,
        max(marks, key=marks.__getitem__, default="_"),
    )


def _documents(project: Project) -> list[str]:
    """The pages that describe the whole repository, as against one skill."""
    paths = project.documents(["*.md", "docs/**/*.md", "Documentation~/**/*.md", "**/README*.md"])
    return [
        path
        for path in paths
        if not is_changelog(path) and not _NOT_SHIPPED.search(path) and not path.endswith("SKILL.md")
    ]


def _source(project: Project) -> dict[str, Any]:
    files = [path for path in project.documents(["**/*.cs"]) if not _NOT_SHIPPED.search(path)]
    uses = Counter(
        plain_attribute(name.decode())
        for path in files
        for name in _LIKELY_ATTRIBUTE.findall(project.repo.read(path))
    )
    # A tool or a skill is a better guess than a command, however many of those there are.
    for attribute in sorted(uses, key=lambda name: (not name.endswith(("Tool", "Skill")), -uses[name], name)):
        sources = project.code.sources(project.code.using([attribute], files), Wanted((attribute,)))
        if declared := [(path, each) for path, source in sources for each in source.declarations]:
            folder = posixpath.commonpath([posixpath.dirname(path) for path, _ in declared])
            settings = {"attribute": [attribute], "files": [posixpath.join(folder, "**/*.cs")]}
            skipped = {
                match.string[: match.end()] + "**"
                for path in project.code.using([attribute], project.repo.glob(settings["files"]))
                if (match := _NOT_SHIPPED.search(path))
            }
            return (
                settings
                | ({"exclude": sorted(skipped)} if skipped else {})
                | _arguments(project, attribute, declared)
            )
    return {}


def _arguments(project: Project, attribute: str, declared: list[tuple[str, Declaration]]) -> dict[str, Any]:
    texts: dict[str, list[str]] = {}
    for path, declaration in declared:
        for key in (*declaration.arguments, *declaration.siblings):
            value = project.code.argument(declaration, [key], path)
            texts.setdefault(key, []).append(value.text if value and value.kind == "string" else "")
    keys = (key for key in texts if key.isdigit() or key.lower() in ("name", "id", "toolname"))
    names = {key: len({text for text in texts[key] if _NAME.fullmatch(text)}) for key in keys}
    best = max(
        (key for key in names if 2 * names[key] > len(texts[key])), key=names.__getitem__, default=None
    )
    settings: dict[str, Any] = {"name": [best] if best else []}
    if not best or len(texts[best]) < len(declared):
        settings["name"].append("member")
        settings |= {"member_case": "snake"} if attribute == "McpServerTool" else {}
    prose = [
        key
        for key in texts
        if key != best and (key.isdigit() or key == "Description") and any(" " in text for text in texts[key])
    ]
    settings |= {"description": prose[:1]} if prose and prose[0] != "Description" else {}
    category = next((key for key in texts if key in ("Category", "Group")), None)
    return settings | ({"category": category} if category else {})


def _sentences(text: str, name: str, total: int) -> dict[str, bool]:
    """The anchor for each sentence that may state the total, and whether it does so truly."""
    found: dict[str, bool] = {}
    for match in _SENTENCE.finditer(text):
        number = int(match["number"])
        if match["after"] == "-" and not match["before"].endswith("-"):
            continue
        is_true = number == total or bool(match["plus"] and total / 2 <= number < total)
        if is_true or 0.7 * total <= number <= 1.3 * total:
            before = match["before"] if match["before"].isascii() else match["before"][-8:]
            anchor = f"{before}{{{{ {name} }}}}{match['after']}"
            found[anchor] = found.get(anchor, True) and is_true
    return found


def _lists_most(project: Project, path: str) -> bool:
    skills, text = project.inventory.skills, project.text(path).lower()
    enough = max(2, 0.6 * len(skills))
    if sum(name in text for name in skills) < enough:
        return False
    return len({each.name.text.lower() for each in listed_in(project, path)} & skills.keys()) >= enough


def _category_tables(project: Project, path: str) -> Iterator[list[str]]:
    known = set(map(fold, project.inventory.by_category))
    for table in project.rows(path) if known and "|" in project.text(path) else ():
        rows = [row for row in table.rows if row.cells and fold(row.cells[0].text) in known]
        for column, title in enumerate(
            table.header.cells if table.header and 2 * len(rows) > len(known) else ()
        ):
            if table.header and all(
                fold(cell.text).isdigit() for row in rows for cell in row.cells[column : column + 1]
            ):
                yield [table.header.cells[0].text, title.text]
                return
