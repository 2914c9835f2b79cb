"""Numbers in sentences, against what the code has."""

from collections.abc import Iterator

from skillcheck.catalog.blocks import Blocks
from skillcheck.catalog.counts import Counts
from skillcheck.catalog.modules import Modules
from skillcheck.checks.generated import rules
from skillcheck.checks.generated.drift import Actual, compare
from skillcheck.checks.registry import Results, check
from skillcheck.claims.anchors import Anchors, refusal
from skillcheck.claims.numbers import Stated, number_of
from skillcheck.config import schema
from skillcheck.config.schema import Config
from skillcheck.model.findings import Finding
from skillcheck.model.names import did_you_mean, fold
from skillcheck.model.spans import Word
from skillcheck.readers.markdown.model import Anchor

_NEED_A_SOURCE = ("skills", "attributes", "source_files", "categories")
_ONLY_IN_ANCHORS = ("version", "module_skills", "_")
_DISAGREE = "the same sentence gives another number elsewhere in this file"


@check(rules.COUNT_DRIFT, rules.COUNT_UNKNOWN, rules.ROW_UNKNOWN)
def anchored_counts(
    anchors: Anchors, counts: Counts, modules: Modules, blocks: Blocks, config: Config
) -> Results:
    claimed: dict[tuple[str, Word], tuple[Stated, Actual | None]] = {}
    for number, entry in enumerate(config.counts):
        _refuse_unknown_names(entry, anchors.of(entry), counts)
        for path, found in anchors.stated(number).items():
            generated = anchors.generated_lines(path) if found else set()
            own = [
                each for each in found if each.expression != "version" and each.found.line not in generated
            ]
            disputed = _disputed(own)
            for stated in own:
                actual = _Lookup(counts, modules, blocks, config, entry).actual(path, stated)
                first, first_actual = claimed.setdefault((path, stated.found), (stated, actual))
                if actual and first_actual and actual.number != first_actual.number:
                    both = f"`{first.expression}` and `{stated.expression}`"
                    raise refusal(
                        entry, f"two anchors claim the number at {path}:{stated.found.line}, as {both}"
                    )
                if first is not stated:
                    continue
                if actual:
                    needs_consent = _DISAGREE if _sentence(stated) in disputed else ""
                    yield from compare(path, stated.found, stated.bound, actual, needs_consent=needs_consent)
                else:
                    yield from _unknown_key(path, stated, counts)


def _refuse_unknown_names(entry: schema.Counts, anchors: list[Anchor], counts: Counts) -> None:
    for anchor in anchors:
        for name in anchor.names:
            if name not in counts.values and name not in _ONLY_IN_ANCHORS:
                help = did_you_mean(name, counts.values, f"use one of {', '.join(counts.values)}")
                raise refusal(entry, f"there is no count `{name}`; {help}")
            if name in _NEED_A_SOURCE and counts.total_name != "skills":
                raise refusal(
                    entry,
                    f"`{name}` counts C# declarations, and there is no `source`; did you mean `skill_files`?",
                )


def _sentence(stated: Stated) -> object:
    return stated.anchor, stated.expression, (*stated.keys.values(),)


def _disputed(found: list[Stated]) -> set[object]:
    """Where the matches of one anchor disagree, one of them may be history, or a part of the whole."""
    numbers: dict[object, set[int]] = {}
    for stated in found:
        if stated.bound == "exact":
            numbers.setdefault(_sentence(stated), set()).add(number_of(stated.found.text))
    return {sentence for sentence, stated in numbers.items() if len(stated) > 1}


def _unknown_key(path: str, stated: Stated, counts: Counts) -> Iterator[Finding]:
    table, *keys = stated.lookup
    if keys and table not in counts.unknown:
        help = did_you_mean(keys[0], counts.tables[table], "delete the line")
        message = f"`{keys[0]}` is not among the {table} of the code"
        yield rules.ROW_UNKNOWN.at(stated.found.span(path), message, help, subject=keys[0])


class _Lookup:
    def __init__(
        self, counts: Counts, modules: Modules, blocks: Blocks, config: Config, entry: schema.Counts
    ) -> None:
        self._counts = counts
        self._modules = modules
        self._blocks = blocks
        self._noun = config.noun
        self._entry = entry

    def actual(self, path: str, stated: Stated) -> Actual | None:
        """None where the count does not apply to the file, or its key is unknown."""
        module = self._modules.of(path)
        numbers = self._counts.numbers | (
            {"module_skills": len(module.tools)} if module and module.tools else {}
        )
        if not stated.lookup:
            return self._computed(stated, numbers)
        name, *keys = stated.lookup
        doubt = self._counts.unknown.get(name, "")
        if (name in self._counts.tables) != bool(keys):
            raise refusal(self._entry, f"`{stated.expression}` is not a number")
        if keys:
            matching = [
                count for key, count in self._counts.tables[name].items() if fold(key) == fold(keys[0])
            ]
            return Actual(matching[0], f"{self._noun}s in {keys[0]}", keys[0], doubt) if matching else None
        what = f"{self._noun}s" if name == "skills" else name.replace("_", " ")
        return Actual(numbers[name], what, None, doubt) if name in numbers else None

    def _computed(self, stated: Stated, numbers: dict[str, int]) -> Actual:
        values = self._counts.values | numbers | stated.keys
        text = self._blocks.templates.render("", values, f"{{{{ {stated.expression} }}}}")
        if not (text.isascii() and text.isdigit() and len(text) < 16):
            raise refusal(
                self._entry, f"`{stated.expression}` gives `{text[:40]}`, which is not a whole number"
            )
        doubt = next((why for name, why in self._counts.unknown.items() if name in stated.expression), "")
        return Actual(int(text), stated.expression, None, doubt)
