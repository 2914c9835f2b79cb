"""A header as Unity Assistant reads it: line by line, with no YAML parser."""

import re

from skillcheck.former.readers.frontmatter import ranges, yaml_header
from skillcheck.former.readers.frontmatter.model import Entry, Fix, Reading, Requirement, Trait
from skillcheck.former.readers.frontmatter.quoting import scalar

_SCALARS = ("name", "description", "enabled", "required_editor_version")
_KEY = re.compile(r"(\s*)([\w-]+):(.*)")
_BLOCK_INDICATOR = re.compile(r"[|>][-+0-9]{0,2}(?:\s+#.*)?")
_PACKAGE = re.compile(r"[a-z0-9_-]+(?:\.[a-z0-9_-]+){2,}")
_ONE_LINE = "put the whole value on the line of its key, with nothing after it"


def read(header: str, first_line: int, as_yaml: Reading) -> Reading:
    """`as_yaml` tells what the author meant."""
    reader = _Reader(header.split("\n"), first_line, as_yaml)
    for key in _SCALARS:
        reader.read_scalar(key)
    for key in ("tools", "required_packages"):
        reader.read_collection(key)
    others = (entry for entry in as_yaml.entries if entry.key not in _SCALARS)
    entries = (*reader.entries, *others)
    repeats = (each for each in as_yaml.traits if each.id in ("repeated-name", "repeated-description"))
    traits = (*reader.traits, *repeats, *yaml_header.absent(entries, first_line - 1))
    return Reading(traits, entries, tuple(reader.tools), tuple(reader.requirements))


def _unquoted(text: str) -> str:
    return text.strip().strip("\"'")


