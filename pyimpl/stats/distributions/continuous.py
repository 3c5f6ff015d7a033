"""Densities, probabilities and quantiles of the normal, t, chi-squared and F distributions."""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.traits import PURE, VECTOR
from pyimpl.values import build
from pyimpl.values.arguments import MISSING, flag, number
from pyimpl.values.coerce import coerce
from pyimpl.values.conditions import RError, Unsupported, warn
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.na import NA_REAL, Array, na_mask
from pyimpl.values.recycling import recycle
from pyimpl.values.value import Value

_SMALLEST_TAIL = 1e-280


class _Family(NamedTuple):
    """A class of the kernel, which parameters it allows, and the lowest value that it takes."""

    name: str
    allows: Callable[..., Any]
    lowest: float

    @property
    def kernel(self) -> Any:
        from pyimpl.kernels import distributions

        return getattr(distributions, self.name)

    def log_density(self, x: Array, *shape: Array) -> Any:
        return np.where(self.allows(*shape), self.kernel.log_density(x, *shape), np.nan)

    def probability(self, lower: bool, log: bool, x: Array, *shape: Array) -> Any:
        p = self.kernel.tail(lower, x, *shape)
        if log:
            far = (p < _SMALLEST_TAIL) & np.isfinite(x) & (x > self.lowest)
            p = np.where(p > 0.5, np.log1p(-self.kernel.tail(not lower, x, *shape)), np.log(p))
            if far.any():
                p[far] = self.kernel.log_far_tail(lower, x[far], *(each[far] for each in shape))
        return np.where(self.allows(*shape), p, np.nan)

    def quantile(self, lower: bool, log: bool, given: Array, *shape: Array) -> Any:
        p, rest = (np.exp(given), -np.expm1(given)) if log else (given, 1 - given)
        x = np.full(len(p), np.nan)
        for side, tail, chosen in ((lower, p, p <= 0.5), (not lower, rest, p > 0.5)):
            x[(tail == 0) & (self.name != "Fisher" or self.allows(*shape))] = (
                self.lowest if side else np.inf
            )
            if (at := chosen & (tail > 0) & self.allows(*shape)).any():
                x[at] = self.kernel.quantile(side, tail[at], *(each[at] for each in shape))
        if log and (far := (p < _SMALLEST_TAIL) & np.isfinite(given)).any():
            if shape:
                raise Unsupported(f"a quantile at a probability below {_SMALLEST_TAIL}")
            from scipy.special import ndtri_exp

            x[far] = ndtri_exp(given[far]) * (1 if lower else -1)
        return x


def _allows_f(df1: Array, df2: Array) -> Any:
    if (df1 == np.inf).any():
        raise Unsupported("an infinite df1")
    return (df1 > 0) & (df2 > 0)


def _allows_chisq(df: Array) -> Any:
    if (df == np.inf).any():
        raise Unsupported("an infinite df")
    return df >= 0


_NORMAL = _Family("Normal", lambda: True, -np.inf)
_T = _Family("Student", lambda df: df > 0, -np.inf)
_CHISQ = _Family("ChiSquared", _allows_chisq, 0.0)
_F = _Family("Fisher", _allows_f, 0.0)


def _elementwise(function: Callable[..., Any], *given: Input) -> Value:
    """Over recycled arguments, with the attributes of the first of the longest."""
    values = [as_value(each) for each in given]
    if any(x.type not in ("logical", "integer", "double") or x.inherits("factor") for x in values):
        raise RError("Non-numeric argument to mathematical function")
    if not all(map(len, values)):
        return Value("double", np.empty(0), None if len(values[0]) else values[0].attrs)
    longest = max(values, key=len)
    arrays = [recycle(coerce(x, "double").data, len(longest)) for x in values]
    with np.errstate(all="ignore"):
        found = function(*arrays)
    if (undefined := np.isnan(found)).any() or any(np.isnan(x).any() for x in arrays):
        unknown = np.isnan(arrays).any(axis=0)
        if (undefined & ~unknown).any():
            warn("NaNs produced")
        found[undefined | unknown] = np.nan
        found[np.any([na_mask(x) for x in arrays], axis=0)] = NA_REAL
    return Value("double", found, longest.attrs)


def _density(family: _Family, log: Input, *given: Input) -> Value:
    finish: Any = np.asarray if flag(log, "log") else np.exp
    return _elementwise(lambda *arrays: finish(family.log_density(*arrays)), *given)


def _of_tail(method: Callable[..., Any], lower: Input, log: Input, *given: Input) -> Value:
    flags = flag(lower, "lower.tail"), flag(log, "log.p")
    return _elementwise(lambda *arrays: method(*flags, *arrays), *given)


