"""The skills that the docs name, against those that exist."""

import re
from collections.abc import Iterator
from functools import cached_property

from skillcheck.former.checks.lists import listed_in
from skillcheck.former.checks.registry import check, place_of
from skillcheck.former.findings import Finding, Place, Related, Rule, Severity
from skillcheck.former.project import Project
from skillcheck.former.readers.markdown.model import Mention, Word
from skillcheck.former.text import did_you_mean, matches_any, nearest

GHOST_SKILL = Rule(
    "ghost-skill",
    "error",
    "The docs name a skill that does not exist",
    "An agent will call it, fail, and often try again. A ghost in a heading, a table of skills, an example "
    "or a recommendation is an error; in running prose it is a warning. A wildcard must match some skill. In "
    "a project that only adds skills, a name counts only if it starts like one of the project's own.",
)
DENIED_SKILL = Rule(
    "denied-skill",
    "error",
    "The docs say that a skill does not exist, and it does",
    "An agent will work around a skill that it could have called.",
)
UNDOCUMENTED_SKILL = Rule(
    "undocumented-skill",
    "info",
    "No document mentions a skill",
    "Agents can still find it through the schema. In a module that promises one reference file for each "
    "skill, a missing file is a warning.",
)
DUPLICATE_SECTION = Rule(
    "duplicate-section",
    "warning",
    "A skill has two sections",
    "Two descriptions of one skill drift apart. Across modules this is judged only where the repository "
    "keeps a registry of the duplicates that it wants.",
)


class _Ghosts:
    """Tells a name that is meant as a skill from a value, a function or another package's skill."""

    def __init__(self, project: Project) -> None:
        self.project = project
        self.settings = project.config.docs
        self.separator = self.settings.wording.separator
        self.skills = project.inventory.skills
        self.prefixes = {name.partition(self.separator)[0] for name in self.skills}
        if self.settings.complete:
            self.prefixes |= {
                name for name, module in project.modules.by_name.items() if not module.is_advisory
            }
        else:
            self.prefixes -= set(self.settings.foreign_prefixes)
        self.registered = project.registries.words(project.config.modules.registries.non_skills)

    @cached_property
    def denied(self) -> set[str]:
        mentions = (each for claims in self.project.claims.values() for each in claims.mentions)
        return {each.name.text for each in mentions if each.standing == "denied"}

    @cached_property
    def not_skills(self) -> set[str]:
        """The names of values, parameters and client functions."""
        project = self.project
        names: set[str] = set()
        names.update(name for skill in self.skills.values() for name in skill.parameters)
        for outline in project.code.own_outlines.values():
            names |= outline.snake_strings
        for path in project.repo.glob(self.settings.clients):
            names.update(re.findall(r"def (\w+)", project.text(path)))
        return names | {*project.config.router.client_arguments}

    def severity(self, path: str, mention: Mention) -> Severity | None:
        name, standing = mention.name.text, mention.standing
        if name in (self.registered or ()) or re.search(self.settings.placeholders, name):
            return None
        has_prefix = name.partition(self.separator)[0] in self.prefixes
        module = self.project.modules.of(path)
        if "*" in name:
            if not has_prefix or matches_any(name, self.skills) or self._is_shortened(name):
                return None
            return (
                None if matches_any(name, self.not_skills) else "error" if standing == "table" else "warning"
            )
        if standing in ("heading", "table", "example"):
            is_rest_doc = (
                standing == "example" or path == self.settings.root or bool(module and not module.is_advisory)
            )
            return "error" if has_prefix or (self.settings.complete and is_rest_doc) else None
        if standing == "recommended" and has_prefix:
            return "error"
        # The root document may hold no name that is neither a skill nor registered.
        is_strict = standing == "recommended" or (path == self.settings.root and self.registered is not None)
        is_plain = has_prefix or (is_strict and self.settings.complete)
        if not is_plain or name in self.denied or name in self.not_skills:
            return None
        # Packages, commands and files are named with hyphens and dots too.
        is_unlike = self.separator != "_" and not nearest(name, self.project.inventory.resembling(name), 0.8)
        return None if is_unlike or self._is_shortened(name) else "warning"

    def _is_shortened(self, name: str) -> bool:
        return matches_any(f"*{self.separator}{name}", self.skills)


