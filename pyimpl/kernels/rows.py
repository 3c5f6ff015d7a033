"""A table read in blocks of rows, so that no temporary is as large as the table."""

import contextlib
import functools
import itertools
import sys
import threading
from collections.abc import Callable, Iterator
from typing import Any, Protocol, TypeVar

import numpy as np

from pyimpl.kernels.sums import Array

Found = TypeVar("Found")
# Writes the result for a block of rows into its second argument.
Transform = Callable[[Array, Array], object]

# A block of this many numbers stays in the processor's cache.
_BLOCK_CELLS = 60_000
_MOST_PARTS = 16
_BLAS_IN_USE = threading.RLock()


class Source(Protocol):
    """A table in memory or in Dask. Its parts are fixed by the table alone."""

    @property
    def width(self) -> int: ...

    def head(self, count: int) -> Array: ...

    def map_parts(self, work: Callable[["Rows"], Found], skip: int = 0) -> list[Found]:
        """The results for each part, in order, without the first `skip` rows of the table."""

    def fold(self, step: Callable[[Found, "Rows"], Found], start: Found) -> Found:
        """Carry a value through the parts, from first to last."""

    def transformed(self, transform: Transform, center: Array | None, width: int) -> Any:
        """The results for all blocks, each less `center`."""


@functools.lru_cache(maxsize=1)
def _blas(with_scipy: bool) -> Any:
    """scipy brings a BLAS of its own, which a controller made before its import does not know."""
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController().select(user_api="blas")


@contextlib.contextmanager
def one_blas_thread() -> Iterator[int]:
    """Gives the number of threads that the caller allows BLAS, for Python's threads to use.

    A threaded BLAS is slow on narrow blocks, and its sums depend on how many threads it has. The
    setting is the process's, so callers take turns, and each puts it back.
    """
    with _BLAS_IN_USE:
        pools = _blas("scipy.linalg" in sys.modules)
        allowed = max((pool["num_threads"] for pool in pools.info()), default=1)
        with pools.limit(limits=1):
            yield allowed


class Rows:
    """A two-dimensional array of any layout and real dtype, or a list of its columns."""

    def __init__(self, cells: Array | list[Array]) -> None:
        self.cells = cells
        self.height, self.width = (
            (len(cells[0]), len(cells)) if isinstance(cells, list) else cells.shape
        )

    def part(self, rows: slice) -> "Rows":
        cells = self.cells
        return Rows([column[rows] for column in cells] if isinstance(cells, list) else cells[rows])

    def read(self, rows: slice) -> Array:
        """These rows as doubles. They may be the caller's own memory: never write to them."""
        if isinstance(self.cells, list):
            return np.array([column[rows] for column in self.cells], np.float64).T
        block = np.asarray(self.cells[rows], np.float64)
        return block if block.itemsize in block.strides and min(block.strides) > 0 else block.copy()

    def head(self, count: int) -> Array:
        return self.read(slice(count))

    def spans(self, least: int = 8) -> Iterator[slice]:
        step = max(_BLOCK_CELLS // max(self.width, 1), least)
        return (slice(start, start + step) for start in range(0, self.height, step))

    def blocks(self, least: int = 8) -> Iterator[Array]:
        return map(self.read, self.spans(least))

    def centred_blocks(self, center: Array | None, least: int = 8) -> Iterator[Array]:
        """Each block less `center`, in one buffer: a new one would cost more than the sums."""
        buffer = None
        for block in self.blocks(least):
            if center is None or not center.any():
                yield block
                continue
            buffer = np.empty_like(block) if buffer is None else buffer
            yield np.subtract(block, center, out=buffer[: len(block)])

    def _in_parts(self, work: Callable[[slice], Found], skip: int = 0) -> list[Found]:
        from concurrent.futures import ThreadPoolExecutor

        # A part's result may be as large as `width` rows.
        count = int(np.clip(self.height // (100 * self.width), 2, _MOST_PARTS)) // 2 * 2
        edges = np.linspace(skip, self.height, count + 1).astype(int).tolist()
        spans = [slice(start, stop) for start, stop in itertools.pairwise(edges) if stop > start]
        with one_blas_thread() as threads, ThreadPoolExecutor(threads) as pool:
            return list(pool.map(work, spans))

    def map_parts(self, work: Callable[["Rows"], Found], skip: int = 0) -> list[Found]:
        return self._in_parts(lambda span: work(self.part(span)), skip)

    def fold(self, step: Callable[[Found, "Rows"], Found], start: Found) -> Found:
        return step(start, self)

    def transform_into(self, transform: Transform, center: Array | None, result: Array) -> Array:
        with np.errstate(all="ignore"):
            for span, block in zip(self.spans(64), self.centred_blocks(center, 64), strict=True):
                transform(block, result[span])
        return result

    def transformed(self, transform: Transform, center: Array | None, width: int) -> Array:
        """The whole result, in R's column order."""
        result = np.empty((self.height, width), order="F")
        self._in_parts(lambda span: self.part(span).transform_into(transform, center, result[span]))
        return result
