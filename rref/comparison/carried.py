"""A numpy or pandas value is judged on what it can carry.

It has no NA apart from NaN, no integer apart from double, labels only where it is a pandas
object or a dict, and no other attributes. Both sides are reduced to that, then compared strictly.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from pyimpl.values import build
from pyimpl.values.coerce import coerce
from pyimpl.values.from_python import as_value, fields_of
from pyimpl.values.labels import names_from_index
from pyimpl.values.lazy import is_dask
from pyimpl.values.na import NA_OF_TYPE, missing_mask
from pyimpl.values.names import python_name
from pyimpl.values.other_libraries import as_pandas
from pyimpl.values.structure import (
    axis_labels,
    has_automatic_row_names,
    names_of,
    row_names,
    shape_of,
    shaped,
)
from pyimpl.values.times import TIME_CLASSES, seconds_in_unit
from pyimpl.values.to_python import to_ndarray
from pyimpl.values.value import NULL, RType, Value
from rref.comparison.integers import as_digits, with_exact_integers
from rref.comparison.labels import as_r_spells, shared_labels

Pair = tuple[Value, Value]
_PLAIN = (pd.DataFrame, pd.Series, pd.Index, np.ndarray, np.generic, list, tuple, int, float, str)


def reduce_to_carried(actual: object, expected: Value) -> Pair:
    """Both as R values that are equal if `actual` is right in all that it can say."""
    expected, whole = _without_code(expected), expected
    if isinstance(actual, Value) or hasattr(actual, "__r_value__"):
        return _without_code(as_value(actual)), expected
    if isinstance(actual, dict) and expected.type != "list" and 1 in (expected.dim or ()):
        actual = pd.Series(actual)
    if (fields := fields_of(actual)) is not None:
        names, all_names = _names(expected), _names(whole)
        left_out = [name for name in all_names if name not in names]
        keys = map(str, as_r_spells(list(fields), names))
        given = dict(zip(keys, fields.values(), strict=True))
        for key in left_out:
            given = {name: given[name] for name in given if name not in (key, python_name(key))}
        return _reduce_fields(given, expected)
    is_list = expected.type == "list" and not expected.inherits("data.frame")
    if is_list and isinstance(actual, list | tuple) and len(actual) == len(expected):
        return _lists(list(map(reduce_to_carried, actual, expected.data)), expected)
    if (
        not isinstance(actual, _PLAIN)
        and not is_dask(actual)
        and (table := as_pandas(actual)) is not None
    ):
        actual = table
    if isinstance(actual, pd.Series | pd.DataFrame) and expected.inherits("data.frame"):
        # pandas keeps the keys of groups in the index, and `aggregate` in the first columns.
        keys_of_groups = list(actual.index.names)
        if None not in keys_of_groups and len(keys_of_groups) + (*actual.shape, 1)[1] == len(
            expected
        ):
            actual = actual.reset_index(allow_duplicates=True)
    ours = with_exact_integers(actual, _with_keys(actual, as_value(actual)), expected)
    return _reduce_values(ours, expected)


def _names(x: Value) -> list[str]:
    return [] if (labels := names_of(x)) is None else labels.data.tolist()


def _without_code(x: Value) -> Value:
    """R notes how a result was asked for, in words that depend on the caller's variables."""
    if x.type == "opaque" or not (x.attrs or x.type == "list"):
        return x
    if "call" in x.attrs:
        x = x.with_attrs({"call": None})
    if x.type != "list" or x.inherits("data.frame"):
        return x
    names, parts = names_of(x), list(map(_without_code, x.data))
    if names is None:
        return Value("list", build.objects(parts), x.attrs)
    kept = [
        not (name == "call" and (part.type == "opaque" or (part.is_null and x.classes)))
        and not (name == "data.name" and x.inherits("htest"))
        for name, part in zip(names.data, parts, strict=True)
    ]
    labels = Value("character", names.data[kept])
    return Value("list", build.objects(parts)[kept], x.attrs | {"names": labels})


