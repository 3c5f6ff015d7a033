"""R's operators on any value: vectors, factors and data frames."""

import operator
from collections.abc import Callable
from typing import Any

import numpy as np

from pyimpl.values import build
from pyimpl.values.arithmetic import ARITHMETIC, COMPARISON, arithmetic, comparison, logic, unary
from pyimpl.values.coerce import coerce
from pyimpl.values.conditions import RError, Unsupported, warn
from pyimpl.values.factors import codes_in, crossed, labels_of
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.na import NA_INTEGER
from pyimpl.values.recycling import recycle
from pyimpl.values.scalars import scalar
from pyimpl.values.structure import (
    matrix_row_labels,
    row_count,
    shape_of,
)
from pyimpl.values.times import TIME_CLASSES
from pyimpl.values.value import Value

_ON_FLOATS: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


def _lone_double(x: Any) -> float | None:
    kind = type(x)
    if kind is float or kind is int:
        return float(x) if x == x else None
    if isinstance(x, Value) and x.type == "double" and not x.attrs and len(x.data) == 1:
        number: float = x.data.item()
        return number if number == number else None
    return None


def binary(symbol: str, a: Input, b: Input) -> Value:
    """`a symbol b`."""
    # Loops compute on single numbers, where numpy's overhead is all the cost.
    x, y = _lone_double(a), _lone_double(b)
    if x is not None and y is not None and symbol in _ON_FLOATS and (y or symbol != "/"):
        result = _ON_FLOATS[symbol](x, y)
        return scalar("logical" if type(result) is bool else "double", result)
    left, right = as_value(a), as_value(b)
    if "class" in left.attrs or "class" in right.attrs:
        classes = {*left.classes, *right.classes}
        if "data.frame" in classes:
            return _on_frames(symbol, left, right)
        if "factor" in classes:
            return _on_factors(symbol, left, right)
        if "integer64" in classes:
            raise Unsupported(f"the operator {symbol} on an integer64")
        if classes & TIME_CLASSES:
            raise Unsupported(f"the operator {symbol} on dates and times")
    family = arithmetic if symbol in ARITHMETIC else comparison if symbol in COMPARISON else logic
    return family(symbol, left, right)


def prefix(symbol: str, x: Value) -> Value:
    """`-x`, `+x` or `!x`."""
    if x.inherits("data.frame"):
        return _assemble(symbol, [prefix(symbol, column) for column in x.data], x)
    return _not_meaningful(symbol, x, x) if x.inherits("factor") else unary(symbol, x)


def _not_meaningful(symbol: str, a: Value, b: Value) -> Value:
    if a.inherits("ordered") or b.inherits("ordered"):
        warn(f"'{symbol}' is not meaningful for ordered factors")
    else:
        warn(f"‘{symbol}’ not meaningful for factors")
    return build.logical(np.full(max(len(a), len(b)), NA_INTEGER))


def _on_factors(symbol: str, a: Value, b: Value) -> Value:
    factors = [x for x in (a, b) if x.inherits("factor")]
    levels = [x.attrs["levels"].data.tolist() for x in factors]
    if symbol in ("==", "!="):
        if set(levels[0]) != set(levels[-1]):
            raise RError("level sets of factors are different")
        return comparison(symbol, *(labels_of(x) if x.inherits("factor") else x for x in (a, b)))
    if symbol not in COMPARISON or not all(x.inherits("ordered") for x in factors):
        return _not_meaningful(symbol, a, b)
    if levels[0] != levels[-1]:
        raise RError("level sets of factors are different")
    order = factors[0].attrs["levels"].data
    return comparison(symbol, *(build.integer(codes_in(labels_of(x).data, order)) for x in (a, b)))


def _on_frames(symbol: str, a: Value, b: Value) -> Value:
    frames = [x for x in (a, b) if x.inherits("data.frame")]
    if shape_of(frames[0]) != shape_of(frames[-1]):
        raise RError(f"‘{symbol}’ only defined for equally-sized data frames")
    rows, count = row_count(frames[0]), len(frames[0])

    def columns(x: Value) -> list[Value]:
        if x.type == "list":
            if len(x) not in (1, count):
                raise RError(f"list of length {len(x)} not meaningful")
            return list(recycle(x.data, count))
        if len(x) <= 1:
            return [x.with_attrs({"dim": None, "dimnames": None, "names": None})] * count
        return [Value(x.type, part) for part in recycle(x.data, rows * count).reshape(count, rows)]

    results = [binary(symbol, *pair) for pair in zip(columns(a), columns(b), strict=True)]
    return _assemble(symbol, results, frames[0])


def _assemble(symbol: str, columns: list[Value], model: Value) -> Value:
    """Arithmetic gives a data frame, comparison and logic a matrix."""
    if symbol in ARITHMETIC:
        return build.frame(columns, model.attrs["names"], model.attrs["row.names"])
    rows = matrix_row_labels(model)
    cells = np.array([column.data for column in columns]).reshape(len(columns), row_count(model))
    return build.from_array(cells.T, rows, model.attrs["names"], type="logical")


def colon(start: float, stop: float) -> Value:
    """`start:stop`."""
    if start != start or stop != stop:
        raise RError("NA/NaN argument")
    if not abs(stop - start) < 2**52:
        raise RError("result would be too long a vector")
    steps = np.arange(int(abs(stop - start) + 1 + 2**-23))
    values = start + steps if start <= stop else start - steps
    whole = start == int(start) and max(abs(start), abs(values[-1])) <= -NA_INTEGER - 1
    return build.vector("integer" if whole else "double", values)


def between(from_: Input, to: Input) -> Value:
    """`from:to`, for any values."""
    if type(from_) is int and type(to) is int:
        return colon(from_, to)
    ends = as_value(from_), as_value(to)
    if all(end.inherits("factor") for end in ends):
        return crossed(*ends)
    if not all(map(len, ends)):
        raise RError("argument of length 0")
    for end in ends:
        if len(end) > 1:
            warn(f"numerical expression has {len(end)} elements: only the first used")
    return colon(*(float(coerce(end, "double").data[0]) for end in ends))
