"""A Dask table larger than its workers' memory: `python -m benchmarks.beyond_memory`.

The table is synthetic, and each chunk is drawn when it is needed. R cannot hold it under such a
limit, so the answers are checked against the in-memory kernels, which the tests hold to R.
"""

import sys
import time
from collections.abc import Callable
from typing import Any

import dask.array as da
import numpy as np
from distributed import Client, LocalCluster

import pyimpl
import rref

_SHAPE, _CHUNK_ROWS = (4_000_000, 100), 40_000
_WORKERS, _LIMIT_BYTES = 2, 500_000_000

_WORK = {
    "cov": pyimpl.cov,
    "crossprod": pyimpl.crossprod,
    "prcomp": lambda x: pyimpl.prcomp(x, scale=True, retx=False).rotation,
    "prcomp, summed scores": lambda x: abs(pyimpl.prcomp(x, scale=True).x).sum(axis=0),
}


def _timed(work: Callable[[Any], Any], x: Any) -> tuple[Any, float]:
    start = time.perf_counter()
    result = work(x)
    result = result.compute() if hasattr(result, "compute") else result
    return result, time.perf_counter() - start


def main() -> int:
    """0 if every answer agrees with the one in memory, and else 1."""
    draws = da.random.default_rng(0).normal(size=_SHAPE, chunks=(_CHUNK_ROWS, -1))
    table = draws + da.cumsum(draws, axis=1) / 4
    print(f"{table.nbytes / 1e9:.1f} GB on {_WORKERS} workers of {_LIMIT_BYTES / 1e9:.1f} GB each")
    with (
        LocalCluster(
            n_workers=_WORKERS,
            threads_per_worker=1,
            memory_limit=_LIMIT_BYTES,
            dashboard_address=None,
            scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
        ) as cluster,
        Client(cluster),
    ):
        drawing = _timed(da.sum, table)[1]
        found = {name: _timed(work, table) for name, work in _WORK.items()}
    print(f"one pass that only draws the table: {drawing:.1f} s")
    whole, agreed = table.compute(scheduler="threads"), True
    for name, (result, seconds) in found.items():
        expected, in_memory = _timed(_WORK[name], whole)
        judged = rref.compare(np.asarray(result), np.asarray(expected))
        agreed &= judged.ok
        print(f"{name}: {seconds:.1f} s; in memory {in_memory:.1f} s; {judged.verdict}")
    return 0 if agreed else 1


if __name__ == "__main__":
    sys.exit(main())
