"""A Dask array or DataFrame as a source of rows: each chunk is one part."""

import functools
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from pyimpl.kernels.rows import Found, Rows, Transform, one_blas_thread
from pyimpl.kernels.sums import Array


def _rows(chunk: Any) -> Rows:
    if isinstance(chunk, pd.DataFrame):
        return Rows(chunk.to_numpy(np.float64, na_value=np.nan))
    return Rows(np.ma.filled(chunk.astype(np.float64, copy=False), np.nan))


def _worked(work: Callable[[Rows], Found], chunk: Any, skip: int) -> tuple[int, Found | None]:
    rows = _rows(chunk)
    return rows.height, work(rows.part(slice(skip, None))) if rows.height > skip else None


def _transformed(chunk: Any, transform: Transform, center: Array | None, width: int) -> Any:
    rows = _rows(chunk)
    result = rows.transform_into(transform, center, np.empty((rows.height, width), order="F"))
    return (
        pd.DataFrame(result, index=chunk.index, copy=False)
        if isinstance(chunk, pd.DataFrame)
        else result
    )


def _head(count: int, rows: Rows) -> Array:
    return rows.head(count).copy()


class DaskRows:
    def __init__(self, collection: Any) -> None:
        self.is_frame = hasattr(collection, "columns")
        if not self.is_frame and (collection.ndim != 2 or np.isnan(collection.shape[1])):
            raise ValueError("a Dask array must have two dimensions, and a known number of columns")
        self.collection = collection if self.is_frame else collection.rechunk({1: -1})
        self.width = int(collection.shape[1])
        self._heights: list[int] = []

    @functools.cached_property
    def _chunks(self) -> list[Any]:
        chunks = self.collection.to_delayed()
        return list(chunks if self.is_frame else chunks[:, 0])

    def _computed(
        self, work: Callable[[Rows], Found], skips: list[int]
    ) -> list[tuple[int, Found | None]]:
        from dask.base import compute
        from dask.delayed import delayed

        tasks = [
            delayed(_worked)(work, chunk, skip)
            for chunk, skip in zip(self._chunks, skips, strict=False)
        ]
        with one_blas_thread():
            return list(compute(*tasks))

    def _starts(self) -> list[int]:
        """A DataFrame's chunks have unknown heights until one pass has seen them."""
        if not self._heights:
            self.map_parts(bool)
        return [0, *np.cumsum(self._heights[:-1]).tolist()]

    def map_parts(self, work: Callable[[Rows], Found], skip: int = 0) -> list[Found]:
        skips = (
            [max(skip - start, 0) for start in self._starts()] if skip else [0] * len(self._chunks)
        )
        found = self._computed(work, skips)
        self._heights = [height for height, _ in found]
        return [result for _, result in found if result is not None]

    def head(self, count: int) -> Array:
        needed = [0 for start in self._starts() if start < count]
        found = self._computed(functools.partial(_head, count), needed)
        return np.vstack([rows for _, rows in found if rows is not None])[:count]

    def fold(self, step: Callable[[Found, Rows], Found], start: Found) -> Found:
        from dask.delayed import delayed

        # One chunk at a time: in a single graph, the chunks would be loaded ahead of their turn.
        for chunk in self._chunks:
            result = delayed(_worked)(functools.partial(step, start), chunk, 0).compute()[1]
            start = start if result is None else result
        return start

    def transformed(self, transform: Transform, center: Array | None, width: int) -> Any:
        """Lazy, and of the same kind as the source."""
        work = functools.partial(_transformed, transform=transform, center=center, width=width)
        if self.is_frame:
            empty = pd.DataFrame(np.empty((0, width)), index=self.collection._meta.index)
            return self.collection.map_partitions(work, meta=empty)
        chunks = (self.collection.chunks[0], (width,))
        return self.collection.map_blocks(work, chunks=chunks, meta=np.empty((0, 0)))
