"""Products, `solve` and `eigen`."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from pyimpl.values import build
from pyimpl.values.coerce import coerce
from pyimpl.values.registry import FUNCTIONS
from pyimpl.values.value import Value
from rref.comparison.numbers import EPSILON, Tolerance
from rref.comparison.result import Result, combine
from rref.comparison.verdict import judge
from rref.conformance.bounds import Rule, numbers, within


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

    a, solution = numbers(arguments["a"]), numbers(expected)
    if not np.isfinite(a).all():
        return within(0.0, actual, expected)
    lower, upper = lu(a, permute_l=True)
    growth = np.abs(np.linalg.inv(a)) @ np.abs(lower) @ np.abs(upper)
    return within(6 * len(a) * EPSILON * growth @ np.abs(solution), actual, expected)


def _eigen(arguments: Mapping[str, Any], actual: Value, expected: Value) -> Result:
    symmetric = arguments.get("symmetric")
    matrix = numbers(arguments["x"])
    if isinstance(symmetric, Value) and symmetric.data.any():
        matrix = np.tril(matrix)
    norm = float(np.linalg.norm(np.nan_to_num(matrix)))
    types = {part.type for x in (actual, expected) for part in x.data} - {"NULL"}
    if types != {"double", "complex"}:
        return judge(actual, expected, Tolerance(), norm)
    result = judge(_as_complex(actual), _as_complex(expected), Tolerance(), norm)
    note = "rounding decides whether a repeated eigenvalue is a complex pair"
    return (
        combine([result, Result("equivalent", notes=(note,))])
        if _repeats(expected, norm)
        else judge(actual, expected, Tolerance())
    )


def _as_complex(x: Value) -> Value:
    parts = (part if part.is_null else coerce(part, "complex") for part in x.data)
    return Value("list", build.objects(parts), x.attrs)


def _repeats(decomposition: Value, norm: float) -> bool:
    values = decomposition.data[0].data
    return bool((np.abs(values[:, None] - values) <= 1e-6 * norm).sum() > len(values))


RULES: dict[str, Rule] = {"solve": _solve, "eigen": _eigen}
RULES |= {name: _product(name) for name in ("%*%", "crossprod", "tcrossprod")}
