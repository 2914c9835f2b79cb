"""What the documents show together: which slots of examples hold tools, and which names are surely gone."""

from functools import cached_property

from skillcheck.analysis import Analysis, value
from skillcheck.catalog.elsewhere import elsewhere, words_in_scripts
from skillcheck.claims.documents import audited
from skillcheck.claims.lexicon import Lexicon, lexicon
from skillcheck.claims.model import Claims
from skillcheck.claims.reading import claims
from skillcheck.config import vocabulary
from skillcheck.model.data import Data
from skillcheck.model.errors import Unknown
from skillcheck.model.names import is_plain_word, words_of


class Evidence(Data, frozen=True, dict=True):
    # Slots whose names are mostly real, and those whose caller takes nothing but tools.
    proven_slots: list[str]
    calling_slots: list[str]
    # Names that some document says do not exist.
    denied: list[str]
    # For each tool that another language declares too, the files that do.
    other_homes: dict[str, list[str]]

    @cached_property
    def trusted_slots(self) -> frozenset[str]:
        return frozenset(self.proven_slots + self.calling_slots)

    def passes_arguments(self, caller: str) -> bool:
        return vocabulary.says(" ".join(words_of(caller)), "tells_to_call")


def all_claims(analysis: Analysis) -> dict[str, Claims]:
    """A file that cannot be read is reported by its own checks."""
    lexicon(analysis)
    paths = audited(analysis)
    found = {}
    for path in (*paths.documents, *paths.clients):
        try:
            found[path] = claims(analysis, path)
        except Unknown:
            continue
    return found


@value
def evidence(analysis: Analysis) -> Evidence:
    names = lexicon(analysis)
    slots: dict[str, set[str]] = {}
    denied: set[str] = set()
    for each in all_claims(analysis).values():
        for slot, listed in each.slots.items():
            slots.setdefault(slot, set()).update(listed)
        denied.update(mention.name.text for mention in each.mentions if mention.standing == "denied")
    proven = {slot for slot, listed in slots.items() if _is_proven(analysis, slot, listed, names)}
    # What is a ghost in one slot does not speak against another.
    ghosts = {name for slot in proven for name in slots[slot] if not names.real(name)}
    doubtful = [slot for slot in slots.keys() - proven if not ghosts.isdisjoint(slots[slot])]
    proven.update(slot for slot in doubtful if _is_proven(analysis, slot, slots[slot] - ghosts, names))
    return Evidence(
        sorted(proven),
        sorted(slot for slot in slots if _takes_only_tools(analysis, slot)),
        sorted(denied),
        _other_homes(analysis, names) if names.names else {},
    )


def _other_homes(analysis: Analysis, names: Lexicon) -> dict[str, list[str]]:
    homes: dict[str, list[str]] = {}
    for path, declared in elsewhere(analysis).declared.items():
        for name in filter(None, map(names.real, declared)):
            homes.setdefault(name, []).append(path)
    return homes


def _is_proven(analysis: Analysis, slot: str, listed: set[str], names: Lexicon) -> bool:
    real = set(filter(names.real, listed))
    # Plain words such as `build` meet by chance.
    if not real or (
        len(real) < 3 and all(map(is_plain_word, real)) and not _takes_only_tools(analysis, slot)
    ):
        return False
    others = listed - real
    if slot.startswith("command ") and len(real) < len(others):
        others -= set(words_in_scripts(analysis))  # a client has commands of its own
    return len(real) >= len(others)


def _takes_only_tools(analysis: Analysis, slot: str) -> bool:
    wording = analysis.config.docs.wording
    kind, _, name = slot.partition(" ")
    if kind == "call":
        return name == wording.call or vocabulary.means(name, "callers")
    if kind == "route":
        return name == wording.route
    return kind == "key" and name.lower().startswith(("tool", "skill"))
