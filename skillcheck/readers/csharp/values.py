"""C# expressions as Values."""

import re

from tree_sitter import Node

from skillcheck.model.tools import Value
from skillcheck.readers.csharp.parsing import File, operands

_ESCAPE = re.compile(r"\\(?:u([0-9a-fA-F]{4})|U([0-9a-fA-F]{8})|x([0-9a-fA-F]{1,4})|(.))")
_ESCAPED = dict(zip("0abefnrtv", "\0\a\b\x1b\f\n\r\t\v", strict=True))
_WRAPPERS = ("parenthesized_expression", "cast_expression", "argument", "arrow_expression_clause")
_LISTS = ("initializer_expression", "tuple_expression", "collection_expression")
_CREATIONS = ("array_creation", "implicit_array_creation", "object_creation", "implicit_object_creation")
_LONGEST_CODE = 400
_NAMES = ("identifier", "member_access_expression", "qualified_name")


def value_of(file: File, node: Node) -> Value:
    kind = node.type
    if kind in ("string_literal", "character_literal"):
        return Value("string", _unescaped(file.text(node)[1:-1]))
    if kind in _NAMES:
        return Value("name", "".join(file.text(node).split()).replace("@", "").removeprefix("global::"))
    if kind == "boolean_literal":
        return Value("bool", file.text(node))
    if kind in ("null_literal", "default_expression"):
        return Value("null", file.text(node))
    if kind in _WRAPPERS or kind in ("collection_element", "expression_element"):
        return value_of(file, operands(node)[-1])
    if kind in _LISTS:
        return Value("list", parts=tuple(value_of(file, item) for item in operands(node)))
    if kind.removesuffix("_expression") in _CREATIONS:
        last = operands(node)[-1]
        return value_of(file, last) if last.type in _LISTS else Value("list")
    if kind in ("binary_expression", "assignment_expression"):
        return _operation(file, node)
    if kind == "interpolated_string_expression":
        return _interpolated(file, node)
    return _from_text(kind, file.text(node))


def is_collection(node: Node) -> bool:
    return node.type in _LISTS or node.type.removesuffix("_expression") in _CREATIONS


def anonymous_members(file: File, anonymous: Node) -> dict[str, Node]:
    """The value of each member of `new { ... }`."""
    members = {}
    member: list[Node] = []
    for child in anonymous.children[2:]:
        if child.type not in (",", "}"):
            if not child.is_extra:
                member.append(child)
        elif member:
            members[file.text(member[0]).rpartition(".")[2].strip(" \n@!")] = member[-1]
            member = []
    return members


def _from_text(kind: str, text: str) -> Value:
    if kind == "verbatim_string_literal":
        return Value("string", text[2:-1].replace('""', '"'))
    if kind == "raw_string_literal":
        return Value("string", _raw(text))
    if kind in ("integer_literal", "real_literal", "prefix_unary_expression") and (number := _number(text)):
        return Value("number", number)
    if named := re.fullmatch(r"nameof\s*\(\s*(?:[\w.:<>,@]*\.)?@?(\w+)\s*\)", text):
        return Value("string", named[1])
    return Value("code", " ".join(text[:_LONGEST_CODE].split()))


def _operation(file: File, node: Node) -> Value:
    operator = file.text(node.child_by_field_name("operator"))
    if operator not in ("+", "|", "="):
        return Value("code", file.text(node))
    # A long concatenation nests to the left, deeper than Python recurses.
    chain: list[Node] = []
    while node.type.endswith(("binary_expression", "assignment_expression")):
        if file.text(node.child_by_field_name("operator")) != operator:
            break
        node, right = operands(node)
        chain.append(right)
    if node.type == "element_binding_expression":  # ["key"] = value, in a dictionary
        node = operands(node)[0]
    parts = tuple(value_of(file, each) for each in (node, *reversed(chain)))
    return Value("join" if operator == "+" else "list", parts=parts)


def _interpolated(file: File, node: Node) -> Value:
    opening = re.match(r'[$@]+"(?:""+)?', file.text(node))
    assert opening
    parts = []
    for child in operands(node):
        text = file.text(child)
        if child.type == "interpolation":
            inner = [each for each in operands(child) if each.type != "interpolation_brace"]
            parts.append(value_of(file, inner[0]) if len(inner) == 1 else Value("code", text))
        elif child.type in ("string_content", "escape_sequence"):
            if not opening[0].endswith('"""'):
                text = text.replace('""', '"') if "@" in opening[0] else _unescaped(text)
                text = text.replace("{{", "{").replace("}}", "}")
            parts.append(Value("string", text))
    return Value("join", parts=tuple(parts)) if parts else Value("string")


def _unescaped(text: str) -> str:
    if "\\" not in text:
        return text
    # C# strings are UTF-16, so two escapes can make one character.
    return _ESCAPE.sub(_character, text).encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _character(escape: re.Match[str]) -> str:
    if digits := escape[1] or escape[2] or escape[3]:
        return chr(min(int(digits, 16), 0x10FFFF))
    return _ESCAPED.get(escape[4], escape[4])


def _raw(text: str) -> str:
    inner = text.strip('"')
    if "\n" not in inner:
        return inner
    _, *lines, indent = inner.split("\n")
    return "\n".join(line.removeprefix(indent) for line in lines)


def _number(text: str) -> str | None:
    digits = re.sub(r"[\s_]", "", text).lower().removeprefix("+")
    if re.fullmatch(r"-?0(x[0-9a-f]{1,16}|b[01]{1,64})[ul]*", digits):
        return str(int(digits.rstrip("ul"), 0))
    plain = re.fullmatch(r"(-?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?)[fdmul]*", digits)
    return plain[1] if plain else None
