"""The templates that apply in a repository."""

from skillcheck.analysis.core import Analysis
from skillcheck.config.rendering import Templates
from skillcheck.model.errors import Refusal, Unknown
from skillcheck.snapshot import globs
from skillcheck.snapshot.base import LEAVES_THE_ROOT


def templates_of(analysis: Analysis) -> Templates:
    files = analysis.files
    folder = globs.tidy(analysis.config.templates.rstrip("/\\"))
    if link := files.opaque_folder_of(f"{folder}/any"):
        raise Refusal(f"the templates in {link} cannot be read: {LEAVES_THE_ROOT}")
    paths = globs.starting_with(analysis.file_list().all, f"{folder}/")
    try:
        own = {
            path[len(folder) + 1 :]: files.text(path, is_strict=True)
            for path in paths
            if path.endswith(".j2")
        }
    except Unknown as unknown:
        raise unknown.as_refusal() from None
    return Templates(own, folder)
