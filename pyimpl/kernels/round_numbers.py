"""Equally spaced round numbers, as `pretty` and the axes of plots choose them.

R's help page `?pretty` gives the outline and the biases. The rest was measured on R, by bisecting
an argument until the result changed. The cases in `round_numbers.txt` hold each measurement.
"""

import math
import sys
from typing import NamedTuple

import numpy as np

from pyimpl.kernels.sums import Array


class Biases(NamedTuple):
    """How much a larger step is favoured: `high.u.bias` and `u5.bias` in `?pretty`."""

    larger: float
    five: float


FOR_PRETTY = Biases(larger=1.5, five=2.75)
FOR_AXES = Biases(larger=0.8, five=1.7)

# These are the defaults of `shrink.sml`, and of `f.min` times the smallest normal double.
_SHRINK = 0.75
_SHORTEST_INTERVAL = 2.0**-20 * sys.float_info.min
# An end this share of a step from a round number counts as on it: `pretty(c(0, 5 + d))` reaches 6
# once d passes 1e-10, and an axis from d to 5 loses its tick at 0 there too.
_ON_THE_MARK = 1e-10
# Intervals up to this share of the numbers' size count as empty: `pretty(c(1, 1 + d), n)` is that
# of a single number until d passes 4.2 * n epsilons, for n from 1 to 10,000.
_EMPTY = 4.2 * sys.float_info.epsilon
# For a single number, the size beyond this counts a tenth. The step of `pretty(x)` grows at
# x = 1.87, 3.73 and 9.33, as `?pretty` implies, but then at 96.7, 283.3 and 843.3.
_FULL_WEIGHT_UP_TO = 10
# A number below this share of a step is zero: `pretty(c(-d, 5))` starts at 0 until d is 1e-14.
_ZERO = 1e-14


def round_step(interval: float, biases: Biases) -> float:
    """One of the two round numbers, 1, 2 or 5 times a power of ten, on either side of `interval`.

    Measured for several biases, R takes the upper one when the distance to it, over the distance
    to the lower one, is below the bias.
    """
    power = 10.0 ** math.floor(math.log10(interval))
    if interval <= 2 * power:
        lower, upper, bias = power, 2 * power, biases.larger
    elif interval <= 5 * power:
        lower, upper, bias = 2 * power, 5 * power, biases.five
    else:
        lower, upper, bias = 5 * power, 10 * power, biases.larger
    if interval > lower and (upper - interval) / (interval - lower) < bias:
        return upper
    return lower


def steps_below(x: float, step: float) -> int:
    """Which multiple of `step` is the last at or below `x`."""
    count = math.floor(x / step + _ON_THE_MARK)
    # Far from zero, the division can round up to a multiple that lies beyond `x`.
    if count * step > x + _ON_THE_MARK * step:
        return count - 1
    return count


def steps_above(x: float, step: float) -> int:
    """Which multiple of `step` is the first at or above `x`."""
    return -steps_below(-x, step)


def covering(low: float, high: float, intervals: int = 5, fewest: int = 1) -> Array:
    """Round numbers that reach to both ends or beyond, about `intervals` steps in all."""
    step = round_step(_wanted_interval(low, high, intervals, fewest), FOR_PRETTY)
    first, last = _widened(steps_below(low, step), steps_above(high, step), fewest)
    # An end that only counts as on a round number must still be covered.
    numbers = np.linspace(min(first * step, low), max(last * step, high), last - first + 1)
    return np.where(np.abs(numbers) < _ZERO * step, 0.0, numbers)


def _wanted_interval(low: float, high: float, intervals: int, fewest: int) -> float:
    """The length that `?pretty` calls c. An empty range takes it from the size of its numbers."""
    size, interval = max(abs(low), abs(high)), (high - low) / max(intervals, 1)
    if interval <= _EMPTY * size:
        if size == 0:
            size = 1.0
        elif size > _FULL_WEIGHT_UP_TO:
            size = _FULL_WEIGHT_UP_TO + (size - _FULL_WEIGHT_UP_TO) / 10
        interval = _SHRINK * size / max(fewest, 1)
    return max(interval, _SHORTEST_INTERVAL)


def _widened(first: int, last: int, fewest: int) -> tuple[int, int]:
    """Add the steps that are lacking to both ends alike.

    An odd one goes below, as in `pretty(1, min.n = 3)`, unless the numbers start below zero.
    """
    each, odd = divmod(max(fewest - (last - first), 0), 2)
    if first < 0:
        return first - each, last + each + odd
    return first - each - odd, last + each
