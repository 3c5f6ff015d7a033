"""`fivenum`, `relevel` and `xtabs`."""

from typing import Annotated

import numpy as np

from pyimpl.base.frames.table import table
from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.roles import CallText, InData
from pyimpl.runtime.traits import PURE
from pyimpl.stats.models.fit_call import fit_call
from pyimpl.stats.models.model_frame import columns_of, frame_of, read_model
from pyimpl.values import build
from pyimpl.values.arguments import condition, named, whole
from pyimpl.values.coerce import coerce
from pyimpl.values.conditions import RError, Unsupported
from pyimpl.values.factors import as_factor
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.na import NA_INTEGER
from pyimpl.values.structure import is_numeric, names_of
from pyimpl.values.value import Value


@r_function("fivenum", package="stats", effects=PURE)
def fivenum(x: Input, na_rm: Input = True) -> Value:
    """Tukey's minimum, hinges, median and maximum."""
    if not is_numeric(value := as_value(x)):
        raise Unsupported("fivenum of anything but numbers")
    numbers = coerce(value, "double").data
    count = int((~np.isnan(numbers)).sum())
    if not count or (count < len(numbers) and not condition(na_rm)):
        return build.logical([NA_INTEGER] * 5)
    hinge = (count + 3) // 2 / 2
    depths = np.array([1, hinge, (count + 1) / 2, count + 1 - hinge, count]) - 1
    ranked = numbers.argsort(kind="stable")
    low, high = ranked[np.floor(depths).astype(int)], ranked[np.ceil(depths).astype(int)]
    names = None if (known := names_of(value)) is None else build.character(known.data[low])
    return build.double((numbers[low] + numbers[high]) / 2).with_attrs({"names": names})


@r_function("relevel", package="stats", effects=PURE)
def relevel(x: Input, ref: Input) -> Value:
    """The factor with the level `ref` first."""
    value, chosen = as_value(x), as_value(ref)
    if value.inherits("ordered"):
        raise RError("'relevel' only for unordered factors")
    if not value.inherits("factor"):
        raise RError("'relevel' only for (unordered) factors")
    if len(chosen) != 1:
        raise RError("'ref' must be of length one")
    levels = value.attrs["levels"].data.tolist()
    if chosen.type == "character" and chosen.data[0] not in levels:
        raise RError("'ref' must be an existing level", f"There is no {chosen.data[0]!r}.")
    first = levels.index(chosen.data[0]) + 1 if chosen.type == "character" else whole(ref, "ref")
    if not 1 <= first <= len(levels):
        raise RError(f"ref = {first} must be in 1L:{len(levels)}")
    codes = np.where(value.data == first, 1, value.data + ((value.data > 0) & (value.data < first)))
    moved = build.factor(codes, build.character([levels.pop(first - 1), *levels]))
    return moved.with_attrs({"names": names_of(value)})


@r_function(
    "xtabs",
    package="stats",
    refused=("na.action", "na.rm", "addNA", "exclude", "drop.unused.levels", "sparse"),
    effects=PURE,
)
def xtabs(
    formula: Input,
    data: Input = None,
    subset: InData = None,
    *,
    call: Annotated[Input, CallText(printed=False)] = None,
) -> Value:
    """A table of counts for "~ a + b", or of sums for "n ~ a + b"."""
    terms, source = read_model(formula, data)
    columns = list(columns_of(frame_of(terms, source, subset, None)).items())
    factors = {name: as_factor(column) for name, column in columns[terms.has_response :]}
    counts = table(*map(named, factors, factors.values()))
    if terms.has_response:
        amounts = columns[0][1]
        numbers = coerce(amounts, "double").data
        codes = np.array([factor.data - 1 for factor in factors.values()])
        if (
            amounts.dim
            or np.isnan(numbers).any()
            or any((f.data < 1).any() for f in factors.values())
        ):
            raise Unsupported("xtabs of several responses, or of sums with missing values")
        cells = np.ravel_multi_index(tuple(codes), counts.dim or (), order="F")
        sums = build.double(np.bincount(cells, numbers, len(counts)))
        counts = coerce(sums, "double" if amounts.type == "double" else "integer").with_attrs(
            counts.attrs
        )
    classes = build.character(["xtabs", "table"])
    return counts.with_attrs({"class": classes, "call": fit_call(call, "xtabs()")})
