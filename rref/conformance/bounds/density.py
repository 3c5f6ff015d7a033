"""`density`, whose Fourier transforms spread the rounding of its peak over every height."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from pyimpl.values.extract import dollar
from pyimpl.values.value import Value
from rref.comparison.numbers import Tolerance
from rref.comparison.result import Result
from rref.comparison.verdict import judge
from rref.conformance.bounds import Rule


def _density(arguments: Mapping[str, Any], actual: Value, expected: Value) -> Result:
    # No height can pass 1 / bw, and a transform has fewer than 32 stages.
    bound = 32 * float(np.finfo(float).eps / dollar(expected, "bw").data[0])
    return judge(actual, expected, Tolerance(noise={("y",): bound}))


RULES: dict[str, Rule] = {"density": _density}
