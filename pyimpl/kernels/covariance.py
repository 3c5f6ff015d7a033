"""Covariance and correlation in R's order of arithmetic.

Each function also says where a correlation is undefined because a column is constant.

The definitions are those of R's help page `?cor`, computed in two passes (Chan, Golub and LeVeque
1983, The American Statistician 37, 242-247). The `# identical` cases in `cov.txt` hold the order.
"""

import numpy as np

from pyimpl.kernels.ranks import concordance
from pyimpl.kernels.sums import Array, long_sums, refined_means


def _centred(x: Array) -> Array:
    centred: Array = x.astype(np.longdouble, order="F")
    centred -= refined_means(centred)
    return centred


def _symmetric_products(centred: Array) -> Array:
    rows, columns = centred.shape
    if rows * columns < 2000:
        return np.asarray(np.dot(centred.T, centred))
    products = np.empty((columns, columns), np.longdouble)
    for j in range(columns):
        products[j, j:] = products[j:, j] = np.dot(centred[:, j:].T, centred[:, j])
    return products


def correlation(products: Array, x_spread: Array, y_spread: Array) -> tuple[Array, Array]:
    constant = (x_spread == 0)[:, None] | (y_spread == 0)
    return np.clip(products / (x_spread[:, None] * y_spread), -1, 1), constant


def pearson(x: Array, y: Array | None, correlate: bool) -> tuple[Array, Array | None]:
    """Between the columns of `x` and those of `y`, or among those of `x`."""
    degrees = len(x) - 1
    with np.errstate(all="ignore"):
        left = _centred(x)
        if y is None:
            products = (_symmetric_products(left) / degrees).astype(np.float64)
            spreads = [np.sqrt(products.diagonal())] * 2
        else:
            right = _centred(y)
            products = (np.dot(left.T, right) / degrees).astype(np.float64)
            squares = (long_sums(side * side) / degrees for side in (left, right))
            spreads = (
                [np.sqrt(square).astype(np.float64) for square in squares] if correlate else []
            )
        return correlation(products, *spreads) if correlate else (products, None)


def kendall(x: Array, y: Array | None, correlate: bool) -> tuple[Array, Array | None]:
    """As `pearson`, for ranks. R does not divide this covariance by anything."""
    count = x.shape[1]
    sums = concordance(x if y is None else np.hstack([x, y]))
    others = slice(None) if y is None else slice(count, None)
    spreads = np.sqrt(sums.diagonal().astype(np.longdouble)).astype(np.float64)
    with np.errstate(all="ignore"):
        products = sums[:count, others]
        return (
            correlation(products, spreads[:count], spreads[others])
            if correlate
            else (products, None)
        )


def pairwise(x: Array, y: Array, correlate: bool) -> tuple[Array, Array, Array]:
    """Each pair of columns on the rows where both are known. Also gives the counts of rows."""
    shape = x.shape[1], y.shape[1]
    result, counts, constant = np.empty(shape), np.empty(shape, np.intp), np.zeros(shape, np.bool_)
    known = ~np.isnan(y)
    with np.errstate(all="ignore"):
        for i, column in enumerate(x.T):
            both = known & ~np.isnan(column)[:, None]
            counts[i] = count = both.sum(axis=0)
            sides = (np.where(both, side, 0).astype(np.longdouble) for side in (column[:, None], y))
            left, right = (np.where(both, side - long_sums(side) / count, 0) for side in sides)
            products = long_sums(left * right) / (count - 1)
            if correlate:
                a, b = (np.sqrt(long_sums(side * side) / (count - 1)) for side in (left, right))
                constant[i] = (a == 0) | (b == 0)
                products = np.clip(products / (a * b), -1, 1)
            result[i] = products
    return result, constant, counts
