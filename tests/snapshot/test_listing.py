"""Which files a snapshot has, and where its root is."""

import pytest

from skillcheck.analysis.opening import Opener
from skillcheck.checks import RULES
from skillcheck.model import limits
from skillcheck.model.errors import Unreadable
from skillcheck.snapshot import globs
from skillcheck.snapshot.disk import Disk
from skillcheck.snapshot.revision import Revision
from skillcheck.snapshot.watching import Watch

from support import Tree, posix_only


def empty(*paths):
    return dict.fromkeys(paths, "")


def test_a_walk_leaves_out_what_programs_write(tree):
    kept = ["A/Assets/a", "B/ProjectSettings/a", "docs/Library/a", "pyvenv.cfg"]
    tree.write(empty(*kept, "Library/a", "A/Temp/a", "B/Logs/a", "env/pyvenv.cfg", "src/obj/a"))
    assert Disk(tree.root).paths == kept


def test_what_git_ignores_counts_if_it_is_the_configuration_or_is_asked_for(tree):
    tree.write(
        {".gitignore": "out\n.skillcheck.yaml\n*.log"} | empty("out/a", "out/deep/b", "src/a.log", "src/a")
    )
    tree.write(empty(".skillcheck.yaml")).commit()
    usual = {".gitignore", ".skillcheck.yaml", "src/a"}
    assert set(Disk(tree.root).paths) == set(Disk(tree.root, "src").paths) == usual
    assert set(Disk(tree.root, "out/deep").paths) == usual | {"out/deep/b"}
    assert set(Disk(tree.root, "out/a").paths) == usual | {"out/a", "out/deep/b"}


def test_a_repository_inside_another_is_not_entered(tree):
    tree.write(empty("a")).commit()
    Tree(tree.root / "inner").write(empty("b")).commit()
    assert Disk(tree.root).opaque == {"inner"}


@pytest.fixture
def with_submodule(tree, tmp_path):
    other = Tree(tmp_path / "other").write(
        {"B.cs": 'class B { [Tool("b")] void M() { } }', "kit/SKILL.md": ""}
    )
    tree.write(
        {".skillcheck.yaml": "source: {attribute: Tool}", "A.cs": 'class A { [Tool("a")] void M() { } }'}
    )
    tree.commit().git("submodule", "add", other.commit().root, "lib")
    return tree.commit()


def test_a_submodule_is_listed_while_it_is_checked_out(with_submodule):
    root = with_submodule.root
    assert "lib/B.cs" in set(Disk(root).paths) & set(Revision(root, "HEAD").paths)
    with_submodule.git("submodule", "deinit", "lib")
    assert Disk(root).submodules == Revision(root, "HEAD").submodules == {"lib": False}
    assert Revision(root, "HEAD").read("lib") == b""


def test_a_submodule_is_someone_elses_unless_a_setting_says_otherwise(with_submodule):
    assert with_submodule.findings("skill-rejected") == []
    with_submodule.write({".skillcheck.yaml": "packages: {own: lib}"})
    assert with_submodule.findings("skill-rejected")


@pytest.mark.parametrize(
    "settings, unknown",
    [
        ("source: {attribute: Tool}", {"skills", "skill_files"}),
        ("source: {attribute: Tool, exclude: lib/**}\nskill_files: {exclude: lib}", set()),
        ("source: {attribute: Tool, files: A.cs}", {"skill_files"}),
    ],
)
def test_a_submodule_that_is_absent_hides_only_what_could_be_in_it(with_submodule, settings, unknown):
    with_submodule.write({".skillcheck.yaml": settings}).git("submodule", "deinit", "lib")
    assert with_submodule.json("inventory")["unknown"].keys() & {"skills", "skill_files"} == unknown


@pytest.mark.parametrize(
    "glob, may_match",
    [("**/*.cs", True), ("a/*/*.cs", True), ("a/b/c/*.cs", True), ("c/**", False), ("a/*.cs", False)],
)
def test_whether_a_folder_may_hold_a_match(glob, may_match):
    assert globs.may_match_inside("a/b", glob) == may_match


