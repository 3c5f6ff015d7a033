"""The two stages of Hartigan and Wong's (1979) k-means: AS 136, Applied Statistics 28, 100-108.

Points move one at a time, and each move shifts two centres a little. So a stretch of points is
screened at once, and only those near a boundary are examined in turn. By the triangle inequality
the screen holds until some centre has drifted by half its margin.
"""

import itertools
import math
from collections.abc import Iterator

import numpy as np

from pyimpl.kernels.sums import Array

CONVERGED, EMPTY_CLUSTER, TOO_MANY_ITERATIONS, TOO_MANY_TRANSFERS = 0, 1, 2, 4
# R's warning names its limit: on 26 points that cycle, "steps exceeded maximum (= 1300)".
QUICK_STEPS_PER_POINT = 50
_SHORTEST_STRETCH, _LONGEST_STRETCH = 128, 8192
# Costs this close are compared in the paper's order of arithmetic.
_NEAR = 1e-9


def squared_distances(x: Array, centres: Array) -> Array:
    from scipy.spatial.distance import cdist

    return np.asarray(cdist(x, centres, "sqeuclidean"))


def _leaving(size: int) -> float:
    """Times a squared distance, what a point's leaving saves. The last point must stay."""
    return size / (size - 1) if size > 1 else 0.0


def _joining(size: int) -> float:
    """Times a squared distance, what a point's joining costs."""
    return size / (size + 1)


class _Screen:
    """A stretch's distances from the centres as they stand, a row for each centre."""

    def __init__(self, x: Array, centres: Array, sizes: list[int]) -> None:
        self.distances = np.sqrt(squared_distances(centres, x))
        self.centres = centres.tolist()
        self.leaving = [math.sqrt(_leaving(size)) for size in sizes]
        self.joining = [math.sqrt(_joining(size)) for size in sizes]
        self.columns = np.arange(len(x))
        self.farthest = float(self.distances.max())
        typical = float(self.distances[:, :32].min(axis=0).sum()) / min(len(x), 32)
        # A move shifts a centre by about typical / size. Allowing for more moves saves screens and
        # examines more points: this balance was found by timing, and never changes the answer.
        size = sum(sizes) / len(sizes)
        self.allowance = max(4, math.sqrt(size) / 5) * typical / size
        self.margin = 2 * self.allowance + _NEAR * self.farthest

    def weighted(self, clusters: Array, weights: list[float]) -> Array:
        at = clusters * len(self.columns) + self.columns
        found: Array = self.distances.take(at) * np.array(weights).take(clusters)
        return found

    def holds(self, cluster: int, centre: list[float], size: int) -> bool:
        leaving = math.sqrt(_leaving(size))
        # The weight of joining is smaller than that of leaving, and changes less.
        drift = leaving * math.dist(centre, self.centres[cluster])
        reweighting = abs(leaving - self.leaving[cluster]) * self.farthest
        return size > 1 and self.leaving[cluster] > 0 and drift + reweighting < self.allowance


