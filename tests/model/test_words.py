"""Names, phrases and commands, as they are compared and written."""

from pathlib import Path

import pytest

from skillcheck.cli import output
from skillcheck.config import vocabulary
from skillcheck.model import escaping, names, phrases


@pytest.mark.parametrize(
    "name, style",
    {"a_b": "snake", "A_b": "mixed", "a-b": "kebab", "a.b": "dotted", "ab": "word", "Ab": "title", "aB": "humps", "A_B": "upper"}.items(),
)  # fmt: skip
def test_the_style_of_a_name(name, style):
    assert names.style_of(name) == style


@pytest.mark.parametrize(
    "name, known, meant",
    [("i_d", "id", "id"), ("size_max", "max_size", "max_size"), ("nmae", "name", "name"), ("scene_save", "scene_snap", None), ("scene_add", "scene_end", None)],
)  # fmt: skip
def test_a_name_is_suggested_only_if_it_is_likely(name, known, meant):
    assert names.likely_meant(name, [known]) == meant


@pytest.mark.parametrize(
    "wildcard, matches", [("a*d", True), ("a*c", False), ("b*d", False), ("a*c*", True), ("a*x*", False)]
)
def test_a_wildcard(wildcard, matches):
    assert names.matches_any(wildcard, ["abcd"]) == matches


@pytest.mark.parametrize(
    "text, ends_so", [("then use", True), ("abuse", False), ("x使用", True), ("please", False)]
)
def test_a_text_ends_with_a_whole_phrase(text, ends_so):
    assert vocabulary.ends_with(text, "tells_to_call") == ends_so


def test_of_phrases_that_overlap_the_longest_counts():
    assert vocabulary.spans("no parameters required, or none", "nothing") == [(0, 22), (27, 31)]


def test_plurals_and_ticks():
    assert phrases.counted(2, "category") == "2 categories"
    assert escaping.as_code("`a`") == "`` `a` ``"


@pytest.mark.parametrize(
    "system, path, written",
    [("posix", "-a", "./-a"), ("posix", "a b", "'a b'"), ("nt", "a b", '"a b"'), ("nt", "a~b", "a~b")],
)
def test_a_path_in_a_command_is_quoted_for_the_shell(monkeypatch, system, path, written):
    path = Path(path)
    with monkeypatch.context() as patch:
        patch.setattr(output, "os", type("System", (), {"name": system}))
        assert output.command("sync", path, None, []) == f"skillcheck sync {written}"
