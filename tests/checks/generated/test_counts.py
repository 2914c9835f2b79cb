import re

import pytest

from support import CODE, CONFIG, DOCS, MODULES, package, page, skill, source

# Every count differs from every other, so that a swapped pair would show.
COUNTS = {"T": 11, "F": 2, "C": 3, "D": 5, "R": 4, "A": 1, "L": 9, "K": 54}
REFERENCES = DOCS + "references/"
SNAPSHOT = "Current snapshot: `<T>` REST skills, `<K>` functional source modules, `<D>` module documentation directories (`<R>` REST/module docs + `<A>` advisory docs)"
PHRASINGS = {
    "AGENTS.md": [
        "`router → <F> *Skills.cs / <C> SkillCategory / <T> skills`",
        "Discovery. <F> vs <C>: one file holds two",
        "`*Skills.cs` ×<F>.",
        "(<D> module docs: <R> REST + <A> advisory)",
        "- <A> advisory modules under `skills/`",
    ],
    "README.md": [
        '<img src="https://x.test/badge/Skills-<T>-green?style=flat">',
        "**<T> REST Skills Toolkit**: <F> source files across <C> categories, plus <A> advisory "
        "design modules",
        "**<T> REST Skills Comprehensive Toolkit**: Includes <K> functional source modules plus "
        "<A> advisory design modules",
        "<summary><b>📦 Skills Category Overview (<T>)</b></summary>",
        "```\n# <D> module docs (<R> REST/module docs + <A> documentation-only docs)\n```",
        "<D> module docs (<R> REST/module docs + <A> advisory docs)",
        "(<F> *Skills.cs files → <C> SkillCategory categories, <T> Skills)",
        "(<K> functional source modules, <F> *Skills.cs files, <T> Skills)",
        "└── ...   # <T> Skills source code",
        "├── LampSkills.cs     # Lamps 2.x/3.x (<L> skills)",
        "> It has **<A> advisory\n> design  Modules**.",
    ],
    "README_CN.md": [
        "badge/Skills-<T>-green",
        "**<T> REST Skills 全能库**：<F> 个源文件、<C> 个分类，另有 <A> 个 advisory",
        "包含 <K> 个功能源码模块和 <A> 个 advisory 设计模块",
        "Skills 分类概要（<T>）",
        "<D> 个模块文档（<R> 个 REST/模块文档 + <A> 个 advisory 文档）",
        "(<F> 个 *Skills.cs → <C> 个 SkillCategory 分类, 共<T> Skills)",
        "(<K> 个功能模块，<F> 个 *Skills.cs，共 <T> Skills)",
        "# <T> Skills 源码",
    ],
    "agent.md": [
        "。<T> 个 REST Skills + <A> 个 Advisory 模块。",
        "<K> 个功能模块 (<F> 个 *Skills.cs, <T> Skills)",
        "*Skills.cs × <F>   # <K> 个功能模块 (共 <T> Skills)",
        "(<K> 个功能模块 / <F> 个 *Skills.cs，<T> Skills)",
        "<D> 个模块文档 (<R> REST + <A> advisory)",
        "**Advisory 模块 (<A>)**",
    ],
    DOCS + "SKILL.md": [
        "Full index (all <D> modules)",
        SNAPSHOT,
        "Current snapshot: `<T>` REST skills, `<F>` source files, `<C>` categories, `<D>` module "
        "doc directories (`<R>` REST/module docs + `<A>` advisory docs)",
    ],
    REFERENCES + "SKILL_FULL.md": [SNAPSHOT, "all <T> skill names", "The REST surface (`<T>` skills)"],
    REFERENCES + "protocol-operating-mode.md": ["**Advisory**: `<A>` design-only modules"],
    "docs/SETUP_GUIDE.md": ["(<R> REST/module + <A> advisory)"],
    "docs/SETUP_GUIDE_CN.md": ["（<R> 功能 + <A> 顾问）"],
    MODULES + "lamp/SKILL.md": ["本模块共 <L> 个 skill，", "本模块 <L> 个 skill 里的 8 个纯读 skill"],
}


