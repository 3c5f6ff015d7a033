"""The likely cause of a difference: a known slip of porting that explains every element.

No guess is better than a wrong one, so where two unrelated slips would both do, none is named.
"""

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from pyimpl.values.na import Array
from pyimpl.values.value import Value
from rref.comparison.numbers import Tolerance
from rref.comparison.parts import is_table, numbers_in, parts_of
from rref.comparison.strict import compare_values


@dataclass(frozen=True)
class _Evidence:
    ours: Array
    theirs: Array
    inputs: list[Array]
    tolerance: Tolerance

    def explains(self, mended: Array) -> bool:
        """Whether Python's numbers, mended so, are R's."""
        if mended.shape != self.theirs.shape:
            return False
        zero = 1e-14 * np.abs(self.theirs[np.isfinite(self.theirs)]).max(initial=0)
        # A looser tolerance of the user's would let near misses pass for explanations.
        rtol = min(max(self.tolerance.rtol, 1e-10), 1e-6)
        return np.allclose(mended, self.theirs, rtol, zero, equal_nan=True)

    @property
    def sample_sizes(self) -> list[int]:
        counts = {len(x) for x in self.inputs if x.ndim}
        counts |= {int(n) for x in self.inputs for n in np.ravel(np.isfinite(x).sum(axis=0))}
        # With n = 2 the factor is 2, which has many commoner causes.
        return sorted(n for n in (counts or {len(self.theirs)}) | self._implied_sizes if n > 2)

    @property
    def _implied_sizes(self) -> set[int]:
        """A lone number shows its n by its ratio to R's, unless that is a common fraction."""
        if self.ours.size != 1 or self.theirs.size != 1:
            return set()
        ratio = (self.ours / self.theirs).item()
        sizes = (max(q, 1) / abs(q - 1) for q in (ratio, ratio * abs(ratio)) if 0 < q != 1)
        return {round(n) for n in sizes if 5.5 < n < 1e5 and abs(n - round(n)) < 1e-14 * n * n}

    @property
    def varied(self) -> bool:
        """Any two numbers are a factor apart; only several different ones show a pattern."""
        sizes = np.abs(self.theirs[np.isfinite(self.theirs) & (self.theirs != 0)])
        return len(sizes) > 1 and bool(sizes.max() > 1.001 * sizes.min())


def _scaling(e: _Evidence) -> Iterator[str]:
    for n in e.sample_sizes:
        for power, root in ((1, ""), (0.5, "the square root of ")):
            for ratio, spelled in ((n / (n - 1), "n/(n-1)"), ((n - 1) / n, "(n-1)/n")):
                if e.explains(e.ours / ratio**power):
                    slip = "divisor n for n-1, or the reverse"
                    yield f"{slip}: Python is R times {root}{spelled}, n = {n}"
    if e.ours.shape == e.theirs.shape and (e.varied or _is_by_a_common_factor(e)):
        largest = np.argmax(np.nan_to_num(np.abs(e.theirs), posinf=0))
        factor = e.ours.flat[largest] / e.theirs.flat[largest]
        if e.explains(e.ours / factor) and abs(factor - 1) > 1e-6:
            yield (
                "the sign is flipped"
                if e.explains(-e.ours)
                else f"a constant factor: Python is R times {factor:.7g}"
            )


def _is_by_a_common_factor(e: _Evidence) -> bool:
    """Chance does not give a number of many digits exactly such a factor."""
    has_digits = e.theirs.size == 1 and bool(e.theirs != e.theirs.round(2))
    factors = (-1, 2, 0.5, 10, 0.1, 100, 0.01, 1000, 0.001, math.log(2), math.log(10))
    return has_digits and any(e.explains(e.ours / f) or e.explains(e.ours * f) for f in factors)


def _squaring(e: _Evidence) -> Iterator[str]:
    if not e.varied and np.isin(e.ours, (0, 1, 2, 4)).all():
        return  # 2 for 4 is as likely a half, or chance.
    if e.explains(e.ours**2):
        yield "not squared: R has the square of Python's value"
    if e.explains(np.sqrt(e.ours)):
        yield "squared: Python has the square of R's value"
    for n in e.sample_sizes:
        if e.explains(e.ours**2 / (n - 1)):
            yield f"singular values for variances: R has their squares over n-1, n = {n}"


def _arrangement(e: _Evidence) -> Iterator[str]:
    ours, theirs = e.ours, e.theirs
    if theirs.ndim == ours.ndim == 2:
        if e.explains(ours.T):
            yield "transposed"
        if ours.size == theirs.size and e.explains(ours.ravel().reshape(theirs.shape, order="F")):
            yield "filled by row, where R fills by column"
        if ours.shape == theirs.shape:
            yield from _column_arrangement(e)
    if ours.shape == theirs.shape and len(ours) > 1:
        if e.explains(ours[::-1]):
            yield "reversed" if ours.ndim == 1 else "the rows are reversed"
        if ours.ndim == 1:
            yield from _vector_arrangement(e)


