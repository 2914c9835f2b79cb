"""A header as Unity Assistant reads it: line by line, with no YAML parser."""

import re

from skillcheck.readers.frontmatter import ranges, yaml_header
from skillcheck.readers.frontmatter.model import OWN_KEYS, Correction, Field, Reading, Requirement, Trait
from skillcheck.readers.frontmatter.quoting import scalar

_SCALARS = ("name", "description", "enabled", "required_editor_version")
_KEY = re.compile(r"(\s*)([\w-]+):(.*)")
_BLOCK_INDICATOR = re.compile(r"[|>][-+0-9]{0,2}(?:\s+#.*)?")
_PACKAGE = re.compile(r"[a-z0-9_-]+(?:\.[a-z0-9_-]+){2,}")
_COMMENT = re.compile(r"\s#.*")
_COMMENT_AFTER_TEXT = re.compile(r"\s#(?:\s.*|)$")
_IN_QUOTES = re.compile(r""""(?:[^"\\]|\\.)*"|'(?:[^']|'')*'""")
_ONE_LINE = "put the whole value on the line of its key, with nothing after it"


def read(header: str, first_line: int, as_yaml: Reading) -> Reading:
    """`as_yaml` tells what the author meant."""
    reader = _Reader(header.split("\n"), first_line, as_yaml)
    for key in _SCALARS:
        reader.read_scalar(key)
    for key in ("tools", "required_packages"):
        reader.read_collection(key)
    others = (field for field in as_yaml.fields if field.key not in _SCALARS)
    fields = (*reader.fields, *others)
    repeats = (each for each in as_yaml.traits if each.id in ("repeated-name", "repeated-description"))
    traits = (*reader.traits, *repeats, *yaml_header.absent(fields, first_line - 1))
    return Reading(traits, fields, tuple(reader.tools), tuple(reader.requirements))


def _unquoted(text: str) -> str:
    return text.strip().strip("\"'")


def _on_one_line(meant: Field) -> Correction | None:
    value = meant.text if meant.type == "boolean" else scalar(meant.text)
    # A quote inside quotes needs an escape, which this reader does not have.
    if not meant.text.strip() or _unquoted(value) != _unquoted(" ".join(meant.text.split())):
        return None
    return Correction(meant.line, meant.last_line, f"{meant.key}: {value}")


def _line_trait(meant: Field, raw: str) -> Trait | None:
    key = meant.key
    wraps = meant.last_line > meant.line
    if _BLOCK_INDICATOR.fullmatch(raw):
        trait = "first-line-only" if key == "description" else "invalid-value"
        message = f"`{key}` is a block scalar, and is read as the text `{raw}`"
    elif wraps and not raw:
        trait = "value-on-next-line" if key in OWN_KEYS else "dropped"
        message = f"the value of `{key}` is on the next line"
    elif wraps and key != "required_editor_version":
        trait = "first-line-only"
        message = f"only the first line of `{key}` is read"
    else:
        return None
    return Trait(trait, meant.line, message, _ONE_LINE, _on_one_line(meant), key)


def _comment_trait(meant: Field, raw: str) -> Trait | None:
    key = meant.key
    is_text = key == "description"
    in_quotes = _IN_QUOTES.match(raw)
    comment = (_COMMENT_AFTER_TEXT if is_text else _COMMENT).search(raw, in_quotes.end() if in_quotes else 0)
    if not comment:
        return None
    is_meant_as_comment = not is_text or meant.text[-1:] in ".!?。)" or raw[0] in "\"'"
    if not is_meant_as_comment:
        return None
    moved = Correction(
        meant.line, meant.line, f"{comment[0].strip()}\n{key}: {raw[: comment.start()].strip()}"
    )
    trait = "kept-as-typed" if is_text else "invalid-value"
    return Trait(
        trait, meant.line, f"the comment becomes part of `{key}`", "move it to a line of its own", moved, key
    )


def _escape_trait(meant: Field, raw: str) -> Trait | None:
    is_quoted = raw[:1] in "\"'" and raw[-1:] == raw[:1]
    if meant.key != "description" or not is_quoted or _unquoted(meant.text) == _unquoted(raw):
        return None
    message = "escapes in `description` are not decoded"
    return Trait(
        "kept-as-typed", meant.line, message, "write it without them", _on_one_line(meant), meant.key
    )


