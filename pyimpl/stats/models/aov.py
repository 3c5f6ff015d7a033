"""`aov` and `manova`, with one error stratum."""

import numpy as np

from pyimpl.base.frames.summary import SUMMARY
from pyimpl.language.code import code_lines
from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.roles import OwnCall
from pyimpl.runtime.traits import PURE
from pyimpl.stats.distributions.continuous import pf
from pyimpl.stats.models.anova import anova
from pyimpl.stats.models.coefficient_table import formatted, zapped
from pyimpl.stats.models.fit_call import fit_call
from pyimpl.stats.models.lm import labelled, lm
from pyimpl.stats.models.model_frame import read_model
from pyimpl.values import build
from pyimpl.values.arguments import match_arg
from pyimpl.values.coerce import coerce
from pyimpl.values.conditions import RError, Unsupported
from pyimpl.values.dispatch import PRINT
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.na import NA_REAL, Array
from pyimpl.values.options import OPTIONS
from pyimpl.values.structure import axis_labels, field, shaped
from pyimpl.values.value import Value

_TESTS = ("Pillai", "Wilks", "Hotelling-Lawley", "Roy")


@r_function("aov", package="stats", refused=("projections", "qr", "contrasts"), effects=PURE)
def aov(formula: Input, data: Input = None, *, call: OwnCall = None) -> Value:
    """A linear model that prints and sums up as an analysis of variance."""
    fit = lm(formula, data, call=fit_call(call, "aov()"))
    classes = [*["maov"] * fit.inherits("mlm"), "aov", *fit.classes]
    return fit.with_attrs({"class": build.character(classes)})


@r_function("manova", package="stats", effects=PURE)
def manova(formula: Input, data: Input = None, *, call: OwnCall = None) -> Value:
    """`aov` of several responses, whose `summary` tests them together."""
    fit = aov(formula, data, call=fit_call(call, "manova()"))
    if not fit.inherits("mlm"):
        raise RError("need multiple responses")
    return fit.with_attrs({"class": build.character(["manova", *fit.classes])})


def _products(fit: Value) -> dict[str, tuple[int, Array]]:
    """The degrees of freedom, and sums of squares and products, of each term and the residuals."""
    rank, df = int(fit["rank"]), int(fit["df.residual"])
    if not df or rank < len(fit["assign"]) or field(fit, "na.action") is not None:
        raise Unsupported("this of an aov with missing values, aliased terms or no residuals")
    effects = shaped(fit["effects"]).reshape(rank + df, -1)
    owners, labels = fit["assign"].data, read_model(fit, None)[0].labels
    parts = {label: effects[:rank][owners == k + 1] for k, label in enumerate(labels)}
    parts["Residuals"] = shaped(fit["residuals"]).reshape(rank + df, -1)
    counts = [*(len(part) for part in list(parts.values())[:-1]), df]
    return {name: (n, x.T @ x) for n, (name, x) in zip(counts, parts.items(), strict=True)}


@PRINT.register("aov")
def _print(x: Value) -> str:
    products, digits = _products(x), OPTIONS.digits
    squares = np.array([square.diagonal() for _, square in products.values()]).T
    responses = (
        axis_labels(x["coefficients"], 1)
        if x.inherits("mlm")
        else build.character("Sum of Squares")
    )
    if responses is None or not all(responses.data) or len(products) < 2:
        raise Unsupported("printing an aov with unnamed responses or no terms")
    texts = np.array(formatted(zapped(squares.ravel(), digits), digits), object).reshape(
        squares.shape
    )
    cells = np.vstack([texts, np.array([str(df) for df, _ in products.values()], object)])
    rows = build.character([*responses.data, "Deg. of Freedom"])
    table = PRINT(build.from_array(cells, rows, build.character(products)), quote=False, right=True)
    errors = [formatted(np.sqrt(ss / int(x["df.residual"])), digits)[0] for ss in squares[:, -1]]
    rank = int(x["rank"])
    triangle = np.abs(shaped(x["qr"]["qr"])[:rank, :rank])
    is_balanced = np.triu(triangle, 1).sum() / triangle.trace() <= 2**-26
    call = "\n".join(code_lines(x["call"]))
    return (
        f"Call:\n   {call}\n\nTerms:\n{table}\n"
        f"Residual standard error{'s' * (len(errors) > 1)}: {' '.join(errors)}\n"
        f"Estimated effects {'are balanced' if is_balanced else 'may be unbalanced'}\n"
    )


def _table(fit: Value) -> Value:
    table = anova(fit)
    labels = table.attrs["row.names"].data
    width = max(map(len, [*labels, "(Intercept)" * read_model(fit, None)[0].intercept]))
    rows = build.character(label.ljust(width) for label in labels)
    columns = build.objects(coerce(column, "double") for column in table.data)
    return Value("list", columns, table.attrs).with_attrs({"heading": None, "row.names": rows})


