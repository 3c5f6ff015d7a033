"""Comparing numbers, element by element."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import numpy as np

from pyimpl.values.na import Array, na_mask
from pyimpl.values.value import Value
from rref.comparison.integers import OFTEN_WHOLE
from rref.comparison.parts import columns_of
from rref.comparison.places import Path, Place
from rref.comparison.result import IDENTICAL, Difference, Result

DEFAULT_RTOL = 1e-8
EPSILON = float(np.finfo(np.float64).eps)
# Data have a large offset if they lie this many spreads from zero, and at least this far.
_SPREADS, _FAR = 10, 1e4
# Doubles hold every whole number up to here.
_ALWAYS_WHOLE = 2.0**53
# How far a number may be from a whole one of R's, unless that is only its last bits.
_NEARLY_WHOLE = 1e-3


class Offset(NamedTuple):
    """Numbers from `low` to `high` are of the size of data whose spread is this `share` of it."""

    low: float
    high: float
    share: float


@dataclass(frozen=True)
class Tolerance:
    """`noise` bounds the rounding error of each part: one number, or one for each element."""

    rtol: float = DEFAULT_RTOL
    atol: float = 0.0
    noise: Mapping[Path, Array | float] = field(default_factory=dict)
    offsets: tuple[Offset, ...] = ()

    def __post_init__(self) -> None:
        if not (0 <= self.rtol < np.inf and 0 <= self.atol < np.inf):
            raise ValueError(f"rtol={self.rtol} and atol={self.atol} must be finite, not negative")

    def widened(self, noise: Mapping[Path, Array | float]) -> "Tolerance":
        """With these bounds too. Where a part has two, the larger counts."""
        merged = dict(self.noise)
        for path, bound in noise.items():
            bounds = (np.ravel(each, order="F") for each in (bound, merged.get(path, 0.0)))
            merged[path] = np.maximum(*bounds)
        return replace(self, noise=merged)

    def following(self, inputs: Iterable[Value]) -> "Tolerance":
        """Narrowed for numbers of the size of any input column that has a large offset."""
        found = (_offset(column) for x in inputs for column in columns_of(x))
        return replace(self, offsets=tuple({offset for offset in found if offset is not None}))


def _offset(column: Array) -> Offset | None:
    """A lone number is taken to vary by 1, as a day or a second does."""
    size, spread = float(np.abs(column).max()), float(np.ptp(column)) or 1.0
    if not size > max(_SPREADS * spread, _FAR):
        return None
    if len(column) == 1:
        return Offset(0.99 * size, 1.01 * size, spread / size)
    # The sum of the column has its offset too.
    return Offset(size / 2, size * 2 * len(column), spread / size)


def allowed_error(ours: Array, theirs: Array, tolerance: Tolerance) -> Array:
    """How far each of Python's numbers may be from R's, noise apart."""
    size = np.where(np.isfinite(theirs), np.abs(theirs), 0.0)
    allowed: Array = tolerance.rtol * size
    if tolerance.rtol != DEFAULT_RTOL or theirs.dtype.kind == "c":
        return allowed + tolerance.atol
    offsets, large = list(tolerance.offsets), size[size > _FAR * 10]
    # A spread in the last bits is that of a constant, and says nothing of the data.
    if len(large) > 1 and np.ptp(large) > 1e4 * EPSILON * large.max():
        offsets += filter(None, [_offset(large)])
    for low, high, share in offsets:
        narrowed = size * max(tolerance.rtol * share, 16 * EPSILON)
        allowed = np.where((low <= size) & (size <= high), np.minimum(allowed, narrowed), allowed)
    whole = (theirs == np.rint(theirs)) & (size <= _ALWAYS_WHOLE)
    nearly = np.minimum(allowed, np.maximum(_NEARLY_WHOLE, 1024 * EPSILON * size))
    last_bits = np.where(size > OFTEN_WHOLE, 4 * EPSILON * size, 0.0)
    allowed = np.where(whole, np.where(ours == np.rint(ours), last_bits, nearly), allowed)
    return allowed + tolerance.atol


def compare_numbers(actual: Value, expected: Value, tolerance: Tolerance, place: Place) -> Result:
    """Judge two double or complex vectors of one length."""
    ours, theirs = actual.data, expected.data
    if ours.tobytes() == theirs.tobytes():
        return IDENTICAL
    finite = np.isfinite(ours) & np.isfinite(theirs)
    with np.errstate(all="ignore"):
        gap = np.where(finite, np.abs(ours - theirs), 0.0)
        size = np.where(finite, np.abs(theirs), 0.0)
        relative = np.where(gap == 0, 0.0, gap / size)
        allowed = allowed_error(ours, theirs, tolerance)
        if expected.inherits("POSIXct") or expected.inherits("Date"):
            # A share of the time since 1970 would be many seconds.
            allowed = np.minimum(allowed, 4 * EPSILON * size + tolerance.atol)
        beyond = gap > allowed
    bound = np.ravel(tolerance.noise.get(place.path, 0.0), order="F")
    # A bound that overflowed bounds nothing.
    noise = beyond & (gap <= bound) & np.isfinite(bound)
    wrong = (beyond & ~noise) | (~finite & ~_same_special(ours, theirs))
    if wrong.any():
        severity = np.where(wrong, np.where(finite, relative, np.inf), -1.0)
        worst = int(np.argmax(severity))
        what = describe_pair(ours[worst : worst + 1], theirs[worst : worst + 1])
        if len(ours) > 1:
            what += f" ({np.count_nonzero(wrong)} of {len(ours)} elements differ)"
        difference = Difference(place.cell(expected, worst), what)
        return Result("different", float(severity[worst]), (difference,))
    if ours[finite].tobytes() == theirs[finite].tobytes():
        return IDENTICAL
    # The relative error of a number that stands for zero says nothing.
    worst_error = float(relative.max(where=gap <= tolerance.rtol * size, initial=0.0))
    if not noise.any():
        return Result("close", worst_error)
    where = f" in {place.expression}" if place.expression else ""
    count, largest = np.count_nonzero(noise), gap[noise].max()
    note = f"rounding noise{where}: {count} of {len(ours)} elements, by at most {largest:.2g}"
    return Result("close", worst_error, notes=(note,))


def _same_special(ours: Array, theirs: Array) -> Array:
    """Where both are NA, both another NaN, or equal."""
    our_na, their_na = na_mask(ours), na_mask(theirs)
    same: Array = our_na == their_na
    for a, b in ((ours.real, theirs.real), (ours.imag, theirs.imag)):
        same &= our_na | (a == b) | (np.isnan(a) & np.isnan(b))
    return same


def describe_pair(ours: Array, theirs: Array) -> str:
    """Two numbers, each an array of one, with just enough digits to show how they differ."""
    digits = next((n for n in range(4, 15) if _spell(ours, n) != _spell(theirs, n)), 15) + 2
    return f"Python has {_spell(ours, digits)}, R has {_spell(theirs, digits)}"


def _spell(cell: Array, digits: int) -> str:
    if na_mask(cell)[0]:
        return "NA"
    number: Any = cell[0]
    text = f"{number.real:.{digits}g}"
    if cell.dtype.kind == "c":
        text += f"{number.imag:+.{digits}g}i"
    return text.replace("nan", "NaN").replace("inf", "Inf")
