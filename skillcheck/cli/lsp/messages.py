"""Findings, fixes and places, as the protocol has them."""

from lsprotocol import types

from skillcheck.analysis import Analysis
from skillcheck.engine.edits import Round
from skillcheck.model.findings import Finding
from skillcheck.model.fixes import END, Edit, Fix, Position
from skillcheck.model.spans import Span

_SEVERITIES = {
    "error": types.DiagnosticSeverity.Error,
    "warning": types.DiagnosticSeverity.Warning,
    "info": types.DiagnosticSeverity.Information,
}
# For each way in which a client may count columns: Python's codec, and the bytes in one unit.
_UNITS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}
_START = types.Range(types.Position(0, 0), types.Position(0, 0))

FileChange = types.TextDocumentEdit | types.CreateFile | types.RenameFile | types.DeleteFile


class Messages:
    def __init__(self, analysis: Analysis, encoding: str) -> None:
        self._analysis = analysis
        self._codec, self._unit = _UNITS[encoding]

    def uri(self, path: str) -> str:
        return (self._analysis.snapshot.root / path).as_uri()

    def position(self, path: str, position: Position) -> types.Position:
        line, column = position
        before = self._analysis.files.line(path, line)[: max(column - 1, 0)]
        return types.Position(max(line - 1, 0), len(before.encode(self._codec)) // self._unit)

    def column(self, path: str, position: types.Position) -> int:
        line = self._analysis.files.line(path, position.line + 1)
        before = line.encode(self._codec)[: position.character * self._unit]
        return len(before.decode(self._codec, "ignore")) + 1

    def range(self, span: Span) -> types.Range:
        """A span without a width takes the rest of its line."""
        end = span.column + span.width if span.width else END
        return types.Range(*(self.position(span.path, (span.line, column)) for column in (span.column, end)))

    def location(self, span: Span) -> types.Location:
        return types.Location(self.uri(span.path), self.range(span))

    def diagnostic(self, finding: Finding) -> types.Diagnostic:
        related = [
            types.DiagnosticRelatedInformation(
                self.location(Span(each.path, each.line)), f"{each.label} here"
            )
            for each in finding.related
        ]
        return types.Diagnostic(
            range=self.range(finding.span),
            message=f"{finding.message}\nhelp: {finding.help}",
            severity=_SEVERITIES[finding.severity],
            code=finding.rule,
            source="skillcheck",
            related_information=related,
        )

    def action(self, finding: Finding) -> types.CodeAction | None:
        """An editor cannot edit a BOM as text."""
        fix = finding.fix
        if fix is None or any(edit.start[1] == 0 for edit in fix.edits):
            return None
        return types.CodeAction(
            title=fix.title,
            kind=types.CodeActionKind.QuickFix,
            diagnostics=[self.diagnostic(finding)],
            is_preferred=fix.is_safe,
            edit=self._workspace_edit(fix),
        )

    def _workspace_edit(self, fix: Fix) -> types.WorkspaceEdit:
        round = Round(self._analysis)
        edits: dict[str, list[types.TextEdit]] = {}
        for edit in fix.edits:
            edits.setdefault(self.uri(edit.path), []).append(self._text_edit(edit, round.text_of(edit)))
        if not fix.new_files and not fix.moves:
            return types.WorkspaceEdit(changes=edits)
        changes: list[FileChange] = [types.CreateFile(self.uri(each.path)) for each in fix.new_files]
        edits |= {
            self.uri(each.path): [types.TextEdit(_START, round.content_of(each))] for each in fix.new_files
        }
        for uri, listed in edits.items():
            changes.append(types.TextDocumentEdit(types.OptionalVersionedTextDocumentIdentifier(uri), listed))
        changes += [types.RenameFile(self.uri(old), self.uri(new)) for old, new in fix.moves]
        return types.WorkspaceEdit(document_changes=changes)

    def _text_edit(self, edit: Edit, text: str) -> types.TextEdit:
        start, end = self.position(edit.path, edit.start), self.position(edit.path, edit.end)
        is_crlf = b"\r\n" in self._analysis.content(edit.path)
        return types.TextEdit(types.Range(start, end), text.replace("\n", "\r\n") if is_crlf else text)
