"""Where a C# file first uses each of some types of Unity, under each `#if` condition."""

import re

from skillcheck.model.patterns import pattern
from skillcheck.model.searching import offsets_of
from skillcheck.model.spans import Word
from skillcheck.model.text import as_utf8
from skillcheck.readers.csharp import conditions, directives, lexing
from skillcheck.readers.csharp.model import Use

# What follows a type and no other name: `T.Member`, `T name`, `T[]`, `<T>` and `typeof(T)`.
_AFTER_A_TYPE = pattern(rb"\s*\.\s*[A-Za-z]|\??\s+[A-Za-z_@]|\[\]|>|\)")
# After a dot it is a member, unless what stands before the dot is Unity's namespace.
_AS_MEMBER = pattern(rb"(?<!UnityEngine)(?<!UnityEngine\.AI)\.\s*\Z")


def read(data: bytes, names: tuple[str, ...]) -> list[Use]:
    present = [name for name in map(str.encode, names) if _has_word(data, name)]
    if not present or b"UnityEngine" not in data:
        return []
    code = as_utf8(data)
    try:
        stretches, _ = directives.split(code)
    except directives.Unbalanced:
        return []
    bare = lexing.bare_code(code)
    firsts: dict[tuple[bytes, conditions.Condition], int] = {}
    for name in sorted(present):
        for start, end, condition in stretches:
            if (name, condition) not in firsts and (offset := _first_use(bare, name, start, end)):
                firsts[name, condition] = offset
    cursor = lexing.Cursor(code)
    return [
        Use(Word(name.decode(), *cursor.at(offset)), "", False, conditions.written(condition))
        for (name, condition), offset in sorted(firsts.items(), key=lambda pair: pair[1])
    ]


def _has_word(code: bytes, word: bytes) -> bool:
    around = (code[offset - 1 : offset + len(word) + 1] for offset in offsets_of(word, code))
    return any(not each[:1].isalnum() and not each[-1:].isalnum() for each in around)


def _first_use(bare: bytes, name: bytes, start: int, end: int) -> int | None:
    for match in re.compile(rb"%b\b" % re.escape(name)).finditer(bare, start, end):
        before = bare[max(match.start() - 30, 0) : match.start()]
        if before[-1:].isalnum() or before.endswith(b"_") or _AS_MEMBER.search(before):
            continue
        if before.endswith(b"new ") or _AFTER_A_TYPE.match(bare, match.end()):
            return match.start()
    return None
