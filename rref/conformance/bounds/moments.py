"""`scale`, `cov` and `cor` on large tables, whose sums do not run in R's order."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from pyimpl.values.na import Array
from pyimpl.values.structure import shaped
from pyimpl.values.value import Value
from rref.comparison.numbers import EPSILON, Tolerance
from rref.comparison.places import Path
from rref.comparison.result import Result
from rref.comparison.verdict import judge
from rref.conformance.bounds import Rule, within

_UNIT = 16 * EPSILON


def _scale(arguments: Mapping[str, Any], actual: Value, expected: Value) -> Result:
    """A mean is right to epsilon times the size of its column's values."""
    center, divisors = (expected.attrs.get(f"scaled:{name}") for name in ("center", "scale"))
    if center is None or expected.type != "double":
        return within(0.0, actual, expected)
    scale = 1.0 if divisors is None else np.abs(divisors.data)
    spread = np.sqrt(np.mean(np.nan_to_num(shaped(expected)) ** 2, axis=0))
    sizes = np.abs(center.data) + spread * scale
    noise: dict[Path, Array | float] = {
        (): np.broadcast_to(_UNIT * sizes / scale, shaped(expected).shape),
        ("@scaled:center",): _UNIT * sizes,
    }
    return judge(actual, expected, Tolerance(noise=noise))


def _covariance(arguments: Mapping[str, Any], actual: Value, expected: Value) -> Result:
    """Each is right to epsilon times the product of the two spreads."""
    given = arguments.get("y")
    if len(expected.dim or ()) != 2 or (isinstance(given, Value) and not given.is_null):
        return within(0.0, actual, expected)
    spreads = np.sqrt(shaped(expected).diagonal())
    return within(_UNIT * np.outer(spreads, spreads), actual, expected)


RULES: dict[str, Rule] = {"scale": _scale} | dict.fromkeys(("cov", "cor", "var"), _covariance)
