"""What a case can ask to see, as lines of text."""

import difflib
import re

import msgspec

from skillcheck import readers
from skillcheck.catalog.building import partial_catalog
from skillcheck.catalog.changes import described_change
from skillcheck.catalog.counts import counts_in_sight
from skillcheck.claims import numbers, reading
from skillcheck.claims.documents import audited
from skillcheck.engine import gate, syncing
from skillcheck.engine.past import Past
from skillcheck.engine.selection import Selection
from skillcheck.model.errors import Unreadable
from skillcheck.model.spans import Span, Word
from skillcheck.model.tools import Shape, Value
from skillcheck.readers.csharp.model import Wanted
from skillcheck.readers.frontmatter.model import Dialect
from skillcheck.readers.markdown import objects, slots
from skillcheck.readers.markdown.document import Document
from skillcheck.survey import survey, writing


def check(analysis, *words):
    """The findings of some rules or of all, and what `sync --all` does about them."""
    selection = Selection({each for each in words if each != "HEAD"})
    past = Past(analysis, "HEAD", selection) if "HEAD" in words else None
    findings = gate.run(analysis, selection, past=past).findings
    for each in findings:
        related = "".join(f" <- {other.path.rpartition('/')[2]}:{other.line}" for other in each.related)
        safe = " (safe)" if each.fix and each.fix.is_safe else ""
        help = each.help.replace("\n", "\\n")
        yield f"{each.span.path}:{each.span.line}: {each.severity}[{each.rule}] {each.message}; {help}{safe}{related}"
    if any(each.fix for each in findings):
        for change in syncing.sync(analysis, selection, has_consent=True, past=past).changes:
            yield from _patch(change)


def _patch(change):
    if change.new is None:
        yield f"{change.path}: moved"
        return
    old, new = ((each or b"").decode(errors="replace").splitlines() for each in (change.old, change.new))
    for kind, first, _, start, end in difflib.SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        if kind != "equal":
            yield f"{change.path}:{first + 1}: {kind}"
            yield from (f"> {re.sub('guid: [0-9a-f]{32}', 'guid: NEW', line)}" for line in new[start:end])


def changes(analysis):
    for each in Past(analysis, "HEAD", Selection()).changes(analysis).all:
        yield f"{'breaking' if each.is_breaking else 'compatible'}: {described_change(each, str)}"


def init(analysis):
    found = survey(analysis)
    yield " ".join(writing.summary(found))
    lines = writing.configuration(found).splitlines()[:-2]
    yield " ".join(line.strip() for line in lines if not re.match(r"# \w|$", line)) or "no settings"


def documents(analysis):
    found = audited(analysis)
    yield from (
        f"{kind}: {' '.join(paths)}" for kind, paths in msgspec.structs.asdict(found).items() if paths
    )


def counts(analysis):
    found = counts_in_sight(analysis)
    yield ", ".join(f"{name} {number}" for name, number in found.numbers.items() if number) or "none"
    for reason in dict.fromkeys(found.unknown.values()):
        yield f"{', '.join(name for name in found.unknown if found.unknown[name] == reason)} unknown: {reason}"


def tools(analysis):
    catalog = partial_catalog(analysis)
    for tool in catalog.tools:
        listed = "?" if tool.parameters is None else ", ".join(map(_parameter, tool.parameters))
        notes = [repr(tool.description) * bool(tool.description), tool.category, tool.origin.condition]
        notes.append("stub" * tool.origin.is_stub)
        notes.append(tool.routing.result and f"-> {plain(tool.routing.result)}")
        notes.append(tool.routing.items and f"items({', '.join(map(_parameter, tool.routing.items))})")
        notes += [*tool.routing.extra_arguments, *tool.routing.failures, tool.routing.forbidden_by]
        yield " ".join([f"{tool.name}({listed})", *filter(None, notes)])
    yield from (
        f"{flaw.severity}: {flaw.tool} {flaw.what}" for flaw in catalog.flaws if flaw.kind != "metadata"
    )
    yield from (f"{each.rule}: {each.reason}" for each in catalog.obstacles)


def _parameter(parameter):
    text = f"{parameter.type} {parameter.name}{'!' * parameter.is_required}"
    if parameter.default is not None:
        text += f" = {parameter.default}"
    if parameter.default_value and plain(parameter.default_value) != parameter.default:
        text += f" = {plain(parameter.default_value)}"
    if parameter.description:
        text += f" {parameter.description!r}"
    if parameter.values or parameter.fields:
        text += f" {plain(parameter.values + parameter.fields)}"
    return text


