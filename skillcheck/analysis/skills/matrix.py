"""What every host makes of every skill file, whether or not the skill is meant for it."""

from collections.abc import Iterable

from skillcheck.analysis import workers
from skillcheck.analysis.core import Analysis, value
from skillcheck.analysis.skills.discovery import Discovery
from skillcheck.analysis.skills.files import SkillFile, SkillFiles, batch_count, batch_of
from skillcheck.analysis.skills.places import Places
from skillcheck.analysis.skills.verdicts import causes
from skillcheck.config.hosts import HostTable
from skillcheck.model.data import Data
from skillcheck.model.errors import Obstacle

# In the workers' measure.
_COST_OF_A_BATCH = 40_000


class Verdict(Data, frozen=True):
    verdict: str
    reasons: list[str]
    is_disabled: bool = False

    @property
    def shown(self) -> str:
        return "disabled" if self.is_disabled and self.verdict == "loads" else self.verdict


class Row(Data, frozen=True):
    path: str
    # By host. Empty if something keeps the file from being read.
    verdicts: dict[str, Verdict]
    obstacles: tuple[Obstacle, ...] = ()


def host_names(analysis: Analysis) -> list[str]:
    return list(analysis.settings.hosts or analysis.settings.host_table.hosts)


def rows(analysis: Analysis) -> list[Row]:
    batches = [str(number) for number in range(batch_count(analysis))]
    unknown = [question for question in map(_rows_of_batch.asked, batches) if not analysis.knows(question)]
    workers.share(analysis, [workers.answering(_COST_OF_A_BATCH, question) for question in unknown])
    found = [row for batch in batches for row in _rows_of_batch(analysis, batch)]
    found += _rows(analysis, filter(analysis.files.is_in_scope, Places(analysis).misnamed()))
    return sorted(found, key=lambda row: row.path)


@value
def _rows_of_batch(analysis: Analysis, batch: str) -> list[Row]:
    return _rows(analysis, batch_of(analysis, int(batch)))


def _rows(analysis: Analysis, paths: Iterable[str]) -> list[Row]:
    reader, discovery, names = SkillFiles(analysis), Discovery(analysis), host_names(analysis)
    batch = reader.read_all(paths, names)
    found = [Row(path, {}, obstacles) for path, obstacles in batch.unread.items()]
    for file in batch.files:
        found.append(Row(file.path, {name: _verdict(file, name, reader.table, discovery) for name in names}))
    return found


def _verdict(file: SkillFile, name: str, table: HostTable, discovery: Discovery) -> Verdict:
    found = causes(file, name, table)
    rejections = [cause for cause in found if cause.outcome == "rejected"]
    reasons = [f"line {cause.trait.line}: {cause.trait.message}" for cause in rejections or found]
    if miss := discovery.miss(file, name):
        return Verdict("not found", [miss.why])
    if rejections:
        return Verdict("rejected", reasons)
    switch = file.reading(name).field(table.hosts[name].switch)
    is_disabled = switch is not None and switch.text.strip().lower() == "false"
    return Verdict("misread" if found else "loads", reasons, is_disabled)
