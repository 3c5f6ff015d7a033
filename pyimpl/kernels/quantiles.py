"""Sample quantiles: the nine types of Hyndman and Fan (1996), in R's arithmetic.

The paper is "Sample quantiles in statistical packages", The American Statistician 50, 361-365.
"""

import numpy as np

from pyimpl.kernels.sums import Array

# This is the default of `fuzz` in `?quantile`.
_FUZZ = 4 * np.finfo(np.float64).eps
# The plotting position of the k-th of n values is (k - a) / (n + 1 - a - b).
_A_AND_B = {4: (0, 1), 5: (0.5, 0.5), 6: (0, 0), 8: (1 / 3, 1 / 3), 9: (3 / 8, 3 / 8)}


def _position(count: int, probabilities: Array, type: int) -> tuple[Array, Array]:
    """The rank just below each quantile, and the weight of the next one."""
    if type == 7:
        index = 1 + (count - 1) * probabilities
        return np.floor(index), index - np.floor(index)
    if type > 3:
        a, b = _A_AND_B[type]
        index = a + probabilities * (count + 1 - a - b)
        below = np.floor(index + _FUZZ)
        return below, np.where(np.abs(index - below) < _FUZZ, 0.0, index - below)
    index = count * probabilities
    if type == 3:
        index = index - 0.5
    below = np.floor(index + _FUZZ)
    if type == 3:
        return below, np.where((index == below) & (below % 2 == 0), 0.0, 1.0)
    return below, np.where(index > below, 1.0, 0.5 if type == 2 else 0.0)


def quantiles(x: Array, probabilities: Array, type: int = 7) -> Array:
    """Of a vector, or of each row of a matrix, that is not empty and has no missing value."""
    below, weight = _position(x.shape[-1], probabilities, type)
    ranks = below.astype(np.intp)
    # numpy's vectorised sort is faster than its selection of several ranks.
    ordered = np.sort(x)
    low = ordered.take(ranks - 1, axis=-1, mode="clip")
    high = ordered.take(ranks, axis=-1, mode="clip")
    with np.errstate(all="ignore"):
        between = (1 - weight) * low + weight * high
    return np.where((weight == 0) | (low == high), low, np.where(weight == 1, high, between))
