"""Products, `solve` and `eigen`."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from pyimpl.runtime.registry import FUNCTIONS
from pyimpl.values import build
from pyimpl.values.coerce import coerce
from pyimpl.values.na import Array
from pyimpl.values.structure import shaped
from pyimpl.values.value import Value
from rref.comparison.numbers import EPSILON, Tolerance
from rref.comparison.result import Result
from rref.comparison.verdict import judge
from rref.conformance.bounds import Rule, factorisations, numbers, within


def _product(name: str) -> Rule:
    """A sum of n products is right to n epsilon times the sum of their sizes."""

    def rule(arguments: Mapping[str, Any], actual: Value, expected: Value) -> Result:
        given = [x for x in arguments.values() if isinstance(x, Value) and not x.is_null]
        sizes = [
            Value("double", np.abs(numbers(x)).ravel("F"), x.attrs if x.dim else None)
            for x in given
        ]
        terms = max(max(numbers(x).shape) for x in given)
        total = FUNCTIONS[name].function(*sizes).data
        fits = len(total) == len(expected)
        return within(2 * terms * EPSILON * total if fits else 0.0, actual, expected)

    return rule


def _solve(arguments: Mapping[str, Any], actual: Value, expected: Value) -> Result:
    """Each element is right to about epsilon times |inverse| |L||U| |solution| (Higham, 9.3)."""
    from scipy.linalg import lu

    if arguments["a"].inherits("qr"):
        return factorisations.RULES["qr.solve"](arguments, actual, expected)
    a, solution = numbers(arguments["a"]), numbers(expected)
    if not np.isfinite(a).all():
        return within(0.0, actual, expected)
    lower, upper = lu(a, permute_l=True)
    growth = np.abs(np.linalg.inv(a)) @ np.abs(lower) @ np.abs(upper)
    return within(6 * len(a) * EPSILON * growth @ np.abs(solution), actual, expected)


def _eigen(arguments: Mapping[str, Any], actual: Value, expected: Value) -> Result:
    symmetric = arguments.get("symmetric")
    matrix = numbers(arguments["x"])
    if given_symmetric := isinstance(symmetric, Value) and symmetric.data.any():
        matrix = np.tril(matrix)
    norm = float(np.linalg.norm(np.nan_to_num(matrix)))
    result = judge(actual, expected, Tolerance(), norm)
    shapes = [[(part.is_null, len(part)) for part in x.data] for x in (actual, expected)]
    if result.ok or shapes[0] != shapes[1] or actual.classes != expected.classes:
        return result
    values = expected.data[0].data
    repeats = (np.abs(values[:, None] - values) <= 1e-3 * norm).sum() > len(values)
    if not repeats or np.array_equal(matrix, matrix.conj().T) or given_symmetric:
        return result
    ours, theirs = _as_complex(actual), _as_complex(expected)
    if judge(ours, theirs, Tolerance(), norm).ok:
        return Result("equivalent", notes=("up to rounding that makes a repeated value complex",))
    if _as_stable(matrix / norm, ours, theirs, norm):
        return Result("equivalent", notes=("up to the splitting of a defective eigenvalue",))
    return result


def _as_stable(unit: Array, ours: Value, theirs: Value, norm: float) -> bool:
    """Whether both decompose a matrix within rounding of this one, which has no eigenbasis.

    Its eigenvalues then move by a root of epsilon, but their symmetric functions do not.
    """
    size = len(unit)
    error = 16 * size * EPSILON
    values, expected = (x.data[0].data / norm for x in (ours, theirs))
    if (np.abs(np.poly(values) - np.poly(expected)) > error * np.poly(-np.ones(size))).any():
        return False
    if (np.diff(np.abs(values)) > error).any():
        return False
    if theirs.data[1].is_null:
        return True
    vectors = shaped(ours.data[1])
    residual = np.abs(unit @ vectors - vectors * values).max()
    stretch = np.abs(np.linalg.norm(vectors, axis=0) - 1).max()
    return bool(max(residual, stretch) <= error and np.linalg.cond(shaped(theirs.data[1])) > 1e4)


def _as_complex(x: Value) -> Value:
    parts = (part if part.is_null else coerce(part, "complex") for part in x.data)
    return Value("list", build.objects(parts), x.attrs)


RULES: dict[str, Rule] = {"solve": _solve, "eigen": _eigen}
RULES |= {name: _product(name) for name in ("%*%", "crossprod", "tcrossprod")}
