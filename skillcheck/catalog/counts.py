"""The numbers that anchors, tables and templates can state."""

import re
from collections.abc import Iterator

from skillcheck.analysis import Analysis, value
from skillcheck.analysis.file_list import excluded
from skillcheck.analysis.layouts import layouts_of
from skillcheck.analysis.ownership import foreign
from skillcheck.analysis.skills.places import NAME, Places
from skillcheck.catalog.building import partial_catalog, require_whole
from skillcheck.catalog.gaps import absent_submodules, gaps
from skillcheck.catalog.modules import modules_in_sight
from skillcheck.catalog.registries import registries
from skillcheck.catalog.ways import ways
from skillcheck.model.data import Data
from skillcheck.snapshot import globs

TOTALS = (
    "skills",
    "attributes",
    "source_files",
    "categories",
    "modules",
    "rest_modules",
    "advisory_modules",
    "skill_files",
)
OF_CODE = ("skills", "attributes", "source_files", "categories", "files", "by_category")
OF_MODULES = ("modules", "rest_modules", "advisory_modules", "by_module", "module_skills")


class Counts(Data, frozen=True):
    # What is in sight.
    numbers: dict[str, int]
    tables: dict[str, dict[str, int]]
    # For each that cannot be known whole, the reason.
    unknown: dict[str, str]
    # The one that is the repository's total.
    total_name: str

    @property
    def values(self) -> dict[str, object]:
        return {**self.numbers, **self.tables}


def counts(analysis: Analysis) -> Counts:
    """Raises Unknown unless every declaration could be read."""
    require_whole(analysis)
    return counts_in_sight(analysis)


@value
def counts_in_sight(analysis: Analysis) -> Counts:
    tools, folders = partial_catalog(analysis), modules_in_sight(analysis).by_name
    advisory = sum(module.is_advisory for module in folders.values())
    numbers = {
        **{name: _tally(analysis, name) for name in analysis.config.tallies},
        "skills": len(tools.tools),
        "attributes": len(tools.tools) + len(tools.repeats),
        "source_files": len(tools.files),
        "categories": len(tools.by_category),
        "modules": len(folders),
        "rest_modules": len(folders) - advisory,
        "advisory_modules": advisory,
        "skill_files": len(own_skill_paths(analysis)),
    }
    tables = {
        "files": {key: len(listed) for key, listed in tools.in_file.items()},
        "by_category": tools.by_category,
        "by_module": {name: len(module.tools) for name, module in folders.items()},
    }
    unknown: dict[str, str] = {}
    for names, reason in _doubts(analysis):
        unknown = dict.fromkeys(names, reason) | unknown
    return Counts(numbers, tables, unknown, "skills" if ways(analysis).all else "skill_files")


def own_skill_paths(analysis: Analysis) -> list[str]:
    others = foreign(analysis)
    return [path for path in Places(analysis).paths if not others.is_in_package(path)]


def _tally(analysis: Analysis, name: str) -> int:
    tally = analysis.config.tallies[name]
    return sum(
        len(re.findall(tally.pattern, analysis.files.text(path))) for path in analysis.files.glob(tally.files)
    )


def _doubts(analysis: Analysis) -> Iterator[tuple[tuple[str, ...], str]]:
    """Each reason for doubt, with the counts that it touches."""
    config = analysis.config
    for gap in gaps(analysis):
        yield (*OF_CODE, "by_module", "module_skills", "skill_list"), gap.reason
    yield from _about_categories(analysis)
    if config.source.home and not analysis.files.glob([config.source.home]):
        yield ("source_files", "files"), f"no file matches `{config.source.home}`"
    for name, tally in config.tallies.items():
        if reason := _hidden_part(analysis, tally.files, must_match=True):
            yield (name,), reason
    if reason := _hidden_part(analysis, (f"**/{NAME}",), left_out=config.skill_files.exclude):
        yield ("skill_files", "skill_file_list"), reason
    if config.modules.folder:
        yield from _about_modules(analysis)


def lacks_the_enum(analysis: Analysis) -> bool:
    config = analysis.config
    is_expected = "source.category_enum" in config.lines or layouts_of(analysis.files, config)
    return bool(config.source.category_enum and is_expected and partial_catalog(analysis).enum is None)


def _about_categories(analysis: Analysis) -> Iterator[tuple[tuple[str, ...], str]]:
    if lacks_the_enum(analysis):
        yield ("categories",), f"there is no enum {analysis.config.source.category_enum}"


def _about_modules(analysis: Analysis) -> Iterator[tuple[tuple[str, ...], str]]:
    settings = analysis.config.modules
    entries = tuple(f"{settings.folder.strip('/')}/*/{name}" for name in settings.entries)
    if not modules_in_sight(analysis).by_name:
        yield OF_MODULES, f"there is no module in {settings.folder}"
    if reason := _hidden_part(analysis, entries):
        yield OF_MODULES, reason
    for name in registries(analysis).lost:
        if name in (settings.registries.advisory, settings.registries.categories):
            yield OF_MODULES[1:], f"the registry {name} is gone"
    for gap in gaps(analysis):
        if gap.hides_names:
            yield ("rest_modules", "advisory_modules"), gap.reason


def _hidden_part(
    analysis: Analysis, patterns: tuple[str, ...], *, must_match: bool = False, left_out: tuple[str, ...] = ()
) -> str:
    """Why the files that these patterns find may not be all of them."""
    files = analysis.files
    for each in patterns if must_match else ():
        if not files.glob([each]):
            return f"no file matches `{each}`"
    hidden = [path for each in patterns for path in globs.select(files.excluded, each)]
    if unmeant := sorted(set(hidden) - set(excluded(sorted(hidden), left_out))):
        return f"{unmeant[0]} is excluded"
    for folder in absent_submodules(analysis, patterns):
        if not excluded([f"{folder}/{NAME}"], left_out):
            return f"the submodule {folder} is not checked out"
    return analysis.snapshot.doubt
