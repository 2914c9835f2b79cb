"""Stated versions, against their source and against the tag of a release."""

from collections.abc import Iterator

from skillcheck.analysis.files import Files
from skillcheck.analysis.roles import is_changelog
from skillcheck.catalog.version import Release, Version
from skillcheck.checks.generated import rules
from skillcheck.checks.registry import Results, check
from skillcheck.claims.anchors import Anchors, refusal
from skillcheck.config import schema
from skillcheck.config.schema import Config
from skillcheck.model.errors import Refusal
from skillcheck.model.findings import Finding
from skillcheck.model.fixes import rewrite
from skillcheck.model.patterns import pattern
from skillcheck.model.spans import Span, Word

_VERSION = pattern(r"(?<![0-9.])[0-9]+\.[0-9]+(?:\.[0-9]+)?(?:-[0-9A-Za-z]+(?:\.[0-9A-Za-z]+)*)?")


def _copies(anchors: Anchors, config: Config) -> Iterator[tuple[schema.Counts, Span, str]]:
    for number, entry in enumerate(config.counts):
        if not any("version" in anchor.names for anchor in anchors.of(entry)):
            continue
        for path, found in anchors.stated(number).items():
            own = [each.found for each in found if each.expression == "version"]
            generated = anchors.generated_lines(path) if own else set()
            yield from ((entry, word.span(path), word.text) for word in own if word.line not in generated)


@check(rules.VERSION_DRIFT, rules.ANCHOR_MISSING)
def stated_versions(version: Version, anchors: Anchors, config: Config, files: Files) -> Results:
    copies = list(_copies(anchors, config))
    if not version.text:
        yield from _no_source(version, copies, files)
        return
    others = [
        (entry, span, text)
        for entry, span, text in copies
        if (span.path, span.line) != (version.span.path, version.span.line)
    ]
    stated = {text for *_, text in others}
    if len(others) > 1 and len(stated) == 1 and version.is_older_than(newer := others[0][2]):
        message = f"this says version {version.text}, but every other place says {newer}"
        related = [others[0][1].labelled(f"{newer} is")]
        yield rules.VERSION_DRIFT.at(
            version.span, message, f"write {newer}", about=f"{version.text} {newer}", related=related
        )
        return
    for entry, span, text in others:
        if text != version.text:
            yield rules.VERSION_DRIFT.at(
                span,
                f"this says version {text}, but the package is {version.text}",
                f"add an entry for {version.text}" if entry.history else f"write {version.text}",
                about=f"{text} {version.text}",
                related=[version.span.labelled("the package's version is")],
                fix=None if entry.history else rewrite(span, version.text),
            )


def _no_source(
    version: Version, copies: list[tuple[schema.Counts, Span, str]], files: Files
) -> Iterator[Finding]:
    if files.has_file(version.span.path):
        help = "restore it, or say under `version` where it is now"
        yield rules.ANCHOR_MISSING.at(
            version.span, "this no longer states the version", help, about="version"
        )
    for entry, *_ in copies:
        if entry.line and not entry.optional and not version.span.path:
            raise refusal(
                entry, "`version` needs `version.manifest` or `version.file` to say where it comes from"
            )


@check(rules.VERSION_DRIFT)
def release_tag(release: Release, version: Version, files: Files) -> Results:
    if not version.text:
        raise Refusal("--release needs a version to compare with; say under `version` where it is stated")
    tagged = (
        match[0]
        if (match := _VERSION.search(release.tag)) and release.tag.endswith(match[0])
        else release.tag
    )
    if tagged != version.text:
        message = f"the tag {release.tag} names {tagged}, but the version is {version.text}"
        yield rules.VERSION_DRIFT.at(
            version.span, message, "raise the version, or correct the tag", about=f"tag {tagged}"
        )
    for path in [path for path in files.glob(["*.md"]) if is_changelog(path)][:1]:
        newest = _first_release(files, path)
        if newest.text != tagged:
            message = (
                f"the changelog's first release is {newest.text or 'missing'}, but the tag names {tagged}"
            )
            yield rules.VERSION_DRIFT.at(
                newest.span(path), message, f"add an entry for {tagged}", about=f"tag {tagged}"
            )


def _first_release(files: Files, path: str) -> Word:
    for _, title in files.layout(path).headings:
        if match := _VERSION.search(title.text):
            return title.part(*match.span())
    return Word("", 1, 1)
