"""Numbers and versions in sentences, against what the code has."""

import re
from collections.abc import Iterator
from typing import Any

from skillcheck.former import readers
from skillcheck.former.checks.blocks import generated_lines, templates_of
from skillcheck.former.checks.entries import ANCHOR_MISSING, absent_files, unmatched
from skillcheck.former.checks.registry import check, place_of
from skillcheck.former.checks.tables import COUNT_DRIFT, ROW_UNKNOWN, drifted
from skillcheck.former.errors import Refusal
from skillcheck.former.findings import Edit, Finding, Place, Related, Rule
from skillcheck.former.project import Project
from skillcheck.former.readers.markdown.model import Hole
from skillcheck.former.repo.listing import CONFIG_FILE
from skillcheck.former.schema import Counts
from skillcheck.former.text import Positions, did_you_mean, fold, line_quoting

VERSION_DRIFT = Rule(
    "version-drift",
    "error",
    "A stated version differs from the package's",
    "package.json is taken to be right. Since it may be the one that was forgotten, sync rewrites the others "
    "only when this rule is selected, and never a changelog.",
    fix="consent",
)
UNANCHORED_COUNT = Rule(
    "unanchored-count",
    "warning",
    "A copy of the total that no anchor covers",
    "It is right today and will be stale after the next skill. Word it like a sentence that is covered, or "
    "add an anchor under `counts`.",
)

_NOT_A_COUNT_BEFORE = re.compile(r"(?:[A-Za-z_#~≈$=:/]|\d[.,-]|[~≈][`*]+|https?://\S*)$")
_NOT_A_COUNT_AFTER = re.compile(
    r"[A-Za-z_%+/]|\d|[.,:-]\d|[`*]*\s?(?:[KMG]i?B|bytes?|px|ms|lines|tokens|字节|行)"
)
_COUNTED_THING = re.compile(
    r"[`*\s]*(?:(?!and\b|or\b)[\w-]+[`*\s]+){0,3}?(?:skills?\b|tools?\b)|.{0,6}(?:技能|工具)", re.IGNORECASE
)
_NAMED_BEFORE = re.compile(r"(?:skills|tools|total|技能|工具|共)[^\d|.,，。]{0,16}$", re.IGNORECASE)
# A smaller number turns up by chance, so it counts as the total only beside a word such as "skills".
_UNMISTAKABLE = 100
_NEED_SOURCE = ("skills", "attributes", "source_files", "categories")


@check(COUNT_DRIFT, VERSION_DRIFT, ANCHOR_MISSING, UNANCHORED_COUNT, ROW_UNKNOWN)
def anchors(project: Project) -> Iterator[Finding]:
    holes_in: dict[str, list[tuple[Hole, Counts]]] = {}
    stating: set[str] = set()
    for entry in project.config.counts:
        yield from () if entry.optional else absent_files(project, entry)
        found = dict(_holes(project, entry))
        for path, holes in found.items():
            holes_in.setdefault(path, []).extend((hole, entry) for hole in holes)
            is_meant_to = path in entry.files and any("{{ skills }}" in text for text in entry.any_of)
            if is_meant_to or any(hole.expression not in ("version", "module_skills") for hole in holes):
                stating.add(path)
        if not entry.optional:
            matched = {path for path, holes in found.items() if holes}
            yield from (_missing(path, entry) for path in unmatched(project, entry, matched))
    for path, pairs in holes_in.items():
        yield from _compare(project, path, pairs)
        if path in stating:
            yield from _unanchored(project, path, [hole for hole, _ in pairs])


def _holes(project: Project, entry: Counts) -> Iterator[tuple[str, list[Hole]]]:
    anchors, paths = project.anchored(entry)
    for text, anchor in zip(entry.texts, anchors, strict=True):
        if anchor.fault:
            raise _refusal(entry, f"the anchor `{text}` cannot be matched: {anchor.fault}")
        for name in (
            name for name in anchor.names if name not in (*project.values, "version", "module_skills", "_")
        ):
            cure = did_you_mean(name, project.values, f"use one of {', '.join(project.values)}")
            raise _refusal(entry, f"there is no count `{name}`; {cure}")
    for path, holes in project.facts.each(readers.ANCHORS, paths, anchors):
        yield path, holes[: 1 if entry.history else None]


def _missing(path: str, entry: Counts) -> Finding:
    if entry.text:
        message = f"nothing here matches the anchor `{entry.text}`"
        related = [Related(CONFIG_FILE, entry.line, "configured")]
    else:
        message = (
            f"none of the {len(entry.any_of)} sentences that state counts is here, such as "
            f"`{entry.any_of[0]}`"
        )
        related = []
    cure = "restore the wording, or describe the new one under `counts`"
    return ANCHOR_MISSING.at(Place(path), message, cure, about=entry.text, related=related)


