"""Draws from the common distributions, and `jitter`."""

import math
from collections.abc import Callable

import numpy as np

from pyimpl.kernels.rounding import round_to
from pyimpl.rng import gamma
from pyimpl.rng.stream import STREAM
from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.traits import VECTOR, Effects
from pyimpl.values import build
from pyimpl.values.arguments import is_absent, number
from pyimpl.values.coerce import coerce
from pyimpl.values.conditions import RError, Unsupported, warn
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.na import NA_REAL, Array
from pyimpl.values.recycling import recycle
from pyimpl.values.structure import is_numeric
from pyimpl.values.value import Value


@r_function("runif", package="stats", effects=Effects.RANDOM, result=VECTOR, plain=True)
def runif(n: Input, min: Input = 0, max: Input = 1) -> Value:
    """R's uniform draws, bit for bit after `set_seed`.

    >>> from pyimpl import r
    >>> _ = r.set_seed(1)
    >>> print(runif(2))
    [1] 0.2655087 0.3721239
    """
    count, low, high = _arguments(n, min, max)
    with np.errstate(all="ignore"):
        valid = np.isfinite(low) & np.isfinite(high) & (low <= high)
        return _draws(STREAM.uniform, count, low, high - low, valid, valid & (low < high))


@r_function("rnorm", package="stats", effects=Effects.RANDOM, result=VECTOR, plain=True)
def rnorm(n: Input, mean: Input = 0, sd: Input = 1) -> Value:
    """R's normal draws, bit for bit after `set_seed`.

    >>> from pyimpl import r
    >>> _ = r.set_seed(7)
    >>> print(rnorm(2))
    [1]  2.287247 -1.196772
    """
    count, centre, spread = _arguments(n, mean, sd)
    with np.errstate(all="ignore"):
        valid = ~np.isnan(centre) & np.isfinite(spread) & (spread >= 0)
        random = valid & np.isfinite(centre) & (spread > 0)
        return _draws(STREAM.normal, count, centre, spread, valid, random)


def _arguments(n: Input, first: Input, second: Input) -> tuple[int, Array, Array]:
    """The number of draws, and the two parameters, each of that length or of length 1."""
    counted, parameters = as_value(n), (as_value(first), as_value(second))
    if not all(is_numeric(given) or given.type == "logical" for given in parameters):
        raise RError("invalid arguments", "The distribution's parameters must be numbers.")
    count = coerce(counted, "double").data[0] if len(counted) == 1 else len(counted)
    if counted.is_null or not 0 <= count <= 2**52:
        raise RError("invalid arguments", "`n` must be a count.")
    one, other = (coerce(given, "double").data for given in parameters)
    if len(one) and len(other) and len(one) + len(other) > 2:
        one, other = recycle(one, int(count)), recycle(other, int(count))
    elif not (len(one) and len(other)):
        one = other = np.empty(0)
    return int(count), one, other


def _draws(
    source: Callable[[int], Array],
    count: int,
    shift: Array,
    factor: Array,
    valid: Array,
    random: Array,
) -> Value:
    """Where the result is not `random`, R leaves the stream alone."""
    if len(shift) == 0:
        draws = np.full(count, NA_REAL)
    elif random.all():
        draws = source(count)
        draws *= factor
        draws += shift
    else:
        draws = recycle(np.where(valid, shift, np.nan), count)
        at = np.flatnonzero(random)
        draws[at] += factor[at] * source(len(at))
    if count and not (len(valid) and valid.all()):
        warn("NAs produced")
    return build.double(draws)


def _one_by_one(n: Input, parameter: Input, draw: Callable[[gamma.Source, float], float]) -> Value:
    count, given, _ = _arguments(n, parameter, 0)
    found = np.full(count, NA_REAL)
    if len(given):
        source = gamma.Source(count)
        found[:] = [draw(source, each) for each in recycle(given, count).tolist()]
        source.settle()
    if np.isnan(found).any():
        warn("NAs produced")
    return build.double(found)


@r_function("rexp", package="stats", effects=Effects.RANDOM, result=VECTOR)
def rexp(n: Input, rate: Input = 1) -> Value:
    """R's exponential draws."""

    def draw(source: gamma.Source, rate: float) -> float:
        if math.isinf(rate):
            return 0.0
        return 1 / rate * gamma.exponential(source) if rate > 0 else math.nan

    return _one_by_one(n, rate, draw)


