"""The fields that a skill returns, as far as they are in sight."""

from collections.abc import Iterable, Iterator

from skillcheck.former.project.inventory import Inventory, Skill
from skillcheck.former.readers.csharp.model import Result
from skillcheck.former.schema import Results

# The fields of an object, each with its own where they are in sight.
Shape = dict[str, "Shape | None"]
_Returned = tuple[Skill, Result | None]

_MAX_DEPTH = 8


class Shapes:
    def __init__(self, inventory: Inventory, settings: Results) -> None:
        self._inventory = inventory
        self._settings = settings

    def of(self, skill: Skill) -> Shape | None:
        return self._merged(((skill, result) for result in skill.declaration.body.results), 0)

    def _merged(self, returned: Iterable[_Returned], depth: int) -> Shape | None:
        """Every field that any of the results has; None if one of them is out of sight."""
        settings = self._settings
        values: dict[str, list[_Returned]] = {}
        for skill, result in self._followed(returned, set()):
            if result is None or depth > _MAX_DEPTH:
                return None
            if result.fields is not None:
                for name, value in result.fields.items():
                    values.setdefault(name, []).append((skill, value))
            elif settings.batch_call and result.source.endswith(settings.batch_call):
                values |= {name: [(skill, None)] for name in settings.batch_fields}
                values.setdefault(settings.batch_items, []).extend(
                    (skill, each) for each in result.items or [None]
                )
            elif not skill.is_failure(result):
                return None
        if values.keys() <= {"error"}:
            return None
        return {
            name: self._merged(inner, depth + 1) if inner[0][1] else None for name, inner in values.items()
        }

    def _followed(self, returned: Iterable[_Returned], seen: set[Skill]) -> Iterator[_Returned]:
        """A skill that returns what another skill does has that one's results."""
        for skill, result in returned:
            method = result.source if result else ""
            other = method and self._inventory.by_method.get(
                method if "." in method else f"{skill.class_name}.{method}"
            )
            if not other:
                yield skill, result
            elif other not in seen:
                seen.add(other)
                yield from self._followed(((other, each) for each in other.declaration.body.results), seen)
