"""`as.matrix`."""

import numpy as np
import pandas as pd

from pyimpl.base.vectors.format import FORMAT
from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.traits import ARRAY, PURE
from pyimpl.values import build
from pyimpl.values.coerce import coerce, common_type
from pyimpl.values.conditions import RError, Unsupported
from pyimpl.values.dispatch import AS_MATRIX
from pyimpl.values.factors import labels_of
from pyimpl.values.from_python import Input, as_value, matrix_from_frame
from pyimpl.values.na import NA_INTEGER, missing_mask
from pyimpl.values.structure import (
    axis_labels,
    is_numeric,
    matrix_row_labels,
    names_of,
    row_count,
    shaped,
)
from pyimpl.values.value import NULL, Value


@r_function("as.matrix", effects=PURE, result=ARRAY, ignores_call=True, plain=True)
def as_matrix(x: Input) -> Value:
    """A data frame as a matrix of its columns' common type; a vector as one column."""
    quick = matrix_from_frame(x) if isinstance(x, pd.DataFrame) else None
    return AS_MATRIX(as_value(x)) if quick is None else quick


@AS_MATRIX.register("default")
def _from_vector(x: Value) -> Value:
    if len(x.dim or ()) == 2:
        return x
    if x.is_null:
        raise RError("'data' must be of a vector type, was 'NULL'")
    cells = labels_of(x) if x.inherits("factor") else x
    return build.from_array(cells.data[:, None], names_of(x), None, type=cells.type)


def flat_columns(frame: Value) -> tuple[list[Value], list[str]]:
    """A data frame's columns and their names, with matrices and frames inside it spread out."""
    columns: list[Value] = []
    names: list[str] = []
    for name, column in zip(frame.attrs["names"].data, frame.data, strict=True):
        if column.inherits("data.frame"):
            inner, suffixes = flat_columns(column)
        elif len(column.dim or ()) == 2:
            inner = [Value(column.type, part) for part in shaped(column).T]
            labels = axis_labels(column, 1)
            numbers = [str(j + 1) for j in range(len(inner))]
            suffixes = numbers if labels is None else labels.data.tolist()
        else:
            inner, suffixes = [column], []
        columns += inner
        names += [name] if len(inner) == 1 else [f"{name}.{suffix}" for suffix in suffixes]
    return columns, names


@AS_MATRIX.register("data.frame")
def _from_frame(x: Value) -> Value:
    rows = matrix_row_labels(x)
    columns, names = flat_columns(x)
    if not columns:
        empty = build.from_array(np.full((row_count(x), 0), NA_INTEGER), type="logical")
        return empty.with_attrs({"dimnames": build.list_of([NULL if rows is None else rows, NULL])})
    for name, column in zip(names, columns, strict=True):
        if column.inherits("integer64"):
            raise Unsupported(f"the column {name!r} in a matrix, since it is an integer64")
    type_ = common_type(column.type for column in columns) if row_count(x) else "logical"
    numeric = all(is_numeric(c) or c.type in ("logical", "complex") for c in columns)
    if not numeric and type_ != "list" and row_count(x):
        type_, columns = "character", list(map(_as_text, columns))
    cells = np.array([coerce(column, type_).data for column in columns]).T
    return build.from_array(cells, rows, build.character(names), type=type_)


def _as_text(column: Value) -> Value:
    if column.type in ("character", "logical") or column.inherits("factor"):
        return labels_of(column)
    texts = FORMAT(column).data
    return Value("character", np.where(missing_mask(column.data), np.array(None), texts))
