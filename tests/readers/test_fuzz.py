"""The readers on scrambled input. Seeded and quick; SKILLCHECK_PROFILE=fuzz gives each many new inputs."""

from contextlib import suppress

import msgspec
import yaml
from hypothesis import example, given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from skillcheck import readers
from skillcheck.claims.numbers import stated_in
from skillcheck.model.errors import Unreadable
from skillcheck.readers.csharp.model import Wanted
from skillcheck.readers.frontmatter import ranges
from skillcheck.readers.frontmatter.model import Dialect
from skillcheck.readers.frontmatter.quoting import scalar
from skillcheck.readers.markdown.document import Document

from support import LAMP_DOC, package, scratch, skill, soup


def survives(reader, data, settings):
    """A reader gives facts that can be cached, or says why it cannot."""
    with suppress(Unreadable):
        facts = reader(data.encode(), settings)
        assert msgspec.msgpack.decode(msgspec.msgpack.encode(facts), type=reader.result) == facts
        return facts
    return None


CSHARP = soup(
    "\n#if ", "\n#elif ", "\n#else\n", "\n#endif\n", "\n#define ", "A", "!", "&&", "(", ")", "\n", '"',
    '@"', '$"', '"""', "'", "/*", "*/", "//", "{", "}", "é", "\\",
    '[Tool("a", X = new[] {})] object M(int a = -1) ', "return new { a = b.Select(c => new { c }) };",
    "const int C = ", "\nstatic void M() {", "1", "+", ";", ",", "=> ", "Task.Run(", "new()", "[]", "[Tool(", ")]",
)  # fmt: skip


@given(CSHARP, st.booleans())
@example("static void M() {}\n#if A", True)
def test_fuzz_csharp(text, in_class):
    text = f"class T {{\n{text}\n}}" if in_class else text
    wanted = Wanted(("Tool",), all_methods=True, collections=True, phrases=("a",))
    source = survives(readers.SOURCE, text, wanted)
    for reader in (readers.GLANCE, readers.OUTLINE, readers.CALLS):
        survives(reader, text, None)
    attributes = [each for member in (source.members if source else ()) for each in member.attributes]
    assert all(each.name in text.split("\n")[each.line - 1] for each in attributes)


ANCHORS = soup(
    "{{ ", " }}", "skills", "file", "files[file]", "_", "version", "...", " ", "(", "，", "{%", "1", "+",
    "[", "\\", "图", "\n", "a", ".", size=9,
)  # fmt: skip


@given(ANCHORS, soup("1", "a", " ", "(", "\n", ".", "图", "+"))
def test_fuzz_anchors(anchor, text):
    (compiled,) = readers.ANCHOR_SYNTAX(b"", (anchor,))
    for hole in [] if compiled.fault else stated_in(text, [compiled]):
        assert text.split("\n")[hole.found.line - 1][hole.found.column - 1 :].startswith(hole.found.text)


DIALECTS = {"unity": Dialect("lines", "(?m)^---"), "spec": Dialect("yaml", "---")}
HEADERS = soup(
    "\nname:", "\ndescription:", "\ntools:", "\nrequired_packages:", "\nenabled:",
    "\nrequired_editor_version:", "\nmetadata:", "\n", "\r\n", "  ", " ", "\t", "- ", "a", "com.a.b:",
    ": ", '"', "'", "[", "]", "{", "}", ",", " #", ">-", "|", "&a", "*a", "!", "?", ">=1.0.0", "---",
    "...", "\\", "\\ud800", "\x85", "\x01", "é", "1.10", "~", size=16,
)  # fmt: skip


@given(HEADERS)
def test_fuzz_frontmatter(text):
    whole = f"---{text}\n---\nBody\n"
    facts = survives(readers.HEADER, whole, DIALECTS)
    fixes = [
        trait.fix for reading in (facts.readings if facts else ()) for trait in reading.traits if trait.fix
    ]
    assert all(1 < fix.first_line <= fix.last_line <= whole.count("\n") - 2 for fix in fixes)


@given(st.text(st.characters(categories=["L", "N", "P", "S", "Zs"]), min_size=1).filter(str.strip))
def test_a_corrected_value_reads_back(text):
    assert yaml.load(f"key: {scalar(text)}", yaml.BaseLoader) == {"key": " ".join(text.split())}


RANGES = soup(
    ">=", "<", "==", "^", "=", "1", "20", ".", "1.0.0", "2.1.0", ",", " ", "-pre", ".1", "f1", "*", "٣",
    size=8,
)  # fmt: skip


@given(RANGES)
def test_fuzz_ranges(text):
    meant = ranges.suggestion(text, of_package=True)
    bounds = ranges.parse(meant, of_package=True) if meant else []
    candidates = (f"{a}.{b}.0" for a in range(3) for b in range(2))
    if not any(bound.is_preview for bound in bounds) and ranges.is_impossible(bounds):
        assert all(ranges.excludes(bounds, version) for version in candidates)


DOCS = soup(
    "\n", "\n\n", "\n### ", "a_b", "`a_b`", "`", "``", " ", "\n- ", "\n  - ", "|",
    "\n| Parameter | Default |\n|-|-|\n", "\n| Skill | Parameters |\n|-|-|\n", "**Returns**:",
    "**Parameters:**", "**Item properties**:", "`{a, b: [{c}]}`", "`x/Y=1`", "(", ")", "（", "。", ". ",
    " does not exist", "→", "Semi", "forbidden", ":", "\n```python\n", "\n```\n",
    'call_skill("a_b", x=[{"é": 1}])', "r = ", 'r["x"]', "/skill/a_b ", '{"skill": "a_b", "args": ',
    '{"x": 1}', "[a](b.md)", "](", "<a href='x'>", "<!-- skillcheck:end -->", "\\", "\t", "图", "\x0c",
    "\n===\n", "> ",
)  # fmt: skip


@given(DOCS)
@example("```\n```\x0c\n[a](b.md)")
@example('A span that wraps: `r = 1\ncall_skill("a_b")`')
def test_fuzz_documents(text):
    code = survives(readers.LAYOUT, text, None).code
    survives(readers.TABLES, text, None)
    for link in survives(readers.LINKS, text, "paths"):
        assert not link.is_certain or not any(first <= link.target.line <= last for first, last in code)


@given(DOCS)
def test_fuzz_claims_and_their_fixes(text):
    files = package(skill("a_b", "int x = 2, int y = 0", "return new { a, c };")) | {LAMP_DOC: text}
    with scratch(files) as tree:
        lines = text.split("\n")
        assert all(each["line"] <= len(lines) for each in tree.findings() if each["path"] == LAMP_DOC)
        assert tree.run("sync", "--all").exit_code in (0, 1)


BLOCKS = soup(
    "\n\n", "\n\na", "\nb", "\n\n    c", "\n\na|b\n-|-\nc|d\n\n", "\n- ", "\n- a", "\n  - b", "\n\n1. a", "\n> a",
    "\n# a", "\n\n---\n", "\n\n```\n", "\n\n<div>\n", " *a*", " 图",
)  # fmt: skip
KINDS = {"heading_open": "heading", "fence": "fence", "table_open": "table", "html_block": "html"}


@given(BLOCKS)
def test_another_parser_finds_the_same_blocks(text):
    tokens = MarkdownIt("commonmark").enable("table").parse(text)
    expected = [(KINDS[each.type], each.map[0] + 1) for each in tokens if each.type in KINDS]
    found = [(each.kind, each.line) for each in Document(text).blocks if each.kind in KINDS.values()]
    assert found == expected
