"""`predict` for a linear model."""

from dataclasses import replace

import numpy as np

from pyimpl.stats.distributions.continuous import qt
from pyimpl.stats.models.formula_terms import Terms
from pyimpl.stats.models.frame_terms import data_class
from pyimpl.stats.models.lm import LinearFit, labelled
from pyimpl.stats.models.model_frame import columns_of, frame_of, read_model
from pyimpl.stats.models.model_matrix import design
from pyimpl.stats.models.na_action import padded
from pyimpl.stats.models.predict import PREDICT
from pyimpl.values import build
from pyimpl.values.arguments import condition, match_arg, number
from pyimpl.values.conditions import RError, Unsupported, warn
from pyimpl.values.extract import dollar
from pyimpl.values.from_python import Input
from pyimpl.values.na import Array
from pyimpl.values.structure import axis_labels, field, row_count, shaped
from pyimpl.values.value import Value

_ESTIMABLE = 1e-6


def without_response(terms: Terms) -> Terms:
    shifted = tuple(frozenset(i - 1 for i in term) for term in terms.terms if term != {0})
    return replace(terms, variables=terms.variables[1:], terms=shifted, has_response=False)


def _design_for(fit: Value, newdata: Value | None) -> Value:
    terms, model = read_model(fit, None)[0], dollar(fit, "model")
    if newdata is None or newdata.is_null:
        return design(terms, model)
    terms = without_response(terms)
    learns = terms.calls_of("poly") or (terms.calls_of("scale") and not terms.for_new_data)
    if learns:
        raise Unsupported("new data for a model that calls scale or poly")
    known, levels = columns_of(model), columns_of(dollar(fit, "xlevels"))
    frame = frame_of(terms, newdata, na_action=None)
    if newdata.inherits("data.frame") and (rows := row_count(newdata)) != row_count(frame):
        found = row_count(frame)
        warn(
            f"'newdata' had {rows} row{'s' * (rows != 1)} but "
            f"variable{'s' * (found != 1)} found ha{'ve' if found != 1 else 'd'} "
            f"{found} row{'s' * (found != 1)}"
        )
    for name, column in columns_of(frame).items():
        old, new = data_class(known[name]), data_class(column)
        if name in levels and new not in ("factor", "ordered", "character"):
            warn(f"variable '{name}' is not a factor")
        elif name in levels or old == new:
            continue
        raise RError(
            f'variable \'{name}\' was fitted with type "{old}" but type "{new}" was supplied'
        )
    if levels:
        frame = frame_of(terms, newdata, na_action=None, xlev=levels)
        # Whether a factor is ordered, and so how it is coded, is settled by the fit.
        columns = (
            column.with_attrs({"class": known[name].attrs.get("class", build.character("factor"))})
            if name in levels
            else column
            for name, column in columns_of(frame).items()
        )
        frame = Value("list", build.objects(columns), frame.attrs)
    return design(terms, frame)


def _doubtful_rows(fit: LinearFit, x: Array) -> Array:
    """Rows that leave the row space of the fit's design, so that dropping a column matters."""
    triangle = np.triu(fit.qr.qr[: fit.rank])
    null_space = np.linalg.qr(triangle.T, mode="complete")[0][:, fit.rank :]
    distances = np.linalg.norm(x[:, fit.qr.pivot] @ null_space, axis=1)
    return np.flatnonzero(_ESTIMABLE * np.linalg.norm(x, axis=1) <= distances)


@PREDICT.register("mlm")
def _predict_several(fit: Value, newdata: Value | None) -> Value:
    if newdata is None:
        return dollar(fit, "fitted.values")
    matrix, coefficients = _design_for(fit, newdata), dollar(fit, "coefficients")
    kept = ~np.isnan(shaped(coefficients)[:, 0])
    cells = shaped(matrix)[:, kept] @ shaped(coefficients)[kept]
    return labelled(cells, axis_labels(matrix, 0), axis_labels(coefficients, 1))


@PREDICT.register("lm")
def _predict(
    value: Value,
    newdata: Value | None,
    se_fit: Input = False,
    interval: Input = "none",
    level: Input = 0.95,
    type: Input = "response",
) -> Value:
    if match_arg(type, ("response", "terms")) == "terms":
        raise Unsupported('predict(type = "terms")')
    fit, matrix = LinearFit(value, "predict"), _design_for(value, newdata)
    is_new = newdata is not None and not newdata.is_null
    kind = match_arg(interval, ("none", "confidence", "prediction"))
    x, rows = shaped(matrix)[:, fit.kept], axis_labels(matrix, 0)
    centre = x @ fit.coefficients[fit.kept]
    found = labelled(centre, rows)
    is_deficient = fit.rank < len(fit.coefficients)
    if is_new and is_deficient and len(doubtful := _doubtful_rows(fit, shaped(matrix))):
        warn('prediction from rank-deficient fit; attr(*, "non-estim") has doubtful cases')
        names = None if rows is None else build.character(rows.data[doubtful])
        marks = build.integer(doubtful + 1).with_attrs({"names": names})
        found = found.with_attrs({"non-estim": marks})
    omitted = None if is_new else field(value, "na.action")
    if kind == "none" and not condition(se_fit):
        return padded(found, omitted)
    variances = ((x @ fit.inverse_root) ** 2).sum(axis=1) * fit.variance
    if kind != "none":
        spread = variances + (_noise(fit, is_new) if kind == "prediction" else 0)
        half = qt((1 - number(level, "level")) / 2, fit.df).data * np.sqrt(spread)
        cells = np.column_stack([centre, centre + half, centre - half])
        found = labelled(cells, rows, build.character(["fit", "lwr", "upr"]))
    if not condition(se_fit):
        return padded(found, omitted)
    is_named = (is_new or fit.is_weighted) and len(centre) > 1
    return build.record(
        {
            "fit": padded(found, omitted),
            "se.fit": padded(labelled(np.sqrt(variances), rows if is_named else None), omitted),
            "df": build.integer(fit.df),
            "residual.scale": build.double(np.sqrt(fit.variance)),
        }
    )


def _noise(fit: LinearFit, is_new: bool) -> Array | np.float64:
    """The variance of a future response about its mean."""
    if is_new:
        if fit.is_weighted:
            warn("Assuming constant prediction variance even though model fit is weighted\n")
        return fit.variance
    warn("predictions on current data refer to _future_ responses\n")
    if fit.is_weighted:
        warn("assuming prediction variance inversely proportional to weights used for fitting\n")
    with np.errstate(divide="ignore"):
        return fit.variance / fit.weights
