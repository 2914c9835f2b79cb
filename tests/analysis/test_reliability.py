"""Windows checkouts, the cache, workers and limits."""

import json
import os

import pytest

from skillcheck.model import limits

from support import CODE, CONFIG, LAMP, LAMP_DOC, Tree, package, page, posix_only, process, skill, source

TEMPLATE = ".skillcheck/templates/skill-list.md.j2"


@pytest.fixture
def faulty(lantern):
    return (
        lantern.add_skill().replace(LAMP_DOC, "`color`", "`colour`").replace(LAMP, "limit = 50", "limit = 5")
    )


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("SKILLCHECK_CACHE_DIR", str(tmp_path / "cache"))
    return tmp_path / "cache"


def test_a_windows_checkout_gives_the_same_findings(faulty, tmp_path):
    files = {path: data.replace(b"\n", b"\r\n") for path, data in faulty.snapshot().items()}
    files |= {
        path: b"\xef\xbb\xbf" + data + b"// \xd6\xd0\xce\xc4 caf\xe9\r\n"
        for path, data in files.items()
        if path.endswith(".cs")
    }
    windows = Tree(tmp_path / "我的 项目").write(files)
    assert windows.json("check") == faulty.json("check")
    result = process("check", windows.root, "--select", "count-drift", PYTHONIOENCODING="cp1252")
    assert (result.returncode, result.stderr) == (1, b"")
    assert rb"\u5206\u7c7b" in result.stdout


def test_a_document_in_a_legacy_encoding_is_named(lantern):
    lantern.write({"README_CN.md": lantern.text("README_CN.md").encode("gbk")})
    assert lantern.messages() == ["the file cannot be read: it is not valid UTF-8; save it as UTF-8"]


@pytest.mark.parametrize(
    "damage", [lambda data: b"", lambda data: data[:-9], lambda data: data.replace(b"colour", b"colors")]
)
def test_a_damaged_cache_changes_no_answer(faulty, cache, damage):
    expected = faulty.json("check", "--no-cache")
    assert not cache.exists()
    assert faulty.json("check") == faulty.json("check") == expected
    for pack in cache.iterdir():
        pack.write_bytes(damage(pack.read_bytes()))
    assert faulty.json("check") == expected


def test_a_cache_that_cannot_be_written(faulty, cache):
    cache.write_text("a file, not a folder")
    assert faulty.json("check") == faulty.json("check", "--no-cache")


def test_the_cache_follows_content_not_time(lantern, cache):
    lantern.run("check")
    status = (lantern.root / "SkillsForUnity/Editor/Skills/LampSkills.Items.cs").stat()
    lantern.replace(CODE + "LampSkills.Items.cs", "10f", "12f")
    os.utime(lantern.root / CODE / "LampSkills.Items.cs", ns=(status.st_atime_ns, status.st_mtime_ns))
    assert lantern.rules() == ["default-drift"]


def test_the_cache_is_bounded_and_prunes_only_its_own_files(lantern, cache, monkeypatch):
    Tree(cache).write({"mine.txt": "keep"} | {f"{n}.facts": "old" for n in range(9)})
    monkeypatch.setattr(limits, "CACHE_BYTES", 2 * limits.MIB)
    lantern.run("check")
    assert (len([*cache.glob("*.facts")]), (cache / "mine.txt").exists()) == (4, True)


def test_a_warm_run_imports_no_parser(lantern, cache):
    lantern.replace("README.md", "skillcheck:begin", "x").replace("README.md", "skillcheck:end", "x").run(
        "check"
    )
    script = (
        "import sys, atexit; atexit.register(lambda: print(*sys.modules)); from skillcheck.cli import "
        "main; main()"
    )
    loaded = process("check", lantern.root, script=script).stdout.decode().split()
    assert "click" in loaded
    assert {"tree_sitter", "pyromark", "yaml", "jinja2"}.isdisjoint(loaded)


