"""Fisher's linear discriminant analysis, as in Ripley (1996), section 3.1."""

from dataclasses import replace
from typing import Annotated

import numpy as np

from pyimpl.base.apply.counting import max_col
from pyimpl.base.vectors.as_matrix import as_matrix
from pyimpl.kernels.rounding import round_to
from pyimpl.language.code import Language, argument_texts
from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.evaluator import evaluate
from pyimpl.runtime.roles import CallText, Masked
from pyimpl.runtime.traits import PURE, has_fields
from pyimpl.stats.models.fit_call import fit_call
from pyimpl.stats.models.formula import is_formula
from pyimpl.stats.models.formula_components import refuse_without_formula
from pyimpl.stats.models.formula_terms import Terms
from pyimpl.stats.models.lm import labelled
from pyimpl.stats.models.lm_predict import without_response
from pyimpl.stats.models.model_frame import frame_of, read_model
from pyimpl.stats.models.model_matrix import design
from pyimpl.stats.models.predict import PREDICT
from pyimpl.values import build
from pyimpl.values.arguments import MISSING, condition, is_absent, number, whole
from pyimpl.values.coerce import coerce
from pyimpl.values.conditions import RError, Unsupported, warn
from pyimpl.values.dispatch import PRINT
from pyimpl.values.factors import as_factor
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.na import Array
from pyimpl.values.structure import axis_labels, field, is_numeric, shaped
from pyimpl.values.value import Value

_OTHERS = "..."


def _call_text(arguments: list[tuple[str, str]]) -> str:
    return f"lda({', '.join(f'{tag} = {code}' if tag else code for tag, code in arguments)})"


def _kept_call(call: Input, *parameters: str) -> Value:
    """The leading arguments carry the names that they have in R's method."""
    given = [
        ("" if tag == "x" else tag, code) for tag, code in argument_texts(fit_call(call, "lda()"))
    ]
    if "grouping" not in parameters:
        given = [("" if tag == "grouping" else tag, code) for tag, code in given]
    free = iter(name for name in parameters if name not in dict(given))
    tagged = [(tag or next(free, ""), code) for tag, code in given]
    order = [*parameters, _OTHERS, "subset"]
    tagged.sort(key=lambda pair: order.index(pair[0] if pair[0] in order else _OTHERS))
    env = call.env if isinstance(call, Language) else None
    return Language("language", _call_text(tagged), env=env)


def _predictors(terms: Terms, frame: Value) -> Value:
    if not all(map(is_numeric, frame.data[terms.has_response :])):
        raise Unsupported("lda with a predictor that is not numeric")
    return design(replace(terms, intercept=False), frame)


@r_function(
    "lda",
    package="MASS",
    refused=("method", "nu"),
    effects=PURE,
    result=has_fields("prior counts means scaling lev svd N call", "terms xlevels na.action", "CV"),
    unused="ignored",
)
def lda(
    x: Input = MISSING,
    grouping: Input = None,
    prior: Input = None,
    tol: Input = 1e-4,
    *,
    CV: Input = False,
    formula: Input = MISSING,
    data: Input = None,
    subset: Annotated[Input, Masked(("data", "grouping"), after_formula=True)] = None,
    call: Annotated[Input, CallText(evaluated=True)] = None,
) -> Value:
    """Sphere the groups, then take the principal axes of their means, both by `dgesdd`.

    `x` may be a formula such as "group ~ .", with `data` second.

    >>> lda([[1], [2], [4], [5]], ["a", "a", "b", "b"]).svd.data.round(4)
    array([4.2426])
    """
    limit = number(tol, "tol")
    if formula is MISSING and not is_formula(x):
        refuse_without_formula("lda", data is None, subset is None)
        cases, groups = as_matrix(x), as_value(grouping)
        names = ("x",) if as_value(x).inherits("data.frame") else ("x", "grouping")
        rest = {"call": _kept_call(call, *names)}
    else:
        if formula is MISSING:
            formula, x = x, grouping
        terms, table = read_model(formula, x if is_absent(data) else data)
        frame = frame_of(terms, table, subset)
        cases, groups = _predictors(terms, frame), frame.data[0]
        rest = {"call": _kept_call(call, "formula", "data"), "terms": frame.attrs["terms"]}
        rest = dict(reversed(rest.items())) if condition(CV) else rest
        rest["xlevels"] = build.record({})
        if "na.action" in frame.attrs:
            rest["na.action"] = frame.attrs["na.action"]
    fit = _fit(cases, groups, prior, limit)
    if condition(CV):
        return build.record(_left_out(fit, cases, groups, limit) | rest)
    return build.record(fit | rest, "lda")