def _of_response(fit: Value, column: int) -> Value:
    parts = dict(zip(fit.attrs["names"].data, fit.data, strict=True))
    for name in ("coefficients", "residuals", "effects", "fitted.values"):
        parts[name] = parts[name].r[:, column + 1]
    return build.record(parts, "lm")


@r_function(
    "summary.aov",
    package="stats",
    refused=("intercept", "split", "expand.split", "keep.zero.df"),
    effects=PURE,
)
def summary_aov(object: Input) -> Value:
    """The analysis of variance of each response."""
    fit, classes = as_value(object), {"class": build.character(["summary.aov", "listof"])}
    if not fit.inherits("lm") or field(fit, "na.action") is not None:
        raise Unsupported("summary.aov of anything but a linear model with no missing values")
    if not fit.inherits("mlm"):
        return build.list_of([_table(fit)]).with_attrs(classes)
    count, names = shaped(fit["coefficients"]).shape[1], axis_labels(fit["coefficients"], 1)
    titles = (f" Response {(names is not None and names.data[j]) or j + 1}" for j in range(count))
    return build.list_of((_table(_of_response(fit, j)) for j in range(count)), titles).with_attrs(
        classes
    )


SUMMARY.register("aov")(summary_aov)


@PRINT.register("summary.aov")
def _print_summary(x: Value, digits: int | None = None) -> str:
    if len(x) == 1:
        return PRINT(x.data[0], digits=OPTIONS.short_digits if digits is None else digits)
    tables = zip(x.attrs["names"].data, x.data, strict=True)
    return "".join(f"{title} :\n{PRINT(table)}\n" for title, table in tables)


def _approximate_f(test: str, roots: Array, q: int, df: int) -> list[float]:
    """The statistic, its F, and that's degrees of freedom (Rencher, 2002, section 6.1)."""
    p = len(roots)
    below: float
    s, larger = min(p, q), max(p, q)
    if test == "Pillai":
        statistic = (roots / (1 + roots)).sum()
        ratio, above, below = statistic / (s - statistic), s * larger, s * (df - p + s)
    elif test == "Wilks":
        statistic = (1 / (1 + roots)).prod()
        t = np.sqrt((p * p * q * q - 4) / (p * p + q * q - 5)) if p * p + q * q > 5 else 1
        ratio, above = statistic ** (-1 / t) - 1, p * q
        below = (df - (p - q + 1) / 2) * t - (p * q - 2) / 2
    elif test == "Roy":
        statistic = ratio = roots.max()
        above, below = larger, df - larger + q
    else:
        statistic = roots.sum()
        ratio, above, below = statistic / s, s * larger, s * (df - p - 1) + 2
    return [statistic, ratio * below / above, above, below]


@SUMMARY.register("manova")
def _summary_of_several(fit: Value, test: Input = "Pillai") -> Value:
    name, products = match_arg(test, _TESTS), _products(fit)
    *terms, (df, error) = products.values()
    totals = sum(square for _, square in terms) + error
    scaling = np.outer(*[1 / np.sqrt(totals.diagonal())] * 2)
    if (rank := np.linalg.matrix_rank(error * scaling, rtol=1e-7)) < len(error):
        raise RError(f"residuals have rank {rank} < {len(error)}")
    roots = np.array(
        [np.linalg.eigvals(np.linalg.solve(error * scaling, h * scaling)).real for _, h in terms]
    )
    roots = np.take_along_axis(roots, np.argsort(-np.abs(roots), axis=1), axis=1)
    rows = []
    for (q, _), each in zip(terms, roots, strict=True):
        found = _approximate_f(name, each, q, df)
        rows.append([q, *found, pf(found[1], found[2], found[3], lower_tail=False).data[0]])
    titles = build.character(["Df", name, "approx F", "num Df", "den Df", "Pr(>F)"])
    labels, responses = build.character(products), axis_labels(fit["coefficients"], 1)
    fields = {
        "row.names": labels,
        "SS": build.record(
            {k: labelled(x, responses, responses) for k, (_, x) in products.items()}
        ),
        "Eigenvalues": labelled(roots, build.character(labels.data[:-1]), None),
        "stats": labelled(np.array([*rows, [df, *[NA_REAL] * 5]]), labels, titles),
    }
    return build.record(fields, "summary.manova")


@PRINT.register("summary.manova")
def _print_tests(x: Value, digits: int | None = None) -> str:
    rows, titles = x["stats"].attrs["dimnames"].data
    table = build.frame([build.double(column) for column in shaped(x["stats"]).T], titles, rows)
    return PRINT(
        table.with_attrs({"class": build.character(["anova", "data.frame"])}), digits=digits
    )
