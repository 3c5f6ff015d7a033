"""`rda`: principal components, plain, constrained or partial.

The method is that of Legendre and Legendre (2012), Numerical Ecology, section 11.1. The fields of
the result follow vegan's help page `?cca.object`, and what vegan returns.
"""

from typing import Annotated

import numpy as np

from pyimpl.base.linalg.scale import column_note, floating, non_numeric_note
from pyimpl.base.linalg.scale import scale as standardised
from pyimpl.base.linalg.svd import finite_cells
from pyimpl.base.vectors.as_matrix import as_matrix
from pyimpl.kernels import qr
from pyimpl.kernels.redundancy import Axes, constrained_axes, principal_axes
from pyimpl.kernels.rows import one_blas_thread
from pyimpl.language.literals import deparse_value
from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.roles import Masked, OwnCall
from pyimpl.runtime.traits import PURE
from pyimpl.stats.models.fit_call import fit_call
from pyimpl.stats.models.formula import is_formula
from pyimpl.stats.multivariate.prcomp import component_names
from pyimpl.values import build
from pyimpl.values.arguments import MISSING, condition, is_absent
from pyimpl.values.conditions import RError, inform
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.na import Array
from pyimpl.values.options import OPTIONS
from pyimpl.values.structure import axis_labels, shaped
from pyimpl.values.value import NULL, Value
from pyimpl.vegan.rda_model import Model, Predictors, model_of_formula, predictors_of
from pyimpl.vegan.rda_text import OVERFITTED, aliasing_note, wrapped

# A centroid within this squared distance of the origin is left out, as a condition's would be.
# As the middle one of three groups nears the mean, vegan drops its centroid at exactly this.
_AT_ORIGIN = 1e-4


@r_function("rda", package="vegan", effects=PURE, plain=True)
def rda(
    X: Input = MISSING,
    Y: Input = None,
    Z: Input = None,
    scale: Input = False,
    *,
    formula: Input = MISSING,
    data: Input = None,
    na_action: Input = "na.fail",
    subset: Annotated[Input, Masked(("data", "Y"), after_formula=True)] = None,
    call: OwnCall = None,
) -> Value:
    """Redundancy analysis of the table `X` on the constraints `Y`, given the conditions `Z`.

    With a formula, such as `r.formula("dune ~ A1 + Condition(Use)", dune=dune)`, the second
    argument is `data`. The axes come from LAPACK's `dgesdd`. Their signs are R's on small
    tables; on large ones rounding chooses some.

    >>> print(rda([[1, 2], [2, 1], [4, 7], [7, 3]], [1, 2, 3, 4]).CCA.eig)
        RDA1
    8.016667
    """
    if formula is not MISSING:
        X, Y, Z = formula, None if X is MISSING else X, Y
    if X is MISSING:
        raise RError('argument "X" is missing, with no default')
    if is_formula(X):
        model = model_of_formula(X, data if is_absent(Y) else Y, na_action, subset)
        scale = scale if is_absent(Z) else Z
        text = fit_call(call, f"rda(formula = {model.formula}, data = data)").text
        # vegan keeps the formula with its dot written out.
        stored = fit_call(
            None, text.replace(model.formula, deparse_value(model.fields["terms"]), 1)
        )
    elif is_absent(data) and is_absent(subset) and isinstance(na_action, str):
        model = Model(as_value(X), predictors_of(Y), predictors_of(Z), {})
        given = (
            f"{name} = {name}" for name, x in zip("XYZ", (X, Y, Z), strict=True) if not is_absent(x)
        )
        stored = fit_call(call, f"rda({', '.join(given)})")
    else:
        raise TypeError("rda takes `data`, `subset` and `na_action` only with a formula")
    text = stored.text.removeprefix("vegan::")
    return _fit(model, condition(scale), fit_call(None if is_absent(call) else text, text))


