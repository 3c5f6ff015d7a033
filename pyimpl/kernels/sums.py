"""Sums and means in R's order of arithmetic: first to last, in long double.

`?sum` tells of the extended precision. The second pass of a mean is the usual correction by the
mean residual, and the cases marked `# identical` hold R's bits.
"""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]

# Long doubles take twice the room, so a wide table is converted this many elements at a time.
_BLOCK = 1 << 18
# This many long doubles stay in the processor's cache.
_CACHED = 1 << 13


def long_sums(x: Array) -> Array:
    """The sum of each column, or of a vector, still in long double.

    `np.sum` adds pairwise; `np.dot` on long doubles is a plain loop. Where a long double is only
    a double, BLAS would reorder that, and subtraction from zero serves instead.
    """
    ones = np.ones(len(x), np.longdouble)
    with np.errstate(all="ignore"):
        if ones.itemsize == 8:
            return np.asarray(0 - np.subtract.reduce(x, axis=0, dtype=np.longdouble, initial=0))
        if x.ndim == 1 or x.size <= _BLOCK:
            return np.asarray(np.dot(ones, x))
        step = max(_BLOCK // len(x), 1)
        return np.concatenate(
            [np.dot(ones, x[:, j : j + step]) for j in range(0, x.shape[1], step)]
        )


def column_sums(x: Array, skip_missing: bool = False) -> Array:
    """R's `colSums`, and for a vector `sum`."""
    if x.dtype.kind == "c":
        return _by_parts(column_sums, x, skip_missing)
    with np.errstate(over="ignore"):
        return long_sums(np.where(np.isnan(x), 0.0, x) if skip_missing else x).astype(np.float64)


def column_means(x: Array, skip_missing: bool = False) -> Array:
    """R's `colMeans`, which takes one pass."""
    if x.dtype.kind == "c":
        return _by_parts(column_means, x, skip_missing)
    with np.errstate(all="ignore"):
        sums, counts = long_sums(x), len(x)
        if skip_missing and np.isnan(sums).any():
            missing = np.isnan(x)
            sums, counts = long_sums(np.where(missing, 0.0, x)), (~missing).sum(axis=0)
        return np.asarray(sums / counts).astype(np.float64)


def refined_means(x: Array) -> Array:
    """R's `mean`, and the means inside `cov`: a second pass adds the mean of the residuals."""
    if x.dtype.kind == "c":
        return _by_parts(refined_means, x)
    with np.errstate(all="ignore"):
        if len(x) > 4 * _CACHED and x.size:
            return np.apply_along_axis(_long_vector_mean, 0, x)
        rough = long_sums(x) / len(x)
        refined = rough + long_sums(x.astype(np.longdouble) - rough) / len(x)
        return np.where(np.isfinite(rough), refined, rough).astype(np.float64)


def _long_vector_mean(x: Array) -> np.float64:
    """The same two passes with no full-size temporary, which costs more than the arithmetic.

    Subtraction from zero runs in order and rounds as addition does.
    """
    rough = (0 - np.subtract.reduce(x, dtype=np.longdouble, initial=0)) / len(x)
    if not np.isfinite(rough):
        return np.float64(long_sums(x) / len(x))
    negated = np.longdouble(0)
    for start in range(0, len(x), _CACHED):
        residuals = x[start : start + _CACHED].astype(np.longdouble)
        residuals -= rough
        negated = np.subtract.reduce(residuals, initial=negated)
    return np.float64(rough - negated / len(x))


def _by_parts(function: Any, x: Array, *settings: bool) -> Array:
    if any(settings):
        # A number is missing if either part is.
        x = np.where(np.isnan(x), complex(np.nan, np.nan), x)
    real = function(x.real, *settings)
    joined = np.empty(real.shape, np.complex128)
    joined.real, joined.imag = real, function(x.imag, *settings)
    return joined
