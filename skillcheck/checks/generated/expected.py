"""Whatever a setting names must exist."""

from collections.abc import Iterator

from skillcheck.analysis.files import Files
from skillcheck.analysis.layouts import is_expected, layouts_of
from skillcheck.catalog.model import Catalog
from skillcheck.catalog.registries import Registries
from skillcheck.checks.generated import rules
from skillcheck.checks.generated.drift import unmatched
from skillcheck.checks.registry import Results, check
from skillcheck.claims.anchors import Anchors
from skillcheck.config import presets, schema
from skillcheck.config.schema import Config
from skillcheck.model.findings import Finding
from skillcheck.model.spans import Span
from skillcheck.model.text import is_mostly_not_ascii
from skillcheck.snapshot import globs
from skillcheck.snapshot.roots import CONFIG_FILE

_NAME_FILES = (
    "blocks",
    "docs.files",
    "docs.links",
    "docs.root",
    "docs.clients",
    "source.home",
    "modules.registries.files",
    "optional.floors",
    "optional.fixtures",
    "symbols.files",
    "threading.files",
    "version.manifest",
    "version.file",
)
_NAME_FOLDERS = ("modules.folder", "templates")


@check(rules.ANCHOR_MISSING)
def named_files(config: Config, files: Files) -> Results:
    for pattern, line in dict(_named(config, files)).items():
        if not files.glob([pattern]):
            yield _no_such_file(files, pattern, line)


def _named(config: Config, files: Files) -> Iterator[tuple[str, int]]:
    """Each pattern, with its line in the repository's own configuration, or else 0."""
    for entry in (*config.expects, *config.counts, *config.tables, *config.lists, *config.caps):
        is_optional = isinstance(entry, schema.Counts) and entry.optional
        if not is_optional and is_expected(files, config, entry):
            yield from ((pattern, entry.line) for pattern in entry.files)
    for key in (*_NAME_FILES, *(f"tallies.{name}.files" for name in config.tallies if "." not in name)):
        if key in config.lines and (value := presets.setting(config, key)):
            yield from (
                (pattern, config.lines[key]) for pattern in ((value,) if isinstance(value, str) else value)
            )
    for key in _NAME_FOLDERS:
        if key in config.lines and (folder := presets.setting(config, key)):
            yield folder.rstrip("/\\") + "/", config.lines[key]


def _no_such_file(files: Files, pattern: str, line: int) -> Finding:
    spelt = files.spelling(globs.tidy(pattern))
    if line:
        span, help = Span(CONFIG_FILE, line), "correct the path, or add the file to git"
    else:
        span, help = (
            Span(globs.fixed_start(pattern).rstrip("/") or CONFIG_FILE),
            "restore it; this layout has it",
        )
    return rules.ANCHOR_MISSING.at(
        span, f"no file matches `{pattern}`", f"did you mean `{spelt}`?" if spelt else help, about=pattern
    )


@check(rules.ANCHOR_MISSING)
def named_code(registries: Registries, catalog: Catalog, config: Config, files: Files) -> Results:
    help = "restore its name, or give the new one in the configuration"
    for path in files.glob(config.modules.registries.files)[:1]:
        for name in registries.lost:
            yield rules.ANCHOR_MISSING.at(Span(path), f"the registry {name} is gone", help, about=name)
    enum, line = config.source.category_enum, config.lines.get("source.category_enum")
    if enum and catalog.enum is None and (line or layouts_of(files, config)):
        yield rules.ANCHOR_MISSING.at(
            Span(CONFIG_FILE, line or 1), f"the enum {enum} is gone", help, about=enum
        )


@check(rules.ANCHOR_MISSING)
def sentences(anchors: Anchors, config: Config, files: Files) -> Results:
    for number, entry in enumerate(config.counts):
        if entry.optional or (entry.layouts and not is_expected(files, config, entry)):
            continue
        matched = {path for path, found in anchors.stated(number).items() if found}
        yield from (_no_such_sentence(files, path, entry) for path in unmatched(files, entry, matched))


def _no_such_sentence(files: Files, path: str, entry: schema.Counts) -> Finding:
    is_english = not is_mostly_not_ascii(files.content(path)[-4096:])
    first, *others = sorted(entry.texts, key=lambda text: text.replace("→", "").isascii() != is_english)
    message = f"nothing here matches the anchor `{first}`" + (", or its other wordings" if others else "")
    related = [Span(CONFIG_FILE, entry.line).labelled("configured")] if entry.line else []
    help = "restore the wording, or describe the new one under `counts`"
    # Baselines hold the repository's own `any_of` entries without their text.
    about = entry.text if entry.line else entry.texts[0]
    return rules.ANCHOR_MISSING.at(Span(path), message, help, about=about, related=related)
