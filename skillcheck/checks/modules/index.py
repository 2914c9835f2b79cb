"""The module index and the registry of advisory modules, against the folders."""

import posixpath

from skillcheck.analysis.files import Files
from skillcheck.catalog.lookup import Tools
from skillcheck.catalog.modules import Modules
from skillcheck.catalog.registries import Registries
from skillcheck.checks.modules import rules
from skillcheck.checks.registry import Results, check
from skillcheck.claims import index
from skillcheck.claims.details import says_yes
from skillcheck.config.schema import Config
from skillcheck.mending.cells import yes_or_no_like
from skillcheck.mending.modules import new_index_row
from skillcheck.model.fixes import rewrite
from skillcheck.model.names import words_of
from skillcheck.model.spans import Span


@check(rules.INDEX_DRIFT)
def registered_folders(modules: Modules, registries: Registries, config: Config) -> Results:
    present = {name.lower() for name in modules.by_name}
    registry = config.modules.registries.advisory
    for name in (registries.words(registry) or ()) if present else ():
        if name.lower() not in present:
            message = f"{registry} lists {name}, which has no folder"
            yield rules.INDEX_DRIFT.at(
                registries.spans[registry],
                message,
                "delete the entry",
                subject=name,
                severity=modules.severity,
            )


@check(rules.INDEX_DRIFT)
def indexed_folders(modules: Modules, tools: Tools, files: Files, config: Config) -> Results:
    path, severity = modules.index, modules.severity
    if not path:
        return
    linked = set()
    for link in files.links(path):
        name, _, entry = posixpath.normpath(link.target.text.partition("#")[0]).partition("/")
        if link.form == "bare" or name == ".." or entry not in ("", *config.modules.entries):
            continue
        linked.add(name)
        if entry and name not in modules.by_name:
            message = f"the index lists {name}, which is not a module"
            yield rules.INDEX_DRIFT.at(
                link.target.span(path), message, "delete the row", subject=name, severity=severity
            )
    for name, module in modules.by_name.items():
        if name not in linked:
            yield rules.INDEX_DRIFT.at(
                Span(path),
                f"the index lacks the module {name}",
                "add a row",
                subject=name,
                severity=severity,
                related=[Span(module.entry).labelled("the module is")],
                fix=new_index_row(module, modules, tools, files, config),
            )


@check(rules.INDEX_DRIFT)
def batch_cells(modules: Modules, files: Files, config: Config) -> Results:
    for module, cell in index.cells(files, modules, "batch_column"):
        own = index.batch_tools(module, modules)
        says = says_yes(cell.text)
        # A tool such as `batch_run` may be meant by a Yes, but does not call for one.
        is_excused = says and any("batch" in words_of(name) for name in module.tools)
        if modules.index and says not in (None, bool(own)) and not is_excused:
            fault = f"it has `{own[0]}`" if own else f"it has no batch {config.noun}"
            right = yes_or_no_like(cell.text, is_yes=bool(own))
            span = cell.span(modules.index)
            message = f"the Batch cell of {module.name} says {cell.text}, but {fault}"
            yield rules.INDEX_DRIFT.at(
                span,
                message,
                f"write {right}",
                subject=module.name,
                about="batch",
                fix=rewrite(span, right),
            )
