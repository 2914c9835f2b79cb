"""An answer depends on the files alone, whatever the cache holds."""

import os
import random
import re
import shutil
import signal
import subprocess
import sys

import pytest

from skillcheck.analysis import cache
from skillcheck.config import builtin

from support import CODE, CONFIG, LAMP, LAMP_DOC, MODULES


@pytest.mark.parametrize("folder", ["PACKAGE", "RULES", "TEMPLATES"])
def test_an_upgrade_starts_with_an_empty_cache(tmp_path, monkeypatch, folder):
    monkeypatch.setattr(builtin, folder, shutil.copytree(builtin.RULES, tmp_path / "installed"))
    monkeypatch.setattr(cache, "installation", cache.installation.__wrapped__)
    first = cache.Cache(str(tmp_path))
    first.put(b"key", b"facts")
    first.save()
    assert cache.Cache(str(tmp_path)).entries == {b"key": b"facts"}
    (tmp_path / "installed/hosts.yaml").write_text("newer")
    assert cache.Cache(str(tmp_path)).entries == {}


def test_a_run_without_memory_is_refused_and_saves_nothing(lantern, tmp_path, monkeypatch):
    def exhausted(*_):
        monkeypatch.setattr(cache.Cache, "save", lambda _: pytest.fail("it encodes the cache"))
        raise MemoryError

    monkeypatch.setenv("SKILLCHECK_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.setattr("skillcheck.claims.reading._claims_in", exhausted)
    refused = lantern.run("check")
    assert (refused.exit_code, "not enough memory" in refused.stderr) == (2, True)


def test_each_edit_gives_what_an_empty_cache_would(lantern):
    edits = [
        lambda: lantern.replace(LAMP, '"white"', '"amber"'),
        lambda: lantern.replace(CODE + "LampSkills.Items.cs", '"lamp_"', '"light_"'),
        lambda: lantern.replace(CODE + "LampSkills.Items.cs", '"light_"', '"lamp_"'),
        lambda: lantern.replace(LAMP_DOC, "# Lamps", "# Lamps\n\n### lamp_ghost"),
        lambda: lantern.write({MODULES + "decal/reference/decal_list.md": None}),
        lambda: lantern.replace(LAMP_DOC, "# Lamps", "# Lamps\n\n[Oil](oil.md)"),
        lambda: lantern.write({MODULES + "lamp/oil.md": "Use `lamp_oil`."}),
        lambda: lantern.add_skill("lamp_oil"),
        lambda: lantern.write({CONFIG: "rules: {ghost-skill: off}"}),
        lambda: lantern.replace(LAMP_DOC, "# Lamps", "<!-- skillcheck:ignore-file default-drift -->"),
    ]
    seen = [lantern.json("check")]
    for edit in edits:
        edit()
        seen.append(lantern.json("check"))
        assert seen[-1] == lantern.json("check", "--no-cache") != seen[-2]


def _change_at_random(tree, chance):
    texts = [path for path in tree.snapshot() if path.endswith((".cs", ".md"))]
    path = chance.choice(sorted(texts))
    text = tree.text(path)
    names = re.findall(r"\b[a-z]+_[a-z]+\b", text) or ["lamp_find"]
    old, new = chance.choice(names), chance.choice(["lamp_oil", "Lamp_Find", "lamp-find", *names])
    folder, _, name = path.rpartition("/")
    changes = [
        {path: text.replace(old, new)},
        {path: text.replace(old, new, 1)},
        {path: None},
        {path: None, f"{folder}/a{name}".lstrip("/"): text},
        {f"{folder}/{old}.md".lstrip("/"): f"Use `{new}`, and see [this]({name})."},
    ]
    tree.write(chance.choice(changes))


@pytest.mark.parametrize("seed", range(4))
def test_what_one_command_leaves_in_the_cache_changes_no_answer_of_another(lantern, seed):
    chance = random.Random(seed)
    commands = [("check",), ("check", "--since", "HEAD"), ("sync", "--all", "--diff")]
    lantern.commit()
    for _ in range(8):
        _change_at_random(lantern, chance)
        command = chance.choice(commands)
        outputs = (lantern.run(*command, *options).output for options in ([], ["--no-cache"]))
        warm, cold = (re.sub(r"guid: \w+", "a fresh guid", each) for each in outputs)
        assert warm == cold


SLOW_WORK = """
import os, sys, time
from skillcheck.analysis import workers
from skillcheck.cli import main
def work(*_):
    os.write(1, b"%d\\n" % os.getpid())
    time.sleep(60)
workers._work, workers._WORTH_WORKERS, workers.spare_cores = work, 0, lambda: 1
main()
"""


@pytest.mark.skipif(sys.platform != "linux", reason="only a forked worker keeps the slow work")
@pytest.mark.parametrize(("sign", "code"), [(signal.SIGINT, 130), (signal.SIGTERM, -signal.SIGTERM)])
def test_no_worker_outlives_its_parent(lantern, sign, code):
    command = [sys.executable, "-c", SLOW_WORK, "check", "--no-cache", lantern.root]
    parent = subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    assert len({parent.stdout.readline(), parent.stdout.readline()}) == 2
    os.kill(parent.pid, sign)
    # The pipes close only when the worker has gone too.
    assert (*parent.communicate(timeout=20), parent.returncode) == (b"", b"", code)
