"""Every skill that the code declares."""

import re
from functools import cached_property, lru_cache
from pathlib import PurePosixPath

from skillcheck.former import readers
from skillcheck.former.facts import Facts
from skillcheck.former.findings import Place, Related
from skillcheck.former.project.code import Code, Scope, words_of
from skillcheck.former.readers.csharp.model import Declaration, Result, Value
from skillcheck.former.schema import Config


class Skill:
    """One declaration of a skill."""

    def __init__(self, name: str, path: str, declaration: Declaration, code: Code, config: Config) -> None:
        self.name = name
        self.path = path
        self.declaration = declaration
        self.parameters = {each.name.lower(): each for each in declaration.parameters}
        self.scope = Scope(path, declaration.owner)
        self._code = code
        self._config = config

    @property
    def class_name(self) -> str:
        return self.declaration.owner.rpartition(".")[2]

    @property
    def place(self) -> Place:
        each = self.declaration
        return Place(self.path, each.line, each.column, len(each.attribute))

    def declared(self, line: int | None = None, label: str = "declared") -> Related:
        return Related(self.path, line or self.declaration.line, label)

    def resolve(self, value: Value) -> Value:
        return self._code.resolve(value, self.scope)

    def words(self, argument: str) -> list[str]:
        return words_of(self._code.argument(self.declaration, [argument], self.path))

    def has(self, argument: str, word: str) -> bool:
        """Whether the attribute's own argument is or lists the word, in any letter case."""
        return argument in self.declaration.arguments and word.lower() in map(str.lower, self.words(argument))

    @cached_property
    def description(self) -> str:
        value = self._code.argument(self.declaration, self._config.source.description, self.path)
        return value.text if value and value.kind == "string" else ""

    @cached_property
    def category(self) -> str | None:
        word = next(iter(self.words(self._config.source.category)), None)
        return None if word == self._config.source.uncategorized else word

    @property
    def mode(self) -> str:
        return next(iter(self.words(self._config.modes.property)), self._config.modes.default)

    @cached_property
    def forbidden_by(self) -> str | None:
        """The property that forbids running it unattended, if one does."""
        for argument, word in self._config.modes.forbidden_when.items():
            if self.has(argument, word):
                return f"{argument} = {word}"
        return None

    @cached_property
    def item_properties(self) -> dict[str, str] | None:
        """What each item of a batch can hold, where the item class is in sight."""
        types = self.declaration.body.item_types
        return self._code.settable(types[0], self.scope) if len(types) == 1 else None

    def is_failure(self, result: Result) -> bool:
        if result.fields is not None:
            return "error" in result.fields
        pattern = self._config.results.failures
        return _is_found(pattern, result.source) or _is_found(pattern, result.variable)

    @property
    def realness(self) -> tuple[bool, bool, bool, int]:
        """Of a stub and its real twin, the real one has more."""
        body = self.declaration.body
        only_fails = bool(body.results) and all(map(self.is_failure, body.results))
        return (
            not only_fails,
            not body.only_returns,
            not self.declaration.condition.startswith("!"),
            body.size,
        )


@lru_cache(maxsize=1024)
def _is_found(pattern: str, name: str) -> bool:
    return bool(re.search(pattern, name))


def source_files(facts: Facts, config: Config, code: Code) -> list[str]:
    if not config.source.attribute:
        return []
    home = set(facts.repo.glob([config.source.home])).intersection(code.files)
    facts.start(readers.SOURCE, sorted(home), code.wanted)
    elsewhere = code.using(code.wanted.attributes, (path for path in code.files if path not in home))
    facts.start(readers.SOURCE, elsewhere, code.wanted)
    return sorted([*home, *elsewhere])


