"""What is read off a fit: coefficients, residuals, covariances, intervals and likelihood."""

import math
from typing import Annotated

import numpy as np

from pyimpl.language.code import argument_texts
from pyimpl.printing.cells import format_numbers
from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.roles import CallText
from pyimpl.runtime.traits import ARRAY, PURE
from pyimpl.stats.distributions.continuous import qt
from pyimpl.stats.models.coefficient_table import formatted
from pyimpl.stats.models.fit_call import fit_call
from pyimpl.stats.models.fitted import FITTED, fitted
from pyimpl.stats.models.lm import LinearFit, labelled
from pyimpl.stats.models.lm_summary import warn_if_perfect
from pyimpl.stats.models.na_action import padded
from pyimpl.values import build
from pyimpl.values.arguments import MISSING, condition, match_arg, number
from pyimpl.values.conditions import Unsupported, warn
from pyimpl.values.dispatch import PRINT
from pyimpl.values.extract import dollar, extract
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.na import NA_REAL
from pyimpl.values.options import OPTIONS
from pyimpl.values.structure import field, shaped
from pyimpl.values.value import Value

_RESIDUAL_TYPES = ("working", "response", "deviance", "pearson", "partial")


def _linear(given: Input, purpose: str) -> LinearFit:
    if not (value := as_value(given)).inherits("lm"):
        raise Unsupported(f"{purpose} of anything but a linear model")
    return LinearFit(value, purpose)


def _part(given: Input, name: str) -> Value:
    if (value := as_value(given)).inherits("cca"):
        raise Unsupported(f"the {name} of an ordination")
    return dollar(value, name)


@r_function(
    "coef",
    package="stats",
    effects=PURE,
    result=ARRAY,
    ignores_call=True,
    unused="ignored",
    classes=("aov", "manova"),
)
def coef(object: Input, complete: Input = True) -> Value:
    """A fit's coefficients, with NA for those that are aliased if `complete`."""
    found = _part(object, "coefficients")
    return found if condition(complete) else found.r[~np.isnan(found.data)]


@r_function("coefficients", package="stats", effects=PURE, ignores_call=True)
def coefficients(object: Input, *, complete: Input = True) -> Value:
    """As `coef`."""
    return coef(object, complete)


@r_function(
    "residuals",
    package="stats",
    effects=PURE,
    result=ARRAY,
    ignores_call=True,
    unused="ignored",
    classes=("aov", "lm", "manova", "mlm"),
)
def residuals(object: Input, type: Input = "working") -> Value:
    """A fit's residuals. The types "deviance" and "pearson" are weighted."""
    value = as_value(object)
    kind = match_arg(type, _RESIDUAL_TYPES) if value.inherits("lm") else "working"
    if kind == "partial":
        raise Unsupported("partial residuals")
    found = _part(value, "residuals")
    if kind in ("deviance", "pearson") and (weights := field(value, "weights")) is not None:
        found = found * build.double(np.sqrt(weights.data))
    return padded(found, field(value, "na.action"))


@r_function(
    "resid", package="stats", effects=PURE, result=ARRAY, ignores_call=True, unused="ignored"
)
def resid(object: Input, type: Input = "working") -> Value:
    """As `residuals`."""
    return residuals(object, type)


@FITTED.register("lm", "default")
def _fitted(fit: Value) -> Value:
    name = "fitted" if field(fit, "fitted.values") is None else "fitted.values"
    return padded(_part(fit, name), field(fit, "na.action"))


@r_function("fitted.values", package="stats", effects=PURE, ignores_call=True)
def fitted_values(object: Input) -> Value:
    """As `fitted`."""
    return fitted(object)


@r_function("df.residual", package="stats", effects=PURE, ignores_call=True)
def df_residual(object: Input) -> Value:
    """A fit's residual degrees of freedom."""
    return _part(object, "df.residual")


@r_function(
    "deviance",
    package="stats",
    effects=PURE,
    ignores_call=True,
    unused="ignored",
    classes=("aov", "lm"),
)
def deviance(object: Input) -> Value:
    """A linear model's weighted residual sum of squares."""
    return build.double(_linear(object, "deviance").rss)


@r_function(
    "vcov", package="stats", effects=PURE, ignores_call=True, classes=("aov", "lm"), plain=True
)
def vcov(object: Input) -> Value:
    """The covariance matrix of a linear model's coefficients."""
    fit = _linear(object, "vcov")
    warn_if_perfect(fit)
    cells = np.full((len(fit.names),) * 2, NA_REAL)
    cells[np.ix_(fit.kept, fit.kept)] = fit.unscaled * fit.variance
    return labelled(cells, fit.names, fit.names)


