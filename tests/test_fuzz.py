"""The readers on scrambled input. Seeded and quick; SKILLCHECK_PROFILE=fuzz gives each many new inputs."""

import json
from contextlib import suppress

import msgspec
import yaml
from hypothesis import example, given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from skillcheck.former import readers
from skillcheck.former.errors import Unreadable
from skillcheck.former.readers import anchor_syntax
from skillcheck.former.readers.csharp import calls, declarations, outline
from skillcheck.former.readers.csharp.model import Wanted
from skillcheck.former.readers.frontmatter import header, plain_header, ranges, yaml_header
from skillcheck.former.readers.frontmatter.model import Dialect
from skillcheck.former.readers.frontmatter.quoting import scalar
from skillcheck.former.readers.markdown import anchors, claims, layout, links, parser, rows
from skillcheck.former.schema import Wording

from support import soup


def survives(reader, read, data, settings):
    """A reader gives facts that can be cached, or says why it cannot."""
    with suppress(Unreadable):
        facts = read(data.encode(), settings)
        assert reader.decoder.decode(msgspec.msgpack.encode(facts)) == facts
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
    source = survives(
        readers.SOURCE, declarations.read, text, Wanted(("Tool",), initial_values=True, phrases=("a",))
    )
    survives(readers.OUTLINE, outline.read, text, None)
    survives(readers.CALLS, calls.read, text, None)
    assert not source or all(
        f"{each.attribute}(" in text.split("\n")[each.line - 1] for each in source.declarations
    )


ANCHORS = soup(
    "{{ ", " }}", "skills", "file", "files[file]", "_", "version", "...", " ", "(", "，", "{%", "1", "+",
    "[", "\\", "图", "\n", "a", ".", size=9,
)  # fmt: skip


@given(ANCHORS, soup("1", "a", " ", "(", "\n", ".", "图", "+"))
def test_fuzz_anchors(anchor, text):
    (compiled,) = anchor_syntax.read(b"", [anchor])
    for hole in [] if compiled.fault else survives(readers.ANCHORS, anchors.read, text, [compiled]):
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
    facts = survives(readers.HEADER, header.read, whole, DIALECTS)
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
WORDING = Wording(modes=("Semi", "Full"), forbidden="forbidden", forbidden_list="forbidden:")


@given(DOCS)
@example("```\n```\x0c\n[a](b.md)")
@example('A span that wraps: `r = 1\ncall_skill("a_b")`')
def test_fuzz_documents(text):
    found = survives(readers.CLAIMS, claims.read, text, WORDING)
    survives(readers.LAYOUT, layout.read, text, None)
    survives(readers.ROWS, rows.read, text, None)
    lines = text.split("\n")
    assert all(
        lines[each.name.line - 1][each.name.column - 1 :].startswith(each.name.text[:1])
        for each in found.mentions
    ), json.dumps(text)
    code = layout.read(text.encode(), None).code
    for link in survives(readers.LINKS, links.read, text, True):
        assert not link.is_certain or not any(first <= link.line <= last for first, last in code)


PLAIN_VALUES = soup(
    "a", "é", " ", ":", "#", '"', "'", "\\", "-", "1", "true", "\t", "\xa0", ",", "[", "&", size=5
)


@given(PLAIN_VALUES, st.sampled_from(["name", "description", "metadata", "x", "1"]), PLAIN_VALUES)
def test_the_scan_of_a_plain_header_agrees_with_the_parser(description, key, value):
    text = f"name: a\ndescription: {description}\n{key}: {value}\n"
    assert plain_header.read(text, 2) in (None, yaml_header.read(text, 2))


BLOCKS = soup(
    "\n", "\n\n", "a", " ", "    ", "|", "a|b\n-|-\n", "- ", "1. ", "> ", "# ", "---", "=", "```", "<div>", "<!--",
    "-->", "[a]: b",
)  # fmt: skip
STOCK_PARSER = MarkdownIt("commonmark").enable("table")


@given(BLOCKS)
@example("=\na|b\n-|-\n- ")
def test_the_trimmed_parser_finds_the_same_blocks(text):
    def spans(tokens):
        kinds = ("table", "paragraph", "heading", "fence", "html_block", "code_block")
        return [(kind, each.map) for each in tokens for kind in kinds if each.type in (kind, f"{kind}_open")]

    assert spans(parser.tokens_of(text)) == spans(STOCK_PARSER.parse(text))
