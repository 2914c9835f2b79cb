"""Documented parameters against the method's own, by the router's rules."""

import re
from collections.abc import Iterator, Sequence
from functools import partial

from skillcheck.former.checks import defaults
from skillcheck.former.checks.registry import check, place_of
from skillcheck.former.findings import Edit, Finding, Place, Rule
from skillcheck.former.project import Project
from skillcheck.former.project.inventory import Skill
from skillcheck.former.readers.csharp.model import Parameter
from skillcheck.former.readers.markdown.model import ParameterClaim, ParameterList, Word
from skillcheck.former.text import did_you_mean, ticked

GHOST_PARAMETER = Rule(
    "ghost-parameter",
    "error",
    "The docs give a skill a parameter that it does not take",
    "The router refuses a call with an unknown argument, and ignores an unknown property of a batch item. "
    "Names match in any letter case, and the router's reserved and injected arguments are allowed.",
)
UNDOCUMENTED_PARAMETER = Rule(
    "undocumented-parameter",
    "warning",
    "A list of parameters that looks whole leaves some out",
    "An agent cannot use what it is not told of. Key Parameters cells and examples need not be whole, and a "
    "name that the section mentions anywhere counts as documented.",
)
DEFAULT_DRIFT = Rule(
    "default-drift",
    "error",
    "A documented default differs from the code's",
    "Constants are resolved. Where the signature holds null, an empty string or -1, the method supplies the "
    "real default, so nothing is said. Since the code may be the side that is wrong, sync rewrites Default "
    "cells only when this rule is selected.",
    fix="consent",
)
TYPE_DRIFT = Rule(
    "type-drift",
    "warning",
    "A documented type differs from the code's",
    "Only numbers, booleans and strings are compared. Integers and floats are one kind.",
)
REQUIRED_DRIFT = Rule(
    "required-drift",
    "warning",
    "A parameter that the docs call optional is required",
    "The router requires a value type that has no default, and whatever the attribute lists as required.",
)
TABLE_SHAPE = Rule(
    "table-shape",
    "warning",
    "A table row has more or fewer cells than its header",
    "Its cells stand under the wrong titles, and GitHub drops those that are left over. Of such a row only "
    "the first cell is checked.",
)

_KINDS = {
    **dict.fromkeys(("int", "integer", "long", "uint", "ulong", "short", "ushort", "byte"), "number"),
    **dict.fromkeys(("float", "double", "decimal", "number"), "number"),
    **dict.fromkeys(("bool", "boolean"), "boolean"),
    **dict.fromkeys(("string", "str"), "string"),
}
_ITEMS_IN_DESCRIPTION = re.compile(r"items(?<!\witems)\b[^{}.]{0,60}\{([^{}]*)\}")
_LIST_IN_DESCRIPTION = re.compile(
    r"Param(?<!\wParam)(?:eter)?s: *((?:\w+\??(?: *\([^()]*\))? *(?:[,/] *|\.(?: |$)|$))+)"
)


def _own_names(skill: Skill, *, of_items: bool) -> list[str]:
    return (
        list(skill.item_properties or ()) if of_items else [each.name for each in skill.parameters.values()]
    )


def _accepts(project: Project, skill: Skill, name: str, *, of_items: bool) -> bool:
    """Whether a call, or an item of a batch, may hold the name."""
    router, own, name = project.config.router, skill.parameters, name.lower()
    if of_items:
        return name in map(str.lower, skill.item_properties or ())
    injected = (
        each
        for each, rule in router.injected.items()
        if rule.needs.lower() in own and any(other.lower() in own for other in rule.with_any)
    )
    return name in own or name in map(str.lower, (*router.reserved, *injected))


def _ghost(skill: Skill, place: Place, name: str, *, of_items: bool) -> Finding:
    own = _own_names(skill, of_items=of_items)
    cure = did_you_mean(name, own, f"it takes {', '.join(own[:12]) or 'none'}{', ...' * (len(own) > 12)}")
    return GHOST_PARAMETER.at(
        place,
        f"{skill.name} has no {'item property' if of_items else 'parameter'} `{name}`",
        cure,
        subject=skill.name,
        about=name,
        related=[skill.declared()],
    )


@check(GHOST_PARAMETER, UNDOCUMENTED_PARAMETER, DEFAULT_DRIFT, TYPE_DRIFT, REQUIRED_DRIFT, needs="claims")
def parameter_lists(project: Project) -> Iterator[Finding]:
    for path, claims in project.claims.items():
        for listed in claims.parameter_lists:
            skill = project.inventory.get(listed.skill)
            if skill and (not listed.of_items or skill.item_properties):
                yield from _compare(project, path, skill, listed)


def _compare(project: Project, path: str, skill: Skill, listed: ParameterList) -> Iterator[Finding]:
    by_cell: dict[Word | None, list[ParameterClaim]] = {}
    for claim in listed.parameters:
        by_cell.setdefault(claim.cell, []).append(claim)
    for claim in listed.parameters:
        name = claim.name.text
        parameter = None if listed.of_items else skill.parameters.get(name.lower())
        if parameter and not listed.is_example:
            yield from _details(project, path, skill, by_cell[claim.cell], claim, parameter)
        elif not _accepts(project, skill, name, of_items=listed.of_items):
            # A batch skill's table often goes on to the properties of its items.
            also = (
                project.config.router.client_arguments if listed.is_example else skill.item_properties or ()
            )
            if listed.of_items or name not in also:
                yield _ghost(skill, place_of(path, claim.name), name, of_items=listed.of_items)
    if listed.section_words is not None:
        yield from _left_out(project, path, skill, listed, listed.section_words)