@r_function(
    "confint", package="stats", effects=PURE, ignores_call=True, classes=("aov", "lm"), plain=True
)
def confint(object: Input, parm: Input = MISSING, level: Input = 0.95) -> Value:
    """Confidence intervals for a linear model's coefficients, from the t distribution."""
    fit = _linear(object, "confint")
    names = fit.names if parm is MISSING else as_value(parm)
    if names.type != "character":
        names = extract(fit.names, (names,))
    errors = np.sqrt(shaped(vcov(object)).diagonal())
    centre, error = (labelled(x, fit.names).r[names].data for x in (fit.coefficients, errors))
    tail = (1 - number(level, "level")) / 2
    ends = np.array([tail, 1 - tail])
    percents = format_numbers(build.double(100 * ends), 3, scipen=100)
    titles = build.character(f"{percent.strip()} %" for percent in percents)
    return labelled(centre[:, None] + np.outer(error, qt(ends, fit.df).data), names, titles)


@r_function("logLik", package="stats", effects=PURE, ignores_call=True, classes=("aov", "lm"))
def logLik(object: Input) -> Value:
    """A linear model's normal log-likelihood, with its numbers of cases and parameters."""
    fit = _linear(object, "logLik")
    weights = fit.weights[fit.weights > 0]
    n = len(weights)
    with np.errstate(divide="ignore"):
        misfit = n * (math.log(2 * math.pi) + 1 - math.log(n) + np.log(fit.rss))
    counts = {"nall": build.integer(n), "nobs": build.integer(n), "df": build.double(fit.rank + 1)}
    found = build.double((np.log(weights).sum() - misfit) / 2)
    return found.with_attrs({**counts, "class": build.character("logLik")})


@PRINT.register("logLik")
def _print_likelihood(x: Value, digits: int | None = None) -> str:
    shown = formatted(x.data[0], OPTIONS.digits if digits is None else digits)[0]
    return f"'log Lik.' {shown} (df={x.attrs['df'].data[0]:g})\n"


def _cases(fit: Value, likelihood: Value, is_needed: bool) -> float:
    """The number of observations, which a likelihood of the user's may leave to `nobs`."""
    if "nobs" in likelihood.attrs:
        return number(likelihood.attrs["nobs"], "nobs")
    return number(nobs(fit), "nobs") if is_needed else NA_REAL


def _criterion(name: str, fits: tuple[Input, ...], k: float | None, call: Input) -> Value:
    values = list(map(as_value, fits))
    found = [x if x.inherits("logLik") else as_value(logLik(x)) for x in values]
    if any(len(x) != 1 or "df" not in x.attrs for x in found):
        raise Unsupported(f"{name} of a likelihood that is not one number with its `df`")
    df = np.array([x.attrs["df"].data[0] for x in found])
    cases = np.array([_cases(*pair, k is None) for pair in zip(values, found, strict=True)])
    scores = -2 * np.array([x.data[0] for x in found]) + (np.log(cases) if k is None else k) * df
    if len(fits) == 1:
        return build.double(scores)
    if len(set(cases[~np.isnan(cases)])) > 1:
        warn("models are not all fitted to the same number of observations")
    labels = [text for tag, text in argument_texts(fit_call(call, f"{name}()")) if tag != "k"]
    rows = build.character(labels) if labels else build.automatic_row_names(len(fits))
    if len(set(labels)) < len(labels):
        raise Unsupported(f"{name} of one fit twice")
    columns = [build.double(df), build.double(scores)]
    return build.frame(columns, build.character(["df", name]), rows)


@r_function("AIC", package="stats", effects=PURE, ignores_call=True, classes=("logLik",))
def AIC(
    object: Input,
    *others: Input,
    k: Input = 2,
    call: Annotated[Input, CallText(("row.names",), needs_several=True)] = None,
) -> Value:
    """Akaike's criterion of a linear model, or a table of several, labelled from `call`."""
    return _criterion("AIC", (object, *others), number(k, "k"), call)


@r_function("BIC", package="stats", effects=PURE, ignores_call=True, classes=("logLik",))
def BIC(
    object: Input,
    *others: Input,
    call: Annotated[Input, CallText(("row.names",), needs_several=True)] = None,
) -> Value:
    """Schwarz's criterion, in the form of `AIC`."""
    return _criterion("BIC", (object, *others), None, call)


@r_function(
    "nobs",
    package="stats",
    refused=("use.fallback",),
    effects=PURE,
    ignores_call=True,
    classes=("aov", "lm"),
)
def nobs(object: Input) -> Value:
    """The number of cases with weight in a linear model."""
    return build.integer(np.count_nonzero(_linear(object, "nobs").weights))
