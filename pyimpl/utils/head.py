"""`head` and `tail`."""

import numpy as np

from pyimpl.base.vectors.dimensions import set_rownames
from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.traits import PURE
from pyimpl.values import build
from pyimpl.values.arguments import condition
from pyimpl.values.coerce import coerce
from pyimpl.values.conditions import RError
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.indexing import subset
from pyimpl.values.structure import axis_labels, length_of, shape_of
from pyimpl.values.value import Value


def _ends(x: Value, n: Input, last: bool) -> tuple[Value | None, ...]:
    shape = shape_of(x) or (length_of(x),)
    counts = coerce(as_value(n), "double").data
    if np.isnan(counts).all():
        raise RError("invalid 'n' - must contain at least one non-missing element, got none.")
    if len(counts) > len(shape):
        limit = f"length <= {len(shape)}" if shape_of(x) else "length one when dim(x) is NULL"
        raise RError(f"invalid 'n' - must have {limit}, got {len(counts)}")
    indices: list[Value | None] = [None] * len(shape)
    for axis, (count, extent) in enumerate(zip(counts, shape, strict=False)):
        if count == count:
            kept = int(max(extent + count, 0) if count < 0 else min(count, extent))
            indices[axis] = build.integer(np.arange(1, kept + 1) + (extent - kept) * last)
    return tuple(indices)


@r_function("head", package="utils", effects=PURE)
def head(x: Input, n: Input = 6) -> Value:
    """The first `n` elements or rows; for a negative `n`, all but the last."""
    value = as_value(x)
    indices = _ends(value, n, last=False)
    return subset(value, indices, False if len(indices) > 1 else None)


@r_function("tail", package="utils", refused=("addrownums",), effects=PURE)
def tail(x: Input, n: Input = 6, keepnums: Input = True) -> Value:
    """The last `n` elements or rows. A matrix's rows keep their numbers as labels."""
    value = as_value(x)
    indices = _ends(value, n, last=True)
    part = subset(value, indices, False if len(indices) > 1 else None)
    rows = indices[0]
    unlabelled = len(value.dim or ()) > 1 and axis_labels(value, 0) is None
    if unlabelled and rows is not None and condition(keepnums):
        labels = [f"[{row},]" for row in rows.data]
        return set_rownames(part, [label.rjust(len(labels[-1])) for label in labels])
    return part
