"""A missing parameter, as a row, a bullet or a name like its neighbours."""

from skillcheck.catalog.plain_data import default_text
from skillcheck.claims import defaults, details
from skillcheck.claims.model import ParameterClaim, ParameterList, Role
from skillcheck.claims.pages import Page
from skillcheck.config import vocabulary
from skillcheck.mending import cells
from skillcheck.model.escaping import as_code, for_markdown
from skillcheck.model.fixes import Edit, after_line, inserting, replacing
from skillcheck.model.patterns import pattern
from skillcheck.model.spans import Span
from skillcheck.model.tools import Parameter
from skillcheck.readers.markdown.tables import Row, row_of

# The marks that close a name, its notes in parentheses, and what leads on to its description.
_AFTER_A_NAME = pattern(
    r"\??(?P<close>[`*]*)(?:(?P<gap>\s*)[(（](?P<notes>[^()（）]*)[)）])?(?P<separator>\s*(?:[:：]|[-–—])\s*)?"
)
_END_OF_A_LISTED_NAME = pattern(r"[^`]*`(?:\s*[(（][^()（）]*[)）])?")


def additions(page: Page, listed: ParameterList, missing: list[Parameter]) -> list[Edit]:
    """Empty if the list gives nothing to go by."""
    if listed.form == "table":
        return [after_line(page.path, listed.last_line, "\n" + _row(page, listed, each)) for each in missing]
    own = [each for each in listed.parameters if each.name.line <= listed.last_line]
    if not own:
        return _in_place_of_none(page, listed, missing)
    if listed.form == "bullets" and _opens_its_line(page, own[-1], own):
        return [after_line(page.path, listed.last_line, "\n" + _bullet(page, own, each)) for each in missing]
    return _after_the_last_name(page, own, missing)


def _in_place_of_none(page: Page, listed: ParameterList, missing: list[Parameter]) -> list[Edit]:
    """For "**Parameters:** None." or "No parameters.", which is no longer so."""
    lines = range(listed.line, listed.last_line + 1)
    found = [(line, *span) for line in lines for span in vocabulary.spans(page.lines[line - 1], "nothing")]
    if listed.parameters or len(found) != 1:
        return []
    line, start, end = found[0]
    none = page.lines[line - 1][start:end]
    names = ", ".join(map(_with_its_notes, missing))
    has_label = " " not in none or none.lower().startswith("none")
    span = Span(page.path, line, start + 1, len(none))
    return [replacing(span, names if has_label else f"Parameters: {names}")]


def _with_its_notes(parameter: Parameter) -> str:
    need = "required" if parameter.is_required else "optional"
    return f"{as_code(parameter.name)} ({cells.type_like('', parameter)}, {need})"


def _row(page: Page, listed: ParameterList, parameter: Parameter) -> str:
    lines = dict.fromkeys(each.name.line for each in listed.parameters)
    rows = [row_of(line, page.lines[line - 1]) for line in lines]
    whole = [row for row in rows if len(row.cells) == len(listed.roles)]
    header = row_of(listed.line, page.lines[listed.line - 1])
    texts = [
        _cell(role, [row.cells[column].text for row in whole], parameter)
        for column, role in enumerate(listed.roles)
    ]
    return f"{header.indent}| {' | '.join(texts)} |"


def _cell(role: Role, samples: list[str], parameter: Parameter) -> str:
    if role == "name":
        is_bare = bool(samples) and "`" not in samples[-1]
        return cells.in_markup_of(samples[-1], parameter.name) if is_bare else as_code(parameter.name)
    if role == "type":
        return cells.type_like(samples[-1] if samples else "", parameter)
    if role == "required":
        telling = [each for each in samples if details.says_yes(each) is not None]
        return cells.yes_or_no_like(telling[-1] if telling else "", is_yes=parameter.is_required)
    if role == "default":
        return cells.default_cell(samples, parameter)
    return for_markdown(parameter.description) if role == "description" else ""


