"""Names that were a tool's or a parameter's at the revision, and are none now."""

import posixpath
import re
from collections.abc import Iterator

from skillcheck.analysis.files import Files
from skillcheck.analysis.roles import is_of_another_time
from skillcheck.catalog.changes import Change, Changes
from skillcheck.catalog.elsewhere import SCRIPTS
from skillcheck.checks.history import rules
from skillcheck.checks.registry import Results, check
from skillcheck.claims.evidence import Evidence
from skillcheck.claims.ghosts import Ghosts
from skillcheck.claims.occurrences import uses_in, words_in
from skillcheck.claims.pages import Page, Pages
from skillcheck.config import vocabulary
from skillcheck.model.findings import Finding
from skillcheck.model.fixes import Fix, rewrite
from skillcheck.model.names import is_plain_word, words_of
from skillcheck.model.spans import Span, Word
from skillcheck.readers.csharp import lexing
from skillcheck.readers.markdown.layout import slug_of
from skillcheck.snapshot.roots import BASELINE_FILE

_DOCUMENTS = ("**/*.md", "**/*.mdx")
_CODE = ("**/*.cs", "**/*.json", "**/*.sh", "**/*.ps1", *SCRIPTS)


def _holding(files: Files, patterns: tuple[str, ...], words: set[str]) -> Iterator[str]:
    needles = [word.encode() for word in words]
    paths = (
        [path for path in files.glob(patterns) if path != BASELINE_FILE and not is_of_another_time(path)]
        if words
        else []
    )
    return (path for path, data in files.texts(paths) if any(needle in data for needle in needles))


@check(rules.STALE_NAME)
def stale_tools(changes: Changes, files: Files, pages: Pages, ghosts: Ghosts, evidence: Evidence) -> Results:
    gone = {
        each.old: each
        for each in changes.all
        if each.kind in ("removed", "renamed") and each.old and not ghosts.may_exist(each.old)
    }
    anchors = {f"#{slug_of(name)}": name for name in gone if slug_of(name) != name}
    for path in _holding(files, _DOCUMENTS, {*gone, *anchors}):
        page = pages.get(path)
        for word in _in_document(page, gone, evidence):
            yield _stale(word.span(path), gone[word.text], _new_spelling(page, word, gone[word.text]))
        for word in words_in(page.text, anchors):
            change = gone[anchors[word.text]]
            yield _stale(word.span(path), change, change.new and f"#{slug_of(change.new)}")
    for path in _holding(files, _CODE, set(gone)):
        yield from (
            _stale(word.span(path), gone[word.text], None) for word in _in_code(path, files.text(path), gone)
        )
    yield from _files_named_after(files, gone)


def _stale(span: Span, change: Change, text: str | None) -> Finding:
    if change.kind == "removed":
        message, help = f"`{change.old}` has been removed", "delete it, or name what takes its place"
    else:
        message, help = f"`{change.old}` has been renamed to `{change.new}`", f"write `{change.new}`"
    related = [change.span.labelled("declared")] if change.new else []
    return rules.STALE_NAME.at(
        span, message, help, subject=change.old, related=related, fix=rewrite(span, text) if text else None
    )


def _in_document(page: Page, gone: dict[str, Change], evidence: Evidence) -> Iterator[Word]:
    """A plain word must be in code, be a link's anchor, or stand where tools do."""
    mentioned = {
        each.name for each in page.claims.mentions if each.is_placed or each.slot in evidence.trusted_slots
    }
    for word in uses_in(page.text, page.claims, gone):
        line = page.lines[word.line - 1]
        before, after = line[: word.column - 1], line[word.end - 1 :]
        is_marked = (before.endswith("`") and after.startswith(("`", "("))) or (
            before.endswith("#") and after.startswith(")")
        )
        is_whole_heading = before.strip("#` ") == "" and before.startswith("#") and after.strip("` ") == ""
        is_a_parameter = any(
            word == claim.name for listed in page.claims.parameter_lists for claim in listed.parameters
        )
        if (
            not is_plain_word(word.text)
            or word in mentioned
            or is_whole_heading
            or (is_marked and not is_a_parameter)
        ):
            yield word


def _new_spelling(page: Page, word: Word, change: Change) -> str | None:
    is_anchor = page.lines[word.line - 1][: word.column - 1].endswith("#")
    return change.new and (slug_of(change.new) if is_anchor else change.new)