def _chi_squared(source: gamma.Source, df: float) -> float:
    if not 0 <= df < math.inf:
        return math.nan
    return 2 * gamma.gamma(source, df / 2) if df / 2 else 0.0


@r_function("rchisq", package="stats", refused=("ncp",), effects=Effects.RANDOM, result=VECTOR)
def rchisq(n: Input, df: Input) -> Value:
    """R's chi-squared draws."""
    return _one_by_one(n, df, _chi_squared)


@r_function("rt", package="stats", refused=("ncp",), effects=Effects.RANDOM, result=VECTOR)
def rt(n: Input, df: Input) -> Value:
    """R's draws from Student's t."""

    def draw(source: gamma.Source, df: float) -> float:
        if not df > 0:
            return math.nan
        z = source.normal()
        if math.isinf(df):
            return z
        spread = math.sqrt(_chi_squared(source, df) / df)
        return z / spread if spread else z * math.inf

    return _one_by_one(n, df, draw)


def _binomial(sizes: Array, chances: Array) -> Array:
    """Kachitvichyanukul and Schmeiser's BINV: all draws walk up their distributions from 0."""
    p, found, steps = np.minimum(chances, 1 - chances), np.zeros(len(sizes)), 0
    at = np.flatnonzero((sizes > 0) & (p > 0))
    u, mass, odds = STREAM.uniform(len(at)), (1 - p[at]) ** sizes[at], p[at] / (1 - p[at])
    top = odds * (sizes[at] + 1)
    while len(going := np.flatnonzero((u >= mass) & (mass > 0))):
        at, u, mass, odds, top = (each[going] for each in (at, u, mass, odds, top))
        found[at] = steps = steps + 1
        u -= mass
        mass *= top / steps - odds
    return np.where(chances > 0.5, sizes - found, found)


@r_function("rbinom", package="stats", effects=Effects.RANDOM, result=VECTOR)
def rbinom(n: Input, size: Input, prob: Input) -> Value:
    """R's binomial draws, where fewer than 30 of the rarer outcome are expected."""
    count, sizes, chances = _arguments(n, size, prob)
    sizes, chances = recycle(sizes, count * bool(len(sizes))), recycle(chances, count)
    found = np.full(count, NA_REAL)
    if len(sizes):
        valid = (
            np.isfinite(sizes)
            & (sizes >= 0)
            & (sizes == np.floor(sizes))
            & (np.abs(chances - 0.5) <= 0.5)
        )
        if (
            valid & ((sizes * np.minimum(chances, 1 - chances) >= 30) | (sizes >= 2**31 - 1))
        ).any():
            raise Unsupported("rbinom where 30 or more of each outcome are expected")
        found[valid] = _binomial(sizes[valid], chances[valid])
    if np.isnan(found).any():
        warn("NAs produced")
    return coerce(build.double(found), "integer")


@r_function("rgamma", package="stats", refused=("scale",), effects=Effects.RANDOM, result=VECTOR)
def rgamma(n: Input, shape: Input, rate: Input = 1) -> Value:
    """R's gamma draws, for one positive rate."""
    if len(given := coerce(as_value(rate), "double").data) != 1 or not 0 < given[0] < math.inf:
        raise Unsupported("rgamma with anything but one positive rate")

    def draw(source: gamma.Source, a: float) -> float:
        return a if a == math.inf else float(1 / given[0] * (_chi_squared(source, 2 * a) / 2))

    return _one_by_one(n, shape, draw)


@r_function("jitter", effects=Effects.RANDOM)
def jitter(x: Input, factor: Input = 1, amount: Input = None) -> Value:
    """`x` with uniform noise, by default up to a fifth of the smallest gap in it."""
    value, times = as_value(x), number(factor, "factor")
    if not len(value):
        return value
    if not is_numeric(value):
        raise RError("'x' must be numeric")
    numbers = coerce(value, "double").data
    finite = numbers[np.isfinite(numbers)]
    span = np.ptp(finite) or abs(finite[0]) or 1
    if is_absent(amount):
        distinct = np.unique(
            round_to(numbers, 3 - math.floor(math.log10(span)))[~np.isnan(numbers)]
        )
        gap = np.diff(distinct).min() if len(distinct) > 1 else (distinct[0] or span) / 10
        reach = times / 5 * abs(gap)
    else:
        reach = number(amount, "amount") or times * (span / 50)
    return as_value(value + runif(len(value), -reach, reach))
