"""The skills that one host loads together."""

from collections.abc import Iterable

from skillcheck.analysis.core import Analysis, value
from skillcheck.analysis.ownership import foreign
from skillcheck.analysis.skills.files import SkillFile, SkillFiles, batch_count, read_batch
from skillcheck.analysis.skills.places import Placement, Places
from skillcheck.model.data import Data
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
            found = self._outside_the_scope({each.catalogue for each in found}) + found
        by_catalogue: dict[str, list[Summary]] = {}
        for each in found:
            by_catalogue.setdefault(each.catalogue, []).append(each)
        return by_catalogue

    def _outside_the_scope(self, catalogues: set[str]) -> list[Summary]:
        analysis = self._analysis
        places, others = Places(analysis), foreign(analysis)
        outside = [path for path in places.paths if not analysis.files.is_in_scope(path)]
        own = [path for path in outside if not others.holds(path)]
        wanted = [path for path in own if _catalogue(analysis, path, places.placement(path)) in catalogues]
        return _summaries(analysis, SkillFiles(analysis).read_all(wanted).files)


@value
def summaries(analysis: Analysis, batch: str) -> list[Summary]:
    """A file that cannot be read has none. Its own checks report it."""
    return _summaries(analysis, read_batch(analysis, batch).files)


def _summaries(analysis: Analysis, files: Iterable[SkillFile]) -> list[Summary]:
    places = Places(analysis)
    listed = [
        file for file in files if _takes_all(analysis, file.placement) or not places.parent_skill(file.path)
    ]
    return [_summary(file, _catalogue(analysis, file.path, places.placement(file.path))) for file in listed]


def _summary(file: SkillFile, catalogue: str) -> Summary:
    name = file.reading(file.audience.hosts[0]).field("name")
    return Summary(
        file.path,
        catalogue,
        file.text_of("name"),
        name.line if name else 1,
        len(file.text_of("description")),
        file.audience.named,
    )


def _takes_all(analysis: Analysis, place: Placement | None) -> bool:
    """Whether its host lists every skill file that it finds, even one among another skill's docs."""
    return place is not None and analysis.settings.host_table.hosts[place.host].one_catalogue


def _catalogue(analysis: Analysis, path: str, place: Placement | None) -> str:
    """A key that skills share when one host loads them together."""
    if place and _takes_all(analysis, place):
        # Skipped copies, such as those in Samples~, load with nothing.
        if "~/" in path:
            return path
        in_project = _IN_A_PROJECT.search(path)
        return place.host + (path[: in_project.start()] if in_project else "")
    before, found, _ = f"/{path}".rpartition("/skills/")
    if found:
        return before + found
    return place.base if place else path.rpartition("/")[0].rpartition("/")[0]