def _opens_its_line(page: Page, claim: ParameterClaim, claims: list[ParameterClaim]) -> bool:
    first = next(each for each in claims if each.name.line == claim.name.line)
    return not any(map(str.isalpha, page.lines[first.name.line - 1][: first.name.column - 1]))


def _bullet(page: Page, claims: list[ParameterClaim], parameter: Parameter) -> str:
    sample = next(each for each in claims if each.name.line == claims[-1].name.line)
    source = page.lines[sample.name.line - 1]
    after = _AFTER_A_NAME.match(source, claims[-1].name.end - 1)
    assert after
    text = source[: sample.name.column - 1] + parameter.name + after["close"]
    if notes := _notes(claims, parameter):
        text += f" ({', '.join(notes)})"
    if parameter.description:
        text += (after["separator"] or ": ") + for_markdown(parameter.description)
    return text


def _notes(claims: list[ParameterClaim], parameter: Parameter) -> list[str]:
    """Whatever the other bullets say in their parentheses."""
    notes = [cells.type_like(each.type.text, parameter) for each in claims if each.type][-1:]
    alike = [
        each.required.text for each in claims if each.required and each.is_required == parameter.is_required
    ]
    if alike:
        notes.append(alike[-1])
    elif notes and not parameter.is_required:
        notes.append("optional")
    value = parameter.default_value
    if (
        value
        and not defaults.is_sentinel(value)
        and default_text(parameter)
        and any(each.default for each in claims)
    ):
        notes.append(f"default {as_code(default_text(parameter))}")
    return notes


def _after_the_last_name(page: Page, claims: list[ParameterClaim], missing: list[Parameter]) -> list[Edit]:
    last = claims[-1].name
    end = _END_OF_A_LISTED_NAME.match(page.lines[last.line - 1], last.column - 1)
    if not end:
        return []
    marks_optional = any(each.required and each.required.text == "?" for each in claims)
    names = [each.name + ("?" if marks_optional and not each.is_required else "") for each in missing]
    return [inserting(page.path, last.line, end.end() + 1, "".join(f", {as_code(name)}" for name in names))]


def missing_cell(page: Page, listed: ParameterList, row: Row, parameters: list[Parameter]) -> Edit | None:
    """For a row that is one cell short, if only one column can be the one that it skips."""
    if len(row.cells) != len(listed.roles) - 1:
        return None
    skipped = [
        column
        for column, role in enumerate(listed.roles)
        if role in ("type", "required", "default")
        and _fits(row, listed.roles[:column] + listed.roles[column + 1 :])
    ]
    if len(skipped) != 1 or skipped[0] >= len(row.cells):
        return None
    column = skipped[0]
    if listed.roles[column] == "default" and _reads_as_a_default(row.cells[column].text, parameters[0]):
        return None  # then it is a later cell that the row lacks
    rows = [row_of(each.name.line, page.lines[each.name.line - 1]) for each in listed.parameters]
    samples = [each.cells[column].text for each in rows if len(each.cells) == len(listed.roles)]
    texts = [_cell(listed.roles[column], samples, each) for each in parameters]
    text = texts[0] if len(set(texts)) == 1 else ", ".join(texts)
    return inserting(page.path, row.line, row.cells[column].column, f"{text} | ")


def _reads_as_a_default(text: str, parameter: Parameter) -> bool:
    """A bare word may be a description, unless it is the default."""
    stated = defaults.literal(text)
    if stated is None:
        return text.strip("`") in cells.NO_VALUE
    return stated.kind != "name" or stated.text == default_text(parameter).strip('"')


def _fits(row: Row, roles: tuple[Role, ...]) -> bool:
    for role, cell in zip(roles, row.cells, strict=True):
        if role == "required" and details.says_yes(cell.text.rstrip("*")) is None:
            return False
        if role == "type" and not details.is_type(cell.text.rpartition(" ")[2]):
            return False
        if (
            role == "default"
            and details.says_yes(cell.text.rstrip("*")) is not None
            and not cell.text.islower()
        ):
            return False
    return True
