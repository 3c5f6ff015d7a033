"""`table`, its margins and its proportions."""

import math
from typing import Annotated

import numpy as np

from pyimpl.base.vectors.attributes import or_null
from pyimpl.base.vectors.combine import named_elements
from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.roles import NamedByCode
from pyimpl.runtime.traits import ARRAY, PURE
from pyimpl.values import build
from pyimpl.values.arguments import MISSING, dots, is_absent, match_arg
from pyimpl.values.coerce import coerce
from pyimpl.values.conditions import RError, Unsupported, warn
from pyimpl.values.factors import codes_in, labels_of, sorted_levels
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.na import NA_INTEGER, Array
from pyimpl.values.structure import axis_labels, is_numeric, shaped
from pyimpl.values.value import NULL, Value

_MOST_CELLS = 2**31 - 1


def _coded(x: Value) -> tuple[Array, list[str | None]]:
    """Positions among the levels from 0, and the levels. A factor's own NA gets -1."""
    if x.inherits("factor"):
        return np.where(x.data == NA_INTEGER, 0, x.data) - 1, x.attrs["levels"].data.tolist()
    if x.type in ("list", "opaque") or x.classes[:1] in (("Date",), ("POSIXct",)):
        raise Unsupported("tabulating this kind of value")
    if x.type == "character":
        levels = [*sorted_levels(x), *[None] * (None in x.data)]
        return codes_in(x.data, build.objects(levels)) - 1, levels
    # Only the distinct values are spelled. Doubles go by their bits, which tell NA from NaN.
    keys = x.data.view(np.int64) if x.type == "double" else x.data
    if x.type == "double" and np.isnan(x.data).any():
        _, first, inverse = np.unique(keys, return_index=True, return_inverse=True)
        distinct = x.data[first[np.argsort(first)]]
        inverse = np.argsort(np.argsort(first))[inverse]
    else:
        distinct, inverse = np.unique(x.data, return_inverse=True)
    labels = labels_of(Value(x.type, distinct)).data
    unordered = [label for label in labels if label in (None, "NaN")]
    ordered = [label for label in sorted_levels(Value(x.type, distinct)) if label != "NaN"]
    levels = list(dict.fromkeys(ordered + unordered))
    return (codes_in(labels, build.objects(levels)) - 1)[inverse], levels


def _axis(x: Value, excluded: list[str | None] | None, use_na: str) -> tuple[Array, Value]:
    """Each element's cell along one dimension, or -1, and the labels of the cells."""
    codes, levels = _coded(x)
    if use_na != "no" and None not in levels and (use_na == "always" or (codes < 0).any()):
        levels = [*levels, None]
    if use_na != "no" and None in levels:
        codes = np.where(codes < 0, levels.index(None), codes)
    if excluded is None:
        excluded = [None, "NaN"] if use_na == "no" and not x.inherits("factor") else []
    kept = np.array([level not in excluded for level in levels], bool)
    codes = np.append(np.where(kept, np.cumsum(kept) - 1, -1), -1)[codes]
    levels = [level for level in levels if level not in excluded]
    return codes, build.character(levels + [None] * (use_na == "always" and None not in levels))


@r_function("table", refused=("deparse.level",), effects=PURE, result=ARRAY)
def table(
    *args: Annotated[Input, NamedByCode()],
    exclude: Input = MISSING,
    useNA: Input = MISSING,
    dnn: Input = MISSING,
    **kwargs: Input,
) -> Value:
    """Counts of each combination of levels. R names a dimension for its variable: pass `x=x`.

    >>> print(table(site=["b", "a", "b"]))
    site
    a b
    1 2
    """
    given = dots(args, kwargs)
    if len(given) == 1 and given[0][1].type == "list":
        stem, value = given[0]
        given = named_elements(value)
        if "names" not in value.attrs:
            given = [(f"{stem}.{i}", item) for i, (_, item) in enumerate(given, start=1)]
    if not given:
        raise RError("nothing to tabulate")
    if len({len(value) for _, value in given}) > 1:
        raise RError("all arguments must have the same length")
    excluded = None if exclude is MISSING else labels_of(as_value(exclude)).data.tolist()
    if useNA is MISSING:
        use_na = "no" if excluded is None or None in excluded else "ifany"
    else:
        use_na = match_arg(useNA, ("no", "ifany", "always"))
        if use_na != "no" and None in (excluded or ()):
            warn("'exclude' containing NA and 'useNA' != \"no\"' are a bit contradicting")
    codes, labels = zip(*(_axis(value, excluded, use_na) for _, value in given), strict=True)
    dim = tuple(map(len, labels))
    if math.prod(dim) > _MOST_CELLS:
        raise RError("attempt to make a table with >= 2^31 elements")
    strides = np.cumprod((1, *dim[:-1]))
    cells = sum(code * stride for code, stride in zip(codes, strides, strict=True))
    counted = np.asarray(cells, np.intp)[np.min(codes, axis=0) >= 0]
    titles = [name for name, _ in given] if dnn is MISSING else _titles(as_value(dnn), len(dim))
    return build.integer(np.bincount(counted, minlength=math.prod(dim))).with_attrs(
        {
            "dim": build.integer(dim),
            "dimnames": build.list_of((axis if len(axis) else NULL for axis in labels), titles),
            "class": build.character("table"),
        }
    )


