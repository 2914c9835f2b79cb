"""What `init` finds: how tools are declared, and which text states what the code has."""

from msgspec.structs import replace

from skillcheck.analysis import Analysis
from skillcheck.catalog.building import partial_catalog
from skillcheck.catalog.counts import counts_in_sight
from skillcheck.catalog.ways import ways
from skillcheck.config import schema
from skillcheck.model.data import Data
from skillcheck.model.errors import Refusal
from skillcheck.survey.readings import best_readings
from skillcheck.survey.texts import Texts, texts_to_keep_true
from skillcheck.survey.witness import witness


class Survey(Data, frozen=True):
    preset: str
    # Those that need to be written down, since nothing would detect them.
    sources: list[schema.Source]
    marks: list[str]
    noun: str
    total: int
    # How many of the tools the docs name.
    named: int
    # Why nothing that writes is set up.
    doubt: str
    texts: Texts


def survey(analysis: Analysis) -> Survey:
    preset = next(iter(analysis.config.extends or ()), "")
    sources = [] if preset else _sources(analysis)
    if sources:
        analysis = analysis.configured(replace(analysis.config, sources=tuple(sources)))
    catalog, counts = partial_catalog(analysis), counts_in_sight(analysis)
    total = counts.numbers[counts.total_name]
    if not total:
        raise Refusal(f"found no SKILL.md, and no C# that declares tools, in {analysis.snapshot.root}")
    named = witness(analysis).agreement(tool.name for tool in catalog.tools)
    doubt = catalog.obstacles[0].reason if catalog.obstacles else counts.unknown.get(counts.total_name, "")
    # A preset with a layout knows the sentences already.
    texts = (
        Texts() if doubt or analysis.config.counts else texts_to_keep_true(analysis, counts.total_name, total)
    )
    if sources and 2 * named < total and not texts.sentences and not doubt:
        doubt, texts = "the docs do not bear this reading out", Texts()
    marks = [way.source.mark for way in ways(analysis).all]
    noun = analysis.config.noun if marks else "skill file"
    return Survey(preset, sources, marks, noun, total, named, doubt, texts)


def _sources(analysis: Analysis) -> list[schema.Source]:
    """A setting turns detection off, so a known framework beside a home-made one is written down too."""
    home_made = [each.source for each in best_readings(analysis)]
    if not home_made:
        return []
    return home_made + [schema.Source(attribute=way.source.attribute) for way in ways(analysis).all]