class _Reader:
    def __init__(self, lines: list[str], first_line: int, as_yaml: Reading) -> None:
        self.lines = dict(enumerate(lines, first_line))
        self.keys = {line: match for line, text in self.lines.items() if (match := _KEY.match(text))}
        self.as_yaml = as_yaml
        self.traits: list[Trait] = []
        self.entries: list[Entry] = []
        self.tools: list[Entry] = []
        self.requirements: list[Requirement] = []
        self.packages: set[str] = set()

    def note(self, trait: str, line: int, key: str, message: str, cure: str, fix: Fix | None = None) -> None:
        self.traits.append(Trait(trait, line, message, cure, fix, key))

    def read_scalar(self, key: str) -> None:
        meant = self.as_yaml.entry(key)
        line = next((line for line, match in self.keys.items() if match[2] == key), None)
        if line is None:
            if meant:
                trait = "unread-key" if key in ("name", "description") else "dropped"
                self.note(trait, meant.line, key, f"`{key}` is not found", f"write it as `{key}:`, unquoted")
                self.entries.append(Entry(key, meant.line, meant.line, "null"))
            return
        raw = self.keys[line][3].strip()
        value = _unquoted(raw)
        if meant and meant.line > line:
            message = f"this nested `{key}:` is read in place of the skill's own"
            self.note("shadowed", line, key, message, f"move the skill's `{key}` above it")
        elif meant and self._differs(meant, raw):
            self.entries.append(Entry(key, line, line, "null"))
            return
        self.entries.append(Entry(key, line, line, "string" if value else "null", value))
        if not value and key in ("name", "description"):
            self.note(f"{'empty' if raw else 'null'}-{key}", line, key, f"`{key}` is empty", "write one")
        elif key == "enabled" and value.lower() not in ("", "true", "false"):
            self.note("invalid-value", line, key, f"`enabled` is `{value}`", "write `true` or `false`")
        elif key == "required_editor_version" and value:
            self._read_range("", raw, line)

    def _differs(self, meant: Entry, raw: str) -> bool:
        """Notes where the first line alone is not the value."""
        key, line, is_text = meant.key, meant.line, meant.key == "description"
        written = f"{key}: {meant.text if meant.type == 'boolean' else scalar(meant.text)}"
        fix = Fix(line, meant.last_line, written) if meant.text.strip() else None
        # A quote inside quotes needs an escape, which this reader does not have.
        if _unquoted(written.partition(":")[2]) != _unquoted(" ".join(meant.text.split())):
            fix = None
        comment = re.search(r"\s#(?:\s.*|)$" if is_text else r"\s#.*", raw)
        if _BLOCK_INDICATOR.fullmatch(raw):
            message = f"`{key}` is a block scalar, and is read as the text `{raw}`"
            self.note("first-line-only" if is_text else "invalid-value", line, key, message, _ONE_LINE, fix)
        elif meant.last_line > line and not raw:
            trait = "invalid-value" if key in ("name", "description") else "dropped"
            self.note(trait, line, key, f"the value of `{key}` is on the next line", _ONE_LINE, fix)
        elif meant.last_line > line and key != "required_editor_version":
            self.note("first-line-only", line, key, f"only the first line of `{key}` is read", _ONE_LINE, fix)
        elif (
            comment
            and comment[0].strip() not in meant.text
            and (not is_text or meant.text[-1:] in ".!?。)" or raw[0] in "\"'")
        ):
            kept = Fix(line, line, f"{comment[0].strip()}\n{key}: {raw[: comment.start()].strip()}")
            message = f"the comment becomes part of `{key}`"
            self.note(
                "kept-as-typed" if is_text else "invalid-value",
                line,
                key,
                message,
                "move it to a line of its own",
                kept,
            )
        elif is_text and raw[:1] in "\"'" and raw[-1:] == raw[:1] and _unquoted(meant.text) != _unquoted(raw):
            self.note(
                "kept-as-typed",
                line,
                key,
                "escapes in `description` are not decoded",
                "write it without them",
                fix,
            )
        else:
            return False
        return True

    def _read_range(self, package: str, raw: str, line: int) -> None:
        key = package or "required_editor_version"
        lead = self.lines[line].partition(":")[0]
        value = _unquoted(raw)
        try:
            ranges.parse(value, of_package=bool(package))
        except ValueError as reason:
            meant = ranges.suggestion(value, of_package=bool(package))
            cure = f'write `{lead.strip()}: "{meant}"`' if meant else 'write it like ">=1.2.0, <2.0.0"'
            self.note("invalid-value", line, key, f"`{value}` is not a version range: {reason}", cure)
            return
        if not value[0].isdigit() and not (raw[0] in "\"'" and raw[-1] == raw[0]):
            fix = Fix(line, line, f'{lead}: "{value}"')
            self.note(
                "invalid-value", line, key, f"the range `{value}` is not in quotes", "put it in quotes", fix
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
                fix = Fix(line, line, f"{rest}\n{key}:") if rest.startswith("#") else next(flow, None)
                cure = f"leave `{key}:` alone on its line, and indent each item under it"
                self.note("dropped", line, key, f"`{key}` is ignored, since its line holds more", cure, fix)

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
            why = (
                "a blank or comment line ends the list"
                if lost[0] > line
                else "items need two spaces of indent"
            )
            kept = [self.lines[n].strip() for n in range(first, lost[-1] + 1) if self.lines[n].strip()]
            is_plain = all(re.match(r"- |[\w.-]+: ", each) for each in kept)
            fix = Fix(first, lost[-1], "\n".join(f"  {each}" for each in kept)) if is_plain else None
            cure = "indent every item by two spaces, with no line between them"
            self.note("dropped", lost[0], key, f"this item of `{key}` is dropped: {why}", cure, fix)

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
            self.tools.append(Entry(key, line, line, "string", _unquoted(item[1:])))
        elif item.startswith("-") or not colon:
            self.note(
                "invalid-value",
                line,
                key,
                f"`{key}` is not a map",
                'write `com.company.name: ">=1.0.0"`, with no dash',
            )
        elif not _PACKAGE.fullmatch(name):
            cure = "use three or more lower-case parts, as in com.company.name"
            self.note("invalid-value", line, name, f"`{name}` is not a package name", cure)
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
