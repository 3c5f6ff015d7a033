"""What is done with incomplete rows: `na.omit` and its kin."""

import numpy as np

from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.traits import ARRAY, PURE, Result, Shape
from pyimpl.values import build
from pyimpl.values.coerce import coerce
from pyimpl.values.conditions import RError
from pyimpl.values.frame_extract import stored_row_names
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.indexing import subset
from pyimpl.values.na import Array, missing_mask
from pyimpl.values.structure import axis_labels, names_of, row_count, row_names
from pyimpl.values.value import Value


def incomplete_rows(x: Value) -> Array:
    if x.inherits("data.frame"):
        found = np.zeros(row_count(x), dtype=bool)
        for column in x.data:
            found |= incomplete_rows(column)
        return found
    if x.type == "list":
        return np.zeros(len(x), dtype=bool)
    missing = missing_mask(x.data)
    dim = x.dim
    if dim is not None:
        return np.asarray(missing.reshape(dim, order="F").any(axis=tuple(range(1, len(dim)))))
    return missing


def take_rows(x: Value, rows: Value) -> Value:
    has_columns = x.inherits("data.frame") or len(x.dim or ()) == 2
    return subset(x, (rows, None), drop=False) if has_columns else subset(x, (rows,))


def _without_incomplete(x: Value, kind: str) -> Value:
    dropped = incomplete_rows(x)
    if len(x.dim or ()) > 2:
        return x
    if not dropped.any():
        # Choosing all rows still makes row names explicit, so that `rowSums` shows them.
        is_frame = x.inherits("data.frame")
        return x.with_attrs({"row.names": stored_row_names(row_names(x))}) if is_frame else x
    positions = np.flatnonzero(dropped)
    if x.inherits("data.frame"):
        labels: Value | None = coerce(row_names(x), "character")
    elif len(x.dim or ()) == 2:
        # A matrix's rows are listed as they are met, column by column.
        met = np.flatnonzero(missing_mask(x.data)) % len(dropped)
        positions, labels = np.array(list(dict.fromkeys(met.tolist()))), axis_labels(x, 0)
    else:
        labels = names_of(x)
    names = None if labels is None else build.character(labels.data[positions])
    record = build.vector("double" if x.dim else "integer", positions + 1).with_attrs(
        {"names": names, "class": build.character(kind)}
    )
    return take_rows(x, build.logical(~dropped)).with_attrs({"na.action": record})


@r_function("na.omit", package="stats", effects=PURE)
def na_omit(object: Input) -> Value:
    """Without the rows that hold NA, which the attribute `na.action` lists."""
    return _without_incomplete(as_value(object), "omit")


@r_function("na.exclude", package="stats", effects=PURE)
def na_exclude(object: Input) -> Value:
    """As `na_omit`, but a fit's scores and residuals get NA in the place of those rows."""
    return _without_incomplete(as_value(object), "exclude")


@r_function("na.fail", package="stats", effects=PURE)
def na_fail(object: Input) -> Value:
    """The object, or an error if it holds NA."""
    value = as_value(object)
    if (rows := incomplete_rows(value)).any():
        raise RError("missing values in object", f"The first is in row {rows.argmax() + 1}.")
    return value


@r_function("na.pass", package="stats", effects=PURE)
def na_pass(object: Input) -> Value:
    """The object as it is."""
    return as_value(object)


@r_function(
    "complete.cases", package="stats", effects=PURE, result=Result(ARRAY.shape | Shape.LOGICAL)
)
def complete_cases(*args: Input) -> Value:
    """Which rows hold no NA in any of the vectors, matrices and data frames."""
    masks = [incomplete_rows(as_value(item)) for item in args]
    if not masks:
        raise RError("no input has determined the number of cases")
    if len({len(mask) for mask in masks}) > 1:
        raise RError("not all arguments have the same length")
    return build.logical(~np.any(masks, axis=0))


def padded(x: Value, omitted: Value | None) -> Value:
    """R's `napredict`: rows that `na.exclude` took out come back as NA."""
    if omitted is None or not omitted.inherits("exclude"):
        return x
    count = (x.dim or (len(x),))[0]
    rows = np.full(count + len(omitted), np.nan)
    rows[np.setdiff1d(np.arange(len(rows)), omitted.data - 1)] = np.arange(1, count + 1)
    whole = take_rows(x, build.double(rows))
    labels = axis_labels(whole, 0) if x.dim else names_of(whole)
    if labels is None:
        return whole
    names = labels.data.copy()
    names[omitted.data - 1] = omitted.attrs["names"].data
    if x.dim is None:
        return whole.with_attrs({"names": build.character(names)})
    return whole.with_attrs({"dimnames": build.dimnames(build.character(names), axis_labels(x, 1))})
