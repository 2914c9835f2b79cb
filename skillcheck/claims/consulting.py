"""The Lexicon as one document consults it, so that only a new answer has the document read again."""

import json

from skillcheck.analysis import Analysis, value
from skillcheck.claims.lexicon import lexicon, shapes


class Consulted:
    """It notes each word that it is asked about. The value that uses it depends on those answers alone."""

    def __init__(self, analysis: Analysis) -> None:
        self._analysis = analysis
        self.shapes = shapes(analysis)
        self._lexicon = lexicon.unnoted(analysis)
        self._names: set[str] = set()
        self._look_alikes: set[str] = set()
        self._qualifiers: set[str] = set()

    def real(self, name: str) -> str:
        self._names.add(name)
        return self._lexicon.real(name)

    def mistaken_for(self, name: str) -> str:
        self._look_alikes.add(name)
        return self._lexicon.mistaken_for(name)

    def is_class(self, name: str) -> bool:
        self._qualifiers.add(name)
        return name in self._lexicon.classes

    def __enter__(self) -> "Consulted":
        return self

    def __exit__(self, *_: object) -> None:
        asked = [sorted(each) for each in (self._names, self._look_alikes, self._qualifiers)]
        _answers(self._analysis, json.dumps(asked))


@value
def _answers(analysis: Analysis, asked: str) -> list[list[str]]:
    known = lexicon(analysis)
    names, look_alikes, qualifiers = json.loads(asked)
    return [
        [known.real(name) for name in names],
        [known.mistaken_for(name) for name in look_alikes],
        [name for name in qualifiers if name in known.classes],
    ]
