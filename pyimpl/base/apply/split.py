"""Working by groups: `split`, `tapply` and `cut`."""

import itertools

import numpy as np

from pyimpl.base.vectors.combine import concatenate
from pyimpl.kernels.ordering import stable_order
from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.match_fun import passing_on
from pyimpl.runtime.roles import OnElements
from pyimpl.runtime.traits import LIST, PURE, VECTOR
from pyimpl.values import build
from pyimpl.values.arguments import condition, is_absent, whole
from pyimpl.values.coerce import coerce
from pyimpl.values.conditions import RError, warn
from pyimpl.values.extract import filler
from pyimpl.values.factors import as_factor, labels_of
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.indexing import subset
from pyimpl.values.na import NA_INTEGER, Array
from pyimpl.values.recycling import recycle
from pyimpl.values.structure import is_numeric, row_count
from pyimpl.values.value import NULL, Value


def _factors(by: Value) -> list[Value]:
    return [as_factor(f) for f in (by.data if by.type == "list" else [by])]


def _members(factors: list[Value], length: int) -> list[Array]:
    """The positions in each combination of levels, the first factor's changing fastest."""
    cell, count = np.zeros(length, np.intp), 1
    for f in factors:
        codes = recycle(f.data, length)
        placed = cell + (codes.astype(np.intp) - 1) * count
        placed[(codes == NA_INTEGER) | (cell < 0)] = -1
        cell = placed
        count *= len(f.attrs["levels"])
    ends = np.bincount(cell + 1, minlength=count + 1).cumsum()
    return np.split(stable_order(cell), ends[:-1])[1:]


def _part(x: Value, at: Array) -> Value:
    if not x.attrs and x.type != "opaque":
        return Value(x.type, x.data[at])
    index = build.integer(at + 1)
    return subset(x, (index, None), False) if x.inherits("data.frame") else subset(x, (index,))


@r_function("split", refused=("sep", "lex.order"), effects=PURE, result=LIST)
def split(x: Input, f: Input, drop: Input = False) -> Value:
    """A list of the elements, or of a data frame's rows, at each level."""
    value, factors = as_value(x), _factors(as_value(f))
    length = row_count(value) if value.inherits("data.frame") else len(value)
    if len(factors[0]) and length % len(factors[0]):
        warn("data length is not a multiple of split variable")
    combinations = itertools.product(*(f.attrs["levels"].data for f in factors[::-1]))
    groups = zip((".".join(c[::-1]) for c in combinations), _members(factors, length), strict=True)
    kept = [(name, at) for name, at in groups if len(at) or not condition(drop)]
    return build.list_of((_part(value, at) for _, at in kept), (name for name, _ in kept))


@r_function("tapply", refused=("default",), effects=PURE)
def tapply(
    X: Input,
    INDEX: Input,
    FUN: OnElements = None,
    *args: Input,
    simplify: Input = True,
    **kwargs: Input,
) -> Value:
    """The function's result for each combination of levels, as an array."""
    value, by, function = as_value(X), as_value(INDEX), passing_on(FUN, args, kwargs)
    factors = _factors(by)
    length = row_count(value) if value.inherits("data.frame") else len(value)
    if any(len(f) != length for f in factors):
        raise RError("arguments must have same length")
    members = _members(factors, length)
    results = [as_value(function(_part(value, at))) for at in members if len(at)]
    found = build.list_of(results)
    if condition(simplify) and all(len(result) == 1 for result in results):
        parts = [("", Value(x.type, x.data)) for x in results]
        found = concatenate(parts) if parts else build.logical([])
    cells = filler(found, len(members))
    cells[np.array([len(at) > 0 for at in members], bool)] = found.data
    levels = build.list_of(f.attrs["levels"] if len(f.attrs["levels"]) else NULL for f in factors)
    dimnames = levels.with_attrs(
        {"names": by.attrs.get("names", NULL) if by.type == "list" else None}
    )
    return Value(
        found.type, cells, {"dim": build.integer(list(map(len, levels.data))), "dimnames": dimnames}
    )


@r_function("cut", effects=PURE, result=VECTOR, unused="ignored")
def cut(
    x: Input,
    breaks: Input,
    labels: Input = None,
    include_lowest: Input = False,
    right: Input = True,
    dig_lab: Input = 3,
    ordered_result: Input = False,
) -> Value:
    """The interval in which each number falls, as a factor."""
    value = as_value(x)
    if not is_numeric(value):
        raise RError("'x' must be numeric")
    numbers = coerce(value, "double").data
    edges, closed_right = _edges(numbers, coerce(as_value(breaks), "double").data), condition(right)
    codes = np.searchsorted(edges, numbers, "left" if closed_right else "right")
    if condition(include_lowest):
        codes[numbers == edges[0 if closed_right else -1]] = 1 if closed_right else len(edges) - 1
    codes = np.where((codes < 1) | (codes >= len(edges)), NA_INTEGER, codes)
    if is_absent(labels):
        names = _interval_names(
            edges, closed_right, condition(include_lowest), whole(dig_lab, "dig.lab")
        )
    elif (names := as_value(labels)).type == "logical":
        return build.integer(codes)
    if len(names) != len(edges) - 1:
        raise RError("number of intervals and length of 'labels' differ")
    return build.factor(codes, labels_of(names), condition(ordered_result))


def _edges(numbers: Array, breaks: Array) -> Array:
    if len(breaks) != 1:
        if len(np.unique(breaks)) < len(breaks):
            raise RError("'breaks' are not unique")
        return np.sort(breaks)
    if not breaks[0] >= 2:
        raise RError("invalid number of intervals")
    low, high = np.nanmin(numbers), np.nanmax(numbers)
    margin = ((high - low) or abs(low) or 1) / 1000
    if low == high:
        return np.linspace(low - margin, high + margin, int(breaks[0]) + 1)
    return np.concatenate(
        [[low - margin], np.linspace(low, high, int(breaks[0]) + 1)[1:-1], [high + margin]]
    )


def _interval_names(edges: Array, closed_right: bool, include_lowest: bool, digits: int) -> Value:
    for places in range(digits, max(digits, 12) + 1):
        texts = [
            f"{edge + 0:.{places}g}".replace("inf", "Inf").replace(
                "Inf", " Inf" if edge > 0 else "Inf"
            )
            for edge in edges
        ]
        if len(set(texts)) == len(texts):
            break
    names = [f"({a},{b}]" if closed_right else f"[{a},{b})" for a, b in itertools.pairwise(texts)]
    if include_lowest:
        end = 0 if closed_right else -1
        names[end] = f"[{names[end][1:-1]}]"
    return build.character(names)
