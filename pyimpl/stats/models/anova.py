"""`anova` of linear models."""

from typing import Any

import numpy as np

from pyimpl.base.vectors.as_matrix import as_matrix
from pyimpl.language.deparse import label_of
from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.traits import PURE
from pyimpl.stats.distributions.continuous import pchisq, pf
from pyimpl.stats.models.coefficient_table import coefficient_table, with_row_names
from pyimpl.stats.models.lm import LinearFit
from pyimpl.values import build
from pyimpl.values.arguments import MISSING, match_arg
from pyimpl.values.conditions import RError, Unsupported, warn
from pyimpl.values.dispatch import PRINT, Methods
from pyimpl.values.extract import dollar
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.na import NA_REAL
from pyimpl.values.options import OPTIONS
from pyimpl.values.value import NULL, Value

ANOVA: Methods[Value] = Methods("anova")
_TESTS = ("F", "Cp", "Chisq")


@r_function("anova", package="stats", effects=PURE, ignores_call=True, classes=("aov",), plain=True)
def anova(object: Input, *others: Input, **settings: Input) -> Value:
    """Sequential F tests of one fit's terms, or of each fit against the one before it."""
    return ANOVA(as_value(object), *map(as_value, others), **settings)


@ANOVA.register("lm")
@np.errstate(all="ignore")
def _of_linear_fits(*values: Value, test: Input = MISSING) -> Value:
    if not all(value.inherits("lm") for value in values):
        raise Unsupported("anova of a linear model beside something else")
    fits = [LinearFit(value, "anova") for value in values]
    if len(fits) == 1:
        return _of_terms(fits[0])
    return _of_models(fits, "F" if test is MISSING else match_arg(test, ("F", "Chisq")))


def _table(columns: dict[str, Value], rows: list[str], subtitle: str) -> Value:
    frame = build.frame(list(columns.values()), build.character(columns), build.character(rows))
    heading = build.character(["Analysis of Variance Table\n", subtitle])
    return frame.with_attrs({"class": build.character(["anova", "data.frame"]), "heading": heading})


def _response(fit: LinearFit) -> str:
    return label_of(fit.terms.variables[0])


def _of_terms(fit: LinearFit) -> Value:
    if fit.rss < 1e-10 * fit.total(fit.fitted**2):
        warn("ANOVA F-tests on an essentially perfect fit are unreliable")
    owners = dollar(fit.value, "assign").data[fit.kept]
    effects = dollar(fit.value, "effects").data[: fit.rank]
    present = np.unique(owners[owners > 0])
    df = np.append(np.bincount(owners)[present], fit.df)
    squares = np.append(np.bincount(owners, effects**2)[present], fit.rss)
    ratios = np.append((squares / df)[:-1] / fit.variance, NA_REAL)
    columns = {
        "Df": build.integer(df),
        "Sum Sq": build.double(squares),
        "Mean Sq": build.double(squares / df),
        "F value": build.double(ratios),
        "Pr(>F)": pf(build.double(ratios), df, fit.df, lower_tail=False),
    }
    labels = fit.terms.labels
    rows = [*(labels[term - 1] for term in present), "Residuals"]
    return _table(columns, rows, f"Response: {_response(fit)}")


def _of_models(fits: list[LinearFit], test: str) -> Value:
    if len({_response(fit) for fit in fits}) > 1:
        raise Unsupported("anova of models with different responses")
    if len({len(fit.residuals) for fit in fits}) > 1:
        raise RError("models were not all fitted to the same size of dataset")
    df, rss = np.array([(fit.df, fit.rss) for fit in fits]).T
    spent, gained = (np.append(NA_REAL, x[:-1] - x[1:]) for x in (df, rss))
    largest = fits[int(df.argmin())]
    ratios = gained / spent / largest.variance
    ratios[(spent == 0) | (ratios < 0)] = NA_REAL
    numbers = {"Res.Df": df, "RSS": rss, "Df": spent, "Sum of Sq": gained}
    columns = {name: build.double(column) for name, column in numbers.items()}
    counts = build.double(np.abs(spent))
    if test == "F":
        columns["F"] = build.double(ratios)
        columns["Pr(>F)"] = pf(columns["F"], counts, largest.df, lower_tail=False)
    else:
        columns["Pr(>Chi)"] = pchisq(build.double(ratios) * counts, counts, lower_tail=False)
    rows = [str(i + 1) for i in range(len(fits))]
    titles = (
        f"Model {row:>{len(rows[-1])}}: " + "\n".join(fit.terms.formula.lines())
        for row, fit in zip(rows, fits, strict=True)
    )
    return _table(columns, rows, "\n".join(titles))


@PRINT.register("anova")
def _print(x: Value, digits: int | None = None, signif_stars: Any = True) -> str:
    names = x.attrs["names"].data
    tests = [j for j, name in enumerate(names) if name.endswith(" value") or name in _TESTS]
    sums = [j for j, name in enumerate(names) if j not in tests and not name.endswith("Df")]
    has_p = names[-1].startswith(("P(", "Pr("))
    heading = "".join(f"{line}\n" for line in x.attrs.get("heading", NULL).data)
    return heading + coefficient_table(
        with_row_names(as_matrix(x), x),
        max(OPTIONS.digits - 2, 3) if digits is None else digits,
        (),
        tests,
        has_p,
        sums[: len(sums) - has_p],
        signif_stars,
        na="",
    )
