"""`shapiro.test`, by Royston's (1992, 1995) approximations."""

import math
from typing import Annotated

import numpy as np

from pyimpl.kernels.normal import normal_quantiles
from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.roles import CallText
from pyimpl.runtime.traits import PURE
from pyimpl.stats.tests.htest import data_name, named_numbers
from pyimpl.values import build
from pyimpl.values.coerce import coerce
from pyimpl.values.conditions import RError
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.na import Array
from pyimpl.values.structure import is_numeric
from pyimpl.values.value import Value

# Polynomials in 1 / sqrt(n) that correct the two outermost weights, highest power first.
_CORRECTIONS = (
    (-2.706056, 4.434685, -2.07119, -0.147981, 0.221157, 0),
    (-3.582633, 5.682633, -1.752461, -0.293762, 0.042981, 0),
)


def _weights(n: int) -> Array:
    if n == 3:
        return np.array([-math.sqrt(0.5), 0, math.sqrt(0.5)])
    scores = -normal_quantiles((np.arange(1, n // 2 + 1) - 0.375) / (n + 0.25))
    count = 1 + (n > 5)
    outer = scores[:count] / math.sqrt(2 * scores @ scores)
    outer += [np.polyval(terms, n**-0.5) for terms in _CORRECTIONS[:count]]
    inner = scores[count:]
    half = np.append(outer, inner * math.sqrt((0.5 - outer @ outer) / (inner @ inner)))
    return np.concatenate([-half, np.zeros(n % 2), half[::-1]])


def _p_value(misfit: float, n: int) -> float:
    """`misfit` is 1 - W."""
    if n == 3:
        return float(np.maximum(6 / math.pi * (np.arcsin(np.sqrt(1 - misfit)) - math.pi / 3), 0))
    y = np.log(misfit)
    if n <= 11:
        y = -np.log(0.459 * n - 2.273 - y)
        mean = np.polyval((-6.714e-4, 0.025054, -0.39978, 0.544), n)
        log_sd = np.polyval((-0.0020322, 0.062767, -0.77857, 1.3822), n)
    else:
        mean = np.polyval((0.0038915, -0.083751, -0.31082, -1.5861), math.log(n))
        log_sd = np.polyval((0.0030302, -0.082676, -0.4803), math.log(n))
    return math.erfc((y - mean) / math.exp(log_sd) / math.sqrt(2)) / 2


@r_function("shapiro.test", package="stats", effects=PURE, plain=True)
@np.errstate(all="ignore")
def shapiro_test(x: Input, *, call: Annotated[Input, CallText(("data.name",))] = None) -> Value:
    """The Shapiro-Wilk test of normality, for 3 to 5000 numbers.

    >>> print(shapiro_test([2, 9, 4, 1, 7]).statistic.data.round(5))
    [0.94163]
    """
    if not is_numeric(value := as_value(x)):
        raise RError("is.numeric(x) is not TRUE")
    numbers = coerce(value, "double").data
    numbers = np.sort(numbers[~np.isnan(numbers)])
    if not 3 <= (n := len(numbers)) <= 5000:
        raise RError("sample size must be between 3 and 5000")
    if (spread := numbers[-1] - numbers[0]) == 0:
        raise RError("all 'x' values are identical")
    centred = numbers / spread - (numbers / spread).mean()
    weights = _weights(n)
    unexplained = centred - (weights @ centred) * weights
    misfit = unexplained @ unexplained / (centred @ centred)
    fields = {
        "statistic": named_numbers({"W": 1 - misfit}),
        "p.value": build.double(_p_value(misfit, n)),
        "method": build.character("Shapiro-Wilk normality test"),
        "data.name": build.character(data_name(call, "x")),
    }
    return build.record(fields, "htest")
