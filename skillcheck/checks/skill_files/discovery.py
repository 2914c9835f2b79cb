"""Whether a host finds a SKILL.md at all, and under a name of its own."""

import posixpath
from collections.abc import Iterator

from skillcheck.analysis import links
from skillcheck.analysis.files import Files, inside, is_within
from skillcheck.analysis.skills.catalogues import Catalogues, Summary
from skillcheck.analysis.skills.discovery import Discovery, Miss
from skillcheck.analysis.skills.files import SkillFile, SkillFiles
from skillcheck.analysis.skills.manifests import Listed
from skillcheck.analysis.skills.places import NAME
from skillcheck.checks.registry import Results, check
from skillcheck.checks.skill_files import rules
from skillcheck.config.hosts import HostTable
from skillcheck.model.findings import Finding, Severity
from skillcheck.model.phrases import joined
from skillcheck.model.spans import Span
from skillcheck.model.text import line_quoting


@check(rules.SKILL_NOT_FOUND)
def unfound(file: SkillFile, discovery: Discovery, table: HostTable) -> Results:
    by_miss: dict[Miss, list[str]] = {}
    for host in file.audience.hosts:
        if miss := discovery.miss(file, host):
            by_miss.setdefault(miss, []).append(host)
    for miss, hosts in list(by_miss.items())[:1]:
        titles = joined(file.title(name, table.hosts[name]) for name in hosts)
        message = f"{titles} will not find this skill: {miss.why}"
        yield rules.SKILL_NOT_FOUND.at(
            Span(file.path), message, miss.help, subject=file.subject, severity=file.audience.severity(hosts)
        )


@check(rules.SKILL_NOT_FOUND)
def misnamed(skills: SkillFiles, discovery: Discovery, table: HostTable) -> Results:
    for path in skills.places.misnamed():
        yield from unfound(skills.read(path), discovery, table)


@check(rules.MANIFEST_PATH)
def manifest_paths(discovery: Discovery, files: Files) -> Results:
    for listed in discovery.listed():
        if not _leads_to_a_skill(files, listed.path):
            span = Span(listed.manifest, line_quoting(files.text(listed.manifest), listed.written))
            root = listed.root or "."
            message = f"`{listed.written}` leads to no folder with a skill, from the plugin's root {root}"
            # A plugin that has no skill loses none.
            severity: Severity = "error" if _leads_to_a_skill(files, listed.root) else "warning"
            yield rules.MANIFEST_PATH.at(
                span, message, _help(files, listed), about=listed.written, severity=severity
            )


def _leads_to_a_skill(files: Files, folder: str) -> bool:
    is_out_of_sight = folder.startswith("..") or files.opaque_folder_of(f"{folder}/{NAME}") is not None
    return is_out_of_sight or any(path.endswith(NAME) or files.is_link(path) for path in files.under(folder))


def _help(files: Files, listed: Listed) -> str:
    from_the_top = inside(posixpath.dirname(posixpath.dirname(listed.manifest)), listed.written)
    if files.has_file(listed.path):
        return "name the skill's folder, not its file"
    if is_within(from_the_top, listed.root) and _leads_to_a_skill(files, from_the_top):
        return f"write `./{links.way_to(f'{listed.root}/any', from_the_top)}`"
    return "correct the path, or delete it"


@check(rules.DUPLICATE_NAME, rules.CATALOGUE_BUDGET)
def catalogues(found: Catalogues, table: HostTable) -> Results:
    for skills in found.all().values():
        yield from _duplicates(skills)
        yield from _over_budget(skills, table)


def _duplicates(skills: list[Summary]) -> Iterator[Finding]:
    firsts: dict[str, Summary] = {}
    for skill in skills:
        first = firsts.setdefault(skill.name, skill)
        if skill.name and first != skill:
            are_side_by_side = first.path.split("/")[:-2] == skill.path.split("/")[:-2]
            yield rules.DUPLICATE_NAME.at(
                Span(skill.path, skill.line),
                f"the name `{skill.name}` is also that of {first.path}",
                "rename one",
                subject=skill.name,
                severity="error" if skill.named_hosts or are_side_by_side else "warning",
                related=[Span(first.path, first.line).labelled("the other is")],
            )


def _over_budget(skills: list[Summary], table: HostTable) -> Iterator[Finding]:
    for name, host in table.hosts.items():
        own = [each for each in skills if name in each.named_hosts]
        size = sum(
            len(each.name) + len(each.path) + min(each.description_length, host.description_characters)
            for each in own
        )
        if 0 < host.catalogue_characters < size:
            longest = max(own, key=lambda each: each.description_length)
            message = (
                f"{host.title} lists these {len(own)} skills in about {size:,} characters, "
                f"and may have room for only {host.catalogue_characters:,}"
            )
            yield rules.CATALOGUE_BUDGET.at(
                Span(longest.path), message, "shorten the descriptions; this is the longest"
            )
