"""Elementwise mathematical functions, and running sums and products."""

from collections.abc import Callable

import numpy as np

from pyimpl.base.vectors.round import map_numbers
from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.traits import LIKE_ARGUMENTS, PURE
from pyimpl.values.arguments import MISSING
from pyimpl.values.coerce import coerce
from pyimpl.values.conditions import RError, warn
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.na import MAX_INTEGER, NA_INTEGER, Array, missing_mask
from pyimpl.values.recycling import line_up
from pyimpl.values.structure import names_of
from pyimpl.values.value import Value

Kernel = Callable[[Array], Array]

_CACHED = 1 << 13
# The functions of one number, by R's name, on bare doubles.
KERNELS: dict[str, Kernel] = {}


def _applied(kernel: Kernel, x: Value, complex_too: bool = True) -> Value:
    if x.type == "complex" and not complex_too:
        raise RError("unimplemented complex function")
    numbers = x if x.type == "complex" else coerce(x, "double")
    with np.errstate(all="ignore"):
        data = kernel(numbers.data)
    if (lost := np.isnan(data)).any():
        given = np.isnan(numbers.data)
        if (lost & ~given).any():
            warn("NaNs produced")
        # Not every routine carries NA's payload through.
        data = np.where(given, numbers.data, data)
    return Value(numbers.type, data, x.attrs)


def _on_cuts(kernel: Kernel) -> Kernel:
    """On a branch cut C goes by the sign of a zero, and R by which end of the axis it is."""

    def applied(x: Array) -> Array:
        if x.dtype.kind == "c":
            x = x.copy()
            on_real, on_imaginary = (
                (x.imag == 0) & (abs(x.real) > 1),
                (x.real == 0) & (abs(x.imag) > 1),
            )
            x.imag[on_real] = np.copysign(0, -x.real[on_real])
            x.real[on_imaginary] = np.copysign(0, x.imag[on_imaginary])
        return kernel(x)

    return applied


def _function(name: str, kernel: Kernel, complex_too: bool = True) -> Callable[[Input], Value]:
    def function(x: Input) -> Value:
        return map_numbers(name, as_value(x), lambda part: _applied(kernel, part, complex_too))

    function.__doc__ = f"R's `{name}` of each element."
    KERNELS[name] = kernel
    return r_function(name, effects=PURE, result=LIKE_ARGUMENTS)(function)


def _special(name: str, poles: bool = False) -> Kernel:
    def kernel(x: Array) -> Array:
        from scipy import special

        values: Array = getattr(special, name)(x)
        return np.where((x <= 0) & (x == np.floor(x)), np.nan, values) if poles else values

    return kernel


sqrt, exp = _function("sqrt", np.sqrt), _function("exp", np.exp)
log2, log10 = _function("log2", np.log2), _function("log10", np.log10)
log1p, expm1 = _function("log1p", np.log1p, False), _function("expm1", np.expm1, False)
sin, cos, tan = _function("sin", np.sin), _function("cos", np.cos), _function("tan", np.tan)
asin, acos = _function("asin", _on_cuts(np.arcsin)), _function("acos", _on_cuts(np.arccos))
atan, tanh = _function("atan", _on_cuts(np.arctan)), _function("tanh", np.tanh)
sinh, cosh = _function("sinh", np.sinh), _function("cosh", np.cosh)
floor, ceiling = _function("floor", np.floor, False), _function("ceiling", np.ceil, False)
trunc, sign = _function("trunc", np.trunc, False), _function("sign", np.sign, False)
gamma = _function("gamma", _special("gamma", poles=True), False)
lgamma = _function("lgamma", _special("gammaln"), False)
factorial = _function("factorial", lambda x: _special("gamma", poles=True)(x + 1), False)


@r_function("abs", effects=PURE, result=LIKE_ARGUMENTS)
def abs_(x: Input) -> Value:
    """The size of each element."""

    def size(part: Value) -> Value:
        whole = part.type in ("logical", "integer")
        return Value("integer" if whole else "double", np.abs(part.data), part.attrs)

    return map_numbers("abs", as_value(x), size)


