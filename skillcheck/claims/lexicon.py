"""The names of the tools: all that reading a document needs to know of the code."""

from collections import Counter
from functools import cached_property

from skillcheck.analysis import Analysis, value
from skillcheck.catalog.building import catalog
from skillcheck.config import vocabulary
from skillcheck.model.data import Data
from skillcheck.model.names import Style, fold, is_plain_word, likely_meant, style_of, words_of
from skillcheck.model.patterns import pattern

_MANY = 200
_JOINING_UNDERSCORE = pattern(r"_(?<=[A-Za-z0-9*\\]_)[A-Za-z0-9*_]")
# Up to the name of a page on another site.
_ADDRESS = pattern(r"https://\S*/[\w.-]*\Z")
_PAGE = pattern(r"[\w.-]*\.html")
_ONLY_WORDS = bytes(
    byte if chr(byte).isascii() and (chr(byte).isalnum() or byte == 95) else 32 for byte in range(256)
)


class Shapes(Data, frozen=True, dict=True):
    """How the names of the tools are written."""

    styles: list[Style]
    separators: str

    def could_be_one(self, name: str) -> bool:
        """Whether it is written as some tool is."""
        return style_of(name) in self.styles

    def may_be_named_in(self, text: str) -> bool:
        """Where every tool has an underscore, a text that joins no words by one is about something else."""
        if not self._all_have_an_underscore:
            return True
        if "_" not in text:
            return False
        for underscore in _JOINING_UNDERSCORE.finditer(text):
            if not _is_in_an_address(text, underscore.start()):
                return True
        return False

    @cached_property
    def _all_have_an_underscore(self) -> bool:
        return set(self.styles) <= {"snake", "mixed"}


class Lexicon(Data, frozen=True, dict=True):
    names: list[str]
    # Other spellings that reach a tool. Those in any letter case are kept in lower case.
    spellings: dict[str, str]
    # What a name is likely to be mistaken for: its method, or itself in another case. Folded.
    look_alikes: dict[str, str]
    classes: list[str]

    @cached_property
    def _exact(self) -> frozenset[str]:
        return frozenset(self.names)

    def real(self, name: str) -> str:
        """The tool that the name reaches, or nothing."""
        if name in self._exact:
            return name
        return self.spellings.get(name) or self.spellings.get(name.lower(), "")

    def mistaken_for(self, name: str) -> str:
        return "" if is_plain_word(name) else self.look_alikes.get(fold(name), "")

    def likely_meant(self, name: str) -> str | None:
        """A tool with one word more is likely. One with another verb is not, as `open` for `save`."""
        words = words_of(name)
        longer = self._one_word_longer.get(words, [])
        if certain := self.mistaken_for(name):
            return certain
        return longer[0] if len(longer) == 1 else likely_meant(name, self._near(words))

    @cached_property
    def _one_word_longer(self) -> dict[tuple[str, ...], list[str]]:
        by_rest: dict[tuple[str, ...], list[str]] = {}
        for name in self.names:
            words = words_of(name)
            for index in range(len(words) if len(words) > 2 else 0):
                by_rest.setdefault(words[:index] + words[index + 1 :], []).append(name)
        return by_rest

    def _near(self, words: tuple[str, ...]) -> list[str]:
        """Among many tools, those with the name's rarest word. That keeps thousands of ghosts cheap."""
        if len(self.names) < _MANY:
            return self.names
        return min((self._with_word[word] for word in words if word in self._with_word), key=len, default=[])[
            :_MANY
        ]

    @cached_property
    def _with_word(self) -> dict[str, list[str]]:
        by_word: dict[str, list[str]] = {}
        for name in self.names:
            for word in words_of(name):
                by_word.setdefault(word, []).append(name)
        return by_word

    @cached_property
    def endings(self) -> frozenset[str]:
        """Each name without one or more of the first words that it shares with others."""
        families = Counter(words_of(name)[0] for name in self.names)
        in_a_family = [name for name in self.names if families[words_of(name)[0]] > 1]
        return frozenset(
            name[at + 1 :] for name in in_a_family for at, mark in enumerate(name) if mark in "_-."
        )

    @cached_property
    def first_words(self) -> frozenset[str]:
        return frozenset(words_of(name)[0] for name in self.names if not is_plain_word(name))

    def named_in(self, data: bytes) -> list[str]:
        """A tool's name in a longer one of MCP's, as in `mcp__kettle__boil`, counts too."""
        words = set(data.replace(b"\\_", b"_").replace(b"__", b" ").translate(_ONLY_WORDS).split())
        found = [self._by_word[word] for word in words.intersection(self._by_word)]
        return sorted(
            found + [name for name, parts in self._in_parts if parts <= words and name.encode() in data]
        )

    @cached_property
    def _by_word(self) -> dict[bytes, str]:
        return {name.encode(): name for name in self.names if name.isidentifier()}

    @cached_property
    def _in_parts(self) -> list[tuple[str, set[bytes]]]:
        others = [name for name in self.names if not name.isidentifier()]
        return [(name, set(name.encode().translate(_ONLY_WORDS).split())) for name in others]


@value
def lexicon(analysis: Analysis) -> Lexicon:
    found = catalog(analysis)
    tools = (*found.foreign, *found.tools)
    spellings = {tool.name.lower(): tool.name for tool in tools if tool.name_in_any_case}
    spellings |= {tool.name.replace(".", "_"): tool.name for tool in tools if tool.framework == "mcp-tool"}
    by_method: dict[str, list[str]] = {}
    for tool in tools:
        by_method.setdefault(fold(tool.origin.member.removesuffix("Async")), []).append(tool.name)
    look_alikes = {method: names[0] for method, names in by_method.items() if len(names) == 1}
    look_alikes |= {f"{method}async": name for method, name in look_alikes.items()}
    look_alikes |= {fold(tool.name): tool.name for tool in tools}
    classes = sorted({tool.origin.class_name for tool in tools})
    return Lexicon([tool.name for tool in tools], spellings, look_alikes, classes)


@value
def shapes(analysis: Analysis) -> Shapes:
    names = lexicon(analysis).names
    separators = "".join(mark for mark in "_-." if any(mark in name for name in names))
    return Shapes(sorted(set(map(style_of, names))), separators)


def _is_in_an_address(text: str, offset: int) -> bool:
    return bool(_PAGE.match(text, offset) and _ADDRESS.search(text, max(offset - 200, 0), offset))


def is_placeholder(name: str) -> bool:
    if vocabulary.means(name, "placeholder_names"):
        return True
    first, *rest = words_of(name)
    return vocabulary.means(first, "placeholder_words") or not {"xxx", "yyy", "foo"}.isdisjoint(rest)
