"""Work is handed to workers once, and the cache keeps what can serve again."""

import pytest

from skillcheck.analysis import workers
from skillcheck.analysis.cache import Cache
from skillcheck.analysis.opening import Opener
from skillcheck.catalog.building import partial_catalog
from skillcheck.checks import RULES
from skillcheck.claims.reading import claims
from skillcheck.engine import gate
from skillcheck.engine.selection import Selection
from skillcheck.model import limits
from skillcheck.snapshot.disk import Disk
from skillcheck.snapshot.revision import Revision

from support import LAMP, LAMP_DOC


@pytest.fixture
def handed_out(lantern, monkeypatch):
    """Checks the example, and gives what the jobs were about, by the name of their value or reader."""
    cache = Cache()

    def check():
        subjects = {}

        def share(_, jobs):
            for asked in (job.work.keywords for job in jobs):
                reading = [(asked["reader"].function, asked["path"])] if "reader" in asked else []
                for name, *arguments in asked.get("questions", reading):
                    subjects.setdefault(name.split(".", 1)[1], set()).update(arguments)

        monkeypatch.setattr(workers, "share", share)
        gate.run(Opener(RULES).analyse(Disk(lantern.root), cache), Selection())
        return subjects

    return check


def test_an_empty_cache_hands_out_every_kind_of_work(handed_out):
    jobs = handed_out()
    assert LAMP in jobs["catalog.per_file.declared_in"] & jobs["outline.read"]
    assert LAMP_DOC in jobs["claims.reading.claims"] & jobs["engine.units.of_page"]
    assert jobs["engine.units.of_skill_files"] == jobs["analysis.skills.catalogues.summaries"] == {"0"}
    assert "claims.ghosts.background" in jobs


def test_a_full_cache_hands_out_none(handed_out):
    handed_out()
    assert handed_out() == {}


def test_an_edited_document_is_all_that_is_read_again(handed_out, lantern):
    handed_out()
    lantern.replace(LAMP_DOC, "Object name", "Its name")
    jobs = handed_out()
    assert jobs["engine.units.of_page"] == {LAMP_DOC}
    assert "catalog.per_file.declared_in" not in jobs


def test_a_new_file_has_no_tool_or_document_read_again(handed_out, lantern):
    handed_out()
    lantern.write({"notes.txt": "Buy oil."})
    assert not handed_out().keys() & {"catalog.per_file.declared_in", "claims.reading.claims"}


def test_a_new_tool_has_only_the_documents_that_name_it_read_again(handed_out, lantern):
    lantern.replace(LAMP_DOC, "# Lamps", "# Lamps\n\nUse `lamp_blink`.")
    handed_out()
    lantern.add_skill("lamp_blink")
    assert handed_out()["claims.reading.claims"] == {LAMP_DOC}


@pytest.mark.parametrize(
    "cores, shares, is_shared", [(1, [1, 1], True), (0, [1, 1], False), (1, [9, 0.5], False)]
)
def test_workers_start_only_where_they_pay(monkeypatch, cores, shares, is_shared):
    started = []
    monkeypatch.setattr(workers, "spare_cores", lambda: cores)
    monkeypatch.setattr(workers, "_share", lambda *arguments: started.append(arguments))
    workers.share(None, [workers.Job(print, share * workers._WORTH_WORKERS) for share in shares])
    assert bool(started) == is_shared


def test_the_oldest_of_what_no_longer_serves_goes_first():
    cache = Cache()
    cache.entries = dict.fromkeys([b"live", b"oldest", b"old", b"recent"], bytes(limits.MIB))
    cache.put(b"new", b"")
    cache.trim(lambda key: key == b"live")
    assert list(cache.entries) == [b"live", b"old", b"recent", b"new"]


def test_a_revision_borrows_what_the_disk_has_worked_out(lantern):
    lantern.commit()
    lantern.replace(LAMP_DOC, "Object name", "Its name")
    present = Opener(RULES).analyse(Disk(lantern.root), Cache())
    gate.run(present, Selection())
    past = present.of(Revision(lantern.root, "HEAD"))
    assert past.knows(partial_catalog.asked())
    assert not past.knows(claims.asked(LAMP_DOC))


@pytest.mark.parametrize("tidy", ["save", "forget_the_unused"])
def test_tidying_the_cache_keeps_all_that_the_files_gave(lantern, monkeypatch, tidy):
    def checked():
        analysis = Opener(RULES).analyse(Disk(lantern.root), cache)
        gate.run(analysis, Selection())
        return analysis

    cache = Cache()
    checked().save()
    cache.entries[b"of another branch"] = bytes(3 * limits.MIB)
    lantern.replace(LAMP_DOC, "Object name", "Its name")
    getattr(checked(), tidy)()
    assert b"of another branch" not in cache.entries
    checked()
    assert cache.added == {}
