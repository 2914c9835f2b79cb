"""Which files are audited against the code."""

from skillcheck.analysis import Analysis, value
from skillcheck.analysis.file_list import excluded
from skillcheck.analysis.ownership import foreign
from skillcheck.analysis.roles import (
    is_a_form,
    is_a_working_note,
    is_changelog,
    is_of_another_time,
    scaffold_folder,
    unshipped_folder,
    vendored_folder,
)
from skillcheck.analysis.skills.places import Places
from skillcheck.catalog.ways import ways
from skillcheck.model.data import Data

_SCRIPT_ENDINGS = (".py", ".js", ".mjs", ".ts")


class Audited(Data, frozen=True):
    # The documents that the configuration names, which are checked for more than their claims.
    named: list[str] = []
    # The rest of those that describe today's product.
    found: list[str] = []
    clients: list[str] = []

    @property
    def documents(self) -> list[str]:
        return sorted(self.named + self.found)


@value
def audited(analysis: Analysis) -> Audited:
    if not ways(analysis).all:
        return Audited()
    files, settings = analysis.files, analysis.config.docs
    named = set(files.glob(settings.files or ()))
    if settings.beside_skill_files:
        named.update(path for path in _in_skill_folders(analysis) if path.endswith(".md"))
    found: set[str] = set()
    clients = files.glob(settings.clients)
    if settings.files is None:
        found = set(product_documents(analysis)) - named
        clients += [path for path in _in_skill_folders(analysis) if path.endswith(_SCRIPT_ENDINGS)]
    left_out = set(excluded(files.paths, settings.exclude))
    others = foreign(analysis)

    def kept(paths: set[str]) -> list[str]:
        return sorted(path for path in paths - left_out if not is_changelog(path) and not others.holds(path))

    return Audited(kept(named), kept(found), kept(set(clients)))


def product_documents(analysis: Analysis) -> list[str]:
    files, others = analysis.files, foreign(analysis)
    paths = filter(_describes_the_product, files.glob(["**/*.md", "**/*.mdx"]))
    own = [path for path in paths if not files.is_link(path) and not others.holds(path)]
    return [path for path in own if not scaffold_folder(files, path)]


def _in_skill_folders(analysis: Analysis) -> list[str]:
    """A skill at the root shares its folder with the whole repository."""
    skills = Places(analysis).paths
    folders = [path.rpartition("/")[0] for path in skills if "/" in path]
    return skills + [path for folder in folders for path in analysis.files.under(folder)]


def _describes_the_product(path: str) -> bool:
    folders = path.lower().split("/")[:-1]
    is_among_docs = any(folder.startswith("doc") for folder in folders)
    if unshipped_folder(path) and not is_among_docs:
        return False
    if any(map(_is_written_by_a_program, folders)) or vendored_folder(path):
        return False
    return not is_of_another_time(path) and not is_a_form(path) and not is_a_working_note(path)


def _is_written_by_a_program(folder: str) -> bool:
    return folder.lower() in ("_site", "dist", "packagecache")