def _fit(model: Model, scale: bool, call: Value) -> Value:
    table = _initial_table(model.response, scale)
    if model.formula:
        # Here vegan's made-up names for the species are on the centres and scales too.
        names = {"names": axis_labels(table, 1)}
        keys = table.attrs.keys() & {"scaled:center", "scaled:scale"}
        table = table.with_attrs({key: table.attrs[key].with_attrs(names) for key in keys})
    cells: Array = shaped(table)
    sites, species = axis_labels(table, 0), axis_labels(table, 1)
    variances = np.einsum("ij,ij->j", cells, cells)
    partial: dict[str, Value] = {}
    constrained: dict[str, Value] = {}
    if model.conditions is not None:
        partial, cells = _partial_stage(cells, model.conditions)
    if model.constraints is not None:
        constrained, cells = _constrained_stage(cells, model, partial, sites, species)
    residual = principal_axes(cells)
    if len(residual.eig) == 0:
        _message(OVERFITTED)
    unconstrained = _axes_fields(residual, "PC", sites, species) | _size_fields(residual)
    fit = {
        "colsum": build.double(np.sqrt(variances)).with_attrs({"names": species}),
        "tot.chi": build.double(variances.sum()),
        "Ybar": table,
        "method": build.character("rda"),
        "call": call,
        "pCCA": build.record(partial) if partial else NULL,
        "CCA": build.record(constrained) if constrained else NULL,
        "CA": build.record(unconstrained),
        "inertia": build.character("correlations" if scale else "variance"),
        "regularization": build.character("this is a vegan::rda result object"),
    }
    if model.formula and not constrained:
        del fit["CCA"]
    return build.record(fit | model.fields, "rda", "cca")


def _message(text: str) -> None:
    inform("\n" + wrapped(text, OPTIONS.width))


def _initial_table(response: Value, scale: bool) -> Value:
    """Centred, and divided so that its sum of squares is the total variance."""
    if response.inherits("dist"):
        raise RError("function cannot be used with (dis)similarities")
    table = standardised(response, True, scale)
    with np.errstate(all="ignore"):
        cells = floating(table) / np.sqrt(len(shaped(table)) - 1)
    if scale:
        cells[:, table.attrs["scaled:scale"].data == 0] = 0
    finite_cells(Value("double", cells.ravel(order="F"), table.attrs))
    sites = axis_labels(table, 0)
    names = build.dimnames(
        _labels(sites, "", cells.shape[0]), _labels(axis_labels(table, 1), "spe", cells.shape[1])
    )
    scaled = Value("double", cells.ravel(order="F"), table.attrs)
    return scaled.with_attrs({"dimnames": names, "METHOD": build.character("PCA")})


def _labels(known: Value | None, prefix: str, count: int) -> Value:
    return component_names(prefix, count) if known is None else known


def _axes_fields(
    axes: Axes, prefix: str, sites: Value | None, species: Value | None
) -> dict[str, Value]:
    names = component_names(prefix, len(axes.eig)) if len(axes.eig) else None
    return {
        "eig": build.double(axes.eig).with_attrs({"names": names}),
        "poseig": NULL,
        "u": build.from_array(axes.u, *((sites, names) if names is not None else ())),
        "v": build.from_array(axes.v, *((species, names) if names is not None else ())),
    }


def _size_fields(axes: Axes) -> dict[str, Value]:
    return {"rank": build.integer(len(axes.eig)), "tot.chi": build.double(axes.eig.sum())}


def _column_names(matrix: Value) -> list[str]:
    labels = axis_labels(matrix, 1)
    return [""] * shaped(matrix).shape[1] if labels is None else list(labels.data)


def _centred(rows: int, *given: Predictors) -> Value:
    """The predictors side by side, centred."""
    matrices = [as_matrix(predictors.matrix) for predictors in given]
    for matrix, predictors in zip(matrices, given, strict=True):
        if len(shaped(matrix)) != rows:
            kind = "constraints" if predictors is given[-1] else "conditions"
            note = f"The table has {rows} rows and the {kind} {len(shaped(matrix))}."
            raise RError("dependent data and constraints must have the same number of rows", note)
        if matrix.type in ("character", "list"):
            raise RError("'x' must be numeric or complex", non_numeric_note(predictors.matrix))
    sites = next((labels for m in matrices if (labels := axis_labels(m, 0)) is not None), None)
    names = None
    if any(axis_labels(matrix, 1) is not None for matrix in matrices):
        names = build.character(name for matrix in matrices for name in _column_names(matrix))
    joined = build.from_array(np.hstack([floating(m) for m in matrices]), sites, names)
    if not (finite := np.isfinite(shaped(joined))).all():
        note = column_note(joined, ~finite.all(axis=0), "Infinite or missing values")
        raise RError("NA/NaN/Inf in foreign function call (arg 1)", note)
    return standardised(joined, True, False)


