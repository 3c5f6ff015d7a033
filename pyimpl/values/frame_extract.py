"""`[` and `[[` on data frames."""

import numpy as np

from pyimpl.values import build
from pyimpl.values.arguments import partial_match
from pyimpl.values.coerce import coerce
from pyimpl.values.conditions import RError, Unsupported, warn
from pyimpl.values.dispatch import AS_MATRIX, reached_method
from pyimpl.values.extract import Indices, extract, extract_element, take
from pyimpl.values.from_python import as_value
from pyimpl.values.na import NA_INTEGER, Array, missing_mask
from pyimpl.values.names import unique_names
from pyimpl.values.structure import row_count, row_names, shape_of
from pyimpl.values.subscripts import NOWHERE, positions
from pyimpl.values.value import NULL, Value


def extract_from_frame(x: Value, indices: Indices, drop: bool | None = None) -> Value:
    """`x[j]`, `x[matrix]` or `x[i, j]`. `drop` is None where it was not given."""
    if len(indices) > 2:
        raise RError("incorrect number of dimensions")
    if len(indices) < 2:
        if drop is not None:
            warn("'drop' argument will be ignored")
        if indices and indices[0] is not None and len(indices[0].dim or ()) == 2:
            return extract(AS_MATRIX(x), indices)
        return _columns(x, indices[0] if indices else None)
    rows, columns = indices
    if rows is not None and columns is not None and drop is not False:
        chosen = positions(columns, len(x), x.attrs.get("names")).at
        if len(chosen) == 1 and not 0 <= chosen[0] < len(x):
            return NULL
    x = _columns(x, columns)
    at = None if rows is None else row_positions(x, rows)
    if len(x) == 1 and drop is not False:
        column: Value = x.data[0] if at is None else column_rows(x.data[0], at)
        return column
    if at is not None:
        x = frame_rows(x, at)
    if drop and row_count(x) == 1:
        return x.with_attrs({"class": None, "row.names": None})
    return x


def _columns(x: Value, index: Value | None) -> Value:
    if index is None:
        return x
    at, unknown = positions(index, len(x), x.attrs.get("names"))
    if ((at < 0) | (at >= len(x))).any():
        note = f"There is no column {unknown[0]!r}." if unknown else f"There are {len(x)} columns."
        raise RError("undefined columns selected", note)
    names = build.character(unique_names(x.attrs["names"].data[at]))
    chosen = build.frame(x.data[at].tolist(), names, x.attrs["row.names"])
    return chosen.with_attrs({"class": x.attrs["class"]})


def row_positions(x: Value, index: Value) -> Array:
    """A row's name may be cut short, as long as only one starts so."""
    if index.type != "character":
        return positions(index, row_count(x), None).at
    labels = coerce(row_names(x), "character")
    at = positions(index, len(labels), labels).at
    for i in np.flatnonzero(at >= len(labels)):
        known = labels.data.tolist()
        match = partial_match(index.data[i], known)
        at[i] = NOWHERE if match is None else known.index(match)
    return at


def column_rows(column: Value, at: Array, dispatches: bool = True) -> Value:
    """Recycling a column does not reach the user's method of `[`, as choosing rows does."""
    if column.inherits("data.frame"):
        return frame_rows(column, at)
    index = build.integer(np.where(at < 0, NA_INTEGER, at + 1))
    is_matrix = len(shape_of(column) or ()) == 2
    if dispatches and (method := reached_method("[", column)) is not None:
        if is_matrix:
            raise Unsupported("rows of a matrix column that has a method of `[`")
        return as_value(method(column, index))
    return extract(column, (index, None), drop=False) if is_matrix else extract(column, (index,))


def frame_rows(x: Value, at: Array) -> Value:
    """These rows of a data frame, under their old names made unique."""
    labels = take(row_names(x), at)
    increasing = bool((at[1:] > at[:-1]).all())
    if missing_mask(labels.data).any() or not (increasing or np.diff(np.sort(at)).all()):
        texts = coerce(labels, "character").data
        labels = build.character(unique_names("NA" if text is None else text for text in texts))
    columns = build.objects(column_rows(column, at) for column in x.data)
    # R sets the class last, which shows in `attributes` and `deparse`.
    last = {"row.names": stored_row_names(labels), "class": x.attrs.get("class")}
    return Value("list", columns, x.attrs).with_attrs(dict.fromkeys(last)).with_attrs(last)


def stored_row_names(labels: Value) -> Value:
    """Row names as R stores them: 1 to n compactly, though not as automatic ones."""
    count = len(labels)
    if labels.type == "integer" and count > 2 and (labels.data == np.arange(1, count + 1)).all():
        return build.integer([NA_INTEGER, count])
    return labels


def frame_cell(x: Value, indices: Indices) -> Value:
    """`x[[i, j]]`."""
    row, column = indices
    if row is not None and row.type == "character":
        row = build.integer(row_positions(x, row) + 1)
    return extract_element(extract_element(x, (column,)), (row,))
