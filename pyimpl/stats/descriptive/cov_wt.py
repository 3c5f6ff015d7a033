"""`cov.wt`, `cov2cor` and `mahalanobis`."""

import numpy as np

from pyimpl.base.linalg.col_sums import colSums, rowSums
from pyimpl.base.linalg.matmult import crossprod, matmul
from pyimpl.base.linalg.matrix_argument import matrix_argument
from pyimpl.base.linalg.scale import floating
from pyimpl.base.linalg.solve import solve
from pyimpl.base.linalg.sweep import sweep
from pyimpl.base.vectors.predicates import isFALSE
from pyimpl.kernels.sums import column_sums
from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.traits import ARRAY, PURE, VECTOR
from pyimpl.values import build
from pyimpl.values.arguments import MISSING, condition, match_arg
from pyimpl.values.coerce import coerce
from pyimpl.values.conditions import RError, warn
from pyimpl.values.dispatch import AS_MATRIX
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.na import Array
from pyimpl.values.structure import is_numeric, shape_of
from pyimpl.values.value import Value


@r_function("cov2cor", package="stats", effects=PURE, result=ARRAY, plain=True)
def cov2cor(V: Input) -> Value:
    """The correlation matrix of a covariance matrix.

    >>> cov2cor([[4, 1], [1, 1]])
         [,1] [,2]
    [1,]  1.0  0.5
    [2,]  0.5  1.0
    """
    matrix = matrix_argument(V)
    dim = matrix.dim or ()
    if len(dim) != 2 or dim[0] != dim[1] or not is_numeric(matrix):
        raise RError("'V' is not a square numeric matrix")
    cells = floating(matrix)
    variances = cells.diagonal()
    if not (positive := variances > 0).all():
        warn("diag(V) had non-positive or NA entries; the non-finite result may be dubious")
    with np.errstate(all="ignore"):
        scaled = _scaled(cells, np.where(positive, np.sqrt(1 / variances), np.nan))
    np.copyto(scaled, cells, where=np.isnan(cells))
    np.fill_diagonal(scaled, 1.0)
    return Value("double", scaled.ravel(order="F"), matrix.attrs)


def _scaled(cells: Array, factors: Array) -> Array:
    scaled: Array = factors[:, None] * cells * factors
    return scaled


@r_function("cov.wt", package="stats", effects=PURE, plain=True)
def cov_wt(
    x: Input,
    wt: Input = MISSING,
    cor: Input = False,
    center: Input = True,
    method: Input = "unbiased",
) -> Value:
    """The weighted covariance `cov` and mean `center` of the rows, and with `cor` the correlation.

    >>> cov_wt([[1], [2], [6]], wt=[1, 1, 2]).center
    [1] 3.75
    """
    table = as_value(x)
    if len(shape_of(table) or ()) != 2:
        raise RError("'x' must be a matrix or a data frame")
    matrix = AS_MATRIX(table)
    if matrix.type in ("character", "list") or not np.isfinite(floating(matrix)).all():
        raise RError("'x' must contain finite values only")
    rows, columns = matrix.dim or ()
    weights = build.double(np.full(rows, 1 / max(rows, 1))) if wt is MISSING else _shares(wt, rows)
    shares = build.double(weights.data)
    middle = as_value(center)
    if middle.type == "logical":
        middle = colSums(shares * matrix) if condition(middle) else build.double(0.0)
    elif len(middle) != columns:
        raise RError("length of 'center' must equal the number of columns in 'x'")
    centred = sweep(matrix, 2, middle, check_margin=False)
    cov = crossprod(build.double(np.sqrt(shares.data)) * centred)
    if match_arg(method, ("unbiased", "ML")) == "unbiased":
        cov = cov / build.double(1 - column_sums(shares.data * shares.data))
    fields = {"cov": cov, "center": middle, "n.obs": build.integer(rows)}
    if wt is not MISSING:
        fields["wt"] = weights
    if condition(cor):
        cells = floating(cov)
        with np.errstate(all="ignore"):
            scaled = _scaled(cells, 1 / np.sqrt(cells.diagonal()))
        fields["cor"] = Value(cov.type, scaled.ravel(order="F"), cov.attrs)
    return build.record(fields)


def _shares(wt: Input, rows: int) -> Value:
    weights = coerce(as_value(wt), "double")
    if len(weights) != rows:
        raise RError("length of 'wt' must equal the number of rows in 'x'")
    total = column_sums(weights.data)
    if (weights.data < 0).any() or total == 0:
        raise RError("weights must be non-negative and not all zero")
    if np.isnan(total):
        raise RError("missing value where TRUE/FALSE needed", "'wt' has missing values.")
    return weights / build.double(total)


@r_function("mahalanobis", package="stats", effects=PURE, result=VECTOR, plain=True)
def mahalanobis(
    x: Input, center: Input, cov: Input, inverted: Input = False, *, tol: Input = 2.0**-52
) -> Value:
    """The squared Mahalanobis distance of each row, or of one vector. `tol` is that of `solve`.

    >>> mahalanobis([2, 1], [0, 0], [[4, 0], [0, 1]])
    [1] 2
    """
    points = as_value(x)
    if shape_of(points) is None and not points.classes:
        points = build.from_array(points.data[None, :], type=points.type)
    points = AS_MATRIX(points)
    centred = points if isFALSE(center) else sweep(points, 2, center)
    inverse = cov if condition(inverted) else solve(cov, tol=tol)
    return rowSums(matmul(centred, inverse) * centred)
