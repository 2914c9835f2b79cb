"""YAML as nodes, which keep the style, the place and the duplicates that loading would lose."""

import re

import yaml

from skillcheck.model import limits
from skillcheck.model.errors import Unreadable

_OPENS = (yaml.SequenceStartEvent, yaml.MappingStartEvent)
_CLOSES = (yaml.SequenceEndEvent, yaml.MappingEndEvent)
_MAY_NEST = ("[", "{", "*", ":", "?", "- ")
_UNSEEN = (
    (r"\n *\t", "a tab indents a line, where YAML takes only spaces"),
    (r"\n[ \w-]*:?[\xa0\u3000]", "a no-break or full-width space stands for a plain one"),
    (r"\n[ \w-]+：", "a full-width colon stands for `:`"),
)


class _Loader(yaml.CBaseLoader if yaml.__with_libyaml__ else yaml.BaseLoader):  # type: ignore[misc]
    def resolve(self, *_: object) -> None:
        """Nothing reads the tags of nodes, and working them out takes a quarter of the time."""


class BadYaml(Unreadable):
    pass


def compose(text: str) -> yaml.Node | None:
    try:
        if sum(map(text.count, _MAY_NEST)) > limits.YAML_DEPTH:
            _within_limits(text)
        node: yaml.Node | None = yaml.compose(text, _Loader)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise BadYaml(_unseen_cause(text, line) or error.problem or "", line) from None
    except yaml.YAMLError:
        raise BadYaml("it holds a control character") from None
    return node


def _unseen_cause(text: str, line: int) -> str | None:
    """The parser's own words do not help where the fault is invisible. It may notice one a line late."""
    near = "\n" + "\n".join(text.split("\n")[max(line - 2, 0) : line])
    return next((cause for sign, cause in _UNSEEN if re.search(sign, near)), None)


def _within_limits(text: str) -> None:
    """libyaml composes by recursion in C, so depth is measured first."""
    depth = aliases = 0
    for event in yaml.parse(text, _Loader):
        depth += isinstance(event, _OPENS) - isinstance(event, _CLOSES)
        aliases += isinstance(event, yaml.AliasEvent)
        if depth > limits.YAML_DEPTH:
            raise Unreadable(f"its YAML is nested deeper than the limit of {limits.YAML_DEPTH}")
        if aliases > limits.YAML_ALIASES:
            raise Unreadable(f"its YAML has more aliases than the limit of {limits.YAML_ALIASES}")


def line_of(node: yaml.Node) -> int:
    return int(node.start_mark.line) + 1
