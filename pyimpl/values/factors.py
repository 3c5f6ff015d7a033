"""Factors: their labels, and coding values by levels."""

import itertools

import numpy as np
import pandas as pd

from pyimpl.values import build
from pyimpl.values.coerce import coerce
from pyimpl.values.collation import collate
from pyimpl.values.conditions import RError
from pyimpl.values.na import NA_INTEGER, Array, missing_mask, na_mask
from pyimpl.values.value import Value

_FEW = 200


def labels_of(x: Value) -> Value:
    """The elements as strings, without attributes. A factor gives its levels' labels."""
    if not x.inherits("factor"):
        return Value("character", coerce(x, "character").data)
    levels = np.append(x.attrs["levels"].data, np.array([None]))
    return Value("character", levels[np.where(x.data == NA_INTEGER, 0, x.data) - 1])


def codes_in(labels: Array, levels: Array) -> Array:
    """Each label's first position among the levels, from 1, or NA."""
    code_of = dict(zip(levels[::-1].tolist(), range(len(levels), 0, -1), strict=True))
    codes = map(code_of.get, labels.tolist(), itertools.repeat(NA_INTEGER))
    return np.fromiter(codes, np.int32, len(labels))


def distinct_of(x: Value) -> tuple[Value, Array]:
    """Fewer elements to spell, in the order that they first occur, and where each of `x` is."""
    if len(x) < _FEW or x.type not in ("logical", "integer", "double", "character"):
        return x, np.arange(len(x))
    # Doubles go by their bits, which tell NA from NaN.
    at, found = pd.factorize(x.data.view(np.int64) if x.type == "double" else x.data)
    if x.type == "character" and at.min() < 0:
        place = at[: at.argmin()].max(initial=-1) + 1
        at, found = (
            np.where(at < 0, place, at + (at >= place)),
            np.insert(found, place, np.array(None)),
        )
    meaning = {name: item for name, item in x.attrs.items() if name in ("levels", "class")}
    return Value(x.type, found.view(x.data.dtype), meaning), at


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
    distinct, at = distinct_of(x)
    levels = sorted_levels(distinct)
    coded = build.factor(codes_in(labels_of(distinct).data, levels)[at], Value("character", levels))
    return coded.with_attrs({"names": x.attrs.get("names")})


def sort_ranks(x: Value) -> Array:
    """Doubles that order as the elements do, with NaN for NA: R's `xtfrm`."""
    return coerce(as_factor(x) if x.type == "character" else x, "double").data


def crossed(a: Value, b: Value) -> Value:
    """`a:b` of two factors, which has a level for each pair of theirs."""
    if len(a) != len(b):
        raise RError("unequal factor lengths")
    outer, inner = (["NA" if n is None else n for n in f.attrs["levels"].data] for f in (a, b))
    codes = (a.data.astype(np.int64) - 1) * len(inner) + b.data
    codes[(a.data == NA_INTEGER) | (b.data == NA_INTEGER)] = NA_INTEGER
    levels = build.character(f"{first}:{second}" for first in outer for second in inner)
    return build.factor(codes.astype(np.int32), levels)
