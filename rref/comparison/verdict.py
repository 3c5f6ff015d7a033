"""`compare`: the one comparison that everything else calls."""

from dataclasses import replace

from pyimpl.values.from_python import Input, as_value
from pyimpl.values.value import Value
from rref.comparison.carried import reduce_to_carried
from rref.comparison.numbers import DEFAULT_RTOL, Tolerance
from rref.comparison.places import Place
from rref.comparison.result import Result
from rref.comparison.spectral import align, decomposition_of
from rref.comparison.strict import compare_values


def compare(
    actual: Input, expected: Input, *, rtol: float = DEFAULT_RTOL, atol: float = 0.0
) -> Result:
    """Judge Python's `actual` against R's `expected`. Needs no R.

    Numbers agree if `|actual - expected| <= rtol * |expected| + atol`, each by itself. An R
    value must also have R's type and attributes; a numpy or pandas value is judged on what it
    can carry. The results of `eigen` and `prcomp` may differ by what the mathematics leaves free.

    >>> compare([1.0, 2e-12], [1.0, 1e-12]).verdict
    'different'
    """
    return judge(*reduce_to_carried(actual, as_value(expected)), Tolerance(rtol, atol))


def judge(actual: Value, expected: Value, tolerance: Tolerance, norm: float = 0.0) -> Result:
    """`compare` for two R values. `norm` is that of the matrix which `expected` decomposes."""
    result = compare_values(actual, expected, tolerance, Place())
    if result.ok or (kind := decomposition_of(expected)) is None:
        return result
    alignment = align(actual, expected, kind, norm)
    tolerance = replace(tolerance, noise={**alignment.noise, **tolerance.noise})
    # Noise alone may explain it, and then no freedom is claimed.
    result = compare_values(actual, expected, tolerance, Place())
    if result.ok or not alignment.freedoms:
        return result
    result = compare_values(alignment.actual, expected, tolerance, Place())
    lead = "up to" if result.ok else "judged after allowing for"
    notes = (*(f"{lead} {freedom}" for freedom in alignment.freedoms), *result.notes)
    return replace(result, verdict="equivalent" if result.ok else "different", notes=notes)
