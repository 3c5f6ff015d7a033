"""Marking where R disagrees with R, on made-up judgements."""

import pytest

from rref.comparison.result import IDENTICAL, different
from rref.conformance import r_versions
from rref.conformance.r_versions import across_versions
from rref.report.judgement import R_DIFFERS, Judgement

WRONG = different("[1]", "Python has 1, R has 2")


@pytest.fixture(autouse=True)
def known(tmp_path, monkeypatch):
    monkeypatch.setattr(r_versions, "LIST", tmp_path / "r_differences.txt")
    r_versions.LIST.write_text("# A heading\n4.3\tknown(); f()\n")


def judged(code, results, listed=True):
    runs = {v: [Judgement("f", result, code, "", "", "")] for v, result in results.items()}
    return across_versions(runs, listed)


def test_a_listed_difference_is_marked_and_passes():
    older, followed = judged("known()\nf()", {"4.3.3": WRONG, "4.5.3": IDENTICAL})
    assert (older.verdict, older.r_label, older.result.ok) == (R_DIFFERS, "R 4.3.3", True)
    assert "Python has 1, R has 2" in str(older.result)
    assert (followed.verdict, followed.r_label) == ("identical", "R 4.5.3")


@pytest.mark.parametrize(("code", "version"), [("other()", "4.3.3"), ("known()\nf()", "4.4.3")])
def test_a_difference_that_the_list_lacks_makes_it_stale(code, version):
    older, _ = judged(code, {version: WRONG, "4.5.3": IDENTICAL})
    assert older.verdict == "different"
    assert "stale: it lacks this case" in str(older.result)


@pytest.mark.parametrize("others", [{}, {"4.5.3": IDENTICAL}])
def test_a_listed_case_that_agrees_makes_it_stale(others):
    older = judged("known()\nf()", {"4.3.3": IDENTICAL, **others})[0]
    assert older.verdict == "different"
    assert "stale: R 4.3.3 agrees here" in str(older.result)


@pytest.mark.parametrize("listed", [True, False])
def test_nothing_is_excused_where_the_followed_r_disagrees_too(listed):
    rows = judged("known()\nf()", {"4.3.3": WRONG, "4.5.3": WRONG}, listed)
    assert [row.result for row in rows] == [WRONG, WRONG]


def test_without_the_followed_r_only_the_list_excuses():
    assert judged("known()\nf()", {"4.3.3": WRONG})[0].verdict == R_DIFFERS
    assert judged("other()", {"4.3.3": WRONG})[0].result == WRONG
    assert judged("known()\nf()", {"4.3.3": WRONG}, listed=False)[0].result == WRONG


@pytest.mark.parametrize(("version", "listed"), [("4.3.3", False), ("4.6.0", True)])
def test_where_no_list_applies_the_followed_r_decides(version, listed):
    assert judged("other()", {version: WRONG, "4.5.3": IDENTICAL}, listed)[0].verdict == R_DIFFERS