def _column_arrangement(e: _Evidence) -> Iterator[str]:
    ours, theirs = np.nan_to_num(e.ours), np.nan_to_num(e.theirs)
    if len(ours) < 2 or ours.shape[1] > 2000:
        return
    products = ours.T @ theirs
    distances = (ours * ours).sum(axis=0)[:, None] - 2 * np.abs(products)
    order, places = distances.argmin(axis=0), np.arange(ours.shape[1])
    signs = np.where(products[order, places] < 0, -1, 1)
    if len(set(order.tolist())) < len(order) or not e.explains(e.ours[:, order] * signs):
        return
    slips = []
    if (order != places).any():
        moved = f"permuted (R's are Python's {', '.join(map(str, order + 1))})"
        slips.append(f"the columns are {'reversed' if (order == places[::-1]).all() else moved}")
    if (signs < 0).any() and (slips or (signs > 0).any()):
        flipped = ", ".join(map(str, np.flatnonzero(signs < 0) + 1))
        slips.append(
            f'the sign of column {flipped} is flipped (if that is free, up_to="column_signs")'
        )
    if slips:
        yield " and ".join(slips)


def _vector_arrangement(e: _Evidence) -> Iterator[str]:
    count = len(e.ours)
    side = (1 + math.isqrt(1 + 8 * count)) // 2
    if side * (side - 1) // 2 == count and count > 3:
        for rows, columns in (np.tril_indices(side, -1), np.triu_indices(side, 1)):
            if e.explains(e.ours[np.lexsort((rows, columns))]):
                yield "a triangle read by row, where R reads by column"
    if count > 3 and e.varied:
        later, earlier = np.append(e.theirs[0], e.ours[:-1]), np.append(e.ours[1:], e.theirs[-1])
        if e.explains(later) or e.explains(earlier):
            yield "off by one: the elements are shifted by one position"
        ranks = np.argsort(np.argsort(e.theirs))
        if e.explains(np.sort(e.ours)[ranks]):
            yield "the same values in another order"


def _offset(e: _Evidence) -> Iterator[str]:
    if np.array_equal(e.theirs, np.rint(e.theirs), equal_nan=True):
        if e.explains(e.ours + 1):
            yield "off by one: Python is 1 less, as when counting from 0"
        if e.ours.size > 1 and e.explains(e.ours - 1):
            yield "off by one: Python is 1 more"


def _missing_values(e: _Evidence) -> Iterator[str]:
    ours, theirs = np.isnan(e.ours), np.isnan(e.theirs)
    has_gaps = any(np.isnan(x).any() for x in e.inputs)
    if ours.shape != theirs.shape:
        kept = e.theirs[~theirs.reshape(len(theirs), -1).any(axis=1)]
        if theirs.any() and _Evidence(e.ours, kept, [], e.tolerance).explains(e.ours):
            yield "NA dropped: Python leaves out what R keeps as NA"
    elif e.explains(np.where(theirs, np.nan, e.ours)):
        if not e.ours[theirs].any():
            yield "Python has 0 where R has NA or NaN, as from a guard against dividing by zero"
        elif has_gaps:
            yield "NA dropped: Python skips missing values where R gives NA"
    elif has_gaps and e.explains(np.where(ours, e.theirs, e.ours)):
        yield "NA spread: Python gives NaN where R skips missing values"


def _precision(e: _Evidence) -> Iterator[str]:
    if e.ours.shape == e.theirs.shape:
        single = np.array_equal(e.ours, e.ours.astype(np.float32), equal_nan=True)
        # Small whole numbers and halves fit single precision without ever having been in it.
        short = np.array_equal(e.ours, e.ours.astype(np.float16), equal_nan=True)
        slack = 1e-6 * np.abs(np.nan_to_num(e.theirs, posinf=0, neginf=0)).max(initial=0)
        near = np.allclose(e.ours, e.theirs, 1e-5, slack, equal_nan=True)
        if single and near and not short and (e.ours != np.rint(e.ours)).any():
            yield "single precision: Python computed in float32"


def _orientation(e: _Evidence) -> Iterator[str]:
    for x in e.inputs:
        rows, columns = (*x.shape, 0, 0)[:2]
        if rows != columns and (e.ours.shape, e.theirs.shape) == ((rows,) * 2, (columns,) * 2):
            yield "rows taken for variables, where R takes columns"


_FAMILIES: tuple[Callable[[_Evidence], Iterator[str]], ...] = (
    _scaling,
    _squaring,
    _arrangement,
    _offset,
    _missing_values,
    _precision,
    _orientation,
)


def _cause(evidence: _Evidence) -> str | None:
    with np.errstate(all="ignore"):
        if not evidence.theirs.size or evidence.explains(evidence.ours):
            return None
        found = [cause for family in _FAMILIES if (cause := next(family(evidence), None))]
    return found[0] if len(found) == 1 else None


def likely_causes(
    actual: Value, expected: Value, tolerance: Tolerance, inputs: Iterable[Value] = ()
) -> list[str]:
    """A sentence for each part that differs, or nothing unless all of them are explained."""
    found = (numbers_in(part) for x in inputs for _, part in parts_of(x, is_table))
    tables = [numbers for numbers in found if numbers is not None]
    ours = {place.path: part for place, part in parts_of(actual, is_table)}
    theirs = list(parts_of(expected, is_table))
    if len(ours) != len(theirs):
        return []
    causes = []
    for place, part in theirs:
        if place.path not in ours:
            return []
        if compare_values(ours[place.path], part, tolerance, place).ok:
            continue
        a, b = numbers_in(ours[place.path]), numbers_in(part)
        cause = None if a is None or b is None else _cause(_Evidence(a, b, tables, tolerance))
        if cause is None:
            return []
        causes.append(f"likely cause{' in ' * bool(place.path)}{place.expression}: {cause}")
    return causes
