"""Samples of positions, counted from 0, that use up the stream exactly as R's do.

`?sample` and `?Random` name the methods: rejection, weights applied in turn, and Walker's aliases
(Ripley 1987, Stochastic Simulation). Which bits and which order R uses shows only in its draws,
and the cases in `random.txt` hold that.
"""

from collections import deque

import numpy as np

from pyimpl.kernels.ordering import stable_order
from pyimpl.rng.stream import STREAM, as_uniform
from pyimpl.values.na import MAX_INTEGER, Array

# With more "reasonably probable" values than this, says `?sample`, R uses Walker's alias method.
_ALIAS_THRESHOLD = 200
# That means above this share of the mean chance: with 200 equal weights and one that grows, R's use
# of the stream changes there.
_PROBABLE = 0.1
# The old sampler's draws from beyond 2^31 have this many leading bits of one uniform draw, and the
# rest from the next, as `sample.int(1e10, 2)` shows beside `runif(4)`.
_LEADING_BITS = 25
# Candidates are judged this many at a time, and so few of them faster one by one.
_ROUND, _FEW = 8192, 200


def _candidates(limit: int, count: int) -> Array:
    """Numbers below the first power of two that reaches `limit`, from 16 bits of each draw."""
    bits = (limit - 1).bit_length()
    pieces = (STREAM.words(count * (bits // 16 + 1)) >> 16).reshape(count, bits // 16 + 1)
    numbers = pieces[:, 0]
    for piece in pieces.T[1:]:
        numbers = numbers << 16 | piece
    return numbers & ((1 << bits) - 1)


def with_replacement(n: int, size: int) -> Array:
    if STREAM.rounding:
        draws = (
            STREAM.uniform(size) if n <= MAX_INTEGER else STREAM.fine_uniform(size, _LEADING_BITS)
        )
        return (n * draws).astype(np.int64)
    found = [np.empty(0, np.int64)]
    # No round asks for more than is still needed, so no draw is wasted.
    while size:
        numbers = _candidates(n, size)
        found.append(numbers[numbers < n])
        size -= len(found[-1])
    return np.concatenate(found)


def _shrinking(n: int, size: int) -> Array:
    """A position below n, then one below n - 1, and so on."""
    last = n - size
    if STREAM.rounding:
        return (np.arange(n, last, -1) * STREAM.uniform(size)).astype(np.int64)
    found = [np.empty(0, np.int64)]
    while n > last:
        with_fewer_bits = (1 << (n - 1).bit_length()) // 2
        found.append(_accepted(_candidates(n, min(n - max(last, with_fewer_bits), _ROUND)), n))
        n -= len(found[-1])
    return np.concatenate(found)


def _accepted(numbers: Array, limit: int) -> Array:
    """Those below the limit, which falls by one with each that is."""
    if len(numbers) < _FEW:
        kept: list[int] = []
        for number in numbers.tolist():
            if number < limit - len(kept):
                kept.append(number)
        return np.array(kept, np.int64)
    # Each pass settles at least one more from the front, and in practice nearly all.
    guess = numbers < limit
    while ((better := numbers + guess.cumsum() - guess < limit) != guess).any():
        guess = better
    return np.compress(guess, numbers)


def without_replacement(n: int, size: int) -> Array:
    """At each turn the item taken is replaced by the last of those left."""
    positions = _shrinking(n, size)
    turns = stable_order(positions)
    ordered = positions[turns]
    repeats = ordered[1:] == ordered[:-1]
    # The item moved at a turn began in that turn's last place, unless an earlier turn moved it
    # there. So follow each back to the turn that first moved it.
    first_move = np.arange(size)
    final = np.flatnonzero((ordered >= n - size) & np.append(~repeats, True)[:size])
    first_move[n - 1 - ordered[final]] = turns[final]
    again = np.flatnonzero(repeats)
    sources = turns[again]
    going, reached = np.arange(len(again)), sources
    while len(going):
        earlier = first_move[reached]
        moved = np.flatnonzero(earlier != reached)
        going, reached = going[moved], earlier[moved]
        sources[going] = reached
    positions[turns[again + 1]] = n - 1 - sources
    return positions


def distinct(n: int, size: int) -> Array:
    """Without replacement, by drawing again after a repeat: R's `useHash`."""
    found: dict[int, None] = {}
    while len(found) < size:
        found.update(dict.fromkeys(with_replacement(n, size - len(found)).tolist()))
    return np.fromiter(found, np.int64)


def weighted(weights: Array, size: int, replace: bool) -> Array:
    """The weights are finite, none is negative, and enough are positive."""
    with np.errstate(over="ignore"):
        chances = weights / np.cumsum(weights)[-1]
    if replace and (len(chances) * chances > _PROBABLE).sum() > _ALIAS_THRESHOLD:
        return _by_aliases(chances, size)
    order = _largest_first(chances)
    chances, draws = chances[order], STREAM.uniform(size)
    if replace:
        return order[np.searchsorted(np.cumsum(chances[:-1]), draws)]
    taken, mass = np.empty(size, np.int64), 1.0
    for turn, draw in enumerate(draws.tolist()):
        at = int(chances[:-1].cumsum().searchsorted(mass * draw))
        taken[turn], mass = order[at], mass - chances[at]
        order[at:-1], chances[at:-1] = order[at + 1 :], chances[at + 1 :]
        order, chances = order[:-1], chances[:-1]
    return taken


def _largest_first(chances: Array) -> Array:
    """The order of a heapsort, which is not stable, and decides among equal chances."""
    order = np.argsort(-chances)
    if np.diff(chances[order]).all():
        return order
    key, heap = chances.tolist(), list(range(len(chances)))

    def sink(item: int, at: int, end: int) -> None:
        while (child := 2 * at + 1) < end:
            if child + 1 < end and key[heap[child]] > key[heap[child + 1]]:
                child += 1
            if key[item] <= key[heap[child]]:
                break
            heap[at], at = heap[child], child
        heap[at] = item

    for at in reversed(range(len(heap) // 2)):
        sink(heap[at], at, len(heap))
    for end in reversed(range(1, len(heap))):
        item, heap[end] = heap[end], heap[0]
        sink(item, 0, end)
    return np.array(heap)


def _alias_table(chances: Array) -> tuple[Array, Array]:
    """For each of n equal cells, the share that its own item keeps and the item that has the rest.

    Any pairing gives the right chances. R's draws come out if the cells with room are filled first
    to last, by the items with too much from last to first.
    """
    scaled = chances * len(chances)
    with_room = deque(np.flatnonzero(scaled < 1).tolist())
    with_excess = np.flatnonzero(scaled >= 1).tolist()
    shares, aliases = scaled.tolist(), list(range(len(chances)))
    while with_room and with_excess:
        cell, donor = with_room.popleft(), with_excess[-1]
        aliases[cell] = donor
        shares[donor] -= 1 - shares[cell]
        if shares[donor] < 1:
            with_room.append(with_excess.pop())
    return np.array(shares), np.array(aliases)


def _by_aliases(chances: Array, size: int) -> Array:
    """Walker's method: choose a cell, and then one of the two items that share it."""
    n = len(chances)
    shares, aliases = _alias_table(chances)
    if STREAM.rounding:
        draws = STREAM.uniform(size) * n
        cells = draws.astype(np.int64)
        own = draws < shares[cells] + cells
    else:
        cells, draws = _cells_and_draws(n, size)
        own = draws < shares[cells]
    return np.where(own, cells, aliases[cells])


def _cells_and_draws(n: int, size: int) -> tuple[Array, Array]:
    """A position below n and a uniform draw, in turn."""
    bits = (n - 1).bit_length()
    pieces, mask = bits // 16 + 1, (1 << bits) - 1
    cells: list[int] = []
    words: list[int] = []
    number = read = 0
    while len(words) < size:
        # All but the pair that is under way need this many more at least.
        for word in STREAM.words((size - len(words) - 1) * (pieces + 1) + 1).tolist():
            if len(cells) > len(words):
                words.append(word)
                continue
            number, read = (number << 16 | word >> 16) & mask, (read + 1) % pieces
            if read == 0 and number < n:
                cells.append(number)
    return np.array(cells, np.int64), as_uniform(np.array(words, np.int64))
