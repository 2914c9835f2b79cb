"""What one host makes of one skill file's header: its traits and fields, looked up in the host table."""

import re
import unicodedata
from collections.abc import Iterator
from typing import Literal

from skillcheck.analysis.skills.files import SkillFile
from skillcheck.config import hosts
from skillcheck.model.data import Data
from skillcheck.model.names import did_you_mean
from skillcheck.readers.frontmatter.model import Correction, Field, Trait

_TRUTH = {"yes": "true", "on": "true", "true": "true", "no": "false", "off": "false", "false": "false"}


class Cause(Data, frozen=True):
    outcome: Literal["rejected", "misread"]
    trait: Trait
    loses: bool = True


def causes(file: SkillFile, name: str, table: hosts.HostTable) -> list[Cause]:
    found = list(_from_traits(file, name, table))
    # What a trait has already explained, a field's demands need not.
    explained = {cause.trait.key for cause in found if cause.outcome == "rejected"}
    found += [Cause("rejected", each) for each in _unmet(file, name, table.hosts[name], explained)]
    # Whatever else is wrong with a header that ends early follows from that.
    for cause in found:
        if cause.trait.id == "cut-short":
            is_rejected = any(each.outcome == "rejected" for each in found)
            return [Cause("rejected", cause.trait) if is_rejected else cause]
    return found


def _from_traits(file: SkillFile, name: str, table: hosts.HostTable) -> Iterator[Cause]:
    for trait in (*file.header.traits, *file.reading(name).traits):
        outcomes = table.traits[trait.id]
        if outcomes.before and not file.is_before(name, table.hosts[name], outcomes.before):
            continue
        if name in outcomes.rejected:
            yield Cause("rejected", trait)
        elif name in outcomes.misread:
            yield Cause("misread", trait, outcomes.loses)


def _unmet(file: SkillFile, name: str, host: hosts.Host, explained: set[str]) -> Iterator[Trait]:
    size = file.header.size
    if 0 < host.max_bytes < size:
        message = f"the file has {size:,} bytes, over the limit of {host.max_bytes:,}"
        yield Trait("file-size", 1, message, "move the detail into files beside it")
    for field in file.reading(name).fields:
        key = field.key
        if key in explained:
            continue
        if host.other_keys == "rejected" and key not in host.keys:
            help = did_you_mean(key, host.keys, "move it under `metadata:`")
            yield Trait("other-key", field.line, f"`{key}` is not an allowed key", help, key=key)
        elif key in host.fields and field.type != "null":
            demands = host.fields[key]
            if (
                trait := _wrong_type(field, demands)
                or _too_long(field, demands)
                or _bad_form(field, demands, file)
            ):
                yield trait


def _wrong_type(field: Field, demands: hosts.Field) -> Trait | None:
    if demands.type in ("any", field.type):
        return None
    if demands.type == "boolean":
        help, value = "write true or false, without quotes", _TRUTH.get(field.text.lower())
    else:
        help, value = "put the value in quotes", field.as_text
    fix = None
    if value and field.line == field.last_line:
        fix = Correction(field.line, field.line, f"{field.key}: {value}")
    message = f"`{field.key}` is a {field.type}, not a {demands.type}"
    return Trait("wrong-type", field.line, message, help, fix, field.key)


def _too_long(field: Field, demands: hosts.Field) -> Trait | None:
    text = field.text.strip()
    length = len(text.encode("utf-16-le")) // 2 if demands.unit == "UTF-16 units" else len(text)
    if not 0 < demands.max < length:
        return None
    message = f"`{field.key}` has {length:,} {demands.unit}, over the limit of {demands.max:,}"
    return Trait("too-long", field.line, message, "shorten it", key=field.key)


def _bad_form(field: Field, demands: hosts.Field, file: SkillFile) -> Trait | None:
    if not demands.wants:
        return None
    key, text = field.key, field.text.strip()
    if demands.equals_folder:
        text = unicodedata.normalize("NFKC", text)
    help = f"use {demands.wants}"
    if refused := re.search(demands.refuses, text):
        return Trait(
            "bad-form", field.line, f"`{key}` holds `{refused[0]}`, which is not allowed", help, key=key
        )
    is_misshapen = demands.pattern and not re.fullmatch(demands.pattern, text)
    if is_misshapen or (demands.lower_case and text != text.lower()):
        return Trait("bad-form", field.line, f"`{key}` is `{text[:80]}`, which is not allowed", help, key=key)
    if demands.equals_folder and text != unicodedata.normalize("NFKC", file.folder_name):
        message = f"`{key}` is `{text}`, but the folder is `{file.folder_name}`"
        return Trait("not-the-folder", field.line, message, "give both one name", key=key)
    return None