class Inventory:
    def __init__(self, facts: Facts, config: Config, code: Code, paths: list[str]) -> None:
        self.declared: dict[str, list[Skill]] = {}
        self.unresolved: list[tuple[str, Declaration, str]] = []
        self._settings = config.source
        for path, source in list(code.sources(paths, code.wanted)):
            for declaration in source.declarations:
                name = self._name(declaration, path, code)
                if name.kind == "string" and name.text.strip():
                    skill = Skill(name.text, path, declaration, code, config)
                    self.declared.setdefault(name.text.lower(), []).append(skill)
                else:
                    self.unresolved.append((path, declaration, name.text))
        # Keyed in lower case, as routers match names.
        self.skills = {
            key: twins[0] if len(twins) == 1 else max(twins, key=lambda each: each.realness)
            for key, twins in sorted(self.declared.items())
        }
        self.enum = self._category_enum(code)
        self.home = set(facts.repo.glob([config.source.home])).intersection(paths)
        self.files = sorted(self.home or {each.path for twins in self.declared.values() for each in twins})
        unread = any(path in facts.unreadable for path in code.files)
        self.is_complete = not (self.unresolved or code.syntax_errors or unread)

    def get(self, name: str) -> Skill | None:
        return self.skills.get(name.lower())

    def resembling(self, name: str) -> list[str]:
        """difflib is slow, and the skill that was meant nearly always starts or ends the same."""
        return self._by_end.get(f"{name[:3]}*") or self._by_end.get(f"*{name[-4:]}", [])

    @cached_property
    def _by_end(self) -> dict[str, list[str]]:
        names: dict[str, list[str]] = {}
        for skill in self.skills.values():
            for end in (f"{skill.name[:3]}*", f"*{skill.name[-4:]}"):
                names.setdefault(end, []).append(skill.name)
        return names

    @cached_property
    def by_method(self) -> dict[str, Skill]:
        """Keyed as `Class.Method`. Overloads are left out, since a call does not show which one it means."""
        methods: dict[str, list[Skill]] = {}
        for skill in self.skills.values():
            methods.setdefault(f"{skill.class_name}.{skill.declaration.member}", []).append(skill)
        return {name: found[0] for name, found in methods.items() if len(found) == 1}

    def _name(self, declaration: Declaration, path: str, code: Code) -> Value:
        value = code.argument(declaration, self._settings.name, path)
        if (value is None or value.kind == "null") and "member" in self._settings.name:
            return Value("string", _in_case(declaration.member, self._settings.member_case))
        return value or Value("null")

    def _category_enum(self, code: Code) -> dict[str, Place] | None:
        found = next(code.types(self._settings.category_enum), None) if self._settings.category_enum else None
        if found is None:
            return None
        path, enum = found
        members = {name: Place(path, line) for name, (_, line) in enum.values.items()}
        members.pop(self._settings.uncategorized, None)
        return members

    @cached_property
    def in_category(self) -> dict[str, list[Skill]]:
        found: dict[str, list[Skill]] = {}
        for skill in self.skills.values():
            if skill.category:
                found.setdefault(skill.category, []).append(skill)
        return found

    @cached_property
    def by_category(self) -> dict[str, int]:
        used = self.in_category
        return {name: len(used.get(name, ())) for name in sorted(used if self.enum is None else self.enum)}

    @cached_property
    def by_file(self) -> dict[str, list[Skill]]:
        """Keyed by the part of the file's name that `source.home` leaves open: `Lamp` for LampSkills.cs."""
        files: dict[str, list[Skill]] = {self.file_key(path): [] for path in self.files}
        for skill in self.skills.values():
            files.setdefault(self.file_key(skill.path), []).append(skill)
        return files

    @property
    def groups(self) -> dict[str, int]:
        """The rows of a count table: categories, or source files where the code has none."""
        return self.by_category or {key: len(skills) for key, skills in self.by_file.items()}

    def file_key(self, path: str) -> str:
        name = path.rpartition("/")[2]
        suffix = self._settings.home.rpartition("*")[2] if "*" in self._settings.home else "Skills.cs"
        return name.removesuffix(suffix) if name.endswith(suffix) else PurePosixPath(name).stem


def _in_case(member: str, case: str) -> str:
    """The MCP C# SDK's way: `GetURLAsync` is `get_url`."""
    if case == "keep":
        return member
    gaps = r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])"
    return re.sub(gaps, "_" if case == "snake" else "-", member.removesuffix("Async") or member).lower()
