"""How many digits a double needs, and whether R writes it in fixed or scientific notation."""

import math
from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np

from pyimpl.values.na import Array

# Fewer numbers than this are quicker one by one.
_FEW = 40
# Those past 1e22 are inexact, which shows in R's digits.
_POWERS = np.array([float(10**power) for power in range(28)], np.longdouble)


class Notation(NamedTuple):
    """One way to write all the finite numbers of a vector."""

    width: int
    decimals: int
    scientific: bool

    def spell(self, number: float) -> str:
        """The number without padding. NA is the caller's to tell from NaN."""
        if math.isfinite(number):
            # Adding zero turns -0 into 0.
            return f"{number + 0.0:.{self.decimals}{'e' if self.scientific else 'f'}}"
        return "NaN" if number != number else "Inf" if number > 0 else "-Inf"


def _shifted(size: Any, places: Any) -> Any:
    """Times ten to these powers, in long double."""
    return size * _POWERS[places * (places > 0)] / _POWERS[-places * (places < 0)]


def _rounded(size: float, digits: int) -> tuple[str, str]:
    """The mantissa and exponent from which R counts the digits that a number needs.

    R shifts the point in long double, so what is almost a tie can go the other way.
    """
    mantissa, _, exponent = f"{size:.{digits - 1}e}".partition("e")
    places = digits - 1 - int(exponent)
    may_matter = mantissa[-1] in "19" and digits <= 15 and abs(places) < len(_POWERS)
    if may_matter:
        rounded = float(f"{int(np.rint(_shifted(size, places)))}e{-places}")
        mantissa, _, exponent = f"{rounded:.{digits - 1}e}".partition("e")
    return mantissa, exponent


def notations(numbers: Iterable[float], digits: int) -> tuple[Notation, Notation]:
    """The narrowest fixed and scientific forms that show each number to `digits` digits."""
    left, right, most_digits, signed, exponent_width = 1, 0, 1, False, 4
    for number in numbers:
        if not math.isfinite(number):
            continue
        mantissa, exponent = _rounded(abs(number), max(digits, 1))
        power = int(exponent)
        needed = max(len(mantissa.rstrip("0")) - 1, 1)
        whole = max(power + 1, 1)
        # 9996 to three digits is 1e+04, yet its fixed form has only four.
        if mantissa[0] == "1" and needed == 1 and 0 < power <= 22:
            whole -= abs(number) < 10.0**power - 0.5 * 10.0 ** -max(digits - power, 0)
        left = max(left, whole + (number < 0))
        right = max(right, needed - power - 1)
        most_digits = max(most_digits, needed)
        signed |= number < 0
        exponent_width = max(exponent_width, len(exponent) + 1)
    return (
        Notation(left + right + (right > 0), right, False),
        Notation(signed + most_digits + (most_digits > 1) + exponent_width, most_digits - 1, True),
    )


def choose_notation(
    numbers: Iterable[float], digits: int, scipen: int = 0, nsmall: int = 0
) -> Notation:
    """Fixed, unless that is more than `scipen` characters wider than scientific."""
    fixed, scientific = notations(numbers, digits)
    if fixed.width > scientific.width + scipen:
        return scientific
    if nsmall <= fixed.decimals:
        return fixed
    return Notation(fixed.width + nsmall - fixed.decimals + (fixed.decimals == 0), nsmall, False)


def spell_alone(number: float, digits: int = 15, scipen: int = 0) -> str:
    """One number in the notation that suits it alone."""
    return choose_notation((number,), digits, scipen).spell(number)


def spell_all(template: str, numbers: Array) -> list[str]:
    """Each number by one of C's formats, all in one call."""
    return (f"{template}\0" * len(numbers) % tuple(numbers.tolist())).split("\0")[:-1]


@np.errstate(all="ignore")
def spell_each(numbers: Array, digits: int = 15, scipen: int = 0) -> list[str]:
    """`spell_alone` of each."""
    if len(numbers) < _FEW or scipen < 0 or not 0 < digits <= 15:
        return [spell_alone(number, digits, scipen) for number in numbers.tolist()]
    texts, size = spell_all(f"%.{digits}g", numbers + 0.0), np.abs(numbers)
    # C's %g writes these in fixed notation, and so does R unless they end in five zeros.
    alike = (size >= 1e-3) & (size < 10.0**digits - 1) | (size == 0)
    large = np.flatnonzero(size > 9e4)
    alike[large] &= np.rint(size[large]) % 1e5 != 0
    places = np.where(alike & (size > 0), digits - 1 - np.floor(np.log10(size)), 0)
    shifted = _shifted(np.where(alike, size, 0), places.astype(np.intp))
    others = np.flatnonzero(~alike | (np.abs(shifted - np.rint(shifted)) == 0.5))
    distinct, codes = np.unique(numbers[others], return_inverse=True)
    spelled = [spell_alone(number, digits, scipen) for number in distinct.tolist()]
    for at, code in zip(others.tolist(), codes.tolist(), strict=True):
        texts[at] = spelled[code]
    return texts


@np.errstate(all="ignore")
def representatives(numbers: Array, digits: int) -> Array:
    """Enough of the numbers to have the `notations` of all.

    One stands for all those of its sign, power and count of digits. Those whose rounding is in
    doubt stand for themselves.
    """
    if len(numbers) < _FEW or not 0 < digits <= 15:
        return numbers
    size = np.abs(numbers)
    power = np.floor(np.log10(size))
    scaled = size * 10.0 ** (digits - 1 - power)
    rounded = np.rint(scaled)
    sure = (np.abs(scaled - rounded) < 0.5 - 1e-15 * scaled) & (np.abs(power) < 290)
    sure &= (rounded > 10.0 ** (digits - 1)) & (rounded < 10.0**digits)
    kinds = (power[sure].astype(np.intp) + 290) * 32 + 16 * (numbers[sure] < 0)
    at, rest = np.arange(len(kinds)), rounded[sure].astype(np.int64)
    while len(at):
        ends_in_zero = rest % 10 == 0
        at, rest = at[ends_in_zero], rest[ends_in_zero] // 10
        kinds[at] += 1
    chosen = np.zeros(kinds.max(initial=0) + 1)
    chosen[kinds] = numbers[sure]
    return np.concatenate([chosen[chosen != 0], np.unique(numbers[~sure])])
