"""`uniroot` and `optimize`, which promise a place only to within `tol`.

The function that was searched is never called here, since it may print or draw random numbers.
"""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from pyimpl.values.coerce import coerce
from pyimpl.values.extract import dollar
from pyimpl.values.from_python import as_value
from pyimpl.values.indexing import replace_field
from pyimpl.values.structure import names_of
from pyimpl.values.value import Value
from rref.comparison.numbers import EPSILON, Tolerance
from rref.comparison.places import Path
from rref.comparison.result import Result, different
from rref.comparison.verdict import judge
from rref.conformance.bounds import Rule

_DEFAULT_TOL = EPSILON**0.25
# The slope of the function is unknown. It is taken to be no more than would change the height by
# this many times its size, or this many units, across the interval. A steeper one may be rejected.
_STEEPEST = 100


def _numbers(given: Any) -> list[float]:
    found: list[float] = coerce(as_value(given), "double").data.tolist()
    return found


def _tol(arguments: Mapping[str, Any]) -> float:
    return _numbers(arguments.get("tol", _DEFAULT_TOL))[0]


def _field(result: Value, name: str) -> float:
    return _numbers(dollar(result, name))[0]


def _are_alike(actual: Value, expected: Value) -> bool:
    """Whether both have the same fields, each of one element."""
    ours, theirs = names_of(actual), names_of(expected)
    if ours is None or theirs is None or ours.data.tolist() != theirs.data.tolist():
        return False
    return all(len(part) == 1 for part in (*actual.data, *expected.data))


def _equivalent(result: Result, note: str) -> Result:
    if not result.ok:
        return result
    return replace(result, verdict="equivalent", notes=(*result.notes, note))


def _uniroot(arguments: Mapping[str, Any], actual: Value, expected: Value) -> Result:
    """Each side stops once its bracket of the root is no wider than `tol`, or on an exact zero."""
    if not _are_alike(actual, expected):
        return judge(actual, expected, Tolerance())
    ours, theirs = _field(actual, "root"), _field(expected, "root")
    widest = _tol(arguments) + 4 * EPSILON * max(abs(ours), abs(theirs))
    if _field(actual, "f.root") != 0 and not 0 <= _field(actual, "estim.prec") <= widest:
        return different("$estim.prec", "the search stopped before it reached `tol`")
    free = ["iter", "estim.prec"]
    # Heights can be compared only at one place, and there a zero has the rounding error of 1.
    if ours != theirs:
        free.append("f.root")
    for name in free:
        actual = replace_field(actual, name, dollar(expected, name))
    noise: dict[Path, float] = {("root",): 2 * widest, ("f.root",): 64 * EPSILON}
    note = f"up to `tol` in $root, with {', '.join(f'${name}' for name in free)} left free"
    return _equivalent(judge(actual, expected, Tolerance(noise=noise)), note)


def _optimize(arguments: Mapping[str, Any], actual: Value, expected: Value) -> Result:
    """`?optimize` bounds each side's error by `tol` plus the root of epsilon times the place.

    Rounding also makes a smooth minimum flat, over about that share of the interval.
    """
    if not _are_alike(actual, expected):
        return judge(actual, expected, Tolerance())
    name = "minimum" if dollar(expected, "maximum").is_null else "maximum"
    ours, theirs = _field(actual, name), _field(expected, name)
    interval = arguments.get("interval")
    low = min(_numbers(arguments.get("lower", interval)))
    high = max(_numbers(arguments.get("upper", interval)))
    slope = _STEEPEST * max(abs(_field(expected, "objective")), 1) / (high - low)
    noise: dict[Path, float] = {
        (name,): 2 * (_tol(arguments) + EPSILON**0.5 * (abs(theirs) + high - low)),
        ("objective",): slope * abs(ours - theirs),
    }
    return _equivalent(judge(actual, expected, Tolerance(noise=noise)), f"up to `tol` in ${name}")


RULES: dict[str, Rule] = {"uniroot": _uniroot, "optimize": _optimize}
