"""The ids of the tools that a Unity Assistant skill could list, wherever they are declared."""

from skillcheck.analysis import Analysis, value
from skillcheck.catalog.code import Code
from skillcheck.catalog.declarations import argument, declared
from skillcheck.config import schema
from skillcheck.readers.csharp.attributes import may_use
from skillcheck.readers.csharp.model import Wanted


class AssistantTools:
    def __init__(self, analysis: Analysis) -> None:
        self._analysis = analysis

    def ids(self) -> dict[str, bool] | None:
        """Each id, and whether its tool can be called. None if some id is out of sight."""
        return _ids(self._analysis)


@value
def _ids(analysis: Analysis) -> dict[str, bool] | None:
    keys = analysis.config.skill_files.tool_attributes
    code = Code(analysis, Wanted(tuple(keys)))
    paths = [
        path
        for path, data in analysis.files.readable(analysis.files.glob(["**/*.cs"]))
        if may_use(data, keys)
    ]
    if any(code.source(path).syntax_error for path in paths):
        return None
    ids = {}
    for declaration in declared(code, schema.Source(attribute=tuple(keys)), paths):
        assert declaration.attribute
        given = argument(code, declaration, keys[declaration.attribute.name])
        if given and given.kind != "string":
            return None
        if given:
            ids[given.text] = declaration.member.kind == "type" or "static" in declaration.member.modifiers
    return ids
