"""Builds the Catalog."""

import math

from skillcheck import readers
from skillcheck.analysis import Analysis, value, workers
from skillcheck.analysis.ownership import foreign
from skillcheck.catalog import routing
from skillcheck.catalog.code import Code
from skillcheck.catalog.declarations import Declaration, argument, declared
from skillcheck.catalog.frameworks import FRAMEWORKS, Framework
from skillcheck.catalog.metadata import missing_metadata
from skillcheck.catalog.model import Catalog, Flaw, Gap, key_of
from skillcheck.catalog.ways import Way, ways
from skillcheck.model.errors import Obstacle, Unknown
from skillcheck.model.spans import Span
from skillcheck.model.tools import Origin, Tool, Value


def catalog(analysis: Analysis) -> Catalog:
    require_whole(analysis)
    return partial_catalog(analysis)


@value
def require_whole(analysis: Analysis) -> None:
    """Raises Unknown unless every declaration could be read."""
    if obstacles := partial_catalog(analysis).obstacles:
        raise Unknown(*obstacles)


def readings(analysis: Analysis) -> list[workers.Job]:
    """All the parsing that the catalog will ask for."""
    found = ways(analysis)
    if not found.all:
        return []
    paths = dict.fromkeys(path for way in found.all for path in way.paths)
    return [
        *workers.readings(analysis, readers.SOURCE, paths, found.wanted),
        *workers.readings(analysis, readers.OUTLINE, analysis.files.glob(["**/*.cs"]), None),
    ]


@value
def partial_catalog(analysis: Analysis) -> Catalog:
    if not ways(analysis).all:
        return Catalog()
    workers.share(analysis, readings(analysis))
    return _Builder(analysis).build()


class _Builder:
    def __init__(self, analysis: Analysis) -> None:
        self._analysis = analysis
        self._ways = ways(analysis)
        self._code = Code(analysis, self._ways.wanted)
        self._foreign = foreign(analysis)
        self._declared: list[tuple[Declaration, Tool]] = []
        self._flaws: list[Flaw] = []
        self._obstacles: dict[Obstacle, None] = {}

    def build(self) -> Catalog:
        for way in self._ways.all:
            self._read(way)
        tools = routing.routed(self._analysis.config, self._code, self._declared)
        own = [tool for tool in tools if not self._is_foreign(tool.origin.span)]
        real, repeats = _real_and_repeats(own)
        first = self._ways.all[0].source
        home = set(self._analysis.files.glob([first.home])).intersection(self._ways.all[0].paths)
        enum = self._category_enum(first.category_enum, first.uncategorized)
        unread = [each for each in self._obstacles if self._is_foreign(each.span)]
        return Catalog(
            real,
            repeats,
            _real_and_repeats([tool for tool in tools if self._is_foreign(tool.origin.span)])[0],
            enum,
            tuple(sorted(home or {tool.origin.span.path for tool in own})),
            first.home.rpartition("*")[2]
            if "*" in first.home
            else f"{self._analysis.config.noun.title()}s.cs",
            tuple(flaw for flaw in self._flaws if not self._is_foreign(flaw.span)),
            tuple(
                Gap(each.span, f"{each.span.path} cannot be read", "exclude it under `source`")
                for each in unread
            ),
            tuple(each for each in self._obstacles if each not in unread),
        )

    def _is_foreign(self, span: Span) -> bool:
        return self._foreign.is_in_package(span.path)

    def _read(self, way: Way) -> None:
        framework = FRAMEWORKS[way.source.framework](self._analysis, self._code, way.source)
        paths = [path for path in way.paths if self._parses(path)]
        for declaration in declared(self._code, way.source, paths):
            try:
                self._add(framework, declaration)
            except Unknown as unknown:
                self._obstacles |= dict.fromkeys(unknown.obstacles)

    def _parses(self, path: str) -> bool:
        try:
            self._code.whole_source(path)
        except Unknown as unknown:
            self._obstacles |= dict.fromkeys(unknown.obstacles)
            return False
        return True

    def _add(self, framework: Framework, declaration: Declaration) -> None:
        name = _name(framework, declaration)
        description = framework.description(declaration)
        tool = Tool(
            name,
            description or "",
            framework.parameters(declaration),
            self._origin(declaration),
            framework.id,
            self._category(framework, declaration),
            framework.name_in_any_case,
            framework.arguments_in_any_case,
        )
        self._declared.append((declaration, tool))
        self._flaws += framework.flaws(declaration, tool)
        self._flaws += missing_metadata(framework, declaration, tool, is_described=description != "")

    def _origin(self, declaration: Declaration) -> Origin:
        member = declaration.member
        given = declaration.attribute.arguments if declaration.attribute else {}
        named = {
            key: self._code.resolve(each, declaration.scope)
            for key, each in given.items()
            if not key.isdigit()
        }
        properties = {key: plain(each) for key, each in named.items()}
        is_static = "static" in member.modifiers
        return Origin(
            declaration.span,
            member.owner,
            member.name,
            member.condition,
            properties,
            member.body.digest,
            is_static,
        )

    def _category(self, framework: Framework, declaration: Declaration) -> str | None:
        source = framework.source
        given = argument(self._code, declaration, [source.category]) if source.category else None
        word = next(iter(given.words), None) if given else None
        return None if word == source.uncategorized else word

    def _category_enum(self, name: str, uncategorized: str) -> dict[str, Span] | None:
        paths = self._code.declaring(name) if name else []
        if not all(map(self._parses, paths)):
            return None
        for path, enum in self._code.parts(name) if paths else ():
            return {
                member: Span(path, each.line)
                for member, each in enum.values.items()
                if member != uncategorized
            }
        return None


def _name(framework: Framework, declaration: Declaration) -> str:
    member = declaration.member
    name = framework.name(declaration)
    if member.kind == "other":
        reason = "the attribute stands on something that is neither a method nor a type"
    elif name.kind == "string" and name.text.strip():
        return name.text
    elif name.kind == "null" or not name.text.strip():
        reason = "it is given none"
    else:
        reason = f"`{name.text}` is no string constant in sight"
    message = f"the name of {member.name or 'this tool'} cannot be resolved: {reason}"
    raise Unknown(Obstacle("unresolved-name", declaration.span, message))


def _real_and_repeats(tools: list[Tool]) -> tuple[tuple[Tool, ...], tuple[Tool, ...]]:
    by_key: dict[str, list[Tool]] = {}
    for tool in tools:
        by_key.setdefault(key_of(tool), []).append(tool)
    real: list[Tool] = []
    repeats: list[Tool] = []
    for key in sorted(by_key, key=str.lower):
        first, *rest = sorted(
            by_key[key], key=lambda each: (each.origin.is_stub, each.origin.condition.startswith("!"))
        )
        real.append(first)
        repeats += rest
    return tuple(real), tuple(repeats)


def plain(value: Value) -> object:
    """As JSON would give it."""
    if value.kind == "list":
        return [plain(part) for part in value.parts]
    if value.kind == "bool":
        return value.text == "true"
    if value.kind == "number" and math.isfinite(number := float(value.text)):
        is_whole = value.text.lstrip("-").isdigit() and abs(number) < 2**63
        return int(value.text) if is_whole else number
    return next(iter(value.words), None)
