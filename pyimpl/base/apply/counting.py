"""Counts, positions and combinations: `tabulate`, `lengths`, `max.col` and `combn`."""

import itertools
import math

import numpy as np

from pyimpl.base.apply.lapply import simplified
from pyimpl.base.vectors.as_matrix import as_matrix
from pyimpl.base.vectors.attributes import dispatched_length
from pyimpl.base.vectors.convert import as_list
from pyimpl.rng.stream import STREAM
from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.match_fun import passing_on
from pyimpl.runtime.roles import Function
from pyimpl.runtime.traits import PURE, VECTOR, Effects
from pyimpl.values import build
from pyimpl.values.arguments import MISSING, condition, is_absent, match_arg, whole
from pyimpl.values.coerce import coerce
from pyimpl.values.conditions import RError, Unsupported
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.indexing import subset
from pyimpl.values.na import NA_INTEGER
from pyimpl.values.structure import is_numeric, names_of, shaped
from pyimpl.values.value import Value

_MOST_COMBINATIONS = 10**7
# R's `max.col` takes entries this close, relative to the row's largest, for tied.
_TIED = 1e-5


@r_function("tabulate", effects=PURE, result=VECTOR)
def tabulate(bin: Input, nbins: Input = MISSING) -> Value:
    """How often each of the numbers 1 to `nbins` occurs.

    >>> print(tabulate([1, 3, 3]))
    [1] 1 0 2
    """
    value = as_value(bin)
    if not (is_numeric(value) or value.inherits("factor")):
        raise RError("'bin' must be numeric or a factor")
    codes = coerce(Value(value.type, value.data), "integer").data
    count = int(codes.max(initial=1)) if nbins is MISSING else whole(nbins, "nbins")
    return build.integer(np.bincount(codes[(codes > 0) & (codes <= count)] - 1, minlength=count))


@r_function("lengths", effects=PURE)
def lengths(x: Input, use_names: Input = True) -> Value:
    """The length of each element."""
    value = as_value(x)
    labels = {"names": names_of(value) if not value.dim else None}
    labels["dimnames"] = value.attrs.get("dimnames")
    counts = build.integer([dispatched_length(part) for part in as_list(value).data])
    return counts.with_attrs(
        {"dim": value.attrs.get("dim")} | (labels if condition(use_names) else {})
    )


def _drawn_maximum(row: list[float], margin: float) -> int:
    """Reservoir sampling among the ties of the maximum so far, each of which takes a draw."""
    best, chosen, ties = row[0], 0, 1
    for j, item in enumerate(row[1:], start=1):
        if item > best + margin:
            best, chosen, ties = item, j, 1
        elif item >= best - margin:
            ties += 1
            chosen = j if ties * STREAM.uniform(1)[0] < 1 else chosen
    return chosen


@r_function("arrayInd", refused=(".dimnames", "useNames"), effects=PURE)
def arrayInd(ind: Input, _dim: Input) -> Value:
    """The subscripts of the cells at these positions of an array."""
    positions, shape = (coerce(as_value(x), "integer").data for x in (ind, _dim))
    if (positions < 1).any() or (positions > shape.prod()).any():
        raise Unsupported("arrayInd of positions outside the array")
    return build.from_array(np.column_stack(np.unravel_index(positions - 1, shape, order="F")) + 1)


@r_function("max.col", effects=Effects.RANDOM)
def max_col(m: Input, ties_method: Input = ("random", "first", "last")) -> Value:
    """The column of each row's maximum. At random, a tie is anything within 1e-5 of the largest."""
    method = match_arg(ties_method, ("random", "first", "last"))
    table = shaped(coerce(as_matrix(m), "double"))
    is_last = method == "last"
    at = table.shape[1] - table[:, ::-1].argmax(axis=1) if is_last else table.argmax(axis=1) + 1
    if method == "random":
        margin = _TIED * np.abs(np.where(np.isfinite(table), table, 0)).max(axis=1, keepdims=True)
        best_before = np.maximum.accumulate(table, axis=1)[:, :-1]
        has_tie = np.isclose(table[:, 1:], best_before, rtol=0, atol=margin).any(axis=1)
        for i in np.flatnonzero(has_tie & ~np.isnan(table).any(axis=1)):
            at[i] = _drawn_maximum(table[i].tolist(), margin[i, 0]) + 1
    return build.integer(np.where(np.isnan(table).any(axis=1), NA_INTEGER, at))


@r_function("combn", package="utils", effects=PURE)
def combn(
    x: Input, m: Input, FUN: Function = None, simplify: Input = True, *args: Input, **kwargs: Input
) -> Value:
    """All choices of `m` elements, one to a column, or the function's result for each."""
    value, size = as_value(x), whole(m, "m")
    if len(value) == 1 and is_numeric(value) and value.data[0] > 0 and value.data[0] % 1 == 0:
        value = build.integer(np.arange(whole(value, "x")) + 1)
    if size < 0 or size > len(value):
        raise RError("m < 0" if size < 0 else "n < m")
    if value.classes or math.comb(len(value), size) > _MOST_COMBINATIONS:
        raise Unsupported(f"combn of a classed value, or over {_MOST_COMBINATIONS} combinations")
    at = np.array(list(itertools.combinations(range(len(value)), size)), np.intp)
    if is_absent(FUN) and condition(simplify):
        return build.from_array(value.data[at.T], type=value.type)
    parts = [subset(value, (build.integer(row + 1),)) for row in at]
    if not is_absent(FUN):
        parts = list(map(as_value, map(passing_on(FUN, args, kwargs), parts)))
    if not condition(simplify):
        return build.list_of(parts)
    cells = simplified(build.list_of(parts))
    shape = [*(parts[0].dim or [len(parts[0])] * (len(parts[0]) != 1)), len(parts)]
    return Value(cells.type, cells.data, {"dim": build.integer(shape)})
