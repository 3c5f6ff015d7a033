"""`factor`, `levels` and their kin."""

import numpy as np

from pyimpl.base.vectors.attributes import or_null
from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.traits import COUNT, PURE, VECTOR
from pyimpl.values import build, factors
from pyimpl.values.arguments import MISSING, condition, whole
from pyimpl.values.conditions import RError, Unsupported
from pyimpl.values.factors import codes_in, distinct_of, labels_of, sorted_levels
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.na import NA_INTEGER, Array, missing_mask
from pyimpl.values.recycling import recycle
from pyimpl.values.value import Value


def _relabelled(codes: Array, labels: Array) -> tuple[Array, Value]:
    """Levels that get the same label merge; one labelled NA disappears."""
    distinct = build.character(dict.fromkeys(label for label in labels if label is not None))
    new_code = np.concatenate([codes_in(labels, distinct.data), [NA_INTEGER]])
    return new_code[np.where(codes == NA_INTEGER, 0, codes) - 1], distinct


@r_function("factor", refused=("nmax",), effects=PURE, result=VECTOR)
def factor(
    x: Input = (),
    levels: Input = MISSING,
    labels: Input = MISSING,
    exclude: Input = MISSING,
    ordered: Input = MISSING,
) -> Value:
    """`x` coded by its levels, which by default are its values sorted as in an en_US locale."""
    value = as_value(x)
    if value.type == "list":
        raise Unsupported("a factor of a list")
    excluded = [None] if exclude is MISSING else labels_of(as_value(exclude)).data.tolist()
    distinct, at = distinct_of(value)
    texts = labels_of(distinct).data
    if levels is MISSING:
        # NA and NaN come last, in the order that they occur.
        last = dict.fromkeys(texts[missing_mask(distinct.data) | missing_mask(texts)])
        given = [*(level for level in sorted_levels(distinct) if level not in last), *last]
    else:
        given = labels_of(as_value(levels)).data.tolist()
    kept = build.character(level for level in given if level not in excluded)
    codes = codes_in(texts, kept.data)
    if labels is not MISSING:
        names = labels_of(as_value(labels)).data
        if len(names) not in (1, len(kept)):
            raise RError(f"invalid 'labels'; length {len(names)} should be 1 or {len(kept)}")
        if len(names) != len(kept):
            names = build.objects(f"{names[0]}{i + 1}" for i in range(len(kept)))
        codes, kept = _relabelled(codes, names)
    elif len(repeats := np.flatnonzero(codes_in(kept.data, kept.data) <= np.arange(len(kept)))):
        raise RError(f"factor level [{repeats[0] + 1}] is duplicated")
    is_ordered = value.inherits("ordered") if ordered is MISSING else condition(ordered)
    return build.factor(codes[at], kept, is_ordered).with_attrs({"names": value.attrs.get("names")})


@r_function("as.factor", effects=PURE, result=VECTOR)
def as_factor(x: Input) -> Value:
    """`x` itself if it is a factor, else `factor(x)`."""
    return factors.as_factor(as_value(x))


@r_function("levels", effects=PURE, result=VECTOR)
def levels(x: Input) -> Value:
    """A factor's levels, else NULL."""
    return or_null(as_value(x).attrs.get("levels"))


@r_function("levels<-", effects=PURE)
def set_levels(x: Input, value: Input) -> Value:
    """The factor with its levels renamed in order."""
    target, labels = as_value(x), as_value(value)
    if not target.inherits("factor"):
        return target.with_attrs({"levels": labels})
    if labels.type == "list":
        raise Unsupported("setting levels from a list")
    if len(labels) < len(target.attrs["levels"]):
        raise RError("number of levels differs")
    codes, distinct = _relabelled(target.data, labels_of(labels).data)
    return Value("integer", codes.astype(np.int32), target.attrs).with_attrs({"levels": distinct})


@r_function("nlevels", effects=PURE, result=COUNT)
def nlevels(x: Input) -> Value:
    """The number of levels."""
    return build.integer(len(levels(x)))


@r_function("droplevels", effects=PURE, unused="ignored")
def droplevels(x: Input) -> Value:
    """A factor, or a data frame's factors, without the levels that do not occur."""
    value = as_value(x)
    if not value.inherits("data.frame"):
        return factor(value)
    columns = (factor(column) if column.inherits("factor") else column for column in value.data)
    return Value("list", build.objects(columns), value.attrs)


@r_function("gl", effects=PURE, result=VECTOR)
def gl(
    n: Input, k: Input, length: Input = MISSING, labels: Input = MISSING, ordered: Input = False
) -> Value:
    """A factor of `n` levels, each `k` times in a row."""
    count = whole(n, "n")
    codes = np.repeat(np.arange(1, count + 1), whole(k, "k"))
    codes = codes if length is MISSING else recycle(codes, whole(length, "length"))
    names = build.integer(np.arange(1, count + 1)) if labels is MISSING else as_value(labels)
    return build.factor(codes, labels_of(names), condition(ordered))


@r_function("ordered", effects=PURE)
def ordered(x: Input = MISSING, *args: Input, **settings: Input) -> Value:
    """As `factor`, with levels that have an order."""
    marked: dict[str, Input] = {**settings, "ordered": True}
    return factor(build.character([]) if x is MISSING else x, *args, **marked)
