"""Tries each way in which the code might declare tools, and keeps those that the docs agree with."""

from collections.abc import Iterator

from msgspec.structs import replace

from skillcheck import readers
from skillcheck.analysis import Analysis, workers
from skillcheck.analysis.roles import unshipped_folder
from skillcheck.catalog.code import Code
from skillcheck.catalog.declarations import Declaration, declared
from skillcheck.catalog.ways import way_of, ways
from skillcheck.config.schema import Source
from skillcheck.model.data import Data
from skillcheck.readers.csharp.model import Wanted
from skillcheck.survey.marks import is_strong, likely_marks, own_scripts
from skillcheck.survey.settings import Trial
from skillcheck.survey.witness import witness


class Reading(Data, frozen=True):
    source: Source
    declarations: list[Declaration]
    names: set[str]
    # How many of the names the docs use.
    agreement: int

    @property
    def is_borne_out(self) -> bool:
        return 2 * self.agreement >= len(self.declarations)


def best_readings(analysis: Analysis) -> list[Reading]:
    """Those beside the frameworks that are detected."""
    detected = [way.source for way in ways(analysis).all]
    marks = likely_marks(analysis)
    wanted = Wanted(tuple(sorted({*marks.attributes, *ways(analysis).wanted.attributes})), all_methods=True)
    candidates = [
        Source(attribute=(name,)) for name in marks.attributes if name not in ways(analysis).wanted.attributes
    ]
    candidates += [Source(provider=each.attribute) for each in candidates]
    candidates += [Source(base=(name,)) for name in marks.bases]
    code = Code(analysis, wanted)
    taken = {_place(each) for source in detected for each in _declarations(analysis, code, source)}
    kept: list[Reading] = []
    for reading in sorted(_readings(analysis, code, candidates), key=_rank):
        is_first = not kept and not detected
        places = set(map(_place, reading.declarations))
        if _is_convincing(reading, is_first=is_first) and taken.isdisjoint(places) and _is_new(reading, kept):
            kept.append(replace(reading, source=_completed(analysis, code, reading)))
            taken |= places
    return kept


def _declarations(analysis: Analysis, code: Code, source: Source) -> list[Declaration]:
    own = set(own_scripts(analysis))
    way = way_of(analysis, replace(source, framework="home-made"), code.wanted)
    readable = [path for path, _ in analysis.files.texts(way.paths) if path in own]
    workers.share(analysis, workers.readings(analysis, readers.SOURCE, readable, code.wanted))
    return [each for each in declared(code, source, readable, way.bases) if each.member.kind != "other"]


def _readings(analysis: Analysis, code: Code, candidates: list[Source]) -> Iterator[Reading]:
    for candidate in candidates:
        shipped = [
            each for each in _declarations(analysis, code, candidate) if not unshipped_folder(each.path)
        ]
        if shipped:
            trial = Trial(analysis, code, shipped)
            source = trial.with_names(candidate)
            names = trial.names(source)
            yield Reading(source, shipped, names, witness(analysis).agreement(names))


def _rank(reading: Reading) -> tuple[object, ...]:
    """Where the docs do not decide, a name that the code spells out is the best sign."""
    source = reading.source
    return (
        -reading.agreement if reading.is_borne_out else 0,
        not is_strong(source.mark),
        source.name == ("member",),
        not source.attribute,
        -len(reading.declarations),
    )


def _is_convincing(reading: Reading, *, is_first: bool) -> bool:
    """Docs name classes and methods for many reasons, so only a name that a tool would have is evidence."""
    source = reading.source
    is_named_as_in_code = source.name == ("member",) and not source.member_case
    if is_first and is_strong(source.mark):
        is_spelt_out = bool(source.attribute) or source.name != ("member",)
        return is_spelt_out or (reading.is_borne_out and reading.agreement > 1)
    if not is_first and not is_strong(source.mark):
        return False
    return reading.is_borne_out and reading.agreement > 1 and not is_named_as_in_code


def _is_new(reading: Reading, kept: list[Reading]) -> bool:
    return all(2 * len(reading.names & each.names) < len(reading.names) for each in kept)


def _place(declaration: Declaration) -> tuple[str, str]:
    """A class that is a tool, or holds one, is not read again in another way."""
    return declaration.path, declaration.member.owner


def _completed(analysis: Analysis, code: Code, reading: Reading) -> Source:
    trial = Trial(analysis, code, reading.declarations)
    folders = {unshipped_folder(each.path) for each in _declarations(analysis, code, reading.source)}
    left_out = tuple(sorted(f"{folder}/**" for folder in folders if folder))
    return replace(trial.with_parameters(trial.with_texts(reading.source)), exclude=left_out)
