"""`sd`, `median` and `quantile`."""

import numpy as np

from pyimpl.base.vectors.reductions import mean
from pyimpl.base.vectors.sort import sort
from pyimpl.kernels.quantiles import quantiles
from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.traits import PURE, VECTOR
from pyimpl.stats.descriptive.cor import var
from pyimpl.values import build
from pyimpl.values.arguments import condition, whole
from pyimpl.values.coerce import coerce
from pyimpl.values.conditions import RError
from pyimpl.values.digits import spell_alone
from pyimpl.values.extract import filler
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.na import NA_REAL, missing_mask
from pyimpl.values.value import Value


@r_function("sd", package="stats", effects=PURE, result=VECTOR)
def sd(x: Input, na_rm: Input = False) -> Value:
    """The standard deviation of all elements, with divisor n - 1."""
    value = as_value(x)
    numbers = value if value.inherits("factor") else Value("double", coerce(value, "double").data)
    return build.double(np.sqrt(var(numbers, na_rm=na_rm).data))


@r_function("median", package="stats", effects=PURE, unused="ignored")
def median(x: Input, na_rm: Input = False) -> Value:
    """The middle value, or the mean of the two middle ones."""
    value = as_value(x)
    if value.inherits("factor") or value.inherits("data.frame"):
        raise RError("need numeric data")
    if value.is_null:
        return value
    ordered = sort(Value(value.type, value.data))
    count = len(ordered)
    if count == 0 or (count < len(value) and not condition(na_rm)):
        return Value(value.type, filler(value, 1))
    middle = Value(value.type, ordered.data[(count - 1) // 2 : count // 2 + 1])
    return middle if count % 2 else mean(middle)


@r_function(
    "quantile", package="stats", refused=("fuzz",), effects=PURE, result=VECTOR, unused="ignored"
)
def quantile(
    x: Input,
    probs: Input = (0, 0.25, 0.5, 0.75, 1),
    na_rm: Input = False,
    names: Input = True,
    type: Input = 7,
    digits: Input = 7,
) -> Value:
    """Sample quantiles of any of the nine types."""
    value = as_value(x)
    if value.inherits("factor"):
        raise RError("(unordered) factors are not allowed")
    missing = missing_mask(value.data)
    if missing.any() and not condition(na_rm):
        raise RError("missing values and NaN's not allowed if 'na.rm' is FALSE")
    shares, kind = coerce(as_value(probs), "double").data, whole(type, "type")
    if (np.abs(shares - 0.5) > 0.5 + 100 * np.finfo(float).eps).any():
        raise RError("'probs' outside [0,1]")
    known, asked = coerce(value, "double").data[~missing], ~np.isnan(shares)
    found = np.full(len(shares), NA_REAL)
    if len(known):
        found[asked] = quantiles(known, np.clip(shares[asked], 0, 1), kind)
    result = build.double(found)
    if not condition(names) or not len(shares):
        return result
    places = max(2, whole(digits, "digits"))
    labels = (f"{spell_alone(100 * p, places, 100)}%" if p == p else "" for p in shares.tolist())
    return result.with_attrs({"names": build.character(labels)})
