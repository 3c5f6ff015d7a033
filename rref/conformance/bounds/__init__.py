"""How far each of pyimpl's functions may be from R: its error bound and its freedoms.

Each file here lists some as `RULES`. A function with no rule gets `compare`'s tolerance alone.
"""

import functools
import importlib
import pkgutil
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from pyimpl.base.vectors.as_matrix import as_matrix
from pyimpl.values.coerce import coerce
from pyimpl.values.na import Array
from pyimpl.values.structure import shaped
from pyimpl.values.value import Value
from rref.comparison.numbers import Tolerance
from rref.comparison.result import Result
from rref.comparison.verdict import judge

# The arguments of the call, by Python's parameter names; then Python's value and R's.
Rule = Callable[[Mapping[str, Any], Value, Value], Result]


@functools.cache
def _all_rules() -> dict[str, Rule]:
    files = pkgutil.iter_modules(__path__, f"{__name__}.")
    found = (getattr(importlib.import_module(file.name), "RULES", {}) for file in files)
    return {name: rule for rules in found for name, rule in rules.items()}


def ruled_functions() -> list[str]:
    """The functions whose results may differ from R's by more than their last bits."""
    return list(_all_rules())


def judge_call(name: str, arguments: Mapping[str, Any], actual: Value, expected: Value) -> Result:
    """The verdict on the value of one call of the R function `name`."""
    result = judge(actual, expected, Tolerance())
    if result.verdict in ("identical", "close") or name not in _all_rules():
        return result
    with np.errstate(all="ignore"):
        return _all_rules()[name](arguments, actual, expected)


def numbers(x: Value) -> Array:
    matrix = as_matrix(x)
    return shaped(matrix if matrix.type == "complex" else coerce(matrix, "double"))


def within(bound: Array | float, actual: Value, expected: Value) -> Result:
    return judge(actual, expected, Tolerance(noise={(): bound}))
