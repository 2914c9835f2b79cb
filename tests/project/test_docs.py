"""The manual against the tool. SKILLCHECK_UPDATE_DOCS=1 rewrites what is generated."""

import os
import re
import shlex
import shutil
from typing import get_args

import msgspec
import pytest
import yaml

from skillcheck.config import hosts, schema
from skillcheck.model import limits

from support import CHECKOUT, CONFIG, EXAMPLES, Tree, package, run

DOCS = CHECKOUT / "docs"
PAGES = {path.name: path for path in (CHECKOUT / "README.md", *DOCS.glob("*.md"))}
OF_KEYS = ["configuration.md", "generated-text.md", "tools.md", "unity-skills-keys.md"]
# The comment names an example and, if it is to be changed first, a file, an old text and a new one.
SHOWN = re.compile(r"(<!-- output: (.*) -->\n```console\n)((?s:.*?))(?=^```$)", re.MULTILINE)


def text_of(name):
    return PAGES[name].read_text(encoding="utf-8")


def assert_is(path, expected):
    if os.environ.get("SKILLCHECK_UPDATE_DOCS"):
        path.write_text(expected, encoding="utf-8", newline="\n")
    assert path.read_text(encoding="utf-8") == expected


def keys_of(kind):
    if isinstance(kind, type) and issubclass(kind, schema.Section):
        for field in msgspec.structs.fields(kind):
            yield from (field.name, *keys_of(field.type))
    for inner in get_args(kind):
        yield from keys_of(inner)


def test_the_rules_page_is_generated():
    assert_is(DOCS / "rules.md", run("explain", "--format", "markdown").stdout)


@pytest.mark.parametrize("name", [name for name in PAGES if "```console" in text_of(name)])
def test_shown_output_is_generated(name, tmp_path, monkeypatch):
    def transcript(block):
        example, *change = yaml.safe_load(block[2])
        tree = Tree(shutil.copytree(EXAMPLES / example, tmp_path / str(block.start())))
        if "HEAD" in block[3]:
            tree.commit()
        if change:
            tree.replace(*change)
        monkeypatch.chdir(tree.root)
        commands = re.findall(r"(?m)^\$ skillcheck (.*)", block[3])
        return block[1] + "\n".join(
            f"$ skillcheck {each}\n{run(*shlex.split(each)).output}" for each in commands
        )

    expected, blocks = SHOWN.subn(transcript, text_of(name))
    assert blocks == expected.count("```console")
    assert_is(PAGES[name], expected)


@pytest.mark.parametrize(
    "sample",
    re.findall(r"(?s)```yaml\n(.*?)```", "".join(map(text_of, OF_KEYS))),
    ids=lambda sample: sample.partition(":")[0],
)
def test_a_shown_configuration_is_valid(tree, sample):
    result = tree.write(package() | {CONFIG: sample}).run("hosts")
    assert (result.exit_code, result.stderr) == (0, "")


@pytest.mark.parametrize(
    ("kind", "pages"),
    [(schema.Config, OF_KEYS), (hosts.HostTable, ["hosts.md"])],
)
def test_every_key_is_documented(kind, pages):
    shown = re.findall(r"`+[^`]+`+|(?m:^## .*)", "".join(map(text_of, pages)))
    assert set(keys_of(kind)) - set(re.findall(r"\w+", " ".join(shown))) <= {"line", "lines"}


def test_the_hosts_page_gives_the_observed_versions(game):
    for host, version in game.json("hosts")["observed_on"].items():
        assert f"| `{host}` | {version} |" in text_of("hosts.md")


@pytest.mark.parametrize("name", [name for name in vars(limits) if name.isupper() and name != "MIB"])
def test_every_limit_is_stated(name):
    value = getattr(limits, name)
    stated = f"{value // limits.MIB:,} MiB" if value % limits.MIB == 0 else f"{value:,}"
    assert re.search(rf"\| {stated}\b[^|]*\| `{name}` \|", text_of("performance.md"))