def _refusal(entry: Counts, reason: str) -> Refusal:
    return Refusal(f"{CONFIG_FILE}:{entry.line}: {reason}")


def _compare(project: Project, path: str, pairs: list[tuple[Hole, Counts]]) -> Iterator[Finding]:
    generated = generated_lines(project, path) if pairs and path.endswith(".md") else set()
    claimed: dict[Place, tuple[object, Hole]] = {}
    for hole, entry in pairs:
        place = place_of(path, hole.found)
        if hole.expression == "_" or hole.bound == "about" or place.line in generated:
            continue
        expected = _expected(project, path, hole, entry)
        earlier, other = claimed.setdefault(place, (expected, hole))
        if earlier != expected:
            both = f"`{other.expression}` and `{hole.expression}`"
            raise _refusal(entry, f"two anchors claim the number at {path}:{place.line}, as {both}")
        if other is not hole:
            continue
        if hole.expression == "version":
            yield from _version(project, place, hole, entry)
        elif isinstance(expected, int):
            subject = hole.lookup[1] if len(hole.lookup) > 1 else None
            what = f"skills in {subject}" if subject else hole.expression.replace("_", " ")
            yield from drifted(
                place, hole.found.text, expected, what, subject, at_least=hole.bound == "at least"
            )
        elif len(hole.lookup) > 1:
            table, key = hole.lookup
            cure = did_you_mean(key, project.values[table], "delete the line")
            yield ROW_UNKNOWN.at(place, f"`{key}` is not among the {table} of the code", cure, subject=key)


def _expected(project: Project, path: str, hole: Hole, entry: Counts) -> object:
    """None where the value does not apply, or the key is unknown."""
    module = project.modules.of(path)
    values: dict[str, Any] = project.values | {
        "version": project.version,
        "module_skills": len(module.skills) if module and module.skills else None,
    }
    if not hole.lookup:
        text = templates_of(project).render_text(f"{{{{ {hole.expression} }}}}", values | hole.keys)
        if not re.fullmatch("[0-9]{1,15}", text):
            raise _refusal(entry, f"`{hole.expression}` gives `{text[:40]}`, which is not a whole number")
        return int(text)
    name, *keys = hole.lookup
    value = values[name]
    if isinstance(value, dict) != bool(keys):
        raise _refusal(entry, f"`{hole.expression}` is not a number")
    if name == "version" and value is None and not entry.optional:
        raise _refusal(entry, "`version` needs `version.manifest` to name a JSON file that has one")
    if name in _NEED_SOURCE and not project.config.source.attribute:
        raise _refusal(
            entry, f"`{name}` counts C# declarations, and no `source` is set; did you mean `skill_files`?"
        )
    return (
        next((count for key, count in value.items() if fold(key) == fold(keys[0])), None) if keys else value
    )


def _version(project: Project, place: Place, hole: Hole, entry: Counts) -> Iterator[Finding]:
    stated, version, manifest = hole.found.text, project.version, project.config.version.manifest
    if version and stated != version.partition("+")[0]:
        line = line_quoting(project.text(manifest), "version")
        yield VERSION_DRIFT.at(
            place,
            f"this says version {stated}, but the package is {version}",
            f"add an entry for {version}" if entry.history else f"write {version}",
            about=f"{stated} {version}",
            related=[Related(manifest, line, "the package's version is")],
            edits=[] if entry.history else [Edit.replacing(place, version.partition("+")[0])],
        )


def _unanchored(project: Project, path: str, holes: list[Hole]) -> Iterator[Finding]:
    """The total, or a stale total that an anchored sentence here still gives."""
    name = project.total_name
    stale = {hole.found.text for hole in holes if hole.expression == name and hole.bound == "exact"}
    totals = {str(project.values[name]), f"{project.values[name]:,}", *stale}
    text = project.text(path)
    covered = {(hole.found.line, hole.found.column) for hole in holes}
    generated = generated_lines(project, path)
    positions = Positions(text)
    for total in sorted(totals):
        for match in re.finditer(total, text):
            line, column = positions.at(match.start())
            before = text[match.start() - min(column - 1, 200) : match.start()]
            after = text[match.end() : match.end() + 60].partition("\n")[0]
            if (line, column) in covered or line in generated or before[-1:].isdigit():
                continue
            if _NOT_A_COUNT_BEFORE.search(before) or _NOT_A_COUNT_AFTER.match(after):
                continue
            is_cell = before.rstrip().endswith("|") and after.lstrip().startswith("|")
            is_large = int(total.replace(",", "")) >= _UNMISTAKABLE
            if is_large or (not is_cell and (_COUNTED_THING.match(after) or _NAMED_BEFORE.search(before))):
                yield UNANCHORED_COUNT.at(
                    Place(path, line, column, len(total)),
                    f"{total} looks like the number of {name.replace('_', ' ')}, but no anchor keeps it true",
                    "add the sentence under `counts`, or reword it",
                    about=total,
                )
