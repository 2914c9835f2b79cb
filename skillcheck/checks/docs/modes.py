"""What the docs say about running unattended, against the attributes."""

from collections.abc import Iterator

from skillcheck.analysis.files import Files
from skillcheck.catalog.lookup import Tools
from skillcheck.catalog.modules import Module, Modules
from skillcheck.checks.docs import rules
from skillcheck.checks.registry import Results, check
from skillcheck.claims import index
from skillcheck.claims.model import ForbiddenList
from skillcheck.claims.pages import Page
from skillcheck.config.schema import Config
from skillcheck.mending import names
from skillcheck.model.findings import Finding
from skillcheck.model.fixes import Fix, inserting, replacing, rewrite
from skillcheck.model.names import matches_any
from skillcheck.model.patterns import pattern
from skillcheck.model.phrases import ticked
from skillcheck.model.spans import Span, Word
from skillcheck.model.tools import Tool

_LABEL = pattern(r"`?([A-Za-z]+)(\\?\*)?`?")


@check(rules.MODE_DRIFT)
def stated_modes(page: Page, tools: Tools) -> Results:
    stated = [(claim, tool) for claim in page.claims.modes if (tool := tools.get(claim.tool.text))]
    wrong = [(claim, tool) for claim, tool in stated if tool.routing.mode != claim.mode]
    for claim, tool in wrong:
        mode = tool.routing.mode
        is_wrong_for_all = sum(each.mode_at == claim.mode_at for each, _ in wrong) == claim.shared_by
        yield rules.MODE_DRIFT.at(
            claim.tool.span(page.path),
            f"{tool.name} is {mode}, but this says {claim.mode}",
            f"write {mode}",
            subject=tool.name,
            about="mode",
            related=[tool.declared],
            fix=rewrite(claim.mode_at.span(page.path), mode) if is_wrong_for_all else None,
        )


@check(rules.MODE_DRIFT)
def forbidden_lists(page: Page, tools: Tools, modules: Modules) -> Results:
    named = [word for each in page.claims.forbidden for word in each.tools]
    for word in named:
        tool = tools.get(word.text)
        if tool and not tool.routing.forbidden_by:
            message = f"{tool.name} is listed as forbidden, but nothing in its attribute forbids it"
            edit = names.removal(page, word, marks=1)
            fix = Fix(f"Take {tool.name} out", (edit,)) if edit else None
            span = word.span(page.path)
            yield rules.MODE_DRIFT.at(
                span,
                message,
                "take it out of the list",
                subject=tool.name,
                about="listed",
                related=[tool.declared],
                fix=fix,
            )
    module = modules.of(page.path)
    whole = next((each for each in page.claims.forbidden if each.is_complete), None)
    if module and whole and page.path == module.entry:
        for tool in _forbidden(tools, modules.owned_only_by(module)):
            if not any(matches_any(word.text, [tool.name]) for word in named):
                yield _left_out(page, whole, tool)


def _forbidden(tools: Tools, listed: list[str]) -> list[Tool]:
    return [tool for name in listed if (tool := tools.get(name)) and tool.routing.forbidden_by]


def _left_out(page: Page, whole: ForbiddenList, tool: Tool) -> Finding:
    why = tool.routing.forbidden_by
    fix = None
    if whole.tools and whole.tools[0].line == whole.line:
        fix = Fix(
            f"Add {tool.name}", (names.before_the_first(page, whole.tools[0], f"`{tool.name}` (`{why}`)"),)
        )
    elif whole.tools:
        line = page.lines[whole.tools[0].line - 1]
        bullet = line[: len(line) - len(line.lstrip(" >-*+"))].rstrip("*")
        fix = Fix(
            f"Add {tool.name}",
            (inserting(page.path, whole.tools[0].line, 1, f"{bullet}`{tool.name}` (`{why}`)\n"),),
        )
    message = f"{tool.name} is forbidden by {why}, but this list leaves it out"
    span = Span(page.path, whole.line)
    return rules.MODE_DRIFT.at(
        span, message, "add it", subject=tool.name, about="left out", related=[tool.declared], fix=fix
    )


@check(rules.MODE_DRIFT)
def index_labels(modules: Modules, tools: Tools, files: Files, config: Config) -> Results:
    path = modules.index
    if not path:
        return
    labels = [
        (module, cell, label)
        for module, cell in index.cells(files, modules, "mode_column")
        if (label := _LABEL.fullmatch(cell.text))
    ]
    # An index that uses no star claims nothing by lacking one.
    uses_stars = any(label[2] for *_, label in labels) or "`*`" in files.text(path)
    for module, cell, label in labels:
        word = cell.part(*label.span(1))
        yield from _mode_label(path, module, word, tools, config)
        if uses_stars and config.modes.forbidden_when:
            yield from _star(path, module, word, label[2] or "", tools, modules)


def _mode_label(path: str, module: Module, word: Word, tools: Tools, config: Config) -> Iterator[Finding]:
    """A label says "mostly", so it is wrong only where half or more of the tools are otherwise."""
    modes = index.modes_of(module, tools)
    meant = {label: mode for mode, label in config.modes.labels.items()}
    if word.text in meant:
        share = modes.count(meant[word.text])
        is_wrong = 2 * share < len(modes)
        fault = f"only {share} of its {len(modes)} {config.noun}s are {meant[word.text]}"
    else:
        is_wrong = word.text == config.modes.mixed_label and len(set(modes)) == 1
        fault = f"all its {config.noun}s are {''.join(modes[:1])}"
    if is_wrong:
        right = index.mode_label(modes, config.modes)
        message = f"{module.name} is marked {word.text}, but {fault}"
        span = word.span(path)
        yield rules.MODE_DRIFT.at(
            span, message, f"write {right}", subject=module.name, about="label", fix=rewrite(span, right)
        )


def _star(
    path: str, module: Module, word: Word, star: str, tools: Tools, modules: Modules
) -> Iterator[Finding]:
    own = _forbidden(tools, modules.owned_only_by(module))
    at = Span(path, word.line, word.end, len(star))
    if own and not star:
        message = f"{module.name} has no *, but {ticked(tool.name for tool in own)} cannot run unattended"
        fix = Fix("Add the *", (replacing(at, "*"),))
        yield rules.MODE_DRIFT.at(
            word.span(path), message, "add the *", subject=module.name, related=[own[0].declared], fix=fix
        )
    elif star and not _forbidden(tools, module.tools):
        message = f"{module.name} has a *, but nothing in it is forbidden"
        fix = Fix("Remove the *", (replacing(at, ""),))
        yield rules.MODE_DRIFT.at(word.span(path), message, "remove the *", subject=module.name, fix=fix)
