"""The skills that one host loads together."""

from collections.abc import Iterable

from skillcheck.analysis.core import Analysis, value
from skillcheck.analysis.ownership import foreign
from skillcheck.analysis.skills.files import SkillFile, SkillFiles, batch_count, batch_of
from skillcheck.analysis.skills.places import Places
from skillcheck.model.data import Data
from skillcheck.model.errors import Unknown
from skillcheck.model.patterns import pattern

_IN_A_PROJECT = pattern(r"(?:^|/)(?:Assets|Packages)/")


class Summary(Data, frozen=True):
    """What a host's list of skills shows of one."""

    path: str
    catalogue: str
    name: str
    line: int
    description_length: int
    named_hosts: tuple[str, ...]


class Catalogues:
    def __init__(self, analysis: Analysis) -> None:
        self._analysis = analysis

    def all(self) -> dict[str, list[Summary]]:
        """Each one that holds a skill that is to be checked, whole."""
        analysis = self._analysis
        found = [each for number in range(batch_count(analysis)) for each in summaries(analysis, str(number))]
        if analysis.settings.scope and found:
            wanted = {each.catalogue for each in found}
            places, others = Places(analysis), foreign(analysis)
            outside = [
                path
                for path in places.paths
                if not analysis.files.is_in_scope(path) and not others.holds(path)
            ]
            found = (
                _summaries(
                    analysis, [path for path in outside if _catalogue(analysis, places, path) in wanted]
                )
                + found
            )
        by_catalogue: dict[str, list[Summary]] = {}
        for each in found:
            by_catalogue.setdefault(each.catalogue, []).append(each)
        return by_catalogue


@value
def summaries(analysis: Analysis, batch: str) -> list[Summary]:
    return _summaries(analysis, batch_of(analysis, int(batch)))


def _summaries(analysis: Analysis, paths: Iterable[str]) -> list[Summary]:
    reader = SkillFiles(analysis)
    found = []
    for path in paths:
        try:
            file = reader.read(path)
        except Unknown:  # its own checks report it
            continue
        if _is_listed(reader, file):
            field = file.reading(file.audience.hosts[0]).field("name")
            catalogue = _catalogue(analysis, reader.places, path)
            length = len(file.text_of("description"))
            found.append(
                Summary(
                    path,
                    catalogue,
                    file.text_of("name"),
                    field.line if field else 1,
                    length,
                    file.audience.named,
                )
            )
    return found


def _is_listed(reader: SkillFiles, file: SkillFile) -> bool:
    """One among another skill's docs is not, except to a host that takes every one it finds."""
    takes_all = file.placement and reader.table.hosts[file.placement.host].one_catalogue
    return bool(takes_all) or not reader.places.parent_skill(file.path)


def _catalogue(analysis: Analysis, places: Places, path: str) -> str:
    """A key that skills share when one host loads them together."""
    place = places.placement(path)
    if place and analysis.settings.host_table.hosts[place.host].one_catalogue:
        # Skipped copies, such as those in Samples~, load with nothing.
        if "~/" in path:
            return path
        in_project = _IN_A_PROJECT.search(path)
        return place.host + (path[: in_project.start()] if in_project else "")
    before, found, _ = f"/{path}".rpartition("/skills/")
    if found:
        return before + found
    return place.base if place else path.rpartition("/")[0].rpartition("/")[0]
