"""Calls in examples, in whichever language: each is a name, the slot that it stands in, and arguments."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from skillcheck.claims.code import Code
from skillcheck.claims.consulting import Consulted
from skillcheck.config import vocabulary
from skillcheck.config.schema import Wording
from skillcheck.model.data import Data
from skillcheck.model.patterns import pattern
from skillcheck.readers.markdown import objects
from skillcheck.readers.markdown.objects import Key

_NAME = r"[A-Za-z][A-Za-z0-9]*+(?>(?:_|[.-])[A-Za-z0-9]++)*+"
# callTool("lamp_find"
_BY_FUNCTION = pattern(rf"""\(\s*(["'])({_NAME})\1\s*(?:(?=\))|,\s*)""")
_WORD_BACKWARDS = pattern(r"\s*(\w+)")
# lamp_find( or Tools.lamp_find(, read backwards from the bracket
_CALLEE_BACKWARDS = pattern(r"[\w.-]*[A-Za-z]")
# "tool": "lamp_find"
_BY_KEY = pattern(
    lambda: rf"""(?<!\w)({"|".join(vocabulary.phrases("name_keys"))})["']?\s*:\s*["']({_NAME})["']"""
)
# <tool name="lamp_find"> ... <arg name="limit">
_BY_TAG = pattern(rf"""<((?:\w+:)?(?:tool|invoke|call|function)\w*)\s+name=["']({_NAME})["']\s*>""")
_ARGUMENT_TAG = pattern(r"""<(?:\w+:)?(?:arg|param)\w*\s+name=["'](\w+)["']""")
# mcp__lantern__lamp_find
_BY_SERVER = pattern(rf"mcp__([\w-]+?)__({_NAME})(?![\w*])")
# lamp_find limit=5, or lamp_find {name, limit}
_LEADING = pattern(rf"^[ \t>]*+({_NAME})(?: +(?=\{{)|(?: +| *\n +)(?=[A-Za-z_]\w*=(?!=)))", re.MULTILINE)
_PAIR = pattern(r"""(?:[ \t]|\\\n|\n(?= ))+([A-Za-z_]\w*)=(?:"[^"]*"|'[^']*'|\[[^\]]*\]|\{[^}]*\}|\S*)""")
# lantern run lamp_find --limit 5
_COMMAND = pattern(
    r"^[ \t]*+(?:\$ )?([\w./@-]+(?: [A-Za-z][\w.@/-]*){1,3})((?:\\\n|[^\n|&;#])*)", re.MULTILINE
)
_FLAG = pattern(r""""[^"]*"|'[^']*'|(?<!\S)--([A-Za-z][\w-]*)""")
# lamp_find?verbose=1, after /skill/
_END_OF_ROUTE = r"([a-z][a-z0-9]*(?:[_-][a-z0-9]+)+)(?![\w/*<{-]|\.\w)(?:\?[\w=&]*)?"
# What may stand between a URL and its JSON body.
_BEFORE_BODY = pattern(
    r"""["'`]?[^{}`\n]{0,120}?(?:\\\n[^{}`\n]{0,120}?){0,4}(?:-d|--data[\w-]*|-Body|json=)\s*["']?(?=\{)"""
    r"|[ \t]+(?=\{)|\n(?=\{)"
)
_LONGEST_OBJECT = 2000


class Call(Data, frozen=True):
    name: str
    offset: int
    slot: str
    arguments: list[Key]
    are_flags: bool = False
    # Where the whole call starts, and its opening bracket.
    start: int = 0
    bracket: int = 0


class Calls:
    """Arguments are read only for a real tool."""

    def __init__(self, lexicon: Consulted, wording: Wording, path: str) -> None:
        self._lexicon = lexicon
        self._path = path
        self._route_marks = [
            each for each in dict.fromkeys(("/tool/", "/tools/", "/skill/", wording.route)) if each
        ]

    def find(self, code: Code) -> Iterator[Call]:
        text = code.passage.text
        if code.kind != "span":
            yield from self._by_tag(text)
            yield from self._by_route(text)
            yield from self.by_server(text)
        if code.kind == "markup":
            return
        yield from self._direct(code)
        yield from self.by_function(text, has_arguments=code.kind != "csharp")
        if code.kind != "csharp":
            yield from self._by_key(text)
        if code.kind in ("span", "plain", "shell"):
            yield from self._leading(text)
            yield from self._commands(text)

    def by_function(self, text: str, *, has_arguments: bool = True) -> Iterator[Call]:
        for match in _BY_FUNCTION.finditer(text):
            bracket = match.start()
            caller = _WORD_BACKWARDS.match(text[max(bracket - 60, 0) : bracket][::-1])
            if not caller:
                continue
            arguments = []
            if has_arguments and self._lexicon.real(match[2]):
                is_object = text.startswith("{", match.end())
                arguments = _unwrapped(_valued(text, match.end() if is_object else bracket))
            yield Call(
                match[2],
                match.start(2),
                f"call {caller[1][::-1]}",
                arguments,
                False,
                bracket - caller.end(),
                bracket,
            )

    def _direct(self, code: Code) -> Iterator[Call]:
        text = code.passage.text
        bracket = -1
        while (bracket := text.find("(", bracket + 1)) >= 0:
            callee = _CALLEE_BACKWARDS.match(text[max(bracket - 100, 0) : bracket][::-1])
            if callee and (call := self._direct_call(code, bracket - callee.end(), bracket)):
                yield call

    def _direct_call(self, code: Code, start: int, bracket: int) -> Call | None:
        text = code.passage.text
        name = text[start:bracket]
        qualifier = ""
        if not self._lexicon.real(name):
            qualifier, _, name = name.rpartition(".")
        before = text[text.rfind("\n", 0, start) + 1 : start].strip()
        if qualifier and (self._lexicon.is_class(qualifier) or code.kind != "csharp"):
            slot = f"via {qualifier}"
        elif code.kind == "csharp" or before.endswith((".", "def", "function", "new")):
            return None
        elif code.kind == "span":
            slot = f"span {self._path}"
        else:
            slot = f"{code.kind} {self._path} {before if code.kind == 'plain' else ''}"
        takes_arguments = self._lexicon.real(name) and code.kind != "csharp"
        arguments = _valued(text, bracket) if takes_arguments else []
        return Call(name, bracket - len(name), slot, arguments, False, start, bracket)

    def _by_key(self, text: str) -> Iterator[Call]:
        for match in _BY_KEY.finditer(text):
            key, name = match.groups()
            is_telling = key.lower().startswith(("tool", "skill"))
            if not is_telling and not vocabulary.says(
                text[max(match.start() - 200, 0) : match.end() + 200], "argument_keys"
            ):
                continue
            keys = _valued(text, _opening_brace(text, match.start()))
            holder = next((each for each in keys if _holds_arguments(each)), None)
            if holder or is_telling:
                yield Call(name, match.start(2), f"key {key}", _within(keys, holder) if holder else [])

    def _by_tag(self, text: str) -> Iterator[Call]:
        for match in _BY_TAG.finditer(text) if " name=" in text else ():
            end = text.find(f"</{match[1]}>", match.end())
            tags = _ARGUMENT_TAG.finditer(text, match.end(), max(end, 0))
            yield Call(match[2], match.start(2), f"tag {match[1]}", [_named(each) for each in tags])

    def _by_route(self, text: str) -> Iterator[Call]:
        for mark in self._route_marks:
            for match in re.finditer(re.escape(mark) + _END_OF_ROUTE, text) if mark in text else ():
                body = _BEFORE_BODY.match(text, match.end())
                yield Call(
                    match[1], match.start(1), f"route {mark}", _valued(text, body.end()) if body else []
                )

    def by_server(self, text: str) -> Iterator[Call]:
        for match in _BY_SERVER.finditer(text) if "mcp__" in text else ():
            arguments = _valued(text, match.end()) if text.startswith("(", match.end()) else []
            yield Call(match[2], match.start(2), f"server {match[1]}", arguments)

    def _leading(self, text: str) -> Iterator[Call]:
        for match in _LEADING.finditer(text):
            if text.startswith("{", match.end()):
                yield Call(match[1], match.start(1), "braces", list(objects.keys(text, match.end())))
                continue
            arguments = []
            offset = match.end(1)
            while pair := _PAIR.match(text, offset):
                arguments.append(_named(pair))
                offset = pair.end()
            yield Call(match[1], match.start(1), "pairs", arguments)

    def _commands(self, text: str) -> Iterator[Call]:
        """Any word after the program's name may be the tool."""
        for match in _COMMAND.finditer(text):
            words = match[1].split(" ")
            for index in range(1, len(words)):
                before = " ".join(words[:index])
                name = words[index].rstrip(".")
                call = Call(name, match.start(1) + len(before) + 1, f"command {before}", [])
                if self._lexicon.real(call.name):
                    yield _with_command_arguments(call, text, *match.span(2))
                    break
                yield call


def _with_command_arguments(call: Call, text: str, start: int, end: int) -> Call:
    """An object straight after the first option holds them all. Otherwise each option is one."""
    flags = [_named(each) for each in _FLAG.finditer(text, start, end) if each[1]]
    brace = text.find("{", start, end)
    if brace >= 0 and (
        not flags or (vocabulary.means(flags[0].path[0], "argument_keys") and len(flags) == 1)
    ):
        return replace(call, arguments=_valued(text, brace))
    return replace(call, arguments=flags, are_flags=True)


def _named(match: re.Match[str]) -> Key:
    return Key((match[1],), match.start(1), True, False)


def _valued(text: str, start: int) -> list[Key]:
    """In a call, a bare word is a variable."""
    if not text.startswith(("{", "("), start):
        return []
    keys = []
    for key in objects.keys(text, start):
        if key.has_value:
            keys += [key, *_keys_in_string(key)]
    return keys


def _keys_in_string(key: Key) -> list[Key]:
    """A batch's items are often JSON in a string."""
    inside = key.value.lstrip("\"'")
    if not inside.lstrip().startswith("[") or "{" not in inside or inside == key.value:
        return []
    start = key.value.index("[")
    return [
        replace(each, path=key.path + each.path, offset=key.value_offset + each.offset)
        for each in objects.keys(key.value[:-1], start)
        if each.has_value
    ]


def _holds_arguments(key: Key) -> bool:
    return len(key.path) == 1 and key.value == "{" and vocabulary.means(key.path[0], "argument_keys")


def _within(keys: list[Key], holder: Key) -> list[Key]:
    """A JSON schema has them one level further down."""
    inner = [
        replace(each, path=each.path[1:]) for each in keys if each.path[0] == holder.path[0] and each.path[1:]
    ]
    is_schema = {("type",), ("properties",)} <= {each.path for each in inner}
    return _within(inner, Key(("properties",), 0, True, False)) if is_schema else inner


def _unwrapped(keys: list[Key]) -> list[Key]:
    """call_tool("lamp_find", arguments={...})"""
    holder = next((each for each in keys if _holds_arguments(each) and each.path[0] == "arguments"), None)
    return _within(keys, holder) if holder else keys


def _opening_brace(text: str, offset: int) -> int:
    depth = 0
    for index in range(offset - 1, max(offset - _LONGEST_OBJECT, 0) - 1, -1):
        depth += (text[index] == "}") - (text[index] == "{")
        if depth < 0:
            return index
    return len(text)
