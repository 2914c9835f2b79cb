"""The ways in which a repository declares tools, configured or detected, and the files of each."""

import re
from functools import cached_property

from msgspec.structs import replace

from skillcheck import readers
from skillcheck.analysis import Analysis, value
from skillcheck.analysis.roles import scaffold_folder, unshipped_folder
from skillcheck.catalog.code import Part, plain_type
from skillcheck.catalog.declarations import descendants
from skillcheck.catalog.frameworks import FRAMEWORKS, Framework
from skillcheck.config import schema
from skillcheck.model.data import Data
from skillcheck.model.errors import Unknown
from skillcheck.model.searching import holds
from skillcheck.readers.csharp import attributes
from skillcheck.readers.csharp.attributes import plain_attribute
from skillcheck.readers.csharp.lexing import bare_code
from skillcheck.readers.csharp.model import Wanted
from skillcheck.snapshot import globs

_KNOWN = {each.attribute: each for each in FRAMEWORKS.values() if each.attribute}


class Way(Data, frozen=True):
    # With its framework filled in.
    source: schema.Source
    # The files that may declare a tool in this way.
    paths: list[str]
    # The source's bases, with every type that comes from one.
    bases: list[str]


class Ways(Data, frozen=True, dict=True):
    all: list[Way]
    # The one reading of C# that serves them all.
    wanted: Wanted

    @cached_property
    def paths(self) -> list[str]:
        return sorted({path for way in self.all for path in way.paths})


@value
def ways(analysis: Analysis) -> Ways:
    sources = _configured(analysis) or _detected(analysis)
    wanted = _wanted(analysis, sources)
    return Ways([way_of(analysis, each, wanted) for each in sources], wanted)


def _configured(analysis: Analysis) -> list[schema.Source]:
    config = analysis.config
    sources = [each for each in (config.source, *config.sources) if each.marks]
    return [replace(each, framework=each.framework or _framework_of(analysis, each)) for each in sources]


def _framework_of(analysis: Analysis, source: schema.Source) -> schema.FrameworkId:
    for name in map(plain_attribute, source.attribute):
        if name in _KNOWN and _is_the_frameworks_own(analysis, _KNOWN[name]):
            return _KNOWN[name].id
    return "home-made" if analysis.config.router == schema.Router() else "router"


def _detected(analysis: Analysis) -> list[schema.Source]:
    """`extends: []` turns detection off."""
    if analysis.config.extends == ():
        return []
    found = []
    for framework in _KNOWN.values():
        source = replace(analysis.config.source, attribute=(framework.attribute,), framework=framework.id)
        contents = analysis.files.readable(files_of(analysis, source))
        is_used = any(attributes.uses(data, framework.attribute) for _, data in contents)
        if is_used and _is_the_frameworks_own(analysis, framework):
            found.append(source)
    return found


def _is_the_frameworks_own(analysis: Analysis, framework: type[Framework]) -> bool:
    """Home-made frameworks reuse the names. The `using` and the package reference tell them apart."""
    files = analysis.files
    namespace = framework.namespace.encode()
    is_imported = False
    declaration = b"class %bAttribute" % framework.attribute.encode()
    for path, data in files.readable(files.glob(["**/*.cs"])):
        is_declared_here = (
            declaration in data and not unshipped_folder(path) and declaration in bare_code(data)
        )
        if is_declared_here and b"namespace " + namespace not in data:
            return False
        if namespace in data and (
            holds(data, b"global using") or attributes.may_use(data, [framework.attribute])
        ):
            is_imported = True
    projects = files.readable(files.glob(["**/*.csproj", "**/*.props"]))
    return is_imported or any(b'"' + namespace in data for _, data in projects)


def is_source(analysis: Analysis, path: str, source: schema.Source) -> bool:
    """Whether a match of `files` counts. No template does; for a known framework, no test or sample."""
    if not path.endswith(".cs") or globs.matches(path, source.exclude):
        return False
    folder = scaffold_folder(analysis.files, path)
    if FRAMEWORKS[source.framework].attribute:
        folder = unshipped_folder(path) or folder
    if folder is None:
        return True
    return any(globs.fixed_start(each).startswith(f"{folder}/") for each in source.files)


def files_of(analysis: Analysis, source: schema.Source) -> list[str]:
    return [path for path in analysis.files.glob(source.files) if is_source(analysis, path, source)]


def _wanted(analysis: Analysis, sources: list[schema.Source]) -> Wanted:
    config = analysis.config
    names = sorted({plain_attribute(name) for each in sources for name in (*each.attribute, *each.provider)})
    contents = analysis.files.readable(analysis.files.glob(["**/*.cs"]) if names else ())
    global_aliases = {
        alias
        for _, data in contents
        if holds(data, b"global using")
        for alias in attributes.aliases(data, names, only_global=True)
    }
    return Wanted(
        tuple(names),
        tuple(sorted(global_aliases)),
        all_methods=any(
            each.provider or set(each.schema) - {"type-argument", "parameter"} for each in sources
        ),
        item_type=config.results.item_type,
        phrases=config.optional.answers,
        identifiers=tuple(config.symbols.guarded_types),
    )


def way_of(analysis: Analysis, source: schema.Source, wanted: Wanted) -> Way:
    """A file that cannot be read is among its paths, so that it is reported."""
    paths = files_of(analysis, source)
    contents = dict(analysis.files.readable(paths))
    names = [*map(plain_attribute, (*source.attribute, *source.provider)), *dict(wanted.aliases)]
    found = {path for path in paths if path not in contents or attributes.may_use(contents[path], names)}
    found.update(path for path in analysis.files.glob([source.home]) if path in contents)
    deriving, bases = _deriving(analysis, contents, set(map(plain_type, source.base)), wanted)
    return Way(source, sorted(found | deriving), sorted(bases))


def _deriving(
    analysis: Analysis, contents: dict[str, bytes], bases: set[str], wanted: Wanted
) -> tuple[set[str], set[str]]:
    """The files that name a base or one of its descendants after a colon or a comma, and those types."""
    paths: set[str] = set()
    parts: list[Part] = []
    searched: set[str] = set()
    while names := descendants(bases, parts) - searched:
        searched |= names
        mention = re.compile(rb"[:,.]\s*(?:%b)\b" % "|".join(map(re.escape, names)).encode())
        for path, data in contents.items():
            if path not in paths and mention.search(data.replace(b"\0", b"")):
                paths.add(path)
                parts += _parts_of(analysis, path, wanted)
    return paths, searched


def _parts_of(analysis: Analysis, path: str, wanted: Wanted) -> list[Part]:
    try:
        return [Part(path, each) for each in analysis.read(readers.SOURCE, path, wanted).types]
    except Unknown:  # the catalog reports it
        return []
