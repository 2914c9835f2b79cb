"""The reasons why the catalog may not be the agent's whole list."""

from collections.abc import Iterator

from skillcheck.analysis import Analysis, value
from skillcheck.analysis.roles import unshipped_folder
from skillcheck.catalog.building import partial_catalog
from skillcheck.catalog.elsewhere import elsewhere
from skillcheck.catalog.frameworks import FRAMEWORKS
from skillcheck.catalog.model import Catalog, Gap
from skillcheck.catalog.ways import is_source, ways
from skillcheck.config import schema
from skillcheck.model.spans import Span
from skillcheck.readers.csharp import attributes
from skillcheck.snapshot import globs
from skillcheck.snapshot.roots import CONFIG_FILE


@value
def gaps(analysis: Analysis) -> list[Gap]:
    tools = partial_catalog(analysis)
    if not ways(analysis).all:
        return []
    found = [*tools.gaps, *_in_other_languages(analysis, tools), *_in_two_plugins(tools)]
    found += [
        Gap(each.span, f"each {each.name} is another tool", "", hides_names=False, severity=None)
        for each in tools.makers
    ]
    for way in ways(analysis).all:
        found += _dead_patterns(analysis, way.source)
        found += _excluded_sources(analysis, way.source)
        found += _absent_submodules(analysis, way.source)
    if analysis.snapshot.doubt:
        found.append(
            Gap(Span(CONFIG_FILE), analysis.snapshot.doubt, "make `git ls-files` work", hides_names=False)
        )
    return list(dict.fromkeys(found))


def _setting(analysis: Analysis, *keys: str) -> Span:
    lines = analysis.config.lines
    return Span(CONFIG_FILE, next((lines[key] for key in keys if key in lines), 1))


def _dead_patterns(analysis: Analysis, source: schema.Source) -> Iterator[Gap]:
    for each in source.files:
        if not analysis.files.glob([each]):
            yield Gap(
                _setting(analysis, "source.files", "sources"),
                f"no file matches `{each}`",
                "correct the pattern",
                severity="error",
            )


def _excluded_sources(analysis: Analysis, source: schema.Source) -> Iterator[Gap]:
    marks = [attributes.plain_attribute(each) for each in source.marks]
    hidden = [
        path
        for path in analysis.files.excluded
        if globs.matches(path, source.files) and is_source(analysis, path, source)
    ]
    shipped = [path for path in hidden if not unshipped_folder(path)]
    contents = dict(analysis.files.readable(shipped))
    for path in shipped:
        data = contents.get(path)
        if (
            data is None
            or attributes.may_use(data, marks)
            or any(base.encode() in data for base in source.base)
        ):
            help = "if its tools are no part of the product, list it under `source.exclude` too"
            yield Gap(_setting(analysis, "exclude"), f"{path} is excluded, and may declare tools", help)
            return


def _absent_submodules(analysis: Analysis, source: schema.Source) -> Iterator[Gap]:
    for folder in absent_submodules(analysis, source.files):
        sample = f"{folder}/Any.cs"
        if is_source(analysis, sample, source) and not unshipped_folder(sample):
            help = "run `git submodule update --init`, or list it under `source.exclude`"
            yield Gap(Span(folder), f"the submodule {folder} is not checked out", help)


def absent_submodules(analysis: Analysis, patterns: tuple[str, ...]) -> Iterator[str]:
    """Those that could hold a match of one of the patterns."""
    for folder, is_listed in sorted(analysis.snapshot.submodules.items()):
        if not is_listed and any(globs.may_match_inside(folder, each) for each in patterns):
            yield folder


def _in_other_languages(analysis: Analysis, tools: Catalog) -> Iterator[Gap]:
    for path, names in elsewhere(analysis).declared.items():
        if not names or not all(map(tools.get, names)):
            yield Gap(Span(path), f"{path} declares tools too", "", hides_names=False, severity=None)
            return


def _in_two_plugins(tools: Catalog) -> Iterator[Gap]:
    for repeat in tools.repeats:
        tool = tools.get(repeat.name)
        if (
            tool
            and FRAMEWORKS[repeat.framework].names_belong_to_classes
            and tool.origin.owner != repeat.origin.owner
        ):
            reason = f"two plugins have a `{repeat.name}`, which may count once or twice"
            yield Gap(repeat.origin.span, reason, "", hides_names=False, severity=None)
            return