@pytest.mark.parametrize(
    "glob, matches",
    [("a/", ["a/b.md", "a/c/b.md"]), ("a/{b,d}.md", ["a/b.md"]), ("**/*/b.md", ["a/b.md", "a/c/b.md"])],
)
def test_patterns(glob, matches):
    assert globs.select(["a/b.md", "a/c/b.md", "b.md"], glob) == matches


@posix_only
def test_links_lead_to_the_same_on_disk_and_in_a_revision(tree):
    tree.write({"docs/a.md": "text", ".gitignore": "secret", "secret": "token"})
    for name, target in {"file": "docs/a.md", "folder": "docs", "hidden": "secret"}.items():
        (tree.root / name).symlink_to(target)
    tree.commit()
    for snapshot in (Disk(tree.root), Revision(tree.root, "HEAD")):
        assert snapshot.links == {"file": "docs/a.md", "folder": "", "hidden": ""}
        assert snapshot.opaque == {"folder"}
        assert snapshot.digest("file") == snapshot.digest("docs/a.md")


def test_a_revision_refuses_a_file_over_the_limit_and_reads_on(tree, monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 3)
    revision = Revision(tree.write({"large": "1234", "small": "123"}).commit().root, "HEAD")
    with pytest.raises(Unreadable, match="larger than"):
        revision.read("large")
    assert revision.read("small") == b"123"


def test_a_sparse_checkout_reads_from_git_only_what_is_absent(tree):
    tree.write({"here": "old", "absent": "old"}).commit().git(
        "update-index", "--skip-worktree", "here", "absent"
    )
    disk = Disk(tree.write({"here": "new", "absent": None}).root)
    assert (disk.read("here"), disk.read("absent")) == (b"new", b"old")
    with pytest.raises(Unreadable, match="sparse"):
        disk.write("absent", b"old", b"new")


def test_a_read_only_file_is_not_written(tree):
    disk = Disk(tree.write({"a": "old"}).root)
    (tree.root / "a").chmod(0o444)
    with pytest.raises(Unreadable, match="read-only"):
        disk.write("a", b"old", b"new")


@pytest.mark.parametrize("converts, is_committed_as_saved", [("true", False), ("false", True)])
def test_crlf_that_git_takes_away_is_not_committed(tree, converts, is_committed_as_saved):
    tree.write({"run.sh": "echo\r\n"}).git("init")
    tree.git("config", "core.autocrlf", converts)
    assert Disk(tree.root).is_committed_as_saved("run.sh") == is_committed_as_saved


def test_a_watch_sees_an_empty_folder_fill(tree):
    (tree.root / "empty").mkdir()
    watch = Watch(Disk(tree.write(empty("a")).commit().root))
    tree.git("tag", "any")
    assert not watch.has_changed()
    tree.write(empty("empty/b"))
    assert watch.has_changed()


@pytest.mark.parametrize(
    "files, root",
    [
        ({}, ""),
        (empty("a/Assets/x"), ""),
        (empty("a/ProjectSettings/x"), ""),
        (empty("a/Assets/x", "a/ProjectSettings/x"), "a"),
        (empty("a/SkillsForUnity/Editor/Skills/x"), "a"),
        (empty("a/ProjectSettings/ProjectVersion.txt", ".skillcheck.yaml"), ""),
        (empty("../.skillcheck.yaml"), ""),
        ({".skillcheck.yaml": "exclude: [other]"}, ""),
        ({".skillcheck.yaml": "exclude: [a]"}, "a/b"),
        ({".skillcheck.yaml": "exclude: [a]", "a/ProjectSettings/ProjectVersion.txt": ""}, "a"),
    ],
)
def test_the_root_of_a_file(tree, files, root):
    tree.write(files | empty("a/b/file.md", ".git/HEAD"))
    assert Opener(RULES).root_of(tree.root / "a/b/file.md") == tree.root / root
