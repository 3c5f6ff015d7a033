"""Constrained ordination and dissimilarities."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from pyimpl.values.indexing import replace_field
from pyimpl.values.na import Array
from pyimpl.values.structure import shaped
from pyimpl.values.value import NULL, Value
from pyimpl.vegan.eigenvals import amount, part
from rref.comparison.numbers import EPSILON, Tolerance
from rref.comparison.places import Path
from rref.comparison.result import Result
from rref.comparison.verdict import judge
from rref.conformance.bounds import Rule, within


def _rda(arguments: Mapping[str, Any], actual: Value, expected: Value) -> Result:
    notes = []
    noise: dict[Path, Array | float] = {}
    for stage in ("pCCA", "CCA"):
        ours, theirs = part(actual, stage, "QR"), part(expected, stage, "QR")
        if theirs.is_null or part(ours, "qr").dim != part(theirs, "qr").dim:
            continue
        noise |= _qr_noise(stage, theirs)
        noise[stage, "tot.chi"] = 64 * EPSILON * amount(expected, "tot.chi")
        if (rank := int(amount(theirs, "rank"))) < len(part(theirs, "pivot")):
            patched = replace_field(part(actual, stage), "QR", _with_tail(ours, theirs, rank))
            actual = replace_field(actual, stage, patched)
            notes.append(f"up to the reflections of aliased columns in ${stage}$QR")
    result = judge(actual, expected, Tolerance(noise=noise))
    if result.ok and notes:
        return replace(result, verdict="equivalent", notes=(*result.notes, *notes))
    return result


def _qr_noise(stage: str, decomposition: Value) -> dict[Path, Array | float]:
    """A column of the triangle is right to epsilon times its length, and so is its mean."""
    factors = shaped(part(decomposition, "qr"))
    unit = 64 * len(factors) * EPSILON
    lengths = np.linalg.norm(np.triu(factors), axis=0)
    means = unit * lengths[np.argsort(part(decomposition, "pivot").data)]
    upper = ~np.tri(len(factors), factors.shape[1], k=-1, dtype=bool)
    return {
        (stage, "QR", "qr"): unit * np.where(upper, lengths, 1),
        (stage, "QR", "qraux"): unit,
        (stage, "QR", "qr", "@scaled:center"): means,
        (stage, "envcentre"): float(means.min()),
    }


def _with_tail(ours: Value, theirs: Value, rank: int) -> Value:
    """What is left of an aliased column is rounding noise, whose reflection means nothing."""
    for name, tail in (("qr", np.s_[rank:, rank:]), ("qraux", np.s_[rank:])):
        cells = shaped(part(ours, name)).copy()
        cells[tail] = shaped(part(theirs, name))[tail]
        ours = replace_field(ours, name, Value("double", cells.ravel("F"), part(ours, name).attrs))
    return ours


def _vegdist(arguments: Mapping[str, Any], actual: Value, expected: Value) -> Result:
    """An index that is 1 less a similarity has the rounding error of 1."""
    method = "".join(expected.attrs.get("method", NULL).data)
    return within(64 * EPSILON * method.endswith(("horn", "kulczynski")), actual, expected)


def _scores(arguments: Mapping[str, Any], actual: Value, expected: Value) -> Result:
    """Regression coefficients are solved for, to epsilon times the largest."""
    coefficients = part(expected, "regression")
    largest = np.fmax.reduce(np.abs(coefficients.data.astype(float)), initial=0)
    return judge(actual, expected, Tolerance(noise={("regression",): 64 * EPSILON * largest}))


RULES: dict[str, Rule] = {"rda": _rda, "vegdist": _vegdist, "scores": _scores}
