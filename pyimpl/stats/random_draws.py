"""Draws from the uniform, normal, exponential, chi-squared and t distributions."""

import math
from collections.abc import Callable

import numpy as np

from pyimpl.rng import gamma
from pyimpl.rng.stream import STREAM
from pyimpl.values import build
from pyimpl.values.arguments import r_function
from pyimpl.values.coerce import coerce
from pyimpl.values.conditions import RError, warn
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.na import NA_REAL, Array
from pyimpl.values.recycling import recycle
from pyimpl.values.structure import is_numeric
from pyimpl.values.value import Value


@r_function("runif", package="stats")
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


@r_function("rnorm", package="stats")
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


@r_function("rexp", package="stats")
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


@r_function("rchisq", package="stats", refused=("ncp",))
def rchisq(n: Input, df: Input) -> Value:
    """R's chi-squared draws."""
    return _one_by_one(n, df, _chi_squared)


@r_function("rt", package="stats", refused=("ncp",))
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
