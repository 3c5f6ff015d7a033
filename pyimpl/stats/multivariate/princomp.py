"""`princomp`, with its `predict`, `summary` and `print` methods."""

from typing import Annotated, Any, NamedTuple

import numpy as np

from pyimpl.base.frames.summary import SUMMARY
from pyimpl.base.linalg import scale as scaling
from pyimpl.base.linalg.eigen import eigen
from pyimpl.base.linalg.matmult import matmul
from pyimpl.base.linalg.matrix_argument import matrix_argument
from pyimpl.base.vectors.as_matrix import as_matrix
from pyimpl.kernels.sums import column_sums
from pyimpl.language.code import code_lines
from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.roles import Masked, OwnCall
from pyimpl.runtime.traits import PURE, has_fields
from pyimpl.stats.models.fit_call import fit_call
from pyimpl.stats.models.formula import is_formula
from pyimpl.stats.models.formula_components import (
    data_among,
    fit_to_formula,
    refuse_without_formula,
)
from pyimpl.stats.models.predict import PREDICT
from pyimpl.stats.multivariate.loadings import loadings_table
from pyimpl.stats.multivariate.prcomp import IMPORTANCE, component_names, project, variance_shares
from pyimpl.values import build, indexing
from pyimpl.values.arguments import MISSING, condition, is_absent, number
from pyimpl.values.coerce import coerce
from pyimpl.values.conditions import RError, warn
from pyimpl.values.dispatch import PRINT
from pyimpl.values.extract import dollar
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.na import NA_INTEGER, NA_REAL, Array
from pyimpl.values.structure import axis_labels, field, shaped
from pyimpl.values.value import NULL, Value

# An eigenvalue may fall below zero by this much of the largest, through rounding alone.
_NEGATIVE_NOISE = 9 * float(np.finfo(np.float64).eps)


class _Moments(NamedTuple):
    """`center` is NULL and `observations` NA where only a covariance matrix is known."""

    covariance: Value
    center: Value
    observations: Value


@r_function(
    "princomp",
    package="stats",
    effects=PURE,
    result=has_fields("sdev loadings center scale n.obs scores call", "na.action"),
    unused="warned",
    plain=True,
)
def princomp(
    x: Input = MISSING,
    cor: Input = False,
    scores: Input = True,
    covmat: Input = None,
    subset: Annotated[Input, Masked(("data", "cor"), after_formula=True)] = MISSING,
    fix_sign: Input = True,
    *,
    formula: Input = MISSING,
    data: Input = None,
    na_action: Input = MISSING,
    call: OwnCall = None,
) -> Value:
    """Principal components from LAPACK's `dsyevr` on the covariance matrix, with divisor n.

    With `fix_sign`, the first variable's loadings are not negative. `x` may be a formula such
    as "~ a + log(b)", with `data` second.

    >>> print(princomp([[1, 2], [2, 1], [4, 7], [7, 3]]).sdev)
      Comp.1   Comp.2
    2.663458 1.828521
    """
    if formula is not MISSING:
        x, data = formula, data if x is MISSING else x
    if is_formula(x):
        data, (cor, scores) = data_among(data, (cor, False), (scores, True))
        stored = fit_call(call, "princomp(formula = formula, data = data)")
        return fit_to_formula(
            lambda table: princomp(table, cor, scores, covmat, fix_sign=fix_sign),
            x,
            data,
            subset,
            na_action,
            stored,
        )
    refuse_without_formula("princomp", data is None, na_action is MISSING)
    table = None if x is MISSING else as_matrix(x)
    if table is not None and subset is not MISSING:
        table = indexing.subset(table, (as_value(subset), None), drop=False)
    if not is_absent(covmat):
        moments = _given_moments(matrix_argument(covmat), table is not None)
    elif table is None:
        raise RError("argument is of length zero", "Give `x` or `covmat`.")
    else:
        moments = _moments_of(table, as_value(x))
    covariance, names = moments.covariance, axis_labels(moments.covariance, 1)
    if covariance.type not in ("integer", "double"):
        raise RError("PCA applies only to numerical variables")
    cells = shaped(coerce(covariance, "double"))
    spreads = np.ones(len(cells))
    if condition(cor) and cells.shape[0] == cells.shape[1]:
        with np.errstate(all="ignore"):
            spreads = np.sqrt(cells.diagonal())
            cells = cells / np.outer(spreads, spreads)
        if (spreads == 0).any():
            note = scaling.column_note(covariance, spreads == 0, "Constant")
            raise RError("cannot use 'cor = TRUE' with a constant variable", note)
    variances, axes = _components(cells, condition(fix_sign))
    components = component_names("Comp.", len(variances))
    loadings = build.from_array(axes, axis_labels(covariance, 0), components)
    scale = build.double(spreads).with_attrs({"names": names})
    projected: Value = NULL
    if condition(scores) and table is not None and not moments.center.is_null:
        projected = matmul(scaling.scale(table, moments.center, scale), loadings)
    fit = {
        "sdev": build.double(np.sqrt(variances)).with_attrs({"names": components}),
        "loadings": loadings.with_attrs({"class": build.character("loadings")}),
        "center": build.double([NA_REAL] * len(axes)) if moments.center.is_null else moments.center,
        "scale": scale,
        "n.obs": moments.observations,
        "scores": projected,
        "call": fit_call(call, "princomp(covmat = covmat)" if table is None else "princomp(x = x)"),
    }
    return build.record(fit, "princomp")


