"""Each module is advisory or has a category, and each category has a module."""

import posixpath
from collections.abc import Iterator

from skillcheck.analysis.files import Files
from skillcheck.catalog.model import Catalog
from skillcheck.catalog.modules import Module, Modules
from skillcheck.catalog.registries import Registries
from skillcheck.checks.modules import rules
from skillcheck.checks.registry import Results, check
from skillcheck.claims.pages import Pages
from skillcheck.config.schema import Config
from skillcheck.mending.modules import new_module
from skillcheck.model.names import fold
from skillcheck.model.phrases import ticked
from skillcheck.model.spans import Span


@check(rules.ADVISORY_HAS_CODE)
def advisory_modules(
    modules: Modules, catalog: Catalog, pages: Pages, registries: Registries, config: Config
) -> Results:
    for module in modules.by_name.values():
        for span, what, about in _code_of(module, catalog, pages) if module.is_registered_advisory else ():
            yield rules.ADVISORY_HAS_CODE.at(
                span,
                f"{module.name} is advisory, but {what}",
                "remove it from the registry, or keep the module free of code",
                subject=module.name,
                about=about,
                related=[
                    registries.spans[config.modules.registries.advisory].labelled("registered as advisory")
                ],
            )


def _code_of(module: Module, catalog: Catalog, pages: Pages) -> Iterator[tuple[Span, str, str]]:
    for path in catalog.files:
        if fold(catalog.file_key(path)) == fold(module.name):
            yield Span(path), f"{posixpath.basename(path)} is named after it", "file"
    for name, span in (catalog.enum or {}).items():
        if fold(name) == fold(module.name):
            yield span, "a category is named after it", "category"
    for path, claims in pages.claims_under(module.folder).items():
        if own := claims.definitions:
            yield (
                own[0].name.span(path),
                f"it documents {ticked(each.tool for each in own)} as its own",
                "skills",
            )


@check(rules.MODULE_UNKNOWN)
def unknown_modules(modules: Modules, registries: Registries, config: Config) -> Results:
    registry = config.modules.registries.advisory
    for module in modules.by_name.values() if registry in registries.spans else ():
        if module.is_advisory and not module.is_registered_advisory:
            yield rules.MODULE_UNKNOWN.at(
                Span(module.entry),
                f"the module {module.name} maps to no category and is not in {registry}",
                f"add it to {registry}, or name it after its category",
                subject=module.name,
                related=[registries.spans[registry].labelled(f"{registry} is")],
            )


@check(rules.CATEGORY_UNDOCUMENTED)
def undocumented_categories(modules: Modules, catalog: Catalog, files: Files) -> Results:
    documented = {category for module in modules.by_name.values() for category in module.categories}
    for name, span in (catalog.enum or {}).items() if modules.by_name else ():
        if name not in documented:
            path, fix = new_module(name, modules, catalog, files)
            message = f"no module documents the category {name}"
            yield rules.CATEGORY_UNDOCUMENTED.at(
                span, message, f"write {path}", subject=name, severity=modules.severity, fix=fix
            )
