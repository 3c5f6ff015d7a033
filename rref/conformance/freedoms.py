"""How far each of pyimpl's functions may be from R: its error bound and its freedoms.

A function that is not listed gets `compare`'s relative tolerance and no more.
"""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from pyimpl.base.as_matrix import as_matrix
from pyimpl.values.coerce import coerce
from pyimpl.values.na import Array
from pyimpl.values.registry import FUNCTIONS
from pyimpl.values.structure import field, shaped
from pyimpl.values.value import Value
from rref.comparison.numbers import EPSILON, Tolerance
from rref.comparison.result import Result, combine, different
from rref.comparison.verdict import judge

# The arguments of the call, by Python's parameter names; then Python's value and R's.
Rule = Callable[[Mapping[str, Any], Value, Value], Result]
RULES: dict[str, Rule] = {}


def judge_call(name: str, arguments: Mapping[str, Any], actual: Value, expected: Value) -> Result:
    """The verdict on the value of one call of the R function `name`."""
    result = judge(actual, expected, Tolerance())
    if result.verdict in ("identical", "close") or name not in RULES:
        return result
    with np.errstate(all="ignore"):
        return RULES[name](arguments, actual, expected)


def _numbers(x: Value) -> Array:
    matrix = as_matrix(x)
    return shaped(matrix if matrix.type == "complex" else coerce(matrix, "double"))


def _within(bound: Array | float, actual: Value, expected: Value) -> Result:
    return judge(actual, expected, Tolerance(noise={(): bound}))


def _product(name: str) -> Rule:
    """A sum of n products is right to n epsilon times the sum of their sizes."""

    def rule(arguments: Mapping[str, Any], actual: Value, expected: Value) -> Result:
        given = [x for x in arguments.values() if isinstance(x, Value) and not x.is_null]
        sizes = [
            Value("double", np.abs(_numbers(x)).ravel("F"), x.attrs if x.dim else None)
            for x in given
        ]
        terms = max(max(_numbers(x).shape) for x in given)
        total = FUNCTIONS[name].function(*sizes).data
        fits = len(total) == len(expected)
        return _within(2 * terms * EPSILON * total if fits else 0.0, actual, expected)

    return rule


RULES.update({name: _product(name) for name in ("%*%", "crossprod", "tcrossprod")})


def _solve(arguments: Mapping[str, Any], actual: Value, expected: Value) -> Result:
    """Each element is right to about epsilon times |inverse| |L||U| |solution| (Higham, 9.3)."""
    from scipy.linalg import lu

    a, solution = _numbers(arguments["a"]), _numbers(expected)
    if not np.isfinite(a).all():
        return _within(0.0, actual, expected)
    lower, upper = lu(a, permute_l=True)
    growth = np.abs(np.linalg.inv(a)) @ np.abs(lower) @ np.abs(upper)
    return _within(6 * len(a) * EPSILON * growth @ np.abs(solution), actual, expected)


def _eigen(arguments: Mapping[str, Any], actual: Value, expected: Value) -> Result:
    symmetric = arguments.get("symmetric")
    matrix = _numbers(arguments["x"])
    if isinstance(symmetric, Value) and symmetric.data.any():
        matrix = np.tril(matrix)
    return judge(actual, expected, Tolerance(), norm=float(np.abs(matrix).max()))


def _prcomp(arguments: Mapping[str, Any], actual: Value, expected: Value) -> Result:
    """The signs must be R's wherever the algorithm, and not rounding, decides them."""
    result = judge(actual, expected, Tolerance())
    if result.verdict != "equivalent":
        return result
    center, scale, sdev = (field(expected, name) for name in ("center", "scale", "sdev"))
    table = _numbers(arguments["x"]) if "x" in arguments else None
    if table is None or center is None or scale is None or sdev is None:
        return result
    table = table - (center.data if center.type != "logical" else 0)
    table = table / (scale.data if scale.type != "logical" else 1)
    if signs_rest_on_rounding(table, sdev.data):
        return result
    return combine([result, different("$rotation", "the signs are determined, and are not R's")])


def signs_rest_on_rounding(table: Array, singular_values: Array) -> bool:
    """Whether a singular value repeats or vanishes, or a Householder pivot is at rounding level.

    A reflection takes its sign from its pivot. `dgesdd` reflects columns and rows in turn, after
    reflecting the columns alone if the table is much taller than wide (rows, if much wider).
    """
    level = EPSILON**0.5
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
        return _within(0.0, actual, expected)
    scores = shaped(expected)
    lengths = np.linalg.norm(scores, axis=1, keepdims=True)
    return _within(
        np.broadcast_to(16 * scores.shape[1] * EPSILON * lengths, scores.shape), actual, expected
    )


RULES.update({"solve": _solve, "eigen": _eigen, "prcomp": _prcomp, "predict": _predict})
