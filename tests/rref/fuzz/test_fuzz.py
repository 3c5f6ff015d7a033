import json

import numpy as np

import rref
from pyimpl.kernels import covariance
from rref.cli import main
from rref.fuzz.search import fuzz, targets_by_name


def test_every_target_agrees_on_a_few_examples(session):
    findings = [
        fuzz(session, targets, 15, seed=0) for targets in targets_by_name(session, []).values()
    ]
    assert [
        f"{f.disagreement.r_code}\n{f.disagreement.result}" for f in findings if f.disagreement
    ] == []


def test_a_planted_bug_is_found_and_printed_as_code_that_runs(session, monkeypatch, capsys):
    def one_pass(x, y, correlate):
        """The textbook formula, which is right except beside a large offset."""
        y = x if y is None else y
        with np.errstate(all="ignore"):
            sound = sound_pearson(x, y, correlate)[0]
            products = (x.T @ y - np.outer(x.sum(0), y.sum(0)) / len(x)) / (len(x) - 1)
            return np.where(np.abs(x).min(initial=np.inf) > 1e5, products, sound), None

    sound_pearson = covariance.pearson
    monkeypatch.setattr(covariance, "pearson", one_pass)
    assert main(["fuzz", "var", "--seed", "1", "--examples", "500", "--json"]) == 1
    found = json.loads(capsys.readouterr().out)["functions"]["var"]["disagreement"]
    *setup, call = found["python_code"].split("\n")
    scope = {}
    exec("\n".join(setup), scope)
    assert len(scope["x"]) <= 4
    assert not rref.compare(eval(call, scope), session.eval(found["r_code"])).ok
    monkeypatch.undo()
    assert rref.compare(eval(call, scope), session.eval(found["r_code"])).ok


def test_an_unknown_name_cannot_run(capsys):
    assert main(["fuzz", "covariance"]) == 2
    assert "cov" in capsys.readouterr().err
