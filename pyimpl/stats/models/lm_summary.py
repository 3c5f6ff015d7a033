"""`summary` of a linear model."""

import numpy as np

from pyimpl.base.frames.summary import SUMMARY
from pyimpl.kernels.quantiles import quantiles
from pyimpl.kernels.rounding import round_to, signif_to
from pyimpl.printing.cells import format_numbers
from pyimpl.stats.distributions.continuous import pf, pt
from pyimpl.stats.models.coefficient_table import (
    coefficient_table,
    formatted,
    p_value_texts,
    zapped,
)
from pyimpl.stats.models.lm import LinearFit, call_heading, labelled
from pyimpl.values import build
from pyimpl.values.conditions import warn
from pyimpl.values.dispatch import PRINT
from pyimpl.values.extract import dollar
from pyimpl.values.na import NA_REAL, Array
from pyimpl.values.options import OPTIONS
from pyimpl.values.structure import field, shaped
from pyimpl.values.value import Value

_COLUMNS = build.character(["Estimate", "Std. Error", "t value", "Pr(>|t|)"])
_QUARTILES = build.character(["Min", "1Q", "Median", "3Q", "Max"])


def warn_if_perfect(fit: LinearFit) -> None:
    spread = fit.fitted.var(ddof=1) if len(fit.fitted) > 1 else 0
    if fit.variance < (fit.fitted.mean() ** 2 + spread) * 1e-30:
        warn("essentially perfect fit: summary may be unreliable")


@SUMMARY.register("lm")
@np.errstate(all="ignore")
def _summary(value: Value, correlation: bool = False) -> Value:
    fit = LinearFit(value, "summary")
    warn_if_perfect(fit)
    names = build.character(fit.names.data[fit.kept])
    estimates, errors = fit.coefficients[fit.kept], np.sqrt(fit.unscaled.diagonal() * fit.variance)
    t = estimates / errors
    p = 2 * pt(build.double(np.abs(t)), fit.df, lower_tail=False).data
    residuals = fit.residuals * np.sqrt(fit.weights)
    fields = {
        "call": dollar(value, "call"),
        "terms": dollar(value, "terms"),
        "weights": field(value, "weights"),
        "residuals": Value("double", residuals, dollar(value, "residuals").attrs),
        "coefficients": labelled(np.column_stack([estimates, errors, t, p]), names, _COLUMNS),
        "aliased": build.logical(np.isnan(fit.coefficients)).with_attrs({"names": fit.names}),
        "sigma": build.double(np.sqrt(fit.variance)),
        "df": build.integer([fit.rank, fit.df, len(fit.coefficients)]),
        **_explained(fit),
        "cov.unscaled": labelled(fit.unscaled, names, names),
    }
    if correlation:
        cells = fit.unscaled * fit.variance / np.outer(errors, errors)
        fields["correlation"] = labelled(cells, names, names)
        fields["symbolic.cor"] = build.logical(False)
    fields["na.action"] = field(value, "na.action")
    return build.record({name: x for name, x in fields.items() if x is not None}, "summary.lm")


def _explained(fit: LinearFit) -> dict[str, Value]:
    constant = int(fit.terms.intercept)
    if not (df := fit.rank - constant):
        return dict.fromkeys(("adj.r.squared", "r.squared"), build.double(0))
    centre = fit.total(fit.fitted) / fit.weights.sum() if constant else 0
    explained = fit.total((fit.fitted - centre) ** 2)
    share = explained / (explained + fit.rss)
    inflation = np.float64(len(fit.qr.qr) - constant) / fit.df
    test = np.array([explained / df / fit.variance, df, fit.df])
    return {
        "r.squared": build.double(share),
        "adj.r.squared": build.double(1 - (1 - share) * inflation),
        "fstatistic": labelled(test, build.character(["value", "numdf", "dendf"])),
    }


@PRINT.register("summary.lm")
def _print(x: Value, digits: int | None = None, signif_stars: bool = True) -> str:
    digits = OPTIONS.short_digits if digits is None else digits
    rank, df, count = dollar(x, "df").data
    aliased = dollar(x, "aliased")
    cells = np.full((count, 4), NA_REAL)
    cells[aliased.data == 0] = shaped(dollar(x, "coefficients"))
    table = labelled(cells, aliased.attrs["names"], _COLUMNS)
    singular = f" ({count - rank} not defined because of singularities)" * int(count > rank)
    sigma = formatted(signif_to(dollar(x, "sigma").data, digits), OPTIONS.digits)[0]
    text = f"{call_heading(x)}{_residuals(x, digits)}\nCoefficients:{singular}\n"
    text += coefficient_table(table, digits, (0, 1), (2,), True, stars=signif_stars)
    text += f"\nResidual standard error: {sigma} on {df} degrees of freedom\n"
    if (omitted := field(x, "na.action")) is not None:
        plural = "s" * (len(omitted) != 1)
        text += f"  ({len(omitted)} observation{plural} deleted due to missingness)\n"
    if (test := field(x, "fstatistic")) is not None:
        text += _overall_test(x, test.data, digits)
    if (correlation := field(x, "correlation")) is not None and rank > 1:
        rounded = build.double(round_to(correlation.data, 2))
        texts = build.objects(format_numbers(rounded, digits, nsmall=2))
        texts[~np.tri(rank, k=-1, dtype=bool).ravel("F")] = ""
        lower = Value("character", texts, correlation.attrs).r(drop=False)[-1, -int(rank)]
        text += "\nCorrelation of Coefficients:\n" + PRINT(lower, quote=False)
    return text + "\n"


def _residuals(x: Value, digits: int) -> str:
    residuals, weights = dollar(x, "residuals"), field(x, "weights")
    rank, df, _ = dollar(x, "df").data
    heading = "Weighted " * bool(weights is not None and np.ptp(weights.data)) + "Residuals:\n"
    if df == 0:
        return f"{heading}ALL {rank} residuals are 0: no residual degrees of freedom!\n"
    if df > 5:
        quartiles = quantiles(residuals.data, np.linspace(0, 1, 5))
        residuals = labelled(zapped(quartiles, digits + 1), _QUARTILES)
    return heading + PRINT(residuals, digits=digits)


def _overall_test(x: Value, test: Array, digits: int) -> str:
    def brief(number: float) -> str:
        return f"{number:{digits + 1}.{digits}g}".replace("nan", "NaN").replace("inf", "Inf")

    share, adjusted = (brief(dollar(x, name).data[0]) for name in ("r.squared", "adj.r.squared"))
    p = p_value_texts(pf(*map(build.double, test), lower_tail=False).data, digits)[0]
    top, bottom = (formatted(df, OPTIONS.digits)[0] for df in test[1:])
    return (
        f"Multiple R-squared:  {share},\tAdjusted R-squared:  {adjusted} \n"
        f"F-statistic: {brief(test[0])} on {top} and {bottom} DF,  p-value: {p}\n"
    )
