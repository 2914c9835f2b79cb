"""Builds the Catalog from the tools of each file."""

from collections.abc import Iterable
from itertools import filterfalse

from msgspec.structs import replace

from skillcheck.analysis import Analysis, value, workers
from skillcheck.analysis.ownership import foreign
from skillcheck.catalog.code import Code, type_index
from skillcheck.catalog.model import Catalog, Gap, key_of
from skillcheck.catalog.per_file import Declared, declared_in
from skillcheck.catalog.ways import ways
from skillcheck.model.errors import Obstacle, Unknown
from skillcheck.model.spans import Span
from skillcheck.model.tools import Tool


def catalog(analysis: Analysis) -> Catalog:
    require_whole(analysis)
    return partial_catalog(analysis)


@value
def require_whole(analysis: Analysis) -> None:
    """Raises Unknown unless every declaration could be read."""
    if obstacles := partial_catalog(analysis).obstacles:
        raise Unknown(*obstacles)


@value
def makers(analysis: Analysis) -> list[str]:
    return [each.name for each in partial_catalog(analysis).makers]


def jobs(analysis: Analysis) -> list[workers.Job]:
    """All that the catalog will ask for."""
    paths = [path for path in ways(analysis).paths if not analysis.knows(declared_in.asked(path))]
    if paths:
        type_index(analysis)
    return [workers.answering(analysis.snapshot.size(path), declared_in.asked(path)) for path in paths]


@value
def partial_catalog(analysis: Analysis) -> Catalog:
    if not ways(analysis).all:
        return Catalog()
    workers.share(analysis, jobs(analysis))
    others = foreign(analysis)
    paths = ways(analysis).paths
    own = _without_idle_twins(_together(analysis, filterfalse(others.is_in_package, paths)))
    theirs = _together(analysis, filter(others.is_in_package, paths))
    tools, repeats = _real_and_repeats(own.tools)
    # Reading the enum may add to them.
    obstacles = list(own.obstacles)
    return Catalog(
        tools,
        repeats,
        _real_and_repeats(theirs.tools)[0],
        _category_enum(analysis, obstacles),
        _files(analysis, (*tools, *repeats)),
        _file_suffix(analysis),
        tuple(own.flaws),
        tuple(_unread(obstacle.span) for obstacle in theirs.obstacles),
        tuple(dict.fromkeys(obstacles)),
        (*own.makers, *theirs.makers),
    )


def _unread(span: Span) -> Gap:
    return Gap(span, f"{span.path} cannot be read", "exclude it under `source`")


def _together(analysis: Analysis, paths: Iterable[str]) -> Declared:
    found = Declared()
    for path in paths:
        declared = declared_in(analysis, path)
        found.tools.extend(declared.tools)
        found.flaws.extend(declared.flaws)
        found.obstacles.extend(declared.obstacles)
        found.makers.extend(declared.makers)
    return found


def _without_idle_twins(declared: Declared) -> Declared:
    """A server may register a class that only calls others, whose methods have kept the attribute."""
    unregistered = {flaw.span: flaw.tool for flaw in declared.flaws if flaw.kind == "unregistered"}
    if not unregistered:
        return declared
    served = {tool.name for tool in declared.tools if tool.origin.span not in unregistered}
    idle = {span for span, name in unregistered.items() if name in served}
    return replace(
        declared,
        tools=[tool for tool in declared.tools if tool.origin.span not in idle],
        flaws=[flaw for flaw in declared.flaws if flaw.span not in idle],
    )


def _real_and_repeats(tools: list[Tool]) -> tuple[tuple[Tool, ...], tuple[Tool, ...]]:
    by_key: dict[str, list[Tool]] = {}
    for tool in tools:
        by_key.setdefault(key_of(tool), []).append(tool)
    real: list[Tool] = []
    repeats: list[Tool] = []
    for key in sorted(by_key, key=str.lower):
        first, *rest = sorted(by_key[key], key=_is_a_fallback)
        real.append(first)
        repeats += rest
    return tuple(real), tuple(repeats)


def _is_a_fallback(tool: Tool) -> tuple[bool, bool]:
    return tool.origin.is_stub, tool.origin.condition.startswith("!")


def _files(analysis: Analysis, tools: tuple[Tool, ...]) -> tuple[str, ...]:
    first = ways(analysis).all[0]
    at_home = set(analysis.files.glob([first.source.home])).intersection(first.paths)
    return tuple(sorted(at_home or {tool.origin.span.path for tool in tools}))


def _file_suffix(analysis: Analysis) -> str:
    home = ways(analysis).all[0].source.home
    return home.rpartition("*")[2] if "*" in home else f"{analysis.config.noun.title()}s.cs"


def _category_enum(analysis: Analysis, obstacles: list[Obstacle]) -> dict[str, Span] | None:
    """What keeps it from being read joins the obstacles."""
    source = ways(analysis).all[0].source
    if not source.category_enum:
        return None
    code = Code(analysis, ways(analysis).wanted)
    try:
        for path in code.declaring(source.category_enum):
            code.whole_source(path)
    except Unknown as unknown:
        obstacles += unknown.obstacles
        return None
    for path, enum in code.parts(source.category_enum):
        return {
            name: Span(path, each.line) for name, each in enum.values.items() if name != source.uncategorized
        }
    return None
