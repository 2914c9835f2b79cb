"""C# parameters and properties, as the parameters of a tool."""

from collections.abc import Iterable

from msgspec.structs import replace

from skillcheck.catalog.code import Code, Part, Scope, plain_type
from skillcheck.model.spans import Span
from skillcheck.model.tools import Parameter, Value
from skillcheck.readers.csharp.model import Variable

_JSON_NAMES = ("JsonProperty", "JsonPropertyName")
_DESCRIBING = ("Description", "Tooltip")
_FREE_FORM = (
    "JObject",
    "JToken",
    "JsonObject",
    "JsonNode",
    "JsonElement",
    "Dictionary",
    "IDictionary",
    "IReadOnlyDictionary",
)


def is_free_form(variable: Variable) -> bool:
    return plain_type(variable.type) in _FREE_FORM


def attribute_value(
    code: Code, variable: Variable, scope: Scope, names: Iterable[str], *keys: str
) -> Value | None:
    """The first of these arguments in the first of these attributes that has one."""
    for name in names:
        for attribute in variable.attributes:
            given = [attribute.arguments[key] for key in keys if key in attribute.arguments]
            if attribute.name == name and given:
                return code.resolve(given[0], scope)
    return None


def parameter_of(code: Code, variable: Variable, scope: Scope, *, opens: bool = True) -> Parameter:
    """What holds in every framework. A call must give whatever has no default."""
    every = [each.name for each in variable.attributes]
    default = variable.default and code.resolve(variable.default, scope)
    written = variable.written
    if stated := attribute_value(code, variable, scope, ["DefaultValue"], "0"):
        default, written = stated, written or _as_written(stated)
    elif stated := attribute_value(code, variable, scope, every, "Default"):
        default, written = stated, _as_written(stated)
    return Parameter(
        variable.name,
        variable.type,
        Span(scope.path, variable.line, variable.column, len(variable.name)),
        written,
        default,
        _required_because(code, variable, scope, has_default=default is not None),
        _description(code, variable, scope),
        variable.values or _enum_values(code, variable, scope),
        (variable.fields or _fields(code, variable.type, scope)) if opens else (),
    )


def _as_written(value: Value) -> str:
    return f'"{value.text}"' if value.kind == "string" else value.text


def _required_because(code: Code, variable: Variable, scope: Scope, *, has_default: bool) -> str:
    if variable.kind == "parameter":
        return "" if has_default else "it has no default"
    names = [each.name for each in variable.attributes]
    stated = attribute_value(code, variable, scope, names, "Required")
    is_marked = stated is not None and stated.text in ("true", "Required.Always")
    if is_marked or variable.is_required or "Required" in names or "JsonRequired" in names:
        return "it is marked as required"
    return ""


def _description(code: Code, variable: Variable, scope: Scope) -> str:
    """From [Description], from any other attribute that holds a sentence, or from the XML comment."""
    if stated := attribute_value(code, variable, scope, _DESCRIBING, "0", "description"):
        return stated.string
    for attribute in variable.attributes:
        said = attribute_value(code, variable, scope, [attribute.name], "Description", "description", "0")
        if said and ("Param" in attribute.name or "Description" in attribute.name):
            return said.string
    return variable.summary


def _element_type(written: str) -> str:
    """What a list or an array holds, or else the type itself."""
    return written.rstrip("?[]>").rpartition("<")[2].rpartition(",")[2].strip()


def _is_declared_type(name: str) -> bool:
    return name[:1].isupper()


def _enum_values(code: Code, variable: Variable, scope: Scope) -> tuple[str, ...]:
    name = _element_type(variable.type)
    stated = attribute_value(code, variable, scope, [each.name for each in variable.attributes], "EnumType")
    if stated:
        name = stated.text.removeprefix("typeof(").removesuffix(")")
    parts = code.one_type(name, scope) if _is_declared_type(name) else []
    return tuple(member for part in parts if part.type.keyword == "enum" for member in part.type.values)


def _fields(code: Code, written: str, scope: Scope) -> tuple[str, ...]:
    name = _element_type(written)
    parts = code.lineage(code.one_type(name, scope))[0] if _is_declared_type(name) else []
    return tuple(
        _json_name(code, each, part.scope) for part in parts for each in _settable(part, with_fields=True)
    )


def _settable(part: Part, *, with_fields: bool) -> list[Variable]:
    kinds = ("property", "field") if with_fields else ("property",)
    positional = part.type.head.parameters if part.type.keyword == "record" else ()
    own = [each for each in part.type.variables if each.kind in kinds]
    return [
        each for each in (*positional, *own) if all(mark.name != "JsonIgnore" for mark in each.attributes)
    ]


def _json_name(code: Code, variable: Variable, scope: Scope) -> str:
    renamed = attribute_value(code, variable, scope, _JSON_NAMES, "0", "PropertyName")
    return (renamed and renamed.string) or variable.name


def opened(code: Code, parts: list[Part], *, with_fields: bool = True) -> list[tuple[Variable, Scope]] | None:
    """What JSON can set on a class and its bases, under its JSON names. None if any is out of sight."""
    lineage, is_whole = code.lineage(parts)
    if not parts or not is_whole or parts[0].type.keyword in ("enum", "interface"):
        return None
    variables: dict[str, tuple[Variable, Scope]] = {}
    for part in lineage:
        for each in _settable(part, with_fields=with_fields):
            name = _json_name(code, each, part.scope)
            variables.setdefault(name, (replace(each, name=name), part.scope))
    return list(variables.values())


def type_arguments(written: str) -> list[str]:
    """`A` and `List<B>` of `Tool<A,List<B>>`."""
    arguments = [""]
    depth = 0
    for character in written.partition("<")[2][:-1]:
        depth += (character == "<") - (character == ">")
        if character == "," and not depth:
            arguments.append("")
        else:
            arguments[-1] += character
    return [each for each in arguments if each]
