"""`#if` symbols against the assembly definitions that must define them."""

import posixpath
import re
from collections.abc import Iterator

from skillcheck.former.checks.registry import check
from skillcheck.former.findings import Finding, Place, Related, Rule
from skillcheck.former.project import Project
from skillcheck.former.readers.csharp.conditions import implies
from skillcheck.former.text import line_quoting, nearest

UNDEFINED_SYMBOL = Rule(
    "undefined-symbol",
    "error",
    "An `#if` tests a symbol that nothing defines",
    "The branch is never compiled, and nothing says so. A symbol must come from the owning asmdef, its "
    "csc.rsp, Unity or the file itself, and a `COM_UNITY_MODULES_X` define must name com.unity.modules.x.",
)
UNGUARDED_TYPE = Rule(
    "unguarded-type",
    "error",
    "A type that needs a built-in module is used without its `#if`",
    "In a project that has turned the module off, the whole package fails to compile. "
    "`symbols.guarded_types` lists the types.",
)

_MODULE_DEFINE = "COM_UNITY_MODULES_"


def _version_defines(project: Project, asmdef: str) -> list[tuple[str, str]]:
    listed = (project.json(asmdef) or {}).get("versionDefines")
    entries = (each for each in listed if isinstance(each, dict)) if isinstance(listed, list) else ()
    return [(str(each.get("define")), str(each.get("name"))) for each in entries]


def _defined_by(project: Project, asmdef: str) -> set[str]:
    constraints = str((project.json(asmdef) or {}).get("defineConstraints", ""))
    symbols = {define for define, _ in _version_defines(project, asmdef)} | set(
        re.findall(r"\w+", constraints)
    )
    for response_file in project.repo.glob([posixpath.join(posixpath.dirname(asmdef), "csc.rsp")]):
        for listed in re.findall(r"[-/]d(?:efine)?:(\S+)", project.text(response_file)):
            symbols.update(re.findall(r"\w+", listed))
    return symbols


@check(UNDEFINED_SYMBOL, needs="files")
def symbols(project: Project) -> Iterator[Finding]:
    settings = project.config.symbols
    paths = project.repo.glob(settings.files)
    asmdefs = {posixpath.dirname(path): path for path in project.repo.glob(["**/*.asmdef"])} if paths else {}
    owned: dict[str, list[str]] = {}
    for path in paths:
        folder = posixpath.dirname(path)
        while folder and folder not in asmdefs:
            folder = posixpath.dirname(folder)
        if folder in asmdefs and "~/" not in path[len(folder) :]:
            owned.setdefault(asmdefs[folder], []).append(path)
    for asmdef, files in owned.items():
        if project.json(asmdef) is None:
            continue
        yield from _module_defines(project, asmdef)
        defined = _defined_by(project, asmdef)
        for path, outline in project.code.outlines(files):
            for symbol in outline.symbols:
                if symbol.name not in defined and not re.fullmatch(settings.known, symbol.name):
                    close = nearest(symbol.name, defined, cutoff=0.8)
                    yield UNDEFINED_SYMBOL.at(
                        Place(path, symbol.line, symbol.column, len(symbol.name)),
                        f"nothing defines the symbol `{symbol.name}`",
                        f"did you mean `{close}`?" if close else "add it to versionDefines",
                        about=symbol.name,
                        related=[Related(asmdef, 1, "the assembly is defined")],
                    )


def _module_defines(project: Project, asmdef: str) -> Iterator[Finding]:
    for define, package in _version_defines(project, asmdef):
        wanted = "com.unity.modules." + define.removeprefix(_MODULE_DEFINE).lower()
        if define.startswith(_MODULE_DEFINE) and package != wanted:
            line = line_quoting(project.text(asmdef), define)
            message = f"`{define}` is defined by {package}, not by {wanted}"
            yield UNDEFINED_SYMBOL.at(Place(asmdef, line), message, f"name {wanted}", about=define)


@check(UNGUARDED_TYPE, needs="code")
def guarded_types(project: Project) -> Iterator[Finding]:
    code = project.code
    for name, symbol in project.config.symbols.guarded_types.items():
        # Translations name types in their text, and are too large to parse for nothing.
        paths = [
            path
            for path in code.mentioning(name, code.files)
            if _outside_strings(project.repo.read(path), name)
        ]
        for path in paths:
            uses = [use for use in code.uses(path) if use.word == name and not use.in_string]
            unguarded = {use.member: use for use in reversed(uses) if not implies(use.condition, symbol)}
            for member, use in unguarded.items():
                place = Place(path, use.line, use.column, len(name))
                message = f"`{name}` is used outside `#if {symbol}`"
                yield UNGUARDED_TYPE.at(
                    place, message, f"guard it, and define {symbol} in the asmdef", about=f"{name} {member}"
                )


def _outside_strings(data: bytes, name: str) -> bool:
    lines = (before.rpartition(b"\n")[2] for before in data.split(name.encode())[:-1])
    return any(before.count(b'"') % 2 == 0 or re.search(rb"[$\\'@]", before) for before in lines)
