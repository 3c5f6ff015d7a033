"""Taking back an element that was handed out as numpy or pandas, and may have been changed."""

import numpy as np
import pandas as pd

from pyimpl.values.coerce import coerce
from pyimpl.values.from_python import as_value, matrix_from_frame
from pyimpl.values.structure import axis_labels, names_of, row_names
from pyimpl.values.value import RType, Value

_LAYOUT = ("dim", "dimnames", "names", "row.names", "levels")


def with_edits(original: Value, handed_out: object) -> Value:
    """`original` itself if nothing was changed, since R's NA and types do not survive the trip."""
    if hasattr(handed_out, "__r_value__"):
        return handed_out.__r_value__()  # type: ignore[no-any-return]
    if not isinstance(handed_out, np.ndarray | pd.Series | pd.DataFrame):
        return original
    if original.type == "list" and not original.inherits("data.frame"):
        return original
    if isinstance(handed_out, pd.DataFrame) and original.type != "list":
        now = _as_matrix(handed_out)
    else:
        now = as_value(handed_out)
    if _is_same(now, original):
        return original
    return now.with_attrs({name: x for name, x in original.attrs.items() if name not in _LAYOUT})


def _as_matrix(table: pd.DataFrame) -> Value:
    if (matrix := matrix_from_frame(table)) is not None:
        return matrix
    labels = matrix_from_frame(pd.DataFrame(0.0, table.index, table.columns))
    return as_value(table.to_numpy()).with_attrs({} if labels is None else labels.attrs)


def _is_same(now: Value, then: Value) -> bool:
    if len(now) != len(then):
        return then.type == "list" and any(column.dim for column in then.data)
    for pair in zip(_labels(now), _labels(then), strict=False):
        texts = [coerce(each, "character").data.tolist() for each in pair if each is not None]
        if len(texts) == 2 and texts[0] != texts[1]:
            return False
    if then.type == "list":
        return now.type == "list" and all(map(_is_same, now.data, then.data))
    if "character" in (now.type, then.type):
        return bool(now.data.tolist() == then.data.tolist())
    kind: RType = "complex" if "complex" in (now.type, then.type) else "double"
    return np.array_equal(coerce(now, kind).data, coerce(then, kind).data, equal_nan=True)


def _labels(x: Value) -> list[Value | None]:
    if x.inherits("data.frame"):
        return [row_names(x), names_of(x)]
    return [names_of(x)] if x.dim is None else [axis_labels(x, axis) for axis in range(len(x.dim))]
