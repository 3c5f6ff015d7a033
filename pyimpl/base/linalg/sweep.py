"""`sweep` and `aperm`."""

import itertools
import math
import operator
from collections.abc import Sequence

import numpy as np

from pyimpl.base.linalg.matrix_argument import matrix_argument
from pyimpl.base.vectors.matrix import array
from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.match_fun import passing_on
from pyimpl.runtime.roles import Function
from pyimpl.runtime.traits import PURE
from pyimpl.values import build
from pyimpl.values.arguments import condition, flag, is_absent
from pyimpl.values.coerce import coerce
from pyimpl.values.conditions import RError, warn
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.structure import shape_of, shaped
from pyimpl.values.value import NULL, Value


def dimension_titles(x: Value) -> list[str] | None:
    """The names of the dimnames."""
    titles = x.attrs.get("dimnames", NULL).attrs.get("names")
    return None if titles is None else list(titles.data)


def margin_numbers(x: Value, margin: Input, argument: str) -> list[int]:
    """`MARGIN` as numbers that count from 1. Their range is not checked."""
    given = as_value(margin)
    if given.type != "character":
        return list(coerce(given, "integer").data.tolist())
    if (titles := dimension_titles(x)) is None:
        raise RError(f"'{argument}' must have named dimnames")
    if not set(given.data) <= set(titles):
        raise RError("not all elements of 'MARGIN' are names of dimensions")
    return [titles.index(title) + 1 for title in given.data]


@r_function("sweep", effects=PURE, plain=True)
def sweep(
    x: Input,
    MARGIN: Input,
    STATS: Input,
    FUN: Function = "-",
    check_margin: Input = True,
    *args: Input,
    **kwargs: Input,
) -> Value:
    """`FUN` of `x` and `STATS`, which has one element for each row (`MARGIN=1`) or column (2).

    >>> sweep([[1, 2], [3, 4]], 2, [1, 2])
         [,1] [,2]
    [1,]    0    0
    [2,]    2    2
    """
    function, value, stats = passing_on(FUN, args, kwargs), as_value(x), matrix_argument(STATS)
    dim = shape_of(value) or ()
    axes = [number - 1 for number in margin_numbers(value, MARGIN, "x")]
    if not dim or not axes or axes == [-1]:
        raise RError("'dims' cannot be of length 0", "'x' must be an array, and MARGIN from 1.")
    note = f"MARGIN must name dimensions from 1 to {len(dim)}, each once."
    if min(axes) < 0:
        raise RError("only 0's may be mixed with negative subscripts", note)
    if max(axes) >= len(dim) or len(set(axes)) < len(axes):
        raise RError("missing value where TRUE/FALSE needed", note)
    extents = [dim[axis] for axis in axes]
    if condition(check_margin):
        _warn_of_misfit(stats, extents)
    order = axes + [axis for axis in range(len(dim)) if axis not in axes]
    turned = [dim[axis] for axis in order]
    fits = len(stats) == math.prod(extents)
    # Where STATS fits, broadcasting saves one copy of the size of `x`.
    block = array(stats, extents + [1] * (len(dim) - len(axes)) if fits else turned)
    spread = np.broadcast_to(shaped(block), turned).transpose(np.argsort(order))
    operand = build.from_array(spread.copy(order="F"), type=block.type)
    return as_value(function(value, operand))


def _warn_of_misfit(stats: Value, extents: list[int]) -> None:
    length = len(stats)
    if length > math.prod(extents):
        warn("STATS is longer than the extent of 'dim(x)[MARGIN]'")
    elif stats.dim is not None:
        if [n for n in extents if n > 1] != [n for n in stats.dim if n > 1]:
            warn("length(STATS) or dim(STATS) do not match dim(x)[MARGIN]")
    elif length:
        strides = list(itertools.accumulate(extents, operator.mul, initial=1))
        above = min(stride for stride in strides if stride >= length)
        below = max(stride for stride in strides if stride <= length)
        if above % length or length % below:
            warn("STATS does not recycle exactly across MARGIN")
    elif math.prod(extents):
        warn("no non-missing arguments to max; returning -Inf")


def labels_of_axes(x: Value, axes: Sequence[int]) -> Value | None:
    """The dimnames of these dimensions, counted from 0, with their titles."""
    if "dimnames" not in x.attrs:
        return None
    titles = dimension_titles(x)
    labels = (x.attrs["dimnames"].data[axis] for axis in axes)
    return build.list_of(labels, None if titles is None else [titles[axis] for axis in axes])


@r_function("aperm", effects=PURE, plain=True)
def aperm(a: Input, perm: Input = None, resize: Input = True) -> Value:
    """The array with its dimensions in the order `perm`, by default reversed."""
    value = matrix_argument(a)
    if (dim := value.dim) is None:
        raise RError("invalid first argument, must be an array")
    axes = list(range(len(dim)))[::-1] if is_absent(perm) else _permutation(value, as_value(perm))
    cells = shaped(value).transpose(axes).ravel(order="F")
    turned = Value(value.type, cells, {"dim": value.attrs["dim"]})
    if flag(resize, "resize"):
        extents = build.integer([dim[axis] for axis in axes])
        turned = turned.with_attrs({"dim": extents, "dimnames": labels_of_axes(value, axes)})
    return turned.with_attrs({"class": value.attrs["class"]}) if value.inherits("table") else turned


def _permutation(x: Value, perm: Value) -> list[int]:
    rank = len(x.attrs["dim"])
    if len(perm) != rank:
        raise RError(f"'perm' is of wrong length {len(perm)} (!= {rank})")
    if perm.type == "character":
        if (titles := dimension_titles(x)) is None:
            raise RError("'a' does not have named dimnames")
        for number, title in enumerate(perm.data, start=1):
            if title not in titles:
                raise RError(f"'perm[{number}]' does not match a dimension name")
    axes = [number - 1 for number in margin_numbers(x, perm, "a")]
    if not all(0 <= axis < rank for axis in axes):
        raise RError("value out of range in 'perm'")
    if len(set(axes)) < rank:
        raise RError("invalid 'perm' argument")
    return axes
