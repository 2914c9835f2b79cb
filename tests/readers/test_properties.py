"""What holds for any input, on seeded samples."""

import re

from hypothesis import given
from hypothesis import strategies as st

from skillcheck.readers.csharp import conditions, declarations
from skillcheck.readers.csharp.model import Wanted

from support import CONFIG, page, scratch, soup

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
        each.attributes[0].arguments["0"].text: (
            [p.type for p in each.parameters],
            [b for b in BUILDS if conditions.holds(conditions.parse(each.condition), b)],
        )
        for each in source.members
    }
    assert source.syntax_error is None
    assert found == {name: facts for name, facts in expected.items() if facts[1]}


SENTENCES = soup(
    "has ", "7", "12", " skills", "\n", "\r\n", "\r", " ", "`", "图", "😀", "> ", "|", "\ufeff", "\x0c",
    "\u2028", "has 3 skills",
)  # fmt: skip


@given(SENTENCES)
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
