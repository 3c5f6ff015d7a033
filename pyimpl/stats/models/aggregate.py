"""`aggregate` and `rowsum`: a row for each group."""

from collections.abc import Callable
from typing import Annotated

import numpy as np

from pyimpl.base.frames.data_frame import as_data_frame
from pyimpl.base.vectors.combine import concatenate
from pyimpl.language.tree import call, symbol, symbols_in
from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.match_fun import passing_on
from pyimpl.runtime.roles import Function, Masked
from pyimpl.runtime.traits import PURE
from pyimpl.stats.models.formula import is_formula, make_formula, read_formula
from pyimpl.stats.models.formula_components import refuse_without_formula
from pyimpl.stats.models.model_frame import columns_of, frame_of, read_model
from pyimpl.values import build
from pyimpl.values.arguments import MISSING, condition
from pyimpl.values.coerce import coerce
from pyimpl.values.conditions import RError, Unsupported, warn
from pyimpl.values.extract import extract, take
from pyimpl.values.factors import as_factor, distinct_of, labels_of
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.na import MAX_INTEGER, NA_INTEGER, Array, missing_mask
from pyimpl.values.structure import axis_labels, is_numeric, names_of, row_count, shaped
from pyimpl.values.value import NULL, Value


@r_function("aggregate", package="stats", effects=PURE)
def aggregate(
    x: Input,
    by: Input = MISSING,
    FUN: Function = MISSING,
    *args: Input,
    data: Input = None,
    subset: Annotated[Input, Masked(("data", "by"), after_formula=True)] = None,
    na_action: Input = MISSING,
    **kwargs: Input,
) -> Value:
    """The function's result for each column in each group, the first grouping changing fastest.

    `by` is a list of groupings, or the data if `x` is a formula such as "cbind(a, b) ~ g".

    >>> print(aggregate("y ~ g", {"y": [1, 2, 6], "g": ["a", "b", "a"]}, "mean"))
      g   y
    1 a 3.5
    2 b 2.0
    """
    if refused := kwargs.keys() & {"simplify", "drop"}:
        raise Unsupported(f"aggregate({refused.pop()} =)")
    if FUN is MISSING and data is not None:
        by, FUN = MISSING, by
    if FUN is MISSING:
        raise RError('argument "FUN" is missing, with no default')
    function = passing_on(FUN, args, kwargs)
    if by is not MISSING and is_formula(by):
        x, by = by, x
    if is_formula(x):
        table, groups = _by_formula(x, by if data is None else data, subset, na_action)
    else:
        refuse_without_formula("aggregate", data is None, subset is None, na_action is MISSING)
        table, groups = as_value(x), as_value(None if by is MISSING else by)
        if table.inherits("ts"):
            raise Unsupported("aggregate of a time series")
        table = _as_frame(table, "x")
    return _aggregated(table, groups, lambda part: as_value(function(part)))


def _as_frame(x: Value, name: str) -> Value:
    if x.type == "list" or x.dim:
        return as_data_frame(x)
    return build.frame([x], build.character(name), build.automatic_row_names(len(x)))


def _by_formula(given: Input, data: Input, subset: Input, na_action: Input) -> tuple[Value, Value]:
    formula = read_formula(given)
    if len(formula.tree.operands) != 2:
        raise RError("formula 'x' must have both left and right hand sides")
    left, right = formula.tree.operands
    if left.word == ".":
        used = set(symbols_in(right))
        parts = (symbol(n) for n in columns_of(as_value(data)) if n not in used)
        formula = make_formula(call("~", call("cbind", *parts), right), formula.env)
    frame = frame_of(*read_model(formula, data), subset, na_action)
    names = frame.attrs["names"].data
    return _as_frame(frame.data[0], names[0]), build.list_of(frame.data[1:], names[1:])


