"""Real commits under pre-commit, with the shipped hook definitions and the installed skillcheck."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from support import CHECKOUT, CODE, DOCS, LAMP, LAMP_DOC, MODULES, Tree, skill, source

MANIFEST = CHECKOUT / ".pre-commit-hooks.yaml"


def pre_commit(tree, *arguments):
    return subprocess.run(
        [sys.executable, "-m", "pre_commit", *arguments], cwd=tree.root, capture_output=True, check=True
    )


@pytest.fixture
def hooked(lantern, tmp_path, monkeypatch):
    monkeypatch.setenv("PRE_COMMIT_HOME", str(tmp_path / "pre-commit"))
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)

    def install(hook_id, *options):
        hooks = [
            each | {"language": "system", "args": [*options]}
            for each in yaml.safe_load(MANIFEST.read_text())
            if each["id"] == hook_id
        ]
        lantern.write(
            {".pre-commit-config.yaml": yaml.dump({"repos": [{"repo": "local", "hooks": hooks}]})}
        ).commit()
        pre_commit(lantern, "install")
        return lantern

    return install


def commit(tree):
    return tree.git("commit", "-am", "Change", check=False)


def test_the_manifest_is_valid(tree):
    assert pre_commit(tree, "validate-manifest", MANIFEST).returncode == 0


def test_a_commit_that_only_deletes_is_checked(hooked):
    tree = hooked("skillcheck")
    tree.git("rm", "-q", MODULES + "decal/reference/decal_list.md")
    result = commit(tree)
    assert (result.returncode, "broken-link" in result.stderr) == (1, True)


def test_an_untracked_source_does_not_make_a_commit_pass(hooked):
    tree = hooked("skillcheck").write({CODE + "LampSkills.More.cs": source(skill("lamp_blink"))})
    tree.run("sync")
    result = commit(tree)
    assert (result.returncode, "Run `skillcheck sync`" in result.stderr) == (1, True)


def test_the_sync_hook_fails_whenever_it_wrote(hooked):
    tree = hooked("skillcheck-sync").add_skill()
    assert commit(tree).returncode == 1
    assert "Skills-8" in tree.text("README.md")
    assert commit(tree).returncode == 0


def test_a_rename_is_stopped_until_the_docs_and_the_code_follow(hooked, lantern):
    client = DOCS + "scripts/client.py"
    lantern.replace(LAMP_DOC, '"white"', '"green"').write({client: 'call_skill("lamp_create")\n'})
    tree = hooked("skillcheck", "--since", "HEAD").replace(LAMP, '+ "create",', '+ "make",')
    assert "stale-name" in commit(tree).stderr
    tree.run("sync", "--all", "--since", "HEAD")
    assert "### lamp_make" in tree.text(LAMP_DOC)
    assert "client.py" in commit(tree).stderr
    assert commit(tree.replace(client, "lamp_create", "lamp_make")).returncode == 0


def test_a_linked_worktree(hooked, tmp_path):
    hooked("skillcheck").git("worktree", "add", "-q", tmp_path / "linked")
    linked = Tree(tmp_path / "linked")
    assert commit(linked.replace(LAMP, "using", "// Lamps.\nusing")).returncode == 0
    assert "count-drift" in commit(linked.add_skill()).stderr


def test_tracked_needs_git(lantern):
    assert "not in a git repository" in lantern.run("check", "--tracked").stderr


def test_ignored_files_are_not_seen_unless_asked_for(lantern):
    lantern.write({".gitignore": "scratch/\n", "scratch/x/SKILL.md": "broken"}).commit()
    assert lantern.findings() == []
    assert Tree(lantern.root / "scratch").rules() == ["skill-rejected"]
