"""Finds the slots that hold tools. Where a slot is mostly real tools, the rest is meant as tools too."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice

from skillcheck.claims.columns import is_of_the_past, roles_of
from skillcheck.claims.consulting import Consulted
from skillcheck.claims.model import Listed, Mention, Roster
from skillcheck.claims.topics import Topics, is_entry
from skillcheck.config import vocabulary
from skillcheck.model.lazy import lazy
from skillcheck.model.names import fold, is_plain_word, style_of
from skillcheck.model.patterns import pattern
from skillcheck.readers.markdown.document import Document, Item, Section
from skillcheck.readers.markdown.slots import Identifier, Place, Slot, slots_of

# So many slots of one shape show what the next one is for.
_A_PATTERN = 3
_FILE_ENDINGS = (".md", ".cs", ".json", ".py", ".ts", ".js", ".yaml", ".yml", ".txt", ".sh")
# A line that starts with a name such as `FindLamps`, after a number or markup.
_STARTS_WITH_HUMPS = pattern(r"(?m)^[^A-Za-z\n]*+[A-Z]?[a-z]++[A-Z]")


def may_list_methods(text: str) -> bool:
    return bool(_STARTS_WITH_HUMPS.search(text))


def _is_about_tools(section: Section) -> bool:
    """By its own heading, or the one above it."""
    return any(vocabulary.says(each.title.text, "tools") for each in islice(section.with_parents(), 2))


class Judged:
    """One slot, and what its names show."""

    def __init__(self, slot: Slot, lexicon: Consulted) -> None:
        self.slot = slot
        self._lexicon = lexicon
        self.entries = [each for each in slot.identifiers if self._is_entry(each)]
        self.real = [each for each in self.entries if lexicon.real(each.name.text)]

    def _is_entry(self, identifier: Identifier) -> bool:
        """A title or a label in plain words is no identifier, unless it happens to be a tool."""
        name = identifier.name.text
        if not is_entry(identifier) or name.endswith(_FILE_ENDINGS):
            return False
        if identifier.markup == "code":
            return True
        return style_of(name) not in ("title", "upper") or self._lexicon.real(name) == name

    @lazy
    def is_titled_as_tools(self) -> bool:
        return vocabulary.means(self.slot.title, "tool_column")

    @lazy
    def is_under_a_heading_of_tools(self) -> bool:
        return _is_about_tools(self.slot.section)

    @lazy
    def is_about_other_things(self) -> bool:
        if self.is_titled_as_tools:
            return False
        title = self.slot.section.title.text
        is_other_section = vocabulary.says(title, "other_things") and not vocabulary.says(title, "tools")
        return is_other_section or vocabulary.says(self.slot.title, "other_things")

    @lazy
    def holds_tools(self) -> bool:
        names = {each.name.text for each in self.entries}
        real = {each.name.text for each in self.real}
        if self.is_titled_as_tools:
            real |= set(filter(self._lexicon.mistaken_for, names))
        if not real or 2 * len(real) < len(names):
            return False
        if self.is_titled_as_tools:
            return True
        # Plain words such as `file` and `range` meet by chance, among parameters above all.
        if all(map(is_plain_word, real)):
            return len(real) >= 3 and not self.is_about_other_things
        return len(real) >= 2 or (self.is_under_a_heading_of_tools and not self.is_about_other_things)

    @lazy
    def in_another_case(self) -> list[Identifier]:
        """Docs often list the methods, whose names the framework turns to snake case."""
        if not self.is_under_a_heading_of_tools or self.is_about_other_things:
            return []
        found = [each for each in self.entries if self._is_in_another_case(each.name.text)]
        return found if len(found) >= max(_A_PATTERN, len(self.slot.places) / 2) else []

    def _is_in_another_case(self, name: str) -> bool:
        return fold(self._lexicon.mistaken_for(name)) == fold(name) and not self._lexicon.is_class(name)

    @property
    def shape(self) -> object:
        """What a slot shares with its siblings."""
        slot = self.slot
        markups = frozenset(each.markup for each in self.entries)
        if slot.table:
            return tuple(slot.table.titles), slot.column, markups
        first = slot.places[0].holder
        level = first.level if isinstance(first, Section) else 0
        return slot.kind, level, slot.section.parent, markups

    def inherits_from(self, siblings: int) -> bool:
        """`siblings` is how many slots of its shape hold tools."""
        names = [each.name.text for each in self.entries]
        if not siblings or len(self.entries) < len(self.slot.places) or self.is_about_other_things:
            return False
        if not all(self._lexicon.shapes.could_be_one(name) and not is_plain_word(name) for name in names):
            return False
        if siblings >= _A_PATTERN or 2 * len(self.real) >= len(self.entries):
            return True
        return self.is_titled_as_tools or self.is_under_a_heading_of_tools

    @lazy
    def _real_markups(self) -> set[str]:
        return {each.markup for each in self.real}

    def looks_like_its_neighbours(self, identifier: Identifier) -> bool:
        name = identifier.name.text
        if self.real and identifier.markup not in self._real_markups:
            return False
        if self._lexicon.shapes.could_be_one(name) or self._lexicon.mistaken_for(name):
            return True
        # In any other style, only markup or an underscore shows that it is a name at all.
        is_marked = identifier.markup == "code" or "_" in name
        return is_marked and not is_plain_word(name) and style_of(name) not in ("upper", "dotted")


class ToolSlots:
    def __init__(self, document: Document, lexicon: Consulted, topics: Topics) -> None:
        self._lexicon = lexicon
        self._topics = topics
        self._lines = document.lines
        slots = slots_of(document, self._may_hold_tools)
        self._judged = [each for slot in slots if (each := Judged(slot, lexicon)).entries]
        self.holding = [each for each in self._judged if each.holds_tools]
        holding_alike = Counter(each.shape for each in self.holding)
        self._siblings = [
            each
            for each in self._judged
            if not each.holds_tools
            and each.inherits_from(holding_alike[each.shape])
            and not self._is_part_of_a_tool(each.slot)
        ]

    def _may_hold_tools(self, text: str, section: Section) -> bool:
        is_a_title = "\n" not in text and vocabulary.means(text, "tool_column")
        if is_a_title or self._lexicon.shapes.may_be_named_in(text):
            return True
        return may_list_methods(text) and _is_about_tools(section)

    def _is_part_of_a_tool(self, slot: Slot) -> bool:
        first = slot.places[0].holder
        is_nested = isinstance(first, Item) and first.parent is not None
        return is_nested or any(map(self._topics.defined_by, slot.section.with_parents()))

    def mentions(self) -> Iterator[Mention]:
        placed = {*self.holding, *self._siblings}
        for judged in self._judged:
            if is_of_the_past(judged.slot.title):
                continue
            kind = judged.slot.kind
            is_for_tools = (
                kind == "heading" or judged.is_titled_as_tools or self._is_the_list_of_tools(judged)
            )
            misspelt = set(judged.in_another_case)
            for identifier in judged.entries:
                name = identifier.name
                if self._lexicon.real(name.text):
                    continue
                if judged in placed and judged.looks_like_its_neighbours(identifier):
                    yield Mention(name, kind, is_placed=True)
                elif identifier in misspelt or (is_for_tools and self._could_be_a_tool(name.text)):
                    yield Mention(name, kind)

    def _is_the_list_of_tools(self, judged: Judged) -> bool:
        """After a wholesale rename no real tool shows its place, but its introduction still does."""
        first = judged.slot.places[0].holder
        if self.holding or not isinstance(first, Item) or first.parent:
            return False
        names = [each.name.text for each in judged.entries if each.markup != "plain"]
        if sum(map(self._could_be_a_tool, names)) < max(len(judged.slot.places), _A_PATTERN):
            return False
        above = "\n".join(self._lines[max(first.lead.line - 3, 0) : first.lead.line - 1])
        return vocabulary.says(above, "tools") and not vocabulary.says(above, "other_things")

    def _could_be_a_tool(self, name: str) -> bool:
        return self._lexicon.shapes.could_be_one(name) and any(mark in name for mark in "_-.")

    def real_entries(self) -> Iterator[tuple[Slot, Place, Identifier]]:
        for judged in self._judged:
            real = set(judged.real)
            for place in judged.slot.places if real else ():
                yield from ((judged.slot, place, each) for each in place.identifiers if each in real)

    def rosters(self) -> Iterator[Roster]:
        for judged in self._judged:
            slot = judged.slot
            places = [
                place
                for place in slot.places
                if any(self._lexicon.real(each.name.text) for each in place.identifiers)
            ]
            is_mostly_tools = (
                judged.holds_tools if slot.kind == "heading" else 2 * len(places) >= len(slot.places)
            )
            if not places or not is_mostly_tools or slot.is_folded:  # a row would not fit among those
                continue
            entries = tuple(
                Listed(each.name, self._lexicon.real(each.name.text), _last_line(place))
                for place in slot.places
                for each in place.identifiers
                if self._lexicon.real(each.name.text)
                or (is_entry(each) and judged.looks_like_its_neighbours(each))
            )
            headings = tuple(each.title.text for each in slot.section.with_parents())
            yield Roster(
                slot.kind, entries, headings, roles_of(slot.table, slot.column) if slot.table else ()
            )


def _last_line(place: Place) -> int:
    holder = place.holder
    return holder.last_line if isinstance(holder, Item | Section) else holder.line
