"""Ranks, and Kendall's counts of concordant pairs.

The definitions are those of `?rank` and of Kendall (1970), Rank Correlation Methods.
"""

import numpy as np

from pyimpl.kernels.sums import Array

_PAIRS_AT_A_TIME = 1 << 20


def tied_ranks(x: Array) -> tuple[Array, Array]:
    """For each element of a vector, the lowest and the highest rank among its equals."""
    order = np.argsort(x, kind="stable")
    ordered = x[order]
    starts = np.flatnonzero(np.append(True, ordered[1:] != ordered[:-1])[: len(x)])
    ends = np.append(starts[1:], len(x))[: len(starts)]
    lowest, highest = np.empty(len(x)), np.empty(len(x))
    lowest[order], highest[order] = (
        np.repeat(starts + 1, ends - starts),
        np.repeat(ends, ends - starts),
    )
    return lowest, highest


def column_ranks(x: Array) -> Array:
    """Ranks within each column, ties averaged. A missing value stays as it is."""
    ranks = np.array(x, order="F")
    for column in ranks.T:
        lowest, highest = tied_ranks(column)
        np.copyto(column, (lowest + highest) / 2, where=~np.isnan(column))
    return ranks


def concordance(x: Array) -> Array:
    """For each two columns, the sum over ordered pairs of rows of the signs' product."""
    rows, columns = x.shape
    total = np.zeros((columns, columns))
    step = max(_PAIRS_AT_A_TIME // max(rows * columns, 1), 1)
    for start in range(0, rows, step):
        block = x[start : start + step, None]
        # Pairs within the block come in both orders, and pairs with later rows in one.
        for others, weight in ((x[start : start + step], 1), (x[start + step :], 2)):
            signs = np.sign(block - others).reshape(len(block) * len(others), columns)
            total += weight * (signs.T @ signs)
    return total
