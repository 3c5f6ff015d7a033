import csv
from dataclasses import replace

import pytest

from benchmarks.wide import __main__ as wide
from benchmarks.wide.calls import not_timed, read_calls
from benchmarks.wide.timing import functions_of
from pyimpl import r
from pyimpl.runtime.registry import FUNCTIONS


def test_every_function_is_timed_or_has_a_reason(session):
    timed = set(functions_of(session, read_calls()[1]).values())
    assert timed <= FUNCTIONS.keys()
    assert not_timed(timed).get("") is None


def test_a_function_is_timed_at_three_sizes(tmp_path, capsys):
    path = tmp_path / "wide.csv"
    assert wide.main(["toupper", "--csv", str(path)]) == 0
    assert "toupper(s)" in capsys.readouterr().out
    rows = list(csv.DictReader(path.read_text().splitlines()))
    assert [(row["n"], row["verdict"]) for row in rows] == [
        (n, "identical") for n in ("100", "5000", "50000")
    ]


def test_a_wrong_answer_fails_the_run(monkeypatch, capsys):
    monkeypatch.setitem(FUNCTIONS, "toupper", replace(FUNCTIONS["toupper"], function=r.tolower))
    assert wide.main(["toupper"]) == 1
    assert "toupper(s) at n = 50,000: different" in capsys.readouterr().out


def test_an_unknown_name_is_refused(capsys):
    with pytest.raises(SystemExit):
        wide.main(["nothing"])
    assert "no call of nothing" in capsys.readouterr().err
