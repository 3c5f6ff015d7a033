"""Timing calls on both sides at each of their sizes."""

import contextlib
import io
import warnings
from collections.abc import Mapping
from typing import NamedTuple

import rref
from benchmarks.measure import seconds_in_r, seconds_per_call
from benchmarks.wide.calls import Call
from rref.conformance.catalogue import Case
from rref.conformance.runner import CaseRunner

_BATCH_SECONDS = 0.002

# The call with its arguments made beforehand, as they are for Python.
_HOISTED = """function(code) {
  call <- str2lang(code)
  for (i in seq_along(call)[-1L]) if (is.call(call[[i]])) {
    assign(paste0("argument", i), eval(call[[i]], globalenv()), globalenv())
    call[[i]] <- as.name(paste0("argument", i))
  }
  deparse1(call)
}"""


class Timing(NamedTuple):
    """Seconds for one call at one size, and the verdict on its answer."""

    r: float
    ours: float
    result: rref.Result

    @property
    def ratio(self) -> float:
        return self.ours / self.r


def functions_of(session: rref.Session, calls: list[Call]) -> dict[Call, str]:
    found = CaseRunner(session).functions_called([_case(call, ()) for call in calls])
    return {call: names[0] for call, names in zip(calls, found, strict=True)}


def time_calls(
    session: rref.Session, fixtures: str, functions: Mapping[Call, str], repeats: int
) -> dict[Call, list[Timing]]:
    """Size by size, so that calls share their fixtures."""
    runner = CaseRunner(session)
    timings: dict[Call, list[Timing]] = {call: [] for call in functions}
    for n in sorted({n for call in functions for n in call.sizes}):
        for call in (call for call in functions if n in call.sizes):
            work, result = runner.repeatable(_case(call, (f"n <- {n}", fixtures)), functions[call])
            code = session.call(_HOISTED, call.code).unwrap().data[0]
            in_r = seconds_in_r(
                session, f"c({code})" if call.lazy else code, repeats, _BATCH_SECONDS
            )
            with (
                contextlib.redirect_stdout(io.StringIO()),
                warnings.catch_warnings(action="ignore"),
            ):
                ours = seconds_per_call(work, repeats, _BATCH_SECONDS)
            timings[call].append(Timing(in_r, ours, result))
    return timings


def _case(call: Call, setup: tuple[str, ...]) -> Case:
    return Case(family="wide", line=0, code=call.code, setup=setup, bit_for_bit=False)
