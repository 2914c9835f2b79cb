from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from msgspec.structs import replace

from skillcheck.analysis import Analysis
from skillcheck.catalog.floors import Floor, floors
from skillcheck.checks.packages.floors import Tally, unmet
from skillcheck.cli import output, session
from skillcheck.model.errors import Refusal, Unreadable
from skillcheck.readers import nunit

_REASONS_KEPT = 10_000


def run(results: tuple[Path, ...], lane: str, root: Path, format: str, also: list[tuple[str, Path]]) -> int:
    with session.opened(root) as analysis:
        wanted = _lane(analysis, lane)
        files = [file for path in results for file in _xml_files(path)]
        tallies = _tallies(wanted, files)
        findings = list(unmet(tallies))
        rows = [
            {
                "module": floor.key,
                "passed": passed,
                "floor": floor.minimum,
                "met": passed >= floor.minimum > 0,
            }
            for floor, passed, _ in tallies
        ]
        report = output.report_of(analysis, findings, {"floors": len(wanted), "result_files": len(files)})
        output.show(replace(report, floors=rows, show_all=True), format, also)
    return int(bool(findings))


def _lane(analysis: Analysis, lane: str) -> list[Floor]:
    path, found = analysis.config.optional.floors, floors(analysis)
    if not found.is_present:
        raise Refusal(f"found no floors file {path or '(set `optional.floors`)'} in {analysis.snapshot.root}")
    if lane not in found.lanes:
        raise Refusal(f"{path} has no lane `{lane}`; its lanes are {', '.join(found.lanes) or 'none'}")
    wanted = [floor for floor in found.all if floor.lane == lane]
    if not wanted:
        raise Refusal(f"the lane `{lane}` of {path} is empty, so nothing could fail")
    return wanted


def _xml_files(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    # Unity's runner writes coverage reports, which are XML too, into folders beside the results.
    files = sorted(each for each in path.iterdir() if each.suffix.lower() == ".xml" and each.is_file())
    if not files:
        raise Refusal(f"{path} holds no XML file")
    return files


class _Cases:
    """Those of one floor. Names are kept as hashes, since they can be long."""

    def __init__(self, floor: Floor) -> None:
        self._floor = floor
        self._passed: Counter[int] = Counter()
        self._passed_in_this_file: Counter[int] = Counter()
        self._others: dict[int, tuple[str, str]] = {}

    def add(self, case: nunit.Case) -> None:
        if not self._floor.prefix or not case.full_name.startswith(self._floor.prefix):
            return
        if case.result == "Passed":
            self._passed_in_this_file[hash(case.full_name)] += 1
        elif len(self._others) < _REASONS_KEPT:
            self._others[hash(case.full_name)] = (case.result, case.reason)

    def end_file(self) -> None:
        """Two cases may print one name, so a name counts as often as it passes in any one file."""
        self._passed |= self._passed_in_this_file
        self._passed_in_this_file.clear()

    def tally(self) -> Tally:
        never_passed = Counter(why for name, why in self._others.items() if name not in self._passed)
        return Tally(self._floor, self._passed.total(), never_passed)


def _tallies(wanted: list[Floor], files: list[Path]) -> list[Tally]:
    prefixes = tuple(floor.prefix for floor in wanted)
    of_floors = [_Cases(floor) for floor in wanted]
    for file in files:
        for case in _cases(file, prefixes):
            for each in of_floors:
                each.add(case)
        for each in of_floors:
            each.end_file()
    return [each.tally() for each in of_floors]


def _cases(file: Path, prefixes: tuple[str, ...]) -> Iterator[nunit.Case]:
    try:
        with file.open("rb") as stream:
            yield from (case for case in nunit.read(stream) if case.full_name.startswith(prefixes))
    except Unreadable as error:
        raise Refusal(f"{file}:{error.line}: {error.reason}") from None
    except OSError as error:
        raise Refusal(f"cannot read {file}: {error.strerror}") from None
