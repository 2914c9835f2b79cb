"""Whether a documented default and a C# default say the same."""

import math
import re
from functools import lru_cache

from skillcheck.config import vocabulary
from skillcheck.model.patterns import pattern
from skillcheck.model.tools import Parameter, Value

_NUMBER = pattern(r"([-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?)[fdml]?", re.IGNORECASE | re.ASCII)
_QUOTED = pattern(r""""[^"]*"|'[^']*'""")
_ONE_WORD = pattern(r"[\w./#-]*\w[\w./#-]*", re.ASCII)
_NOTE_AFTER = pattern(r"\s+[(（].*[)）]$")


def without_note(written: str) -> str:
    return _NOTE_AFTER.sub("", written.strip())


@lru_cache(maxsize=1024)
def literal(written: str) -> Value | None:
    """What the docs give as the default; None for prose, or for a dash that claims nothing."""
    text = without_note(written)
    is_code = text.startswith("`") and text.endswith("`") and text.count("`") == 2
    if is_code:
        text = text[1:-1]
    if _QUOTED.fullmatch(text):
        return Value("string", text[1:-1].replace("\\|", "|"))
    if number := _NUMBER.fullmatch(text):
        return Value("number", number[1])
    if text.lower() in ("true", "false"):
        return Value("bool", text.lower())
    if text.lower() == "null":
        return Value("null", "null")
    is_vague = not is_code and (vocabulary.means(text, "vague_default") or text.lower().startswith("auto"))
    return Value("name", text) if _ONE_WORD.fullmatch(text) and not is_vague else None


def is_sentinel(value: Value) -> bool:
    """The method then supplies the default that takes effect."""
    return value.kind == "null" or value.text in ("", "-1")


def differs(documented: Value, parameter: Parameter) -> bool:
    actual = parameter.default_value
    if actual is None or is_sentinel(actual):
        return False
    if documented.kind == "null":
        return actual.kind in ("string", "number", "bool", "name") and actual.text not in ("0", "false")
    names_the_constant = documented.text.rpartition(".")[2] == (parameter.default or "").rpartition(".")[2]
    if names_the_constant and documented.kind != "number":
        return False
    if actual.kind == "name":
        return _is_another_member(documented, actual, parameter)
    if actual.kind == "number":
        return _is_another_number(documented, actual)
    if actual.kind == "bool":
        return documented.text.lower() == ("false" if actual.text == "true" else "true")
    return actual.kind == "string" and _is_another_string(documented.text.lower(), actual.text.lower())


def _is_another_member(documented: Value, actual: Value, parameter: Parameter) -> bool:
    *_, enum, member = f".{actual.text}".split(".")
    is_own_enum = enum == parameter.type.rstrip("?").rpartition(".")[2] and not enum.islower()
    said = documented.text.rpartition(".")[2].replace("-", "").replace("_", "")
    return is_own_enum and documented.kind != "number" and said.lower() != member.replace("_", "").lower()


def _is_another_number(documented: Value, actual: Value) -> bool:
    if number := _NUMBER.fullmatch(documented.text):
        return not math.isclose(float(number[1]), float(actual.text), rel_tol=1e-6)
    return documented.kind == "bool"


def _is_another_string(documented: str, actual: str) -> bool:
    return actual not in (documented, documented.replace("\\\\", "\\"), documented.replace("\\n", "\n"))
