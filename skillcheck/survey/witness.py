"""The names that the docs use. The right reading of the code is the one that gives them."""

from collections.abc import Iterable
from functools import cached_property

from skillcheck.analysis import Analysis, value
from skillcheck.claims.documents import product_documents
from skillcheck.model.data import Data
from skillcheck.model.names import is_plain_word
from skillcheck.model.patterns import pattern

_NAME = r"[A-Za-z_][A-Za-z0-9_]*(?:[.-][A-Za-z0-9_]+)*"
_ANYWHERE = pattern(_NAME.encode())
# As in `mcp__lantern__lamp_find`.
_SERVER = pattern(rb"mcp__[\w-]+?__")
# In code or bold, or first in a heading, a cell or an item.
_SET_OFF = pattern(rf"""(?:[`"]|\*\*|[|#-] +|\d\. +)({_NAME})(?=[`"(:]|\*\*| *[|\r\n]| [-–—]| \()""".encode())


class Witness(Data, frozen=True, dict=True):
    # Names of several words wherever they stand, and plain words where they are set off.
    names: list[str]

    @cached_property
    def _known(self) -> frozenset[str]:
        return frozenset(self.names)

    def agreement(self, names: Iterable[str]) -> int:
        return len(self._known.intersection(names))


@value
def witness(analysis: Analysis) -> Witness:
    anywhere: set[bytes] = set()
    set_off: set[bytes] = set()
    for _, data in analysis.files.texts(product_documents(analysis)):
        unescaped = _SERVER.sub(b"", data.replace(b"\\_", b"_"))
        anywhere.update(_ANYWHERE.findall(unescaped))
        set_off.update(_SET_OFF.findall(unescaped))
    telling = {name for name in map(bytes.decode, anywhere) if not is_plain_word(name)}
    return Witness(sorted(telling | {name.decode() for name in set_off}))
