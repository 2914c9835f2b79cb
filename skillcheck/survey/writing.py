"""A survey, as a configuration and as words."""

import json
from collections.abc import Iterator

from msgspec.structs import asdict

from skillcheck.config import schema
from skillcheck.model.phrases import counted, joined
from skillcheck.survey import Survey
from skillcheck.survey.texts import Texts


def summary(found: Survey) -> list[str]:
    what = f"Found {counted(found.total, found.noun)}"
    if found.marks:
        what += f", declared by {joined(found.marks)}. The docs name {found.named} of them"
    if found.doubt:
        return [f"{what}.", f"Nothing that writes is set up, since {found.doubt}."]
    texts = found.texts
    amounts = {"sentence": len(texts.sentences), "table": len(texts.tables), "list": len(texts.lists)}
    kept = [counted(amount, noun) for noun, amount in amounts.items() if amount]
    return [f"{what}.", f"Sync will keep {joined(kept)} true."] if kept else [f"{what}."]


def configuration(found: Survey) -> str:
    parts = [
        ["# skillcheck's configuration. `skillcheck explain` lists the rules."],
        *_of_code(found),
        *_of_texts(found.texts),
        ["# rules:", "#   undocumented-skill: warning   # error, warning, info or off"],
    ]
    return "\n\n".join("\n".join(lines) for lines in parts) + "\n"


def _flow(value: object) -> str:
    """JSON is YAML, and quotes whatever the repository's text holds."""
    return json.dumps(value, ensure_ascii=False)


def _of_code(found: Survey) -> Iterator[list[str]]:
    if found.preset:
        yield ["# The preset knows this attribute, its docs and their counts.", f"extends: {found.preset}"]
    if len(found.sources) == 1:
        settings = [f"  {line}" for line in _settings(found.sources[0])]
        yield ["# How the C# declares a tool. `skillcheck inventory` shows the result.", "source:", *settings]
    elif found.sources:
        lines = [
            "# The ways in which the C# declares a tool. `skillcheck inventory` shows the result.",
            "sources:",
        ]
        for first, *rest in map(_settings, found.sources):
            lines += [f"  - {first}", *(f"    {line}" for line in rest)]
        yield lines


def _settings(source: schema.Source) -> list[str]:
    usual = asdict(schema.Source())
    return [f"{key}: {_flow(value)}" for key, value in asdict(source).items() if value != usual[key]]


def _of_texts(texts: Texts) -> Iterator[list[str]]:
    if texts.sentences:
        lines = ["# Sentences whose numbers sync keeps true. `70+` stays while it is true.", "counts:"]
        for text, files in texts.sentences.items():
            lines += [f"  - files: {_flow(files)}", f"    text: {_flow(text)}"]
        yield lines
    if texts.stale:
        entries = [
            f"#  - {{files: {_flow(files)}, text: {_flow(text)}}}" for text, files in texts.stale.items()
        ]
        yield ["# These give another number. Move any that means the total under `counts`.", *entries]
    if texts.tables:
        entries = [
            f"  - {{files: {_flow([path])}, header: {_flow(header)}}}"
            for path, header in texts.tables.items()
        ]
        yield ["# Tables with a count for each category.", "tables:", *entries]
    if texts.lists:
        entries = [f"      - {_flow(path)}" for path in texts.lists]
        yield [
            "# Documents that list every tool. Sync adds a row for a new one.",
            "lists:",
            "  - files:",
            *entries,
        ]
