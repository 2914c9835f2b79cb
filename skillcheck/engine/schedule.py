"""The units that some rules need, started in three waves: all that a wave reads is ready before it."""

from collections.abc import Iterator
from contextlib import suppress

from msgspec.structs import replace

from skillcheck import readers
from skillcheck.analysis import Analysis, workers
from skillcheck.analysis.core import Question
from skillcheck.analysis.markers import marked_in_batch, marked_outside_skills
from skillcheck.analysis.roles import shipped_code
from skillcheck.analysis.skills.catalogues import summaries
from skillcheck.analysis.skills.files import SkillFile, batch_count
from skillcheck.catalog import building
from skillcheck.catalog.lookup import homes
from skillcheck.catalog.ways import ways
from skillcheck.checks import CHECKS
from skillcheck.checks.inputs import INPUTS, Stage
from skillcheck.claims.documents import audited
from skillcheck.claims.evidence import evidence
from skillcheck.claims.ghosts import background
from skillcheck.claims.lexicon import shapes
from skillcheck.claims.pages import Page
from skillcheck.claims.reading import claims
from skillcheck.engine import units
from skillcheck.model.data import Data
from skillcheck.model.errors import Unknown

# Rough costs, in the workers' measure.
_OF_A_CHECK = 6_000
_OF_A_BATCH = 60_000
_OF_A_BYTE_OF_CLAIMS = 0.6
_OF_A_BYTE_OF_CHECKS = 0.2


class Unit(Data, frozen=True):
    question: Question
    stage: Stage


def checks_for(rules: set[str]) -> set[str]:
    return {name for name, check in CHECKS.items() if not check.rules.isdisjoint(rules)}


def units_for(analysis: Analysis, checks: set[str]) -> list[Unit]:
    found = [
        Unit(units.of_the_whole.asked(name), max(INPUTS[kind].stage for kind in CHECKS[name].inputs))
        for name in units.checks_of_the_whole()
        if name in checks
    ]
    if not checks.isdisjoint(units.checks_taking(SkillFile)):
        found += [Unit(units.of_skill_files.asked(batch), Stage.FILES) for batch in _batches(analysis)]
    if not checks.isdisjoint(units.checks_taking(Page)):
        paths = filter(analysis.files.is_in_scope, _pages(analysis))
        found += [Unit(units.of_page.asked(path), Stage.CLAIMS) for path in paths]
    return found


def _batches(analysis: Analysis) -> list[str]:
    return [str(number) for number in range(batch_count(analysis))]


def _pages(analysis: Analysis) -> list[str]:
    return audited(analysis).documents + audited(analysis).clients


def work_ahead(analysis: Analysis, wanted: list[Unit]) -> None:
    """This only saves time. Whatever it leaves undone is computed when it is asked for."""
    with suppress(Unknown):
        workers.share(
            analysis, [*_code(analysis), *_comments(analysis), *_jobs(analysis, wanted, Stage.FILES)]
        )
        shapes(analysis)
        homes(analysis)
        needs_claims = any(unit.stage == Stage.CLAIMS for unit in wanted)
        reading = _claims(analysis) if needs_claims else []
        workers.share(analysis, [*reading, *_jobs(analysis, wanted, Stage.CODE)])
        if needs_claims:
            evidence(analysis)
            workers.share(analysis, _jobs(analysis, wanted, Stage.CLAIMS))


def _code(analysis: Analysis) -> Iterator[workers.Job]:
    if ways(analysis).all:
        yield from building.jobs(analysis)
        yield from workers.readings(analysis, readers.OUTLINE, shipped_code(analysis.files), None)


def _comments(analysis: Analysis) -> Iterator[workers.Job]:
    if not analysis.knows(marked_outside_skills.asked()):
        yield workers.answering(_OF_A_CHECK, marked_outside_skills.asked())


def _claims(analysis: Analysis) -> Iterator[workers.Job]:
    for path in _pages(analysis):
        if not analysis.knows(claims.asked(path)):
            yield workers.answering(_OF_A_BYTE_OF_CLAIMS * analysis.snapshot.size(path), claims.asked(path))
    if not analysis.knows(background.asked()):
        yield workers.answering(4 * _OF_A_CHECK, background.asked())


def _jobs(analysis: Analysis, wanted: list[Unit], stage: Stage) -> Iterator[workers.Job]:
    for question in (unit.question for unit in wanted if unit.stage == stage):
        if analysis.knows(question):
            continue
        name, argument = question
        if name == units.of_skill_files.name:
            beside = (summaries.asked(argument), marked_in_batch.asked(argument))
            yield workers.answering(_OF_A_BATCH, question, *beside)
        elif name == units.of_page.name:
            yield workers.answering(_OF_A_BYTE_OF_CHECKS * analysis.snapshot.size(argument), question)
        else:
            yield replace(workers.answering(_OF_A_CHECK, question), may_be_long=True)