@pytest.fixture
def counted(tree):
    others = source(skill("fog_on", category="Fog"), skill("sky_on", category="Workflow"))
    modules = {f"{MODULES}{name}/SKILL.md": page(name=name) for name in ("fog", "workflow", "batch", "style")}
    return tree.write(
        package(*(skill(f"lamp_{n}") for n in range(9)), doc="Lamps.")
        | {CODE + "FogSkills.cs": others}
        | modules
    )


def filled(phrasing, off_by):
    return re.sub("<([A-Z])>", lambda hole: str(COUNTS[hole[1]] + off_by * (hole[1] != "K")), phrasing) + "\n"


@pytest.mark.parametrize(
    ("path", "phrasing"), [(path, each) for path, all in PHRASINGS.items() for each in all]
)
def test_phrasing(counted, path, phrasing):
    counted.write({path: filled(phrasing, 100)})
    assert len(counted.findings("count-drift")) == len(re.findall("<[TFCDRAL]>", phrasing))
    assert counted.run("sync").exit_code == 0
    assert counted.text(path) == filled(phrasing, 0)


def test_numbers_that_are_never_rewritten(counted):
    stale = "**805 REST Skills Toolkit**, ~`40` advisory design modules, ~40 advisory design modules"
    counted.write(
        {
            "README.md": "badge/Skills-11-green. 41 tasks, 6 Major IDEs, ~40 advisory design modules.",
            "CHANGELOG.md": stale,
            ".claude/commands/audit.md": stale,
            "SkillsForUnity/Tests/Editor/CountTests.cs": f'class T {{ string s = "{stale}"; }} // (5 skills)',
        }
    )
    before = counted.snapshot()
    assert (counted.run("sync").exit_code, counted.snapshot()) == (0, before)


def anchored(tree, text, anchor, files="[notes.md]"):
    return tree.write({"notes.md": text, CONFIG: f'counts:\n  - files: {files}\n    text: "{anchor}"\n'})


@pytest.mark.parametrize(
    ("anchor", "before", "after"),
    [
        ("has {{ skills }} tools", "has 10+ tools", "has 10+ tools"),
        ("has {{ skills }} tools", "has 70+ tools", "has 11+ tools"),
        ("has {{ skills }}+ tools", "has 10+ tools", "has 10+ tools"),
        ("{{ skills }} tools", "~270 tools, over 10 tools, 3 tools", "~270 tools, over 10 tools, 11 tools"),
        ("{{ skills }} tools", "1,200 tools in v1.2 toolsets", "11 tools in v1.2 toolsets"),
        ("{{ skills }} tools", "3 tools, and 2\n\ntools", "11 tools, and 2\n\ntools"),
        ("{{ _ }} of {{ skills }}", "4 of 5", "4 of 11"),
        ("{{ by_category.Lamp }} lamps", "1 lamps", "9 lamps"),
        ("{{ name }}: {{ by_category[name] }}", "Fog: 7, lamp: 7", "Fog: 1, lamp: 9"),
        ("{{ skills - by_category['Lamp'] }} others", "5 others", "2 others"),
    ],
)
def test_anchor(counted, anchor, before, after):
    assert anchored(counted, before, anchor).run("sync").exit_code == 0
    assert counted.text("notes.md") == after


@pytest.mark.parametrize(
    ("anchor", "cause"),
    [
        ("{{ skils }} tools", "did you mean `skills`"),
        ("{{ skills }}", "needs some text"),
        ("a {{ skills }}{{ modules }}", "two holes"),
        ("no holes", "no hole"),
        ("{% if skills %}3{% endif %} tools", "only text"),
        ("{{ skills tools", "cannot be matched"),
        ("{{ files }} tools", "not a number"),
        ("{{ skills / 2 }} tools", "not a whole number"),
    ],
)
def test_an_anchor_that_cannot_work_is_a_configuration_error(counted, anchor, cause):
    result = anchored(counted, "3 tools", anchor).run("check")
    assert result.exit_code == 2
    assert ".skillcheck.yaml:2" in result.stderr
    assert cause in result.stderr


