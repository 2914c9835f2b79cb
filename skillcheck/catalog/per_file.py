"""The tools that one file declares. An edit leaves those of the other files as they were."""

import math

from skillcheck.analysis import Analysis, value
from skillcheck.catalog.code import Code
from skillcheck.catalog.declarations import Declaration, argument, declared, own_parts
from skillcheck.catalog.frameworks import FRAMEWORKS
from skillcheck.catalog.metadata import missing_metadata
from skillcheck.catalog.model import Flaw, Maker
from skillcheck.catalog.routing import Routings
from skillcheck.catalog.ways import ways
from skillcheck.config import schema
from skillcheck.model.data import Data
from skillcheck.model.errors import Obstacle, Unknown
from skillcheck.model.tools import Origin, Tool, Value


class Declared(Data, frozen=True):
    tools: list[Tool] = []
    flaws: list[Flaw] = []
    obstacles: list[Obstacle] = []
    makers: list[Maker] = []


@value
def declared_in(analysis: Analysis, path: str) -> Declared:
    found = Declared()
    code = Code(analysis, ways(analysis).wanted)
    try:
        code.whole_source(path)
    except Unknown as unknown:
        return Declared(obstacles=list(unknown.obstacles))
    routings = Routings(analysis.config, code, ways(analysis).paths)
    for way in ways(analysis).all:
        builder = _Builder(analysis, code, way.source)
        for declaration in declared(code, way.source, [path], way.bases) if path in way.paths else ():
            if builder.is_named_by_its_caller(declaration):
                found.makers.append(Maker(declaration.member.name, declaration.span))
                continue
            try:
                tool, flaws = builder.build(declaration)
                found.tools.append(routings.routed(declaration, tool))
                found.flaws.extend(flaws)
            except Unknown as unknown:
                found.obstacles.extend(unknown.obstacles)
    return found


class _Builder:
    def __init__(self, analysis: Analysis, code: Code, source: schema.Source) -> None:
        self._code = code
        self._source = source
        self._framework = FRAMEWORKS[source.framework](analysis, code, source)

    def is_named_by_its_caller(self, declaration: Declaration) -> bool:
        """As by `Name = name` in its own constructor. A constant would have been resolved, or have a dot."""
        if declaration.member.kind != "type" or declaration.attribute:
            return False
        name = self._framework.name(declaration)
        if name.kind != "name" or not name.text.isidentifier() or not name.text[0].islower():
            return False
        types = [part.type for part in own_parts(self._code, declaration)]
        assigned = [constant.value for each in types for constant in each.values.values()]
        return name in assigned or any(name in each.base_arguments for each in types)

    def build(self, declaration: Declaration) -> tuple[Tool, list[Flaw]]:
        framework = self._framework
        name = self._name(declaration)
        description = framework.description(declaration)
        tool = Tool(
            name,
            description or "",
            framework.parameters(declaration),
            self._origin(declaration),
            framework.id,
            self._category(declaration),
            framework.name_in_any_case,
            framework.arguments_in_any_case,
        )
        lacks = missing_metadata(framework, declaration, tool, is_described=description != "")
        return tool, [*framework.flaws(declaration, tool), *lacks]

    def _name(self, declaration: Declaration) -> str:
        member = declaration.member
        name = self._framework.name(declaration)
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

    def _origin(self, declaration: Declaration) -> Origin:
        member = declaration.member
        given = declaration.attribute.arguments if declaration.attribute else {}
        named = {key: each for key, each in given.items() if not key.isdigit()}
        return Origin(
            declaration.span,
            member.owner,
            member.name,
            member.condition,
            {key: plain(self._code.resolve(each, declaration.scope)) for key, each in named.items()},
            member.body.digest,
            "static" in member.modifiers,
        )

    def _category(self, declaration: Declaration) -> str | None:
        key = self._source.category
        given = argument(self._code, declaration, [key]) if key else None
        word = next(iter(given.words), None) if given else None
        return None if word == self._source.uncategorized else word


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
