"""What a C# file holds, as far as a scan can tell."""

from collections.abc import Iterator

from skillcheck.model.patterns import pattern
from skillcheck.model.spans import Word
from skillcheck.model.text import as_utf8
from skillcheck.readers.csharp import lexing
from skillcheck.readers.csharp.directives import find_directives
from skillcheck.readers.csharp.model import Hint, Outline

# `lamp_create` or `lamp-create`
_NAME = rb"[A-Za-z][A-Za-z0-9]*+(?>[_-][A-Za-z0-9]++)++"
_NAME_STRING = pattern(rb'"(%b)"' % _NAME)
_NAME_IN_SENTENCE = pattern(rb"(?<=[ `'])%b(?![/\\=]|\.\w)" % _NAME)
_SYMBOL = pattern(r"\w+")
_CONTEXT = 40


def read(data: bytes, _: None) -> Outline:
    code = as_utf8(data)
    return Outline(
        tuple(map(bytes.decode, _NAME_STRING.findall(code))), tuple(_hints(code)), _foreign_symbols(code)
    )


def _hints(code: bytes) -> Iterator[Hint]:
    cursor = lexing.Cursor(code)
    for offset, string in lexing.sentences_with_names(code):
        for match in _NAME_IN_SENTENCE.finditer(string):
            start, end = match.span()
            before = string[max(start - _CONTEXT, 0) : start].decode(errors="ignore")
            after = string[end : end + _CONTEXT].decode(errors="ignore")
            yield Hint(Word(match[0].decode(), *cursor.at(offset + start)), before, after)


def _foreign_symbols(code: bytes) -> tuple[Word, ...]:
    tested: dict[str, Word] = {}
    own = {"true", "false"}
    cursor = lexing.Cursor(code)
    for directive in find_directives(code):
        if directive.keyword == "define":
            own.add(directive.argument.strip())
        elif directive.keyword in ("if", "elif"):
            line, column = cursor.at(directive.argument_start)
            for match in _SYMBOL.finditer(directive.argument):
                tested.setdefault(match[0], Word(match[0], line, column + match.start()))
    return tuple(symbol for name, symbol in tested.items() if name not in own)
