"""Integers that a double may not hold, which are compared by their digits."""

import numpy as np
import pandas as pd

from pyimpl.values import build
from pyimpl.values.coerce import coerce
from pyimpl.values.value import Value

# From here on, doubles that are whole need not be equal.
OFTEN_WHOLE = 2.0**46
_NA = np.iinfo(np.int64).min
_CLASS = build.character("integer64")


def with_exact_integers(actual: object, ours: Value, theirs: Value) -> Value:
    """`ours`, the R value of `actual`, with its large integers as those of bit64."""
    if isinstance(actual, pd.DataFrame) and len(ours) == actual.shape[1]:
        columns = zip((column for _, column in actual.items()), ours.data, strict=True)
        exact = (with_exact_integers(*pair, theirs) for pair in columns)
        return Value("list", build.objects(exact), ours.attrs)
    if ours.type != "double" or ours.classes or not (np.abs(ours.data) >= OFTEN_WHOLE).any():
        return ours
    # Python's own integers have no limit, so beyond 2^53 R's double only stands for a rounding.
    is_rounded = theirs.type == "double" and not theirs.classes and (abs(theirs.data) > 2**53).any()
    if isinstance(actual, int) and is_rounded:
        return ours
    if isinstance(actual, pd.Series) and actual.dtype.kind == "i":
        actual = actual.to_numpy(np.int64, na_value=_NA)
    given = np.asarray(actual)
    if given.dtype.kind not in "iu" or given.max() >= 2**63:
        return ours
    bits = given.astype(np.int64).ravel(order="F").view(np.float64)
    return Value("double", bits, ours.attrs | {"class": _CLASS})


def as_digits(x: Value) -> Value:
    """Numbers as text, with their labels and shape."""
    if x.inherits("integer64"):
        texts = [None if n == _NA else str(n) for n in x.data.view(np.int64).tolist()]
    elif x.type in ("integer", "double"):
        numbers = coerce(x, "double").data.tolist()
        texts = [None if n != n else str(int(n) if n.is_integer() else n) for n in numbers]
    else:
        return x
    return Value("character", build.objects(texts), x.attrs).with_attrs({"class": None})
