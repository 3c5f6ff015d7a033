"""`lm`: least squares for a formula."""

from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np

from pyimpl.base.linalg.qr import Factored, with_column_order
from pyimpl.kernels import qr as kernel
from pyimpl.kernels.sums import column_sums
from pyimpl.language.code import code_lines
from pyimpl.language.tree import symbol
from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.operators import extract
from pyimpl.runtime.roles import InData, OwnCall
from pyimpl.runtime.traits import PURE, has_fields
from pyimpl.stats.models.coefficient_table import formatted
from pyimpl.stats.models.fit_call import fit_call
from pyimpl.stats.models.formula import make_formula, with_variables
from pyimpl.stats.models.formula_terms import Terms
from pyimpl.stats.models.model_frame import columns_of, frame_of, read_model
from pyimpl.stats.models.model_matrix import as_model_factor, design
from pyimpl.values import build
from pyimpl.values.arguments import MISSING, condition, is_absent
from pyimpl.values.coerce import coerce
from pyimpl.values.conditions import RError, Unsupported
from pyimpl.values.dispatch import PRINT
from pyimpl.values.extract import dollar
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.na import NA_REAL, Array
from pyimpl.values.options import OPTIONS
from pyimpl.values.structure import axis_labels, field, is_numeric, shaped
from pyimpl.values.value import Value

_TOLERANCE = 1e-7
_WEIGHTS = "(weights)"


def labelled(numbers: Array, rows: Value | None, columns: Value | None = None) -> Value:
    """A named vector or a matrix."""
    if numbers.ndim == 1:
        return build.double(numbers).with_attrs({"names": rows})
    return build.from_array(numbers, rows, columns)


@r_function(
    "lm",
    package="stats",
    refused=("method", "model", "qr", "contrasts", "offset"),
    effects=PURE,
    result=has_fields(
        "coefficients residuals effects rank fitted.values assign qr df.residual call terms model",
        "weights na.action contrasts xlevels x y",
    ),
    plain=True,
)
def lm(
    formula: Input = None,
    data: Input = None,
    subset: InData = None,
    weights: InData = None,
    na_action: Input = MISSING,
    *,
    x: Input = False,
    y: Input = False,
    singular_ok: Input = True,
    call: OwnCall = None,
) -> Value:
    """A linear model, by `dgeqrf` with R's rank: a column that earlier ones explain gets NA.

    `subset` and `weights` are values, with one element for each row of `data`.

    >>> lm("y ~ x", {"y": [1, 3, 2, 6], "x": [1, 2, 3, 4]}).coefficients.data.round(6)
    array([-0.5,  1.4])
    """
    if is_absent(formula) or (as_value(formula).inherits("data.frame") and is_absent(data)):
        data = formula if is_absent(data) else data
        if not as_value(data).inherits("data.frame"):
            raise RError('argument "formula" is missing, with no default')
        formula = f"`{next(iter(columns_of(as_value(data))))}` ~ ."
    terms, table = read_model(formula, data)
    if terms.calls_of("offset"):
        raise Unsupported("an offset in a linear model")
    frame = _weighted_frame(terms, weights, table, subset, na_action)
    variables = columns_of(frame)
    matrix = design(terms, frame)
    response = _response(terms, frame, axis_labels(matrix, 0))
    fit = _fit(matrix, response, variables.get(_WEIGHTS))
    if fit["rank"].data[0] < shaped(matrix).shape[1] and not condition(singular_ok):
        raise RError("singular fit encountered")
    levels = {
        name: factor.attrs["levels"]
        for name, column in list(variables.items())[1:]
        if column.type != "logical" and (factor := as_model_factor(column)) is not None
    }
    rest = {
        "na.action": frame.attrs.get("na.action"),
        "contrasts": matrix.attrs.get("contrasts"),
        "xlevels": build.record(levels) if len(terms.variables) > 1 else None,
        "call": fit_call(call, f"lm(formula = {terms.formula.text})"),
        "terms": frame.attrs["terms"],
        "model": frame,
        "x": matrix if condition(x) else None,
        "y": response if condition(y) else None,
    }
    fit |= {name: item for name, item in rest.items() if item is not None}
    return build.record(fit, *(("mlm", "lm") if response.dim else ("lm",)))


def _weighted_frame(
    terms: Terms, weights: Input, table: Value, subset: Input, na_action: Input
) -> Value:
    """The weights are a column of the model frame, and no variable of its terms."""
    if is_absent(weights):
        return frame_of(terms, table, subset, na_action, True)
    env = with_variables(terms.formula.env, {_WEIGHTS: weights})
    formula = make_formula(terms.formula.tree, env, "terms")
    widened = replace(terms, formula=formula, variables=(*terms.variables, symbol(_WEIGHTS)))
    frame = frame_of(widened, table, subset, na_action, True)
    noted = frame.attrs["terms"].attrs
    predvars = extract(noted["predvars"], -len(widened.variables) - 1)
    own = terms.formula.with_attrs({"predvars": predvars, "dataClasses": noted["dataClasses"]})
    return frame.with_attrs({"terms": own})


def _response(terms: Terms, frame: Value, rows: Value | None) -> Value:
    if not terms.has_response:
        raise RError("incompatible dimensions", "The formula has no response.")
    column = frame.data[0]
    if column.inherits("factor") or column.type == "complex":
        raise Unsupported("a response that is a factor or complex")
    cells = shaped(coerce(column, "double"))
    if cells.ndim == 2 and cells.shape[1] > 1:
        return _like(column, labelled(cells, rows, axis_labels(column, 1)))
    return _like(column, labelled(cells.ravel(), rows))


