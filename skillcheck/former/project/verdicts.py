"""What one host makes of one SKILL.md: its traits and fields, looked up in the host table."""

import re
import unicodedata
from collections.abc import Iterator
from typing import Literal, NamedTuple

from skillcheck.former.project.skill_files import SkillFile
from skillcheck.former.readers.frontmatter.model import Entry, Fix, Trait
from skillcheck.former.schema import Field, Host, HostTable
from skillcheck.former.text import did_you_mean


class Cause(NamedTuple):
    outcome: Literal["rejected", "misread"]
    trait: Trait
    loses: bool = True


def causes(file: SkillFile, name: str, table: HostTable) -> list[Cause]:
    reading = file.reading(name)
    found = []
    for trait in (*file.header.traits, *reading.traits):
        outcomes = table.traits[trait.id]
        if name in outcomes.rejected:
            found.append(Cause("rejected", trait))
        elif name in outcomes.misread:
            found.append(Cause("misread", trait, outcomes.loses))
    # What a trait has already explained, a field's demands need not.
    explained = {cause.trait.key for cause in found if cause.outcome == "rejected"}
    found += [Cause("rejected", each) for each in _unmet(file, table.hosts[name], reading.entries, explained)]
    # Whatever else is wrong with a header that ends early follows from that.
    cut = next((cause for cause in found if cause.trait.id == "cut-short"), None)
    if cut and any(cause.outcome == "rejected" for cause in found):
        return [Cause("rejected", cut.trait)]
    return [cut] if cut else found


def _unmet(file: SkillFile, host: Host, entries: tuple[Entry, ...], explained: set[str]) -> Iterator[Trait]:
    size = file.header.size
    if 0 < host.max_bytes < size:
        message = f"the file has {size:,} bytes, over the limit of {host.max_bytes:,}"
        yield Trait("file-size", 1, message, "move the detail into files beside it")
    for entry in entries:
        key = entry.key
        if key in explained:
            continue
        if host.other_keys == "rejected" and key not in host.keys:
            cure = did_you_mean(key, host.keys, "move it under `metadata:`")
            yield Trait("other-key", entry.line, f"`{key}` is not an allowed key", cure, key=key)
        elif key in host.fields and (trait := _against(entry, host.fields[key], file)):
            yield trait


def _against(entry: Entry, field: Field, file: SkillFile) -> Trait | None:
    key, text, line = entry.key, entry.text.strip(), entry.line
    if entry.type == "null":
        return None
    if field.type not in ("any", entry.type):
        return _wrong_type(entry, field.type)
    length = len(text.encode("utf-16-le")) // 2 if field.unit == "UTF-16 units" else len(text)
    if 0 < field.max < length:
        message = f"`{key}` has {length:,} {field.unit}, over the limit of {field.max:,}"
        return Trait("too-long", line, message, "shorten it", key=key)
    if not field.wants:
        return None
    text = unicodedata.normalize("NFKC", text) if field.equals_folder else text
    is_allowed = not field.pattern or re.fullmatch(field.pattern, text)
    refused = re.search(field.refuses, text)
    if refused or not is_allowed or (field.lower_case and text != text.lower()):
        shown = f"holds `{refused[0]}`" if refused else f"is `{text[:80]}`"
        return Trait(
            "bad-form", line, f"`{key}` {shown}, which is not allowed", f"use {field.wants}", key=key
        )
    if field.equals_folder and text != unicodedata.normalize("NFKC", file.folder_name):
        message = f"`{key}` is `{text}`, but the folder is `{file.folder_name}`"
        return Trait("not-the-folder", line, message, "give both one name", key=key)
    return None


def _wrong_type(entry: Entry, wanted: str) -> Trait:
    truth = {"yes": "true", "on": "true", "true": "true", "no": "false", "off": "false", "false": "false"}
    if wanted == "boolean":
        cure, value = "write true or false, without quotes", truth.get(entry.text.lower())
    else:
        cure, value = "put the value in quotes", entry.as_text
    fix = (
        Fix(entry.line, entry.line, f"{entry.key}: {value}")
        if value and entry.line == entry.last_line
        else None
    )
    return Trait(
        "wrong-type", entry.line, f"`{entry.key}` is a {entry.type}, not a {wanted}", cure, fix, entry.key
    )
