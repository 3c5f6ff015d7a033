"""The normal, t, chi-squared and F distributions, on vectors of one length with valid parameters.

Each gives the log of its density, either tail, the log of a tail too small for a double, and the
quantile of a tail of at most one half. The other tail is never found by subtraction.

The special functions are scipy's. The series and continued fractions for the far tails are those of
the NIST Digital Library of Mathematical Functions (DLMF), chapters 5 and 8.
"""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from scipy import special

from pyimpl.kernels.normal import normal_quantiles

_LOG_ROOT_TWO_PI = 0.5 * math.log(2 * math.pi)
_MAX_TERMS = 2000
# `?qf` says that a large `df2` counts as infinite. `qf(0.9, 3, df2)` jumps to its limit here.
_LARGE_DF2 = 4e5


def _continued_fraction(first: Any, term: Callable[[int], tuple[Any, Any]]) -> Any:
    """`first + a1 / (b1 + a2 / (b2 + ...))` by Lentz's method."""
    value, above, below = first, first, 0.0
    for i in range(1, _MAX_TERMS):
        a, b = term(i)
        above, below = b + a / above, 1 / (b + a * below)
        value = value * (above * below)
        if not (np.abs(above * below - 1) > 1e-15).any():
            break
    return value


def _log_small_beta(a: Any, b: Any, log_odds: Any) -> Any:
    """The log of the incomplete beta ratio far below its mean (DLMF 8.17.22)."""
    x = special.expit(log_odds)

    def term(i: int) -> tuple[Any, float]:
        m = i // 2
        top = -(a + m) * (a + b + m) if i % 2 else m * (b - m)
        return top * x / ((a + i - 1) * (a + i)), 1.0

    front = a * special.log_expit(log_odds) + b * special.log_expit(-log_odds)
    return front - special.betaln(a, b) - np.log(a * _continued_fraction(np.ones_like(x), term))


def _log_gamma_front(a: Any, x: Any) -> Any:
    """`log(x^a exp(-x) / gamma(a))`, by Stirling's series where the terms would cancel."""
    excess = (x - a) / a
    remainder = (1 / 12 - (1 / 360 - 1 / (1260 * a * a)) / (a * a)) / a
    near = a * (np.log1p(excess) - excess) + np.log(a) / 2 - _LOG_ROOT_TWO_PI - remainder
    direct = special.xlogy(a, x) - x - special.gammaln(a)
    return np.where((a > 100) & (np.abs(excess) < 0.5), near, direct)


class Normal:
    """The standard one."""

    @staticmethod
    def log_density(x: Any) -> Any:
        return -(_LOG_ROOT_TWO_PI + 0.5 * x * x)

    @staticmethod
    def tail(lower: bool, x: Any) -> Any:
        return special.ndtr(x if lower else -x)

    @staticmethod
    def log_far_tail(lower: bool, x: Any) -> Any:
        return special.log_ndtr(x if lower else -x)

    @staticmethod
    def quantile(lower: bool, p: Any) -> Any:
        return normal_quantiles(p) * (1 if lower else -1)


class Student:
    # With more degrees of freedom than this, it is the normal to every digit.
    _MANY = 1e30

    @staticmethod
    def log_density(x: Any, df: Any) -> Any:
        df = np.minimum(df, Student._MANY)
        ratio = np.abs(x) / np.sqrt(df)
        spread = np.where(ratio > 1e100, 2 * np.log(ratio), np.log1p(ratio * ratio))
        return np.log(special.poch(df / 2, 0.5) / np.sqrt(np.pi * df)) - (df + 1) / 2 * spread

    @staticmethod
    def tail(lower: bool, x: Any, df: Any) -> Any:
        x = x if lower else -x
        p = special.stdtr(df, x)
        if (far := (x < -1e100) & np.isfinite(x)).any():
            p[far] = np.exp(Student.log_far_tail(True, x[far], df[far]))
        return p

    @staticmethod
    def log_far_tail(lower: bool, x: Any, df: Any) -> Any:
        by_beta = _log_small_beta(df / 2, 0.5, np.log(df) - 2 * np.log(np.abs(x))) - math.log(2)
        return np.where(df > Student._MANY, Normal.log_far_tail(lower, x), by_beta)

    @staticmethod
    def quantile(lower: bool, p: Any, df: Any) -> Any:
        odds = special.betainccinv(0.5, df / 2, 2 * p) / special.betaincinv(df / 2, 0.5, 2 * p)
        size = np.where(df > 1e20, -normal_quantiles(p), np.sqrt(odds * df))
        return (-size if lower else size) + 0.0


