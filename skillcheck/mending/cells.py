"""A parameter's type, requiredness and default, spelt as the text around them is."""

from skillcheck.claims import defaults
from skillcheck.config import vocabulary
from skillcheck.model.names import fold
from skillcheck.model.tools import Parameter, Value

NO_VALUE = ("-", "—", "–", "")
_JSON_TYPES = {
    **dict.fromkeys(("int", "long", "uint", "ulong", "short", "ushort", "byte"), "integer"),
    **dict.fromkeys(("float", "double", "decimal"), "number"),
    "bool": "boolean",
}


def in_markup_of(sample: str, text: str) -> str:
    marks = sample[: len(sample) - len(sample.lstrip("`*"))]
    return f"{marks}{text}{marks[::-1]}" if sample.endswith(marks[::-1]) else text


def type_like(sample: str, parameter: Parameter) -> str:
    """In JSON's words, if the sample is."""
    name = parameter.type.rstrip("?")
    if sample.strip("`*? ").lower() in _JSON_TYPES.values():
        name = _JSON_TYPES.get(name, name)
    if "<" in name and not sample.startswith("`"):
        return f"`{name}`"
    return in_markup_of(sample, name)


def yes_or_no_like(sample: str, *, is_yes: bool) -> str:
    """The sample's counterpart, in its language and letter case."""
    yes, no = vocabulary.by_language("yes"), vocabulary.by_language("no")
    said = fold(sample) or sample.strip("`* ")
    for language in yes:
        for pair in zip(yes[language], no[language], strict=True):
            if said in (fold(each) or each for each in pair):
                word = pair[0] if is_yes else pair[1]
                return in_markup_of(sample, word.lower() if sample.islower() else word)
    return "Yes" if is_yes else "No"


def default_like(sample: str, value: Value) -> str | None:
    """None if it cannot be written as one plain value."""
    text = value.words[0] if value.kind != "null" else "null"
    if value.kind in ("code", "list", "join") or any(mark in text for mark in '`"\n<'):
        return None
    bare = sample.strip("`")
    is_bare_word = defaults.literal(text) == Value("name", text)
    has_quotes = bare[:1] in "\"'-" or bare.lower() == "null" or defaults.literal(bare) != Value("name", bare)
    if value.kind == "string" and (has_quotes or not is_bare_word):
        text = f'"{text}"'
    text = text.replace("|", "\\|")
    return f"`{text}`" if sample.startswith("`") else text


def default_cell(samples: list[str], parameter: Parameter) -> str:
    """For a new cell: like the samples that have a value, or like those that have none."""
    value = parameter.default_value
    with_value = [each for each in samples if (stated := defaults.literal(each)) and stated.kind != "null"]
    if value is not None and value.kind != "null":
        same_kind = [
            each for each in with_value if (stated := defaults.literal(each)) and stated.kind == value.kind
        ]
        if text := default_like([*same_kind, *with_value, ""][0], value):
            return text
    without = [each for each in samples if each.strip("`") in NO_VALUE]
    nulls = [
        each
        for each in samples
        if each.strip("`") == "null" and value is not None and not parameter.is_required
    ]
    return [*nulls, *without, "-"][0]