def _like(response: Value, x: Value) -> Value:
    """With the response's own attributes, such as those that `scale` leaves."""
    if set(response.classes) - {"AsIs"}:
        raise Unsupported(f"a response of class {response.classes[0]}")
    skipped = ("names", "dim", "dimnames", "class")
    return x.with_attrs({name: a for name, a in response.attrs.items() if name not in skipped})


def _fit(matrix: Value, response: Value, weights: Value | None) -> dict[str, Value]:
    x, y = shaped(matrix), shaped(response)
    if len(x) == 0:
        raise RError("0 (non-NA) cases")
    used: Any = slice(None)
    roots: Any = 1.0
    stored, scaled_x, scaled_y = matrix, x, y
    rows, names = axis_labels(matrix, 0), axis_labels(matrix, 1)
    if weights is not None:
        if not is_numeric(weights):
            raise RError("'weights' must be a numeric vector")
        weights = Value(weights.type, weights.data)
        if not ((amounts := coerce(weights, "double").data) >= 0).all():
            raise RError("missing or negative weights not allowed")
        used = amounts > 0
        roots = np.sqrt(amounts[used])
        scaled_x, scaled_y = x[used] * roots[:, None], (y[used].T * roots).T
        if rows is not None and not used.all():
            stored = build.from_array(scaled_x, build.character(rows.data[used]), names)
    if names is None or scaled_x.size == 0:
        raise Unsupported("a linear model with no coefficients or no positive weight")
    for name, cells in (("x", scaled_x), ("y", scaled_y)):
        if not np.isfinite(cells).all():
            raise RError(f"NA/NaN/Inf in '{name}'")
    qr = kernel.decompose(scaled_x, _TOLERANCE)
    kept, effects = qr.pivot[: qr.rank], qr.qty(scaled_y)
    coefficients = np.full((x.shape[1], *y.shape[1:]), NA_REAL)
    coefficients[kept] = kernel.solve_triangle(qr.qr[: qr.rank, : qr.rank], effects[: qr.rank])
    unexplained = effects.copy()
    unexplained[: qr.rank] = 0
    residuals = np.empty_like(y) if weights is None else y - x[:, kept] @ coefficients[kept]
    residuals[used] = (qr.qy(unexplained).T / roots).T
    responses = axis_labels(response, 1) if response.dim else None
    effect_names = build.character([*names.data[kept], *[""] * (len(effects) - qr.rank)])
    decomposition = {
        "qr": with_column_order(Value("double", qr.qr.ravel("F"), stored.attrs), qr.pivot),
        "qraux": build.double(qr.qraux),
        "pivot": build.integer(qr.pivot + 1),
        "tol": build.double(_TOLERANCE),
        "rank": build.integer(qr.rank),
    }
    fitted = {"fitted.values": _like(response, labelled(y - residuals, rows, responses))}
    return {
        "coefficients": labelled(coefficients, names, responses),
        "residuals": _like(response, labelled(residuals, rows, responses)),
        **({} if weights is None else fitted),
        "effects": _like(response, labelled(effects, effect_names, responses)),
        **({} if weights is None else {"weights": weights}),
        "rank": build.integer(qr.rank),
        **fitted,
        "assign": matrix.attrs["assign"],
        "qr": build.record(decomposition, "qr"),
        "df.residual": build.integer(len(effects) - qr.rank),
    }


class LinearFit:
    """R's value of class "lm" with one response, read. `kept` columns have a coefficient."""

    def __init__(self, fit: Value, purpose: str) -> None:
        if fit.inherits("mlm") or fit.inherits("glm") or field(fit, "offset") is not None:
            raise Unsupported(f"{purpose} of a fit with several responses, a link or an offset")
        self.value = fit
        self.qr = Factored(dollar(fit, "qr")).parts
        self.rank, self.kept = self.qr.rank, self.qr.pivot[: self.qr.rank]
        self.coefficients = dollar(fit, "coefficients").data
        self.names = dollar(fit, "coefficients").attrs["names"]
        self.residuals = dollar(fit, "residuals").data
        self.fitted = dollar(fit, "fitted.values").data
        self.df = int(dollar(fit, "df.residual").data[0])
        given = field(fit, "weights")
        self.is_weighted = given is not None
        self.weights = np.ones(len(self.fitted)) if given is None else coerce(given, "double").data
        self.rss = self.total(self.residuals**2)
        self.variance = self.rss / self.df if self.df else np.float64(np.nan)

    def total(self, x: Array) -> np.float64:
        """The weighted sum."""
        return np.float64(column_sums(self.weights * x))

    @cached_property
    def terms(self) -> Terms:
        return read_model(self.value, None)[0]

    @cached_property
    def inverse_root(self) -> Array:
        return kernel.solve_triangle(self.qr.qr[: self.rank, : self.rank], np.eye(self.rank))

    @cached_property
    def unscaled(self) -> Array:
        """The inverse of X'WX for the kept columns."""
        product: Array = self.inverse_root @ self.inverse_root.T
        return product


def call_heading(fit: Value) -> str:
    lines = code_lines(dollar(fit, "call"))
    return "\nCall:\n" + "\n".join(lines) + "\n\n"


@PRINT.register("lm")
def _print(fit: Value, digits: int | None = None) -> str:
    digits = OPTIONS.short_digits if digits is None else digits
    coefficients = dollar(fit, "coefficients")
    texts = Value("character", formatted(coefficients.data, digits), coefficients.attrs)
    return f"{call_heading(fit)}Coefficients:\n{PRINT(texts, print_gap=2, quote=False)}\n"
