"""What the editor can ask about one place in a file."""

from lsprotocol import types

from skillcheck.analysis import Analysis
from skillcheck.catalog.lookup import Tools
from skillcheck.checks import RULES
from skillcheck.cli.explain import explanation
from skillcheck.cli.lsp.messages import Messages
from skillcheck.model.errors import Unknown
from skillcheck.model.findings import Finding
from skillcheck.model.patterns import pattern

_NAME = pattern(r"[A-Za-z0-9]+(?:(?:_|[.-])[A-Za-z0-9]+)*")


class Answers:
    def __init__(self, analysis: Analysis, findings: list[Finding], path: str, encoding: str) -> None:
        self._analysis = analysis
        self._path = path
        self._findings = [each for each in findings if each.span.path == path]
        self._messages = Messages(analysis, encoding)

    def actions(self, asked: types.Range) -> list[types.CodeAction]:
        on_those_lines = [
            each for each in self._findings if asked.start.line < each.span.line <= asked.end.line + 1
        ]
        return [action for each in on_those_lines if (action := self._messages.action(each))]

    def hover(self, position: types.Position) -> types.Hover | None:
        ranges = [(each.rule, self._messages.range(each.span)) for each in self._findings]
        rules = [RULES[rule] for rule, around in ranges if around.start <= position <= around.end]
        texts = dict.fromkeys(f"**{rule.id}**: {rule.summary}. {explanation(rule)}" for rule in rules)
        return (
            types.Hover(types.MarkupContent(types.MarkupKind.Markdown, "\n\n".join(texts))) if texts else None
        )

    def definition(self, position: types.Position) -> list[types.Location]:
        """Of the tool whose name stands there."""
        line = self._analysis.files.line(self._path, position.line + 1)
        offset = self._messages.column(self._path, position) - 1
        words = [match[0] for match in _NAME.finditer(line) if match.start() <= offset <= match.end()]
        try:
            tools = Tools(self._analysis)
        except Unknown:
            return []
        # The name may follow that of a client, as in `client.lamp_find`.
        found = [tools.get(word) or tools.get(word.rpartition(".")[2]) for word in words]
        return [self._messages.location(tool.origin.span) for tool in found if tool]
