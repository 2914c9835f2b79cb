"""Seeded and quick. SKILLCHECK_PROFILE=fuzz runs each for minutes, with new inputs."""

import json
import re
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path

import msgspec
import yaml
from hypothesis import given
from hypothesis import strategies as st

from skillcheck import readers
from skillcheck.errors import Unreadable
from skillcheck.readers import anchor_syntax
from skillcheck.readers.csharp import calls, conditions, declarations, outline
from skillcheck.readers.csharp.model import Wanted
from skillcheck.readers.frontmatter import header, ranges
from skillcheck.readers.frontmatter.model import Dialect
from skillcheck.readers.frontmatter.quoting import scalar
from skillcheck.readers.markdown import anchors, claims, layout, links, rows
from skillcheck.schema import Wording

from support import CONFIG, Tree, page


def soup(*pieces, size=30):
    return st.lists(st.sampled_from(pieces), max_size=size).map("".join)


@contextmanager
def scratch(files):
    with tempfile.TemporaryDirectory() as folder:
        yield Tree(Path(folder).resolve()).write(files)


SYMBOLS = "ABC"
CONDITIONS = st.recursive(
    st.sampled_from(SYMBOLS),
    lambda inner: (
        st.builds("!{}".format, inner)
        | st.builds("({} {} {})".format, inner, st.sampled_from(["&&", "||", "==", "!="]), inner)
    ),
    max_leaves=4,
)
GAPS = st.sampled_from([" ", "\n", "\r\n\t", " /* [Tool] */ ", ' // "x\n', "\n#region it's\n#endregion\n"])
MEMBER = st.tuples(GAPS, st.lists(st.sampled_from(["int", "string", "float?", "List<int>"]), max_size=3))
NESTING = st.recursive(
    st.lists(MEMBER, max_size=2),
    lambda inner: st.lists(
        MEMBER
        | st.fixed_dictionaries(
            {"if": st.lists(st.tuples(CONDITIONS, inner), min_size=1, max_size=3), "else": inner}
        ),
        max_size=3,
    ),
    max_leaves=8,
)
BUILDS = [{symbol: bool(bits >> n & 1) for n, symbol in enumerate(SYMBOLS)} for bits in range(8)]


def is_true(condition, build):
    python = re.sub(r"!(?!=)", "-1*", condition).replace("&&", "&").replace("||", "|")
    # With true as 1 and false as -1, negation is a sign and the rest are comparisons.
    python = (
        re.sub(r"\(", "truth(", python)
        .replace(" & ", ",'&',")
        .replace(" | ", ",'|',")
        .replace(" == ", ",'=',")
        .replace(" != ", ",'^',")
    )
    truth = lambda a, sign, b: {"&": min(a, b), "|": max(a, b), "=": a * b, "^": -a * b}[sign]  # noqa: E731
    return eval(python, {"truth": truth} | {symbol: 1 if on else -1 for symbol, on in build.items()}) > 0


def generate(items, builds, expected):
    text = ""
    for item in items:
        if isinstance(item, tuple):
            gap, types = item
            name = f"s_{len(expected)}"
            expected[name] = (types, builds)
            parameters = f",{gap}".join(f"{kind} p{n}" for n, kind in enumerate(types))
            text += f'[{gap}Tool({gap}"{name}"){gap}]{gap}static object M({parameters}){gap}{{ return @"\n#else\n"; }}\n'
            continue
        rest = builds
        for number, (condition, inner) in enumerate(item["if"]):
            text += f"  # {'elif' if number else 'if'} {condition} // why\n" + generate(
                inner, [b for b in rest if is_true(condition, b)], expected
            )
            rest = [b for b in rest if not is_true(condition, b)]
        text += f"#else\n{generate(item['else'], rest, expected)}#endif\n"
    return text


@given(NESTING)
def test_generated_csharp_gives_back_its_inventory(items):
    expected = {}
    source = declarations.read(
        f"class T {{\n{generate(items, BUILDS, expected)}}}".encode(), Wanted(("Tool",))
    )
    found = {
        each.arguments["0"].text: (
            [p.type for p in each.parameters],
            [b for b in BUILDS if conditions.holds(conditions.parse(each.condition), b)],
        )
        for each in source.declarations
    }
    assert source.syntax_error is None
    assert found == {name: facts for name, facts in expected.items() if facts[1]}


@given(
    soup(
        "has ",
        "7",
        "12",
        " skills",
        "\n",
        "\r\n",
        "\r",
        " ",
        "`",
        "图",
        "😀",
        "> ",
        "|",
        "\ufeff",
        "\x0c",
        "\u2028",
        "has 3 skills",
    )
)
def test_sync_settles_and_changes_only_digits(text):
    files = {
        CONFIG: 'counts: [{files: a.md, text: "has {{ skill_files }} skills"}]',
        "x/SKILL.md": page(),
        "a.md": text,
    }
    with scratch(files) as tree:
        assert tree.json("check") == tree.json("check", "--no-cache")
        tree.run("sync")
        assert re.sub(r"[0-9]+", "0", tree.text("a.md")) == re.sub(r"[0-9]+", "0", text)
        assert tree.findings("count-drift") == []