class Transfers:
    """The search from a first assignment. Steps are counted from 1, as in the paper."""

    def __init__(
        self, x: Array, cluster: Array, runner_up: Array, centres: Array, sizes: Array
    ) -> None:
        self.x, self.n, self.k = np.ascontiguousarray(x), len(x), len(centres)
        self.cluster, self.runner_up, self.centres = cluster, runner_up, centres
        self.listed: list[list[float]] = centres.tolist()
        self.sizes: list[int] = sizes.tolist()
        self.leaving = list(map(_leaving, self.sizes))
        self.joining = list(map(_joining, self.sizes))
        # The steps before which a cluster counts as recently changed, in each stage.
        self.live_until = [self.n + 1] * self.k
        self.changed_until = [0] * self.k
        self.quiet = 0
        self.stretch = _SHORTEST_STRETCH

    def run(self, limit: int) -> tuple[int, int]:
        """The number of iterations, and how the search ended."""
        for iteration in range(1, limit + 1):
            self._optimal_stage()
            if self.quiet == self.n:
                return iteration, CONVERGED
            if not self._quick_stage():
                return iteration, TOO_MANY_TRANSFERS
            if self.k == 2:
                return iteration, CONVERGED
            self.changed_until = [0] * self.k
        return limit + 1, TOO_MANY_ITERATIONS

    def _screen(self, start: int, most: int) -> tuple[_Screen, slice]:
        points = slice(start, min(start + min(self.stretch, most), self.n))
        self.stretch = min(2 * self.stretch, _LONGEST_STRETCH)
        return _Screen(self.x[points], self.centres, self.sizes), points

    def _examined(self, start: int, settled: Array) -> Iterator[tuple[int, list[float], int, int]]:
        """Each of the other points: its number, its place, its cluster and its runner-up."""
        at = start + np.flatnonzero(~settled)
        columns = (at, self.x[at], self.cluster[at], self.runner_up[at])
        return zip(*(column.tolist() for column in columns), strict=True)

    def _exact_squares(self, point: int) -> list[float]:
        squares: list[float] = squared_distances(self.x[[point]], self.centres)[0].tolist()
        return squares

    def _optimal_stage(self) -> None:
        """Offer each point every cluster that is live, or all if its own is."""
        start = 0
        while start < self.n and self.quiet < self.n:
            screen, points = self._screen(start, self.n - self.quiet)
            runners_up, settled = self._clear_runners_up(screen, points)
            stop, last_move = points.stop, start - self.quiet
            for point, place, own, other in self._examined(start, settled):
                runners_up[point - start], moves = self._best_offer(point, place, own, other)
                if moves:
                    new, last_move = int(runners_up[point - start]), point + 1
                    runners_up[point - start] = own
                    self.live_until[own] = self.live_until[new] = self.n + last_move
                    self.changed_until[own] = self.changed_until[new] = last_move
                    if not self._transfer(point, own, new, screen, last_move - start):
                        stop = last_move
                        break
            self.runner_up[start:stop] = runners_up[: stop - start]
            start, self.quiet = stop, stop - last_move
        self.live_until = [step - self.n for step in self.live_until]

    def _clear_runners_up(self, screen: _Screen, points: slice) -> tuple[Array, Array]:
        """Each point's cheapest other cluster, and whether it surely just notes that and stays."""
        own = self.cluster[points]
        costs = screen.distances * np.array(screen.joining)[:, None]
        costs[own, screen.columns] = np.inf
        best = costs.argmin(axis=0)
        bar = costs[best, screen.columns] + screen.margin
        saving = screen.weighted(own, screen.leaving)
        clear = ((costs <= bar).sum(axis=0) == 1) & (saving + 2 * screen.margin < bar)
        offered = screen.columns + points.start + 1 < np.array(self.live_until)[own]
        offered &= np.array(self.sizes)[own] > 1
        return best, clear & (offered | (best == self.runner_up[points]))

    def _best_offer(self, point: int, place: list[float], own: int, best: int) -> tuple[int, bool]:
        """The point's new runner-up, and whether it moves there."""
        if self.sizes[own] == 1:
            return best, False
        squares = [(d := math.dist(place, centre)) * d for centre in self.listed]
        costs = [square * weight for square, weight in zip(squares, self.joining, strict=True)]
        costs[own] = squares[own] * self.leaving[own]
        costs.sort()
        if not all(low < high * (1 - _NEAR) for low, high in itertools.pairwise(costs)):
            squares = self._exact_squares(point)
        first, cost = best, squares[best] * self.joining[best]
        is_live = point + 1 < self.live_until[own]
        for other, square in enumerate(squares):
            if square < cost / self.joining[other] and other != own and other != first:  # noqa: SIM102
                if is_live or point + 1 < self.live_until[other]:
                    best, cost = other, square * self.joining[other]
        return best, cost < squares[own] * self.leaving[own]

    def _quick_stage(self) -> bool:
        """Offer each point its runner-up, round and round until none moves. False if cut short."""
        step = last_move = 0
        allowed = QUICK_STEPS_PER_POINT * self.n - 1
        centres, changed_until = self.listed, self.changed_until
        while step - last_move < self.n:
            if step == allowed:
                return False
            start = step % self.n
            screen, points = self._screen(start, min(last_move + self.n, allowed) - step)
            saving = screen.weighted(self.cluster[points], screen.leaving)
            cost = screen.weighted(self.runner_up[points], screen.joining)
            first_step, step = step - start + 1, step + len(cost)
            for point, place, own, other in self._examined(start, cost - saving > screen.margin):
                ratio = self.leaving[own] / self.joining[other]
                here, there = math.dist(place, centres[own]), math.dist(place, centres[other])
                bar, square = here * here * ratio, there * there
                if square * (1 - _NEAR) > bar:
                    continue
                if not square < bar * (1 - _NEAR):
                    exact = self._exact_squares(point)
                    bar, square = exact[own] * self.leaving[own] / self.joining[other], exact[other]
                now = first_step + point
                if square < bar and (now < changed_until[own] or now < changed_until[other]):
                    last_move, self.runner_up[point], self.quiet = now, own, 0
                    self.live_until[own] = self.live_until[other] = self.n + 1
                    changed_until[own] = changed_until[other] = now + self.n
                    if not self._transfer(point, own, other, screen, point + 1 - start):
                        step = now
                        break
        return True

    def _transfer(self, point: int, old: int, new: int, screen: _Screen, reached: int) -> bool:
        """Move a point, and say whether the screen still holds."""
        self.cluster[point], place, holds = new, self.x[point], True
        for cluster, change, shift in ((old, -1, np.subtract), (new, 1, np.add)):
            centre, before = self.centres[cluster], self.sizes[cluster]
            self.sizes[cluster] = size = before + change
            centre *= float(before)
            shift(centre, place, centre)
            centre /= float(size)
            self.listed[cluster] = centre.tolist()
            self.leaving[cluster], self.joining[cluster] = _leaving(size), _joining(size)
            holds = holds and screen.holds(cluster, self.listed[cluster], size)
        if not holds:
            self.stretch = max(reached, _SHORTEST_STRETCH)
        return holds
