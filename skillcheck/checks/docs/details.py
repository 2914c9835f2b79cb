"""What the docs say of each parameter: its type, its default, its values, and whether it is required."""

from collections.abc import Iterator

from skillcheck.catalog.lookup import Tools
from skillcheck.checks.docs import rules
from skillcheck.checks.docs.lists import comparable_lists
from skillcheck.checks.registry import Results, check
from skillcheck.claims import defaults
from skillcheck.claims.evidence import Evidence
from skillcheck.claims.model import ParameterClaim, RaggedRow
from skillcheck.claims.pages import Page
from skillcheck.mending import cells
from skillcheck.mending.parameters import missing_cell
from skillcheck.model.data import Data
from skillcheck.model.findings import Finding, Rule, Severity
from skillcheck.model.fixes import Fix, inserting, rewrite
from skillcheck.model.names import fold, likely_meant, suggesting
from skillcheck.model.phrases import counted, some_of
from skillcheck.model.spans import Span, Word
from skillcheck.model.tools import Parameter, Tool
from skillcheck.readers.markdown.inline import Passage
from skillcheck.readers.markdown.tables import row_of

_KINDS = {
    **dict.fromkeys(("int", "integer", "long", "uint", "ulong", "short", "ushort", "byte"), "number"),
    **dict.fromkeys(("float", "double", "decimal", "number"), "number"),
    **dict.fromkeys(("bool", "boolean"), "boolean"),
    **dict.fromkeys(("string", "str"), "string"),
}


class _Said(Data, frozen=True):
    """One claim about a real parameter, and all the claims that share its line."""

    path: str
    tool: Tool
    claim: ParameterClaim
    parameter: Parameter
    line: list[ParameterClaim]

    def finding(
        self,
        rule: Rule,
        at: Word,
        fault: str,
        help: str,
        fix: Fix | None,
        values: str = "",
        severity: Severity | None = None,
    ) -> Finding:
        name = self.parameter.name
        return rule.at(
            at.span(self.path),
            f"`{name}` of {self.tool.name} {fault}",
            help,
            subject=self.tool.name,
            about=f"{name} {values}".strip(),
            severity=severity,
            related=[self.parameter.span.labelled("declared")],
            fix=fix,
        )

    def sharing(self, word: Word | None, field: str) -> list[tuple[ParameterClaim, Parameter | None]]:
        """The claims that the one word speaks for."""
        return [
            (each, self.tool.parameter(each.name.text)) for each in self.line if getattr(each, field) == word
        ]


@check(rules.TYPE_DRIFT, rules.REQUIRED_DRIFT, rules.DEFAULT_DRIFT, rules.VALUE_DRIFT)
def details(page: Page, tools: Tools, evidence: Evidence) -> Results:
    for tool, listed in comparable_lists(page, tools, evidence):
        if listed.is_example or listed.of_items:
            continue
        by_line: dict[int, list[ParameterClaim]] = {}
        for claim in listed.parameters:
            by_line.setdefault(claim.name.line, []).append(claim)
        for claim in listed.parameters:
            if parameter := tool.parameter(claim.name.text):
                said = _Said(page.path, tool, claim, parameter, by_line[claim.name.line])
                yield from (*_type(said), *_requiredness(said), *_default(said), *_values(said))


def _kind(type_name: str) -> str | None:
    return _KINDS.get(type_name.strip("`*? ").lower())


def _type(said: _Said) -> Iterator[Finding]:
    written, actual = said.claim.type, said.parameter.type
    if not written or not _kind(written.text) or not _kind(actual) or _kind(written.text) == _kind(actual):
        return
    all_agree = all(each and _kind(each.type) == _kind(actual) for _, each in said.sharing(written, "type"))
    fix = (
        rewrite(written.span(said.path), cells.type_like(written.text, said.parameter)) if all_agree else None
    )
    fault = f"has the type {actual}, but this says {written.text.strip('`*')}"
    yield said.finding(rules.TYPE_DRIFT, said.claim.name, fault, f"write {actual.rstrip('?')}", fix)


def _requiredness(said: _Said) -> Iterator[Finding]:
    claim, parameter = said.claim, said.parameter
    if claim.is_required is False and parameter.is_required:
        fault = f"is documented as optional, but {parameter.required_because}"
        yield said.finding(rules.REQUIRED_DRIFT, claim.name, fault, "mark it as required", _turned(said))
    elif claim.is_required and _works_when_left_out(parameter):
        fault = f"is documented as required, but defaults to {parameter.default}"
        yield said.finding(
            rules.REQUIRED_DRIFT, claim.name, fault, "mark it as optional", _turned(said), "optional", "info"
        )


