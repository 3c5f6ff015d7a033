"""`cor.test`."""

import math
from typing import Annotated

import numpy as np

from pyimpl.kernels import rank_tests
from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.roles import CallText, Masked
from pyimpl.runtime.traits import PURE
from pyimpl.stats.descriptive.cor import cor
from pyimpl.stats.distributions.continuous import pnorm, pt, qnorm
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
from pyimpl.values.arguments import MISSING, condition, is_absent, match_arg
from pyimpl.values.coerce import coerce
from pyimpl.values.conditions import RError, warn
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.na import NA_REAL, Array
from pyimpl.values.structure import is_numeric
from pyimpl.values.value import NULL, Value

# The names of the estimate, of what it estimates, and of the test.
_METHODS = {
    "pearson": ("cor", "correlation", "Pearson's product-moment correlation"),
    "kendall": ("tau", "tau", "Kendall's rank correlation tau"),
    "spearman": ("rho", "rho", "Spearman's rank correlation rho"),
}
_MAX_EXACT_SPEARMAN = 1290


def _complete_pairs(x: Value, y: Value) -> tuple[Array, Array]:
    for name, value in (("x", x), ("y", y)):
        if not is_numeric(value):
            raise RError(f"'{name}' must be a numeric vector")
    if len(x) != len(y):
        raise RError("'x' and 'y' must have the same length")
    a, b = coerce(x, "double").data, coerce(y, "double").data
    known = ~np.isnan(a) & ~np.isnan(b)
    return a[known], b[known]


@r_function(
    "cor.test", package="stats", refused=("continuity",), effects=PURE, unused="ignored", plain=True
)
@np.errstate(all="ignore")
def cor_test(
    x: Input = MISSING,
    y: Input = MISSING,
    alternative: Input = "two.sided",
    method: Input = "pearson",
    exact: Input = None,
    conf_level: Input = 0.95,
    *,
    formula: Input = MISSING,
    data: Input = None,
    subset: Annotated[Input, Masked(("data", "y"), after_formula=True)] = None,
    call: Annotated[Input, CallText(("data.name",))] = None,
) -> Value:
    """A test that a correlation is zero. `x` may be a formula "~ a + b", with `data` second.

    >>> print(cor_test([1, 2, 3, 4], [1, 3, 2, 6], method="kendall").p_value)
    [1] 0.3333333
    """
    side, kind = side_of(alternative), match_arg(method, tuple(_METHODS))
    if formula is not MISSING or is_formula(x):
        if formula is MISSING:
            formula, x = x, y
        terms, table = read_model(formula, x if is_absent(data) else data)
        if terms.has_response:
            raise RError("'formula' missing or invalid")
        if len(frame := frame_of(terms, table, subset)) != 2:
            raise RError("invalid formula")
        (x, y), name = frame.data, " and ".join(frame.attrs["names"].data)
    else:
        refuse_without_formula("cor_test", data is None, subset is None)
        if y is MISSING:
            raise RError('argument "y" is missing, with no default')
        name = data_name(call, "x", "y")
    a, b = _complete_pairs(as_value(x), as_value(y))
    if (n := len(a)) < 2 + (kind == "pearson"):
        raise RError("not enough finite observations")
    r = cor(a, b, method=kind).data[0]
    parameter = NULL
    if kind == "pearson":
        t = math.sqrt(n - 2) * r / np.sqrt(1 - r * r)
        statistic, tails = {"t": t}, pt(build.double([t, -t]), n - 2).data
        parameter = build.integer(n - 2).with_attrs({"names": build.character("df")})
    elif np.isnan(r):
        statistic, tails = {"T" if kind == "kendall" else "S": NA_REAL}, np.full(2, NA_REAL)
    else:
        wanted = (kind == "spearman" or n < 50) if is_absent(exact) else condition(exact)
        statistic, tails = (_kendall if kind == "kendall" else _spearman)(a, b, r, wanted)
    is_void = kind != "pearson" and np.isnan(r)
    estimate, subject, title = _METHODS[kind]
    fields = {
        "statistic": coerce(named_numbers(statistic), "logical" if is_void else "double"),
        "parameter": parameter,
        "p.value": p_value(side, *tails),
        "estimate": named_numbers({estimate: r}),
        "null.value": named_numbers({subject: 0}),
        "alternative": build.character(side),
        "method": build.character(title),
        "data.name": build.character(name),
    }
    if kind == "pearson" and n > 3:

        def end(p: float) -> float:
            shift = qnorm(p).data[0] / math.sqrt(n - 3)
            bound = shift if np.isinf(shift) else np.arctanh(r) + shift
            return float(r if np.isnan(bound) else np.tanh(bound))

        fields["conf.int"] = interval(side, confidence_level(conf_level), end)
    return build.record(fields, "htest")


def _can_be_exact(a: Array, b: Array) -> bool:
    if tied := any(len(np.unique(x)) < len(x) for x in (a, b)):
        warn("Cannot compute exact p-value with ties")
    return not tied


def _kendall(a: Array, b: Array, tau: float, exact: bool) -> tuple[dict[str, float], Array]:
    n = len(a)
    if exact and _can_be_exact(a, b):
        concordant = round((tau + 1) * n * (n - 1) / 4)
        return {"T": concordant}, rank_tests.kendall_tails(concordant, n)
    z = rank_tests.kendall_score(a, b, tau)
    return {"z": z}, pnorm(build.double([z, -z])).data


def _spearman(a: Array, b: Array, rho: float, exact: bool) -> tuple[dict[str, float], Array]:
    n = len(a)
    squares = (n**3 - n) * (1 - rho) / 6
    if exact and _can_be_exact(a, b) and n <= _MAX_EXACT_SPEARMAN:
        return {"S": squares}, rank_tests.spearman_tails(round(squares), n)
    t = rho / np.sqrt((1 - rho * rho) / np.float64(n - 2))
    return {"S": squares}, pt(build.double([t, -t]), n - 2).data
