"""The doc modules, and the skills that each one owns."""

import re
from functools import cached_property
from typing import NamedTuple

from skillcheck.former import schema
from skillcheck.former.project.inventory import Inventory, Skill
from skillcheck.former.project.registries import Registries
from skillcheck.former.repo import Repo
from skillcheck.former.text import fold


class Module(NamedTuple):
    name: str
    folder: str
    entry: str
    categories: list[str]
    is_registered_advisory: bool
    has_file_per_skill: bool
    skills: list[Skill]

    @property
    def is_advisory(self) -> bool:
        return self.is_registered_advisory or not self.categories


class Modules:
    def __init__(
        self, repo: Repo, settings: schema.Modules, registries: Registries, inventory: Inventory
    ) -> None:
        self._folder = settings.folder.strip("/")
        self._inventory = inventory
        names = settings.registries
        self.registered_advisory = registries.words(names.advisory)
        advisory = {name.lower() for name in self.registered_advisory or ()}
        mapped = registries.mapping(names.categories)
        exceptions = settings.categories if mapped is None else mapped
        predicates = registries.mapping(names.one_file_per_skill) or {}
        known = {fold(category): category for category in inventory.by_category}

        self.by_name: dict[str, Module] = {}
        for entry in repo.glob(f"{self._folder}/*/{name}" for name in settings.entries if self._folder):
            folder = entry.rpartition("/")[0]
            name = folder.rpartition("/")[2]
            key = name.lower()
            categories = [known[each] for each in map(fold, exceptions.get(key, [name])) if each in known]
            skills = self._owned(name, categories, " ".join(predicates.get(key, ())))
            module = Module(name, folder, entry, categories, key in advisory, key in predicates, skills)
            self.by_name.setdefault(name, module)
        indexes = (f"{self._folder}/{name}" for name in settings.index)
        self.index = next((path for path in indexes if repo.has_file(path)), None)

    def of(self, path: str) -> Module | None:
        inside = path.removeprefix(self._folder + "/")
        return self.by_name.get(inside.partition("/")[0]) if inside != path else None

    def _owned(self, name: str, categories: list[str], predicate: str) -> list[Skill]:
        """Doc folder, source file and category are three groupings. The most exact one in sight wins."""
        skills = self._inventory.skills.values()
        if predicate:
            words = set(re.findall(r"\w+", predicate))
            if named := [s for s in skills if words & {s.category, s.class_name}]:
                return named
        in_categories = [
            skill for category in categories for skill in self._inventory.in_category.get(category, ())
        ]
        if fold(name) in map(fold, categories):
            return in_categories
        in_file = [s for key, file in self._inventory.by_file.items() if key.lower() == name for s in file]
        return (
            in_file
            or [skill for skill in in_categories if skill.name.startswith(name + "_")]
            or in_categories
        )

    def owned_only_by(self, module: Module) -> list[Skill]:
        """Its skills, less those that a smaller module documents as its own."""
        return [skill for skill in module.skills if self._smallest[skill] == len(module.skills)]

    @cached_property
    def _smallest(self) -> dict[Skill, int]:
        largest_first = sorted(self.by_name.values(), key=lambda module: -len(module.skills))
        return {skill: len(module.skills) for module in largest_first for skill in module.skills}
