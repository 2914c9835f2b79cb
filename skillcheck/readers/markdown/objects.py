"""The keys of an object in an example, whether it is JSON, JavaScript, Python or only a sketch."""

from collections.abc import Iterator

from msgspec.structs import replace

from skillcheck.model.data import Data
from skillcheck.model.patterns import pattern

_TOKEN = pattern(
    r"""(?P<comment>//[^\n]*|(?<!\S)\#\s[^\n]*|/\*.*?\*/)"""
    r"""|(?P<string>"{3}(?s:.*?)"{3}|'{3}(?s:.*?)'{3}|"(?>[^"\\\n]|\\.)*+"|'(?>[^'\\\n]|\\.)*+'|`[^`]*+`)"""
    r"|\.\.\.\w*|[=!<>]=|=>|\*\*|[\w$]+|\S"
)
_NAME = pattern(r"""["']?([A-Za-z_][A-Za-z0-9_]*)["']?""")
_CLOSES = {"(": ")", "[": "]", "{": "}"}
_DEEPEST = 16
_MOST_TOKENS = 4000


class Key(Data, frozen=True):
    """`("results", "name")` is `name` in `results`, or in each of its items."""

    path: tuple[str, ...]
    offset: int
    # Whether `:` or `=` follows it, and whether `?` does.
    has_value: bool
    is_optional: bool
    # The first token of its value, and that token's offset.
    value: str = ""
    value_offset: int = 0


class _Token(Data, frozen=True):
    text: str
    offset: int


def _bracketed(text: str, start: int) -> list[_Token]:
    """From the bracket at start to its partner, or to wherever the text gives out."""
    tokens: list[_Token] = []
    depth = 0
    for match in _TOKEN.finditer(text, start):
        if match.lastgroup == "comment":
            continue
        token = match[0]
        tokens.append(_Token(token, match.start()))
        if token in _CLOSES:
            depth += 1
        elif token in (")", "]", "}"):
            depth -= 1
        if not 0 < depth <= _DEEPEST or len(tokens) > _MOST_TOKENS:
            break
    return tokens


def keys(text: str, start: int = 0) -> Iterator[Key]:
    """The keys within the bracket at start. Those of an object that opens a call count as the call's own."""
    tokens = [*_bracketed(text, start), _Token("}", len(text)), _Token("", len(text)), _Token("", len(text))]
    # For each open bracket: whether it can hold keys, and the key whose value is being read.
    can_hold: list[bool] = []
    current: list[str] = []
    for index, token in enumerate(tokens[:-3]):
        if token.text in _CLOSES:
            is_a_later_argument = tokens[0].text == "(" and current == [""] and tokens[index - 1].text == ","
            can_hold.append(_can_hold_keys(tokens, index) and not is_a_later_argument)
            current.append("")
        elif token.text in (")", "]", "}"):
            del can_hold[-1:], current[-1:]
        elif token.text == "," and current:
            current[-1] = ""
        elif can_hold and can_hold[-1] and (key := _key_at(tokens, index)):
            current[-1] = key.path[0]
            if _is_plainly_nested(can_hold, current):
                yield replace(key, path=tuple(filter(None, current)))


def _can_hold_keys(tokens: list[_Token], index: int) -> bool:
    bracket = tokens[index].text
    return bracket == "{" or (bracket == "(" and (index == 0 or tokens[index - 1].text == "dict"))


def _is_plainly_nested(can_hold: list[bool], current: list[str]) -> bool:
    """Every object around it is the value of a key, or an argument of the call itself."""
    outer = list(zip(can_hold, current, strict=True))[:-1]
    if outer and not outer[0][1] and len(outer) > 1 and not outer[1][0]:
        return False
    return all(key or not holds for holds, key in outer[1:])


def _key_at(tokens: list[_Token], index: int) -> Key | None:
    before, token, after, value = tokens[index - 1 : index + 3]
    name = _NAME.fullmatch(token.text)
    if not name or before.text not in ("{", "(", ","):
        return None
    offset = token.offset + name.start(1)
    if after.text in (":", "="):
        return Key((name[1],), offset, True, False, value.text, value.offset)
    is_bare_word = name[1] == token.text
    if is_bare_word and after.text in (",", "}", ")", "?", "[", "{", "(", "/"):
        return Key((name[1],), offset, False, after.text == "?")
    return None


def end_of(text: str, start: int) -> int:
    """The offset after the partner of the bracket at start."""
    last = _bracketed(text, start)[-1]
    return last.offset + len(last.text)