class _Reader:
    def __init__(self, lines: list[str], first_line: int, as_yaml: Reading) -> None:
        self.lines = dict(enumerate(lines, first_line))
        self.keys = {line: match for line, text in self.lines.items() if (match := _KEY.match(text))}
        self.as_yaml = as_yaml
        self.traits: list[Trait] = []
        self.fields: list[Field] = []
        self.tools: list[Field] = []
        self.requirements: list[Requirement] = []
        self.packages: set[str] = set()

    def note(
        self, trait: str, line: int, key: str, message: str, help: str, fix: Correction | None = None
    ) -> None:
        self.traits.append(Trait(trait, line, message, help, fix, key))

    def read_scalar(self, key: str) -> None:
        meant = self.as_yaml.field(key)
        line = next((line for line, match in self.keys.items() if match[2] == key), None)
        if line is None:
            if meant:
                trait = "unread-key" if key in ("name", "description") else "dropped"
                self.note(trait, meant.line, key, f"`{key}` is not found", f"write it as `{key}:`, unquoted")
                self.fields.append(Field(key, meant.line, meant.line, "null"))
            return
        raw = self.keys[line][3].strip()
        value = _unquoted(raw)
        if meant and meant.line > line:
            message = f"this nested `{key}:` is read in place of the skill's own"
            self.note("shadowed", line, key, message, f"move the skill's `{key}` above it")
        elif meant and self._differs(meant, raw):
            self.fields.append(Field(key, line, line, "null"))
            return
        self.fields.append(Field(key, line, line, "string" if value else "null", value))
        if not value and key in ("name", "description"):
            self.note(f"{'empty' if raw else 'null'}-{key}", line, key, f"`{key}` is empty", "write one")
        elif key == "enabled" and value.lower() not in ("", "true", "false"):
            self.note("invalid-value", line, key, f"`enabled` is `{value}`", "write `true` or `false`")
        elif key == "required_editor_version" and value:
            self._read_range("", raw, line)

    def _differs(self, meant: Field, raw: str) -> bool:
        """Notes where the first line alone is not the value."""
        trait = _line_trait(meant, raw) or _comment_trait(meant, raw) or _escape_trait(meant, raw)
        if trait:
            self.traits.append(trait)
        return bool(trait)

    def _read_range(self, package: str, raw: str, line: int) -> None:
        key = package or "required_editor_version"
        lead = self.lines[line].partition(":")[0]
        value = _unquoted(raw)
        try:
            ranges.parse(value, of_package=bool(package))
        except ValueError as reason:
            meant = ranges.suggestion(value, of_package=bool(package))
            help = f'write `{lead.strip()}: "{meant}"`' if meant else 'write it like ">=1.2.0, <2.0.0"'
            self.note("invalid-value", line, key, f"`{value}` is not a version range: {reason}", help)
            return
        if not value[0].isdigit() and not (raw[0] in "\"'" and raw[-1] == raw[0]):
            fix = Correction(line, line, f'{lead}: "{value}"')
            self.note(
                "invalid-value", line, key, f"the range `{value}` is not in quotes", "put it in quotes", fix
            )
        if package and "," in value:
            self.note(
                "comma-in-range",
                line,
                key,
                f"the range `{value}` has a comma",
                "keep one bound, or update the host",
            )
        self.requirements.append(Requirement(package, value, line))

    def read_collection(self, key: str) -> None:
        for line, match in self.keys.items():
            if match[2] != key or match[1]:
                continue
            rest = match[3].strip()
            if not rest:
                self._read_items(key, line + 1)
            elif rest not in ("[]", "{}", "~", "null"):
                flow = (each.fix for each in self.as_yaml.traits if each.id == "flow" and each.line == line)
                fix = Correction(line, line, f"{rest}\n{key}:") if rest.startswith("#") else next(flow, None)
                help = f"leave `{key}:` alone on its line, and indent each item under it"
                self.note("dropped", line, key, f"`{key}` is ignored, since its line holds more", help, fix)

    def _read_items(self, key: str, first: int) -> None:
        line = first
        while re.match(r"\s{2,}\S", text := self.lines.get(line, "")):
            self._read_item(key, text.strip(), line)
            line += 1
        end = line
        while end in self.lines and not re.match(r"[^\s#-]", self.lines[end]):
            end += 1
        lost = [n for n in range(line, end) if self.lines[n].strip()[:1] not in ("", "#")]
        if lost:
            self._note_lost_items(key, range(first, lost[-1] + 1), lost[0], is_after_a_gap=lost[0] > line)

    def _note_lost_items(self, key: str, block: range, first_lost: int, *, is_after_a_gap: bool) -> None:
        items = [self.lines[line].strip() for line in block if self.lines[line].strip()]
        is_plain = all(re.match(r"- |[\w.-]+: ", each) for each in items)
        fix = Correction(block[0], block[-1], "\n".join(f"  {each}" for each in items)) if is_plain else None
        why = "a blank or comment line ends the list" if is_after_a_gap else "items need two spaces of indent"
        is_indented = not is_after_a_gap and self.lines[first_lost][0].isspace()
        help = "indent every item by two spaces, with no line between them"
        self.note(
            "shallow-item" if is_indented else "dropped",
            first_lost,
            key,
            f"this item of `{key}` is dropped: {why}",
            help,
            fix,
        )

    def _read_item(self, key: str, item: str, line: int) -> None:
        name, colon, value = (each.strip() for each in item.partition(":"))
        if item.startswith("#"):
            self.note(
                "invalid-value", line, key, f"there is a comment inside `{key}`", f"move it above `{key}:`"
            )
        elif key == "tools" and not item.startswith("-"):
            self.note("invalid-value", line, key, "an item of `tools` has no dash", f"write `- {item}`")
        elif key == "tools" and "#" in item:
            self.note(
                "dropped", line, key, "the comment becomes part of the tool's id", "move it above `tools:`"
            )
        elif key == "tools":
            self.tools.append(Field(key, line, line, "string", _unquoted(item[1:])))
        elif item.startswith("-") or not colon:
            self.note(
                "invalid-value",
                line,
                key,
                f"`{key}` is not a map",
                'write `com.company.name: ">=1.0.0"`, with no dash',
            )
        elif not _PACKAGE.fullmatch(name):
            help = "use three or more lower-case parts, as in com.company.name"
            self.note("invalid-value", line, name, f"`{name}` is not a package name", help)
        else:
            if name in self.packages:
                self.note(
                    "dropped",
                    line,
                    name,
                    f"`{name}` is given twice, and only this range counts",
                    "join the ranges with a comma",
                )
            self.packages.add(name)
            self._read_range(name, value, line)
