"""`chisq.test`."""

from typing import Annotated

import numpy as np

from pyimpl.base.frames.table import table
from pyimpl.base.vectors.as_matrix import as_matrix
from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.roles import CallText
from pyimpl.runtime.traits import PURE
from pyimpl.stats.distributions.continuous import pchisq
from pyimpl.stats.tests.htest import data_name, named_numbers
from pyimpl.values import build
from pyimpl.values.arguments import MISSING, condition, is_absent, named
from pyimpl.values.coerce import coerce
from pyimpl.values.conditions import RError, Unsupported, warn
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.na import Array
from pyimpl.values.structure import names_of, shaped
from pyimpl.values.value import Value


def _observed(x: Input, y: Input, call: Input) -> tuple[Value, str]:
    counts = as_matrix(x) if as_value(x).inherits("data.frame") else as_value(x)
    if len(counts.dim or ()) > 2:
        raise Unsupported("a chi-squared test of a table with more than two dimensions")
    if len(counts.dim or ()) == 2 and min(counts.dim or ()) == 1:
        counts = Value(counts.type, counts.data)
    if is_absent(y) or len(counts.dim or ()) == 2:
        return counts, data_name(call, "x")
    if len(counts) != len(as_value(y)):
        raise RError("'x' and 'y' must have the same length")
    titles = (data_name(call, name) for name in "xy")
    crossed = table(
        *(named(t if len(t) <= 30 else "", v) for t, v in zip(titles, (counts, y), strict=True))
    )
    crossed = crossed.r(drop=False)[shaped(crossed).any(axis=1), shaped(crossed).any(axis=0)]
    if min(shaped(crossed).shape) < 2:
        raise RError("'x' and 'y' must have at least 2 levels")
    return crossed, data_name(call, "x", "y")


def _shares(p: Input, count: int, rescale: bool) -> Array:
    shares = np.full(count, 1 / count) if p is MISSING else coerce(as_value(p), "double").data
    if count == 1:
        raise RError("'x' must at least have 2 elements")
    if len(shares) != count:
        raise RError("'x' and 'p' must have the same number of elements")
    if (shares < 0).any():
        raise RError("probabilities must be non-negative.")
    if abs(shares.sum() - 1) <= 2**-26:
        return shares
    if not rescale:
        raise RError("probabilities must sum to 1.")
    return np.asarray(shares / shares.sum())


@r_function("chisq.test", package="stats", refused=("simulate.p.value", "B"), effects=PURE)
@np.errstate(all="ignore")
def chisq_test(
    x: Input,
    y: Input = None,
    correct: Input = True,
    p: Input = MISSING,
    rescale_p: Input = False,
    *,
    call: Annotated[Input, CallText(("data.name",))] = None,
) -> Value:
    """Pearson's test of independence in a table, or of the fit of counts to probabilities.

    >>> print(chisq_test([10, 20]).p_value)
    [1] 0.06788915
    """
    observed, name = _observed(x, y, call)
    counts = shaped(coerce(observed, "double"))
    if not (counts >= 0).all():
        raise RError("all entries of 'x' must be nonnegative and finite")
    if not (total := counts.sum()):
        raise RError("at least one entry of 'x' must be positive")
    allowance = 0.0
    if counts.ndim == 2:
        rows, columns = counts.sum(axis=1), counts.sum(axis=0)
        means = np.outer(rows, columns) / total
        variances = means * np.outer(1 - rows / total, 1 - columns / total)
        expected = build.from_array(means).with_attrs({"dimnames": observed.attrs.get("dimnames")})
        df, method = (
            build.integer((len(rows) - 1) * (len(columns) - 1)),
            "Pearson's Chi-squared test",
        )
        if counts.shape == (2, 2) and condition(correct):
            allowance = min(0.5, np.abs(counts - means).min())
            method += " with Yates' continuity correction" * bool(allowance > 0)
    else:
        shares = _shares(p, len(counts), condition(rescale_p))
        means, variances = total * shares, total * shares * (1 - shares)
        expected = build.double(means).with_attrs({"names": names_of(observed)})
        df, method = build.double(len(counts) - 1), "Chi-squared test for given probabilities"
    if (means < 5).any():
        warn("Chi-squared approximation may be incorrect")
    statistic = ((np.abs(counts - means) - allowance) ** 2 / means).sum()
    fields = {
        "statistic": named_numbers({"X-squared": statistic}),
        "parameter": df.with_attrs({"names": build.character("df")}),
        "p.value": pchisq(statistic, df, lower_tail=False),
        "method": build.character(method),
        "data.name": build.character(name),
        "observed": observed,
        "expected": expected,
        "residuals": build.double((counts - means) / np.sqrt(means)).with_attrs(observed.attrs),
        "stdres": build.double((counts - means) / np.sqrt(variances)).with_attrs(observed.attrs),
    }
    return build.record(fields, "htest")
