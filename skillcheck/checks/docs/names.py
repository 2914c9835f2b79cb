"""The tools that the docs name, against those that exist."""

from collections.abc import Iterator

from skillcheck.analysis.files import Files
from skillcheck.catalog.lookup import Tools
from skillcheck.checks.docs import rules
from skillcheck.checks.registry import Results, check
from skillcheck.claims import rosters
from skillcheck.claims.ghosts import Ghosts
from skillcheck.claims.lexicon import Lexicon
from skillcheck.claims.occurrences import uses_in
from skillcheck.claims.pages import Page
from skillcheck.config.schema import Config
from skillcheck.model.findings import Severity
from skillcheck.model.fixes import rewrite
from skillcheck.model.names import suggesting
from skillcheck.model.spans import Word


@check(rules.GHOST_SKILL)
def ghost_names(page: Page, ghosts: Ghosts, lexicon: Lexicon, config: Config, files: Files) -> Results:
    in_configured_lists = set(_rows_of_configured_lists(page, config, files))
    for word, severity in _ghosts(page, ghosts).items():
        if word in in_configured_lists:  # already a row-unknown
            continue
        name, span = word.text, word.span(page.path)
        message = (
            f"no {config.noun} matches `{name}`" if "*" in name else f"there is no {config.noun} `{name}`"
        )
        certain = lexicon.mistaken_for(name)
        help = suggesting(ghosts.likely_meant(name), "delete it, or declare it")
        fix = (
            rewrite(span, certain)
            if certain and page.lines[word.line - 1].startswith(name, word.column - 1)
            else None
        )
        yield rules.GHOST_SKILL.at(span, message, help, subject=name, severity=severity, fix=fix)


def _ghosts(page: Page, ghosts: Ghosts) -> dict[Word, Severity]:
    found: dict[Word, Severity] = {}
    if established := ghosts.established():
        found |= dict.fromkeys(uses_in(page.text, page.claims, established), "warning")
    for mention in page.claims.mentions:
        if mention.standing != "denied" and (severity := ghosts.severity(page.path, mention)):
            found[mention.name] = severity
    return found


def _rows_of_configured_lists(page: Page, config: Config, files: Files) -> Iterator[Word]:
    for entry in config.lists:
        if page.path in files.glob(entry.files):
            listed = [
                each for each in rosters.under(page.claims.rosters, entry.section) if each.kind != "heading"
            ]
            yield from (each.name for roster in listed for each in roster.entries)


@check(rules.DENIED_SKILL)
def denials(page: Page, tools: Tools) -> Results:
    for mention in page.claims.mentions:
        name = mention.name.text
        tool = tools.get(name) if mention.standing == "denied" else None
        if tool:
            message = f"this says that {name} does not exist, but it does"
            span = mention.name.span(page.path)
            yield rules.DENIED_SKILL.at(
                span, message, "take it out of the list", subject=name, related=[tool.declared]
            )
