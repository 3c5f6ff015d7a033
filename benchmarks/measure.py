"""Timing one row on every side, and judging its answers."""

import time
import tracemalloc
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import pyimpl
import rref
from benchmarks.inputs import laid_out
from benchmarks.row import Row
from pyimpl.values.from_python import as_value

_BATCH_SECONDS = 0.05

# The expression is put into the loop itself, so that R's time holds no call of ours.
_TIME_IN_R = """function(code, calls) {
  batch <- function() NULL
  body(batch) <- bquote(for (.i in seq_len(.(calls))) .(str2lang(paste0("{", code, "}"))))
  environment(batch) <- globalenv()
  batch <- compiler::cmpfun(batch)
  sink(nullfile())
  on.exit(sink())
  start <- Sys.time()
  batch()
  as.double(Sys.time() - start, units = "secs")
}"""


@dataclass(frozen=True)
class Measurement:
    """Seconds for one call, the most bytes that a plain call held, and the worse verdict."""

    r: float
    peer: float | None
    plain: float
    on_r_values: float
    peak_bytes: int
    result: rref.Result


def measure(row: Row, session: rref.Session, layout: str, repeats: int) -> Measurement:
    """`pyimpl` and the peer get what a Python user holds; R and `pyimpl.r` get R values."""
    made = row.data.make()
    inputs = {name: laid_out(item, layout) for name, item in made.items()}
    values = {name: as_value(item) for name, item in inputs.items()}
    for name, item in inputs.items():
        if item is not made[name] and values[name].inherits("data.frame"):
            values[name] = pyimpl.r.as_matrix(values[name])
    plain = partial(row.run, pyimpl, **inputs)
    on_r_values = partial(row.run, pyimpl.r, **values)
    expected = session.eval(row.r_code, values)
    results = [rref.compare(work(), expected, atol=row.atol) for work in (on_r_values, plain)]
    del expected
    in_r = seconds_in_r(session, row.r_code, repeats)
    session.eval("rm(list = ls())")
    return Measurement(
        in_r,
        seconds_per_call(partial(row.peer.run, **inputs), repeats) if row.peer else None,
        seconds_per_call(plain, repeats),
        seconds_per_call(on_r_values, repeats),
        _peak_bytes(plain),
        next((result for result in results if not result.ok), results[0]),
    )


def seconds_in_r(
    session: rref.Session, code: str, repeats: int, least: float = _BATCH_SECONDS
) -> float:
    return _fastest(
        lambda calls: float(session.call(_TIME_IN_R, code, calls).unwrap()), repeats, least
    )


def seconds_per_call(
    work: Callable[[], object], repeats: int, least: float = _BATCH_SECONDS
) -> float:
    def batch(calls: int) -> float:
        start = time.perf_counter()
        for _ in range(calls):
            work()
        return time.perf_counter() - start

    return _fastest(batch, repeats, least)


def _fastest(batch: Callable[[int], float], repeats: int, least: float) -> float:
    """Seconds for one call, in the best of some batches that are long enough to time."""
    calls = 1
    while (seconds := batch(calls)) < least:
        calls *= 4
    return min([seconds, *(batch(calls) for _ in range(repeats - 1))]) / calls


def duration(seconds: float) -> str:
    if seconds >= 1:
        return f"{seconds:.2f} s"
    return f"{seconds * 1e3:.1f} ms" if seconds >= 1e-3 else f"{seconds * 1e6:.1f} µs"


def _peak_bytes(work: Callable[[], object]) -> int:
    tracemalloc.start()
    try:
        work()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
