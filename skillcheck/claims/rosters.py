"""Which of a document's rosters mean to be the list of all tools."""

from collections.abc import Iterable

from skillcheck.claims.model import Roster
from skillcheck.model.names import fold


def under(rosters: Iterable[Roster], section: str) -> list[Roster]:
    return [each for each in rosters if any(fold(section) in fold(title) for title in each.headings)]


def tools_in(rosters: Iterable[Roster]) -> set[str]:
    return {entry.tool for roster in rosters for entry in roster.entries if entry.tool}


def main_rosters(rosters: list[Roster]) -> list[Roster]:
    """Those that share the tools out among them. One that mostly repeats a larger one is a selection."""
    main: list[Roster] = []
    covered: set[str] = set()
    for roster in sorted(rosters, key=lambda each: -len(each.entries)):
        own = tools_in([roster])
        if 2 * len(own & covered) <= len(own):
            main.append(roster)
            covered |= own
    return sorted(main, key=lambda each: each.entries[0].name.line)
