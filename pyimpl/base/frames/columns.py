"""Using a data frame's columns as variables: `attach`, `subset` and `transform`."""

from collections.abc import Callable

import numpy as np

from pyimpl.values import build
from pyimpl.values.arguments import MISSING, condition, dots, r_function
from pyimpl.values.conditions import RError, Unsupported
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.indexing import replace_field
from pyimpl.values.indexing import subset as take_subset
from pyimpl.values.recycling import recycle
from pyimpl.values.search_path import ATTACHED, find_attached
from pyimpl.values.structure import field, shape_of
from pyimpl.values.value import Value


def _found(name: str, value: Value | None, otherwise: Input) -> Value:
    if value is None and otherwise is MISSING:
        raise RError(f"object '{name}' not found")
    return as_value(otherwise if value is None else value)


def attach(what: Input, name: str = "") -> None:
    """Let `attached` find the columns of this data frame or list, as they are now."""
    table = as_value(what)
    if table.type != "list":
        raise RError("'attach' only works for lists, data frames and environments")
    ATTACHED.insert(0, (name, table))


def detach(name: str | None = None) -> None:
    """Undo the latest `attach`, or the latest one under this name."""
    positions = [i for i, (known, _) in enumerate(ATTACHED) if name in (None, known)]
    if not positions:
        raise RError("invalid 'name' argument")
    del ATTACHED[positions[0]]


def attached(name: str, otherwise: Input = MISSING) -> Value:
    """The column of this name in the latest attached data frame that has one."""
    return _found(name, find_attached(name), otherwise)


def column(table: Input, name: str, otherwise: Input = MISSING) -> Value:
    """A name as R's `with` reads it: the table's column if it has one."""
    return _found(name, field(as_value(table), name), otherwise)


def column_numbers(table: Input) -> Value:
    """A list that gives each column's number, as `subset` sees the names in `select`."""
    value = as_value(table)
    names = value.attrs["dimnames"].data[1] if value.dim else value.attrs["names"]
    return build.list_of((build.integer(j + 1) for j in range(len(names))), names.data)


@r_function("subset")
def subset(
    x: Input, subset: Input = MISSING, select: Input = MISSING, drop: Input = False
) -> Value:
    """The elements or rows where the condition is TRUE, not NA, in the selected columns."""
    value = as_value(x)
    shape = shape_of(value)
    rows = build.logical(np.ones((shape or (len(value),))[0]))
    if subset is not MISSING:
        if (keep := as_value(subset)).type != "logical":
            raise RError("'subset' must be logical")
        rows = build.logical(recycle(keep.data == 1, max(len(keep), len(rows))))
    if len(shape or ()) != 2:
        return take_subset(value, (rows,))
    return take_subset(
        value, (rows, None if select is MISSING else as_value(select)), condition(drop)
    )


@r_function("transform")
def transform(_data: Input, *args: Input, **kwargs: Input) -> Value:
    """The data frame with these columns set."""
    table = as_value(_data)
    for name, value in dots(args, kwargs):
        table = replace_field(table, name, value)
    return table


def within(data: Input, /, **columns: Callable[[Value], Input]) -> Value:
    """R's `within`: each function gets the table so far. New columns come last, in reverse."""
    table = grown = as_value(data)
    if not table.inherits("data.frame"):
        raise Unsupported("within of anything but a data frame")
    made = {}
    for name, compute in columns.items():
        made[name] = as_value(compute(grown))
        # A plain list, since a value is recycled only at the end.
        grown = replace_field(grown.with_attrs({"class": None}), name, made[name])
    for name in reversed(made):
        table = replace_field(table, name, made[name])
    return table
