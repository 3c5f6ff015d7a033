"""`[<-`, `[[<-` and `$<-` on data frames."""

import numpy as np

from pyimpl.values import build
from pyimpl.values.assign import assign, assign_element, owns_element
from pyimpl.values.coerce import coerce
from pyimpl.values.conditions import RError, Unsupported, warn
from pyimpl.values.extract import Indices, extract, required
from pyimpl.values.frame_extract import column_rows
from pyimpl.values.na import NA_INTEGER, Array
from pyimpl.values.names import unique_names
from pyimpl.values.recycling import recycle
from pyimpl.values.structure import has_automatic_row_names, row_count, row_names, shape_of
from pyimpl.values.subscripts import matrix_positions, positions
from pyimpl.values.value import NULL, Value

_MISSING_SUBSCRIPT = "missing values are not allowed in subscripted assignments of data frames"


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def _height(column: Value) -> int:
    return (shape_of(column) or (len(column),))[0]


def _repeated(column: Value, rows: int) -> Value:
    if _height(column) != rows:
        column = column_rows(column, recycle(np.arange(_height(column)), rows), False)
    return column if column.type == "list" else column.with_attrs({"names": None})


def assign_column(x: Value, index: Value, value: Value) -> Value:
    """`x[[j]] <- value` and `x$name <- value`."""
    rows, height = row_count(x), _height(value)
    if not value.is_null:
        if height != rows and (height == 0 or height > rows or rows % height or shape_of(value)):
            raise RError(f"replacement has {_counted(height, 'row')}, data has {rows}")
        value = _repeated(value, rows)
    changed = assign_element(x, (index,), value)
    names = changed.attrs["names"].data.tolist()
    if len(changed) > len(x) + 1:
        raise Unsupported("a column that leaves a hole, from which R makes a corrupt data frame")
    if len(changed) > len(x) and names[-1] == "":
        names[-1] = f"V{len(changed)}"
    return changed.with_attrs({"names": build.character(names)})


def assign_into_frame(x: Value, indices: Indices, value: Value, in_place: bool = False) -> Value:
    """`x[j] <- value`, `x[matrix] <- value` or `x[i, j] <- value`."""
    if len(indices) > 2:
        raise RError("need 0, 1, or 2 subscripts")
    if len(indices) == 1 and indices[0] is not None and len(indices[0].dim or ()) == 2:
        return _assign_cells(x, indices[0], value)
    row_index, column_index = (None, None, *indices)[-2:]
    columns, names = _target_columns(x, column_index, value)
    rows = None
    if row_index is not None:
        rows, x = _target_rows(x, row_index)
    if len(columns) == 0:
        return x
    parts = _split(value, row_count(x) if rows is None else len(rows), len(columns), rows is None)
    owned = [in_place and j < len(x) and owns_element(x, j) for j in columns.tolist()]
    data = [*x.data, *[NULL] * (len(names) - len(x))]
    for j, part, reusable in zip(columns.tolist(), parts, owned, strict=True):
        if rows is None:
            data[j] = part
            continue
        if data[j].is_null:
            data[j] = column_rows(part, np.full(row_count(x), -1))
        is_matrix = len(shape_of(data[j]) or ()) == 2
        subscripts = (build.integer(rows + 1), None) if is_matrix else (build.integer(rows + 1),)
        data[j] = assign(data[j], subscripts, part, reusable)
    kept = [j for j, column in enumerate(data) if not column.is_null]
    changed = Value("list", build.objects(data[j] for j in kept), x.attrs)
    return changed.with_attrs({"names": build.character(names[j] for j in kept)})


def _target_columns(x: Value, index: Value | None, value: Value) -> tuple[Array, list[str]]:
    """The positions of the columns to write, and the frame's names afterwards."""
    at, new_names = positions(index, len(x), x.attrs["names"])
    if (at < 0).any() or None in new_names:
        raise RError(_MISSING_SUBSCRIPT)
    if len(set(at.tolist())) < len(at):
        raise RError("duplicate subscripts for columns")
    names = x.attrs["names"].data.tolist()
    added = sorted(at[at >= len(x)].tolist())
    if not added:
        return at, names
    if added[-1] >= len(x) + len(added):
        raise RError("new columns would leave holes after existing columns")
    offered = {}
    if value.type == "list" and "names" in value.attrs:
        offered = dict(zip(at.tolist(), recycle(value.attrs["names"].data, len(at)), strict=True))
    fresh = new_names or [offered.get(j) or f"V{j + 1}" for j in added]
    return at, unique_names([*names, *fresh])


