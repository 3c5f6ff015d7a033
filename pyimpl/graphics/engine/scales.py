"""The range that an axis covers and where its ticks fall.

R's help pages give the rules: `xaxs`, `xaxp` and `lab` in `?par`, and the biases in `?pretty`. What
they leave out was measured on `plot.window`, and the cases in `round_numbers.txt` hold it.
"""

import math
import sys
from dataclasses import dataclass

import numpy as np

from pyimpl.kernels.round_numbers import FOR_AXES, round_step, steps_above, steps_below
from pyimpl.values.conditions import RError, Unsupported, warn
from pyimpl.values.na import Array

# The number of intervals that R aims at: `par("lab")`.
INTERVALS = 5
_EXTENSION = 0.04
# Limits closer than this share of their size are moved apart: `par("usr")` jumps as the second of
# `xlim = c(-5, -5 + d)` passes 16 epsilons of 5.
_RESOLUTION = 16 * sys.float_info.epsilon
# They move by these shares: `c(1, 1)` gives 0.6 to 1.4, and `c(1, 1 + 2^-51)` gives 0.99 to 1.01.
_ROOM_IF_EQUAL, _ROOM_IF_CLOSE = 0.4, 0.01
# This stands for log10(0): on a log axis, `c(0, 1)` is extended by 12.8 decades, or 4% of 320.
_LOG_OF_ZERO = -320.0
# A log axis stops just inside the normal doubles, as `10^par("usr")` shows for `c(1e-300, 1e308)`.
_LOG_RANGE = (math.log10(1.01 * sys.float_info.min), math.log10(0.99 * sys.float_info.max))
# A tick within this share of an interval from zero is zero: with `xaxp = c(-d, 4 - d, 4)`, the
# first is at 0 until d is 0.01.
_ZERO = 0.01
# A log axis from 1 to 50 * (1 - d) keeps its tick at 50 until d passes this, and so at the low end.
_LOG_SLACK = 1e-12
# A log axis is linear up to this ratio of its ends, unless it holds two powers of ten: from 2 to 19
# the ticks are 5, 10 and 15, and from 2 to 21 they are 1, 2, 5, 10 and 20.
_LINEAR_RATIO = 10
# The ticks in each decade, by the number of decades, as on axes from 1 to 10, 100 and 1000. Longer
# axes have powers of ten alone.
_MULTIPLES = {1: (1, 2, 5), 2: (1, 2, 5), 3: (1, 5)}


@dataclass(frozen=True)
class Scale:
    """One half of `par("usr")`: on a log scale, `start` and `end` are powers of ten."""

    start: float = -_EXTENSION
    end: float = 1 + _EXTENSION
    log: bool = False
    intervals: int = INTERVALS

    @property
    def limits(self) -> tuple[float, float]:
        """The two ends in the data's units."""
        return (10**self.start, 10**self.end) if self.log else (self.start, self.end)

    def fractions(self, positions: Array) -> Array:
        """How far along the axis each position lies, from 0 to 1."""
        with np.errstate(divide="ignore", invalid="ignore"):
            along = np.log10(positions) if self.log else positions
        return (along - self.start) / (self.end - self.start)

    def positions(self, fractions: Array) -> Array:
        """The inverse of `fractions`."""
        along = self.start + fractions * (self.end - self.start)
        return 10**along if self.log else along

    def tick_summary(self) -> tuple[float, float, float]:
        """R's `xaxp`: the outer ticks, and the intervals between them or a log scale's code."""
        low, high = sorted(self.limits)
        ticks = self.ticks()
        ends, count = (ticks[0], ticks[-1]), len(ticks) - 1
        if self.log:
            first, last = _decades(low, high)
            if last > first:
                ends, count = (10.0**first, 10.0**last), len(_MULTIPLES.get(last - first, (1,)))
            else:
                count = -count
        return (*ends, count) if self.start < self.end else (ends[1], ends[0], count)

    def ticks(self) -> Array:
        """R's default tick positions, ascending. The outer ones may lie beyond the limits."""
        low, high = sorted(self.limits)
        return (
            _log_ticks(low, high, self.intervals)
            if self.log
            else _linear_ticks(low, high, self.intervals)
        )


def scale_for(
    limits: tuple[float, float], log: bool, extend: bool, side: int, intervals: int = INTERVALS
) -> Scale:
    """The scale that shows `limits`, with 4% more at each end if `extend`."""
    start, end = _logarithms(limits, side) if log else limits
    size = max(abs(start), abs(end))
    if size == 0:
        start, end = -1.0, 1.0
    elif abs(end - start) < size * _RESOLUTION:
        room = size * (_ROOM_IF_EQUAL if start == end else _ROOM_IF_CLOSE)
        start, end = start - room, end + room
    if extend:
        room = _EXTENSION * (end - start)
        start, end = start - room, end + room
    if log:
        start, end = (min(max(power, _LOG_RANGE[0]), _LOG_RANGE[1]) for power in (start, end))
    elif not 1e-280 < abs(end - start) < 1e305:
        raise Unsupported(f"an axis from {limits[0]:g} to {limits[1]:g}: rescale the data")
    return Scale(start, end, log, intervals)


def _logarithms(limits: tuple[float, float], side: int) -> tuple[float, float]:
    if min(limits) < 0:
        raise RError("Logarithmic axis must have positive limits")
    start, end = (math.log10(limit) if limit else -math.inf for limit in limits)
    if 0 in limits:
        given = f"GScale({start:g},{end:g},..); log=TRUE"
        warn(f"nonfinite axis={side} limits [{given}] -- corrected now")
    return max(start, _LOG_OF_ZERO), max(end, _LOG_OF_ZERO)


def _linear_ticks(low: float, high: float, intervals: int) -> Array:
    """The round numbers within the limits. If there is only one, R adds the next above it."""
    step = round_step((high - low) / intervals, FOR_AXES)
    first = steps_above(low, step)
    last = max(steps_below(high, step), first + 1)
    return even_ticks(first * step, last * step, last - first)


def even_ticks(first: float, last: float, count: int) -> Array:
    """The ends of `count` equal intervals."""
    span = last - first
    ticks = first + np.arange(count + 1) / count * span
    return np.where(np.abs(ticks) < _ZERO * abs(span) / count, 0.0, ticks)


def _decades(low: float, high: float) -> tuple[int, int]:
    """The outer powers of ten within the limits, or the nearest to them if two do not fit."""
    bottom, top = math.log10(low), math.log10(high)
    first, last = math.ceil(bottom), math.floor(top)
    if last <= first and high / low > _LINEAR_RATIO:
        return math.ceil(bottom - 0.5), math.floor(top + 0.5)
    return first, last


def _log_ticks(low: float, high: float, intervals: int) -> Array:
    bottom, top = math.log10(low), math.log10(high)
    first, last = _decades(low, high)
    decades = last - first
    if decades <= 0:
        return _linear_ticks(low, high, intervals)
    if decades not in _MULTIPLES:
        return 10.0 ** np.arange(first, last + 1, max(decades // intervals, 1))
    multiples = _MULTIPLES[decades]
    ticks = np.outer(10.0 ** np.arange(math.floor(bottom), math.floor(top) + 1), multiples).ravel()
    lowest = min(low, 10.0**first)
    return ticks[(ticks >= lowest * (1 - _LOG_SLACK)) & (ticks <= high * (1 + _LOG_SLACK))]
