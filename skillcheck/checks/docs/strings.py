"""Agents read C# strings too: descriptions, and the answers that tools give."""

from collections.abc import Iterator

from skillcheck.catalog.model import Catalog
from skillcheck.catalog.sources import Outlines, ToolSources
from skillcheck.checks.docs import rules
from skillcheck.checks.docs.parameters import accepts, ghost_parameter
from skillcheck.checks.registry import Results, check
from skillcheck.claims.ghosts import Ghosts
from skillcheck.claims.lexicon import Lexicon
from skillcheck.config import vocabulary
from skillcheck.config.schema import Config
from skillcheck.model.names import suggesting
from skillcheck.model.patterns import pattern
from skillcheck.readers.csharp.model import Hint

# "items: JSON array of {name, color}"
_ITEMS = pattern(r"items(?<!\witems)\b[^{}.]{0,60}\{([^{}]*)\}")
# "Parameters: name, limit (optional)."
_PARAMETERS = pattern(r"Param(?<!\wParam)(?:eter)?s: *((?:\w+\??(?: *\([^()]*\))? *(?:[,/] *|\.(?: |$)|$))+)")
_BRACKETED = pattern(r"\([^()]*\)|\[[^\[\]]*\]")
_LISTED_NAME = pattern(r"""\s*["']?([a-z]\w*)["']?\??\s*(?:[:=].*|\.\s*)?""")


@check(rules.GHOST_SKILL)
def hints(
    tool_sources: ToolSources, outlines: Outlines, ghosts: Ghosts, lexicon: Lexicon, config: Config
) -> Results:
    for path, outline in outlines.of(tool_sources.paths if lexicon.names else ()):
        for hint in outline.hints:
            name = hint.name.text
            if not lexicon.real(name) and _tells_to_call(hint) and ghosts.is_hinted_at(name):
                message = f"this tells the agent to use `{name}`, and there is no such {config.noun}"
                help = suggesting(ghosts.likely_meant(name), "name one that exists")
                yield rules.GHOST_SKILL.at(
                    hint.name.span(path), message, help, subject=name, severity="warning"
                )


def _tells_to_call(hint: Hint) -> bool:
    """Not "use action `x_y`", nor "use `x_y` = 1"."""
    is_a_setting = hint.after.lstrip("`' ").startswith(("=", ":", "*", "_"))
    return vocabulary.ends_with(hint.before.rstrip("'"), "tells_to_call") and not is_a_setting


@check(rules.GHOST_PARAMETER)
def descriptions(catalog: Catalog, config: Config) -> Results:
    for tool in catalog.tools:
        for of_items, listing in ((True, _ITEMS), (False, _PARAMETERS)):
            is_in_sight = tool.routing.items if of_items else tool.parameters is not None
            match = listing.search(tool.description) if is_in_sight else None
            for name in _names(match[1]) if match else ():
                if not accepts(config, tool, name, of_items=of_items):
                    yield ghost_parameter(tool, tool.origin.span, name, of_items=of_items)


def _names(listed: str) -> Iterator[str]:
    for piece in _BRACKETED.sub("", listed).split(","):
        name = _LISTED_NAME.fullmatch(piece)
        if name and not vocabulary.means(name[1], "partial") and not vocabulary.means(name[1], "nothing"):
            yield name[1]
