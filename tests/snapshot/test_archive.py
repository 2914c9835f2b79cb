"""A .unitypackage is checked, and never written."""

import io
import tarfile

import pytest

from skillcheck.model import limits
from skillcheck.model.errors import Unreadable
from skillcheck.snapshot.archive import Archive

from support import page, run


@pytest.fixture
def export(tmp_path):
    def write(assets):
        path = tmp_path / "kit.unitypackage"
        with tarfile.open(path, "w:gz") as tar:
            for number, (name, text) in enumerate(assets.items()):
                for part, data in {"pathname": name, "asset": text, "preview.png": "image"}.items():
                    entry = tarfile.TarInfo(f"{number}/{part}")
                    entry.size = len(data)
                    tar.addfile(entry, io.BytesIO(data.encode()))
        return path

    return write


def test_only_the_start_of_an_asset_that_is_no_text_is_kept(export, monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 6000)
    sizes = {"binary": ("\0", 7000), "scene": ("%YAML", 7000), "text": ("a", 5000), "large": ("a", 7000)}
    archive = Archive(export({name: start.ljust(size) for name, (start, size) in sizes.items()}))
    assert [len(archive.read(name)) for name in ("binary", "scene", "text")] == [4096, 4096, 5000]
    with pytest.raises(Unreadable, match="larger than"):
        archive.read("large")


@pytest.mark.parametrize(
    "command, reason",
    [
        (["sync"], "cannot be rewritten"),
        (["init"], "cannot have a configuration"),
        (["check", "--write-baseline"], "cannot have a baseline"),
        (["check", "--since", "HEAD"], "has no revisions"),
    ],
)
def test_what_needs_a_working_tree_is_refused(export, command, reason):
    result = run(*command, export({"Assets/lamp/SKILL.md": page()}))
    assert (result.exit_code, reason in result.stderr) == (2, True)


def test_what_the_export_lacks_is_said_to_be_missing_from_it(export):
    skill = page("Read assets/a.png, src/b.py and data/c.txt.", header="tools:\n- Kit.Lost\n")
    output = run("check", export({"Assets/lamp/SKILL.md": skill, "Assets/lamp/data/d.txt": "x"})).output
    assert "warning[missing-resource]: `assets/a.png` is not in the export" in output
    assert "error[missing-resource]: `data/c.txt` is not in the export" in output
    assert "`src/b.py`" not in output
    assert "skillcheck sync" not in output


@pytest.mark.parametrize("needs, is_reported", [("com.unity.timeline", True), ("com.acme.kit", False)])
def test_a_tool_may_come_from_a_package_that_the_skill_needs(export, needs, is_reported):
    skill = page(header=f"tools:\n  - Kit.Lost\nrequired_packages:\n  {needs}: 1.0.0\n")
    output = run("check", export({"Assets/lamp/SKILL.md": skill})).output
    assert ("no script in the export declares the tool `Kit.Lost`" in output) == is_reported
