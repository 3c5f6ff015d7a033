"""`scores`: the coordinates of an ordination's sites, species and constraints."""

import numpy as np

from pyimpl.base.vectors.as_matrix import as_matrix
from pyimpl.kernels.qr import QR
from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.traits import PURE
from pyimpl.stats.multivariate.prcomp import component_names
from pyimpl.values import build
from pyimpl.values.arguments import MISSING, condition, match_arg, whole
from pyimpl.values.coerce import coerce
from pyimpl.values.conditions import RError, Unsupported
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.indexing import subset
from pyimpl.values.na import NA_REAL, Array
from pyimpl.values.structure import axis_labels, shaped
from pyimpl.values.value import NULL, Value
from pyimpl.vegan.eigenvals import amount, eigenvals, part

_DISPLAYS = ("sites", "species", "wa", "lc", "bp", "cn", "reg", "all")
_SCALINGS = ("none", "sites", "species", "symmetric")
_KINDS = {
    "species": ("species",),
    "sites": ("sites", "wa"),
    "constraints": ("lc",),
    "biplot": ("bp",),
    "regression": ("reg",),
    "centroids": ("cn",),
}


@r_function(
    "scores",
    package="vegan",
    refused=("tidy",),
    effects=PURE,
    ignores_call=True,
    classes=("rda",),
    plain=True,
)
def scores(
    x: Input,
    choices: Input = MISSING,
    display: Input = MISSING,
    *,
    scaling: Input = "species",
    const: Input = MISSING,
    correlation: Input = False,
    droplist: Input = True,
) -> Value:
    """The scores on the axes `choices`, which count from 1.

    For an `rda`, `display` names any of "sites", "species", "lc", "bp", "reg" and "cn", and
    `scaling` is "none", "sites", "species" or "symmetric", or 0 to 3. Other fits, which have no
    scalings, give their "sites" or "species".
    """
    fit = as_value(x)
    if not fit.inherits("rda"):
        return _of_other_fit(fit, choices, "sites" if display is MISSING else display)
    asked = ["all"] if display is MISSING else as_value(display).data
    wanted = {match_arg(name, _DISPLAYS) for name in asked}
    values = eigenvals(fit)
    axes = _axes([1, 2] if choices is MISSING else choices, len(values))
    total, rows = amount(fit, "tot.chi"), len(shaped(part(fit, "Ybar")))
    constant = build.double(((rows - 1) * total) ** 0.25) if const is MISSING else as_value(const)
    number = _scaling_number(as_value(scaling), condition(correlation))
    shares = np.sqrt(values.data[axes] / total)
    names = build.character(values.attrs.get("names", NULL).data[axes])
    found = {}
    for kind, spellings in _KINDS.items():
        if wanted & {"all", *spellings} and (unscaled := _unscaled(fit, kind)) is not None:
            cells = unscaled[0][:, axes] * _multiplier(kind, abs(number), shares, constant.data)
            if kind == "species" and number < 0:
                with np.errstate(all="ignore"):
                    cells = cells / part(fit, "colsum").data[:, None] * np.sqrt(total / (rows - 1))
            labels = component_names(kind[:3], len(cells)) if unscaled[1] is None else unscaled[1]
            found[kind] = build.from_array(cells, labels, names)
    if not found:
        return NULL
    alone = len(found) == 1 and condition(droplist)
    return (found.popitem()[1] if alone else build.record(found)).with_attrs({"const": constant})


def _axes(choices: Input, count: int) -> Array:
    numbers = coerce(as_value(choices), "double").data
    if not (numbers >= 1).all():
        raise Unsupported("`choices` that are not numbers of axes, from 1")
    axes: Array = numbers[numbers <= count].astype(int) - 1
    return axes


def _scaling_number(scaling: Value, correlation: bool) -> int:
    if scaling.type == "character":
        return _SCALINGS.index(match_arg(scaling, _SCALINGS)) * (-1 if correlation else 1)
    if abs(number := whole(scaling, "scaling")) >= len(_SCALINGS):
        raise RError("subscript out of bounds", "`scaling` runs from -3 to 3.")
    return number


def _multiplier(kind: str, scaling: int, shares: Array, constant: Array) -> Array | float:
    if scaling == 0:
        return 1.0
    power = ((0, 1, 0.5) if kind == "species" else (1, 0, 0.5))[scaling - 1]
    size = 1 if kind in ("biplot", "regression") else constant[0 if kind == "species" else -1]
    multiplier: Array = shares**power * size
    return multiplier


def _unscaled(fit: Value, kind: str) -> tuple[Array, Value | None] | None:
    """The scores on all axes, constrained ones first, and their row labels."""
    constrained, residual = part(fit, "CCA"), part(fit, "CA", "v" if kind == "species" else "u")
    if amount(constrained, "rank") == 0:
        has_scores = kind in ("species", "sites")
        return (shaped(residual), axis_labels(residual, 0)) if has_scores else None
    name = {"species": "v", "sites": "wa", "constraints": "u"}.get(kind, kind)
    first = _coefficients(constrained) if kind == "regression" else part(constrained, name)
    if first.is_null:
        return None
    rest = shaped(residual)
    if name == kind:
        rest = np.zeros((len(shaped(first)), rest.shape[1]))
    return np.hstack([shaped(first), rest]), axis_labels(first, 0)


def _coefficients(constrained: Value) -> Value:
    """Of the axes on the predictors, when those have unit length. An aliased one has NA."""
    factors, rank, qraux, pivot = (part(constrained, "QR", name) for name in QR._fields)
    decomposition = QR(shaped(factors), int(rank.data[0]), qraux.data, pivot.data - 1)
    axes, kept = shaped(part(constrained, "u")), decomposition.rank
    lengths = np.linalg.norm(np.triu(decomposition.qr[:kept, :kept]), axis=0)
    cells = np.full((len(pivot), axes.shape[1]), NA_REAL)
    cells[decomposition.pivot[:kept]] = decomposition.coefficients(axes) * lengths[:, None]
    names = axis_labels(factors, 1)
    if names is not None:
        names = build.character(names.data[np.argsort(pivot.data)])
    return build.from_array(cells, names, None)


def _of_other_fit(fit: Value, choices: Input, display: Input) -> Value:
    kind = match_arg(display, ("sites", "species", "both"))
    if kind == "both":
        raise Unsupported('display = "both"')
    table = fit
    if fit.type == "list" and not fit.inherits("data.frame"):
        names = ("points", "scores", "x") if kind == "sites" else ("rotation", "loadings")
        table = next((found for name in names if not (found := part(fit, name)).is_null), NULL)
        if table.is_null:
            raise RError("cannot find scores")
    table = as_matrix(table)
    labels = (
        component_names(prefix, count) if (known := axis_labels(table, axis)) is None else known
        for axis, (prefix, count) in enumerate(
            zip((kind[:4], "Dim"), shaped(table).shape, strict=True)
        )
    )
    table = table.with_attrs({"dimnames": build.dimnames(*labels)})
    if choices is MISSING:
        return table
    columns = build.integer(_axes(choices, shaped(table).shape[1]) + 1)
    return subset(table, (None, columns), drop=False)
