import errno
import os
import re

import pytest

from skillcheck.engine import syncing

from support import CONFIG, DOCS, LAMP, LAMP_DOC, package, posix_only, skill

TEMPLATE = ".skillcheck/templates/{}.md.j2"
BLOCK = "Mine.\n<!-- skillcheck:begin {} -->\n{}<!-- skillcheck:end -->\nMine too.\n"


def test_only_digits_change_and_a_second_run_changes_nothing(lantern):
    windows = b"\xef\xbb\xbf" + lantern.bytes("README_CN.md").replace(b"\n", b"\r\n")
    lantern.write({"README_CN.md": windows}).add_skill()
    assert lantern.run("check").exit_code == 1
    assert lantern.run("sync", "--exit-code").exit_code == 1
    assert lantern.bytes("README_CN.md") == windows.replace(b"7", b"8").replace(b"| 4 |", b"| 5 |")
    stamp = (lantern.root / "README.md").stat().st_mtime_ns
    assert lantern.run("sync", "--exit-code").exit_code == 0
    assert (lantern.root / "README.md").stat().st_mtime_ns == stamp
    assert lantern.findings() == []


def test_the_diff_is_what_sync_would_do(lantern):
    lantern.write(
        {"AGENTS.md": lantern.text("AGENTS.md").replace("\n", "\r\n").rstrip()}
    ).commit().add_skill()
    before = lantern.snapshot()
    result = lantern.run("sync", "--diff")
    assert (result.exit_code, lantern.snapshot()) == (1, before)
    (lantern.root.parent / "patch").write_bytes(result.stdout_bytes)
    lantern.git("apply", "../patch")
    assert lantern.run("sync", "--diff").exit_code == 0


@posix_only
def test_the_mode_and_a_link_inside_the_root_are_kept(lantern):
    (lantern.root / "AGENTS.md").rename(lantern.root / "notes.txt")
    (lantern.root / "AGENTS.md").symlink_to("notes.txt")
    (lantern.root / "notes.txt").chmod(0o750)
    assert lantern.add_skill().run("sync").exit_code == 0
    assert (lantern.root / "AGENTS.md").is_symlink()
    assert (lantern.root / "notes.txt").stat().st_mode & 0o777 == 0o750
    assert "8 skills" in lantern.text("notes.txt")


@posix_only
@pytest.mark.parametrize("link", ["AGENTS.md", TEMPLATE.format("skill-list"), ".skillcheck"])
def test_a_link_that_leaves_the_root_is_neither_read_nor_written(lantern, tmp_path, link):
    secret = "`1 *Skills.cs / 1 SkillCategory / 1 skills` secret"
    outside = tmp_path / "outside" / "templates" / "skill-list.md.j2"
    outside.parent.mkdir(parents=True)
    outside.write_text(secret)
    lantern.write({link: None})
    (lantern.root / link).symlink_to(outside.parent.parent if link == ".skillcheck" else outside)
    result = lantern.run("sync")
    assert (result.exit_code, outside.read_text()) == (2, secret)
    assert "leaves the repository" in result.stderr
    assert "secret" not in result.output + lantern.text("README.md") + lantern.run("check").output


def test_a_rewrite_that_passes_a_cap_is_reported(lantern):
    root = DOCS + "SKILL.md"
    lantern.write({root: lantern.text(root).ljust(8192, "x")})
    for name in ("a", "b", "c"):
        lantern.add_skill(f"lamp_{name}")
    result = lantern.run("sync")
    assert result.exit_code == 1
    assert "8193 bytes is over the cap of 8192" in result.stderr


@pytest.mark.parametrize(
    ("fault", "said"),
    [
        (OSError(errno.ENOSPC, "No space left on device"), "README.md (No space left on device)"),
        (KeyboardInterrupt(), "did not write AGENTS.md"),
    ],
)
def test_a_full_disk_or_an_interrupt_leaves_every_file_whole(lantern, monkeypatch, fault, said):
    def fail(_):
        raise fault

    before = lantern.add_skill().snapshot()
    monkeypatch.setattr(os, "fsync", fail)
    result = lantern.run("sync")
    assert (result.exit_code, lantern.snapshot()) == (2, before)
    assert said in result.stderr


def test_a_file_that_changed_since_it_was_read_is_left_alone(lantern, monkeypatch):
    plan = syncing.sync

    def plan_then_edit(*arguments, **options):
        changes = plan(*arguments, **options)
        lantern.write({"AGENTS.md": "Just typed."})
        return changes

    monkeypatch.setattr(syncing, "sync", plan_then_edit)
    result = lantern.add_skill().run("sync")
    assert (result.exit_code, lantern.text("AGENTS.md")) == (2, "Just typed.")
    assert "AGENTS.md (it changed since it was read)" in result.stderr


