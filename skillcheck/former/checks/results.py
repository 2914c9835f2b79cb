"""Documented result fields, the attribute's outputs and the returned object, against each other."""

from collections.abc import Iterator
from itertools import groupby

from skillcheck.former.checks.registry import check
from skillcheck.former.findings import Finding, Place, Rule
from skillcheck.former.project import Project
from skillcheck.former.project.inventory import Skill
from skillcheck.former.project.shapes import Shape, Shapes
from skillcheck.former.readers.markdown.model import FieldClaim
from skillcheck.former.text import nearest, ticked

RETURNS_DRIFT = Rule(
    "returns-drift",
    "warning",
    "A documented result field is never returned",
    "An agent that reads it gets nothing. Fields come from Returns lines, including the items of a batch, "
    "and from what examples read. An output that the attribute lists and the method never returns, or that "
    "the docs leave out, is info. Where a result is built in a helper or in a dictionary, nothing is "
    "said.",
)


@check(RETURNS_DRIFT, needs="claims")
def returned_fields(project: Project) -> Iterator[Finding]:
    found = Shapes(project.inventory, project.config.results)
    shapes = {skill: found.of(skill) for skill in project.inventory.skills.values()}
    documented: dict[Skill, tuple[Place, set[str]]] = {}
    for path, claims in project.claims.items():
        for (name, line, _), group in groupby(
            claims.fields, lambda each: (each.skill, each.line, each.is_example)
        ):
            skill, fields = project.inventory.get(name), list(group)
            if skill and (shape := shapes[skill]):
                yield from _never_returned(project, path, skill, shape, fields)
                if not fields[0].is_example:
                    documented.setdefault(skill, (Place(path, line), set()))[1].update(
                        each.path[-1] for each in fields
                    )
    for skill, shape in shapes.items():
        if shape and project.config.results.property:
            yield from _outputs(project, skill, shape, documented.get(skill))


def _never_returned(
    project: Project, path: str, skill: Skill, shape: Shape, fields: list[FieldClaim]
) -> Iterator[Finding]:
    envelope = project.config.results.envelope
    missing: dict[tuple[str, ...], list[FieldClaim]] = {}
    for claim in fields:
        holder = _inside(shape, claim.path[:-1])
        name = claim.path[-1]
        if holder is not None and name not in holder and name not in envelope:
            missing.setdefault(claim.path[:-1], []).append(claim)
    for parent, claims in missing.items():
        names = list(dict.fromkeys(claim.path[-1] for claim in claims))
        real = [name for name in _inside(shape, parent) or () if name not in envelope]
        close = nearest(names[0], real) if len(names) == 1 else None
        where = f" in `{'.'.join(parent)}`" if parent else ""
        yield RETURNS_DRIFT.at(
            Place(path, claims[0].line, claims[0].column, len(names[0])),
            f"{skill.name} never returns {ticked(names)}{where}",
            f"did you mean `{close}`?" if close else f"it returns {', '.join(real) or 'nothing else'}{where}",
            subject=skill.name,
            about=" ".join(".".join((*parent, name)) for name in names),
            related=[skill.declared()],
        )


def _inside(shape: Shape | None, path: tuple[str, ...]) -> Shape | None:
    for name in path:
        shape = shape.get(name) if shape else None
    return shape


def _outputs(
    project: Project, skill: Skill, shape: Shape, documented: tuple[Place, set[str]] | None
) -> Iterator[Finding]:
    settings = project.config.results
    outputs = [name for name in skill.words(settings.property) if name not in settings.envelope]
    # An output may be a field of a nested object, such as the item of a batch.
    items = shape.get(settings.batch_items, {}) if skill.declaration.body.item_types else {}
    known = {*shape, *(items or ()), *skill.declaration.body.keys}
    if items is not None and (absent := [name for name in outputs if name not in known]):
        yield RETURNS_DRIFT.at(
            skill.place,
            f"{settings.property} of {skill.name} lists {ticked(absent)}, which its result does not have",
            f"it returns {', '.join(name for name in shape if name != 'error')}",
            subject=skill.name,
            about="outputs " + " ".join(absent),
            severity="info",
        )
    if documented and (untold := [name for name in outputs if name in shape and name not in documented[1]]):
        yield RETURNS_DRIFT.at(
            documented[0],
            f"{skill.name} also returns {ticked(untold)}, as its {settings.property} says",
            "add to the documented fields",
            subject=skill.name,
            about="untold " + " ".join(untold),
            severity="info",
            related=[skill.declared()],
        )
