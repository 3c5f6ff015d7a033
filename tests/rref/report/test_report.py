import base64
import json
import math
from dataclasses import replace
from html.parser import HTMLParser

import pytest

from rref.comparison.result import IDENTICAL, Result, different
from rref.errors import CannotRun
from rref.report.html import OPEN_DIFFERENCES, write_report
from rref.report.json import report_data
from rref.report.judgement import Judgement
from rref.report.marking import SHOWN_LINES, mark_lines
from rref.report.terminal import summary_table

SAME = Judgement("cov", IDENTICAL, "cov(same)", "r.cov(x)", "[1] 1\n", "[1] 1\n")
CLOSE = replace(SAME, result=Result("close", 2e-15), r_code="cov(near)")
WRONG = Judgement("scale", different("[2]", "3, not 2"), "scale(bad)", "", "a\n2\n", "a\n3\n")
PLOT = replace(
    SAME, name="My plot", r_code="plot(x)", showcase=True, r_picture=b"one", python_picture=b"two"
)


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(path.read_text("utf-8"))

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))

    def handle_data(self, data):
        self.text += data


def test_the_table_counts_each_verdict_and_aligns_wide_names():
    unsupported = replace(WRONG, name="水质", status="unsupported")
    assert summary_table([WRONG, SAME, CLOSE, unsupported]).split("\n") == [
        "function  identical  close  equivalent  different  unsupported  worst error",
        "-" * 75,
        "cov               1      1           0          0            0      2.0e-15",
        "scale             0      0           0          1            0            -",
        "水质              0      0           0          0            1            -",
        "-" * 75,
        "total             1      1           0          1            1      2.0e-15",
    ]


@pytest.mark.parametrize("error", [math.inf, math.nan])
def test_json_is_strict_whatever_the_error(error):
    wrong = replace(WRONG, result=replace(WRONG.result, worst_error=error))
    data = json.loads(json.dumps(report_data([CLOSE, wrong], {"R": "4.5"}), allow_nan=False))
    assert data["ok"] is False
    assert data["total"] == {
        "identical": 0,
        "close": 1,
        "equivalent": 0,
        "different": 1,
        "worst_error": None,
    }
    assert data["functions"]["cov"]["worst_error"] == 2e-15
    assert data["cases"][1]["differences"] == [{"where": "[2]", "what": "3, not 2"}]


def test_differences_come_first_then_showcases_or_the_order_given(tmp_path):
    def order(**options):
        text = Page(write_report(tmp_path, "t", [SAME, PLOT, WRONG], {}, **options)).text
        assert "does not agree with R in 1 of 3" in text
        return sorted(["scale(bad)", "cov(same)", "plot(x)"], key=text.index)

    assert order() == ["scale(bad)", "plot(x)", "cov(same)"]
    assert order(in_order=True) == ["scale(bad)", "cov(same)", "plot(x)"]


def test_an_empty_report_claims_no_agreement(tmp_path):
    assert "Nothing was judged" in Page(write_report(tmp_path, "t", [], {})).text


def test_only_the_first_differences_start_open(tmp_path):
    tags = Page(write_report(tmp_path, "t", [WRONG] * 40 + [SAME], {})).tags
    assert sum("open" in attrs for _, attrs in tags) == OPEN_DIFFERENCES


def test_users_text_stays_text(tmp_path):
    text = '../"><u title="{{ 1 }}">a & b</u>'
    result = replace(different(text, text), notes=(text,))
    judgement = Judgement(
        text, result, text, text, text, text + "\udcff", b"1", b"2", True, text, text, text
    )
    page = Page(write_report(tmp_path / "report", text, [judgement], {text: text}, [text]))
    assert "u" not in {tag for tag, _ in page.tags}
    assert text + "\\udcff" in page.text
    assert [path.name for path in tmp_path.iterdir()] == ["report"]


def test_pictures_are_embedded_and_saved(tmp_path):
    tags = Page(write_report(tmp_path, "t", [PLOT, PLOT], {})).tags
    sources = {attrs["src"] for _, attrs in tags if "src" in attrs}
    assert sources == {
        "data:image/png;base64," + base64.b64encode(png).decode() for png in (b"one", b"two")
    }
    assert all(attrs.get("href", "#").startswith("#") for _, attrs in tags)
    assert {path.name: path.read_bytes() for path in tmp_path.glob("*.png")} == {
        "my-plot-r.png": b"one", "my-plot-r-2.png": b"one", "my-plot-python.png": b"two", "my-plot-python-2.png": b"two",
    }  # fmt: skip


def test_a_new_report_removes_only_its_own_unchanged_pictures(tmp_path):
    (tmp_path / "my-plot-r.png").write_bytes(b"the user's")
    write_report(tmp_path, "t", [PLOT], {})
    (tmp_path / "my-plot-python.png").write_bytes(b"retouched")
    write_report(tmp_path, "t", [PLOT], {})
    write_report(tmp_path, "t", [SAME], {})
    left = {
        path.name: path.read_bytes() for path in tmp_path.iterdir() if path.name != "index.html"
    }
    assert left == {"my-plot-r.png": b"the user's", "my-plot-python.png": b"retouched"}


def test_a_foreign_page_or_a_file_in_the_way_is_refused(tmp_path):
    page = tmp_path / "index.html"
    page.write_text("mine")
    with pytest.raises(CannotRun, match="not written by rref"):
        write_report(tmp_path, "t", [PLOT], {})
    with pytest.raises(CannotRun, match="is a file"):
        write_report(page / "below", "t", [PLOT], {})
    assert list(tmp_path.iterdir()) == [page]
    assert page.read_text() == "mine"


def test_an_added_line_marks_only_itself():
    assert mark_lines("a\nb\n", "a\nnew\nb\n") == (
        [("same", "a\nb\n")],
        [("same", "a\n"), ("differs", "new\n"), ("same", "b\n")],
    )


def test_a_difference_deep_in_a_long_text_is_shown():
    start = "same\n" * (SHOWN_LINES + 5000)
    runs, _ = mark_lines(start + "R\n", start + "Python\n")
    assert runs[1:] == [("omitted", "… lines not shown: 5,000\n"), ("differs", "R\n")]
