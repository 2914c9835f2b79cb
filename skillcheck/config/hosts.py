"""The shape of the host table."""

from typing import Literal

from skillcheck.config.schema import NEVER, Regex, Section, Words
from skillcheck.model.lazy import lazy


class Field(Section, frozen=True):
    """What a host demands of one key of the header."""

    type: Literal["any", "string", "boolean"] = "any"
    max: int = 0
    unit: Literal["characters", "UTF-16 units"] = "characters"
    pattern: Regex = Regex("")
    refuses: Regex = NEVER
    lower_case: bool = False
    equals_folder: bool = False
    wants: str = ""


class Folder(Section, frozen=True):
    """A folder in which a host looks for skills. Depth 1 is `<folder>/<skill>/SKILL.md`; 0 is any."""

    path: str
    within: str = ""
    depth: int = 0
    skips: Regex = NEVER
    in_unity_project: bool = False
    since: str = ""
    also_read_by: Words = ()


class Host(Section, frozen=True):
    title: str
    observed_on: str
    header_end: Regex
    parser: Literal["yaml", "lines"] = "yaml"
    fields: dict[str, Field] = {}
    keys: Words = ()
    other_keys: Literal["ignored", "warned", "rejected"] = "ignored"
    marked_by: Words = ()
    # The Unity package that it is, and the version to assume where none is installed.
    package: str = ""
    version: str = ""
    switch: str = ""
    max_bytes: int = 0
    plugin_folder: str = ""
    plugin_depth: int = 0
    plugin_bytes: int = 0
    plugin_schema: str = ""
    catalogue_characters: int = 0
    description_characters: int = 0
    folders: tuple[Folder, ...] = ()
    any_case_name: bool = False
    follows_file_links: bool = True
    loads_root_skill: bool = False
    one_catalogue: bool = False
    root_skill_hides_others: bool = False
    resource_depth: int = 0
    ascii_resources_before: str = ""
    variables: Words = ()


class Outcomes(Section, frozen=True):
    rejected: Words = ()
    misread: Words = ()
    # The misreading loses a description, a tool list or a package gate.
    loses: bool = False
    # Later versions of the host are not affected.
    before: str = ""


class HostTable(Section, frozen=True, dict=True):
    hosts: dict[str, Host]
    traits: dict[str, Outcomes]

    @lazy
    def keys(self) -> frozenset[str]:
        """Those that any host knows."""
        return frozenset(key for host in self.hosts.values() for key in host.keys)

    @lazy
    def variables(self) -> frozenset[str]:
        return frozenset(variable for host in self.hosts.values() for variable in host.variables)
