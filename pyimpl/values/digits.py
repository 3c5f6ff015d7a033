"""How many digits a double needs, and whether R writes it in fixed or scientific notation."""

import math
from collections.abc import Iterable
from typing import NamedTuple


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


def notations(numbers: Iterable[float], digits: int) -> tuple[Notation, Notation]:
    """The narrowest fixed and scientific forms that show each number to `digits` digits."""
    left, right, most_digits, signed, exponent_width = 1, 0, 1, False, 4
    for number in numbers:
        if not math.isfinite(number):
            continue
        mantissa, _, exponent = f"{abs(number):.{max(digits, 1) - 1}e}".partition("e")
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
