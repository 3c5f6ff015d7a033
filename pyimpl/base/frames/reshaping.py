"""Values laid out afresh: `expand.grid`, `data.matrix`, `stack`, `toeplitz` and `rep_len`."""

import math

import numpy as np

from pyimpl.base.vectors.as_matrix import as_matrix
from pyimpl.base.vectors.combine import concatenate
from pyimpl.base.vectors.format import format_default
from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.traits import PURE
from pyimpl.values import build
from pyimpl.values.arguments import condition, dots, is_absent, number
from pyimpl.values.coerce import coerce
from pyimpl.values.conditions import RError, Unsupported, warn
from pyimpl.values.extract import extract, filler, meaning_of, take
from pyimpl.values.factors import as_factor, codes_in, labels_of
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.na import MAX_INTEGER, NA_REAL
from pyimpl.values.recycling import recycle
from pyimpl.values.structure import has_automatic_row_names, is_numeric, row_count, row_names
from pyimpl.values.value import RType, Value


def _factor_in_order(labels: Value) -> Value:
    levels = build.character(name for name in dict.fromkeys(labels.data) if name is not None)
    return build.factor(codes_in(labels.data, levels.data), levels)


@r_function("expand.grid", effects=PURE)
def expand_grid(
    *args: Input, KEEP_OUT_ATTRS: Input = True, stringsAsFactors: Input = True, **kwargs: Input
) -> Value:
    """A row for every combination, with the first vector changing fastest."""
    given = dots(args, kwargs)
    if len(given) == 1 and (only := given[0][1]).type == "list":
        tags = only.attrs["names"].data if "names" in only.attrs else [""] * len(only)
        given = list(zip(tags, only.data, strict=True))
    if not given:
        return build.frame([], build.character([]), build.integer([]))
    names = [name or f"Var{i}" for i, (name, _) in enumerate(given, start=1)]
    sizes = [len(x) for _, x in given]
    if (rows := math.prod(sizes)) > MAX_INTEGER:
        raise Unsupported(f"a grid of {rows} rows")
    columns, titles = [], []
    for i, (name, (_, x)) in enumerate(zip(names, given, strict=True)):
        at = np.arange(rows) // max(math.prod(sizes[:i]), 1) % max(len(x), 1)
        texts = format_default(x) if is_numeric(x) else labels_of(x)
        titles.append(build.character(f"{name}={'NA' if t is None else t}" for t in texts.data))
        if x.type == "character" and condition(stringsAsFactors):
            x = _factor_in_order(x).with_attrs({"names": x.attrs.get("names")})
        columns.append(extract(x, (build.integer(at + 1),)))
    frame = build.frame(columns, build.character(names), build.automatic_row_names(rows))
    if not condition(KEEP_OUT_ATTRS):
        return frame
    tags = [tag for tag, _ in given]
    dim = build.integer(sizes).with_attrs({"names": build.character(tags) if any(tags) else None})
    layout = build.record({"dim": dim, "dimnames": build.list_of(titles, names)})
    return frame.with_attrs({"out.attrs": layout})


@r_function("data.matrix", effects=PURE)
def data_matrix(frame: Input, rownames_force: Input = NA_REAL) -> Value:
    """A data frame as numbers. Factors and strings become the codes of their levels."""
    table = as_value(frame)
    if not table.inherits("data.frame"):
        return as_matrix(table)
    if any(x.type in ("list", "complex") or len(x) != row_count(table) for x in table.data):
        raise Unsupported("data.matrix of a column that is a list, a matrix or complex")
    columns = [as_factor(x) if x.type == "character" else x for x in table.data]
    kind: RType = "double" if any(x.type == "double" for x in columns) else "integer"
    cells = np.array([coerce(Value(x.type, x.data), kind).data for x in columns])
    forced = number(rownames_force, "rownames.force")
    is_labelled = not has_automatic_row_names(table) if math.isnan(forced) else forced
    rows = coerce(row_names(table), "character") if is_labelled else None
    cells = cells.reshape(len(columns), row_count(table)).T
    return build.from_array(cells, rows, table.attrs["names"], type=kind)


@r_function("stack", package="utils", refused=("drop",), effects=PURE)
def stack(x: Input) -> Value:
    """The vectors of a list or data frame end to end, beside a factor of their names."""
    value = as_value(x)
    if value.type != "list" or "names" not in value.attrs:
        raise Unsupported("stack of anything but a named list or a data frame")
    kept = np.flatnonzero([item.attrs.keys() <= {"names"} for item in value.data])
    if not len(kept):
        is_frame = value.inherits("data.frame")
        raise RError(
            "no vector columns were selected"
            if is_frame
            else "at least one vector element is required"
        )
    if len(kept) < len(value):
        parts = "columns" if value.inherits("data.frame") else "elements"
        warn(f"non-vector {parts} will be ignored")
    values = concatenate([("", item) for item in value.data[kept]], True, use_names=False)
    origins = _factor_in_order(take(value.attrs["names"], kept))
    codes = np.repeat(origins.data, [len(item) for item in value.data[kept]])
    columns = [values, Value("integer", codes, origins.attrs)]
    names = build.character(["values", "ind"])
    return build.frame(columns, names, build.automatic_row_names(len(values)))


@r_function("toeplitz", package="stats", refused=("symmetric",), effects=PURE)
def toeplitz(x: Input, r: Input = None) -> Value:
    """The matrix with constant diagonals whose first column is `x` and first row `r`, or `x`."""
    column = as_value(x)
    row = column if is_absent(r) else as_value(r)
    for name, given in (("x", column), ("r", row)):
        if given.is_null or given.attrs.keys() - {"names"}:
            raise RError(f"'{name}' is not a vector")
    both = concatenate([("", column), ("", row)], use_names=False)
    if row is not column and len(row) and len(column) and both.data[0] != both.data[len(column)]:
        warn("x[1] != r[1]; using x[1] for diagonal")
    lags = np.subtract.outer(np.arange(len(column)), np.arange(len(row)))
    cells = both.data[np.where(lags >= 0, lags, len(column) - lags)]
    return build.from_array(cells, type=both.type)


@r_function("rep_len", effects=PURE)
def rep_len(x: Input, length_out: Input) -> Value:
    """The elements repeated or cut to a length, without names."""
    value, length = as_value(x), as_value(length_out)
    if len(length) != 1 or not 0 <= (count := number(length, "length.out")) < math.inf:
        raise RError("invalid 'length.out' value")
    if value.is_null and count >= 1:
        raise RError("cannot replicate NULL to a non-zero length")
    if value.is_null:
        return value
    data = recycle(value.data, int(count)) if len(value) else filler(value, int(count))
    return Value(value.type, data, meaning_of(value))
