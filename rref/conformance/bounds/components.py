"""Principal components."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from pyimpl.stats.models.formula import is_formula
from pyimpl.values.na import Array
from pyimpl.values.structure import field, shaped
from pyimpl.values.value import Value
from rref.comparison.numbers import EPSILON, Tolerance
from rref.comparison.parts import with_parts
from rref.comparison.places import Path
from rref.comparison.result import Result, combine, different
from rref.comparison.verdict import judge
from rref.conformance.bounds import Rule, numbers, within

# With more columns, the last bit decides how many sweeps the iteration takes, and so some signs.
# Of 1,500 Gaussian tables, none flipped at 6 columns, one at 8, and eleven at 15.
_MOST_WITH_FIXED_SIGNS = 6


def _prcomp(arguments: Mapping[str, Any], actual: Value, expected: Value) -> Result:
    """The signs must be R's wherever the algorithm, and not rounding, decides them."""
    result = judge(actual, expected, Tolerance())
    if result.verdict in ("identical", "close"):
        return result
    center, scale, sdev = (field(expected, name) for name in ("center", "scale", "sdev"))
    table = numbers(arguments["x"]) if "x" in arguments and not is_formula(arguments["x"]) else None
    if table is None or center is None or scale is None or sdev is None:
        return result
    table = table - (center.data if center.type != "logical" else 0)
    table = table / (scale.data if scale.type != "logical" else 1)
    if not result.ok:
        cut = _cut_subspace(table, actual, expected)
        return result if cut is None else cut
    if signs_rest_on_rounding(table, sdev.data):
        return result
    return combine([result, different("$rotation", "the signs are determined, and are not R's")])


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


def signs_rest_on_rounding(table: Array, singular_values: Array) -> bool:
    """Whether the table is wide enough for that, a singular value repeats or vanishes, or a
    Householder pivot is at rounding level.

    A reflection takes its sign from its pivot. `dgesdd` reflects columns and rows in turn, after
    reflecting the columns alone if the table is much taller than wide (rows, if much wider).
    """
    level = EPSILON**0.5
    if min(table.shape) > _MOST_WITH_FIXED_SIGNS:
        return True
    if np.abs(np.diff(np.append(singular_values, 0.0))).min() <= level * singular_values[0]:
        return True
    work = table.copy() if len(table) >= table.shape[1] else table.T.copy()
    work /= np.abs(work).max()
    rows, columns = work.shape
    if triangular := rows >= int(columns * 11 / 6):
        if any(_reflect(work[k:, k:], level) for k in range(columns)):
            return True
        work = np.triu(work[:columns])
    return any(
        (not (triangular and k == 0) and _reflect(work[k:, k:], level))
        or _reflect(work[k:, k + 1 :].T, level)
        for k in range(columns)
    )


def _reflect(block: Array, level: float) -> bool:
    """Clear the block's first column below the top, in place. True if rounding decides how."""
    if len(block) < 2 or block.shape[1] == 0:
        return False
    column = block[:, 0].copy()
    length, rest = float(np.linalg.norm(column)), float(np.linalg.norm(column[1:]))
    if min(abs(column[0]), rest) <= level * max(length, level):
        return True
    column[0] += length * column[0] / abs(column[0])
    block -= np.outer(column, column.conj() @ block) * (2 / np.vdot(column, column))
    return False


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
