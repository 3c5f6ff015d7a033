"""The Mersenne Twister, seeded and read as R seeds and reads it.

The generator is numpy's, after Matsumoto and Nishimura (1998), ACM TOMACS 8, 3-30. `?Random` names
it and the inversion of normal draws, but gives no details. Those were read off `.Random.seed` and
R's draws, and the cases in `random.txt` hold them.
"""

import secrets

import numpy as np

from pyimpl.kernels.normal import normal_quantiles
from pyimpl.values.conditions import RError, Unsupported
from pyimpl.values.na import Array

# `pnorm(rnorm(1))` has this many leading bits of one uniform draw, and the rest from the next.
NORMAL_BITS = 27
# Each word of a fresh `.Random.seed` is 69069 times the one before, plus 1, modulo 2^32. Run back,
# that recurrence reaches the seed with this many words in between.
_MULTIPLIER, _WORDS_SKIPPED = 69069, 51
# `runif` gives this for the word 0, which is the first after `set.seed(-1891743248)`.
_SMALLEST_DRAW = float.fromhex("0x1.00000000fffffp-33")
_WORDS = 624
# The first element of `.Random.seed` spells the generator, the normal method and the sampler.
_KIND_WITH_REJECTION, _KIND_WITH_ROUNDING = 10403, 403
# The temporaries for this many normal draws stay in the processor's cache.
_BLOCK = 1 << 14


def as_uniform(words: Array) -> Array:
    """The generator's outputs as numbers strictly between 0 and 1."""
    draws: Array = words * 2.0**-32
    np.maximum(draws, _SMALLEST_DRAW, out=draws)
    return draws


def refined(first: Array, second: Array, leading_bits: int) -> Array:
    """Uniform draws with the leading bits of the first, and the rest from the second."""
    draws: Array = np.floor(first * 2.0**leading_bits)
    draws += second
    draws *= 2.0**-leading_bits
    return draws


class Stream:
    """One stream of random numbers. `rounding` chooses the sampler of R before 3.6.0."""

    def __init__(self) -> None:
        self._twister: np.random.MT19937 | None = None
        self.rounding = False

    def seed(self, seed: int | None) -> None:
        """Start again from a whole number, or from the system's entropy."""
        word = secrets.randbits(32) if seed is None else seed
        words = [word := (_MULTIPLIER * word + 1) % 2**32 for _ in range(_WORDS_SKIPPED + _WORDS)]
        self._load(np.array(words[-_WORDS:], np.uint32), _WORDS)

    def _load(self, words: Array, position: int) -> None:
        self._twister = self._twister or np.random.MT19937(0)
        self._twister.state = {"bit_generator": "MT19937", "state": {"key": words, "pos": position}}

    def _started(self) -> "np.random.MT19937":
        if self._twister is None:
            self.seed(None)
        assert self._twister is not None
        return self._twister

    @property
    def state(self) -> Array:
        """The 626 integers of R's `.Random.seed`."""
        state = self._started().state["state"]
        kind = _KIND_WITH_ROUNDING if self.rounding else _KIND_WITH_REJECTION
        return np.concatenate([[kind, state["pos"]], state["key"]]).astype(np.int32)

    @state.setter
    def state(self, integers: Array) -> None:
        if len(integers) and integers[0] not in (_KIND_WITH_REJECTION, _KIND_WITH_ROUNDING):
            raise Unsupported("a generator other than Mersenne-Twister with Inversion")
        if len(integers) != _WORDS + 2 or not 0 < integers[1] <= _WORDS:
            raise RError("'.Random.seed' has wrong length", "It is not a state that R saved.")
        self.rounding = bool(integers[0] == _KIND_WITH_ROUNDING)
        self._load(integers[2:].astype(np.uint32), int(integers[1]))

    def words(self, count: int) -> Array:
        """The next 32-bit outputs, as int64."""
        return self._started().random_raw(count).view(np.int64)

    def peek(self, count: int) -> Array:
        """The next uniform draws, which stay in the stream."""
        twister = self._started()
        state, draws = twister.state, self.uniform(count)
        twister.state = state
        return draws

    def uniform(self, count: int) -> Array:
        return as_uniform(self.words(count))

    def fine_uniform(self, count: int, leading_bits: int) -> Array:
        """Two draws for each."""
        pairs = self.uniform(2 * count)
        return refined(pairs[::2], pairs[1::2], leading_bits)

    def normal(self, count: int) -> Array:
        """Standard normal draws, by inversion."""
        draws = np.empty(count)
        for start in range(0, count, _BLOCK):
            block = draws[start : start + _BLOCK]
            block[:] = normal_quantiles(self.fine_uniform(len(block), NORMAL_BITS))
        return draws


# As in R, there is one stream for the whole process.
STREAM = Stream()
