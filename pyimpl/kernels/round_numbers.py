"""Equally spaced round numbers, as `pretty` and the axes of plots choose them."""

import math
import sys

import numpy as np

from pyimpl.kernels.sums import Array

_SLACK = 1e-10


def round_step(rough: float, lean: float) -> float:
    """1, 2, 5 or 10 times a power of ten. A higher `lean` favours the larger."""
    base = 10.0 ** math.floor(math.log10(rough))
    step = base
    for multiple, bias in ((2, lean), (5, 0.5 + 1.5 * lean), (10, lean)):
        if multiple * base - rough < bias * (rough - step):
            step = multiple * base
    return step


def covering(low: float, high: float, intervals: int = 5, fewest: int = 1) -> Array:
    """Round numbers that reach to both ends or beyond, about `intervals` steps in all."""
    size = max(abs(low), abs(high))
    if high - low <= size * max(intervals, 1) * 4.2 * sys.float_info.epsilon:
        rough = 0.75 * (9 + size / 10 if size > 10 else size or 1) / max(fewest, 1)
    else:
        rough = (high - low) / max(intervals, 1)
    step = round_step(max(rough, sys.float_info.min), lean=1.5)
    first, last = math.floor(low / step + 1e-7), math.ceil(high / step - 1e-7)
    first -= first * step > low + _SLACK * step
    last += last * step < high - _SLACK * step
    if (lacking := fewest - (last - first)) > 0:
        below = (lacking + (first >= 0)) // 2
        first, last = first - below, last + lacking - below
    numbers = np.linspace(min(first * step, low), max(last * step, high), last - first + 1)
    return np.where(np.abs(numbers) < 1e-14 * step, 0.0, numbers)