class ChiSquared:
    @staticmethod
    def log_density(x: Any, df: Any) -> Any:
        at_zero = np.select([df < 2, df == 2], [np.inf, -math.log(2)], -np.inf)
        inside = _log_gamma_front(df / 2, x / 2) - np.log(x)
        return np.select([x == 0, (x < 0) | np.isinf(x)], [at_zero, -np.inf], inside)

    @staticmethod
    def tail(lower: bool, x: Any, df: Any) -> Any:
        p = (special.gammainc if lower else special.gammaincc)(df / 2, x / 2)
        return np.where(x <= 0, float(not lower), p)

    @staticmethod
    def log_far_tail(lower: bool, x: Any, df: Any) -> Any:
        a, x = df / 2, x / 2
        if lower:
            return _log_gamma_front(a, x) + np.log(special.hyp1f1(1, a + 1, x) / a)
        fraction = _continued_fraction(x + 1 - a, lambda i: (i * (a - i), x + 2 * i + 1 - a))
        return _log_gamma_front(a, x) - np.log(fraction)

    @staticmethod
    def quantile(lower: bool, p: Any, df: Any) -> Any:
        x = (special.gammaincinv if lower else special.gammainccinv)(df / 2, p)
        return np.where(df == 0, 0.0, 2 * x)


class Fisher:
    """An infinite `df2` leaves a chi-squared variable over `df1`, which is finite."""

    @staticmethod
    def log_density(x: Any, df1: Any, df2: Any) -> Any:
        a, b, odds = df1 / 2, df2 / 2, df1 / df2 * x
        inside = special.xlogy(a - 1, odds) - (a + b) * np.log1p(odds) - special.betaln(a, b)
        limit = ChiSquared.log_density(x * df1, df1) + np.log(df1)
        outside = (x < 0) | np.isinf(x)
        undefined = (x == np.inf) & (df1 < 2) & np.isfinite(df2)
        cases = [undefined, outside, np.isinf(df2)]
        return np.select(cases, [np.nan, -np.inf, limit], inside + np.log(df1 / df2))

    @staticmethod
    def tail(lower: bool, x: Any, df1: Any, df2: Any) -> Any:
        odds = df1 / df2 * np.maximum(x, 0)
        small = odds <= 1
        a, b = np.where(small, df1, df2) / 2, np.where(small, df2, df1) / 2
        share = np.where(small, odds, 1) / (1 + odds)
        p = np.empty_like(share)
        special.betainc(a, b, share, out=p, where=small == lower)
        special.betaincc(a, b, share, out=p, where=small != lower)
        if (limit := np.isinf(df2)).any():
            p[limit] = ChiSquared.tail(lower, (x * df1)[limit], df1[limit])
        return p

    @staticmethod
    def log_far_tail(lower: bool, x: Any, df1: Any, df2: Any) -> Any:
        log_odds = np.log(df1 / df2) + np.log(x)
        shapes = (df1 / 2, df2 / 2, log_odds) if lower else (df2 / 2, df1 / 2, -log_odds)
        limit = ChiSquared.log_far_tail(lower, x * df1, df1)
        return np.where(np.isinf(df2), limit, _log_small_beta(*shapes))

    @staticmethod
    def quantile(lower: bool, p: Any, df1: Any, df2: Any) -> Any:
        # As in R, a tiny quantile loses its digits, and a large `df2` counts as infinite.
        odds = 1 / (special.betainccinv if lower else special.betaincinv)(df2 / 2, df1 / 2, p) - 1
        return np.where(
            df2 > _LARGE_DF2, ChiSquared.quantile(lower, p, df1) / df1, odds * df2 / df1
        )
