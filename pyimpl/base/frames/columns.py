"""Using a data frame's columns as variables: `attach`, `with`, `subset` and `transform`."""

from collections.abc import Callable
from typing import Annotated, Any

import numpy as np

from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.masks import columns_in
from pyimpl.runtime.registry import labelled
from pyimpl.runtime.roles import InData, Masked, Spelled
from pyimpl.runtime.search_path import find_attached
from pyimpl.runtime.state import STATE
from pyimpl.runtime.traits import ANY, PURE, Effects
from pyimpl.values import build
from pyimpl.values.arguments import MISSING, condition, dots, text
from pyimpl.values.conditions import RError, Unsupported
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.indexing import replace_field
from pyimpl.values.indexing import subset as take_subset
from pyimpl.values.recycling import recycle
from pyimpl.values.structure import field, shape_of
from pyimpl.values.value import NULL, Value


def _found(name: str, value: Value | None, otherwise: Input) -> Value:
    if value is None and otherwise is MISSING:
        raise RError(f"object '{name}' not found")
    return as_value(otherwise if value is None else value)


@r_function(
    "attach",
    refused=("pos",),
    invisible=True,
    effects=Effects.IMPURE | Effects.ADDS_VARIABLES,
    labels=labelled(name="what"),
)
def attach(what: Input, *args: Input, name: Input = "", warn_conflicts: Input = True) -> Value:
    """Put a table's columns, as they are now, behind the script's variables."""
    table = as_value(what)
    if table.type != "list":
        raise RError("'attach' only works for lists, data frames and environments")
    # What follows the table is its name, or else R's position.
    if args and as_value(args[0]).type != "character":
        raise Unsupported("the argument pos of attach")
    STATE.attached = ((text(args[0] if args else name, "name"), table), *STATE.attached)
    return NULL


@r_function("detach", refused=("pos", "unload", "character.only", "force"), invisible=True)
def detach(name: Annotated[Input, Spelled()] = MISSING) -> Value:
    """Undo the latest `attach`, or the latest one under this name."""
    wanted = None if name is MISSING else text(name, "name")
    positions = [i for i, (known, _) in enumerate(STATE.attached) if wanted in (None, known)]
    if positions:
        STATE.attached = STATE.attached[: positions[0]] + STATE.attached[positions[0] + 1 :]
    elif not (wanted or "").startswith("package:"):
        raise RError("invalid 'name' argument")
    return NULL


def attached(name: str, otherwise: Input = MISSING) -> Value:
    """The column of this name in the latest attached data frame that has one."""
    return _found(name, find_attached(name), otherwise)


def column(table: Input, name: str, otherwise: Input = MISSING) -> Value:
    """A name as R's `with` reads it: the table's column if it has one."""
    return _found(name, field(as_value(table), name), otherwise)


def column_numbers(table: Input) -> Value:
    """A list that gives each column's number, as `subset` sees the names in `select`."""
    return build.record(columns_in(as_value(table), "numbers"))


@r_function("with", invisible=None, effects=PURE, result=ANY)
def with_(data: Input, expr: InData) -> Any:
    """The result of a function whose parameters are columns.

    >>> print(with_({"x": [1, 2]}, lambda x, n=10: x * n))
    [1] 10 20
    """
    if (value := as_value(data)).type not in ("list", "opaque", "NULL"):
        raise RError(f"invalid 'envir' argument of type '{value.type}'")
    return expr


@r_function("subset", effects=PURE)
def subset(
    x: Input,
    subset: Annotated[Input, Masked(("x",))] = MISSING,
    select: Annotated[Input, Masked(("x",), "numbers")] = MISSING,
    drop: Input = False,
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


@r_function("transform", effects=PURE, unused="named")
def transform(_data: Input, *args: Input, **kwargs: Annotated[Input, Masked(("_data",))]) -> Value:
    """The data frame with these columns set."""
    table = as_value(_data)
    for name, value in dots(args, kwargs):
        table = replace_field(table, name, value)
    return table


@r_function("within", effects=PURE)
def within(
    data: Input,
    expr: Annotated[Input, Masked(view="assignments")] = MISSING,
    **columns: Callable[[Value], Input],
) -> Value:
    """The data frame with the variables that `expr` gives. New columns come last, in reverse.

    A keyword's function gets the table so far, and gives one more variable.
    """
    table = grown = as_value(data)
    if not table.inherits("data.frame"):
        raise Unsupported("within of anything but a data frame")
    made = {} if expr is MISSING else dict(columns_in(as_value(expr)))
    for name, compute in columns.items():
        made[name] = as_value(compute(grown))
        # A plain list, since a value is recycled only at the end.
        grown = replace_field(grown.with_attrs({"class": None}), name, made[name])
    for name in reversed(made):
        table = replace_field(table, name, made[name])
    return table
