"""The k-means algorithms of Hartigan and Wong (1979, AS 136), Lloyd (1957) and MacQueen (1967).

The first and last move one point at a time. Between two moves the centres stand still, so a
stretch of points is examined at once, and the search goes on from the first that moves.
"""

from typing import NamedTuple

import numpy as np

from pyimpl.kernels.sums import Array

CONVERGED, EMPTY_CLUSTER, TOO_MANY_ITERATIONS, TOO_MANY_TRANSFERS = 0, 1, 2, 4
QUICK_STEPS_PER_POINT = 50
_SHORTEST_STRETCH, _LONGEST_STRETCH = 48, 8192


class Clustering(NamedTuple):
    """`cluster` counts from 0."""

    cluster: Array
    centres: Array
    sizes: Array
    within: Array
    iterations: int
    status: int


def _squared_distances(x: Array, centres: Array) -> Array:
    from scipy.spatial.distance import cdist

    return np.asarray(cdist(x, centres, "sqeuclidean"))


def _nearest(x: Array, centres: Array) -> Array:
    """An empty cluster's centre is NaN, and attracts nothing."""
    found: Array = np.fmin(_squared_distances(x, centres), np.inf).argmin(axis=1)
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
    search = _Transfers(x, centres)
    iterations, status = search.run(limit) if search.sizes.all() else (0, EMPTY_CLUSTER)
    centres, sizes = _means(x, search.cluster, len(centres))
    within = _within(x, search.cluster, centres, by_column=True)
    return Clustering(search.cluster, centres, sizes, within, iterations, status)


class _Transfers:
    """AS 136's two stages. Steps are counted from 1, as in the paper."""

    def __init__(self, x: Array, centres: Array) -> None:
        self.x, self.n, self.k = x, len(x), len(centres)
        ranked = _squared_distances(x, centres).argsort(axis=1, kind="stable")
        self.cluster, self.runner_up = ranked[:, 0].copy(), ranked[:, 1].copy()
        self.centres, self.sizes = _means(x, self.cluster, self.k)
        # A squared distance times these is what a point's leaving saves, and its joining costs.
        # The last point of a cluster saves nothing, so it stays.
        self.leaving = np.where(self.sizes > 1, self.sizes / (self.sizes - 1), 0.0)
        self.joining = self.sizes / (self.sizes + 1)
        # The steps before which a cluster counts as recently changed, in each stage.
        self.live_until = np.full(self.k, self.n + 1)
        self.changed_until = np.zeros(self.k, np.int64)
        self.quiet = 0
        self.offsets = np.arange(min(self.n, _LONGEST_STRETCH))

    def run(self, limit: int) -> tuple[int, int]:
        for iteration in range(1, limit + 1):
            self._optimal_stage()
            if self.quiet == self.n:
                return iteration, CONVERGED
            if not self._quick_stage():
                return iteration, TOO_MANY_TRANSFERS
            if self.k == 2:
                return iteration, CONVERGED
            self.changed_until[:] = 0
        return limit + 1, TOO_MANY_ITERATIONS

    def _optimal_stage(self) -> None:
        """Offer each point every cluster that is live, or all if its own is."""
        start = 0
        while start < self.n and self.quiet < self.n:
            stop = min(start + min(_stretch(self.quiet), self.n - self.quiet), self.n)
            best, moving = self._best_offers(start, stop)
            stayed = int(moving.argmax()) if moving.any() else stop - start
            self.runner_up[start : start + stayed + 1][: len(best)] = best[: stayed + 1]
            start, self.quiet = start + stayed, self.quiet + stayed
            if start < stop:
                old, new = self._transfer(start)
                start += 1
                self.live_until[old] = self.live_until[new] = self.n + start
                self.changed_until[old] = self.changed_until[new] = start
        self.live_until -= self.n

    def _best_offers(self, start: int, stop: int) -> tuple[Array, Array]:
        squares = _squared_distances(self.x[start:stop], self.centres)
        rows = self.offsets[: stop - start]
        own, best = self.cluster[start:stop], self.runner_up[start:stop].copy()
        saving = squares[rows, own] * self.leaving[own]
        cost = squares[rows, best] * self.joining[best]
        live = (rows + start + 1)[:, None] < self.live_until
        open_to = (live | live[rows, own, None]) & (self.sizes[own] > 1)[:, None]
        open_to[rows, own] = open_to[rows, best] = False
        open_to &= squares < cost[:, None] / self.joining
        for other in np.flatnonzero(open_to.any(axis=0)).tolist():
            better = open_to[:, other] & (squares[:, other] < cost / self.joining[other])
            best[better], cost[better] = other, squares[better, other] * self.joining[other]
        return best, cost < saving

    def _quick_stage(self) -> bool:
        """Offer each point its runner-up, round and round until none moves. False if cut short."""
        step = quiet = 0
        allowed = QUICK_STEPS_PER_POINT * self.n - 1
        while quiet < self.n:
            if step == allowed:
                return False
            start = step % self.n
            length = min(_stretch(quiet), self.n - quiet, self.n - start, allowed - step)
            rows, points = self.offsets[:length], slice(start, start + length)
            own, other = self.cluster[points], self.runner_up[points]
            squares = _squared_distances(self.x[points], self.centres)
            bar = squares[rows, own] * self.leaving[own] / self.joining[other]
            for at in (squares[rows, other] < bar).nonzero()[0].tolist():
                if step + at + 1 < max(self.changed_until[own[at]], self.changed_until[other[at]]):
                    old, new = self._transfer(start + at)
                    step, quiet = step + at + 1, 0
                    self.live_until[old] = self.live_until[new] = self.n + 1
                    self.changed_until[old] = self.changed_until[new] = step + self.n
                    break
            else:
                step, quiet = step + length, quiet + length
        return True

    def _transfer(self, point: int) -> tuple[int, int]:
        """Move a point to its runner-up."""
        old, new = int(self.cluster[point]), int(self.runner_up[point])
        self.cluster[point], self.runner_up[point], self.quiet = new, old, 0
        for cluster, change in ((old, -1), (new, 1)):
            before = int(self.sizes[cluster])
            self.sizes[cluster] = size = before + change
            self.centres[cluster] = (self.centres[cluster] * before + change * self.x[point]) / size
            self.leaving[cluster] = size / (size - 1) if size > 1 else 0.0
            self.joining[cluster] = size / (size + 1)
        return old, new