def _given_moments(covmat: Value, with_table: bool) -> _Moments:
    if covmat.type == "list":
        covariance, count = field(covmat, "cov"), field(covmat, "n.obs")
        if covariance is None or count is None:
            note = "It needs the elements `cov` and `n.obs`."
            raise RError("'covmat' is not a valid covariance list", note)
        return _Moments(as_matrix(covariance), dollar(covmat, "center"), count)
    if len(covmat.dim or ()) != 2:
        raise RError("'covmat' is of unknown type")
    if with_table:
        warn("both 'x' and 'covmat' were supplied: 'x' will be ignored")
    return _Moments(covmat, NULL, build.logical(NA_INTEGER))


def _moments_of(table: Value, source: Value) -> _Moments:
    n, columns = shaped(table).shape
    if n < columns:
        raise RError("'princomp' can only be used with more units than variables")
    if table.type in ("character", "list"):
        raise RError("'x' must contain finite values only", scaling.non_numeric_note(source))
    cells = scaling.floating(table)
    if not (finite := np.isfinite(cells)).all():
        note = scaling.column_note(table, ~finite.all(axis=0), "Infinite or missing values")
        raise RError("'x' must contain finite values only", note)
    if n == 1 and columns:
        raise RError("infinite or missing values in 'x'", "One row has no variance.")
    weight, names = 1 / max(n, 1), axis_labels(table, 1)
    with np.errstate(all="ignore"):
        means = column_sums(weight * cells)
        centred = (cells - means) * np.sqrt(weight)
        covariance = build.from_array(centred.T @ centred, names, names)
    center = build.vector(covariance.type, means).with_attrs({"names": names})
    return _Moments(covariance, center, build.integer(n))


def _components(covariance: Array, fix_sign: bool) -> tuple[Array, Array]:
    values, vectors = eigen(build.from_array(covariance), symmetric=True).data
    variances, axes = values.data, shaped(vectors)
    if variances[-1] < -_NEGATIVE_NOISE * variances[0]:
        raise RError("covariance matrix is not non-negative definite")
    return np.maximum(variances, 0), np.where(fix_sign & (axes[0] < 0), -axes, axes)


@PREDICT.register("princomp")
def _predict(fit: Value, newdata: Value | None) -> Value:
    if newdata is None:
        return dollar(fit, "scores")
    return project(newdata, *(dollar(fit, name) for name in ("loadings", "center", "scale")))


@SUMMARY.register("princomp")
def _summary(fit: Value, loadings: Input = False, cutoff: Input = 0.1) -> Value:
    for name, setting in (("cutoff", cutoff), ("print.loadings", loadings)):
        fit = indexing.replace_field(fit, name, as_value(setting))
    return fit.with_attrs({"class": build.character("summary.princomp")})


@PRINT.register("princomp")
def _print(fit: Value, **settings: Any) -> str:
    call = "\n".join(code_lines(dollar(fit, "call"), mark_integers=False))
    count = coerce(dollar(fit, "n.obs"), "character").data[0] or "NA"
    return (
        f"Call:\n{call}\n\nStandard deviations:\n{PRINT(dollar(fit, 'sdev'), **settings)}"
        f"\n {len(dollar(fit, 'scale'))}  variables and  {count} observations.\n"
    )


@PRINT.register("summary.princomp")
def _print_summary(
    fit: Value, digits: int = 3, loadings: Input = None, cutoff: Input = None, **settings: Any
) -> str:
    sdev = dollar(fit, "sdev")
    cells = np.array([sdev.data, *variance_shares(sdev.data)])
    table = build.from_array(cells, IMPORTANCE, sdev.attrs.get("names"))
    text = f"Importance of components:\n{PRINT(table, **settings)}"
    if condition(dollar(fit, "print.loadings") if loadings is None else loadings):
        smallest = number(dollar(fit, "cutoff") if cutoff is None else cutoff, "cutoff")
        text += loadings_table(dollar(fit, "loadings"), digits, smallest, **settings)
    return text
