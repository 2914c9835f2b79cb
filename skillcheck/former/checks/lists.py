"""Bullet lists and tables that must name every skill."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from skillcheck.former.checks.blocks import generated_lines
from skillcheck.former.checks.entries import ANCHOR_MISSING, absent_files, unmatched
from skillcheck.former.checks.registry import check, place_of
from skillcheck.former.checks.tables import ROW_MISSING, ROW_UNKNOWN, after, rendered_row
from skillcheck.former.findings import Finding, Place
from skillcheck.former.project import Project
from skillcheck.former.project.inventory import Skill
from skillcheck.former.project.plain_data import described
from skillcheck.former.readers.markdown.model import Row, Rows, Word
from skillcheck.former.schema import SkillList
from skillcheck.former.text import did_you_mean, fold

# A name that leads its cell, in code, bold or a link, or bare before a dash, a colon or nothing.
_LEADING_NAME = re.compile(
    r"(?:[*\[]*`|\*\*\[?|\[)(\w[\w.-]*)(?:\(\))?[`*\]]|(\w[\w.-]*)(?=$|:|\s+[-–—]\s)", re.ASCII
)


class Listed(NamedTuple):
    name: Word
    row: Row
    rows: Rows
    column: int


def listed_in(project: Project, path: str, section: str = "") -> list[Listed]:
    """The rows of each list or table in which most rows name a skill."""
    found = []
    for rows in project.rows(path):
        if section and not any(fold(section) in fold(title) for title in rows.headings):
            continue
        named = [
            Listed(Word(match[group], cell.line, cell.column + match.start(group)), row, rows, column)
            for row in rows.rows
            for column, cell in enumerate(row.cells)
            if (match := _LEADING_NAME.match(cell.text))
            for group in [match.lastindex or 1]
        ]
        real = Counter(each.column for each in named if project.inventory.get(each.name.text))
        for column, count in real.most_common(1):
            found += [each for each in named if each.column == column] if 2 * count >= len(rows.rows) else []
    return found


@check(ROW_MISSING, ROW_UNKNOWN, ANCHOR_MISSING)
def skill_lists(project: Project) -> Iterator[Finding]:
    for entry in project.config.lists:
        yield from absent_files(project, entry)
        found = {path: listed_in(project, path, entry.section) for path in project.repo.glob(entry.files)}
        for path, listed in found.items():
            generated = generated_lines(project, path)
            if listed and not any(each.row.line in generated for each in listed):
                yield from _compare(project, path, entry, listed)
        for path in unmatched(project, entry, {path for path, listed in found.items() if listed}):
            message = "no list or table of skills is " + (
                f"under `{entry.section}`" if entry.section else "here"
            )
            yield ANCHOR_MISSING.at(
                Place(path), message, "restore it, or correct `lists`", about=entry.section
            )


def _compare(project: Project, path: str, entry: SkillList, listed: list[Listed]) -> Iterator[Finding]:
    skills = project.inventory.skills
    named = {each.name.text.lower() for each in listed}
    missing = {skill.name: skill for key, skill in skills.items() if key not in named}
    for name in (each.name for each in listed if each.name.text.lower() not in skills):
        cure = did_you_mean(name.text, missing, "delete the row, or declare it")
        yield ROW_UNKNOWN.at(
            place_of(path, name),
            f"`{name.text}` is listed, but the code has no such skill",
            cure,
            subject=name.text,
        )
    lines = project.text(path).split("\n")
    for skill in missing.values():
        neighbour = max(reversed(listed), key=lambda each: _kinship(each.name.text, skill.name))
        yield ROW_MISSING.at(
            Place(path, neighbour.row.line),
            f"the list of skills lacks `{skill.name}`",
            "add a row for it",
            subject=skill.name,
            related=[skill.declared()],
            edits=[after(neighbour.row, lines, _new_row(project, entry, skill, neighbour))],
        )


def _kinship(first: str, second: str) -> int:
    """How many leading words two names share."""
    pairs = zip(re.split(r"[-_.]", first), re.split(r"[-_.]", second), strict=False)
    return len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))


def _new_row(project: Project, entry: SkillList, skill: Skill, like: Listed) -> str:
    source = like.row.source
    separator = re.search(r"\s*(?:[-–—]|[:：])\s+", source[like.name.column + len(like.name.text) :][:12])
    values = {
        "skill": described(skill),
        "summary": re.split(r"(?<=[.。!?])\s|\n", skill.description.strip())[0],
        "columns": len(like.rows.header.cells) if like.rows.header else 0,
        "name_column": like.column,
        "bullet": source[: like.row.cells[0].column - 1],
        "separator": separator[0] if separator else " - ",
    }
    return rendered_row(project, entry.row, "skill-row", values).rstrip()
