"""Tells a name that is meant as a tool from a value, a function or another package's tool."""

import re
from functools import cached_property

from skillcheck import readers
from skillcheck.analysis import Analysis, value
from skillcheck.analysis.roles import shipped_code
from skillcheck.catalog.building import catalog
from skillcheck.catalog.code import scanned
from skillcheck.catalog.elsewhere import elsewhere, words_in_scripts
from skillcheck.catalog.gaps import gaps
from skillcheck.catalog.modules import modules
from skillcheck.catalog.registries import registries
from skillcheck.catalog.ways import ways
from skillcheck.claims.documents import audited
from skillcheck.claims.evidence import all_claims, evidence
from skillcheck.claims.lexicon import is_placeholder, lexicon, shapes
from skillcheck.claims.model import Mention
from skillcheck.config import vocabulary
from skillcheck.model.data import Data
from skillcheck.model.findings import Severity
from skillcheck.model.names import is_plain_word, matches_any, style_of, words_of
from skillcheck.model.patterns import pattern
from skillcheck.readers.csharp.lexing import bare_code

_CLIENT_FUNCTION = pattern(r"def (\w+)")
# How many strings on either side show what a string is.
_NEIGHBOURS = 2


class Background(Data, frozen=True, dict=True):
    """What the code says of names that are no tools."""

    can_tell: bool
    # Values, parameters and functions.
    other_names: list[str]
    declared_elsewhere: list[str]
    # The first words that mark a name as one of this repository's.
    prefixes: list[str]
    # None where the repository keeps no registry of names that only look like tools.
    registered: list[str] | None
    # The folders of the modules that document tools.
    tool_folders: list[str]

    @cached_property
    def others(self) -> frozenset[str]:
        return frozenset(self.other_names)

    @cached_property
    def exempt(self) -> frozenset[str]:
        return frozenset(self.declared_elsewhere + (self.registered or []))


@value
def background(analysis: Analysis) -> Background:
    if not ways(analysis).all:
        return Background(False, [], [], [], None, [])
    folders = [each for each in modules(analysis).by_name.values() if not each.is_advisory]
    return Background(
        not any(gap.hides_names for gap in gaps(analysis)),
        sorted(_other_names(analysis)),
        elsewhere(analysis).names,
        sorted(_prefixes(analysis, [each.name for each in folders])),
        registries(analysis).words(analysis.config.modules.registries.non_skills),
        [f"{each.folder}/" for each in folders],
    )


def _other_names(analysis: Analysis) -> set[str]:
    names = set(analysis.config.router.client_arguments)
    for tool in catalog(analysis).tools:
        for parameter in tool.parameters or ():
            names.update((parameter.name, *parameter.values, *parameter.fields))
    for path in audited(analysis).clients:
        names.update(_CLIENT_FUNCTION.findall(analysis.files.text(path)))
    return names | set(value_strings(analysis))


@value
def value_strings(analysis: Analysis) -> list[str]:
    """The names in C# strings, but for those in a list of tools: such a one is a leftover, not a value."""
    known = lexicon(analysis)
    values = set()
    for path, outline in scanned(analysis, readers.OUTLINE, shipped_code(analysis.files)):
        strings = outline.name_strings
        is_tool = [bool(known.real(each)) for each in strings]
        may_list_tools = any(is_tool) and path not in ways(analysis).paths
        for index, string in enumerate(strings):
            if not is_tool[index] and not (may_list_tools and _is_among_tools(is_tool, index)):
                values.add(string)
    return sorted(values)


def _is_among_tools(is_tool: list[bool], index: int) -> bool:
    around = is_tool[max(index - _NEIGHBOURS, 0) : index] + is_tool[index + 1 : index + 1 + _NEIGHBOURS]
    return 2 * sum(around) > len(around)


