"""`t.test`."""

import sys
from typing import Annotated

import numpy as np

from pyimpl.base.vectors.as_matrix import as_matrix
from pyimpl.kernels.sums import column_sums, refined_means
from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.roles import CallText, Masked
from pyimpl.runtime.traits import PURE
from pyimpl.stats.distributions.continuous import pt, qt
from pyimpl.stats.models.formula import is_formula
from pyimpl.stats.models.formula_components import refuse_without_formula
from pyimpl.stats.models.model_frame import frame_of, read_model
from pyimpl.stats.tests.htest import (
    confidence_level,
    data_name,
    interval,
    named_numbers,
    p_value,
    side_of,
)
from pyimpl.values import build
from pyimpl.values.arguments import MISSING, condition, is_absent
from pyimpl.values.coerce import coerce
from pyimpl.values.conditions import RError, Unsupported
from pyimpl.values.factors import as_factor
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.na import Array
from pyimpl.values.structure import is_numeric
from pyimpl.values.value import Value


def _sample(given: Input) -> Array:
    value = as_value(given)
    if value.inherits("data.frame"):
        value = as_matrix(value)
    if not (is_numeric(value) or value.type == "logical"):
        raise Unsupported("a t test of anything but numbers")
    return coerce(value, "double").data


def _groups(formula: Input, data: Input, subset: Input) -> tuple[dict[str, Array], str]:
    terms, table = read_model(formula, data)
    if not terms.has_response or len(terms.variables) > 2:
        raise RError("'formula' missing or incorrect")
    frame = frame_of(terms, table, subset)
    response, name = _sample(frame.data[0]), " by ".join(frame.attrs["names"].data)
    if len(frame) == 1:
        return {"x": response}, name
    group = as_factor(frame.data[1])
    if len(codes := np.unique(group.data)) != 2:
        raise RError("grouping factor must have exactly 2 levels")
    levels = group.attrs["levels"].data
    return {f"group {levels[code - 1]}": response[group.data == code] for code in codes}, name


@r_function("t.test", package="stats", effects=PURE, unused="ignored", plain=True)
@np.errstate(all="ignore")
def t_test(
    x: Input = MISSING,
    y: Input = None,
    alternative: Input = "two.sided",
    mu: Input = 0,
    paired: Input = False,
    var_equal: Input = False,
    conf_level: Input = 0.95,
    *,
    formula: Input = MISSING,
    data: Input = None,
    subset: Annotated[Input, Masked(("data", "y"), after_formula=True)] = None,
    call: Annotated[Input, CallText(("data.name",))] = None,
) -> Value:
    """Student's test of one sample or of pairs, and Welch's or Student's of two samples.

    `x` may be a formula such as "y ~ group", with `data` second.

    >>> print(t_test([1, 2, 3, 4, 5], mu=1).p_value)
    [1] 0.04742066
    """
    side, level, null = side_of(alternative), confidence_level(conf_level), as_value(mu)
    if len(null) != 1 or np.isnan(centre := coerce(null, "double").data[0]):
        raise RError("'mu' must be a single number")
    is_paired = condition(paired)
    if by_formula := formula is not MISSING or is_formula(x):
        if is_paired:
            raise RError("cannot use 'paired' in formula method")
        if formula is MISSING:
            formula, x = x, y
        samples, name = _groups(formula, x if is_absent(data) else data, subset)
    else:
        refuse_without_formula("t_test", data is None, subset is None)
        samples = {"x": _sample(x)} | ({} if is_absent(y) else {"y": _sample(y)})
        name = data_name(call, *samples)
    if is_paired:
        if "y" not in samples:
            raise RError("'y' is missing for paired test")
        if len(samples["x"]) != len(samples["y"]):
            raise RError("not all arguments have the same length")
        samples = {"x": samples["x"] - samples["y"]}
    pooled = condition(var_equal)
    means, error, df = _estimates([each[~np.isnan(each)] for each in samples.values()], pooled)
    labels = [f"mean {'in' if by_formula and len(means) == 2 else 'of'} {key}" for key in samples]
    if len(means) == 2:
        method = f"{'' if pooled else 'Welch'} Two Sample t-test"
        subject = "difference in means" + f" between {' and '.join(samples)}" * by_formula
    elif is_paired:
        method, subject, labels = "Paired t-test", "mean difference", ["mean difference"]
    else:
        method, subject = "One Sample t-test", "mean"
    t = (means[0] - means[1:].sum() - centre) / error
    fields = {
        "statistic": named_numbers({"t": t}),
        "parameter": named_numbers({"df": df}),
        "p.value": p_value(side, *pt(build.double([t, -t]), df).data),
        "conf.int": interval(side, level, lambda p: centre + (t + qt(p, df).data[0]) * error),
        "estimate": named_numbers(dict(zip(labels, means, strict=True))),
        "null.value": null.with_attrs({"names": build.character(subject)}),
        "stderr": build.double(error),
        "alternative": build.character(side),
        "method": build.character(method),
        "data.name": build.character(name),
    }
    return build.record(fields, "htest")


def _estimates(samples: list[Array], pooled: bool) -> tuple[Array, float, float]:
    """The means, the standard error of one or of their difference, and its degrees of freedom."""
    sizes = np.array([len(each) for each in samples])
    pooled = pooled and len(samples) == 2
    for name, size in zip("xy", sizes, strict=False):
        if size < 2 - pooled:
            raise RError(f"not enough '{name}' observations")
    if pooled and sizes.sum() < 3:
        raise RError("not enough observations")
    means = np.array([refined_means(each) for each in samples])
    squares = np.array([column_sums((x - m) ** 2) for x, m in zip(samples, means, strict=True)])
    df = float((sizes - 1).sum())
    shares = (squares.sum() / df if pooled else squares / (sizes - 1)) / sizes
    if len(samples) == 2 and not pooled:
        df = 1 / ((shares / shares.sum()) ** 2 / (sizes - 1)).sum()
    if np.isnan(error := np.sqrt(shares.sum())):
        raise RError("missing value where TRUE/FALSE needed", "The data are not finite.")
    if error < 10 * sys.float_info.epsilon * np.abs(means).max():
        raise RError("data are essentially constant")
    return means, error, df
