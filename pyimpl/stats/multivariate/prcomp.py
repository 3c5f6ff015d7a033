"""`prcomp`, with its `predict`, `summary` and `print` methods."""

import functools
import math
from typing import Annotated, Any

import numpy as np

from pyimpl.base.frames.summary import SUMMARY
from pyimpl.base.linalg import scale as scaling
from pyimpl.base.linalg.large_table import large_table
from pyimpl.base.linalg.matmult import matmul
from pyimpl.base.linalg.scale import Standardisation
from pyimpl.base.linalg.svd import finite_cells
from pyimpl.base.vectors.as_matrix import as_matrix
from pyimpl.base.vectors.predicates import isTRUE
from pyimpl.kernels import svd
from pyimpl.kernels.large_svd import wide_svd
from pyimpl.kernels.rounding import round_to
from pyimpl.kernels.sums import column_sums
from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.roles import CallText, Masked
from pyimpl.runtime.traits import PURE, has_fields
from pyimpl.stats.models.fit_call import fit_call
from pyimpl.stats.models.formula import is_formula
from pyimpl.stats.models.formula_components import (
    data_among,
    fit_to_formula,
    refuse_without_formula,
)
from pyimpl.stats.models.predict import PREDICT
from pyimpl.stats.multivariate.prcomp_blocks import (
    Components,
    block_scores,
    refuse_constant,
    tall_components,
)
from pyimpl.values import build
from pyimpl.values.arguments import MISSING, condition, is_absent, number
from pyimpl.values.conditions import RError
from pyimpl.values.dispatch import PRINT
from pyimpl.values.extract import dollar
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.indexing import replace_field, subset
from pyimpl.values.labels import index_from_names
from pyimpl.values.lazy import Lazy
from pyimpl.values.na import Array
from pyimpl.values.options import OPTIONS
from pyimpl.values.structure import axis_labels, field, shape_of, shaped
from pyimpl.values.value import Value

_LACKS_COLUMNS = (
    "'newdata' does not have named columns matching one or more of the original columns"
)
_FALSE = build.logical(False)
IMPORTANCE = build.character(
    ["Standard deviation", "Proportion of Variance", "Cumulative Proportion"]
)


@functools.lru_cache(maxsize=64)
def component_names(prefix: str, count: int) -> Value:
    return build.character(f"{prefix}{number}" for number in range(1, count + 1))


@r_function(
    "prcomp",
    package="stats",
    effects=PURE,
    result=has_fields("sdev rotation center scale x", "call na.action", "retx"),
    unused="warned",
    plain=True,
)
def prcomp(
    x: Input = MISSING,
    retx: Input = True,
    center: Input = True,
    scale: Input = False,
    tol: Input = None,
    rank: Input = None,
    *,
    formula: Input = MISSING,
    data: Input = None,
    subset: Annotated[Input, Masked(("data", "retx"), after_formula=True)] = None,
    na_action: Input = MISSING,
    call: Annotated[Input, CallText(printed=False, needs_formula=True)] = None,
) -> Value:
    """Principal components, from LAPACK's `dgesdd` on the centred table, as in R.

    The signs are nearly always R's; rounding can flip one, as it does between two Rs.
    `rank` and `tol` limit the columns of `rotation` and `x`; `sdev` is always whole. `x` may be a
    formula such as "~ a + log(b)", with `data` second.

    >>> print(prcomp([[1, 2], [2, 1], [4, 7], [7, 3]], scale=True).sdev)
    [1] 1.165885 0.800445
    """
    if formula is not MISSING:
        x, data = formula, data if x is MISSING else x
    if x is MISSING:
        raise RError('argument "x" is missing, with no default')
    if is_formula(x):
        data, flags = data_among(data, (retx, True), (center, True), (scale, False))
        stored = fit_call(call, "prcomp(formula = formula, data = data)")
        retx, center, scale = flags
        return fit_to_formula(
            lambda table: prcomp(table, retx, center, scale, tol, rank),
            x,
            data,
            subset,
            na_action,
            stored,
        )
    refuse_without_formula("prcomp", data is None, subset is None, na_action is MISSING)
    large = large_table(x)
    if large is not None and (found := tall_components(large, center, scale)) is not None:
        fit = _fit(found, large.column_labels, tol, rank)
        if condition(retx):
            kept = fit["rotation"]
            fit["x"] = block_scores(large, found.chosen, shaped(kept), axis_labels(kept, 1))
        return build.record(fit, "prcomp")
    table = scaling.scale(x, center, scale)
    chosen = Standardisation(table.attrs.get("scaled:center"), table.attrs.get("scaled:scale"))
    refuse_constant(chosen.scale, axis_labels(table, 1))
    if not is_absent(rank):
        _checked_rank(as_value(rank))
    cells = finite_cells(table, x)
    is_wide = large is not None and cells.shape[1] >= 2 * len(cells) > 4
    quick = wide_svd(cells, bool(isTRUE(center))) if is_wide else None
    left, values, rotation = quick or svd.decompose(cells)
    fit = _fit(Components(len(cells), chosen, values, rotation), axis_labels(table, 1), tol, rank)
    if condition(retx):
        axes = shaped(fit["rotation"])
        scores = (left * values)[:, : axes.shape[1]] if quick else (axes.T @ cells.T).T
        fit["x"] = build.from_array(scores, axis_labels(table, 0), axis_labels(fit["rotation"], 1))
    return build.record(fit, "prcomp")


