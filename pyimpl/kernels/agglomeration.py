"""Hierarchical clustering by nearest-neighbour lists (Murtagh 1985), and reading its trees.

A tree is R's `merge` matrix: -i is observation i, and j the cluster formed in row j, both from 1.
"""

from collections.abc import Callable

import numpy as np

from pyimpl.kernels.sums import Array

# Lance and Williams' distance from the union of clusters i and j to all others, k. The arguments
# are d(i, k), d(j, k), d(i, j) and the sizes of i, j and k. The order of the arithmetic decides
# which distances tie.
Update = Callable[[Array, Array, float, float, float, Array], Array]


def _ward(a: Array, b: Array, gap: float, i: float, j: float, k: Array) -> Array:
    merged: Array = ((i + k) * a + (j + k) * b - k * gap) / (i + j + k)
    return merged


UPDATES: dict[str, Update] = {
    "ward.D": _ward,
    "ward.D2": _ward,
    "single": lambda a, b, gap, i, j, k: np.minimum(a, b),
    "complete": lambda a, b, gap, i, j, k: np.maximum(a, b),
    "average": lambda a, b, gap, i, j, k: (i * a + j * b) / (i + j),
    "mcquitty": lambda a, b, gap, i, j, k: (a + b) / 2,
    "median": lambda a, b, gap, i, j, k: (a + b - gap / 2) / 2,
    "centroid": lambda a, b, gap, i, j, k: (i * a + j * b - i * j * gap / (i + j)) / (i + j),
}


@np.errstate(all="ignore")
def agglomerate(lower: Array, sizes: Array, method: str) -> tuple[Array, Array]:
    """The tree and its heights. Of equally close pairs, the first on the list is joined."""
    n, update, sizes = len(sizes), UPDATES[method], sizes.copy()
    gaps = lower * lower if method == "ward.D2" else lower.copy()
    active = np.arange(n)
    # The distance between i and a later j is at row_start[i] + j.
    row_start = active * (2 * n - active - 3) // 2 - 1
    starts = row_start.tolist()
    neighbour, nearest = np.full(n, -1), np.full(n, np.inf)

    def find_neighbour(i: int) -> None:
        later = gaps[starts[i] + i + 1 : starts[i] + n]
        at = later.argmin()
        neighbour[i], nearest[i] = i + 1 + at, later[at]

    for i in range(n - 1):
        find_neighbour(i)
    node = list(range(-1, -n - 1, -1))
    merges, heights = [], np.empty(n - 1)
    for step in range(n - 1):
        i = int(nearest.argmin())
        j, heights[step] = int(neighbour[i]), nearest[i]
        if not np.isfinite(heights[step]):
            raise OverflowError("the distances between clusters are not finite")
        merges.append(sorted((node[i], node[j]), key=lambda item: (item > 0, abs(item))))
        active = active[active != j]
        others = active[active != i]
        before_i, before_j = others.searchsorted((i, j))
        rows = row_start[others]
        to_i = np.concatenate((rows[:before_i] + i, others[before_i:] + starts[i]))
        to_j = np.concatenate((rows[:before_j] + j, others[before_j:] + starts[j]))
        merged = update(gaps[to_i], gaps[to_j], heights[step], sizes[i], sizes[j], sizes[others])
        gaps[to_i] = merged
        gaps[to_j[:before_j]] = gaps[starts[i] + j] = nearest[j] = np.inf
        node[i], sizes[i], neighbour[j] = step + 1, sizes[i] + sizes[j], -1
        stale = np.flatnonzero((neighbour[:j] == i) | (neighbour[:j] == j))
        closer = np.flatnonzero(merged[:before_i] < nearest[others[:before_i]])
        neighbour[others[closer]], nearest[others[closer]] = i, merged[closer]
        for k in stale.tolist():
            find_neighbour(k)
    return np.array(merges), np.sqrt(heights) if method == "ward.D2" else heights


def leaf_order(merge: Array) -> Array:
    """The observations from left to right, counted from 0."""
    pairs, pending, leaves = merge.tolist(), [len(merge)], []
    while pending:
        if (item := pending.pop()) < 0:
            leaves.append(-item - 1)
        else:
            pending += reversed(pairs[item - 1])
    return np.array(leaves)


def groups(merge: Array, count: int) -> Array:
    """Each observation's cluster when there are `count`, numbered from 1 as they first appear."""
    n = len(merge) + 1
    done = merge[: n - count]
    parent = np.arange(2 * n - 1)
    parent[np.where(done < 0, -done - 1, done + n - 1)] = n + np.arange(len(done))[:, None]
    for _ in range(n.bit_length()):
        parent = parent[parent]
    _, first, cluster = np.unique(parent[:n], return_index=True, return_inverse=True)
    numbered: Array = first.argsort().argsort()[cluster] + 1
    return numbered


def joining_heights(merge: Array, heights: Array) -> Array:
    """For each pair of observations, in the order of `dist`, the height at which they meet."""
    n = len(merge) + 1
    met = np.zeros((n, n))
    members = {-i - 1: np.array([i]) for i in range(n)}
    for step, (pair, height) in enumerate(zip(merge.tolist(), heights, strict=True), start=1):
        left, right = map(members.pop, pair)
        met[left[:, None], right] = met[right[:, None], left] = height
        members[step] = np.concatenate((left, right))
    lower: Array = met[~np.tri(n, dtype=np.bool_)]
    return lower
