"""What the docs say about running unattended, against the attributes."""

import re
from collections.abc import Iterator

from skillcheck.former.checks.registry import check, place_of
from skillcheck.former.findings import Finding, Place, Rule
from skillcheck.former.project import Project
from skillcheck.former.readers.markdown.model import ForbiddenList
from skillcheck.former.text import matches_any, ticked

MODE_DRIFT = Rule(
    "mode-drift",
    "warning",
    "The docs give a skill the wrong mode",
    "An agent then asks for a grant that it does not need, or one that cannot be given. This covers a named "
    "skill's mode, lists of forbidden skills that claim to be whole, and the `*` marks in the module index.",
)

_INDEX_LABEL = re.compile(r"`?[A-Za-z]+(\\?\*)?`?")


@check(MODE_DRIFT, needs="claims")
def stated_modes(project: Project) -> Iterator[Finding]:
    for path, claims in project.claims.items():
        for claim in claims.modes:
            skill = project.inventory.get(claim.skill.text)
            if skill and skill.mode != claim.mode:
                message = f"{skill.name} is {skill.mode}, but this says {claim.mode}"
                place = place_of(path, claim.skill)
                yield MODE_DRIFT.at(
                    place,
                    message,
                    f"write {skill.mode}",
                    subject=skill.name,
                    about="mode",
                    related=[skill.declared()],
                )
        yield from _forbidden(project, path, claims.forbidden)


def _forbidden(project: Project, path: str, lists: list[ForbiddenList]) -> Iterator[Finding]:
    named = [word for each in lists for word in each.skills]
    for word in named:
        skill = project.inventory.get(word.text)
        if skill and not skill.forbidden_by:
            message = f"{skill.name} is listed as forbidden, but nothing in its attribute forbids it"
            yield MODE_DRIFT.at(
                place_of(path, word),
                message,
                "take it out of the list",
                subject=skill.name,
                about="listed",
                related=[skill.declared()],
            )
    module = project.modules.of(path)
    whole = next((each for each in lists if each.is_complete), None)
    if not module or not whole or path != module.entry:
        return
    for skill in project.modules.owned_only_by(module):
        if skill.forbidden_by and not any(matches_any(word.text, [skill.name]) for word in named):
            message = f"{skill.name} is forbidden by {skill.forbidden_by}, but this list leaves it out"
            yield MODE_DRIFT.at(
                Place(path, whole.line),
                message,
                "add it",
                subject=skill.name,
                about="left out",
                related=[skill.declared()],
            )


@check(MODE_DRIFT)
def index_stars(project: Project) -> Iterator[Finding]:
    path = project.modules.index
    if not path or not project.config.modes.forbidden_when:
        return
    marks = [
        (module, row.cells[column], bool(label[1]))
        for table in project.rows(path)
        for column, title in enumerate(table.header.cells if table.header else ())
        if title.text.lower() in ("mode", "模式")
        for row in table.rows
        if column < len(row.cells)
        and (module := project.modules.by_name.get(re.sub(r"\].*|[\[`*]", "", row.cells[0].text)))
        and (label := _INDEX_LABEL.fullmatch(row.cells[column].text))
    ]
    # An index that uses no star claims nothing by lacking one.
    if not any(starred for *_, starred in marks) and "`*`" not in project.text(path):
        return
    for module, cell, starred in marks:
        own = [skill for skill in project.modules.owned_only_by(module) if skill.forbidden_by]
        if own and not starred:
            message = (
                f"{module.name} has no *, but {ticked(skill.name for skill in own)} cannot run unattended"
            )
            yield MODE_DRIFT.at(
                place_of(path, cell), message, "add the *", subject=module.name, related=[own[0].declared()]
            )
        elif starred and not any(skill.forbidden_by for skill in module.skills):
            message = f"{module.name} has a *, but none of its skills is forbidden"
            yield MODE_DRIFT.at(place_of(path, cell), message, "remove the *", subject=module.name)
