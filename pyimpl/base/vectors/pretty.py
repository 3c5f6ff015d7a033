"""`pretty`."""

import numpy as np

from pyimpl.kernels.round_numbers import covering
from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.traits import PURE, VECTOR
from pyimpl.values import build
from pyimpl.values.arguments import MISSING, number
from pyimpl.values.coerce import coerce
from pyimpl.values.conditions import RError, Unsupported
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.value import Value

MOST_INTERVALS = 1_000_000


@r_function(
    "pretty",
    refused=("shrink.sml", "high.u.bias", "u5.bias", "eps.correct", "f.min"),
    effects=PURE,
    result=VECTOR,
)
def pretty(x: Input, n: Input = 5, min_n: Input = MISSING) -> Value:
    """About `n + 1` equally spaced round numbers that cover `x`.

    >>> pretty([0.3, 9.1]).data.tolist()
    [0.0, 2.0, 4.0, 6.0, 8.0, 10.0]
    """
    value = as_value(x)
    if {"Date", "POSIXt"} & set(value.classes):
        raise Unsupported("`pretty` of dates and times")
    numbers = coerce(value, "double").data
    numbers = numbers[np.isfinite(numbers)]
    if not len(numbers):
        return build.double([])
    intervals = number(n, "n")
    fewest = intervals // 3 if min_n is MISSING else number(min_n, "min.n")
    if not intervals >= 0:
        raise RError("invalid 'n' argument")
    if intervals > MOST_INTERVALS:
        raise Unsupported(f"more than {MOST_INTERVALS} intervals")
    if not 0 <= fewest <= intervals:
        raise RError("invalid 'min.n' argument")
    low, high = float(numbers.min()), float(numbers.max())
    if max(-low, high) > 1e305:
        raise Unsupported("`pretty` of numbers beyond 1e305")
    found = covering(low, high, int(intervals), int(fewest))
    is_whole = ((found == np.trunc(found)) & (np.abs(found) < 2**31)).all()
    is_whole &= len(found) == 1 or found.all()
    return build.integer(found) if is_whole else build.double(found)