def claims(analysis, path, *kinds):
    found = reading.claims(analysis, path)
    for kind in kinds:
        listed = getattr(found, kind)
        if kind == "slots":
            yield from (f"{slot.strip()}: {' '.join(names)}" for slot, names in listed.items())
        else:
            yield from map(plain, listed)


def read(data, reader, *parts):
    """A reader's facts, or some parts of them."""
    try:
        facts = READERS[reader](data)
    except Unreadable as error:
        return [f"unreadable: {error.reason}"]
    if parts:
        facts = [each for part in parts for each in _listed(getattr(facts, part))]
    return [plain(each) for each in facts] or ["nothing"]


def _listed(value):
    if isinstance(value, tuple | list):
        return value
    return [value] if value else []


def _blocks(data):
    for block in Document(data.decode()).blocks:
        item = f" in item {block.item.lead.line}-{block.item.last_line}" if block.item else ""
        section = f" under {block.section.title.text}" if block.section.level else ""
        rows = [block.table.header, *block.table.rows] if block.table else []
        cells = "".join(f" {plain(row.cells)}" for row in rows)
        yield f"{block.kind} {block.line}-{block.last_line} {block.language}".strip() + item + section + cells


def _identifiers(data):
    for each in slots.leading_identifiers(Word(data.decode().strip(), 1, 1)):
        yield f"{each.markup} {each.name.text}{each.signature.text if each.signature else ''}"


def _keys(data):
    for key in objects.keys(data.decode()):
        yield ".".join(key.path) + "?" * key.is_optional + f" = {key.value}" * key.has_value


def _header(data, dialect):
    header = readers.HEADER(data, {"host": dialect})
    (own,) = header.readings
    for each in (*header.traits, *own.traits):
        fix = f" => {each.fix.first_line}-{each.fix.last_line} {each.fix.text!r}" if each.fix else ""
        yield f"{each.line}: {each.id}: {each.message}; {each.help}{fix}"
    yield from (f"tool {each.text}" for each in own.tools)
    yield from (f"needs {each.package or 'the editor'} {each.range}" for each in own.requirements)


def _routines(data):
    for each in readers.CALLS(data, None).routines:
        references = ", ".join(f"{reference.use} {reference.name}" for reference in each.references)
        yield f"{each.use} {each.name}: {references}"


def _counts(data):
    for each in numbers.counts_in(data.decode()):
        scope = "all" if each.claims_all else "perhaps all" if each.may_be_all else "some"
        yield f"{each.bound} {each.found.text}: {scope}"


WANTED = Wanted(("Tool",), phrases=("not installed",), identifiers=("Cloth",))
READERS = {
    "blocks": _blocks,
    "identifiers": _identifiers,
    "keys": _keys,
    "counts": _counts,
    "routines": _routines,
    "yaml": lambda data: _header(data, Dialect("yaml", "(?m)^---")),
    "dashes": lambda data: _header(data, Dialect("yaml", "---")),
    "lines": lambda data: _header(data, Dialect("lines", "(?m)^---")),
    "links": lambda data: readers.LINKS(data, "anchors"),
    "paths": lambda data: readers.LINKS(data, "paths"),
    "layout": lambda data: readers.LAYOUT(data, None),
    "outline": lambda data: readers.OUTLINE(data, None),
    "source": lambda data: readers.SOURCE(data, WANTED),
    "types": lambda data: readers.TYPE_USES(data, ("Cloth",)),
}


def plain(value):
    """Short, and without what is as it usually is."""
    if isinstance(value, Word):
        return f"{value.text}@{value.line}"
    if isinstance(value, Span):
        return f"{value.path}:{value.line}"
    if isinstance(value, Value):
        return _expression(value)
    if isinstance(value, Shape):
        return plain(value.fields)
    if isinstance(value, msgspec.Struct):
        return " ".join(_fields(value))
    if isinstance(value, dict):
        pairs = (key if each is None else f"{key}: {plain(each)}" for key, each in value.items())
        return f"{{{', '.join(pairs)}}}"
    if isinstance(value, tuple | list):
        return f"[{', '.join(map(plain, value))}]"
    return str(value).replace("\n", "\\n")


def _expression(value):
    if value.kind == "string":
        return f'"{plain(value.text)}"'
    if value.kind in ("list", "join"):
        return value.kind + plain(value.parts)
    return f"code<{value.text}>" if value.kind == "code" else value.text


def _fields(struct):
    for field in msgspec.structs.fields(struct):
        value = getattr(struct, field.name)
        if value in (field.default, "", (), {}, None) or field.name in ("column", "digest", "size", "body"):
            continue
        is_telling = field.required and not isinstance(value, int)
        yield plain(value) if is_telling else f"{field.name}={plain(value)}"
