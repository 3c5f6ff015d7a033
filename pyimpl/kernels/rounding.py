"""R's `round` and `signif`.

They follow R's help page `?Round`. Where they leave a number alone was measured on R, and the cases
in `printing.txt` hold that.
"""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

# `round` leaves a number alone if more digits than this are asked for. Between two powers of 2, R
# stops at the same decimal for all numbers, so their size is taken from the middle of that range.
_DIGITS_OF_A_DOUBLE, _MIDDLE = 15, 0.5
# `?Round` gives this limit. Beyond it, `signif(runif(2000), d)` no longer changes any last bit.
_MOST_SIGNIFICANT = 22
_LARGEST_POWER = 308


def _powers_of_ten() -> NDArray[np.float64]:
    """By repeated squaring, whose rounding shows in R's results beyond 1e22."""
    powers, square = np.ones(1), 10.0
    with np.errstate(over="ignore"):
        while len(powers) <= _LARGEST_POWER:
            powers, square = np.append(powers, powers * square), square * square
    return np.append(1 / powers[_LARGEST_POWER:0:-1], powers[: _LARGEST_POWER + 1])


_POWERS_OF_TEN = _powers_of_ten()


def _ten_to(exponents: NDArray[Any]) -> NDArray[np.float64]:
    bounded = np.clip(np.nan_to_num(exponents), -_LARGEST_POWER, _LARGEST_POWER)
    return np.asarray(_POWERS_OF_TEN[bounded.astype(np.intp) + _LARGEST_POWER])


def round_to(x: ArrayLike, digits: ArrayLike = 0) -> NDArray[np.float64]:
    """The nearer of the two doubles with this many decimals, and on a tie the even one.

    This is the algorithm that `?Round` describes since R 4.0.0.

    >>> round_to([0.15, 0.35, 2.675], [1, 1, 2])
    array([0.1 , 0.3 , 2.67])
    """
    numbers, places = np.asarray(x, np.float64), np.floor(np.asarray(digits, np.float64) + 0.5)
    size = np.abs(numbers)
    with np.errstate(all="ignore"):
        scale, rest = _ten_to(places), _ten_to(np.maximum(places - _LARGEST_POWER, 0))
        scaled = size * scale * rest
        below = np.floor(scaled)
        down, up = below / scale / rest, np.ceil(scaled) / scale / rest
        to_down, to_up = size - down, up - size
        nearest = np.where((to_down < to_up) | ((to_down == to_up) & (below % 2 == 0)), down, up)
        magnitude = (np.frexp(size)[1] - _MIDDLE) * np.log10(2)
        exact = (places + magnitude > _DIGITS_OF_A_DOUBLE) & (places != 0)
        nearest = np.where(places < -_LARGEST_POWER, 0.0, nearest)
        rounded = np.where(exact | ~np.isfinite(size), numbers, np.copysign(nearest, numbers))
        return np.where(np.isnan(places), numbers + places, rounded)


def signif_to(x: ArrayLike, digits: ArrayLike = 6) -> NDArray[np.float64]:
    """`x` rounded to this many significant digits."""
    numbers, wanted = np.asarray(x, np.float64), np.asarray(digits, np.float64)
    with np.errstate(all="ignore"):
        kept = np.maximum(np.floor(wanted + 0.5), 1)
        places = kept - 1 - np.floor(np.log10(np.abs(numbers)))
        scale, rest = _ten_to(np.abs(places)), _ten_to(np.maximum(places - _LARGEST_POWER, 0))
        rounded = np.where(
            places > 0,
            np.rint(numbers * scale * rest) / scale / rest,
            np.rint(numbers / scale) * scale,
        )
        unchanged = (kept > _MOST_SIGNIFICANT) | (numbers == 0) | ~np.isfinite(numbers)
        return np.where(np.isnan(wanted), numbers + wanted, np.where(unchanged, numbers, rounded))


def zap_places(largest: ArrayLike, digits: float) -> NDArray[np.float64]:
    """The decimal places that leave `digits` digits of the largest number: R's `zapsmall`."""
    sizes = np.asarray(largest, np.float64)
    return np.asarray(np.maximum(digits - np.log10(np.where(sizes > 0, sizes, 1.0)), 0.0))