def _in_code(path: str, text: str, gone: dict[str, Change]) -> Iterator[Word]:
    """A plain word must be a whole string, after a word such as `callTool` or `"tool":`."""
    lines = text.split("\n")
    for word in words_in(_only_strings(text) if path.endswith(".cs") else text, gone):
        before, after = lines[word.line - 1][: word.column - 1], lines[word.line - 1][word.end - 1 :]
        is_whole_string = before.endswith(("'", '"')) and after.startswith(("'", '"'))
        if not is_plain_word(word.text) or (
            is_whole_string and vocabulary.says(" ".join(words_of(before[-40:])), "tools")
        ):
            yield word


def _only_strings(text: str) -> str:
    """Everything else is blanked, character for character."""
    code = text.encode()
    pieces = []
    done = 0
    for offset, string in lexing.strings(code):
        pieces += [re.sub(r"[^\n]", " ", code[done:offset].decode()), string.decode()]
        done = offset + len(string)
    return "".join(pieces)


def _files_named_after(files: Files, gone: dict[str, Change]) -> Iterator[Finding]:
    """`lamp_find.md`, or the files of a skill in `lamp_find/`."""
    for name, change in gone.items():
        own = [path for path in files.named(f"{name}.md") if not is_plain_word(name)]
        own += [path for path in files.named("SKILL.md") if path.split("/")[-2:-1] == [name]]
        for path in (each for each in own if not is_of_another_time(each)):
            moves = _moves(files, path, name, change.new) if change.new else ()
            finding = _stale(Span(path), change, None)
            fix = Fix(f"Rename it after {change.new}", moves=moves) if moves else None
            yield rules.STALE_NAME.at(
                finding.span,
                f"{finding.message}, and this file is named after it",
                "rename it, or delete it",
                subject=name,
                about="file",
                fix=fix,
            )


def _moves(files: Files, path: str, old: str, new: str) -> tuple[tuple[str, str], ...]:
    is_folder = path.endswith("/SKILL.md")
    source = posixpath.dirname(path) if is_folder else path
    target = posixpath.join(posixpath.dirname(source), new if is_folder else f"{new}.md")
    if files.spelling(target) or not new.replace("-", "_").replace(".", "_").isidentifier():
        return ()
    paths = [*(files.under(source) if is_folder else [source]), *filter(files.has_file, [f"{source}.meta"])]
    return tuple((each, target + each.removeprefix(source)) for each in paths)


@check(rules.STALE_NAME)
def stale_parameters(changes: Changes, files: Files, pages: Pages) -> Results:
    renamed = [each for each in changes.all if each.kind == "parameter-renamed" and each.old and each.new]
    for path in _holding(files, _DOCUMENTS, {each.tool for each in renamed}):
        page = pages.get(path)
        for change in renamed:
            for word in dict.fromkeys(_uses_of_parameter(page, change.tool, change.old or "")):
                span = word.span(path)
                message = f"`{change.old}` of {change.tool} has been renamed to `{change.new}`"
                is_spelt_out = page.lines[word.line - 1].startswith(word.text, word.column - 1)
                fix = rewrite(span, change.new or "") if is_spelt_out else None
                related = [change.span.labelled("declared")]
                yield rules.STALE_NAME.at(
                    span,
                    message,
                    f"write `{change.new}`",
                    subject=change.tool,
                    about=word.text,
                    related=related,
                    fix=fix,
                )


def _uses_of_parameter(page: Page, tool: str, name: str) -> Iterator[Word]:
    """In the tool's lists and calls, and in code in its own section, unless that is a field of its result."""
    for listed in page.claims.parameter_lists:
        if listed.tool == tool and not listed.of_items:
            yield from (claim.name for claim in listed.parameters if claim.name.text == name)
    others = {claim.name for listed in page.claims.parameter_lists for claim in listed.parameters}
    others |= {each.name for each in page.claims.fields}
    own = [range(each.name.line, each.last_line + 1) for each in page.claims.definitions if each.tool == tool]
    for word in words_in(page.text, [name]) if own else ():
        line = page.lines[word.line - 1]
        is_in_code = line[: word.column - 1].endswith("`") and line[word.end - 1 :].startswith(("`", "="))
        is_of_the_result = word in others or vocabulary.says(line[: word.column - 1], "returns")
        if is_in_code and not is_of_the_result and any(word.line in lines for lines in own):
            yield word