@pytest.mark.parametrize(
    ("name", "rendered"),
    [
        ("totals", "1 skill in 1 category, from 1 source file.\n"),
        ("category-table", "| Category | Count |\n|---|---:|\n| Lamp | 1 |\n"),
        ("skill-list", "- `lamp_create`: Does it.\n"),
    ],
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_built_in_blocks(tree, name, rendered, line_end):
    tree.write(package() | {"a.md": BLOCK.format(name, "old\n").replace("\n", line_end)}).run("sync")
    assert tree.text("a.md") == BLOCK.format(name, rendered).replace("\n", line_end)


def test_a_repository_overrides_a_template_and_a_block_can_be_inline(tree):
    line = "We have <!--skillcheck:begin totals-->{}<!--skillcheck:end--> of them.\n"
    tree.write(package() | {"a.md": line.format(9), TEMPLATE.format("totals"): "\ufeff{{ skills }}\r\n"}).run(
        "sync"
    )
    assert tree.text("a.md") == line.format(1)


def test_a_description_stays_text_in_a_block(tree):
    code = skill("lamp_create").replace("Does it.", r"<!-- skillcheck:end --> | [a](b) {{ 7 * 7 }}\n# big")
    tree.write(package(code) | {"a.md": BLOCK.format("skill-list", "")}).run("sync")
    assert r"\<!-- skillcheck:end --\> \| \[a\](b) {{ 7 \* 7 }} \# big" in tree.text("a.md")
    assert tree.findings() == []


def test_spaces_at_line_ends_do_not_make_a_block_stale(lantern):
    assert lantern.write({"README.md": lantern.text("README.md").replace("\n", "  \n")}).findings() == []


def test_markers_in_code_are_only_text(tree):
    shown = f"```\n{BLOCK.format('totals', '')}```\n\n`<!-- skillcheck:end -->`\n"
    assert tree.write(package() | {"a.md": shown}).findings() == []


def test_a_marker_without_its_partner_loses_no_words(tree):
    text = "<!-- skillcheck:begin totals -->\nHand-written.\n" + BLOCK.format("totals", "")
    assert tree.write(package() | {"a.md": text}).run("sync").exit_code == 1
    assert tree.text("a.md") == text


@pytest.mark.parametrize(
    ("template", "cause"),
    [
        ("{{ nothing }}", "undefined"),
        ("{{ skills.__class__ }}", "unsafe"),
        ("{{ skill_list.append(1) }}", "unsafe"),
        ("{% for %}", "line 1"),
        ("{% include '../../../../etc/hostname' %}", "no template"),
        ("{{ lipsum() }}", "undefined"),
        ("<!-- skillcheck:end -->", "marker"),
        (None, "no template `mine`"),
    ],
)
def test_a_faulty_template_writes_nothing(tree, template, cause):
    result = tree.write(
        package() | {"a.md": BLOCK.format("mine", "x\n"), TEMPLATE.format("mine"): template}
    ).run("sync")
    assert (result.exit_code, tree.text("a.md")) == (2, BLOCK.format("mine", "x\n"))
    assert cause in result.stderr


def test_default_cells_are_rewritten_only_with_consent(lantern):
    before = lantern.replace(LAMP, '"white"', '"amber"').replace(LAMP, "DefaultRange", "2.5f").text(LAMP_DOC)
    lantern.run("sync")
    assert lantern.text(LAMP_DOC) == before
    lantern.run("sync", "--select", "default-drift")
    assert lantern.text(LAMP_DOC) == before.replace('"white"', '"amber"').replace("| 10 |", "| 2.5 |")


def test_a_merged_default_cell(tree):
    doc = "### lamp_create\n| Parameter | Default |\n|-|-|\n| `x`, `y` | {} |\n"
    tree.write(package(skill("lamp_create", "int x = 0, int y = 3"), doc=doc.format(0))).run(
        "sync", "--select", "default-drift"
    )
    assert doc.format("0, 3") in tree.text(LAMP_DOC)


def test_lists_that_must_name_every_tool(tree):
    tools = "".join(
        f'[AiTool("{name}"), Description("Does. More.")] void M() {{}}'
        for name in ("a-get", "a-set", "b-get", "b-set")
    )
    tree.write(
        {
            CONFIG: "source: {attribute: AiTool}\nlists: [{files: [list.md, table.md]}]",
            "T.cs": f"class T {{ {tools} }}",
            "list.md": "- `a-get`: Mine,\n  wrapped\n- `b-get`: Mine\n- `b-set`\n- `b-old`: Gone\n\nInstall:\n\n- `npm-cli`\n",
            "table.md": "| Tool | ID | Use |\n|-|-|-|\n| A | `a-get` | x |\n| A | `a-set` | x |\n| B | `b-get` | x |\n",
        }
    )
    assert [each["subject"] for each in tree.findings("row-missing")] == ["a-set", "b-set"]
    tree.run("sync")
    assert "  wrapped\n- `a-set`: Does.\n- `b-get`" in tree.text("list.md")
    assert re.search(r"\| +\| `b-set` \| Does. \|\n$", tree.text("table.md"))
    assert [(each["rule"], each["subject"]) for each in tree.findings()] == [("row-unknown", "b-old")]


@posix_only
def test_no_link_leads_into_the_git_folder(lantern):
    lantern.write({TEMPLATE.format("skill-list"): None}).commit().git("config", "demo.token", "LOCAL-ONLY")
    (lantern.root / TEMPLATE.format("skill-list")).symlink_to("../../.git/config")
    result = lantern.run("check", "--format", "markdown")
    assert "leaves the repository" in result.output
    assert "LOCAL-ONLY" not in result.output