def _with_keys(actual: object, ours: Value) -> Value:
    """An index from 0 labels nothing, unless it has a name, as the keys of groups have."""
    if not isinstance(actual, pd.Series | pd.DataFrame) or actual.index.name is None:
        return ours
    axis = "names" if isinstance(actual, pd.Series) else "row.names"
    return ours.with_attrs({axis: names_from_index(actual.index)})


def _lists(pairs: list[Pair], expected: Value) -> Pair:
    # The class stays, since it tells which freedoms the value has.
    kept = {name: expected.attrs.get(name) for name in ("names", "class")}
    if expected.type != "list" or expected.inherits("data.frame"):
        kept = {"names": names_of(expected)}
    ours, theirs = (build.list_of(pair[side] for pair in pairs) for side in (0, 1))
    return ours.with_attrs(kept), theirs.with_attrs(kept)


def _reduce_fields(fields: dict[str, object], expected: Value) -> Pair:
    names = _names(expected)
    keys = [name if name in fields else python_name(name or "") for name in names]
    if names_of(expected) is None or sorted(keys) != sorted(fields):
        return as_value(fields), expected
    if expected.type != "list":
        return _reduce_values(as_value([fields[key] for key in keys]), expected)
    parts = zip(keys, expected.data, strict=True)
    return _lists([reduce_to_carried(fields[key], part) for key, part in parts], expected)


def _reduce_values(ours: Value, theirs: Value) -> Pair:
    tables = [_as_table(x) for x in (ours, theirs)]
    if ours.inherits("data.frame") or theirs.inherits("data.frame"):
        if tables[0] is None or tables[1] is None or tables[0].shape != tables[1].shape:
            return ours, theirs
        return _reduce_tables(tables[0], tables[1], as_matrix=theirs.type != "list")
    if not {ours.type, theirs.type}.isdisjoint({"NULL", "list", "opaque"}):
        return ours, theirs
    if ours.inherits("factor") and theirs.inherits("factor"):
        given = [getattr(level, "origin", level) for level in ours.attrs["levels"].data]
        levels = as_r_spells(given, theirs.attrs["levels"].data.tolist())
        ours = ours.with_attrs({"levels": build.character(levels)})
    if ours.inherits("integer64") or theirs.inherits("integer64"):
        ours, theirs = as_digits(ours), as_digits(theirs)
    is_time = [not TIME_CLASSES.isdisjoint(x.classes) for x in (ours, theirs)]
    if all(is_time) and ours.inherits("difftime") != theirs.inherits("difftime"):
        return ours, theirs
    if ours.inherits("difftime") and theirs.inherits("difftime"):
        ours = Value(
            "double", ours.data * seconds_in_unit(ours) / seconds_in_unit(theirs), ours.attrs
        )
    our_cells, their_cells = _reduce_cells(ours, theirs)
    if ours.inherits("factor") and theirs.inherits("factor"):
        # Their order decides a model's baseline.
        our_cells = our_cells.with_attrs({"levels": ours.attrs.get("levels")})
        their_cells = their_cells.with_attrs({"levels": theirs.attrs.get("levels")})
    if all(x.inherits("Date") or x.inherits("POSIXct") for x in (ours, theirs)):
        # pandas has one type for both. The class stays, since times have their own tolerance.
        seconds = our_cells.data * seconds_in_unit(ours)
        our_cells = Value(
            "double", seconds / seconds_in_unit(theirs), {"class": theirs.attrs["class"]}
        )
        their_cells = Value("double", their_cells.data, our_cells.attrs)
    our_shape, their_shape = (x.dim or (len(x),) for x in (ours, theirs))
    our_labels, their_labels = _all_labels(ours), _all_labels(theirs)
    if len(our_shape) == 1:
        their_shape, their_labels = _as_vector(their_shape, their_labels)
    elif len(their_shape) == 1:
        our_shape, our_labels = _as_vector(our_shape, our_labels)
    if our_shape == their_shape:
        # The labels of a table are what was counted, and no row numbers.
        keys = [theirs.inherits("table") or len(theirs.dim or ()) == 1] * len(our_shape)
        shared = list(map(shared_labels, our_labels, their_labels, keys))
        our_labels, their_labels = ([pair[side] for pair in shared] for side in (0, 1))
    return _dress(our_cells, our_shape, our_labels), _dress(their_cells, their_shape, their_labels)


