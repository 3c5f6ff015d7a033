"""`compare`: the one comparison that everything else calls."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from pyimpl.values.from_python import Input, as_value
from pyimpl.values.na import Array
from pyimpl.values.value import Value
from rref.comparison.carried import reduce_to_carried
from rref.comparison.causes import likely_causes
from rref.comparison.declared import declared_freedoms, require_something_to_judge, use_declared
from rref.comparison.numbers import DEFAULT_RTOL, EPSILON, Tolerance
from rref.comparison.places import Path, Place
from rref.comparison.result import Result
from rref.comparison.spectral import Alignment, align, decomposition_of
from rref.comparison.strict import compare_values


def compare(
    actual: Input,
    expected: Input,
    *,
    rtol: float = DEFAULT_RTOL,
    atol: float = 0.0,
    up_to: str | Sequence[str] = (),
) -> Result:
    """Judge Python's `actual` against R's `expected`. Needs no R.

    Numbers agree if `|actual - expected| <= rtol * |expected| + atol`, each by itself. An R
    value must also have R's type and attributes; a numpy or pandas value is judged on what it
    can carry. A decomposition may differ by what the mathematics leaves free, and any result by
    what `up_to` declares: "column_signs", "row_order", "relabelling" or "rotation".

    >>> compare([1.0, 2e-12], [1.0, 1e-12]).verdict
    'different'
    """
    ours, theirs = reduce_to_carried(actual, as_value(expected))
    tolerance = Tolerance(rtol, atol)
    result = judge_up_to(ours, theirs, tolerance, declared_freedoms(up_to))
    return explained(result, ours, theirs, tolerance)


def judge(actual: Value, expected: Value, tolerance: Tolerance, norm: float = 0.0) -> Result:
    """`compare` for two R values. `norm` is that of the matrix which `expected` decomposes."""
    result = compare_values(actual, expected, tolerance.widened(_of_chords(expected)), Place())
    if result.ok or (kind := decomposition_of(expected)) is None:
        return result
    alignment = align(actual, expected, kind, norm)
    # Noise alone may explain it, and then no freedom is claimed.
    result = compare_values(actual, expected, tolerance.widened(alignment.noise), Place())
    return (
        result if result.ok or not alignment.freedoms else _aligned(alignment, expected, tolerance)
    )


def _of_chords(x: Value) -> dict[Path, Array]:
    """vegan has the rounding error of a long sum in the square of a chord, so 0 may be 1e-7."""
    method = x.attrs.get("method") if x.inherits("dist") and x.type == "double" else None
    if method is None or not str(method.data[0]).endswith(("chord", "hellinger")):
        return {}
    error = 256 * EPSILON
    return {(): error / np.fmax(x.data, error**0.5)}


def judge_up_to(
    actual: Value, expected: Value, tolerance: Tolerance, up_to: Sequence[str]
) -> Result:
    require_something_to_judge(expected, up_to)
    result = judge(actual, expected, tolerance)
    if result.ok or not up_to:
        return result
    alignment = use_declared(actual, expected, up_to, tolerance)
    return _aligned(alignment, expected, tolerance) if alignment.freedoms else result


def _aligned(alignment: Alignment, expected: Value, tolerance: Tolerance) -> Result:
    result = compare_values(alignment.actual, expected, tolerance.widened(alignment.noise), Place())
    lead = "up to" if result.ok else "judged after allowing for"
    notes = (*(f"{lead} {freedom}" for freedom in alignment.freedoms), *result.notes)
    return replace(result, verdict="equivalent" if result.ok else "different", notes=notes)


def explained(
    result: Result,
    actual: Value,
    expected: Value,
    tolerance: Tolerance,
    inputs: Iterable[Value] = (),
) -> Result:
    """A failed result with its likely cause, where there is one."""
    if result.ok:
        return result
    return replace(
        result, notes=(*result.notes, *likely_causes(actual, expected, tolerance, inputs))
    )
