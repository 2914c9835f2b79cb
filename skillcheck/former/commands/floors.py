from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from skillcheck.former.checks import floors
from skillcheck.former.commands import output
from skillcheck.former.config import refusal_for
from skillcheck.former.errors import Refusal, Unreadable
from skillcheck.former.project import Project
from skillcheck.former.project.fixtures import Floor
from skillcheck.former.readers import nunit
from skillcheck.former.session import open_project

_REASONS_KEPT = 10_000


def run(results: tuple[Path, ...], lane: str, root: Path, format: str) -> int:
    with open_project(root) as project:
        wanted = _lane(project, lane)
        files = [file for path in results for file in _xml_files(path)]
        tallies = _tally(wanted, files)
        findings = list(floors.unmet(tallies))
        rows = [
            {
                "module": floor.key,
                "passed": passed,
                "floor": floor.minimum,
                "met": passed >= floor.minimum > 0,
            }
            for floor, passed, _ in tallies
        ]
        checked = {"floors": len(wanted), "result_files": len(files)}
        output.show(
            output.report_of(project, findings)._replace(checked=checked, floors=rows, show_all=True), format
        )
    return int(bool(findings))


def _lane(project: Project, lane: str) -> list[Floor]:
    path = project.config.optional.floors
    if project.floors is None:
        if error := project.facts.unreadable.get(path):
            raise refusal_for(path, error)
        raise Refusal(f"found no floors file {path or '(set `optional.floors`)'} in {project.repo.root}")
    lanes = project.json(path) or {}
    if lane not in lanes:
        raise Refusal(f"{path} has no lane `{lane}`; its lanes are {', '.join(lanes) or 'none'}")
    if not (wanted := [floor for floor in project.floors if floor.lane == lane]):
        raise Refusal(f"the lane `{lane}` of {path} is empty, so nothing could fail")
    return wanted


def _xml_files(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    # Unity's runner writes coverage reports, which are XML too, into folders beside the results.
    if not (
        files := sorted(each for each in path.iterdir() if each.suffix.lower() == ".xml" and each.is_file())
    ):
        raise Refusal(f"{path} holds no XML file")
    return files


def _tally(wanted: list[Floor], files: list[Path]) -> list[floors.Tally]:
    """Two parameterised cases may print one name, so a name counts as often as it passes in any one file."""
    prefixes = tuple(floor.prefix for floor in wanted if floor.prefix)
    passed: list[Counter[int]] = [Counter() for _ in wanted]
    others: list[dict[int, tuple[str, str]]] = [{} for _ in wanted]
    for file in files:
        here: list[Counter[int]] = [Counter() for _ in wanted]
        for case in _cases(file, prefixes):
            # Hashes keep memory small when names are long.
            key = hash(case.full_name)
            for index in (
                n
                for n, floor in enumerate(wanted)
                if floor.prefix and case.full_name.startswith(floor.prefix)
            ):
                if case.result == "Passed":
                    here[index][key] += 1
                elif len(others[index]) < _REASONS_KEPT:
                    others[index][key] = (case.result, case.reason)
        for total, counts in zip(passed, here, strict=True):
            total |= counts
    return [
        floors.Tally(floor, own.total(), Counter(why for key, why in rest.items() if key not in own))
        for floor, own, rest in zip(wanted, passed, others, strict=True)
    ]


def _cases(file: Path, prefixes: tuple[str, ...]) -> Iterator[nunit.Case]:
    try:
        with file.open("rb") as stream:
            yield from (case for case in nunit.read(stream) if case.full_name.startswith(prefixes))
    except Unreadable as error:
        raise refusal_for(str(file), error) from None
    except OSError as error:
        raise Refusal(f"cannot read {file}: {error.strerror}") from None
