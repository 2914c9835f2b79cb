"""Unity's built-in modules, which a project can turn off."""

from collections.abc import Iterator

from skillcheck.analysis.files import Files
from skillcheck.analysis.ownership import Foreign
from skillcheck.analysis.packages import Package, own_packages
from skillcheck.analysis.roles import unshipped_folder
from skillcheck.catalog.sources import Sources
from skillcheck.checks.packages import rules
from skillcheck.checks.packages.assemblies import Assemblies
from skillcheck.checks.registry import Results, check
from skillcheck.config import schema
from skillcheck.config.schema import Config
from skillcheck.model.patterns import pattern
from skillcheck.model.spans import Span, Word

_PREFIX = "com.unity.modules."
_SYMBOL = pattern(r"(?<![!\w])\w+")


@check(rules.UNDECLARED_MODULE)
def built_in_modules(sources: Sources, files: Files, foreign: Foreign, config: Config) -> Results:
    settings = config.packages
    assemblies = Assemblies(files)
    for package in own_packages(files, foreign):
        required = _required(files, package, settings)
        modules = {
            name: module
            for module, names in settings.module_types.items()
            for name in names
            if module not in required
        }
        firsts: dict[str, tuple[str, Word]] = {}
        for path in _unguarded_scripts(package, assemblies, files):
            sought = tuple(name for name, module in modules.items() if module not in firsts)
            for use in sources.type_uses(path, sought):
                is_guarded = any(map(_is_a_guard, _SYMBOL.findall(use.condition)))
                if not is_guarded and not sources.declares(use.word.text):
                    firsts.setdefault(modules[use.word.text], (path, use.word))
        for module, (path, word) in firsts.items():
            yield rules.UNDECLARED_MODULE.at(
                word.span(path),
                f"`{word.text}` needs {_PREFIX}{module}, which the package neither requires nor guards",
                f'add "{_PREFIX}{module}": "1.0.0" to its dependencies, or use a version define',
                subject=module,
                related=[Span(package.manifest).labelled("the dependencies are")],
            )


def _required(files: Files, package: Package, settings: schema.Packages) -> set[str]:
    listed = (files.json(package.manifest) or {}).get("dependencies")
    pending = [name.removeprefix(_PREFIX) for name in listed] if isinstance(listed, dict) else []
    required: set[str] = set()
    while pending:
        name = pending.pop()
        required.add(name)
        pending += [each for each in settings.brings.get(name, ()) if each not in required]
    return required


def _unguarded_scripts(package: Package, assemblies: Assemblies, files: Files) -> Iterator[str]:
    scripts = [
        path
        for path in package.paths
        if path.endswith(".cs") and not unshipped_folder(path[len(package.folder) :])
    ]
    for path, _ in files.texts(scripts):
        asmdef = assemblies.of(path)
        if not asmdef or not any(map(_is_a_guard, assemblies.constraints(asmdef))):
            yield path


def _is_a_guard(symbol: str) -> bool:
    """Any symbol of the package's own is one, since what it stands for may bring the module."""
    is_unitys_own = symbol.startswith(("UNITY_EDITOR", "UNITY_20", "UNITY_60", "UNITY_5"))
    return not is_unitys_own and symbol != "DEBUG"
