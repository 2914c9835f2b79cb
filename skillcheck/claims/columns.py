"""What each column of a table holds."""

from functools import lru_cache

from skillcheck.claims.model import Role
from skillcheck.config import vocabulary
from skillcheck.readers.markdown.tables import Table

_TITLED: tuple[Role, ...] = ("type", "required", "default", "description")


@lru_cache(maxsize=1024)
def _role(title: str) -> Role:
    if vocabulary.means(title, "parameters") or vocabulary.means(title, "some_parameters"):
        return "parameters"
    return next((role for role in _TITLED if vocabulary.means(title, f"{role}_column")), "other")


@lru_cache(maxsize=1024)
def is_of_the_past(title: str) -> bool:
    """As the first of "Old name | New name" is."""
    return vocabulary.says(title, "past")


def roles_of(table: Table, name_column: int) -> tuple[Role, ...]:
    roles = [_role(cell.text) for cell in table.header.cells]
    roles[name_column] = "name"
    return tuple(roles)


def parameter_column(table: Table) -> int | None:
    """The column whose title says that it names parameters. It must come first, or beside their types."""
    has_details = any(_role(cell.text) in ("type", "required") for cell in table.header.cells)
    for column, cell in enumerate(table.header.cells):
        if vocabulary.means(cell.text, "parameters") and (column == 0 or has_details):
            return column
    return None


def name_column(table: Table) -> int | None:
    titled = (
        column for column, cell in enumerate(table.header.cells) if vocabulary.means(cell.text, "name_column")
    )
    return next(titled, None)
