"""Whether the hosts that will read a SKILL.md load it, and load it as written."""

from functools import lru_cache

from skillcheck.analysis.skills.files import SkillFile
from skillcheck.analysis.skills.verdicts import Cause, causes
from skillcheck.checks.registry import Results, check
from skillcheck.checks.skill_files import rules
from skillcheck.config.hosts import HostTable
from skillcheck.model.findings import Finding
from skillcheck.model.fixes import END, Edit, Fix
from skillcheck.model.names import nearest, suggesting
from skillcheck.model.phrases import joined
from skillcheck.model.spans import Span
from skillcheck.readers.frontmatter.model import Correction

_LONGEST_SHOWN = 200


@check(rules.SKILL_REJECTED, rules.SKILL_MISREAD)
def verdicts(file: SkillFile, table: HostTable) -> Results:
    by_cause: dict[object, dict[str, Cause]] = {}
    for host in file.audience.hosts:
        for cause in causes(file, host, table):
            trait = cause.trait
            # Two hosts may dislike different things about a line that one correction mends.
            by_cause.setdefault(trait.fix or (trait.id, trait.line, trait.key), {}).setdefault(host, cause)
    # A skill that most hosts fail on is broken, whether or not they fail for one reason.
    failing = {host for by_host in by_cause.values() for host, cause in by_host.items() if cause.loses}
    yield from (_finding(file, table, by_host, failing) for by_host in by_cause.values())


def _finding(file: SkillFile, table: HostTable, by_host: dict[str, Cause], failing: set[str]) -> Finding:
    titles: dict[str, list[str]] = {"rejected": [], "misread": []}
    for name, cause in by_host.items():
        titles[cause.outcome].append(file.title(name, table.hosts[name]))
    effects = [f"{outcome} by {joined(names)}" for outcome, names in titles.items() if names]
    trait = max(by_host.values(), key=lambda cause: (cause.outcome == "rejected", cause.loses)).trait
    own = {name for name, cause in by_host.items() if cause.loses}
    return (rules.SKILL_REJECTED if titles["rejected"] else rules.SKILL_MISREAD).at(
        Span(file.path, trait.line),
        f"{trait.message}, so the skill is {', and '.join(effects)}",
        _with_corrected_text(trait.help, trait.fix),
        subject=file.subject,
        about=f"{trait.id} {trait.key}".strip(),
        severity=file.audience.severity(failing if own and not file.audience.named else own),
        fix=_fix(file, trait.fix, trait.help),
    )


def _with_corrected_text(help: str, correction: Correction | None) -> str:
    if not correction or not correction.text:
        return help
    cut = "..." if len(correction.text) > _LONGEST_SHOWN else ""
    return f"{help}:\n{correction.text[:_LONGEST_SHOWN]}{cut}"


def _fix(file: SkillFile, correction: Correction | None, help: str) -> Fix | None:
    # In a file that is not UTF-8, a corrected line could hold replacement characters.
    if not correction or any(trait.id == "invalid-utf-8" for trait in file.header.traits):
        return None
    if correction.text is None:
        return Fix("Remove the byte order mark", (Edit(file.path, (1, 0), (1, 1), ""),))
    edit = Edit(file.path, (correction.first_line, 1), (correction.last_line, END), correction.text)
    return Fix(help[0].upper() + help[1:], (edit,))


@check(rules.UNKNOWN_FIELD)
def unknown_fields(file: SkillFile, table: HostTable) -> Results:
    hosts = {name: table.hosts[name] for name in file.audience.named}
    for name, host in hosts.items():
        if host.other_keys == "warned":
            for field in file.reading(name).fields:
                if field.key not in host.keys:
                    yield _unknown(
                        file,
                        field.key,
                        field.line,
                        f"{host.title} does not know",
                        nearest(field.key, host.keys, 0.7),
                    )
            return
    if all(host.other_keys != "rejected" for host in hosts.values()):
        reading = file.reading(file.audience.hosts[0])
        for field in reading.fields:
            close = None if field.key in table.keys else _misspelt(field.key, table.keys)
            if close and not reading.field(close):
                yield _unknown(file, field.key, field.line, "no host knows", close)


@lru_cache(maxsize=1024)
def _misspelt(key: str, known: frozenset[str]) -> str | None:
    return nearest(key, known, cutoff=0.88)


def _unknown(file: SkillFile, key: str, line: int, who: str, close: str | None) -> Finding:
    help = suggesting(close, "move it under `metadata:`")
    return rules.UNKNOWN_FIELD.at(
        Span(file.path, line, 1, len(key)), f"{who} the key `{key}`", help, subject=file.subject, about=key
    )
