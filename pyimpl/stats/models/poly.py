"""`poly` of one variable."""

import numpy as np

from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.traits import PURE
from pyimpl.values import build
from pyimpl.values.arguments import condition, whole
from pyimpl.values.coerce import coerce
from pyimpl.values.conditions import RError, Unsupported
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.structure import is_numeric, names_of
from pyimpl.values.value import Value


@r_function("poly", package="stats", refused=("coefs", "simple"), effects=PURE)
def poly(x: Input, *args: Input, degree: Input = 1, raw: Input = False) -> Value:
    """Orthonormal polynomials in `x`, by `dgeqrf`, or with `raw` its powers."""
    value = as_value(x)
    if value.dim or not is_numeric(value) or [len(as_value(a)) for a in args] not in ([], [1]):
        raise Unsupported("poly of anything but one numeric vector")
    if (highest := whole(args[0] if args else degree, "degree")) < 1:
        raise RError("'degree' must be at least 1")
    numbers, powers = coerce(value, "double").data, np.arange(highest + 1)
    titles = build.character(map(str, powers[1:]))
    if condition(raw):
        table = build.from_array(numbers[:, None] ** powers[1:], names_of(value), titles)
    else:
        if np.isnan(numbers).any():
            raise RError("missing values are not allowed in 'poly'")
        if highest >= len(np.unique(numbers)):
            raise RError("'degree' must be less than number of unique points")
        centred = (numbers - numbers.mean())[:, None]
        q, triangle = np.linalg.qr(centred**powers)
        lengths = triangle.diagonal()
        recurrence = {
            "alpha": build.double((centred * q**2).sum(axis=0)[:-1] + numbers.mean()),
            "norm2": build.double([1, *lengths**2]),
        }
        table = build.from_array((q * np.sign(lengths))[:, 1:], None, titles)
        table = table.with_attrs({"coefs": build.record(recurrence)})
    classes = build.character(["poly", "matrix"])
    return table.with_attrs({"degree": build.integer(powers[1:]), "class": classes})
