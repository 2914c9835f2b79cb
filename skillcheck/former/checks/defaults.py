"""Whether a documented default and a C# default say the same."""

import math
import re
from functools import lru_cache

from skillcheck.former.readers.csharp.model import Parameter, Value

_NUMBER = re.compile(r"([-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?)[fdml]?", re.IGNORECASE | re.ASCII)
_ONE_WORD = re.compile(r"[\w./#-]*\w[\w./#-]*", re.ASCII)
# Words that describe a default and are not one.
_DESCRIPTIVE = re.compile(
    r"(?i)auto\w*|current|default|required|none|empty|n/a|inherit\w*|unchanged|varies|all"
)


@lru_cache(maxsize=1024)
def literal(written: str) -> Value | None:
    """What the docs give as the default; None for prose, or for a dash that claims nothing."""
    text = re.sub(r"\s+[(（].*[)）]$", "", written.strip())
    is_code = text.startswith("`") and text.endswith("`") and text.count("`") == 2
    text = text[1:-1] if is_code else text
    if re.fullmatch(r""""[^"]*"|'[^']*'""", text):
        return Value("string", text[1:-1].replace("\\|", "|"))
    if number := _NUMBER.fullmatch(text):
        return Value("number", number[1])
    if text.lower() in ("true", "false", "null"):
        return Value("null" if text.lower() == "null" else "bool", text.lower())
    if _ONE_WORD.fullmatch(text) and not _DESCRIPTIVE.fullmatch(text):
        return Value("name", text)
    return None


def differ(documented: Value, parameter: Parameter, actual: Value) -> bool:
    if _is_sentinel(actual) or actual.kind not in ("string", "number", "bool", "name"):
        return False  # the method supplies the default that takes effect
    text = documented.text
    if documented.kind == "null":
        return actual.text not in ("0", "false")
    if text.rpartition(".")[2] == (parameter.written or "").rpartition(".")[2]:
        return False
    if actual.kind == "name":
        is_enum = (
            actual.text.rpartition(".")[0].rpartition(".")[2] == parameter.type.rstrip("?").rpartition(".")[2]
        )
        is_builtin = parameter.type.islower()
        return (
            is_enum
            and not is_builtin
            and documented.kind != "number"
            and not actual.text.lower().endswith("." + text.lower())
        )
    if actual.kind == "number":
        number = _NUMBER.fullmatch(text)
        return (
            not math.isclose(float(number[1]), float(actual.text), rel_tol=1e-6)
            if number
            else documented.kind == "bool"
        )
    if actual.kind == "bool":
        return text.lower() == str(actual.text != "true").lower()
    return actual.text.lower() not in (
        text.lower(),
        text.lower().replace("\\\\", "\\"),
        text.lower().replace("\\n", "\n"),
    )


def _is_sentinel(value: Value) -> bool:
    return value.kind == "null" or value.text in ("", "-1")


def spelt_like(written: str, actual: Value) -> str | None:
    """The C# default in the style of the cell that it replaces."""
    text = actual.text.rpartition(".")[2] if actual.kind == "name" else actual.text
    if re.search(r'[`"\n<]', text):
        return None
    bare = written.strip("`")
    if actual.kind == "string" and (
        bare[:1] in "\"'" or bare.lower() == "null" or literal(text) != Value("name", text)
    ):
        text = f'"{text}"'
    text = text.replace("|", "\\|")
    return f"`{text}`" if written.startswith("`") else text
