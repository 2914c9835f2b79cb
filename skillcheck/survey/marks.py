"""The attributes and base types that may mark a tool."""

from collections import Counter

from skillcheck.analysis import Analysis
from skillcheck.analysis.ownership import foreign
from skillcheck.analysis.roles import scaffold_folder, unshipped_folder
from skillcheck.model.data import Data
from skillcheck.model.names import words_of
from skillcheck.model.patterns import pattern
from skillcheck.readers.csharp.attributes import plain_attribute
from skillcheck.readers.csharp.lexing import bare_code

_ATTRIBUTE = pattern(rb"[\[,]\s*(?:\w+\.)*([A-Z]\w*)\s*[(\],]")
_BASE_LIST = pattern(rb"\b(?:class|record)\s+\w+\s*(?:<[^<>{;]*>\s*)?(?:\([^(){;]*\)\s*)?:([^{;]{1,300})")
_TYPE_ARGUMENTS = pattern(rb"<.*>|\(.*\)|\bwhere\b.*")
# The last two are what menus, consoles and undo stacks are made of too.
_STRONG_WORDS = frozenset(("tool", "tools", "skill", "skills"))
_WEAK_WORDS = frozenset(("function", "command", "action"))
_MOST_OF_A_KIND = 8


class Marks(Data, frozen=True):
    attributes: list[str]
    bases: list[str]


def is_strong(mark: str) -> bool:
    return not _STRONG_WORDS.isdisjoint(words_of(mark))


def _is_likely(mark: str) -> bool:
    return is_strong(mark) or not _WEAK_WORDS.isdisjoint(words_of(mark))


def own_scripts(analysis: Analysis) -> list[str]:
    paths = [path for path in analysis.files.glob(["**/*.cs"]) if not foreign(analysis).holds(path)]
    return [path for path in paths if not scaffold_folder(analysis.files, path)]


def likely_marks(analysis: Analysis) -> Marks:
    attributes: Counter[str] = Counter()
    bases: Counter[str] = Counter()
    shipped = [path for path in own_scripts(analysis) if not unshipped_folder(path)]
    for _, data in analysis.files.texts(shipped):
        code = bare_code(data)
        attributes.update(plain_attribute(name.decode()) for name in _ATTRIBUTE.findall(code))
        for listed in _BASE_LIST.findall(code):
            names = _TYPE_ARGUMENTS.sub(b"", b" ".join(listed.split())).decode(errors="replace").split(",")
            bases.update(name.rpartition(".")[2].strip() for name in names)
    return Marks(_likeliest(attributes), _likeliest(bases))


def _likeliest(uses: Counter[str]) -> list[str]:
    likely = [name for name in uses if name.isidentifier() and _is_likely(name)]
    return sorted(likely, key=lambda name: (not is_strong(name), -uses[name], name))[:_MOST_OF_A_KIND]
