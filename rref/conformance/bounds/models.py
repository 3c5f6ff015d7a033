"""Model matrices."""

from collections.abc import Mapping
from typing import Any

from pyimpl.values.value import NULL, Value
from rref.comparison.numbers import EPSILON
from rref.comparison.result import Result
from rref.conformance.bounds import Rule, within


def _model_matrix(arguments: Mapping[str, Any], actual: Value, expected: Value) -> Result:
    """Polynomial contrasts are unit vectors, whose zeros come out as rounding noise."""
    used = expected.attrs.get("contrasts", NULL).data
    polynomial = any(name.data.tolist() == ["contr.poly"] for name in used)
    return within(64 * EPSILON * polynomial, actual, expected)


RULES: dict[str, Rule] = {"model.matrix": _model_matrix}
