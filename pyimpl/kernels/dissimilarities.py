"""Ecological dissimilarities between rows, over the columns that both rows have.

The formulas are those of vegan's help page `?vegdist`.
"""

import numpy as np

from pyimpl.kernels.distances import distances
from pyimpl.kernels.sums import Array

MEASURES = (
    *("manhattan", "euclidean", "canberra", "bray", "kulczynski", "jaccard", "gower"),
    *("altGower", "horn", "chord", "hellinger"),
)
# An index below this is 0: vegan's between `c(1, 0)` and `c(1, d)` is 0 until d / 2 reaches it.
_ROUNDING = 1e-15


class _Pairs:
    """Sums for each pair of rows, in the order of R's `dist`."""

    def __init__(self, x: Array) -> None:
        self.known = ~np.isnan(x)
        self.complete = bool(self.known.all())
        self.values = np.where(self.known, x, 0.0)
        self.above = ~np.tri(len(x), dtype=bool)
        self.used = x.shape[1] if self.complete else self.products(self.known * 1.0)

    def products(self, x: Array) -> Array:
        found: Array = (x @ x.T)[self.above]
        return found

    def sums(self, x: Array) -> tuple[Array, Array]:
        """Of the first row of each pair, and of the second."""
        totals = x.sum(axis=1, keepdims=True) if self.complete else x @ self.known.T
        totals = np.broadcast_to(totals, self.above.shape)
        return totals[self.above], totals.T[self.above]


def dissimilarities(x: Array, measure: str, missing: float) -> Array:
    """`missing` stands where two rows have no usable column in common.

    For "gower", the columns must already range from 0 to 1.
    """
    with np.errstate(all="ignore"):
        if measure == "canberra":
            return np.asarray(distances(x, measure, 2, missing) / x.shape[1])
        if measure in ("chord", "hellinger"):
            found = _chords(x if measure == "chord" else np.sqrt(x))
            unusable = np.asarray((x < 0).any(axis=1) & (measure == "hellinger"))
            spoilt = (unusable[:, None] | unusable)[~np.tri(len(x), dtype=bool)]
            return np.where(np.isnan(found) | spoilt, missing, found)
        pairs = _Pairs(x)
        return np.where(pairs.used == 0, missing, _measured(x, pairs, measure, missing))


def _chords(x: Array) -> Array:
    """Between the rows scaled to unit length, in the columns that each pair has."""
    pairs = _Pairs(x)
    if pairs.complete:
        return distances(x / np.linalg.norm(x, axis=1, keepdims=True), "euclidean", 2, np.nan)
    a, b = pairs.sums(pairs.values**2)
    return np.asarray(np.sqrt(2 * np.maximum(1 - pairs.products(pairs.values) / np.sqrt(a * b), 0)))


def _measured(x: Array, pairs: _Pairs, measure: str, missing: float) -> Array:
    # `distances` scales a sum that skips columns up to all of them.
    share = np.divide(pairs.used, x.shape[1])
    found: Array
    if measure == "euclidean":
        found = distances(x, measure, 2, missing) * np.sqrt(share)
        return found
    if measure == "horn":
        (a, b), (aa, bb) = pairs.sums(pairs.values), pairs.sums(pairs.values**2)
        found = 1 - 2 * pairs.products(pairs.values) / (aa / a / a + bb / b / b) / a / b
        return np.where(found < _ROUNDING, 0.0, found)
    found = distances(x, "manhattan", 2, missing) * share
    if measure in ("manhattan", "gower"):
        return found if measure == "manhattan" else found / pairs.used
    if measure == "altGower":
        present = pairs.used - pairs.products((x == 0) * 1.0)
        return np.where(present == 0, missing, found / present)
    a, b = pairs.sums(pairs.values)
    if measure == "kulczynski":
        shared = (a + b - found) / 2
        # An empty row shares nothing, whatever rounding leaves.
        shared[((a == 0) | (b == 0)) & (np.abs(shared) <= _ROUNDING * x.shape[1] * found)] = 0
        found = 1 - shared / a / 2 - shared / b / 2
    else:
        found = found / (a + b if measure == "bray" else (a + b + found) / 2)
    return np.where(found < _ROUNDING, 0.0, found)