def _prefixes(analysis: Analysis, module_names: list[str]) -> set[str]:
    settings = analysis.config.docs
    first_words = set(lexicon(analysis).first_words)
    if settings.complete:
        return first_words | set(module_names)
    in_sight = {words_of(tool.name)[0] for tool in catalog(analysis).foreign}
    own = first_words - (set(settings.foreign_prefixes) - in_sight)
    return {word for word in own if not vocabulary.means(word, "verbs")}


@value
def is_in_code(analysis: Analysis, name: str) -> bool:
    """Whether C# has a class, a method or anything else of this name."""
    word = re.compile(rb"\b%b\b" % re.escape(name.encode()))
    sources = analysis.files.readable(analysis.files.glob(["**/*.cs"]))
    return any(name.encode() in data and word.search(bare_code(data)) for _, data in sources)


@value
def _likely_meant(analysis: Analysis, name: str) -> str | None:
    return lexicon(analysis).likely_meant(name)


def _is_a_sketch(slot: str) -> bool:
    """Calls that start their lines in a fence of no language. Pseudo-code makes up its helpers."""
    return slot.startswith("plain ") and slot.endswith(" ")


class Ghosts:
    def __init__(self, analysis: Analysis) -> None:
        self._analysis = analysis
        self._settings = analysis.config.docs
        self._lexicon = lexicon(analysis)
        self._shapes = shapes(analysis)
        self._background = background(analysis)

    def severity(self, path: str, mention: Mention) -> Severity | None:
        """None where the name may well be something else."""
        name = mention.name.text
        if self._is_exempt(name):
            return None
        if "*" in name:
            return self._of_wildcard(mention)
        if mention.standing == "example":
            return self._in_example(mention)
        if mention.is_placed and mention.standing == "prose":
            return self._in_a_run(name)
        if mention.is_placed:
            return self._among_tools(name)
        if mention.standing in ("heading", "table", "list"):
            return self._on_its_own(path, mention)
        return self._in_prose(path, mention)

    def likely_meant(self, name: str) -> str | None:
        return _likely_meant(self._analysis, name)

    def established(self) -> list[str]:
        return established(self._analysis)

    @cached_property
    def _script_words(self) -> frozenset[str]:
        return frozenset(words_in_scripts(self._analysis))

    def is_in_scripts(self, name: str) -> bool:
        return name in self._script_words

    def may_exist(self, name: str) -> bool:
        """Out of sight, in another language, or registered as something else."""
        return not self._background.can_tell or name in self._background.exempt

    def _is_exempt(self, name: str) -> bool:
        if name.startswith("mcp__"):  # what follows its server's name is judged as a call
            return True
        if self.may_exist(name) or re.search(self._settings.placeholders, name):
            return True
        return is_placeholder(name) and not self._has_own_prefix(name)

    def _has_own_prefix(self, name: str) -> bool:
        return words_of(name)[0] in self._background.prefixes

    def _is_another_packages(self, name: str) -> bool:
        is_listed = words_of(name)[0] in self._settings.foreign_prefixes
        return is_listed and not self._has_own_prefix(name)

    def _of_wildcard(self, mention: Mention) -> Severity | None:
        name = mention.name.text
        if name.startswith("*") or not self._has_own_prefix(name) or self._is_shortened(name):
            return None
        if "." in name and mention.standing == "prose":  # a namespace is written so too
            return None
        if matches_any(name, self._lexicon.names) or matches_any(name, self._background.others):
            return None
        return "error" if mention.standing == "table" else "warning"

    def _in_example(self, mention: Mention) -> Severity | None:
        name, slot = mention.name.text, mention.slot
        found = evidence(self._analysis)
        if slot in found.calling_slots and (self._settings.complete or self._has_own_prefix(name)):
            return "error"
        if slot not in found.proven_slots or name in found.denied:
            return None
        if self._is_something_else(name) or self._is_shortened(name) or self.is_in_scripts(name):
            return None
        if _is_a_sketch(slot) and not self._has_own_prefix(name) and not self.likely_meant(name):
            return None
        # Any function may stand in a code span, and any word after a program's name.
        is_loose = slot.startswith(("span", "program", "via")) or (
            slot.startswith("command") and slot.count(" ") == 1
        )
        if is_plain_word(name) and (is_loose or slot not in found.calling_slots):
            return None
        return "warning" if is_loose else "error"

    def _is_something_else(self, name: str) -> bool:
        if self._is_another_packages(name):
            return True
        if self._lexicon.mistaken_for(name):
            return False
        return style_of(name) == "humps" and is_in_code(self._analysis, name)

    def _among_tools(self, name: str) -> Severity | None:
        if self._is_something_else(name):
            return None
        if self._is_shortened(name):
            return None if is_plain_word(name) else "warning"
        if is_plain_word(name):
            is_known = name in self._background.others or self.is_in_scripts(name)
            return None if is_known else "warning"
        return "warning" if name in self._background.others and not self._has_own_prefix(name) else "error"

    def _in_a_run(self, name: str) -> Severity | None:
        """A sentence may well go on from tools to something else."""
        is_denied = name in evidence(self._analysis).denied
        if is_denied or self._is_another_packages(name) or not self.is_no_other_name(name):
            return None
        return "error" if self._has_own_prefix(name) else "warning"

    def _on_its_own(self, path: str, mention: Mention) -> Severity | None:
        """A heading, or a row or item under a title that says tools, with no real tool beside it."""
        name = mention.name.text
        if self._settings.complete:
            documents_tools = path == self._settings.root or path.startswith(
                tuple(self._background.tool_folders)
            )
            return "error" if documents_tools or self._has_own_prefix(name) else None
        if style_of(name) == "humps" and self._lexicon.mistaken_for(name):
            return "warning"
        if name in self._background.others or self._is_another_packages(name):
            return None
        if self._has_own_prefix(name):
            return "error" if path in audited(self._analysis).named else "warning"
        return "warning" if mention.standing != "heading" and path.lower().startswith("readme") else None

    def _in_prose(self, path: str, mention: Mention) -> Severity | None:
        name = mention.name.text
        has_prefix = self._has_own_prefix(name)
        if mention.standing == "recommended" and has_prefix:
            return "error"
        # The root document may hold no name that is neither a tool nor registered.
        is_root = path == self._settings.root and self._background.registered is not None
        is_strict = self._settings.complete and (is_root or mention.standing == "recommended")
        if not has_prefix and not is_strict and not self._lexicon.mistaken_for(name):
            return None
        if name in evidence(self._analysis).denied:
            return None
        return "warning" if self.is_no_other_name(name) else None

    def is_no_other_name(self, name: str) -> bool:
        if name in self._background.others or self._is_shortened(name):
            return False
        if not self._settings.complete and self.is_in_scripts(name):
            return False
        # Packages, commands and files are named with hyphens and dots too.
        return "_" in name or bool(self.likely_meant(name))

    def is_hinted_at(self, name: str) -> bool:
        """Whether a name that a sentence in the code tells the agent to use is meant as a tool."""
        if self._lexicon.real(name) or not self._shapes.could_be_one(name) or self._is_exempt(name):
            return False
        return self._has_own_prefix(name) and self.is_no_other_name(name)

    def _is_shortened(self, name: str) -> bool:
        """`settings_get` for `lamp_settings_get`."""
        return matches_any(name, self._lexicon.endings)


@value
def established(analysis: Analysis) -> list[str]:
    """The ghosts that have a heading or a row somewhere. Such a name is stale wherever it stands."""
    ghosts = Ghosts(analysis)
    return sorted(
        {
            mention.name.text
            for path, found in all_claims(analysis).items()
            for mention in found.mentions
            if mention.standing in ("heading", "table")
            and "*" not in mention.name.text
            and not is_plain_word(mention.name.text)
            and shapes(analysis).could_be_one(mention.name.text)
            and ghosts.severity(path, mention) == "error"
        }
    )
