"""`sum`, `prod`, `min`, `max`, `range`, `any`, `all` and `mean`."""

from collections.abc import Sequence

import numpy as np

from pyimpl.base.vectors.as_matrix import as_matrix
from pyimpl.base.vectors.combine import concatenate
from pyimpl.base.vectors.predicates import typeof
from pyimpl.kernels.sums import column_sums, long_sums, refined_means
from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.traits import ARRAY, PURE, VECTOR, Result, Shape
from pyimpl.values import build
from pyimpl.values.arguments import condition, dots, number
from pyimpl.values.coerce import coerce
from pyimpl.values.collation import collate
from pyimpl.values.conditions import RError, Unsupported, warn
from pyimpl.values.extract import filler
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.na import MAX_INTEGER, NA_INTEGER, NA_REAL, missing_mask, na_mask
from pyimpl.values.structure import is_numeric
from pyimpl.values.value import Value


def _pooled(name: str, args: Sequence[Input], na_rm: Input, refuse: tuple[str, ...]) -> Value:
    """All the arguments as one bare vector."""
    parts = []
    for _, x in dots(args, {}):
        if x.inherits("data.frame"):
            x = as_matrix(x)
            if x.type == "character":
                raise RError("only defined on a data frame with all numeric-alike variables")
        if x.inherits("ordered"):
            raise Unsupported(f"{name} of an ordered factor")
        if x.inherits("factor"):
            raise RError(f"‘{name}’ not meaningful for factors")
        if x.type in ("list", "opaque", *refuse):
            raise RError(f"invalid 'type' ({typeof(x).data[0]}) of argument")
        parts.append(Value(x.type, x.data))
    pooled = parts[0] if len(parts) == 1 else concatenate([("", part) for part in parts])
    if pooled.is_null:
        return build.integer([])
    return (
        Value(pooled.type, pooled.data[~missing_mask(pooled.data)]) if condition(na_rm) else pooled
    )


@r_function("sum", effects=PURE, result=VECTOR, ignores_call=True)
def sum_(*args: Input, na_rm: Input = False) -> Value:
    """The sum of all elements, added in order in long double.

    >>> print(sum_([1, None, 2], 4, na_rm=True))
    [1] 7
    """
    x = _pooled("sum", args, na_rm, ("character",))
    if x.type in ("double", "complex"):
        return build.vector(x.type, column_sums(x.data))
    if missing_mask(x.data).any():
        return build.integer(NA_INTEGER)
    total = int(x.data.sum(dtype=np.int64))
    return build.vector("double" if abs(total) > MAX_INTEGER else "integer", total)


@r_function("prod", effects=PURE, result=VECTOR)
def prod(*args: Input, na_rm: Input = False) -> Value:
    """The product of all elements."""
    x = _pooled("prod", args, na_rm, ("character",))
    with np.errstate(all="ignore"):
        if x.type == "complex":
            return build.vector("complex", x.data.prod())
        return build.double(coerce(x, "double").data.prod(dtype=np.longdouble).astype(np.float64))


def _extreme(name: str, x: Value) -> Value:
    if len(x) == 0:
        if x.type == "character":
            raise RError("Error: zero-length inputs cannot all be character")
        warn(f"no non-missing arguments to {name}; returning {'Inf' if name == 'min' else '-Inf'}")
        return build.double(np.inf if name == "min" else -np.inf)
    x = coerce(x, "integer") if x.type == "logical" else x
    if missing_mask(x.data).any():
        return Value(x.type, filler(x, 1)) if na_mask(x.data).any() else build.double(np.nan)
    if x.type == "character":
        return build.character(collate(set(x.data))[0 if name == "min" else -1])
    return build.vector(x.type, x.data.min() if name == "min" else x.data.max())


@r_function("min", effects=PURE, result=VECTOR, ignores_call=True)
def min_(*args: Input, na_rm: Input = False) -> Value:
    """The least of all elements."""
    return _extreme("min", _pooled("min", args, na_rm, ("complex",)))


@r_function("max", effects=PURE, result=VECTOR, ignores_call=True)
def max_(*args: Input, na_rm: Input = False) -> Value:
    """The greatest of all elements."""
    return _extreme("max", _pooled("max", args, na_rm, ("complex",)))


@r_function("range", effects=PURE, result=VECTOR)
def range_(*args: Input, na_rm: Input = False, finite: Input = False) -> Value:
    """The least and the greatest of all elements."""
    flat = [
        concatenate([("", x)], True, False) if x.type == "list" and not x.classes else x
        for _, x in dots(args, {})
    ]
    x = _pooled("range", flat, condition(na_rm) or condition(finite), ("complex",))
    if condition(finite) and x.type == "double":
        x = build.double(x.data[np.isfinite(x.data)])
    return concatenate([("", _extreme(name, x)) for name in ("min", "max")])


def _decided(name: str, args: Sequence[Input], na_rm: Input, decisive: int) -> Value:
    x = _pooled(name, args, na_rm, ())
    if x.type in ("double", "complex", "character") and len(x):
        warn(f"coercing argument of type '{x.type}' to logical")
    flags = coerce(x, "logical").data
    if (flags == decisive).any():
        return build.logical(decisive)
    return build.logical(NA_INTEGER if (flags == NA_INTEGER).any() else 1 - decisive)


@r_function("any", effects=PURE, result=Result(ARRAY.shape | Shape.LOGICAL))
def any_(*args: Input, na_rm: Input = False) -> Value:
    """Whether some element is TRUE."""
    return _decided("any", args, na_rm, 1)


@r_function("all", effects=PURE, result=Result(ARRAY.shape | Shape.LOGICAL))
def all_(*args: Input, na_rm: Input = False) -> Value:
    """Whether every element is TRUE."""
    return _decided("all", args, na_rm, 0)


@r_function("mean", effects=PURE, result=VECTOR, ignores_call=True, unused="ignored")
def mean(x: Input, trim: Input = 0, na_rm: Input = False) -> Value:
    """The mean, refined by a second pass, without the share `trim` at each end."""
    value = as_value(x)
    if value.inherits("Date") or value.inherits("POSIXct") or value.inherits("difftime"):
        raise Unsupported("the mean of dates and times")
    if not is_numeric(value) and value.type not in ("logical", "complex"):
        warn("argument is not numeric or logical: returning NA")
        return build.double(NA_REAL)
    data = value.data if value.type == "complex" else coerce(value, "double").data
    data = data[~np.isnan(data)] if condition(na_rm) else data
    if (share := number(trim, "trim")) > 0 and len(data):
        if np.isnan(data).any():
            return build.double(NA_REAL)
        cut = min(int(len(data) * share), (len(data) - 1) // 2)
        data = np.sort(data)[cut : len(data) - cut]
    if value.type in ("logical", "integer") and len(data):
        return build.double(long_sums(data) / len(data))
    return build.vector("complex" if value.type == "complex" else "double", refined_means(data))
