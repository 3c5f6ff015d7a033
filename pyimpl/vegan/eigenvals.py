"""`eigenvals` with its summary, and `RsquareAdj`."""

from typing import Any

import numpy as np

from pyimpl.base.frames.summary import SUMMARY
from pyimpl.base.vectors.round import zapsmall
from pyimpl.kernels.sums import column_sums
from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.traits import PURE
from pyimpl.stats.multivariate.prcomp import component_names
from pyimpl.values import build
from pyimpl.values.arguments import MISSING, match_arg
from pyimpl.values.coerce import coerce
from pyimpl.values.conditions import RError, Unsupported
from pyimpl.values.constants import NA
from pyimpl.values.dispatch import PRINT
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.na import NA_REAL
from pyimpl.values.options import OPTIONS
from pyimpl.values.structure import field, shaped
from pyimpl.values.value import NULL, Value

_STAGES = {"all": ("CCA", "CA"), "unconstrained": ("CA",), "constrained": ("CCA",)}


def part(x: Value, *path: str) -> Value:
    """A field of a field, by exact names, or NULL."""
    for name in path:
        found = field(x, name)
        x = NULL if found is None else found
    return x


def amount(x: Value, *path: str) -> float:
    """A number in a fit. A stage that the fit lacks counts as 0."""
    return float(part(x, *path).data.sum())


@r_function(
    "eigenvals",
    package="vegan",
    effects=PURE,
    ignores_call=True,
    classes=("cca", "prcomp", "princomp", "rda"),
    plain=True,
)
def eigenvals(x: Input, *, model: Input = "all") -> Value:
    """The eigenvalues of `rda`, `prcomp`, `princomp`, `cmdscale`, `eigen` or `svd`.

    `model` is "all", "unconstrained" or "constrained", for an `rda`.
    """
    fit = as_value(x)
    if fit.inherits("cca"):
        stages = [part(fit, name, "eig") for name in _STAGES[match_arg(model, list(_STAGES))]]
        if not (stages := [stage for stage in stages if not stage.is_null]):
            return NULL
        names = [name for stage in stages for name in stage.attrs.get("names", NULL).data]
        values = build.double(np.concatenate([stage.data for stage in stages]))
        values = values.with_attrs({"names": build.character(names) if names else None})
    elif fit.inherits("prcomp") or fit.inherits("princomp"):
        sdev = part(fit, "sdev")
        values = Value("double", sdev.data**2, sdev.attrs)
        if fit.inherits("prcomp"):
            values = values.with_attrs({"names": component_names("PC", len(sdev))})
    else:
        values = _of_plain_list(fit)
    return values.with_attrs({"class": build.character("eigenvals")})


def _of_plain_list(fit: Value) -> Value:
    names = set(fit.attrs.get("names", NULL).data) if fit.type == "list" else set()
    if names == {"values", "vectors"}:
        return part(fit, "values")
    if names == {"d", "u", "v"}:
        return build.double(part(fit, "d").data ** 2)
    return part(fit, "eig") if {"points", "eig", "GOF"} <= names else NA


@PRINT.register("eigenvals")
def _print(x: Value, digits: int | None = None) -> str:
    values = x.with_attrs({"class": None})
    return PRINT(zapsmall(values, OPTIONS.digits if digits is None else digits))


@SUMMARY.register("eigenvals")
def importance(x: Value) -> Value:
    values = coerce(x, "double").data
    with np.errstate(all="ignore"):
        shares = values / column_sums(values)
    cumulative = np.cumsum(shares.astype(np.longdouble)).astype(np.float64)
    rows = build.character(["Eigenvalue", "Proportion Explained", "Cumulative Proportion"])
    table = build.from_array(np.array([values, shares, cumulative]), rows, x.attrs.get("names"))
    return table.with_attrs({"class": build.character(["summary.eigenvals", "matrix"])})


@PRINT.register("summary.eigenvals")
def _print_importance(x: Value, digits: int | None = None, **settings: Any) -> str:
    table = PRINT(x.with_attrs({"class": None}), digits=digits or OPTIONS.short_digits, **settings)
    return f"Importance of components:\n{table}"


@r_function(
    "RsquareAdj", package="vegan", effects=PURE, ignores_call=True, classes=("rda",), plain="scalar"
)
def RsquareAdj(x: Input, n: Input = MISSING, m: Input = MISSING) -> Value:
    """R squared, and Ezekiel's adjustment of it for `n` observations and `m` predictors.

    >>> print(RsquareAdj(0.5, 11, 2))
    [1] 0.375
    """
    fit = as_value(x)
    if fit.inherits("rda"):
        return _of_rda(fit)
    if fit.type == "list":
        raise Unsupported("RsquareAdj of a fit other than an rda")
    for name, argument in (("n", n), ("m", m)):
        if argument is MISSING:
            raise RError(f'argument "{name}" is missing, with no default')
    share, rows, used = (coerce(as_value(item), "double").data for item in (fit, n, m))
    return Value("double", _adjusted(share, rows, used), fit.attrs)


def _adjusted(share: Any, rows: Any, used: Any) -> Any:
    with np.errstate(all="ignore"):
        adjusted = 1 - np.divide((1 - share) * (rows - 1), rows - used - 1)
    return np.where(used >= rows - 1, NA_REAL, adjusted)


def _of_rda(fit: Value) -> Value:
    if part(fit, "CCA").is_null:
        return build.record(dict.fromkeys(("r.squared", "adj.r.squared"), build.double([])))
    rows, total = len(shaped(part(fit, "Ybar"))), amount(fit, "tot.chi")
    share, removed = (amount(fit, stage, "tot.chi") / total for stage in ("CCA", "pCCA"))
    conditions = amount(fit, "pCCA", "rank")
    used = amount(fit, "CCA", "qrank") + conditions
    adjusted = _adjusted(share + removed, rows, used) - _adjusted(removed, rows, conditions)
    shown = build.double(adjusted)
    return build.record({"r.squared": build.double(share), "adj.r.squared": shown})
