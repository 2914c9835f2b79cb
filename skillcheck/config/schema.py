"""The shape of `.skillcheck.yaml` and of the presets."""

from typing import Literal, NewType

from msgspec import Struct

from skillcheck.model.names import Case

Regex = NewType("Regex", str)
RuleId = NewType("RuleId", str)
HostId = NewType("HostId", str)
PresetId = NewType("PresetId", str)
Words = tuple[str, ...]
Level = Literal["error", "warning", "info", "off"]
NEVER = Regex("(?!)")
FrameworkId = Literal["", "mcp", "semantic-kernel", "agent-tool", "mcp-tool", "router", "home-made"]


class Section(Struct, frozen=True, kw_only=True):
    pass


class Entry(Section, frozen=True, kw_only=True):
    """An item of a list that presets and the repository both add to."""

    files: Words
    if_present: bool = False
    # It is expected in these layouts, and elsewhere applies only where it is found.
    layouts: Words = ()
    # Where the repository's own configuration has it; 0 in a preset.
    line: int = 0


class Detect(Section, frozen=True):
    folder: str = ""
    attribute: str = ""


class Source(Section, frozen=True):
    """One way in which C# declares tools. What is None is left to the framework."""

    attribute: Words = ()
    base: Words = ()
    provider: Words = ()
    framework: FrameworkId = ""
    files: Words = ("**/*.cs",)
    exclude: Words = ()
    name: Words | None = None
    member_case: Case | None = None
    member_suffix: str = ""
    description: Words | None = None
    category: str = ""
    schema: Words = ()
    parameter_case: Case = "keep"
    parameter_name: Words = ()
    injected: Words = ()
    category_enum: str = ""
    uncategorized: str = ""
    home: str = ""
    required: Words = ()
    recommended: Words = ()

    @property
    def marks(self) -> Words:
        """The attributes and base types that show a tool."""
        return (*self.attribute, *self.base, *self.provider)

    @property
    def mark(self) -> str:
        """The first of them, as C# writes it."""
        return self.base[0] if self.base and not self.attribute else f"[{self.marks[0]}]"


class Counts(Entry, frozen=True):
    text: str = ""
    any_of: Words = ()
    optional: bool = False
    history: bool = False

    @property
    def texts(self) -> Words:
        return (self.text,) if self.text else self.any_of


class Table(Entry, frozen=True):
    header: Words
    row: str = ""
    aliases: dict[str, str] = {}


class ToolList(Entry, frozen=True):
    section: str = ""
    row: str = ""


class Cap(Entry, frozen=True):
    bytes: int


class Override(Entry, frozen=True):
    rules: dict[RuleId, Level]


class Expected(Entry, frozen=True):
    """Files that must exist, and the registries that they must hold."""

    registries: Words = ()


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
    """How one repository's docs spell what the vocabulary cannot know."""

    call: str = ""
    route: str = ""
    batch_parameter: str = "items"
    modes: Words = ()
    forbidden: Regex = NEVER
    forbidden_list: Regex = NEVER
    none_forbidden: Regex = NEVER


class Docs(Section, frozen=True):
    # None is every document that describes today's product.
    files: Words | None = None
    exclude: Words = ()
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
    # What the module index calls a module of mostly one mode, and one of several.
    labels: dict[str, str] = {}
    mixed_label: str = ""


class OptionalPackages(Section, frozen=True):
    modules: Words = ()
    not_optional: Words = ()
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


class Packages(Section, frozen=True):
    own: Words = ()
    foreign: Words = ()
    # Unity's built-in modules, each with its types, and the modules that a package brings with it.
    module_types: dict[str, Words] = {}
    brings: dict[str, Words] = {}


class Version(Section, frozen=True):
    manifest: str = ""
    file: str = ""
    text: str = ""


class SkillFiles(Section, frozen=True):
    exclude: Words = ()
    default_hosts: tuple[HostId, ...] = ()
    max_lines: int = 500
    resource_folders: Words = ()
    shared_folders: Words = ()
    tool_attributes: dict[str, Words] = {}
    builtin_tools: Words = ()


class Config(Section, frozen=True):
    extends: tuple[PresetId, ...] | None = None
    detect: Detect = Detect()
    noun: str = "tool"
    exclude: Words = ()
    source: Source = Source()
    sources: tuple[Source, ...] = ()
    layouts: dict[str, Words] = {}
    expects: tuple[Expected, ...] = ()
    counts: tuple[Counts, ...] = ()
    tallies: dict[str, Tally] = {}
    tables: tuple[Table, ...] = ()
    lists: tuple[ToolList, ...] = ()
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
    packages: Packages = Packages()
    hosts: tuple[HostId, ...] = ()
    skill_files: SkillFiles = SkillFiles()
    rules: dict[RuleId, Level] = {}
    overrides: tuple[Override, ...] = ()
    # The line of each key that the repository's own file sets, such as `docs.files`.
    lines: dict[str, int] = {}