def _works_when_left_out(parameter: Parameter) -> bool:
    """A method may well refuse the null, zero or false that it is given by default."""
    value = parameter.default_value
    return (
        not parameter.is_required
        and value is not None
        and not defaults.is_sentinel(value)
        and value.text not in ("0", "false")
    )


def _turned(said: _Said) -> Fix | None:
    written, is_required = said.claim.required, said.parameter.is_required
    if not written or not all(
        each and each.is_required == is_required for _, each in said.sharing(written, "required")
    ):
        return None
    text = "" if written.text == "?" else cells.yes_or_no_like(written.text, is_yes=is_required)
    return Fix(
        "Mark it as required" if is_required else "Mark it as optional",
        rewrite(written.span(said.path), text).edits,
    )


def _default(said: _Said) -> Iterator[Finding]:
    claim, actual = said.claim, said.parameter.default_value
    stated = defaults.literal(claim.default) if claim.default else None
    if not stated or not actual or not claim.default_at or not defaults.differs(stated, said.parameter):
        return
    # "Default: root" may only describe "/".
    if (
        claim.is_default_in_prose
        and stated.kind == "name"
        and actual.kind == "string"
        and not actual.text.isalpha()
    ):
        return
    shown = f'"{actual.text}"' if actual.kind == "string" else actual.text
    text = _corrected_default(said)
    fix = rewrite(claim.default_at.span(said.path), text) if text else None
    fault = f"defaults to {shown}, but this says {claim.default.strip('`')}"
    yield said.finding(
        rules.DEFAULT_DRIFT, claim.default_at, fault, f"write {shown}", fix, f"{stated.text} {actual.text}"
    )


def _corrected_default(said: _Said) -> str | None:
    texts = []
    for claim, parameter in said.sharing(said.claim.default_at, "default_at"):
        written = defaults.without_note(claim.default)
        stated = defaults.literal(written)
        if not parameter or not parameter.default_value or not stated:
            return None
        text = (
            cells.default_like(written, parameter.default_value)
            if defaults.differs(stated, parameter)
            else written
        )
        if text is None:
            return None
        texts.append(text + claim.default[len(written) :])
    return texts[0] if len(set(texts)) == 1 else ", ".join(texts)


def _values(said: _Said) -> Iterator[Finding]:
    members = said.parameter.values
    known = set(map(fold, members))
    strays = [each for each in said.claim.values if fold(each.text) not in known]
    if not members or 2 * len(strays) > len(said.claim.values):
        return
    for stray in strays:
        if stray.text != "null" and not said.tool.parameter(stray.text):
            help = suggesting(likely_meant(stray.text, members), f"it is one of {some_of([*members])}")
            yield said.finding(
                rules.VALUE_DRIFT, stray, f"has no value `{stray.text}`", help, None, stray.text
            )


@check(rules.TABLE_SHAPE)
def table_shapes(page: Page, tools: Tools) -> Results:
    for row in page.claims.ragged:
        if page.is_named or row.is_about_tools:
            help = (
                "add the missing cell"
                if row.cells < row.header_cells
                else "write \\| for a pipe inside a cell"
            )
            message = f"this row has {counted(row.cells, 'cell')} under a header of {row.header_cells}"
            fix = _filled(page, tools, row) if row.cells < row.header_cells else _escaped(page, row)
            yield rules.TABLE_SHAPE.at(Span(page.path, row.line), message, help, subject=row.tool, fix=fix)


def _escaped(page: Page, row: RaggedRow) -> Fix | None:
    """GitHub ends a cell at a pipe even inside code, which no author means."""
    passage = Passage(page.lines[row.line - 1], row.line)
    pipes = [
        offset
        for span in passage.spans
        for offset in range(span.start, span.end)
        if passage.text[offset] == "|" and passage.text[offset - 1] != "\\"
    ]
    if row.cells - len(pipes) != row.header_cells:
        return None
    return Fix(
        "Escape the pipes", tuple(inserting(page.path, row.line, offset + 1, "\\") for offset in pipes)
    )


def _filled(page: Page, tools: Tools, row: RaggedRow) -> Fix | None:
    tool = tools.get(row.tool or "")
    for listed in page.claims.parameter_lists:
        if tool and listed.form == "table" and listed.line < row.line <= listed.last_line:
            named = [
                tool.parameter(each.name.text) for each in listed.parameters if each.name.line == row.line
            ]
            real = [each for each in named if each]
            if real and len(real) == len(named):
                edit = missing_cell(page, listed, row_of(row.line, page.lines[row.line - 1]), real)
                return Fix("Add the missing cell", (edit,)) if edit else None
    return None
