"""Null distributions of rank correlations. A pair of tails is for low, then high, correlation.

The sources are Kendall (1970), Rank Correlation Methods, and Best and Roberts (1975), AS 89,
Applied Statistics 24, 377-379.
"""

import functools
import itertools
import math

import numpy as np

from pyimpl.kernels.sums import Array

# `?cor.test` says that Spearman's test is exact for fewer than 10 pairs.
_MAX_ENUMERATED = 9


def kendall_tails(concordant: int, n: int) -> Array:
    """Exactly: the number of inversions is a sum of independent uniform counts."""
    chances = np.ones(1)
    for size in range(2, n + 1):
        chances = np.convolve(chances, np.full(size, 1 / size))
    below = np.cumsum(chances)
    return np.array([below[concordant], 1 - (below[concordant - 1] if concordant else 0)])


def kendall_score(a: Array, b: Array, tau: float) -> float:
    """Kendall's S over its standard deviation, with his (1970) correction for ties."""

    def sums(t: Array) -> Array:
        pairs = t * (t - 1.0)
        return np.array([pairs.sum(), (pairs * (t - 2)).sum(), (pairs * (2 * t + 5)).sum()])

    whole = sums(np.array([len(a)]))
    x, y = (sums(np.unique(each, return_counts=True)[1]) for each in (a, b))
    variance = (whole[2] - x[2] - y[2]) / 18 + x[0] * y[0] / (2 * whole[0])
    variance += x[1] * y[1] / (9 * whole[1])
    return float(tau * np.sqrt((whole[0] - x[0]) * (whole[0] - y[0]) / variance) / 2)


@functools.cache
def _spearman_counts(n: int) -> Array:
    cells = itertools.chain.from_iterable(itertools.permutations(range(n)))
    orders = np.fromiter(cells, np.int8).reshape(-1, n)
    return np.bincount(((orders - np.arange(n)) ** 2).sum(axis=1))


def _at_least(squares: int, n: int) -> float:
    """Best and Roberts' (1975) Edgeworth series, AS 89."""
    b = 1 / n
    x = (6 * (squares - 1) * b / (n * n - 1) - 1) * math.sqrt(n - 1)
    y = x * x
    inner = 0.0072 - 0.0831 * b + y * b * (0.0131 - 4.6e-4 * y)
    middle = -0.0758 + b * (0.1033 + 0.3932 * b) - y * b * (0.0879 + 0.0151 * b - y * inner)
    series = x * b * (0.2274 + b * (0.2531 + 0.1745 * b) + y * middle)
    return min(max(series * math.exp(-y / 2) + math.erfc(x / math.sqrt(2)) / 2, 0), 1)


def spearman_tails(squares: int, n: int) -> Array:
    """For the sum of squared rank differences: by enumeration for few pairs, else by a series."""
    if n <= _MAX_ENUMERATED:
        counts = _spearman_counts(n)
        chances = counts / math.factorial(n)
        return np.array([chances[squares:].sum(), chances[: squares + 1].sum()])
    sides = (squares, (n**3 - n) // 3 - squares)
    return np.array([_at_least(side, n) if side else 1.0 for side in sides])
