"""Which of a preset's layouts a repository has, and so what must be there."""

from skillcheck.analysis.files import Files
from skillcheck.config.schema import Config, Entry


def layouts_of(files: Files, config: Config) -> list[str]:
    """A layout holds where each of its patterns matches some file."""
    return [name for name, marks in config.layouts.items() if all(files.glob([mark]) for mark in marks)]


def is_expected(files: Files, config: Config, entry: Entry) -> bool:
    if entry.layouts:
        return not set(entry.layouts).isdisjoint(layouts_of(files, config))
    return not entry.if_present
