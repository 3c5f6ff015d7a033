"""Telling rounding noise from error, by asking R how far its own answer moves.

R runs again on inputs nudged by about 2^-46. An element that is tiny and that R itself moves about
as much as Python is off is noise. The danger is a jump: a nudge that breaks a tie or crosses a
threshold moves the answer by a real amount, and must excuse nothing.
"""

from collections.abc import Callable, Mapping

import numpy as np

from pyimpl.kernels.rounding import signif_to
from pyimpl.values.coerce import coerce
from pyimpl.values.na import Array
from pyimpl.values.structure import is_numeric
from pyimpl.values.value import Value
from rref.comparison.numbers import DEFAULT_RTOL, EPSILON
from rref.comparison.parts import columns_of, parts_of, with_parts
from rref.recordings.exchange import Noise

NUDGE = 2.0**-46
# Each direction is also tried this many times as far, which tells a slope and a jump from noise.
_FARTHER = 2.0**10
_DIRECTIONS = 4
_MARGIN = 1000
# Nothing larger than this share of an input's spread, or of the result, counts as tiny.
_TINY = 2.0**-34

Inputs = Mapping[str, Value]


def measure_noise(value: Value, inputs: Inputs, rerun: Callable[[Inputs], Value | None]) -> Noise:
    """Bounds for those elements of `value` that are noise. `rerun` gives None if R fails."""
    parts = {
        place.path: part for place, part in parts_of(value) if part.type in ("double", "complex")
    }
    columns = [column for x in inputs.values() for column in columns_of(x)]
    if not parts or not columns:
        return {}
    # Whole numbers may be data, or counts that R refuses once nudged.
    runs = _nudged_runs(inputs, rerun, True) or _nudged_runs(inputs, rerun, False)
    columns = [column for column in columns if len(column) > 1] or columns
    smallest = min(float(np.abs(column).max()) for column in columns)
    ceiling = min(max(_TINY * np.ptp(c), 4 * EPSILON * np.abs(c).max()) for c in columns)
    noise = {}
    for path, part in parts.items():
        others = [run.get(path) for run in runs]
        samples = [
            x.data for x in others if x is not None and len(x) == len(part) and x.type == part.type
        ]
        if runs and len(samples) == len(runs):
            with np.errstate(all="ignore"):
                bounds = _bounds(part.data, np.array(samples), ceiling, smallest)
            if bounds.any():
                noise[path] = bounds
    return noise


def _nudged_runs(
    inputs: Inputs, rerun: Callable[[Inputs], Value | None], whole_numbers: bool
) -> list[dict[tuple[str | int, ...], Value]]:
    runs = []
    for size in (NUDGE, NUDGE * _FARTHER):
        for direction in range(_DIRECTIONS):
            result = rerun(
                {n: _nudged(x, direction, size, whole_numbers) for n, x in inputs.items()}
            )
            if result is None:
                return []
            runs.append({place.path: part for place, part in parts_of(result)})
    return runs


def _nudged(x: Value, direction: int, size: float, whole_numbers: bool) -> Value:
    changed = {}
    for place, part in parts_of(x):
        if not is_numeric(part) and part.type != "complex":
            continue
        numbers = part if part.type == "complex" else coerce(part, "double")
        cells = np.ascontiguousarray(numbers.data).view(np.float64)
        finite, whole = np.isfinite(cells), cells == np.rint(cells)
        if whole[finite].all() and not (whole_numbers and len(part) > 1):
            continue
        # Each number's nudge follows from its own bits, so equal numbers stay equal.
        bits = np.abs(cells).view(np.uint64) + np.uint64(direction + 1)
        for _ in range(3):
            bits = (bits ^ (bits >> np.uint64(31))) * np.uint64(0x9E3779B97F4A7C15)
        share = (bits >> np.uint64(11)) / 2.0**52 - 1
        # A whole number only grows, so that it still truncates to itself as a subscript.
        with np.errstate(over="ignore"):
            moved = cells * (1 + size * np.where(whole, np.abs(share), share))
        data = np.where(finite, moved, cells).view(numbers.data.dtype)
        changed[place.path] = Value(numbers.type, data, part.attrs)
    return with_parts(x, changed)


def _bounds(base: Array, samples: Array, input_ceiling: float, input_size: float) -> Array:
    near, far = samples[:_DIRECTIONS], samples[_DIRECTIONS:]
    size = np.abs(base[np.isfinite(base)]).max(initial=0)
    ceiling = max(input_ceiling, _TINY * size)
    moved, moved_far = (np.abs(runs - base).max(axis=0) for runs in (near, far))
    is_slope = (moved_far > moved * _FARTHER / 32) & (moved > 0)
    # Noise falls anew when the nudge grows; a jump lands where it did before.
    repeats = np.abs(far - near).max(axis=0) <= 1e-3 * moved
    everything = np.vstack([base, samples]).real
    spans_zero = (everything.min(axis=0) <= 0) & (everything.max(axis=0) >= 0)
    at_rounding_level = spans_zero & (moved <= NUDGE * max(input_size, size))
    counts = (everything == np.rint(everything)).all(axis=0) & (moved_far > 0)
    steady = np.maximum(moved, moved_far)
    is_noise = ~is_slope & (steady <= ceiling) & (~repeats | at_rounding_level) & ~counts
    movement = np.where(is_slope, moved, np.where(is_noise, steady, 0.0))
    # Noise is coarse, so among its like an element may stay exactly zero in every run.
    like = movement[is_noise & spans_zero].max(initial=0)
    movement = np.where(~everything.any(axis=0), like, movement)
    bounds = signif_to(np.minimum(_MARGIN * movement, ceiling), 2)
    return np.where(bounds > DEFAULT_RTOL * np.abs(base), bounds, 0.0)
