"""`round`, `signif` and `zapsmall`."""

from collections.abc import Callable

import numpy as np

from pyimpl.kernels.rounding import round_to, signif_to, zap_places
from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.traits import LIKE_ARGUMENTS, PURE
from pyimpl.values import build
from pyimpl.values.arguments import MISSING, number
from pyimpl.values.coerce import coerce
from pyimpl.values.conditions import RError, Unsupported
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.na import Array
from pyimpl.values.options import OPTIONS
from pyimpl.values.recycling import recycle
from pyimpl.values.structure import is_numeric
from pyimpl.values.value import Value

# The kernels' many temporaries stay in the processor's cache for this many numbers.
_CACHED = 1 << 13


def map_numbers(name: str, x: Value, function: Callable[[Value], Value]) -> Value:
    """One of R's mathematical functions on a vector, or on each column of a data frame."""
    if x.inherits("data.frame"):
        usable = [is_numeric(column) or column.type in ("logical", "complex") for column in x.data]
        if not all(usable):
            others = ", ".join(x.attrs["names"].data[~np.array(usable)])
            raise RError(f"non-numeric-alike variable(s) in data frame: {others}")
        return Value("list", build.objects(map(function, x.data)), x.attrs)
    if x.inherits("factor"):
        raise RError(f"‘{name}’ not meaningful for factors")
    if x.type not in ("logical", "integer", "double", "complex"):
        raise RError("non-numeric argument to mathematical function")
    return function(x)


def _rounded(name: str, kernel: Callable[[Array, Array], Array], x: Input, digits: Input) -> Value:
    if len(as_value(digits)) == 0:
        raise RError("invalid second argument of length 0")
    places = map_numbers(name, as_value(digits), lambda v: coerce(v, "double"))

    def rounded(numbers: Value) -> Value:
        length = max(len(numbers), len(places)) if len(numbers) else 0
        attrs = numbers.attrs if length == len(numbers) else places.attrs
        wanted = recycle(places.data, length)
        if numbers.type == "complex":
            if name == "signif":
                raise Unsupported("signif of complex numbers")
            data = recycle(numbers.data, length).copy()
            data.real, data.imag = kernel(data.real, wanted), kernel(data.imag, wanted)
            return Value("complex", data, attrs)
        given, data = recycle(coerce(numbers, "double").data, length), np.empty(length)
        for start in range(0, length, _CACHED):
            block = slice(start, start + _CACHED)
            data[block] = kernel(given[block], wanted[block])
        return Value("double", data, attrs)

    return map_numbers(name, as_value(x), rounded)


@r_function("round", effects=PURE, result=LIKE_ARGUMENTS)
def round(x: Input, digits: Input = 0) -> Value:
    """Round to decimal places by R's rule, which is neither numpy's nor Python's."""
    return _rounded("round", round_to, x, digits)


@r_function("signif", effects=PURE, result=LIKE_ARGUMENTS)
def signif(x: Input, digits: Input = 6) -> Value:
    """Round to significant digits."""
    return _rounded("signif", signif_to, x, digits)


@r_function("zapsmall", refused=("mFUN", "min.d"), effects=PURE)
def zapsmall(x: Input, digits: Input = MISSING) -> Value:
    """Round so that numbers which are tiny beside the largest become zero."""
    value = as_value(x)
    if not is_numeric(value) and value.type != "complex":
        raise RError("invalid 'x'")
    sizes = np.abs(value.data if value.type == "complex" else coerce(value, "double").data)
    if np.isnan(sizes).all():
        return value
    places = OPTIONS.digits if digits is MISSING else number(digits, "digits")
    return round(value, float(zap_places(np.nanmax(sizes), places)))