@check(GHOST_SKILL, DENIED_SKILL, needs="claims")
def mentions(project: Project) -> Iterator[Finding]:
    ghosts = _Ghosts(project)
    rows = {
        place_of(path, each.name)
        for entry in project.config.lists
        for path in project.repo.glob(entry.files)
        for each in listed_in(project, path, entry.section)
    }
    for path, claims in project.claims.items():
        for mention in claims.mentions:
            name = mention.name.text
            skill = project.inventory.get(name)
            if mention.standing == "denied":
                if skill:
                    message = f"this says that {name} does not exist, but it does"
                    place = place_of(path, mention.name)
                    yield DENIED_SKILL.at(
                        place, message, "take it out of the list", subject=name, related=[skill.declared()]
                    )
            elif not skill and (severity := ghosts.severity(path, mention)):
                place = place_of(path, mention.name)
                message = f"no skill matches `{name}`" if "*" in name else f"there is no skill `{name}`"
                if place not in rows:  # already a row-unknown
                    cure = did_you_mean(name, project.inventory.resembling(name), "delete it, or declare it")
                    yield GHOST_SKILL.at(place, message, cure, subject=name, severity=severity)


@check(UNDOCUMENTED_SKILL, needs="claims")
def undocumented(project: Project) -> Iterator[Finding]:
    if not project.claims:
        return
    promised = set()
    for module in (each for each in project.modules.by_name.values() if each.has_file_per_skill):
        for skill in module.skills:
            promised.add(skill.name)
            path = f"{module.folder}/{project.config.modules.reference}/{skill.name}.md"
            if not project.repo.has_file(path):
                message = f"{skill.name} has no reference file, which {module.name} promises for each skill"
                yield UNDOCUMENTED_SKILL.at(
                    skill.place, message, f"write {path}", subject=skill.name, severity="warning"
                )
    named = promised.union(*(claims.names for claims in project.claims.values()))
    separator = project.config.docs.wording.separator
    for skill in project.inventory.skills.values():
        name = skill.name
        is_indexed = separator in name and name.islower()
        if name not in named and (
            is_indexed or not any(name in project.text(path) for path in project.claims)
        ):
            yield UNDOCUMENTED_SKILL.at(
                skill.place, f"no document mentions {name}", "add it to its module", subject=name
            )


@check(DUPLICATE_SECTION, needs="claims")
def duplicate_sections(project: Project) -> Iterator[Finding]:
    registry = project.config.modules.registries.duplicates
    known = project.registries.words(registry)
    sections: dict[str, list[tuple[str, str, Word]]] = {}
    for path, claims in project.claims.items():
        module = project.modules.of(path)
        for each in claims.mentions:
            if each.standing == "heading" and project.inventory.get(each.name.text):
                sections.setdefault(each.name.text, []).append(
                    (module.name if module else path, path, each.name)
                )
    for name, found in sections.items():
        firsts: dict[str, Related] = {}
        for home, path, word in found:
            is_wanted = known is None or name in known
            if first := firsts.get(home) or (None if is_wanted else next(iter(firsts.values()), None)):
                cure = "keep one, and link to it" + ("" if home in firsts else f", or add it to {registry}")
                yield DUPLICATE_SECTION.at(
                    place_of(path, word), f"{name} has a second section", cure, subject=name, related=[first]
                )
            firsts.setdefault(home, Related(path, word.line, "the first is"))
    for name in known or () if sections else ():
        if len({home for home, *_ in sections.get(name, ())}) < 2:
            place: Place = project.registries.place(registry)
            message = f"{registry} lists {name}, which is no longer in two modules"
            yield DUPLICATE_SECTION.at(
                place, message, "delete the entry", subject=name, about="stale", severity="info"
            )