def test_two_anchors_that_disagree_write_nothing(counted):
    entries = "".join(
        f'  - {{files: notes.md, text: "{{{{ {name} }}}} tools"}}\n' for name in ("skills", "modules")
    )
    assert counted.write({"notes.md": "3 tools", CONFIG: "counts:\n" + entries}).run("sync").exit_code == 2
    assert counted.text("notes.md") == "3 tools"


@pytest.mark.parametrize(
    ("files", "path"), [("[notes.md]", "notes.md"), ("[gone.md]", CONFIG), ("['*.md']", "notes.md")]
)
def test_a_configured_anchor_must_match(counted, files, path):
    anchored(counted, "Reworded.", "{{ skills }} tools", files)
    assert [each["path"] for each in counted.findings("anchor-missing")] == [path]
    assert counted.run("sync").exit_code == 1


def test_a_reworded_sentence_cannot_escape_once_it_is_stale(lantern):
    lantern.replace("README.md", "**7 REST Skills Toolkit**", "A kit of 7 REST skills, in 7 days").add_skill()
    assert [
        (each["line"], each["column"])
        for each in lantern.findings("count-drift")
        if "seems" in each["message"]
    ] == [(8, 10)]


def test_table_labels_and_cells_as_people_type_them(counted):
    table = (
        "badge/Skills-11-\n\nCategory | COUNT | Notes\n-|-|-\n[lamp](x:y)†|**{}**\n  `Fog` | {} | a | "
        "b\nWork Flow* | 1+ |\n**Total** | {} |\n"
    )
    assert counted.write({"README.md": table.format(1, 2, 3)}).run("sync").exit_code == 0
    assert counted.text("README.md") == table.format(9, 1, 11)


def test_a_missing_row_is_added_and_an_unknown_one_is_kept(counted):
    table = (
        "badge/Skills-11-\n\n| Category | Count | Notes |\n|-|-|-|\n| **Lamp** | 9 | Mine |\n| "
        "**Batch** | 2 | Also mine |\n"
    )
    counted.write({"README.md": table + "\nAfter.\n"}).run("sync")
    assert (
        counted.text("README.md")
        == table + "| **Fog** | 1 | `fog_on` |\n| **Workflow** | 1 | `sky_on` |\n\nAfter.\n"
    )
    assert counted.rules() == ["row-unknown"]


def test_a_repeated_row(lantern):
    lantern.replace("README.md", "| **Decal**", "| **Lamp** | 4 | Again |\n| **Decal**")
    assert lantern.messages() == ["`Lamp` has a second row"]


def test_a_table_with_several_pairs_in_a_row(counted):
    head = "(共 11 Skills)\n\n| 模块 | 数量 | 模块 | 数量 |\n|-|-|-|-|\n"
    counted.write({"agent.md": head + "| Lamp* | 3 | | |\n"}).run("sync")
    assert counted.text("agent.md") == head + "| Lamp* | 9 | Fog | 1 |\n| Workflow | 1 |  |  |\n"
    assert counted.findings() == []


def test_a_collection_counts_its_skill_files(tree):
    tree.write({"a/SKILL.md": page(name="a"), "b/SKILL.md": page(name="b")})
    anchored(tree, "All 5 skills.", "All {{ skill_files }} skills").run("sync")
    assert tree.text("notes.md") == "All 2 skills."


def test_a_version_is_rewritten_only_with_consent_and_never_in_history(lantern):
    lantern.write({"CHANGELOG.md": "\ufeff## [1.2.0] - 2026-01-01\n"}).replace(
        CODE + "SkillsLogger.cs", "1.2.0", "1.3.0"
    )
    lantern.run("sync")
    assert len(lantern.findings("version-drift")) == 3
    lantern.run("sync", "--select", "version-drift")
    assert [each["path"] for each in lantern.findings()] == ["CHANGELOG.md"]
    assert '"version": "1.3.0"' in lantern.text("SkillsForUnity/package.json")