def _as_vector(
    shape: tuple[int, ...], labels: list[Value | None]
) -> tuple[tuple[int, ...], list[Value | None]]:
    """numpy and R each give a vector where the other gives a matrix of one row or column."""
    if len(shape) != 2 or 1 not in shape:
        return shape, labels
    along = int(shape[1] != 1 or (shape[0] == 1 and labels[0] is None))
    return (shape[along],), [labels[along]]


def _all_labels(x: Value) -> list[Value | None]:
    return [names_of(x)] if x.dim is None else [axis_labels(x, i) for i in range(len(x.dim))]


def _dress(cells: Value, shape: tuple[int, ...], labels: list[Value | None]) -> Value:
    if len(shape) == 1:
        return cells.with_attrs({"names": labels[0]})
    return cells.with_attrs({"dim": build.integer(shape), "dimnames": build.dimnames(*labels)})


def _reduce_cells(ours: Value, theirs: Value) -> Pair:
    """The elements alone, in one type if the two types stand for each other."""
    ours, theirs = (
        Value("character", to_ndarray(x).ravel(order="F"))
        if x.inherits("factor")
        else Value(x.type, x.data)
        for x in (ours, theirs)
    )
    types = {ours.type, theirs.type}
    our_missing, their_missing = missing_mask(ours.data), missing_mask(theirs.data)
    if our_missing.all() and their_missing.all() and len(ours) == len(theirs):
        return theirs, theirs
    # numpy holds logicals with NA as floats.
    if types <= {"integer", "double", "complex"} or (
        (ours.type, theirs.type) == ("double", "logical") and their_missing.any()
    ):
        type_: RType = "complex" if "complex" in types else "double"
        # NA and NaN become one: the kind that R has first.
        gap = np.append(coerce(theirs, type_).data[their_missing], NA_OF_TYPE[type_])[0]
        ours, theirs = (
            Value(type_, np.where(missing, gap, coerce(x, type_).data))
            for x, missing in ((ours, our_missing), (theirs, their_missing))
        )
    return ours, theirs


@dataclass(frozen=True)
class _Table:
    shape: tuple[int, ...]
    columns: list[Value]
    row_labels: Value | None
    column_labels: Value | None


def _as_table(x: Value) -> _Table | None:
    shape = shape_of(x)
    if shape is None or len(shape) != 2:
        return None
    if x.inherits("data.frame"):
        rows = None if has_automatic_row_names(x) else coerce(row_names(x), "character")
        return _Table(shape, list(x.data), rows, names_of(x))
    kept = {"class": x.attrs["class"]} if x.inherits("integer64") else None
    columns = [Value(x.type, column, kept) for column in shaped(x).T]
    return _Table(shape, columns, axis_labels(x, 0), axis_labels(x, 1))


def _reduce_tables(ours: _Table, theirs: _Table, as_matrix: bool) -> Pair:
    pairs = list(map(_reduce_values, ours.columns, theirs.columns))
    rows = shared_labels(ours.row_labels, theirs.row_labels)
    names = shared_labels(ours.column_labels, theirs.column_labels)
    if names[1] is None:
        # R's own names make the better place for a difference.
        names = theirs.column_labels, theirs.column_labels
    one_type = len({column.type for pair in pairs for column in pair}) == 1

    def rebuilt(side: int) -> Value:
        columns = [pair[side] for pair in pairs]
        if as_matrix and one_type:
            cells = np.stack([column.data for column in columns]).T
            return build.from_array(cells, rows[side], names[side], type=columns[0].type)
        row_labels, column_labels = rows[side], names[side]
        table = build.frame(columns, NULL, build.automatic_row_names(ours.shape[0]))
        table = table.with_attrs({"names": column_labels})
        return table if row_labels is None else table.with_attrs({"row.names": row_labels})

    return rebuilt(0), rebuilt(1)
