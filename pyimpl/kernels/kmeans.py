"""The k-means algorithms of Hartigan and Wong (1979, AS 136), Lloyd (1957) and MacQueen (1967).

MacQueen's moves one point at a time. Between two moves the centres stand still, so a
stretch of points is examined at once, and the search goes on from the first that moves.
"""

from typing import NamedTuple

import numpy as np

from pyimpl.kernels.sums import Array
from pyimpl.kernels.transfers import (
    CONVERGED,
    EMPTY_CLUSTER,
    TOO_MANY_ITERATIONS,
    Transfers,
    squared_distances,
)

_SHORTEST_STRETCH, _LONGEST_STRETCH = 48, 8192


class Clustering(NamedTuple):
    """`cluster` counts from 0."""

    cluster: Array
    centres: Array
    sizes: Array
    within: Array
    iterations: int
    status: int


def _nearest(x: Array, centres: Array) -> Array:
    """An empty cluster's centre is NaN, and attracts nothing."""
    found: Array = np.fmin(squared_distances(x, centres), np.inf).argmin(axis=1)
    return found


def _means(x: Array, cluster: Array, k: int) -> tuple[Array, Array]:
    sizes, sums = np.bincount(cluster, minlength=k), np.empty((k, x.shape[1]))
    for j, column in enumerate(x.T):
        sums[:, j] = np.bincount(cluster, column, k)
    return sums / sizes[:, None], sizes


def _within(x: Array, cluster: Array, centres: Array, by_column: bool = False) -> Array:
    squares = np.square(x - centres[cluster])
    owners = np.broadcast_to(cluster[:, None], x.shape)
    if by_column:
        squares, owners = squares.T, owners.T
    return np.bincount(owners.ravel(), squares.ravel(), len(centres))


def _stretch(quiet: int) -> int:
    """How many points to examine at once, after `quiet` of them have stayed."""
    return min(_SHORTEST_STRETCH + quiet, _LONGEST_STRETCH)


@np.errstate(all="ignore")
def lloyd(x: Array, centres: Array, limit: int) -> Clustering:
    cluster, iterations = np.full(len(x), -1), 1
    while iterations <= limit and ((nearest := _nearest(x, centres)) != cluster).any():
        cluster, iterations = nearest, iterations + 1
        centres, sizes = _means(x, cluster, len(centres))
    status = TOO_MANY_ITERATIONS if iterations > limit else CONVERGED
    return Clustering(cluster, centres, sizes, _within(x, cluster, centres), iterations, status)


@np.errstate(all="ignore")
def macqueen(x: Array, centres: Array, limit: int) -> Clustering:
    cluster, iterations = _nearest(x, centres), 1
    centres, sizes = _means(x, cluster, len(centres))
    while iterations <= limit:
        start = quiet = 0
        while start < len(x):
            nearest = _nearest(x[start : start + _stretch(quiet)], centres)
            moving = np.flatnonzero(nearest != cluster[start : start + len(nearest)])
            if not len(moving):
                start, quiet = start + len(nearest), quiet + len(nearest)
                continue
            i = start + int(moving[0])
            old, new = cluster[i], nearest[moving[0]]
            cluster[i], sizes[old], sizes[new] = new, sizes[old] - 1, sizes[new] + 1
            centres[old] += (centres[old] - x[i]) / sizes[old]
            centres[new] += (x[i] - centres[new]) / sizes[new]
            start, quiet = i + 1, 0
        if quiet == len(x):
            break
        iterations += 1
    status = TOO_MANY_ITERATIONS if iterations > limit else CONVERGED
    return Clustering(cluster, centres, sizes, _within(x, cluster, centres), iterations, status)


@np.errstate(all="ignore")
def hartigan_wong(x: Array, centres: Array, limit: int) -> Clustering:
    """There must be at least two centres, and fewer than points."""
    ranked = squared_distances(x, centres).argsort(axis=1, kind="stable")
    cluster, runner_up = ranked[:, 0].copy(), ranked[:, 1].copy()
    centres, sizes = _means(x, cluster, len(centres))
    search = Transfers(x, cluster, runner_up, centres, sizes)
    iterations, status = search.run(limit) if sizes.all() else (0, EMPTY_CLUSTER)
    centres, sizes = _means(x, search.cluster, len(centres))
    within = _within(x, search.cluster, centres, by_column=True)
    return Clustering(search.cluster, centres, sizes, within, iterations, status)