def _left_out(
    project: Project, path: str, skill: Skill, listed: ParameterList, words: str
) -> Iterator[Finding]:
    told = {claim.name.text.lower() for claim in listed.parameters}
    families = tuple(re.findall(r" (\w{3,}+)\*", words)) if "*" in words else ()
    missing = [
        name
        for name in _own_names(skill, of_items=listed.of_items)
        if name.lower() not in told
        and f" {name.lower()} " not in words
        and not name.lower().startswith(families)
        and name not in project.config.router.locators
    ]
    if missing:
        yield UNDOCUMENTED_PARAMETER.at(
            Place(path, listed.line),
            f"{'the items of ' * listed.of_items}{skill.name} also "
            f"take{'s' * (not listed.of_items)} {ticked(missing)}",
            "add to the list, or say that it is not whole",
            subject=skill.name,
            about=" ".join(missing),
            related=[skill.declared()],
        )


def _details(
    project: Project,
    path: str,
    skill: Skill,
    row: list[ParameterClaim],
    claim: ParameterClaim,
    parameter: Parameter,
) -> Iterator[Finding]:
    finding = partial(_drift, skill, parameter)
    documented, actual = _kind(claim.type), _kind(parameter.type)
    if documented and actual and documented != actual:
        fault = f"is a {parameter.type}, but this says {claim.type}"
        yield finding(TYPE_DRIFT, place_of(path, claim.name), fault, f"write {parameter.type.rstrip('?')}")
    if claim.is_optional and (why := _required_because(project, skill, parameter)):
        yield finding(
            REQUIRED_DRIFT,
            place_of(path, claim.name),
            f"is documented as optional, but {why}",
            "mark it as required",
        )
    if parameter.default and claim.default and (stated := defaults.literal(claim.default)):
        value = skill.resolve(parameter.default)
        if defaults.differ(stated, parameter, value):
            shown = f'"{value.text}"' if value.kind == "string" else value.text
            place = place_of(path, claim.cell or claim.name)
            text = claim.cell and _corrected_cell(skill, row)
            fault = f"defaults to {shown}, but this says {claim.default.strip('`')}"
            edits = [Edit.replacing(place, text)] if text else []
            yield finding(DEFAULT_DRIFT, place, fault, f"write {shown}", f"{stated.text} {value.text}", edits)


def _kind(type_name: str) -> str | None:
    return _KINDS.get(type_name.strip("`*? ").lower())


def _drift(
    skill: Skill,
    parameter: Parameter,
    rule: Rule,
    place: Place,
    fault: str,
    cure: str,
    values: str = "",
    edits: Sequence[Edit] = (),
) -> Finding:
    return rule.at(
        place,
        f"`{parameter.name}` of {skill.name} {fault}",
        cure,
        subject=skill.name,
        about=f"{parameter.name} {values}".strip(),
        related=[skill.declared(parameter.line)],
        edits=edits,
    )


def _corrected_cell(skill: Skill, row: list[ParameterClaim]) -> str | None:
    texts = []
    for claim in row:
        parameter = skill.parameters.get(claim.name.text.lower())
        written, *note = re.split(r"(?=\s+[(（])", claim.default, maxsplit=1)
        stated = defaults.literal(written)
        if not parameter or not parameter.default or not stated:
            return None
        value = skill.resolve(parameter.default)
        text = defaults.spelt_like(written, value) if defaults.differ(stated, parameter, value) else written
        if text is None:
            return None
        texts.append(text + "".join(note))
    return texts[0] if len(set(texts)) == 1 else ", ".join(texts)


def _required_because(project: Project, skill: Skill, parameter: Parameter) -> str | None:
    for argument in project.config.router.required_by:
        if skill.has(argument, parameter.name):
            return f"{argument} names it"
    if parameter.default is None and _KINDS.get(parameter.type) in ("number", "boolean"):
        return f"it is a {parameter.type} with no default"
    return None


@check(GHOST_PARAMETER)
def descriptions(project: Project) -> Iterator[Finding]:
    """The attribute's own description is what an agent reads in the schema."""
    for skill in project.inventory.skills.values():
        for of_items, pattern in ((True, _ITEMS_IN_DESCRIPTION), (False, _LIST_IN_DESCRIPTION)):
            match = pattern.search(skill.description)
            if match is None or (of_items and not skill.item_properties):
                continue
            for piece in re.sub(r"\([^()]*\)|\[[^\[\]]*\]", "", match[1]).split(","):
                name = re.fullmatch(r"""\s*["']?([a-z]\w*)["']?\??\s*(?:[:=].*|\.\s*)?""", piece)
                if not name or name[1] in ("etc", "none"):
                    continue
                if not _accepts(project, skill, name[1], of_items=of_items):
                    yield _ghost(skill, skill.place, name[1], of_items=of_items)


@check(TABLE_SHAPE, needs="claims")
def table_shapes(project: Project) -> Iterator[Finding]:
    for path, claims in project.claims.items():
        for row in claims.ragged:
            cure = (
                "add the missing cell"
                if row.cells < row.header_cells
                else "write \\| for a pipe inside a cell"
            )
            message = f"this row has {row.cells} cells under a header of {row.header_cells}"
            yield TABLE_SHAPE.at(Place(path, row.line), message, cure, subject=row.skill)
