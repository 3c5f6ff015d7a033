"""Robust and weighted summaries: `IQR`, `mad`, `weighted.mean` and `ave`."""

import numpy as np

from pyimpl.base.apply.split import split
from pyimpl.base.vectors.reductions import sum_
from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.match_fun import match_fun
from pyimpl.runtime.roles import Function
from pyimpl.runtime.traits import PURE, VECTOR
from pyimpl.stats.descriptive.location import median, quantile
from pyimpl.values import build
from pyimpl.values.arguments import MISSING, condition, dots
from pyimpl.values.coerce import coerce
from pyimpl.values.conditions import RError
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.indexing import replace, subset
from pyimpl.values.na import NA_REAL
from pyimpl.values.value import Value


def _numbers(x: Input) -> Value:
    return build.double(coerce(as_value(x), "double").data)


@r_function("IQR", package="stats", effects=PURE)
def IQR(x: Input, na_rm: Input = False, type: Input = 7) -> Value:
    """The distance between the quartiles.

    >>> print(IQR([1, 2, 4, 8]))
    [1] 3.25
    """
    return build.double(np.diff(quantile(_numbers(x), (0.25, 0.75), na_rm, False, type).data))


@r_function("mad", package="stats", refused=("low", "high"), effects=PURE)
def mad(x: Input, center: Input = MISSING, constant: Input = 1.4826, na_rm: Input = False) -> Value:
    """The median absolute deviation, scaled to estimate a normal standard deviation."""
    numbers = _numbers(x)
    deviations = numbers - (median(numbers, na_rm) if center is MISSING else as_value(center))
    spread: Value = as_value(constant) * median(build.double(np.abs(deviations.data)), na_rm)
    return spread


@r_function("weighted.mean", package="stats", effects=PURE, result=VECTOR, unused="ignored")
def weighted_mean(x: Input, w: Input = MISSING, *, na_rm: Input = False) -> Value:
    """The mean with these weights. What has no weight is left out, even if it is NA."""
    numbers = _numbers(x).data
    weights = np.ones(len(numbers)) if w is MISSING else _numbers(w).data
    if len(weights) != len(numbers):
        raise RError("'x' and 'w' must have the same length")
    kept = (weights != 0) & ~(np.isnan(numbers) & condition(na_rm))
    if np.isnan(weights[kept]).any():
        return build.double(NA_REAL)
    mean: Value = sum_(build.double(numbers[kept] * weights[kept])) / sum_(
        build.double(weights[kept])
    )
    return mean


@r_function("ave", package="stats", effects=PURE)
def ave(x: Input, *args: Input, FUN: Function = MISSING) -> Value:
    """`x` with each group's elements replaced by the function's result, by default their mean."""
    value, function = as_value(x), match_fun("mean" if FUN is MISSING else FUN)
    positions = build.integer(np.arange(len(value)) + 1)
    factors = build.list_of(f for _, f in dots(args, {}))
    result = value
    for at in split(positions, factors, drop=True).data if args else [positions]:
        result = replace(result, (at,), as_value(function(subset(value, (at,)))))
    return result
