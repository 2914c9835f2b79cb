"""Whether the hosts that will read a SKILL.md load it, and load it as written."""

from collections.abc import Iterator

from skillcheck.former.checks.registry import check
from skillcheck.former.findings import Edit, Finding, Place, Rule
from skillcheck.former.project import Project
from skillcheck.former.project.skill_files import SkillFile
from skillcheck.former.project.verdicts import Cause, causes
from skillcheck.former.readers.frontmatter.model import Fix
from skillcheck.former.text import joined, nearest

SKILL_REJECTED = Rule(
    "skill-rejected",
    "error",
    "A host will not load the skill",
    "Most hosts drop it without a word. `skillcheck hosts` shows every host's verdict. Where a correction "
    "keeps the meaning, sync makes it when this rule is selected.",
    fix="consent",
)
SKILL_MISREAD = Rule(
    "skill-misread",
    "error",
    "A host loads the skill, but not as it is written",
    "Losing the description, the tools or a package gate is an error; a smaller change is a warning. Unity "
    "Assistant has no YAML parser, so it is the usual one. Where a correction keeps the meaning, sync makes "
    "it when this rule is selected.",
    fix="consent",
)
UNKNOWN_FIELD = Rule(
    "unknown-field",
    "warning",
    "A header has a key that its host does not know",
    "Unity Assistant warns of every such key on its settings page. For other hosts, which ignore them, only "
    "a key that looks like a misspelling is reported.",
)

_SHOWN_FIX = 200


@check(SKILL_REJECTED, SKILL_MISREAD, needs="files")
def verdicts(project: Project) -> Iterator[Finding]:
    for file in project.judged_skills:
        by_cause: dict[object, dict[str, Cause]] = {}
        for host in file.hosts:
            for cause in causes(file, host, project.host_table):
                trait = cause.trait
                # Two hosts may dislike different things about a line that one correction mends.
                by_cause.setdefault(trait.fix or (trait.id, trait.line, trait.key), {}).setdefault(
                    host, cause
                )
        yield from (_finding(project, file, by_host) for by_host in by_cause.values())


def _finding(project: Project, file: SkillFile, by_host: dict[str, Cause]) -> Finding:
    titles = {
        outcome: [
            project.host_table.hosts[name].title
            for name, cause in by_host.items()
            if cause.outcome == outcome
        ]
        for outcome in ("rejected", "misread")
    }
    worst = max(by_host.values(), key=lambda cause: (cause.outcome == "rejected", cause.loses))
    trait = worst.trait
    effects = [f"{outcome} by {joined(names)}" for outcome, names in titles.items() if names]
    fix = trait.fix
    corrected = fix.text if fix and fix.text else ""
    shown = corrected if len(corrected) <= _SHOWN_FIX else corrected[:_SHOWN_FIX] + "..."
    return (SKILL_REJECTED if titles["rejected"] else SKILL_MISREAD).at(
        Place(file.path, trait.line),
        f"{trait.message}, so the skill is {', and '.join(effects)}",
        f"{trait.help}:\n{shown}" if shown else trait.help,
        subject=file.subject,
        about=f"{trait.id} {trait.key}".strip(),
        severity="error" if worst.loses else "warning",
        edits=[_edit(project, file.path, fix)] if fix and _is_utf8(file) else [],
    )


def _is_utf8(file: SkillFile) -> bool:
    """Otherwise a corrected line could hold replacement characters."""
    return all(trait.id != "invalid-utf-8" for trait in file.header.traits)


def _edit(project: Project, path: str, fix: Fix) -> Edit:
    if fix.text is None:
        return Edit((1, 0), (1, 1), "")
    last = (project.facts.content(path) or b"").splitlines()[fix.last_line - 1].decode("utf-8-sig")
    return Edit((fix.first_line, 1), (fix.last_line, len(last) + 1), fix.text)


@check(UNKNOWN_FIELD, needs="files")
def unknown_fields(project: Project) -> Iterator[Finding]:
    hosts = project.host_table.hosts
    everyones = {key for host in hosts.values() for key in host.keys}
    meant: dict[str, str | None] = {}
    for file in project.judged_skills:
        judge = next((name for name in file.hosts if hosts[name].other_keys == "warned"), file.hosts[0])
        host, reading = hosts[judge], file.reading(judge)
        if any(hosts[name].other_keys == "rejected" for name in file.hosts) and host.other_keys != "warned":
            continue
        for entry in reading.entries:
            key, is_strict = entry.key, host.other_keys == "warned"
            if key in (host.keys if is_strict else everyones):
                continue
            if not is_strict and key not in meant:
                meant[key] = nearest(key, everyones, cutoff=0.88)
            close = nearest(key, host.keys, cutoff=0.7) if is_strict else meant[key]
            if is_strict or (close and not reading.entry(close)):
                yield UNKNOWN_FIELD.at(
                    Place(file.path, entry.line, 1, len(key)),
                    f"{host.title if is_strict else 'no host'} "
                    f"{'does not know' if is_strict else 'knows'} the key `{key}`",
                    f"did you mean `{close}`?" if close else "move it under `metadata:`",
                    subject=file.subject,
                    about=key,
                )
