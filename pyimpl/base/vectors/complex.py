"""`complex`."""

import numpy as np

from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.traits import PURE
from pyimpl.values import build
from pyimpl.values.arguments import MISSING, whole
from pyimpl.values.coerce import coerce
from pyimpl.values.conditions import RError
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.recycling import recycle
from pyimpl.values.value import Value


@r_function("complex", effects=PURE)
def complex_(
    length_out: Input = 0,
    real: Input = MISSING,
    imaginary: Input = MISSING,
    modulus: Input = MISSING,
    argument: Input = MISSING,
) -> Value:
    """Complex numbers from their parts, or from their moduli and arguments."""
    if (count := whole(length_out, "length")) < 0:
        raise RError("invalid length")
    is_polar = modulus is not MISSING or argument is not MISSING
    given = ((modulus, [1]), (argument, [0])) if is_polar else ((real, []), (imaginary, []))
    parts = [
        coerce(build.double(default) if x is MISSING else as_value(x), "double").data
        for x, default in given
    ]
    count = max(count, *map(len, parts))
    first, second = (recycle(x, count) if len(x) else np.zeros(count) for x in parts)
    if is_polar:
        with np.errstate(all="ignore"):
            first, second = first * np.cos(second), first * np.sin(second)
    return Value("complex", np.column_stack([first, second]).view(np.complex128).ravel())
