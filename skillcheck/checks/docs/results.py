"""Documented result fields, the attribute's outputs and the returned object, against each other."""

from collections.abc import Iterator
from itertools import groupby

from skillcheck.catalog.lookup import Tools
from skillcheck.catalog.model import Catalog
from skillcheck.checks.docs import rules
from skillcheck.checks.registry import Results, check
from skillcheck.claims.model import FieldClaim
from skillcheck.claims.pages import Page
from skillcheck.config.schema import Config
from skillcheck.mending.names import removal
from skillcheck.model.findings import Finding
from skillcheck.model.fixes import Edit, Fix, inserting, replacing
from skillcheck.model.names import likely_meant, suggesting, words_of
from skillcheck.model.phrases import ticked
from skillcheck.model.spans import Span
from skillcheck.model.tools import Shape, Tool


@check(rules.RETURNS_DRIFT)
def documented_fields(page: Page, tools: Tools, config: Config) -> Results:
    documented: dict[str, list[FieldClaim]] = {}
    for (name, _, is_read), group in groupby(
        page.claims.fields, lambda each: (each.tool, each.line, each.form == "read")
    ):
        tool, fields = tools.get(name), list(group)
        if tool and tool.routing.result:
            yield from _never_returned(page, tool, fields, config.results.envelope)
            if not is_read:
                documented.setdefault(name, []).extend(fields)
    for name, fields in documented.items():
        if tool := tools.get(name):
            yield from _untold(page, tool, fields, config)


def _inside(shape: Shape | None, path: tuple[str, ...]) -> Shape | None:
    for name in path:
        shape = shape.fields.get(name) if shape else None
    return shape


def _never_returned(
    page: Page, tool: Tool, fields: list[FieldClaim], envelope: tuple[str, ...]
) -> Iterator[Finding]:
    for parent in dict.fromkeys(each.path[:-1] for each in fields):
        holder = _inside(tool.routing.result, parent)
        stated = [each for each in fields if each.path[:-1] == parent]
        real = [name for name in holder.fields if name not in envelope] if holder else []
        wrong = [each for each in stated if holder and each.path[-1] not in (*real, *envelope)]
        if not wrong:
            continue
        names = list(dict.fromkeys(each.path[-1] for each in wrong))
        untold = [name for name in real if all(each.path[-1] != name for each in stated)]
        where = f" in `{'.'.join(parent)}`" if parent else ""
        meant = _meant(names[0], untold) if len(names) == 1 else None
        yield rules.RETURNS_DRIFT.at(
            wrong[0].name.span(page.path),
            f"{tool.name} never returns {ticked(names)}{where}",
            suggesting(meant, f"it returns {', '.join(real) or 'nothing else'}{where}"),
            subject=tool.name,
            about=" ".join(".".join((*parent, name)) for name in names),
            related=[tool.declared],
            fix=_corrected(page, wrong, untold),
        )


def _meant(name: str, untold: list[str]) -> str | None:
    """`isActive` for `active`, and `scenePath` for `path`."""
    longer = [each for each in untold if words_of(each)[-len(words_of(name)) :] == words_of(name)]
    return longer[0] if len(longer) == 1 else likely_meant(name, untold)


def _corrected(page: Page, wrong: list[FieldClaim], untold: list[str]) -> Fix | None:
    """A field with a value or a note is only renamed. Bare ones make way for those that are left out."""
    edits: list[Edit] = []
    rest = list(untold)
    unmatched = []
    for claim in wrong:
        if meant := _meant(claim.path[-1], rest):
            rest.remove(meant)
            edits.append(replacing(claim.name.span(page.path), meant))
        else:
            unmatched.append(claim)
    if any(each.form != "bare" for each in unmatched):
        return None
    if unmatched and rest:
        edits.append(replacing(unmatched.pop(0).name.span(page.path), ", ".join(rest)))
    # Two neighbours could claim one comma, so the rest go one in each round of sync.
    if unmatched and not edits:
        edits = [edit] if (edit := removal(page, unmatched[-1].name)) else []
    return Fix("Write the fields that it returns", tuple(edits)) if edits else None


def _outputs(tool: Tool, config: Config) -> list[str]:
    return [name for name in tool.words(config.results.property) if name not in config.results.envelope]


def _untold(page: Page, tool: Tool, fields: list[FieldClaim], config: Config) -> Iterator[Finding]:
    assert tool.routing.result
    told = {each.path[-1] for each in fields}
    untold = [
        name for name in _outputs(tool, config) if name in tool.routing.result.fields and name not in told
    ]
    if not untold:
        return
    top = [each for each in fields if len(each.path) == 1]
    is_one_right_list = len({each.line for each in fields}) == 1 and all(
        each.path[0] in (*tool.routing.result.fields, *config.results.envelope) for each in top
    )
    fix = None
    if is_one_right_list and (bare := [each.name for each in top if each.form == "bare"]):
        column = bare[-1].end + page.lines[bare[-1].line - 1].startswith("?", bare[-1].end - 1)
        fix = Fix(
            f"Add {', '.join(untold)}",
            (inserting(page.path, bare[-1].line, column, ", " + ", ".join(untold)),),
        )
    yield rules.RETURNS_DRIFT.at(
        Span(page.path, fields[0].line),
        f"{tool.name} also returns {ticked(untold)}, as its {config.results.property} says",
        "add to the documented fields",
        subject=tool.name,
        about="untold " + " ".join(untold),
        severity="info",
        related=[tool.declared],
        fix=fix,
    )


@check(rules.RETURNS_DRIFT)
def listed_outputs(catalog: Catalog, config: Config) -> Results:
    for tool in catalog.tools:
        result = tool.routing.result
        if not result:
            continue
        # An output may be a field of a nested object, such as the item of a batch.
        items = result.fields.get(config.results.batch_items, Shape({})) if tool.routing.items else Shape({})
        known = {*result.fields, *(items.fields if items else ()), *tool.routing.made_fields}
        if items and (absent := [name for name in _outputs(tool, config) if name not in known]):
            yield rules.RETURNS_DRIFT.at(
                tool.origin.span,
                f"{config.results.property} of {tool.name} lists {ticked(absent)}, which its result lacks",
                f"it returns {', '.join(name for name in result.fields if name != 'error')}",
                subject=tool.name,
                about="outputs " + " ".join(absent),
                severity="info",
            )
