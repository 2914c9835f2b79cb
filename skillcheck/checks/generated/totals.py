"""Copies of the total that no anchor covers."""

import re
from collections.abc import Iterator

from skillcheck.analysis.files import Files
from skillcheck.catalog.counts import Counts
from skillcheck.catalog.lookup import Tools
from skillcheck.checks.generated import rules
from skillcheck.checks.registry import Results, check
from skillcheck.claims import numbers
from skillcheck.claims.anchors import Anchors
from skillcheck.claims.numbers import Count
from skillcheck.claims.pages import Page
from skillcheck.claims.reading import of_other_times
from skillcheck.claims.rosters import tools_in
from skillcheck.config import vocabulary
from skillcheck.config.schema import Config
from skillcheck.model.findings import Compared, Finding
from skillcheck.model.patterns import pattern
from skillcheck.model.spans import Word
from skillcheck.model.text import Positions

# After `=`, `:` or `/`, and anywhere in an address, digits are no count.
_IN_CODE_OR_ADDRESS = pattern(r"(?:[=:/]|https?://\S*)\Z")
_FIRST_WORD = pattern(r"[`*]*\s?([A-Za-z]+|.)")
# A smaller number turns up by chance, so it counts as the total only beside a word such as "tools".
_UNMISTAKABLE = 100
# Without a word such as "all", a large number that counts tools is the total if it is this near to it.
_NEAR = 0.1


@check(rules.UNANCHORED_COUNT, rules.COUNT_DRIFT)
def beside_anchors(anchors: Anchors, counts: Counts, config: Config, files: Files) -> Results:
    """In a file that states counts: the total, or a stale one that an anchored sentence still gives."""
    name = counts.total_name
    total = counts.numbers[name]
    what = f"{config.noun}s" if name == "skills" else "skill files"
    by_file = anchors.by_file()
    for path in anchors.counting_files() if name not in counts.unknown else ():
        covered = {each.found for each in by_file[path]}
        generated = anchors.generated_lines(path)
        anchored = {
            each.found.text for each in by_file[path] if each.expression == name and each.bound == "exact"
        }
        for word in _candidates(files.text(path), total, anchored):
            if word in covered or word.line in generated or _is_of_another_time(files, path, word):
                continue
            if numbers.number_of(word.text) == total:
                message = f"{word.text} looks like the number of {what}, but no anchor keeps it true"
                help = "add the sentence under `counts`, or reword it"
                yield rules.UNANCHORED_COUNT.at(word.span(path), message, help, about=word.text)
            else:
                yield _stale(path, word, total, what)


def _is_of_another_time(files: Files, path: str, word: Word) -> bool:
    stretches = of_other_times(files.document(path)) if path.lower().endswith(".md") else ()
    return any(first <= word.line <= last for first, last in stretches)


def _candidates(text: str, total: int, anchored: set[str]) -> list[Word]:
    counts = list(numbers.counts_in(text))
    totals = {str(total), f"{total:,}", *filter(str.isdigit, anchored)}
    copies = _copies(text, totals, {count.found for count in counts})
    return list(dict.fromkeys([*copies, *(count.found for count in counts if _is_stale(count, total))]))


def _copies(text: str, totals: set[str], beside_a_noun: set[Word]) -> Iterator[Word]:
    positions = Positions(text)
    for total in sorted(totals):
        for match in re.finditer(total, text):
            word = positions.word(total, match.start())
            is_large = numbers.number_of(total) >= _UNMISTAKABLE
            if (word in beside_a_noun or is_large) and _could_be_a_count(text, *match.span()):
                yield word


def _could_be_a_count(text: str, start: int, end: int) -> bool:
    before = text[max(start - 200, 0) : start].rpartition("\n")[2]
    if before[-1:].isdigit() or text[end : end + 1].isdigit() or text.startswith(("/", ":"), end):
        return False
    if not numbers.stands_alone(text, start, end) or _IN_CODE_OR_ADDRESS.search(before):
        return False
    following = _FIRST_WORD.match(text, end)
    is_a_size = following and vocabulary.means(following[1], "units")
    return not is_a_size and numbers.bound_of(text, start, end) == "exact"


def _is_stale(count: Count, total: int) -> bool:
    number = numbers.number_of(count.found.text)
    if number == total or count.bound == "about" or (count.bound == "at least" and number < total):
        return False
    return count.claims_all or (
        count.may_be_all and total >= _UNMISTAKABLE and abs(number - total) <= _NEAR * total
    )


def _stale(path: str, word: Word, total: int, what: str) -> Finding:
    return rules.COUNT_DRIFT.at(
        word.span(path),
        f"this seems to say that there are {word.text} {what}, but there are {total}",
        f"write {total} and add the sentence under `counts`, or say what it counts",
        about=f"{numbers.number_of(word.text)} {total}",
        severity="warning",
    )


@check(rules.COUNT_DRIFT)
def without_anchors(page: Page, anchors: Anchors, counts: Counts, tools: Tools, config: Config) -> Results:
    found = page.counts()
    if not found or "skills" in counts.unknown or tools.has_foreign or page.path in anchors.counting_files():
        return
    total = tools.count
    anchored = {each.found for each in anchors.by_file().get(page.path, ())}
    for count in found:
        if count.found in anchored or count.found.line in page.passed_over:
            continue
        if count.claims_all:
            yield Compared("counts")
        if _is_stale(count, total) and not _counts_a_part(count, page, tools):
            yield _stale(page.path, count.found, total, f"{config.noun}s")


def _counts_a_part(count: Count, page: Page, tools: Tools) -> bool:
    """On a page about some of the tools, or under a heading about some, "all" means those."""
    number = numbers.number_of(count.found.text)
    listed = [
        len(tools_in([each])) for each in page.claims.rosters if each.entries[0].name.line > count.found.line
    ]
    if number in listed[:1] and number < tools.count / 2:
        return True
    is_about_some = 0 < len(page.claims.named) < tools.count / 2 and "/" in page.path
    if is_about_some and (number <= len(page.claims.named) + 2 or number in tools.whole().part_sizes):
        return True
    return number < tools.count / 2 and number in tools.whole().part_sizes