def _target_rows(x: Value, index: Value) -> tuple[Array, Value]:
    """The positions of the rows to write, and the frame grown to hold them."""
    count = row_count(x)
    labels = coerce(row_names(x), "character") if index.type == "character" else None
    at, new_names = positions(index, count, labels)
    if (at < 0).any() or None in new_names:
        raise RError(_MISSING_SUBSCRIPT)
    total = int(at.max(initial=-1)) + 1
    if total <= count:
        return at, x
    if index.type == "logical":
        raise RError("non-existent rows not allowed")
    if has_automatic_row_names(x) and not new_names:
        grown_names = build.integer([NA_INTEGER, total] if total > 2 else range(1, total + 1))
    else:
        old = coerce(row_names(x), "character").data.tolist()
        texts = unique_names([*old, *(new_names or map(str, range(count + 1, total + 1)))])
        numbered = row_names(x).type == "integer" and all(map(str.isdigit, texts))
        grown_names = build.integer(list(map(int, texts))) if numbered else build.character(texts)
    padding = np.where(np.arange(total) < count, np.arange(total), -1)
    columns = build.objects(column_rows(column, padding) for column in x.data)
    return at, Value("list", columns, x.attrs).with_attrs({"row.names": grown_names})


def _split(value: Value, rows: int, columns: int, whole_columns: bool) -> list[Value]:
    """What to write into each column."""
    if value.is_null and whole_columns:
        return [NULL] * columns
    if value.type == "list":
        return _split_list(value, rows, columns)
    if len(value) == 0 and rows:
        raise RError("replacement has length zero")
    if columns == 1 and whole_columns and _height(value) == rows:
        return [_repeated(value, rows)]
    if rows == 0 and not whole_columns:
        return [extract(value, (build.integer([]),))] * columns
    if columns == 1 and (len(value) > rows or rows % max(len(value), 1)):
        raise RError(f"replacement has {_counted(len(value), 'row')}, data has {rows}")
    if len(value) < rows * columns and rows * columns % len(value):
        raise RError(f"replacement has {_counted(len(value), 'item')}, need {rows * columns}")
    if columns > 1 and value.inherits("factor"):
        value = Value("character", value.attrs["levels"].data[value.data - 1])
    at = recycle(np.arange(1, len(value) + 1), rows * columns).reshape(columns, rows)
    flat = value.with_attrs({"dim": None, "dimnames": None, "names": None})
    return [extract(flat, (build.integer(part),)) for part in at]


def _split_list(value: Value, rows: int, columns: int) -> list[Value]:
    if len(value) == 0:
        return [NULL] * columns
    parts = []
    for number, part in enumerate(value.data, start=1):
        height = _height(part)
        counted = f"replacement element {number} has {_counted(height, 'row')}"
        if height > rows:
            warn(f"{counted} to replace {rows} rows")
        elif height and rows % height:
            raise RError(f"{counted}, need {rows}")
        parts.append(_repeated(part, rows) if height else part)
    if len(value) > columns:
        warn(f"provided {_counted(len(value), 'variable')} to replace {columns} variables")
    return [parts[j % len(parts)] for j in range(columns)]


def _assign_cells(x: Value, index: Value, value: Value) -> Value:
    rows = row_count(x)
    if index.type == "logical" and index.dim == shape_of(x):
        cells = np.flatnonzero(index.data == 1)
    elif index.type in ("integer", "double") and (index.dim or ())[1:] == (2,):
        cells = matrix_positions(NULL.with_attrs({"dim": build.integer([rows, len(x)])}), index)
    else:
        raise RError("unsupported matrix index in replacement")
    if len(value) != 1 and (len(value) == 0 or len(cells) % len(value) or len(value) > len(cells)):
        raise RError("'value' is the wrong length")
    sources = recycle(np.arange(1, len(value) + 1), len(cells))
    columns = x.data.copy()
    for j in np.unique(cells // rows).tolist():
        if shape_of(columns[j]):
            raise Unsupported("assigning through a matrix subscript into a matrix column")
        here = cells // rows == j
        part = extract(value, (build.integer(sources[here]),))
        columns[j] = assign(columns[j], (build.integer(cells[here] % rows + 1),), part)
    return Value("list", columns, x.attrs)


def assign_frame_element(x: Value, indices: Indices, value: Value) -> Value:
    """`x[[j]] <- value` or `x[[i, j]] <- value`."""
    if len(indices) == 1:
        return assign_column(x, required(indices[0]), value)
    if len(value) != 1 or any(len(required(index)) != 1 for index in indices):
        raise RError("only a single element should be replaced")
    return assign_into_frame(x, indices, value)