def _aggregated(table: Value, by: Value, function: Callable[[Value], Value]) -> Value:
    if not (rows := row_count(table)):
        raise RError("no rows to aggregate")
    if by.type != "list":
        raise RError("'by' must be a list")
    if any(len(group) != rows for group in by.data):
        raise RError("arguments must have same length")
    if any(column.dim for column in table.data):
        raise Unsupported("aggregate of a column that is a matrix")
    codes = np.array([np.zeros(rows, int), *(as_factor(group).data for group in by.data)])
    order = np.lexsort(codes)
    order = order[(codes != NA_INTEGER).all(axis=0)[order]]
    if not len(order):
        raise Unsupported("aggregate with every group missing")
    starts = np.flatnonzero(np.append(True, np.diff(codes[:, order]).any(axis=0)))
    members = [build.integer(at) for at in np.split(order + 1, starts[1:])]
    firsts = build.integer(order[starts] + 1)
    columns = [extract(group, (firsts,)).with_attrs({"names": None}) for group in by.data]
    columns += [_simplified([function(extract(x, (at,))) for at in members]) for x in table.data]
    given = by.attrs["names"].data if "names" in by.attrs else [""] * len(by)
    names = [name or f"Group.{i}" for i, name in enumerate(given, start=1)]
    labels = build.character([*names, *table.attrs["names"].data])
    return build.frame(columns, labels, build.automatic_row_names(len(starts)))


def _simplified(results: list[Value]) -> Value:
    first = results[0]
    if not len(first) or any(len(result) != len(first) for result in results):
        return build.list_of(results)
    if len(first) == 1 and first.classes:
        raise Unsupported(f"aggregate with results of class {first.classes[0]}")
    joined = concatenate([("", Value(x.type, x.data)) for x in results])
    if len(first) == 1:
        return joined
    cells = joined.data.reshape(len(results), -1)
    return build.from_array(cells, None, names_of(first), type=joined.type)


def _group_sums(x: Value, codes: Array, count: int, skip_missing: bool) -> Value:
    numbers = coerce(x, "double").data
    if skip_missing:
        numbers = np.where(np.isnan(numbers), 0, numbers)
    sums = np.bincount(codes, numbers, count)
    if x.type == "double":
        return build.double(sums)
    return build.integer(np.where(np.abs(sums) <= MAX_INTEGER, sums, NA_INTEGER))


@r_function("rowsum", effects=PURE)
def rowsum(x: Input, group: Input, reorder: Input = True, na_rm: Input = False) -> Value:
    """The sums of the rows in each group."""
    value, by = as_value(x), as_value(group)
    is_frame = value.inherits("data.frame")
    if not is_frame and not is_numeric(value):
        raise RError("'x' must be numeric")
    if len(by) != (rows := row_count(value) if is_frame else len(shaped(value))):
        raise RError("incorrect length for 'group'")
    if missing_mask(by.data).any():
        warn("missing values for 'group'")
    groups, at = distinct_of(by)
    keys = as_factor(groups).data if by.type == "character" else groups.data
    keys = np.where(missing_mask(keys), np.nan, keys)
    _, firsts, codes = np.unique(keys, return_index=True, return_inverse=True)
    if not condition(reorder):
        firsts, codes = np.sort(firsts), np.argsort(np.argsort(firsts))[codes]
    codes = codes[at]
    labels, count, skip = take(labels_of(groups), firsts), len(firsts), condition(na_rm)
    if is_frame:
        if not all(map(is_numeric, value.data)):
            raise RError("non-numeric data frame in rowsum")
        columns = [_group_sums(column, codes, count, skip) for column in value.data]
        return build.frame(columns, value.attrs["names"], labels)
    width = value.dim[1] if value.dim and len(value.dim) > 1 else 1
    cells = np.tile(codes, width) + np.repeat(np.arange(width) * count, rows)
    sums = _group_sums(value, cells, count * width, skip).data.reshape(width, count).T
    names = axis_labels(value, 1) if value.dim and len(value.dim) > 1 else None
    dimnames = build.list_of([labels, NULL if names is None else names])
    return build.from_array(sums, type=value.type).with_attrs({"dimnames": dimnames})
