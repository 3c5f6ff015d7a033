"""Distances between rows, in the order of R's `dist`, summed first column to last.

The formulas, and the treatment of missing values, are those of R's help page `?dist`.
"""

from collections.abc import Callable

import numpy as np

from pyimpl.kernels.sums import Array

METHODS = ("euclidean", "maximum", "manhattan", "canberra", "binary", "minkowski")
_IN_SCIPY = {"euclidean": "euclidean", "maximum": "chebyshev", "manhattan": "cityblock"}
_PAIRS_IN_BLOCK = 1 << 15
# Canberra's term counts as 0 / 0 up to this size: R's distance from 0 to d is NA until d passes it.
_NO_SIZE = np.finfo(np.float64).tiny


def distances(x: Array, method: str, power: float, missing: float) -> Array:
    """`missing` is the distance between rows that have no usable column in common."""
    if method in _IN_SCIPY and x.size and np.isfinite(x).all():
        from scipy.spatial.distance import pdist

        return np.asarray(pdist(np.ascontiguousarray(x), _IN_SCIPY[method]))  # type: ignore[call-overload]

    def measure(first: Array, second: Array) -> Array:
        if method == "binary":
            found, used = _binary(first, second)
        else:
            found, used = _summed(first, second, method, power)
        return np.where(used > 0, found, missing)

    with np.errstate(all="ignore"):
        return _over_pairs(x, measure)


def _over_pairs(x: Array, measure: Callable[[Array, Array], Array]) -> Array:
    """`measure` gets two arrays, columns first, that broadcast to a block of pairs."""
    n, columns = len(x), np.ascontiguousarray(x.T)
    step = max(_PAIRS_IN_BLOCK // max(n, 1), 1)
    blocks = [np.empty(0)]
    for start in range(0, n - 1, step):
        block = measure(columns[:, start : start + step, None], columns[:, None, start:])
        blocks.append(block[~np.tri(*block.shape, dtype=np.bool_)])
    return np.concatenate(blocks)


def _summed(first: Array, second: Array, method: str, power: float) -> tuple[Array, Array]:
    total, used = np.zeros((2, first.shape[1], second.shape[2]))
    for a, b in zip(first, second, strict=True):
        terms = np.abs(a - b)
        if method == "canberra":
            sizes = np.abs(a) + np.abs(b)
            ratios = np.where(sizes > _NO_SIZE, terms / sizes, np.nan)
            terms = np.where(np.isinf(terms), 1.0, ratios)
        elif method == "euclidean":
            terms *= terms
        elif method == "minkowski":
            terms = _raised(terms, power)
        used += ~np.isnan(terms)
        total = np.fmax(total, terms if method == "maximum" else total + terms)
    if method != "maximum":
        total /= used / len(first)
    if method == "euclidean":
        return np.sqrt(total), used
    return _raised(total, 1 / power) if method == "minkowski" else total, used


def _raised(x: Array, power: float) -> Array:
    # `float_power` is the C library's `pow`, as in R; `power` may differ in the last bit.
    raised: Array = x * x if power == 2 else np.float_power(x, power)
    return raised


def _binary(first: Array, second: Array) -> tuple[Array, Array]:
    a, b = first[:, :, 0].T, second[:, 0]
    a_known, b_known = np.isfinite(a) * 1.0, np.isfinite(b) * 1.0
    a_on, b_on = a_known * (a != 0), b_known * (b != 0)
    both = a_on @ b_on
    either = a_on @ b_known + a_known @ b_on - both
    return (either - both) / np.maximum(either, 1), a_known @ b_known


def square_form(lower: Array, n: int) -> Array:
    """The symmetric matrix with a zero diagonal."""
    from scipy.spatial.distance import squareform

    return np.asarray(squareform(lower, "tomatrix", checks=False)).T if n > 1 else np.zeros((n, n))