@r_function("dnorm", package="stats", effects=PURE)
def dnorm(x: Input, mean: Input = 0, sd: Input = 1, log: Input = False) -> Value:
    """The normal density."""

    def density(x: Array, mean: Array, sd: Array) -> Any:
        z = (x - mean) / sd
        if flag(log, "log"):
            found, none = _NORMAL.log_density(z) - np.log(sd), -np.inf
        else:
            found, none = np.exp(-0.5 * z * z) / math.sqrt(2 * math.pi) / sd, 0.0
        cases = [sd < 0, np.isinf(sd), (sd == 0) & (x - mean == 0), np.isinf(z)]
        return np.select(cases, [np.nan, none, np.inf, none], found)

    return _elementwise(density, x, mean, sd)


@r_function("pnorm", package="stats", effects=PURE)
def pnorm(
    q: Input, mean: Input = 0, sd: Input = 1, lower_tail: Input = True, log_p: Input = False
) -> Value:
    """The normal distribution function.

    >>> print(pnorm(1.96))
    [1] 0.9750021
    """

    def probability(lower: bool, log: bool, q: Array, mean: Array, sd: Array) -> Any:
        gap = q - mean
        z = np.select(
            [sd < 0, np.isinf(q), (sd == 0) & (gap == 0)], [np.nan, gap, np.inf], gap / sd
        )
        return _NORMAL.probability(lower, log, z)

    return _of_tail(probability, lower_tail, log_p, q, mean, sd)


@r_function("qnorm", package="stats", effects=PURE)
def qnorm(
    p: Input, mean: Input = 0, sd: Input = 1, lower_tail: Input = True, log_p: Input = False
) -> Value:
    """Normal quantiles, by Wichura's AS 241."""

    def quantile(lower: bool, log: bool, p: Array, mean: Array, sd: Array) -> Any:
        z = _NORMAL.quantile(lower, log, p)
        return np.select([~np.isfinite(z), sd < 0], [z, np.nan], mean + sd * z)

    return _of_tail(quantile, lower_tail, log_p, p, mean, sd)


@r_function("dt", package="stats", refused=("ncp",), effects=PURE)
def dt(x: Input, df: Input, *, log: Input = False) -> Value:
    """The density of Student's t."""
    return _density(_T, log, x, df)


@r_function("pt", package="stats", refused=("ncp",), effects=PURE)
def pt(q: Input, df: Input, *, lower_tail: Input = True, log_p: Input = False) -> Value:
    """The distribution function of Student's t."""
    return _of_tail(_T.probability, lower_tail, log_p, q, df)


@r_function("qt", package="stats", refused=("ncp",), effects=PURE)
def qt(p: Input, df: Input, *, lower_tail: Input = True, log_p: Input = False) -> Value:
    """Quantiles of Student's t."""
    return _of_tail(_T.quantile, lower_tail, log_p, p, df)


@r_function("dchisq", package="stats", refused=("ncp",), effects=PURE)
def dchisq(x: Input, df: Input, *, log: Input = False) -> Value:
    """The density of chi-squared."""
    return _density(_CHISQ, log, x, df)


@r_function("pchisq", package="stats", refused=("ncp",), effects=PURE)
def pchisq(q: Input, df: Input, *, lower_tail: Input = True, log_p: Input = False) -> Value:
    """The distribution function of chi-squared."""
    return _of_tail(_CHISQ.probability, lower_tail, log_p, q, df)


@r_function("qchisq", package="stats", refused=("ncp",), effects=PURE)
def qchisq(p: Input, df: Input, *, lower_tail: Input = True, log_p: Input = False) -> Value:
    """Quantiles of chi-squared."""
    return _of_tail(_CHISQ.quantile, lower_tail, log_p, p, df)


@r_function("df", package="stats", refused=("ncp",), effects=PURE)
def df(x: Input, df1: Input, df2: Input, *, log: Input = False) -> Value:
    """The density of F."""
    return _density(_F, log, x, df1, df2)


@r_function("pf", package="stats", refused=("ncp",), effects=PURE)
def pf(
    q: Input, df1: Input, df2: Input, *, lower_tail: Input = True, log_p: Input = False
) -> Value:
    """The distribution function of F."""
    return _of_tail(_F.probability, lower_tail, log_p, q, df1, df2)


@r_function("qf", package="stats", refused=("ncp",), effects=PURE)
def qf(
    p: Input, df1: Input, df2: Input, *, lower_tail: Input = True, log_p: Input = False
) -> Value:
    """Quantiles of F."""
    return _of_tail(_F.quantile, lower_tail, log_p, p, df1, df2)


@r_function("ppoints", package="stats", effects=PURE, result=VECTOR)
def ppoints(n: Input, a: Input = MISSING) -> Value:
    """Evenly spread probabilities for a Q-Q plot of `n` points, or of the elements of `n`."""
    value = as_value(n)
    count = len(value) if len(value) > 1 else number(value, "n")
    if not count > 0:
        return build.double([])
    offset = (3 / 8 if count <= 10 else 1 / 2) if a is MISSING else number(a, "a")
    return build.double((np.arange(1, int(count) + 1) - offset) / (count + 1 - 2 * offset))
