"""Choosing and differencing element by element: `ifelse`, `pmin`, `diff` and their kin."""

from collections.abc import Sequence

import numpy as np

from pyimpl.base.vectors.combine import concatenate
from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.roles import Lazy
from pyimpl.runtime.traits import ARRAY, LIKE_ARGUMENTS, PURE, Result, Shape
from pyimpl.values import build
from pyimpl.values.arguments import MISSING, condition, dots, whole
from pyimpl.values.assign import assign
from pyimpl.values.coerce import coerce, common_type
from pyimpl.values.conditions import RError, Unsupported, warn
from pyimpl.values.extract import filler
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.indexing import replace as replace_subset
from pyimpl.values.indexing import subset
from pyimpl.values.na import missing_mask
from pyimpl.values.recycling import recycle
from pyimpl.values.structure import shape_of
from pyimpl.values.value import Value


@r_function("ifelse", effects=PURE)
def ifelse(test: Input, yes: Lazy, no: Lazy) -> Value:
    """`yes` where the test holds and `no` where it fails, in the shape of the test.

    As in R, a branch that no element takes is not evaluated, if it is given as a function.
    """
    flags = result = coerce(as_value(test), "logical")
    for code, branch in ((1, yes), (0, no)):
        if (at := np.flatnonzero(flags.data == code)).size:
            source = as_value(branch() if callable(branch) else branch)
            if source.is_null:
                warn("'x' is NULL so the result will be NULL")
            chosen = source.data[at % len(source)] if len(source) else source.data
            if not len(source) and not source.is_null:
                chosen = filler(source, len(at))
            result = assign(result, (build.integer(at + 1),), Value(source.type, chosen))
    return result


@r_function("xor", effects=PURE, result=Result(ARRAY.shape | Shape.LOGICAL))
def xor(x: Input, y: Input) -> Value:
    """Whether exactly one of the two holds."""
    left = as_value(x)
    return (left | y) & ~(left & y)


def _parallel(better: np.ufunc, args: Sequence[Input], na_rm: Input) -> Value:
    parts = [x for _, x in dots(args, {})]
    type_ = common_type(["integer", *(x.type for x in parts)])
    if type_ not in ("integer", "double") or any(x.inherits("factor") for x in parts):
        raise Unsupported("parallel extremes of anything but numbers")
    length = max(map(len, parts)) if all(map(len, parts)) else 0
    if length and any(length % len(x) for x in parts):
        warn("an argument will be fractionally recycled")
    best, *others = (recycle(coerce(x, type_).data, length) for x in parts)
    for other in others:
        had, has = missing_mask(best), missing_mask(other)
        takes_over = had if condition(na_rm) else has
        best = np.where(takes_over | (better(other, best) & ~had & ~has), other, best)
    return Value(type_, best, parts[0].attrs if len(parts[0]) == length else None)


@r_function("pmin", effects=PURE, result=LIKE_ARGUMENTS)
def pmin(*args: Input, na_rm: Input = False) -> Value:
    """The least at each position."""
    return _parallel(np.less, args, na_rm)


@r_function("pmax", effects=PURE, result=LIKE_ARGUMENTS)
def pmax(*args: Input, na_rm: Input = False) -> Value:
    """The greatest at each position."""
    return _parallel(np.greater, args, na_rm)


@r_function("diff", effects=PURE, result=LIKE_ARGUMENTS, unused="ignored")
def diff(x: Input, lag: Input = 1, differences: Input = 1) -> Value:
    """Differences of elements, or of a matrix's rows, `lag` apart."""
    value, step, times = as_value(x), whole(lag, "lag"), whole(differences, "differences")
    if step < 1 or times < 1:
        raise RError("'lag' and 'differences' must be integers >= 1")
    if value.classes:
        raise Unsupported(f"differences of a value of class {value.classes[0]}")
    rest = (None,) if len(value.dim or ()) == 2 else ()
    count = (shape_of(value) or (len(value),))[0]
    if step * times >= count:
        return subset(value, (build.integer(0),))
    for rows in range(count, count - step * times, -step):
        later = np.arange(step + 1, rows + 1)
        ends = [subset(value, (build.integer(at), *rest), False) for at in (later, later - step)]
        value = ends[0] - ends[1]
    return value


@r_function("append", effects=PURE)
def append(x: Input, values: Input, after: Input = MISSING) -> Value:
    """`x` with `values` inserted after a position, by default the last."""
    value = as_value(x)
    head = build.logical(
        np.arange(len(value)) < (len(value) if after is MISSING else whole(after, "after"))
    )
    return concatenate(
        [("", subset(value, (head,))), ("", as_value(values)), ("", subset(value, (~head,)))]
    )


@r_function("replace", effects=PURE)
def replace(x: Input, list: Input, values: Input) -> Value:
    """`x` after `x[list] <- values`."""
    return replace_subset(as_value(x), (as_value(list),), as_value(values))
