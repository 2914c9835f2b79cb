"""Renders the blocks of a repository."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

from skillcheck.analysis import Analysis
from skillcheck.analysis.links import way_to
from skillcheck.analysis.markers import marked_paths
from skillcheck.analysis.skills.files import SkillFiles
from skillcheck.analysis.templates import templates_of
from skillcheck.catalog.building import catalog
from skillcheck.catalog.counts import counts, own_skill_paths
from skillcheck.catalog.plain_data import described
from skillcheck.catalog.version import version
from skillcheck.config.rendering import Templates
from skillcheck.model.errors import Refusal
from skillcheck.model.names import did_you_mean, fold


class Blocks:
    def __init__(self, analysis: Analysis) -> None:
        self._analysis = analysis

    @property
    def paths(self) -> list[str]:
        allowed = set(self._analysis.files.glob(self._analysis.config.blocks))
        return [path for path in marked_paths(self._analysis) if path in allowed]

    @cached_property
    def templates(self) -> Templates:
        return templates_of(self._analysis)

    def doubt(self, request: str) -> str:
        """Why something that the template uses cannot be known whole."""
        unknown = counts(self._analysis).unknown
        name = self._split(request)[0]
        return next((unknown[each] for each in unknown if self.templates.uses(name, each)), "")

    def render(self, request: str, path: str) -> str:
        """A request is a template's name, and after it perhaps a category."""
        name, category = self._split(request)
        analysis = self._analysis
        dear: dict[str, Callable[[], object]] = {
            "skill_list": lambda: self._tools(category),
            "skill_file_list": lambda: self._skill_files(path),
        }
        values = counts(analysis).values | {"version": version(analysis).text or None}
        values |= {key: get() for key, get in dear.items() if self.templates.uses(name, key)}
        return self.templates.render(name, values)

    def _split(self, request: str) -> tuple[str, str]:
        name, _, category = request.partition(" ")
        return (request, "") if self.templates.has(request) else (name, category.strip())

    def _tools(self, category: str) -> list[dict[str, Any]]:
        tools = catalog(self._analysis)
        if not category:
            return [described(each) for each in tools.tools]
        for name, group in tools.groups.items():
            if fold(name) == fold(category):
                return [described(each) for each in group]
        raise Refusal(
            f"there is no category `{category}`; {did_you_mean(category, tools.groups, 'leave it out')}"
        )

    def _skill_files(self, path: str) -> list[dict[str, str]]:
        reader = SkillFiles(self._analysis)
        skills = [
            reader.read(each, ["claude-api"]) for each in own_skill_paths(self._analysis) if each != path
        ]
        return [
            {
                "name": each.text_of("name") or each.folder_name,
                "description": each.text_of("description"),
                "path": each.path,
                "link": way_to(path, each.path),
            }
            for each in skills
        ]