def _left_out(fit: dict[str, Value], table: Value, groups: Value, tol: float) -> dict[str, Value]:
    """Each case judged by the fit to the others, through rank-one updates (Ripley, page 100)."""
    x, means, counts = shaped(coerce(table, "double")), shaped(fit["means"]), fit["counts"].data
    if counts.min() < 2:
        raise Unsupported("cross-validation of a group of one")
    codes, df = np.unique(as_factor(groups).data, return_inverse=True)[1], len(x) - len(counts)
    sphering = _sphering(x - means[codes], df, tol, warns=False)
    offsets = (x @ sphering)[:, None, :] - means @ sphering
    own = (np.arange(len(x)), codes)
    squares, products = (offsets**2).sum(axis=2), np.einsum("ikj,ij->ik", offsets, offsets[own])
    growth = counts[codes] / (counts[codes] - 1)
    distances = squares + products**2 / (df / growth - squares[own])[:, None]
    distances[own] *= growth**2
    return _classified(
        fit["prior"], fit["lev"], distances * (df - 1) / df / 2, axis_labels(table, 0)
    )


def _classified(
    prior: Value, levels: Value, misfits: Array, rows: Value | None
) -> dict[str, Value]:
    with np.errstate(divide="ignore"):
        costs = misfits - np.log(prior.data)
    odds, names = np.exp(costs.min(axis=1, keepdims=True) - costs), prior.attrs["names"]
    posterior = labelled(odds / odds.sum(axis=1, keepdims=True), rows, names)
    codes = np.flatnonzero(np.isin(levels.data, names.data))[max_col(posterior).data - 1] + 1
    return {"class": build.factor(codes, levels), "posterior": posterior}


def _fit(table: Value, grouping: Value, given: Input, tol: float) -> dict[str, Value]:
    x, groups = shaped(coerce(table, "double")), as_factor(grouping)
    if not np.isfinite(x).all():
        raise RError("infinite, NA or NaN values in 'x'")
    if len(x) != len(groups):
        raise RError("nrow(x) and length(grouping) are different")
    if (groups.data < 1).any():
        raise Unsupported("lda with missing groups")
    levels = groups.attrs["levels"]
    counts = np.bincount(groups.data - 1, minlength=len(levels))
    prior = counts / len(x) if is_absent(given) else coerce(as_value(given), "double").data
    if (prior < 0).any() or round(prior.sum(), 5) != 1:
        raise RError("invalid 'prior'")
    if len(prior) != len(levels):
        raise RError("'prior' is of incorrect length")
    if len(empty := levels.data[counts == 0]):
        many = len(empty) > 1
        warn(f"group{'s' * many} {' '.join(empty)} {'are' if many else 'is'} empty")
    names, prior = build.character(levels.data[counts > 0]), prior[counts > 0]
    codes, counts = np.unique(groups.data, return_inverse=True)[1], counts[counts > 0]
    if not 1 < len(counts) < len(x):
        raise Unsupported("lda of one group, or of groups of one")
    means = np.array([x[codes == k].mean(axis=0) for k in range(len(counts))])
    sphering = _sphering(x - means[codes], len(x) - len(counts), tol)
    weights = np.sqrt(len(x) * prior / (len(counts) - 1))[:, None]
    _, d, vt = np.linalg.svd(weights * (means - prior @ means) @ sphering, full_matrices=False)
    if not (rank := int((d > tol * d[0]).sum())):
        raise RError("group means are numerically identical")
    axes, columns = build.character(f"LD{k + 1}" for k in range(rank)), axis_labels(table, 1)
    numbered = build.character(str(j + 1) for j in range(x.shape[1]))
    return {
        "prior": labelled(prior, names),
        "counts": build.integer(counts).with_attrs({"names": names}),
        "means": labelled(means, names, numbered if columns is None else columns),
        "scaling": labelled(sphering @ vt[:rank].T, columns, axes),
        "lev": levels,
        "svd": build.double(d[:rank]),
        "N": build.integer(len(x)),
    }


