"""How much there is to check. A run that had nothing to check does not pass."""

from skillcheck.analysis import Analysis, value
from skillcheck.analysis.markers import marked_paths
from skillcheck.analysis.ownership import foreign
from skillcheck.analysis.packages import own_packages
from skillcheck.analysis.skills.files import skill_paths
from skillcheck.analysis.skills.manifests import listed_skills
from skillcheck.analysis.skills.places import Places
from skillcheck.catalog.building import partial_catalog
from skillcheck.catalog.ways import ways
from skillcheck.claims.documents import audited
from skillcheck.model.errors import Refusal, Unknown


class NothingToCheck(Refusal):
    pass


@value
def extent(analysis: Analysis) -> dict[str, int]:
    documents = filter(analysis.files.is_in_scope, audited(analysis).documents)
    return {
        "skills": len(partial_catalog(analysis).tools),
        "skill_files": len(skill_paths(analysis)),
        "documents": len(list(documents)),
        "packages": _package_count(analysis),
    }


def _package_count(analysis: Analysis) -> int:
    try:
        return len(own_packages(analysis.files, foreign(analysis)))
    except Unknown:  # its own checks report it
        return 0


def refuse_if_empty(analysis: Analysis) -> None:
    found, files, config = extent(analysis), analysis.files, analysis.config
    sources = [way.source for way in ways(analysis).all]
    if sources and not found["skills"] and not partial_catalog(analysis).foreign:
        where = ", ".join(sources[0].files)
        raise Refusal(f"found no {sources[0].mark} in {where}; see `source` in the configuration")
    has_work = sources or config.counts or config.caps or found["skill_files"] or found["packages"]
    if has_work and any(map(files.is_in_scope, files.paths)):
        return
    if any(map(files.is_in_scope, Places(analysis).misnamed())) or _has_other_work(analysis):
        return
    place = analysis.snapshot.root / analysis.settings.scope
    raise NothingToCheck(f"found nothing to check in {place}: no SKILL.md, no tool and no Unity package")


def _has_other_work(analysis: Analysis) -> bool:
    """Then the last line has something to say: of a manifest, a block, or a package that was left out."""
    if analysis.settings.scope:
        return False
    return bool(foreign(analysis).packages or listed_skills(analysis) or marked_paths(analysis))
