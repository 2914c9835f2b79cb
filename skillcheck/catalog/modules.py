"""The folders of docs, and the tools that each one owns."""

from functools import cached_property

from skillcheck.analysis import Analysis, value
from skillcheck.catalog.building import partial_catalog, require_whole
from skillcheck.catalog.model import Catalog
from skillcheck.catalog.registries import registries
from skillcheck.model.data import Data
from skillcheck.model.findings import Severity
from skillcheck.model.names import fold
from skillcheck.model.patterns import pattern
from skillcheck.model.tools import Tool

_WORD = pattern(r"\w+")


class Module(Data, frozen=True):
    name: str
    folder: str
    entry: str
    categories: list[str]
    is_registered_advisory: bool
    has_file_per_tool: bool
    tools: list[str]

    @property
    def is_advisory(self) -> bool:
        return self.is_registered_advisory or not self.categories


class Modules(Data, frozen=True, dict=True):
    folder: str = ""
    by_name: dict[str, Module] = {}
    index: str | None = None
    # Of a folder that does not fit. It is an error where the repository's own tests fail on one.
    severity: Severity = "warning"

    def of(self, path: str) -> Module | None:
        inside = path.removeprefix(self.folder + "/")
        return self.by_name.get(inside.partition("/")[0]) if inside != path else None

    @cached_property
    def owners(self) -> dict[str, Module]:
        """For each tool, the smallest module that has it."""
        largest_first = sorted(self.by_name.values(), key=lambda module: -len(module.tools))
        return {name: module for module in largest_first for name in module.tools}

    def owned_only_by(self, module: Module) -> list[str]:
        """Its tools, less those that a smaller module documents as its own."""
        return [name for name in module.tools if len(self.owners[name].tools) == len(module.tools)]


def modules(analysis: Analysis) -> Modules:
    if analysis.config.modules.folder:
        require_whole(analysis)
    return modules_in_sight(analysis)


@value
def modules_in_sight(analysis: Analysis) -> Modules:
    settings = analysis.config.modules
    folder = settings.folder.strip("/")
    if not folder:
        return Modules()
    tools, lists = partial_catalog(analysis), registries(analysis)
    advisory = {name.lower() for name in lists.words(settings.registries.advisory) or ()}
    registered = lists.mapping(settings.registries.categories)
    exceptions = settings.categories if registered is None else registered
    predicates = lists.mapping(settings.registries.one_file_per_skill) or {}
    known = {fold(category): category for category in tools.by_category}
    by_name: dict[str, Module] = {}
    for entry in analysis.files.glob(f"{folder}/*/{name}" for name in settings.entries):
        name = entry.split("/")[-2]
        key = name.lower()
        categories = [known[each] for each in map(fold, exceptions.get(key, [name])) if each in known]
        owned = [tool.name for tool in _owned(tools, name, categories, " ".join(predicates.get(key, ())))]
        by_name.setdefault(
            name,
            Module(name, f"{folder}/{name}", entry, categories, key in advisory, key in predicates, owned),
        )
    indexes = [f"{folder}/{name}" for name in settings.index]
    return Modules(
        folder,
        by_name,
        next(filter(analysis.files.has_file, indexes), None),
        "warning" if registered is None else "error",
    )


def _owned(tools: Catalog, name: str, categories: list[str], predicate: str) -> list[Tool]:
    """Doc folder, source file and category are three groupings. The most exact one in sight wins."""
    words = set(_WORD.findall(predicate))
    if words and (named := [tool for tool in tools.tools if words & {tool.category, tool.origin.class_name}]):
        return named
    in_categories = [tool for category in categories for tool in tools.in_category.get(category, ())]
    if fold(name) in map(fold, categories):
        return in_categories
    in_file = [tool for key, listed in tools.in_file.items() if key.lower() == name for tool in listed]
    with_prefix = [tool for tool in in_categories if tool.name.startswith(name + "_")]
    return in_file or with_prefix or in_categories
