"""`#if` symbols against the assembly definitions that must define them."""

import re
from collections.abc import Iterator

from skillcheck.analysis.files import Files
from skillcheck.catalog.sources import Outlines, ToolSources
from skillcheck.checks.packages import rules
from skillcheck.checks.packages.assemblies import Assemblies
from skillcheck.checks.registry import Results, check
from skillcheck.config.schema import Config
from skillcheck.model.findings import Finding
from skillcheck.model.names import nearest, suggesting
from skillcheck.model.searching import holds
from skillcheck.model.spans import Span
from skillcheck.model.text import line_quoting
from skillcheck.readers.csharp.conditions import implies

_MODULE_DEFINE = "COM_UNITY_MODULES_"


@check(rules.UNDEFINED_SYMBOL)
def symbols(outlines: Outlines, files: Files, config: Config) -> Results:
    assemblies = Assemblies(files)
    scripts: dict[str, list[str]] = {}
    for path in files.glob(config.symbols.files):
        if asmdef := assemblies.of(path):
            scripts.setdefault(asmdef, []).append(path)
    for asmdef, paths in scripts.items():
        yield from _module_defines(files, assemblies, asmdef)
        defined = assemblies.symbols(asmdef)
        for path, outline in outlines.of(paths):
            for symbol in outline.symbols:
                name = symbol.text
                if name not in defined and not re.fullmatch(config.symbols.known, name):
                    help = suggesting(nearest(name, defined, cutoff=0.8), "add it to versionDefines")
                    related = [Span(asmdef).labelled("the assembly is defined")]
                    yield rules.UNDEFINED_SYMBOL.at(
                        symbol.span(path),
                        f"nothing defines the symbol `{name}`",
                        help,
                        about=name,
                        related=related,
                    )


def _module_defines(files: Files, assemblies: Assemblies, asmdef: str) -> Iterator[Finding]:
    for define, package in assemblies.version_defines(asmdef):
        wanted = "com.unity.modules." + define.removeprefix(_MODULE_DEFINE).lower()
        if define.startswith(_MODULE_DEFINE) and package != wanted:
            span = Span(asmdef, line_quoting(files.text(asmdef), define))
            yield rules.UNDEFINED_SYMBOL.at(
                span, f"`{define}` is defined by {package}, not by {wanted}", f"name {wanted}", about=define
            )


@check(rules.UNGUARDED_TYPE)
def guarded_types(sources: ToolSources, files: Files, config: Config) -> Results:
    for name, symbol in config.symbols.guarded_types.items():
        for path, data in files.texts(sources.paths):
            if not holds(data, name.encode()) or not sources.may_use(path, name):
                continue
            uses = [use for use in sources.uses(path) if use.word.text == name and not use.in_string]
            unguarded = {use.member: use for use in reversed(uses) if not implies(use.condition, symbol)}
            for member, use in unguarded.items():
                help = f"guard it, and define {symbol} in the asmdef"
                yield rules.UNGUARDED_TYPE.at(
                    use.word.span(path),
                    f"`{name}` is used outside `#if {symbol}`",
                    help,
                    about=f"{name} {member}",
                )
