"""Finds tools by name. What uses it depends only on the files that declare those."""

from skillcheck.analysis import Analysis, value
from skillcheck.catalog.building import catalog
from skillcheck.catalog.model import Catalog, key_of, reached_by
from skillcheck.catalog.per_file import declared_in
from skillcheck.catalog.ways import ways
from skillcheck.model.data import Data
from skillcheck.model.tools import Tool


class Homes(Data, frozen=True):
    # For each key, the file and number of each declaration, the real one first.
    by_key: dict[str, list[tuple[str, int]]]
    count: int
    has_foreign: bool


@value
def homes(analysis: Analysis) -> Homes:
    whole = catalog(analysis)
    places = {
        (tool.name, tool.origin.span): (path, number)
        for path in ways(analysis).paths
        for number, tool in enumerate(declared_in(analysis, path).tools)
    }
    by_key = {key_of(tool): [places[tool.name, tool.origin.span]] for tool in (*whole.foreign, *whole.tools)}
    for tool in whole.repeats:
        by_key[key_of(tool)].append(places[tool.name, tool.origin.span])
    return Homes(by_key, len(whole.tools), bool(whole.foreign))


class Tools:
    def __init__(self, analysis: Analysis) -> None:
        self._analysis = analysis
        self._homes = homes(analysis)
        self._in_file: dict[str, list[Tool]] = {}
        self.count = self._homes.count
        self.has_foreign = self._homes.has_foreign

    def get(self, name: str) -> Tool | None:
        return reached_by(name, self._with_key)

    def repeats_of(self, tool: Tool) -> list[Tool]:
        return [self._at(*place) for place in self._homes.by_key[key_of(tool)][1:]]

    def whole(self) -> Catalog:
        return catalog(self._analysis)

    def _with_key(self, key: str) -> Tool | None:
        places = self._homes.by_key.get(key)
        return self._at(*places[0]) if places else None

    def _at(self, path: str, number: int) -> Tool:
        if path not in self._in_file:
            self._in_file[path] = declared_in(self._analysis, path).tools
        return self._in_file[path][number]