@pytest.mark.parametrize(
    "start", ["", "workers._START_METHOD = 'spawn'", "multiprocessing.synchronize.SemLock.__init__ = refuse"]
)
def test_forked_workers_spawned_ones_or_none_give_the_same_findings(faulty, start):
    script = f"""
import multiprocessing.synchronize
from skillcheck import cli
from skillcheck.analysis import workers
def refuse(*_, **__): raise OSError
{start}
workers._WORTH_WORKERS = 1
workers.spare_cores = lambda: 1
cli.main()"""
    result = process("check", faulty.root, "--no-cache", "--format", "json", script=script)
    assert json.loads(result.stdout) == faulty.json("check")


@posix_only
def test_a_pipe_is_not_read(tree):
    tree.write({"a/SKILL.md": page()})
    os.mkfifo(tree.root / "SKILL.md")
    assert tree.messages() == ["the file cannot be read: it is not a regular file"]


LAUGHS = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(60))
OVER_LIMITS = {
    "file size": ({LAMP: " " * (limits.FILE_BYTES + 1)}, "8 MiB"),
    "C# density": (
        {LAMP: source(skill("lamp_create"), "int[] a = {" + "1," * 1_000_001 + "};")},
        "1,000,000",
    ),
    "#if depth": ({LAMP: "#if A\n" * 65 + "#endif\n" * 65}, "limit of 64"),
    "C# depth": (
        package(skill("lamp_create", body="{" * 5000 + "return 1;" + "}" * 5000)),
        "nested too deeply",
    ),
    "constant depth": (
        {
            LAMP: source(
                *(f"const string A{n + 1} = A{n};" for n in range(999)), "[UnitySkill(A999)] void M() {}"
            )
        },
        "cannot be resolved",
    ),
    "YAML depth": ({LAMP_DOC: page(header="a: " + "[" * 99 + "]" * 99 + "\n")}, "limit of 64"),
    "YAML aliases": ({LAMP_DOC: page(header=LAUGHS)}, "limit of 100"),
    "aliases in configuration": ({CONFIG: LAUGHS}, "limit of 100"),
    "template output": ({TEMPLATE: "{% for n in range(99999) %}{{ 'x' * 999 }}{% endfor %}"}, "characters"),
    "template time": (
        {TEMPLATE: "{% for a in range(99999) %}{% for b in range(99999) %}{% endfor %}{% endfor %}"},
        "seconds",
    ),
    "template power": ({TEMPLATE: "{{ 9 ** 999999999 }}"}, "seconds"),
    "template repetition": ({TEMPLATE: "{{ 'x' * 9999999999 }}"}, "MiB"),
    "template padding": (
        {TEMPLATE: "{{ 'x' | center(9999999999) }}{{ 'x'.ljust(9999999999) }}"},
        "MiB",
    ),
    "template doubling": ({TEMPLATE: "{% macro f(s) %}{{ f(s ~ s) }}{% endmacro %}{{ f('x') }}"}, "MiB"),
}


def test_a_parse_that_runs_out_of_time_is_refused(lantern, monkeypatch):
    monkeypatch.setattr(limits, "PARSE_SECONDS_PER_MIB", 0)
    assert "parsing it takes more than the limit" in lantern.messages("unreadable-file", "--no-cache")[0]


def test_comments_before_no_header_do_not_backtrack(tree):
    (message,) = tree.write({"a/SKILL.md": "<!-- -->" * 200}).messages()
    assert message.startswith("the file has no header")


@pytest.mark.parametrize("limit", OVER_LIMITS)
def test_past_a_limit_comes_a_refusal(lantern, limit, monkeypatch):
    monkeypatch.setattr(
        limits, "TEMPLATE_SECONDS", 0.3 if limit in ("template time", "template power") else 10
    )
    files, said = OVER_LIMITS[limit]
    result = lantern.write(files).run("check")
    assert result.exit_code in (1, 2)
    assert said in result.output
