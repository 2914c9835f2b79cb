"""Doc modules against the categories, the registries and the index."""

import posixpath
from collections.abc import Iterator

from skillcheck.former.checks.links import place_of_link
from skillcheck.former.checks.registry import check, place_of
from skillcheck.former.findings import Finding, Place, Related, Rule
from skillcheck.former.project import Project
from skillcheck.former.project.modules import Module
from skillcheck.former.text import fold, ticked

ADVISORY_HAS_CODE = Rule(
    "advisory-has-code",
    "error",
    "An advisory module has code",
    "Advisory modules are documentation only. A source file or category named after one, or a real skill "
    "that one documents as its own, means that the module or the registry is wrong.",
)
MODULE_UNKNOWN = Rule(
    "module-unknown",
    "error",
    "A module is neither a category nor registered as advisory",
    "It is counted as advisory meanwhile. Register it, or name it after the category that it documents.",
)
CATEGORY_UNDOCUMENTED = Rule(
    "category-undocumented",
    "warning",
    "No module documents a category",
    "An agent that looks for the category's guidance finds none.",
)
INDEX_DRIFT = Rule(
    "index-drift",
    "warning",
    "The module index or a registry differs from the folders",
    "Agents find modules through the index, so one that it lacks is never read.",
)


@check(ADVISORY_HAS_CODE, needs="claims")
def advisory_modules(project: Project) -> Iterator[Finding]:
    inventory = project.inventory
    files = {fold(inventory.file_key(path)): path for path in inventory.files}
    categories = {fold(name): place for name, place in (inventory.enum or {}).items()}
    for module in project.modules.by_name.values():
        if not module.is_registered_advisory:
            continue
        registry = project.registries.place(project.config.modules.registries.advisory)
        related = [Related(registry.path, registry.line, "registered as advisory")]
        for place, what, about in _code_of(
            project, module, files.get(fold(module.name)), categories.get(fold(module.name))
        ):
            message = f"{module.name} is advisory, but {what}"
            cure = "remove it from the registry, or keep the module free of code"
            yield ADVISORY_HAS_CODE.at(
                place, message, cure, subject=module.name, about=about, related=related
            )


def _code_of(
    project: Project, module: Module, file: str | None, category: Place | None
) -> Iterator[tuple[Place, str, str]]:
    if file:
        yield Place(file), f"{posixpath.basename(file)} is named after it", "file"
    if category:
        yield category, "a category is named after it", "category"
    for path in project.repo.under(module.folder):
        mentions = project.claims[path].mentions if path in project.claims else ()
        own = [
            each.name
            for each in mentions
            if each.standing == "heading" and project.inventory.get(each.name.text)
        ]
        if own:
            yield (
                place_of(path, own[0]),
                f"it documents {ticked(name.text for name in own)} as its own",
                "skills",
            )


@check(MODULE_UNKNOWN, CATEGORY_UNDOCUMENTED)
def categories(project: Project) -> Iterator[Finding]:
    modules, inventory = project.modules, project.inventory
    registry = project.config.modules.registries.advisory
    for module in modules.by_name.values() if modules.registered_advisory is not None else ():
        if module.is_advisory and not module.is_registered_advisory:
            place = project.registries.place(registry)
            yield MODULE_UNKNOWN.at(
                Place(module.entry),
                f"the module {module.name} maps to no category and is not in {registry}",
                f"add it to {registry}, or name it after its category",
                subject=module.name,
                related=[Related(place.path, place.line, f"{registry} is")],
            )
    documented = {category for module in modules.by_name.values() for category in module.categories}
    for name, place in (inventory.enum or {}).items() if modules.by_name else ():
        if name not in documented:
            entry = posixpath.basename(next(iter(modules.by_name.values())).entry)
            cure = f"write {project.config.modules.folder}/{name.lower()}/{entry}"
            yield CATEGORY_UNDOCUMENTED.at(
                place, f"no module documents the category {name}", cure, subject=name
            )


@check(INDEX_DRIFT)
def index(project: Project) -> Iterator[Finding]:
    modules = project.modules
    present = {name.lower() for name in modules.by_name}
    registry = project.config.modules.registries.advisory
    for name in modules.registered_advisory or () if present else ():
        if name.lower() not in present:
            message = f"{registry} lists {name}, which has no folder"
            yield INDEX_DRIFT.at(
                project.registries.place(registry), message, "delete the entry", subject=name
            )
    if not (path := modules.index):
        return
    linked = set()
    for link in project.links(path):
        name, _, entry = posixpath.normpath(link.target.partition("#")[0]).partition("/")
        if link.form == "bare" or name == ".." or entry not in ("", *project.config.modules.entries):
            continue
        linked.add(name)
        if entry and name not in modules.by_name:
            message = f"the index lists {name}, which is not a module"
            yield INDEX_DRIFT.at(place_of_link(path, link), message, "delete the row", subject=name)
    for name, module in modules.by_name.items():
        if name not in linked and path not in project.facts.unreadable:
            related = [Related(module.entry, 1, "the module is")]
            yield INDEX_DRIFT.at(
                Place(path), f"the index lacks the module {name}", "add a row", subject=name, related=related
            )