def _fit(found: Components, labels: Value | None, tol: Input, rank: Input) -> dict[str, Value]:
    """All of the result but the scores."""
    sdev = found.singular_values / math.sqrt(max(found.rows - 1, 1))
    count = len(sdev)
    if not is_absent(rank):
        count = min(count, _checked_rank(as_value(rank)))
    if not is_absent(tol):
        count = min(count, int((sdev > sdev[0] * number(tol, "tol")).sum()))
    if count == 0:
        note = "No component's standard deviation is above `tol` times the first one's."
        raise RError("length of 'dimnames' [2] not equal to array extent", note)
    center, scale = (_FALSE if amounts is None else amounts for amounts in found.chosen)
    rotation = build.from_array(found.rotation[:, :count], labels, component_names("PC", count))
    return {"sdev": Value("double", sdev), "rotation": rotation, "center": center, "scale": scale}


def _checked_rank(rank: Value) -> int:
    if len(rank) != 1:
        raise RError("length(rank.) == 1 is not TRUE")
    if rank.type in ("character", "list") or not np.isfinite(count := number(rank, "rank.")):
        raise RError("is.finite(rank.) is not TRUE")
    if count < 1:
        raise RError("as.integer(rank.) > 0 is not TRUE")
    return int(count)


def project(newdata: Value, axes: Value, center: Value, scale: Value) -> Value:
    """New rows' scores on the axes of a fit, with columns matched by name."""
    if isinstance(newdata, Lazy):
        return _lazy_scores(newdata.collection, axes, center, scale)
    shape = shape_of(newdata) or ()
    if len(shape) != 2:
        raise RError("'newdata' must be a matrix or data frame")
    if (wanted := axis_labels(axes, 0)) is not None:
        is_frame = newdata.inherits("data.frame")
        labels = newdata.attrs["names"] if is_frame else axis_labels(newdata, 1)
        present = set() if labels is None else set(labels.data)
        if absent := [repr(name) for name in wanted.data if name not in present]:
            raise RError(_LACKS_COLUMNS, f"It lacks {', '.join(absent)}.")
        newdata = subset(newdata, (None, wanted), drop=False)
    elif shape[1] != len(shaped(axes)):
        raise RError("'newdata' does not have the correct number of columns")
    return matmul(scaling.scale(as_matrix(newdata), center, scale), axes)


def _lazy_scores(newdata: Any, axes: Value, center: Value, scale: Value) -> Value:
    wanted = index_from_names(axis_labels(axes, 0))
    if wanted is not None and not set(wanted) <= set(getattr(newdata, "columns", ())):
        raise RError(_LACKS_COLUMNS, f"It needs {', '.join(map(repr, wanted))}.")
    table = large_table(newdata if wanted is None else newdata[list(wanted)])
    if table is None or table.source.width != len(shaped(axes)):
        raise RError("'newdata' does not have the correct number of columns")
    chosen = scaling.standardisation(table, center, scale, None)
    return block_scores(table, chosen, shaped(axes), axis_labels(axes, 1))


@PREDICT.register("prcomp")
def _predict(fit: Value, newdata: Value | None) -> Value:
    if newdata is not None:
        return project(newdata, *(dollar(fit, name) for name in ("rotation", "center", "scale")))
    if (scores := field(fit, "x")) is None:
        raise RError("no scores are available: refit with 'retx=TRUE'")
    return scores


def variance_shares(sdev: Array) -> tuple[Array, Array]:
    """Each component's share of the variance, and the running total."""
    with np.errstate(all="ignore"):
        shares = sdev * sdev / column_sums(sdev * sdev)
        return shares, np.cumsum(shares.astype(np.longdouble)).astype(np.float64)


@SUMMARY.register("prcomp")
def _summary(fit: Value) -> Value:
    sdev = dollar(fit, "sdev").data
    cells = np.array([sdev, *(round_to(shares, 5) for shares in variance_shares(sdev))])
    labels = axis_labels(dollar(fit, "rotation"), 1)
    known = [] if labels is None else labels.data.tolist()
    names = build.character(known + [""] * (len(sdev) - len(known)))
    summarised = replace_field(fit, "importance", build.from_array(cells, IMPORTANCE, names))
    return summarised.with_attrs({"class": build.character("summary.prcomp")})


@PRINT.register("prcomp")
def _print(fit: Value, print_x: bool = False, **settings: Any) -> str:
    sdev, rotation = dollar(fit, "sdev"), dollar(fit, "rotation")
    rows, columns = shaped(rotation).shape
    text = f"Standard deviations (1, .., p={len(sdev)}):\n{PRINT(sdev, **settings)}"
    text += f"\nRotation (n x k) = ({rows} x {columns}):\n{PRINT(rotation, **settings)}"
    if print_x and (scores := field(fit, "x")) is not None:
        text += f"\nRotated variables:\n{PRINT(scores, **settings)}"
    return text


@PRINT.register("summary.prcomp")
def _print_summary(fit: Value, digits: int | None = None, **settings: Any) -> str:
    table, total = dollar(fit, "importance"), len(dollar(fit, "sdev"))
    count = shaped(dollar(fit, "rotation")).shape[1]
    heading = "Importance of components:\n"
    if count < total:
        heading = f"Importance of first k={count} (out of {total}) components:\n"
        table = subset(table, (None, build.integer(np.arange(1, count + 1))), drop=False)
    digits = OPTIONS.short_digits if digits is None else digits
    return heading + PRINT(table, digits=digits, **settings)
