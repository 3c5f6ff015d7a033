"""Principal components."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from pyimpl.stats.formula import is_formula
from pyimpl.values.na import Array
from pyimpl.values.structure import field, shaped
from pyimpl.values.value import Value
from rref.comparison.numbers import EPSILON, Tolerance
from rref.comparison.parts import with_parts
from rref.comparison.places import Path
from rref.comparison.result import Result, combine
from rref.comparison.verdict import judge
from rref.conformance.bounds import Rule, numbers, within


def _prcomp(arguments: Mapping[str, Any], actual: Value, expected: Value) -> Result:
    """The signs are free: the last bit of the input can flip R's own."""
    result = judge(actual, expected, Tolerance())
    if result.ok:
        return result
    center, scale = field(expected, "center"), field(expected, "scale")
    table = numbers(arguments["x"]) if "x" in arguments and not is_formula(arguments["x"]) else None
    if table is None or center is None or scale is None:
        return result
    table = table - (center.data if center.type != "logical" else 0)
    table = table / (scale.data if scale.type != "logical" else 1)
    cut = _cut_subspace(table, actual, expected)
    return result if cut is None else cut


def _cut_subspace(table: Array, actual: Value, expected: Value) -> Result | None:
    """Where the rank cuts through a repeated value, any unit vectors of its subspace are right."""
    ours, theirs, scores = (
        field(actual, "rotation"),
        field(expected, "rotation"),
        field(actual, "x"),
    )
    if ours is None or theirs is None or ours.dim != theirs.dim:
        return None
    rotation = shaped(ours)
    _, values, right = np.linalg.svd(table, full_matrices=False)
    kept, error = rotation.shape[1], 64 * max(table.shape) * EPSILON
    same = np.abs(values - values[kept - 1]) <= error * values[0]
    if not same[kept:].any():
        return None
    basis, free = right[same].conj().T, same[:kept]
    outside = rotation[:, free] - basis @ (basis.conj().T @ rotation[:, free])
    errors = [outside, rotation.conj().T @ rotation - np.eye(kept)]
    errors += [] if scores is None else [(shaped(scores) - table @ rotation) / values[0]]
    if not all(np.abs(each).max() <= error for each in errors):
        return None
    turned: dict[Path, Value] = {
        (name,): Value(a.type, np.where(free, shaped(b), shaped(a)).ravel("F"), a.attrs)
        for name in ("rotation", "x")
        if (a := field(actual, name)) is not None and (b := field(expected, name)) is not None
    }
    freedom = Result("equivalent", notes=("up to the vectors kept of a repeated value",))
    return combine([judge(with_parts(actual, turned), expected, Tolerance()), freedom])


def _predict(arguments: Mapping[str, Any], actual: Value, expected: Value) -> Result:
    """Scores are a rotation of each row, so each is right to epsilon times its row's length."""
    if expected.type != "double" or len(expected.dim or ()) != 2:
        return within(0.0, actual, expected)
    scores = shaped(expected)
    lengths = np.linalg.norm(scores, axis=1, keepdims=True)
    return within(
        np.broadcast_to(16 * scores.shape[1] * EPSILON * lengths, scores.shape), actual, expected
    )


RULES: dict[str, Rule] = {"prcomp": _prcomp, "predict": _predict}
