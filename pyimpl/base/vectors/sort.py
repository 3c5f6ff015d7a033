"""`sort`, `order`, `rank` and `rev`."""

import numpy as np

from pyimpl.kernels.ordering import stable_order
from pyimpl.kernels.ranks import tied_ranks
from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.traits import LIKE_ARGUMENTS, PURE, VECTOR, Effects
from pyimpl.values import build
from pyimpl.values.arguments import condition, dots, match_arg
from pyimpl.values.coerce import coerce
from pyimpl.values.conditions import RError, Unsupported
from pyimpl.values.constants import NA
from pyimpl.values.dispatch import reached_method
from pyimpl.values.factors import sort_ranks
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.indexing import subset
from pyimpl.values.na import NA_INTEGER, NA_REAL, Array
from pyimpl.values.recycling import recycle
from pyimpl.values.structure import length_of, names_of
from pyimpl.values.value import Value


@r_function("xtfrm", effects=PURE)
def xtfrm(x: Input) -> Value:
    """Numbers that sort as `x` does."""
    value = as_value(x)
    if value.inherits("factor"):
        return Value("integer", value.data)
    if value.type in ("integer", "double"):
        return value.with_attrs({"class": None})
    return Value("integer", rank(value, "keep", "min").data)


def _key(x: Value) -> Array:
    if x.inherits("data.frame"):
        raise RError("cannot xtfrm data frames")
    if x.type in ("list", "complex"):
        raise Unsupported(f"ordering a {x.type} vector")
    return sort_ranks(x)


@r_function("order", refused=("method",), effects=PURE, result=VECTOR, dispatches=("xtfrm",))
def order(*args: Input, na_last: Input = True, decreasing: Input = False) -> Value:
    """The positions that sort the first argument, with ties broken by the later ones."""
    keys = [_key(xtfrm(x) if reached_method("xtfrm", x) else x) for _, x in dots(args, {})]
    if len({len(key) for key in keys}) > 1:
        raise RError("argument lengths differ")
    if not keys:
        return build.integer([])
    down = recycle(coerce(as_value(decreasing), "logical").data, len(keys))
    last = coerce(as_value(na_last), "logical").data[0]
    levels = []
    for key, reverse in zip(keys, down, strict=True):
        missing = np.isnan(key)
        levels += [(missing if last else ~missing).view(np.uint8)] * bool(missing.any()) + [
            -key if reverse else key
        ]
    at = stable_order(levels.pop())
    for level in reversed(levels):
        at = at[stable_order(level[at])]
    if last == NA_INTEGER:
        at = at[~np.isnan(np.array(keys)[:, at]).any(axis=0)]
    return build.integer(at + 1)


@r_function("sort", effects=PURE, result=LIKE_ARGUMENTS, dispatches=("xtfrm",))
def sort(
    x: Input, decreasing: Input = False, na_last: Input = NA, *, index_return: Input = False
) -> Value:
    """The elements in order, without NA unless `na_last` places it."""
    value = as_value(x)
    if value.type == "list" and not value.classes:
        raise RError("'x' must be atomic")
    if value.type == "double" and not value.attrs and na_last is NA and index_return is False:
        ordered = np.sort(value.data[~np.isnan(value.data)])
        return build.double(ordered[::-1] if condition(decreasing) else ordered)
    at = order(value, na_last=na_last, decreasing=condition(decreasing))
    result = subset(value, (at,))
    return build.record({"x": result, "ix": at}) if condition(index_return) else result


@r_function("rev", effects=PURE, result=LIKE_ARGUMENTS)
def rev(x: Input) -> Value:
    """The elements from last to first."""
    value = as_value(x)
    if len(value) and not value.attrs:
        return Value(value.type, value.data[::-1].copy())
    count = length_of(value)
    return subset(value, (build.integer(np.arange(count, 0, -1)),)) if count else value


@r_function("rank", effects=Effects.RANDOM)
def rank(x: Input, na_last: Input = True, ties_method: Input = "average") -> Value:
    """Each element's place in the sorted order."""
    value, placing = as_value(x), as_value(na_last)
    ties = match_arg(ties_method, ("average", "first", "last", "random", "max", "min"))
    keep = placing.type == "character"
    if ties == "random" or not (keep or placing.data[0] == 1):
        raise Unsupported("rank with random ties, or with na.last other than TRUE or 'keep'")
    key = _key(value)
    lowest, highest = tied_ranks(key)
    first = np.argsort(np.argsort(key, kind="stable")) + 1.0
    by_ties = {"min": lowest, "max": highest, "first": first, "last": lowest + highest - first}
    ranks = by_ties.get(ties, (lowest + highest) / 2)
    result = build.double(np.where(np.isnan(key) & keep, NA_REAL, ranks))
    return coerce(result, "double" if ties == "average" else "integer").with_attrs(
        {"names": names_of(value)}
    )


@r_function("sort.list", refused=("partial", "method"), effects=PURE, dispatches=("xtfrm",))
def sort_list(x: Input, *, na_last: Input = True, decreasing: Input = False) -> Value:
    """`order` of one vector."""
    return order(x, na_last=na_last, decreasing=decreasing)
