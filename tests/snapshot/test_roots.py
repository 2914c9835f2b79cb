"""Where a repository starts."""

import pytest

from skillcheck.snapshot import roots

from support import CONFIG, posix_only


@pytest.mark.parametrize(
    ("paths", "is_marked"),
    [
        ([CONFIG], True),
        ([".git/HEAD"], True),
        (["ProjectSettings/ProjectVersion.txt"], True),
        (["Assets/a.cs", "ProjectSettings/a.asset"], True),
        (["Assets/a.cs"], False),
        (["ProjectSettings/a.asset"], False),
    ],
)
def test_what_marks_a_root(tree, paths, is_marked):
    assert roots.is_marked(tree.write(dict.fromkeys(paths, "")).root) == is_marked


@posix_only
def test_a_linked_configuration_is_not_read_ahead_of_the_listing(tree):
    tree.write({"real.yaml": "exclude: [a]"})
    (tree.root / CONFIG).symlink_to("real.yaml")
    assert roots.config_in(tree.root) == b""


def test_the_folders_above_a_root_are_named_from_the_top_of_its_repository(tree):
    tree.write({".claude/skills/a/b/c/d/e/SKILL.md": ""}).commit()
    assert roots.folders_above(tree.root / ".claude/skills/a/b/c/d/e") == ".claude/skills/a/b/c/d/e/"
