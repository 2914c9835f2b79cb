"""Names what is wrong in a header that is not YAML, and mends it so that the rest can still be judged."""

import re
from collections.abc import Iterator

import yaml

from skillcheck.readers.frontmatter.model import OWN_KEYS, Correction, Trait
from skillcheck.readers.frontmatter.quoting import quoted
from skillcheck.readers.yaml_nodes import BadYaml, compose

_KEY = re.compile(r"""(["']?\w[\w .-]*+["']?)[ \t]*:(?!//)([ \t]*)(.*)""")
_PAIR = re.compile(r"([ \t]*(?:- )?[\w.-]+:[ \t]+)(\S.*)")
_UNPRINTABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x84\x86-\x9f\ufffe\uffff]")
_ENCLOSED = re.compile(r"""(["']).*\1""")
# `"Bake" or "Light"`, whose outer quotes are part of the text
_TWO_QUOTATIONS = re.compile(r"""(["'])[^"']*\S\1\W.*\s\1[^"']+\1""")
_QUOTE_IT = "put the value in quotes"


def mend(header: str, first_line: int) -> tuple[str, list[Trait]]:
    """The mended header has its keys on the same lines."""
    traits = []
    if odd := _UNPRINTABLE.search(header):
        line = first_line + header.count("\n", 0, odd.start())
        traits.append(
            Trait("unprintable", line, f"there is a control character, U+{ord(odd[0]):04X}", "delete it")
        )
    mended: list[str] = []
    for lines in _fields(_UNPRINTABLE.sub("?", header)):
        if problem := _problem(lines):
            trait, lines = _mend_field(lines, first_line + len(mended), problem)
            traits.append(trait)
        mended += lines
    return "\n".join(mended), traits


def _fields(header: str) -> Iterator[list[str]]:
    lines: list[str] = []
    for line in header.split("\n"):
        if lines and _KEY.match(line):
            yield lines
            lines = []
        lines.append(line)
    yield lines


def _problem(lines: list[str]) -> BadYaml | None:
    try:
        node = compose("\n".join(lines))
    except BadYaml as error:
        return error
    return None if node is None or isinstance(node, yaml.MappingNode) else BadYaml("expected `key: value`")


def _mend_field(lines: list[str], line: int, problem: BadYaml) -> tuple[Trait, list[str]]:
    pair = _KEY.match(lines[0])
    key = pair[1] if pair else ""
    spaced = [re.sub(r"^[ \t]+", lambda indent: indent[0].replace("\t", "  "), each) for each in lines]
    if spaced != lines and not _problem(spaced):
        return _changed(
            "tab-indent", "a tab indents this line", "indent with spaces", key, line, lines, spaced
        )
    requoted = [_requoted(each) for each in spaced]
    if requoted != spaced and not _problem(requoted):
        value = next(old for old, new in zip(spaced, requoted, strict=True) if old != new).split(":", 1)[1]
        cause = (
            f"starts with {value.strip()[0]}" if value.strip()[0] in "[{@`" else "holds a colon and a space"
        )
        return _changed("unquoted", f"an unquoted value {cause}", _QUOTE_IT, key, line, lines, requoted)
    if pair and not pair[2] and pair[3] and not _problem(apart := [f"{key}: {pair[3]}", *lines[1:]]):
        return _changed("invalid-yaml", f"no space follows `{key}:`", "add one", key, line, lines, apart)
    return _as_text(lines, line, pair, problem)


def _requoted(line: str) -> str:
    """The one repair that Codex and Claude Code both make."""
    pair = _PAIR.fullmatch(line.rstrip(" \t"))
    if not pair or pair[2][0] in "\"'|>":
        return line
    has_colon = re.search(r":\s", re.split(r"\s#", pair[2])[0])
    is_broken = (pair[2][0] in "[{@`" or has_colon) and _problem([f"key: {pair[2]}"])
    return pair[1] + quoted(pair[2]) if is_broken else line


def _changed(
    trait: str, message: str, help: str, key: str, line: int, old: list[str], new: list[str]
) -> tuple[Trait, list[str]]:
    first, *_, last = [n for n in range(len(old)) if old[n] != new[n]] * 2
    fix = Correction(line + first, line + last, "\n".join(new[first : last + 1]))
    return Trait(trait, line + first, message, help, fix, key), new


def _as_text(
    lines: list[str], line: int, pair: re.Match[str] | None, problem: BadYaml
) -> tuple[Trait, list[str]]:
    """Takes the whole field for the text that it was meant as."""
    at = line + min(problem.line, len(lines)) - 1
    message = f"the header is not valid YAML: {problem.reason}"
    blank = [""] * (len(lines) - 1)
    if not pair:
        return Trait("invalid-yaml", at, message, "write each field as `key: value`"), ["", *blank]
    key, value = pair[1], pair[3].strip()
    last = max(n for n, each in enumerate(lines) if each.strip() and not each.startswith("#"))
    more = lines[1 : last + 1]
    text = " ".join(each.strip() for each in (value, *more) if each.strip())
    mended = f"{key}: {quoted(text[1:-1] if _is_enclosed(text) else text)}"
    if not _is_prose(value, more):
        if not value and more and key not in OWN_KEYS:  # a collection, which text would misrepresent
            mended = f"{key}:"
        return Trait("invalid-yaml", at, message, "correct the YAML", None, key), [mended, *blank]
    fix = Correction(line, line + last, mended) if _has_one_meaning(text) else None
    if value[0] in "*&!|>%" and not more:
        trait = Trait("indicator", line, f"an unquoted value starts with {value[0]}", _QUOTE_IT, fix, key)
    else:
        trait = Trait("invalid-yaml", line if fix else at, message, _QUOTE_IT, fix, key)
    return trait, [mended, *blank]


def _is_enclosed(text: str) -> bool:
    return bool(_ENCLOSED.fullmatch(text)) and not _TWO_QUOTATIONS.fullmatch(text)


def _is_prose(value: str, more: list[str]) -> bool:
    is_block_indicator = re.fullmatch(r"[|>][-+\d]*", value)
    return bool(value) and not is_block_indicator and all(each[:1] in " \t" for each in more)


def _has_one_meaning(text: str) -> bool:
    """Which backslashes are escapes, or where an open bracket should close, only the author knows."""
    if re.search(r"""\\["\\]|''""", text):
        return False
    return text[0] not in "\"'[{" or text.count(text[0]) > 1