@r_function("log", effects=PURE, result=LIKE_ARGUMENTS)
def log(x: Input, base: Input = MISSING) -> Value:
    """The logarithm, natural unless a base is given."""
    if base is MISSING:
        return map_numbers("log", as_value(x), lambda part: _applied(np.log, part))
    radix = as_value(base)
    if len(radix) == 1 and radix.data[0] in (2, 10):
        return log2(x) if radix.data[0] == 2 else log10(x)
    return log(x) / log(radix)


def _of_two(kernel: Callable[[Array, Array], Array], a: Input, b: Input) -> Value:
    first, second = (
        map_numbers("", as_value(x), lambda part: coerce(part, "double")) for x in (a, b)
    )
    left, right, attrs = line_up(first, second, keep_all=True)
    with np.errstate(all="ignore"):
        return Value(
            "double",
            np.where(np.isnan(left) | np.isnan(right), left + right, kernel(left, right)),
            attrs,
        )


@r_function("atan2", effects=PURE)
def atan2(y: Input, x: Input) -> Value:
    """The angle of the point (x, y)."""
    return _of_two(np.arctan2, y, x)


@r_function("choose", effects=PURE)
def choose(n: Input, k: Input) -> Value:
    """Binomial coefficients."""
    from scipy.special import binom

    def kernel(n: Array, k: Array) -> Array:
        k = np.rint(k)
        values = np.where(n < 0, (-1.0) ** k * binom(k - n - 1, k), binom(n, k))
        return np.where(k < 0, 0.0, np.where(n == np.rint(n), np.rint(values), values))

    return _of_two(kernel, n, k)


def _of_complex(name: str, kernel: Kernel) -> Callable[[Input], Value]:
    def function(z: Input) -> Value:
        value = as_value(z)
        if value.type not in ("logical", "integer", "double", "complex"):
            raise RError("non-numeric argument to function")
        numbers = value if value.type == "complex" else coerce(value, "double")
        data = np.ascontiguousarray(kernel(numbers.data))
        return Value("complex" if data.dtype.kind == "c" else "double", data, value.attrs)

    function.__doc__ = f"R's `{name}` of each complex number."
    return r_function(name, effects=PURE, result=LIKE_ARGUMENTS)(function)


Re, Im = _of_complex("Re", np.real), _of_complex("Im", np.imag)
Mod, Arg = _of_complex("Mod", np.abs), _of_complex("Arg", np.angle)
Conj = _of_complex("Conj", np.conj)


def _accumulated(operation: np.ufunc, data: Array) -> Array:
    """Sums and products run in long double, a cache's worth at a time."""
    if operation in (np.maximum, np.minimum):
        return operation.accumulate(data)
    wide, found = np.result_type(data, np.longdouble), np.empty_like(data)
    carried = None
    for start in range(0, len(data), _CACHED):
        block = data[start : start + _CACHED].astype(wide)
        if carried is not None:
            block[0] = operation(carried, block[0])
        block = operation.accumulate(block)
        found[start : start + _CACHED], carried = block, block[-1]
    return found


def _running(name: str, operation: np.ufunc) -> Callable[[Input], Value]:
    def accumulated(x: Value) -> Value:
        whole = x.type in ("logical", "integer") and name != "cumprod"
        numbers = x if x.type == "complex" else coerce(x, "double")
        with np.errstate(all="ignore"):
            data = _accumulated(operation, numbers.data)
        if (gaps := np.flatnonzero(missing_mask(numbers.data))).size:
            data[gaps[0] :] = numbers.data[gaps[0]]
        result = Value(numbers.type, data)
        if whole:
            overflowed = np.maximum.accumulate(np.abs(data) > MAX_INTEGER)
            if overflowed.any():
                warn("integer overflow in 'cumsum'; use 'cumsum(as.numeric(.))'")
            result = Value(
                "integer", np.where(overflowed | np.isnan(data), NA_INTEGER, data).astype(np.int32)
            )
        return result.with_attrs({"names": names_of(x)})

    def function(x: Input) -> Value:
        value = as_value(x)
        return map_numbers(name, value, accumulated) if value.classes else accumulated(value)

    function.__doc__ = f"R's `{name}`. A missing value makes all later ones missing."
    return r_function(name, effects=PURE, result=LIKE_ARGUMENTS)(function)


cumsum, cumprod = _running("cumsum", np.add), _running("cumprod", np.multiply)
cummax, cummin = _running("cummax", np.maximum), _running("cummin", np.minimum)