def _titles(dnn: Value, count: int) -> list[str | None] | None:
    if len(dnn) > count:
        raise RError(
            f"'names' attribute [{len(dnn)}] must be the same length as the vector [{count}]"
        )
    return None if dnn.is_null else [*labels_of(dnn).data, *[None] * (count - len(dnn))]


def _axes(x: Value, margin: Value) -> list[int]:
    titles = x.attrs["dimnames"].attrs.get("names") if "dimnames" in x.attrs else None
    if margin.type != "character":
        axes = coerce(margin, "integer").data.tolist()
    elif titles is None:
        raise RError("'X' must have named dimnames")
    elif NA_INTEGER in (axes := codes_in(margin.data, titles.data).tolist()):
        raise RError("not all elements of 'MARGIN' are names of dimensions")
    if not all(1 <= axis <= len(x.dim or ()) for axis in axes):
        raise RError("'MARGIN' does not match dim(X)")
    return [axis - 1 for axis in axes]


def _numbers(x: Value) -> Array:
    if not is_numeric(x) and x.type != "logical":
        raise RError(f"invalid 'type' ({x.type}) of argument")
    return shaped(coerce(x, "double"))


def _totals(cells: Array, kept: list[int]) -> Array:
    """Sums over all other dimensions, which stay with extent one."""
    others = tuple(axis for axis in range(cells.ndim) if axis not in kept)
    with np.errstate(all="ignore"):
        return np.asarray(cells.sum(others, np.longdouble, keepdims=True), np.float64)


@r_function("marginSums", effects=PURE)
def marginSums(x: Input, margin: Input = None) -> Value:
    """The sums for each cell of the dimensions in `margin`."""
    value = as_value(x)
    if value.inherits("data.frame"):
        raise Unsupported("margins of a data frame; use as_matrix first")
    if value.dim is None:
        value = build.from_array(value.data, type=value.type)
    axes = _axes(value, as_value(margin))
    totals = np.moveaxis(_totals(_numbers(value), axes), axes, range(len(axes)))
    sums = coerce(build.double(totals), "double" if value.type == "double" else "integer")
    if not axes:
        return sums
    labels = value.attrs.get("dimnames")
    if labels is not None:
        titles = labels.attrs.get("names")
        labels = build.list_of(labels.data[axes], None if titles is None else titles.data[axes])
    dim = build.integer(totals.shape[: len(axes)])
    return sums.with_attrs({"dim": dim, "dimnames": labels, "class": value.attrs.get("class")})


@r_function("margin.table", effects=PURE)
def margin_table(x: Input, margin: Input = None) -> Value:
    """`marginSums` by its other name."""
    return marginSums(x, margin)


@r_function("proportions", effects=PURE)
def proportions(x: Input, margin: Input = None) -> Value:
    """Each cell as a share of the total, or of its total in `margin`."""
    value = as_value(x)
    if value.inherits("data.frame"):
        raise Unsupported("proportions of a data frame; use as_matrix first")
    if not is_absent(margin) and value.dim is None:
        raise RError("'dims' cannot be of length 0", "A margin needs a table or matrix.")
    cells = _numbers(value)
    with np.errstate(all="ignore"):
        shares = cells / _totals(cells, _axes(value, as_value(margin)))
    return build.double(shares).with_attrs(value.attrs)


@r_function("prop.table", effects=PURE)
def prop_table(x: Input, margin: Input = None) -> Value:
    """`proportions` by its other name."""
    return proportions(x, margin)


@r_function("addmargins", package="stats", refused=("FUN", "quiet"), effects=PURE)
def addmargins(A: Input, margin: Input = MISSING) -> Value:
    """The table with a last level, `Sum`, on each dimension in `margin`."""
    value = as_value(A)
    if value.dim is None:
        raise RError("'A' must be an array or table")
    cells, every = _numbers(value), range(len(value.dim))
    labels = [or_null(axis_labels(value, axis)) for axis in every]
    for axis in every if margin is MISSING else _axes(value, as_value(margin)):
        before = [""] * cells.shape[axis] if labels[axis].is_null else labels[axis].data
        labels[axis] = build.character([*before, "Sum"])
        totals = _totals(cells, [other for other in every if other != axis])
        cells = np.concatenate([cells, totals], axis)
    titles = value.attrs["dimnames"].attrs if "dimnames" in value.attrs else {}
    classes = ["table", *["matrix"] * (cells.ndim == 2), "array"]
    return build.from_array(cells).with_attrs(
        {
            "dimnames": build.list_of(labels).with_attrs(titles),
            "class": build.character(classes) if value.inherits("table") else None,
        }
    )
