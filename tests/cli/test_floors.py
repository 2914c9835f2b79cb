import json
import re
import tracemalloc

import pytest

from support import FLOORS, run

PREFIX = "Lantern.Tests.OptionalPackages.DecalSkillsLiveTests."


def case(name, result="Passed", inside=""):
    return f'<test-case fullname="{PREFIX}{name}" result="{result}">{inside}</test-case>'


def results(*cases):
    return f'<test-run><test-suite result="Passed" fullname="{PREFIX}Suite">{"".join(cases)}</test-suite></test-run>'


def floors(tree, *paths, lane="6000", format="json"):
    return run(
        "floors",
        *(tree.root / path for path in paths),
        "--lane",
        lane,
        "--root",
        tree.root,
        "--format",
        format,
    )


def test_the_table(lantern):
    result = floors(lantern, "results.xml", format="text")
    assert (result.exit_code, result.stdout.split()[:7]) == (
        0,
        ["module", "passed", "floor", "Decal", "3", "3", "ok"],
    )


def test_only_passed_cases_of_the_prefix_count(lantern):
    other = case("A").replace("LiveTests.", "LiveTestsToo.")
    lantern.write({"r.xml": results(case("A"), case("B", "Failed"), case("C", "Inconclusive"), other)})
    result = floors(lantern, "r.xml")
    assert (result.exit_code, json.loads(result.stdout)["floors"][0]["passed"]) == (1, 1)


def test_a_case_in_two_files_counts_once_and_a_folder_stands_for_its_files(lantern):
    lantern.write(
        {
            "out/a.xml": results(case("A"), case("B", "Failed")),
            "out/b.XML": results(case("A"), case("B")),
            "out/log.txt": "x",
        }
    )
    assert json.loads(floors(lantern, "out").stdout)["floors"][0]["passed"] == 2


@pytest.mark.parametrize(
    "cases",
    [
        [case("A", "Skipped", "<reason><message><![CDATA[URP is\n absent]]></message></reason>")],
        [
            case(
                "A",
                "Skipped",
                '<properties><property name="_SKIPREASON" value="URP is absent"/></properties>',
            )
        ],
        ["<reason><message>URP is absent</message></reason>", case("A", "Skipped")],
    ],
)
def test_the_skip_reason_is_given(lantern, cases):
    (finding,) = json.loads(floors(lantern.write({"r.xml": results(*cases)}), "r.xml").stdout)["findings"]
    assert (finding["rule"], finding["path"], finding["line"]) == ("floor-not-met", FLOORS, 3)
    assert finding["message"] == "Decal passed 0 tests, under its floor of 3 (1 skipped: URP is absent)"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_files_as_windows_saves_them(lantern, encoding):
    lantern.write(
        {
            "r.xml": results(case("A"), "\r\n").encode(encoding),
            FLOORS: "\ufeff" + lantern.text(FLOORS).replace("\n", "\r\n"),
        }
    )
    assert floors(lantern, "r.xml", lane="2022").exit_code == 0


@pytest.mark.parametrize(
    ("files", "lane", "cause"),
    [
        ({}, "2019", "its lanes are 6000, 2022"),
        ({FLOORS: '{"6000": {}}'}, "6000", "is empty"),
        ({FLOORS: '{"6000": {'}, "6000", "not valid JSON"),
        ({FLOORS: None}, "6000", "no floors file"),
        ({"results.xml": results(case("A"))[:-30]}, "6000", "truncated"),
        ({"results.xml": "<test-results/>"}, "6000", "not NUnit 3"),
        ({"results.xml": ""}, "6000", "not XML"),
        ({"results.xml": '<!DOCTYPE a [<!ENTITY b "c">]><test-run/>'}, "6000", "DOCTYPE"),
        ({"results.xml": None}, "6000", "cannot read"),
    ],
)
def test_what_cannot_be_judged(lantern, files, lane, cause):
    result = floors(lantern.write(files), "results.xml", lane=lane)
    assert result.exit_code == 2
    assert cause in result.stderr


def test_results_are_streamed(lantern):
    lantern.write(
        {"r.xml": results(*(case(f"A{n}", inside=f"<output>{'x' * 2**20}</output>") for n in range(30)))}
    )
    tracemalloc.start()
    exit_code = floors(lantern, "r.xml").exit_code
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (exit_code, peak < 15 * 2**20) == (0, True)


def test_a_floor_may_be_written_with_a_decimal_point(lantern):
    floors = re.sub(r'("min": \d+)', r"\1.0", lantern.text(FLOORS))
    assert ".0" in floors
    assert lantern.write({FLOORS: floors}).findings() == []
