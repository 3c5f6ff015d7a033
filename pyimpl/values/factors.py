"""Factors: their labels, and coding values by levels."""

import numpy as np

from pyimpl.values import build
from pyimpl.values.coerce import coerce
from pyimpl.values.collation import collate
from pyimpl.values.na import NA_INTEGER, Array, missing_mask, na_mask
from pyimpl.values.value import Value


def labels_of(x: Value) -> Value:
    """The elements as strings, without attributes. A factor gives its levels' labels."""
    if not x.inherits("factor"):
        return Value("character", coerce(x, "character").data)
    levels = np.append(x.attrs["levels"].data, np.array([None]))
    return Value("character", levels[np.where(x.data == NA_INTEGER, 0, x.data) - 1])


def codes_in(labels: Array, levels: Array) -> Array:
    """Each label's first position among the levels, from 1, or NA."""
    code_of = {level: code for code, level in reversed(list(enumerate(levels.tolist(), start=1)))}
    return np.fromiter((code_of.get(item, NA_INTEGER) for item in labels), np.int32, len(labels))


def sorted_levels(x: Value) -> Array:
    """The distinct values in order, as strings, without NA."""
    if x.type == "character":
        return build.objects(collate(set(x.data.tolist()) - {None}))
    distinct = np.unique(x.data[~missing_mask(x.data)])
    labels = labels_of(Value(x.type, distinct, x.attrs)).data.tolist()
    has_nan = (missing_mask(x.data) & ~na_mask(x.data)).any()
    return build.objects(dict.fromkeys([*labels, "NaN"] if has_nan else labels))


def as_factor(x: Value) -> Value:
    """R's `as.factor`."""
    if x.inherits("factor"):
        return x
    levels = sorted_levels(x)
    coded = build.factor(codes_in(labels_of(x).data, levels), Value("character", levels))
    return coded.with_attrs({"names": x.attrs.get("names")})


def sort_ranks(x: Value) -> Array:
    """Doubles that order as the elements do, with NaN for NA: R's `xtfrm`."""
    return coerce(as_factor(x) if x.type == "character" else x, "double").data
