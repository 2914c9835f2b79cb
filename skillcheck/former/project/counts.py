"""The names that anchors and templates can use."""

import re
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from skillcheck.former.project import Project

TOTALS = (
    "skills",
    "attributes",
    "source_files",
    "categories",
    "modules",
    "rest_modules",
    "advisory_modules",
    "skill_files",
)


def values(project: "Project") -> dict[str, Any]:
    inventory, modules = project.inventory, project.modules.by_name
    advisory = sum(module.is_advisory for module in modules.values())
    totals = (
        len(inventory.skills),
        sum(map(len, inventory.declared.values())),
        len(inventory.files),
        len(inventory.by_category),
        len(modules),
        len(modules) - advisory,
        advisory,
        len(project.skill_files.paths),
    )
    tallies = {
        name: sum(
            len(re.findall(tally.pattern, project.text(path))) for path in project.repo.glob(tally.files)
        )
        for name, tally in project.config.tallies.items()
    }
    return tallies | {
        **dict(zip(TOTALS, totals, strict=True)),
        "files": {key: len(skills) for key, skills in inventory.by_file.items()},
        "by_category": inventory.by_category,
        "by_module": {name: len(module.skills) for name, module in modules.items()},
    }