def _sphering(within: Array, df: int, tol: float, warns: bool = True) -> Array:
    spreads = within.std(axis=0, ddof=1)
    if len(flat := np.flatnonzero(spreads < tol) + 1):
        many, listed = len(flat) > 1, " ".join(f"{j:>{len(str(flat[-1]))}}" for j in flat)
        raise RError(
            f"variable{'s' * many} {listed} appear{'s' * (not many)} to be constant within groups"
        )
    _, d, vt = np.linalg.svd(within / spreads / np.sqrt(df), full_matrices=False)
    if (rank := int((d > tol).sum())) < len(spreads) and warns:
        warn("variables are collinear")
    sphering: Array = vt[:rank].T / spreads[:, None] / d[:rank]
    return sphering


def _cases(fit: Value, newdata: Value) -> Value:
    if field(fit, "terms") is not None:
        terms = without_response(read_model(fit, None)[0])
        return _predictors(terms, frame_of(terms, newdata, na_action=None))
    is_one_case = not newdata.dim and newdata.type != "list"
    table = build.from_array(newdata.data[None]) if is_one_case else as_matrix(newdata)
    if shaped(table).shape[1] != shaped(fit["means"]).shape[1]:
        raise RError("wrong number of variables")
    ours, theirs = axis_labels(table, 1), axis_labels(fit["means"], 1)
    if ours is not None and theirs is not None and (ours.data != theirs.data).any():
        warn("variable names in 'newdata' do not match those in 'object'")
    return table


def _fitted_cases(call: Value) -> Value:
    """R finds them by evaluating that part of the call again."""
    if not isinstance(call, Language) or call.env is None or call.tree.argument("subset"):
        raise Unsupported("predict of an lda without newdata, which R finds by running its call")
    source = call.tree.argument("x") or call.tree.argument("data")
    return build.list_of([]) if source is None else as_value(evaluate(source, call.env))


@PREDICT.register("lda")
def _predict(fit: Value, newdata: Value | None, dimen: Input = MISSING) -> Value:
    newdata = _fitted_cases(fit["call"]) if newdata is None else newdata
    table, prior, means = _cases(fit, newdata), fit["prior"], shaped(fit["means"])
    scaling = shaped(fit["scaling"])[:, : None if dimen is MISSING else whole(dimen, "dimen")]
    origin = prior.data @ means
    scores = (shaped(coerce(table, "double")) - origin) @ scaling
    if not np.isfinite(scores).all():
        raise Unsupported("predict of an lda for cases with missing values")
    centres = (means - origin) @ scaling
    misfits, rows = (centres**2).sum(axis=1) / 2 - scores @ centres.T, axis_labels(table, 0)
    axes = build.character(f"LD{k + 1}" for k in range(scaling.shape[1]))
    return build.record(
        _classified(prior, fit["lev"], misfits, rows) | {"x": labelled(scores, rows, axes)}
    )


@PRINT.register("lda")
def _print(x: Value, digits: int | None = None) -> str:
    given = [
        ("" if i == 0 else tag, code) for i, (tag, code) in enumerate(argument_texts(x["call"]))
    ]
    parts = {
        "Prior probabilities of groups": x["prior"],
        "Group means": x["means"],
        "Coefficients of linear discriminants": x["scaling"],
    }
    if len(squares := x["svd"].data ** 2) > 1:
        shares = round_to(squares / squares.sum(), 4)
        parts["Proportion of trace"] = labelled(shares, axis_labels(x["scaling"], 1))
    heading = "Call:\n" + "\n".join(Language("language", _call_text(given)).lines()) + "\n"
    return heading + "".join(
        f"\n{title}:\n{PRINT(part, digits=digits)}" for title, part in parts.items()
    )
