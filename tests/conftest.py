import os
import shutil

import pytest
from hypothesis import HealthCheck, settings

from scene import Scene
from support import EXAMPLES, Tree

settings.register_profile(
    "quick", derandomize=True, deadline=None, max_examples=60, suppress_health_check=[*HealthCheck]
)
settings.register_profile("fuzz", deadline=None, max_examples=60_000, suppress_health_check=[*HealthCheck])
settings.load_profile(os.environ.get("SKILLCHECK_PROFILE", "quick"))


@pytest.fixture(autouse=True)
def own_environment(tmp_path_factory, monkeypatch):
    for name in [name for name in os.environ if name.startswith(("GIT_", "GITHUB_"))]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    monkeypatch.setenv("SKILLCHECK_CACHE_DIR", str(tmp_path_factory.getbasetemp() / "cache"))
    monkeypatch.setenv("SKILLCHECK_DEBUG", "1")


@pytest.fixture
def tree(tmp_path):
    return Tree(tmp_path / "repo")


@pytest.fixture
def repo(tmp_path, monkeypatch):
    scene = Scene(tmp_path / "repo")
    monkeypatch.chdir(scene.root)
    return scene


@pytest.fixture
def lantern(tmp_path):
    """A copy of the bundled example, which is clean and has the layout of release 2.9.0."""
    return Tree(shutil.copytree(EXAMPLES / "lantern", tmp_path / "lantern"))


@pytest.fixture
def game(tmp_path):
    return Tree(shutil.copytree(EXAMPLES / "unity-project", tmp_path / "game"))