def _part(x: Value | None, positions: Array) -> Value | None:
    if x is None:
        return None
    return Value(x.type, x.data[positions]).with_attrs(
        {"names": _part(x.attrs.get("names"), positions)}
    )


def _qr_field(decomposition: qr.QR, predictors: Value) -> Value:
    names = _part(axis_labels(predictors, 1), decomposition.pivot)
    factors = build.from_array(decomposition.qr, axis_labels(predictors, 0), names)
    fields = {
        "qr": factors.with_attrs(
            {key: predictors.attrs.get(key) for key in ("assign", "scaled:center")}
        ),
        "rank": build.integer(decomposition.rank),
        "qraux": build.double(decomposition.qraux),
        "pivot": build.integer(decomposition.pivot + 1),
    }
    return build.record(fields, "qr")


def _partial_stage(cells: Array, conditions: Predictors) -> tuple[dict[str, Value], Array]:
    predictors = _centred(len(cells), conditions)
    decomposition = qr.decompose(shaped(predictors))
    fields = {
        "rank": build.integer(decomposition.rank),
        "tot.chi": build.double(np.square(decomposition.qty(cells)[: decomposition.rank]).sum()),
        "QR": _qr_field(decomposition, predictors),
        "envcentre": predictors.attrs["scaled:center"],
    }
    return fields, decomposition.residuals(cells)


def _constrained_stage(
    cells: Array,
    model: Model,
    partial: dict[str, Value],
    sites: Value | None,
    species: Value | None,
) -> tuple[dict[str, Value], Array]:
    given = [part for part in (model.conditions, model.constraints) if part is not None]
    predictors = _centred(len(cells), *given)
    with one_blas_thread():
        decomposition = qr.decompose(shaped(predictors))
    if model.formula and not partial:
        predictors = predictors.with_attrs({"assign": given[-1].assign})
    pivot, rank, names = decomposition.pivot, decomposition.rank, axis_labels(predictors, 1)
    alias: Value = NULL
    if rank < len(pivot):
        alias = NULL if names is None else build.character(names.data[pivot[rank:]])
        _message(aliasing_note(alias))
    first = len(partial["envcentre"]) if partial else 0
    kept = pivot[:rank][pivot[:rank] >= first]
    if len(kept) == 0:
        zero = build.double(0)
        return {"rank": zero, "tot.chi": zero, "qrank": zero, "alias": alias}, cells
    axes, residuals = constrained_axes(cells, decomposition)
    axis_names = component_names("RDA", len(axes.eig))
    constraints = shaped(predictors)[:, kept]
    correlations = (constraints / np.linalg.norm(constraints, axis=0)).T @ axes.u
    centres = _part(predictors.attrs["scaled:center"], np.arange(first, len(pivot)))
    own_names = axis_labels(as_matrix(given[-1].matrix), 1)
    fields = _axes_fields(axes, "RDA", sites, species) | {
        "wa": build.from_array(cells @ (axes.v / np.sqrt(axes.eig)), sites, axis_names),
        "alias": alias,
        "biplot": build.from_array(correlations, _part(names, kept), axis_names),
        "rank": build.integer(len(axes.eig)),
        "qrank": build.integer(len(kept)),
        "tot.chi": build.double(axes.eig.sum()),
        "QR": _qr_field(decomposition, predictors),
        "envcentre": as_value(centres).with_attrs({"names": own_names}),
    }
    centroids = {
        f"{name}{level}": mean
        for name, factor in given[-1].factors.items()
        for code, level in enumerate(factor.attrs["levels"].data, start=1)
        if (members := factor.data == code).any()
        and np.square(mean := axes.u[members].mean(axis=0)).sum() > _AT_ORIGIN
    }
    # Levels of two factors that cover the same rows give one centroid, under the first name.
    first_names = {mean.tobytes(): name for name, mean in reversed(centroids.items())}
    centroids = {name: mean for name, mean in centroids.items() if name in first_names.values()}
    if centroids:
        means = np.array(list(centroids.values()))
        fields["centroids"] = build.from_array(means, build.character(centroids), axis_names)
    return fields, residuals
