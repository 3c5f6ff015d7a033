"""`apply`."""

import math
from typing import Annotated

import numpy as np

from pyimpl.base.apply.at_once import of_columns
from pyimpl.base.linalg.sweep import dimension_titles, labels_of_axes, margin_numbers
from pyimpl.base.vectors.combine import concatenate
from pyimpl.base.vectors.convert import vector
from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.match_fun import passing_on
from pyimpl.runtime.roles import Called
from pyimpl.runtime.traits import ARRAY, PURE
from pyimpl.values import build
from pyimpl.values.arguments import condition
from pyimpl.values.conditions import RError
from pyimpl.values.dispatch import AS_MATRIX
from pyimpl.values.factors import labels_of
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.structure import axis_labels, names_of, shaped
from pyimpl.values.value import NULL, Value


@r_function("apply", effects=PURE, result=ARRAY, plain=True)
def apply(
    X: Input,
    MARGIN: Input,
    FUN: Annotated[Input, Called(on="newX[, i]")],
    *args: Input,
    simplify: Input = True,
    **kwargs: Input,
) -> Value:
    """`FUN` of each row (`MARGIN=1`), column (2) or other slice. Each result becomes a column.

    >>> apply([[1, 2], [3, 4]], 1, lambda row: row.r[2] - row.r[1])
    [1] 1 1
    """
    function, x = passing_on(FUN, args, kwargs), as_value(X)
    x = AS_MATRIX(x) if x.inherits("data.frame") else x
    if (dim := x.dim) is None:
        raise RError("dim(X) must have a positive length")
    outside = _margins(x, MARGIN)
    inside = [axis for axis in range(len(dim)) if axis not in outside]
    size, count = (math.prod(dim[axis] for axis in axes) for axes in (inside, outside))
    cells = shaped(x).transpose(inside + outside).reshape(size, count, order="F")
    attrs = _shape_attributes(x, inside)
    if count == 0:
        sample = Value(x.type, vector(x.type, size).data, attrs)
        probe = as_value(function(sample))
        empty = Value(probe.type, probe.data[:0])
        return empty if probe.is_null or len(outside) < 2 else _over_margins(empty, x, outside)
    simplified = condition(simplify)
    if (
        simplified
        and not args
        and not kwargs
        and (quick := of_columns(function, cells)) is not None
    ):
        return _over_margins(build.double(quick), x, outside)
    results = [as_value(function(Value(x.type, cells[:, j].copy(), attrs))) for j in range(count)]
    if not simplified or results[0].type in ("list", "opaque") or len(set(map(len, results))) > 1:
        return _over_margins(build.list_of(results), x, outside)
    return _simplified(results, x, inside, outside)


def _margins(x: Value, margin: Input) -> list[int]:
    numbers, rank = margin_numbers(x, margin, "X"), len(x.attrs["dim"])
    if numbers and max(numbers) < 0:
        return [axis for axis in range(rank) if -(axis + 1) not in numbers]
    if not all(1 <= n <= rank for n in numbers) or not 0 < len(set(numbers)) == len(numbers):
        raise RError("'MARGIN' does not match dim(X)", "1 is for rows and 2 for columns.")
    return [number - 1 for number in numbers]


def _shape_attributes(x: Value, axes: list[int]) -> dict[str, Value]:
    """Those of a value that spans these dimensions of `x`: names for one, dim for more."""
    if len(axes) < 2:
        names = axis_labels(x, axes[0]) if axes else None
        return {} if names is None else {"names": names}
    attrs = {"dim": build.integer(x.attrs["dim"].data[axes])}
    if (labels := labels_of_axes(x, axes)) is not None:
        attrs["dimnames"] = labels
    return attrs


def _over_margins(found: Value, x: Value, outside: list[int]) -> Value:
    return found.with_attrs(_shape_attributes(x, outside))


def _simplified(results: list[Value], x: Value, inside: list[int], outside: list[int]) -> Value:
    type_ = results[0].type
    if type_ != "NULL" and all(x.type == type_ and "class" not in x.attrs for x in results):
        joined = Value(type_, np.concatenate([result.data for result in results]))
    else:
        joined = concatenate([("", result) for result in results], use_names=False)
    length = len(results[0])
    if length == 0:
        return joined
    if joined.inherits("factor") and (length > 1 or len(outside) > 1):
        joined = labels_of(joined)
    if length == 1:
        return _over_margins(joined, x, outside)
    names = _common_names(results)
    dim = build.integer([length, *x.attrs["dim"].data[outside]])
    labels = [names, *(x.attrs["dimnames"].data[outside] if "dimnames" in x.attrs else [])]
    labels += [NULL] * (len(dim) - len(labels))
    titles = dimension_titles(x)
    if titles is not None:
        spans = len(inside) == 1 and len(x.attrs["dimnames"].data[inside[0]]) == len(names) > 0
        titles = [titles[inside[0]] if spans else "", *(titles[axis] for axis in outside)]
    named = build.list_of(labels, titles) if titles or any(map(len, labels)) else None
    return joined.with_attrs({"dim": dim, "dimnames": named})


def _common_names(results: list[Value]) -> Value:
    first = names_of(results[0])
    if first is None:
        return NULL
    for names in map(names_of, results):
        if names is not first and (names is None or names.data.tolist() != first.data.tolist()):
            return NULL
    return first