def survives(reader, read, data, settings):
    """A reader gives facts that can be cached, or says why it cannot."""
    with suppress(Unreadable):
        facts = read(data.encode(), settings)
        assert reader.decoder.decode(msgspec.msgpack.encode(facts)) == facts
        return facts
    return None


CSHARP = soup(
    "\n#if ",
    "\n#elif ",
    "\n#else\n",
    "\n#endif\n",
    "\n#define ",
    "A",
    "!",
    "&&",
    "(",
    ")",
    "\n",
    '"',
    '@"',
    '$"',
    '"""',
    "'",
    "/*",
    "*/",
    "//",
    "{",
    "}",
    "é",
    "\\",
    '[Tool("a", X = new[] {})] object M(int a = -1) ',
    "return new { a = b.Select(c => new { c }) };",
    "const int C = ",
    "1",
    "+",
    ";",
    ",",
    "=> ",
    "Task.Run(",
    "new()",
    "[]",
    "[Tool(",
    ")]",
)


@given(CSHARP, st.booleans())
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


@given(
    soup(
        "{{ ",
        " }}",
        "skills",
        "file",
        "files[file]",
        "_",
        "version",
        "...",
        " ",
        "(",
        "，",
        "{%",
        "1",
        "+",
        "[",
        "\\",
        "图",
        "\n",
        "a",
        ".",
        size=9,
    ),
    soup("1", "a", " ", "(", "\n", ".", "图", "+"),
)
def test_fuzz_anchors(anchor, text):
    (compiled,) = anchor_syntax.read(b"", [anchor])
    for hole in [] if compiled.fault else survives(readers.ANCHORS, anchors.read, text, [compiled]):
        assert text.split("\n")[hole.found.line - 1][hole.found.column - 1 :].startswith(hole.found.text)


DIALECTS = {"unity": Dialect("lines", "(?m)^---"), "spec": Dialect("yaml", "---")}
HEADERS = soup(
    "\nname:",
    "\ndescription:",
    "\ntools:",
    "\nrequired_packages:",
    "\nenabled:",
    "\nrequired_editor_version:",
    "\nmetadata:",
    "\n",
    "\r\n",
    "  ",
    " ",
    "\t",
    "- ",
    "a",
    "com.a.b:",
    ": ",
    '"',
    "'",
    "[",
    "]",
    "{",
    "}",
    ",",
    " #",
    ">-",
    "|",
    "&a",
    "*a",
    "!",
    "?",
    ">=1.0.0",
    "---",
    "...",
    "\\",
    "\\ud800",
    "\x85",
    "\x01",
    "é",
    "1.10",
    "~",
    size=16,
)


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


@given(
    soup(
        ">=",
        "<",
        "==",
        "^",
        "=",
        "1",
        "20",
        ".",
        "1.0.0",
        "2.1.0",
        ",",
        " ",
        "-pre",
        ".1",
        "f1",
        "*",
        "٣",
        size=8,
    )
)
def test_fuzz_ranges(text):
    meant = ranges.suggestion(text, of_package=True)
    bounds = ranges.parse(meant, of_package=True) if meant else []
    candidates = (f"{a}.{b}.0" for a in range(3) for b in range(2))
    if not any(bound.is_preview for bound in bounds) and ranges.is_impossible(bounds):
        assert all(ranges.excludes(bounds, version) for version in candidates)


DOCS = soup(
    "\n",
    "\n\n",
    "\n### ",
    "a_b",
    "`a_b`",
    "`",
    "``",
    " ",
    "\n- ",
    "\n  - ",
    "|",
    "\n| Parameter | Default |\n|-|-|\n",
    "\n| Skill | Parameters |\n|-|-|\n",
    "**Returns**:",
    "**Parameters:**",
    "**Item properties**:",
    "`{a, b: [{c}]}`",
    "`x/Y=1`",
    "(",
    ")",
    "（",
    "。",
    ". ",
    " does not exist",
    "→",
    "Semi",
    "forbidden",
    ":",
    "\n```python\n",
    "\n```\n",
    'call_skill("a_b", x=[{"é": 1}])',
    "r = ",
    'r["x"]',
    "/skill/a_b ",
    '{"skill": "a_b", "args": ',
    '{"x": 1}',
    "[a](b.md)",
    "](",
    "<a href='x'>",
    "<!-- skillcheck:end -->",
    "\\",
    "\t",
    "图",
    "\x0c",
    "\n===\n",
    "> ",
)
WORDING = Wording(modes=("Semi", "Full"), forbidden="forbidden", forbidden_list="forbidden:")


@given(DOCS)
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
