"""Exponential and gamma draws, by the algorithms of Ahrens and Dieter that R's help pages cite.

- SA, for the exponential: (1972), Communications of the ACM 15, 873-882.
- GS, for a shape below 1: (1974), Computing 12, 223-246.
- GD, for other shapes: (1982), Communications of the ACM 25, 47-54.

How many uniforms a draw takes depends on their values, so draws are made one by one.
"""

import bisect
import itertools
import math

import numpy as np

from pyimpl.kernels.normal import normal_quantiles
from pyimpl.rng.stream import NORMAL_BITS, STREAM, refined

_LONGEST_BLOCK = 1 << 14
_LOG_TWO = math.log(2)
_PARTIAL_SUMS = list(itertools.accumulate(_LOG_TWO**k / math.factorial(k) for k in range(1, 17)))
# These are GD's polynomials, highest power first. The sign of 2.4511e-4 was settled on R: with the
# other, 30,000 draws of `rchisq` with 2 degrees of freedom leave R's stream.
_Q = (2.424e-4, 2.4511e-4, -7.388e-5, 0.00144121, 0.00801191, 0.02083148, 0.04166669)
_A = (0.1233795, -0.1367177, 0.1423657, -0.1662921, 0.2000062, -0.250003, 0.3333333)


class Source:
    """Uniform and normal draws one at a time, from blocks that are read ahead of the stream."""

    def __init__(self, expected: int) -> None:
        self._size = min(4 * expected + 16, _LONGEST_BLOCK)
        self._block = np.empty(0)
        self._uniforms: list[float] = []
        self._normals: list[float] = []
        self._used = 0

    def settle(self) -> None:
        """Take from the stream what has been used."""
        STREAM.words(self._used)
        self._used, self._uniforms, self._normals = 0, [], []

    def _read_ahead(self) -> None:
        self.settle()
        self._block = STREAM.peek(self._size)
        self._uniforms = self._block.tolist()

    def uniform(self) -> float:
        if self._used == len(self._uniforms):
            self._read_ahead()
        self._used += 1
        return self._uniforms[self._used - 1]

    def normal(self) -> float:
        if self._used >= len(self._normals):
            self._read_ahead()
            fine = refined(self._block[:-1], self._block[1:], NORMAL_BITS)
            self._normals = normal_quantiles(fine).tolist()
        self._used += 2
        return self._normals[self._used - 2]


def _series(coefficients: tuple[float, ...], x: float) -> float:
    total = 0.0
    for coefficient in coefficients:
        total = (total + coefficient) * x
    return total


def exponential(source: Source) -> float:
    whole, u = 0.0, 2 * source.uniform()
    while u <= 1:
        whole, u = whole + _LOG_TWO, 2 * u
    u -= 1
    if u <= _LOG_TWO:
        return whole + u
    count = min(bisect.bisect_left(_PARTIAL_SUMS, u) + 1, 16)
    return whole + min([source.uniform() for _ in range(count)]) * _LOG_TWO


def _small_shape(source: Source, a: float) -> float:
    bound = 1 + math.exp(-1) * a
    while True:
        if (p := bound * source.uniform()) >= 1:
            x = -math.log((bound - p) / a)
            threshold = (1 - a) * math.log(x)
        else:
            x = threshold = math.exp(math.log(p) / a)
        if exponential(source) >= threshold:
            return x


def gamma(source: Source, a: float) -> float:
    """With a positive shape `a` and scale 1."""
    if a < 1:
        return _small_shape(source, a)
    square = a - 0.5
    s, t = math.sqrt(square), source.normal()
    x = s + 0.5 * t
    if t >= 0 or (4 * math.sqrt(2) - 12 * s) * (u := source.uniform()) <= t * t * t:
        return x * x

    def log_quotient(t: float) -> float:
        if abs(v := t / (s + s)) <= 0.25:
            return _series(_Q, 1 / a) + 0.5 * t * t * _series(_A, v)
        return _series(_Q, 1 / a) - s * t + 0.25 * t * t + 2 * square * math.log(1 + v)

    if x > 0 and math.log(1 - u) <= log_quotient(t):
        return x * x
    if a <= 3.686:
        centre, spread, height = 0.463 + s + 0.178 * square, 1.235, 0.195 / s - 0.079 + 0.16 * s
    elif a <= 13.022:
        centre, spread, height = 1.654 + 0.0076 * square, 1.68 / s + 0.275, 0.062 / s + 0.024
    else:
        centre, spread, height = 1.77, 0.75, 0.1515 / s
    while True:
        e, u = exponential(source), 2 * source.uniform() - 1
        t = centre + math.copysign(spread * e, u)
        if t < -0.71874483771719 or (q := log_quotient(t)) <= 0:
            continue
        if height * abs(u) <= math.expm1(q) * math.exp(e - 0.5 * t * t):
            return (s + 0.5 * t) * (s + 0.5 * t)
