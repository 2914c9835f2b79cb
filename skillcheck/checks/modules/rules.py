from skillcheck.model.findings import Rule

ADVISORY_HAS_CODE = Rule(
    "advisory-has-code",
    "error",
    "An advisory module has code",
    "Advisory modules are documentation only. A source file or category named after one, or a real tool "
    "that one documents as its own, means that the module or the registry is wrong.",
)
MODULE_UNKNOWN = Rule(
    "module-unknown",
    "error",
    "A module is neither a category nor registered as advisory",
    "It is counted as advisory meanwhile. Register it, or name it after the category that it documents.",
)
CATEGORY_UNDOCUMENTED = Rule(
    "category-undocumented",
    "warning",
    "No module documents a category",
    "An agent that looks for the category's guidance finds none. It is an error where the repository's tests "
    "map modules to categories, and else a warning. Sync writes the module's page.",
    fix="consent",
)
INDEX_DRIFT = Rule(
    "index-drift",
    "warning",
    "The module index or a registry differs from the folders",
    "Agents find modules through the index, so one that it lacks is never read. That is an error where the "
    "repository's tests map modules to categories, and else a warning, as is a wrong Batch cell. Sync adds "
    "the row, and corrects the cell.",
    fix="consent",
)
