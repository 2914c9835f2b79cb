"""What changed in the tools between two revisions."""

from collections.abc import Callable, Hashable, Iterator
from typing import Literal, TypeVar

from skillcheck.catalog.floors import Floors
from skillcheck.catalog.model import Catalog
from skillcheck.catalog.plain_data import default_text
from skillcheck.model.data import Data
from skillcheck.model.spans import Span
from skillcheck.model.tools import Parameter, Tool

T = TypeVar("T")
Kind = Literal[
    "removed",
    "renamed",
    "parameter-removed",
    "parameter-renamed",
    "type-changed",
    "now-required",
    "added",
    "parameter-added",
    "default-changed",
]
_WIDER = {("int", "long"), ("int", "float"), ("int", "double"), ("long", "double"), ("float", "double")}


class Change(Data, frozen=True):
    kind: Kind
    # Its newer name.
    tool: str
    parameter: str | None
    old: str | None
    new: str | None
    is_breaking: bool
    # In the newer revision or, for a tool that is gone, in the older.
    span: Span


class Changes(Data, frozen=True):
    all: list[Change]
    revision: str = ""
    old_floors: Floors = Floors(False, [], [])


def between(old: Catalog, new: Catalog) -> list[Change]:
    """Breaking ones first."""
    gone = [tool for tool in old.tools if not new.get(tool.name)]
    born = [tool for tool in new.tools if not old.get(tool.name)]
    renamed = _renames(gone, born)
    changes = [
        Change("removed", tool.name, None, tool.name, None, True, tool.origin.span)
        for tool in gone
        if tool.name not in renamed
    ]
    changes += [
        Change("renamed", tool.name, None, name, tool.name, True, tool.origin.span)
        for name, tool in renamed.items()
    ]
    new_names = {tool.name for tool in renamed.values()}
    changes += [
        Change("added", tool.name, None, None, tool.name, False, tool.origin.span)
        for tool in born
        if tool.name not in new_names
    ]
    for before in old.tools:
        if after := new.get(before.name) or renamed.get(before.name):
            changes += _of_parameters(before, after)
    return sorted(changes, key=lambda each: (not each.is_breaking, each.tool, each.parameter or ""))


def _renames(gone: list[Tool], born: list[Tool]) -> dict[str, Tool]:
    """The same method, or the same code and description. A tool that was merely replaced is neither."""
    renamed: dict[str, Tool] = {}
    for likeness in (_method, _code):
        taken = {tool.name for tool in renamed.values()}
        left = [tool for tool in gone if tool.name not in renamed]
        for before, after in _only_pairs(left, [tool for tool in born if tool.name not in taken], likeness):
            if likeness is _code or _is_recognisable(before, after):
                renamed[before.name] = after
    return renamed


def _method(tool: Tool) -> Hashable:
    return tool.origin.owner, tool.origin.member


def _code(tool: Tool) -> Hashable:
    return tool.origin.code_digest or tool.origin.span.path, tool.description, _signature(tool)


def _signature(tool: Tool) -> Hashable:
    return tuple((each.name, each.type) for each in tool.parameters or ())


def _is_recognisable(before: Tool, after: Tool) -> bool:
    """A method's name, such as `Execute`, can outlive all that it did."""
    is_same_code = before.origin.code_digest == after.origin.code_digest
    return before.description == after.description or (
        is_same_code and _signature(before) == _signature(after)
    )


def _only_pairs(old: list[T], new: list[T], likeness: Callable[[T], Hashable]) -> Iterator[tuple[T, T]]:
    groups: dict[Hashable, tuple[list[T], list[T]]] = {}
    for side, listed in enumerate((old, new)):
        for each in listed:
            groups.setdefault(likeness(each), ([], []))[side].append(each)
    return ((before[0], after[0]) for before, after in groups.values() if len(before) == len(after) == 1)


def _of_parameters(before: Tool, after: Tool) -> Iterator[Change]:
    if before.parameters is None or after.parameters is None:
        return
    renamed = dict(_renamed_parameters(before, after))
    for old in before.parameters:
        new = after.parameter(old.name) or renamed.get(old.name)
        if new is None:
            yield Change("parameter-removed", after.name, old.name, old.name, None, True, after.origin.span)
            continue
        if old.name in renamed:
            yield Change("parameter-renamed", after.name, new.name, old.name, new.name, True, new.span)
        yield from _of_one(after.name, old, new)
    for new in after.parameters:
        if not before.parameter(new.name) and new not in renamed.values():
            yield Change("parameter-added", after.name, new.name, None, new.name, new.is_required, new.span)


def _renamed_parameters(before: Tool, after: Tool) -> Iterator[tuple[str, Parameter]]:
    """The same place and type, in a list of the same length, and not described as something else."""
    old_list, new_list = before.parameters or (), after.parameters or ()
    for old, new in zip(old_list, new_list, strict=False) if len(old_list) == len(new_list) else ():
        is_swapped = not after.parameter(old.name) and not before.parameter(new.name)
        is_described_alike = (
            old.description.replace(old.name, new.name) == new.description or not old.description
        )
        if is_swapped and old.type == new.type and is_described_alike:
            yield old.name, new


def _of_one(tool: str, old: Parameter, new: Parameter) -> Iterator[Change]:
    types = old.type.rstrip("?"), new.type.rstrip("?")
    if types[0] != types[1]:
        yield Change("type-changed", tool, new.name, old.type, new.type, types not in _WIDER, new.span)
    if new.is_required and not old.is_required:
        yield Change("now-required", tool, new.name, old.default, None, True, new.span)
    elif _default(old) != _default(new):
        yield Change(
            "default-changed",
            tool,
            new.name,
            default_text(old) or None,
            default_text(new) or None,
            False,
            new.span,
        )


def _default(parameter: Parameter) -> object:
    value = parameter.default_value
    return float(value.text) if value and value.kind == "number" else default_text(parameter)


def described_change(change: Change, code: Callable[[str], str] = "`{}`".format) -> str:
    """In words. `code` marks a name or a value."""
    tool, parameter = code(change.tool), code(change.parameter or "")
    old, new = code(change.old or "null"), code(change.new or "null")
    adjective = "new required" if change.is_breaking else "new"
    return {
        "added": f"{tool} is new",
        "removed": f"{tool} is gone",
        "renamed": f"{old} is now {tool}",
        "parameter-added": f"{tool} has a {adjective} parameter {parameter}",
        "parameter-removed": f"{tool} no longer takes {parameter}",
        "parameter-renamed": f"{old} of {tool} is now {parameter}",
        "type-changed": f"{parameter} of {tool} is now {new}, not {old}",
        "now-required": f"{parameter} of {tool} is now required",
        "default-changed": f"{parameter} of {tool} now defaults to {new}, not {old}",
    }[change.kind]
