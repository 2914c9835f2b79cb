"""The shape of `.skillcheck.yaml`, of the presets and of the host table."""

from typing import Literal, NewType

from msgspec import Struct

Regex = NewType("Regex", str)
RuleId = NewType("RuleId", str)
HostId = NewType("HostId", str)
PresetId = NewType("PresetId", str)
Words = tuple[str, ...]
Level = Literal["error", "warning", "info", "off"]
NEVER = Regex("(?!)")


class Section(Struct, frozen=True, kw_only=True):
    pass


class Entry(Section, frozen=True, kw_only=True):
    """An item of a list that presets and the repository both add to."""

    files: Words
    if_present: bool = False
    # Where the entry is written; set by the reader.
    line: int = 1


class Detect(Section, frozen=True):
    folder: str = ""
    attribute: str = ""


class Source(Section, frozen=True):
    attribute: Words = ()
    files: Words = ("**/*.cs",)
    exclude: Words = ()
    home: str = ""
    name: Words = ("0", "Name", "member")
    member_case: Literal["keep", "snake", "kebab"] = "keep"
    description: Words = ("Description",)
    category: str = ""
    category_enum: str = ""
    uncategorized: str = ""
    required: Words = ()
    recommended: Words = ()


class Counts(Entry, frozen=True):
    text: str = ""
    any_of: Words = ()
    optional: bool = False
    history: bool = False

    @property
    def texts(self) -> list[str]:
        return [self.text] if self.text else [*self.any_of]


class Table(Entry, frozen=True):
    header: Words
    row: str = ""
    aliases: dict[str, str] = {}


class SkillList(Entry, frozen=True):
    section: str = ""
    row: str = ""


class Cap(Entry, frozen=True):
    bytes: int


class Override(Entry, frozen=True):
    rules: dict[RuleId, Level]


class Tally(Section, frozen=True):
    files: Words
    pattern: Regex


class Registries(Section, frozen=True):
    """The C# file that holds the repository's own lists, and the name of each in it."""

    files: Words = ()
    advisory: str = ""
    categories: str = ""
    non_skills: str = ""
    duplicates: str = ""
    broken_links: str = ""
    one_file_per_skill: str = ""
    budgets: Words = ()
    default_budget: str = ""


class Modules(Section, frozen=True):
    folder: str = ""
    entries: Words = ("SKILL.md",)
    index: Words = ()
    reference: str = "reference"
    categories: dict[str, Words] = {}
    registries: Registries = Registries()


class Wording(Section, frozen=True):
    """How the docs spell things: all that the claims reader is told."""

    separator: Literal["_", "-", "."] = "_"
    call: str = "call_skill"
    route: str = "/skill/"
    batch_parameter: str = "items"
    modes: Words = ()
    forbidden: Regex = NEVER
    forbidden_list: Regex = NEVER
    none_forbidden: Regex = NEVER


class Docs(Section, frozen=True):
    files: Words = ()
    beside_skill_files: bool = False
    links: Words = ()
    root: str = ""
    clients: Words = ()
    complete: bool = False
    foreign_prefixes: Words = ()
    placeholders: Regex = NEVER
    wording: Wording = Wording()


class Injected(Section, frozen=True):
    needs: str
    with_any: Words


class Router(Section, frozen=True):
    reserved: Words = ()
    client_arguments: Words = ()
    injected: dict[str, Injected] = {}
    locators: Words = ()
    required_by: Words = ()


class Results(Section, frozen=True):
    property: str = ""
    failures: Regex = NEVER
    envelope: Words = ()
    batch_call: str = ""
    batch_fields: Words = ()
    batch_items: str = ""
    item_type: Regex = NEVER


class Modes(Section, frozen=True):
    property: str = ""
    default: str = ""
    unattended: str = ""
    forbidden_when: dict[str, str] = {}


class OptionalPackages(Section, frozen=True):
    modules: Words = ()
    floors: str = ""
    fixtures: Words = ()
    probe: str = ""
    no_floor: Words = ()
    answers: Words = ()
    packages_property: str = ""
    reflection_only: Words = ()
    twin_properties: Words = ()


class Symbols(Section, frozen=True):
    files: Words = ()
    known: Regex = NEVER
    guarded_types: dict[str, str] = {}


class Threading(Section, frozen=True):
    files: Words = ()
    deny: Words = ()
    allow: Words = ()


class Meta(Section, frozen=True):
    deny: dict[str, str] = {}


class Version(Section, frozen=True):
    manifest: str = ""


class SkillFiles(Section, frozen=True):
    default_hosts: tuple[HostId, ...] = ()
    max_lines: int = 500
    resource_folders: Words = ()
    shared_folders: Words = ()
    tool_attributes: dict[str, Words] = {}
    builtin_tools: Words = ()


class Config(Section, frozen=True):
    extends: tuple[PresetId, ...] = ()
    detect: Detect = Detect()
    exclude: Words = ()
    source: Source = Source()
    counts: tuple[Counts, ...] = ()
    tallies: dict[str, Tally] = {}
    tables: tuple[Table, ...] = ()
    lists: tuple[SkillList, ...] = ()
    blocks: Words = ("**/*.md",)
    templates: str = ".skillcheck/templates"
    caps: tuple[Cap, ...] = ()
    version: Version = Version()
    modules: Modules = Modules()
    docs: Docs = Docs()
    router: Router = Router()
    results: Results = Results()
    modes: Modes = Modes()
    optional: OptionalPackages = OptionalPackages()
    symbols: Symbols = Symbols()
    threading: Threading = Threading()
    meta: Meta = Meta()
    hosts: tuple[HostId, ...] = ()
    skill_files: SkillFiles = SkillFiles()
    rules: dict[RuleId, Level] = {}
    overrides: tuple[Override, ...] = ()


class Field(Section, frozen=True):
    """What a host demands of one frontmatter key."""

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


class Host(Section, frozen=True):
    title: str
    observed_on: str
    header_end: Regex
    parser: Literal["yaml", "lines"] = "yaml"
    fields: dict[str, Field] = {}
    keys: Words = ()
    other_keys: Literal["ignored", "warned", "rejected"] = "ignored"
    marked_by: Words = ()
    max_bytes: int = 0
    plugin_bytes: int = 0
    plugin_schema: str = ""
    folders: tuple[Folder, ...] = ()
    any_case_name: bool = False
    follows_file_links: bool = True
    loads_root_skill: bool = False
    one_catalogue: bool = False
    root_skill_hides_others: bool = False
    resource_depth: int = 0
    ascii_resources: bool = False
    variables: Words = ()


class Outcomes(Section, frozen=True):
    rejected: Words = ()
    misread: Words = ()
    # The misreading loses a description, a tool list or a package gate.
    loses: bool = False


class HostTable(Section, frozen=True):
    hosts: dict[str, Host]
    traits: dict[str, Outcomes]
