"""`cov`, `cor` and `var`."""

import numpy as np

from pyimpl.base.linalg.large_table import large_table
from pyimpl.base.linalg.matrix_argument import matrix_argument
from pyimpl.base.linalg.scale import column_note, non_numeric_note
from pyimpl.base.vectors.as_matrix import as_matrix
from pyimpl.kernels import covariance
from pyimpl.kernels.moments import columns_with_missing, moments
from pyimpl.kernels.ranks import column_ranks
from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.traits import ARRAY, PURE
from pyimpl.values import build
from pyimpl.values.arguments import MISSING, condition, is_absent, match_arg, partial_match
from pyimpl.values.coerce import coerce
from pyimpl.values.conditions import RError, warn
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.na import NA_REAL, Array
from pyimpl.values.structure import axis_labels, is_numeric, shaped
from pyimpl.values.value import Value

_USES = ("all.obs", "complete.obs", "pairwise.complete.obs", "everything", "na.or.complete")
_METHODS = ("pearson", "kendall", "spearman")
_NEEDS_MATRIX = "supply both 'x' and 'y' or a matrix-like 'x'"


@r_function("cov", package="stats", effects=PURE, result=ARRAY, plain="scalar")
def cov(x: Input, y: Input = None, use: Input = "everything", method: Input = "pearson") -> Value:
    """The covariances of the columns of `x` with each other, or with those of `y`.

    The divisor is n - 1. By default a missing value makes its column's results NA.

    >>> print(cov([1, 2, 3], [2, 4, 7]))
    [1] 2.5
    """
    how, kind = _use(use), _method(method)
    if (quick := _in_blocks(x, y, how, kind, correlate=False)) is not None:
        return quick
    left, right = _operands(x, y)
    if right is None and not _is_matrix(left):
        raise RError(_NEEDS_MATRIX)
    for name, value, given in (("x", left, x), ("y", right, y)):
        if value is not None and not _is_number_like(value):
            message = f"is.numeric({name}) || is.logical({name}) is not TRUE"
            raise RError(message, non_numeric_note(as_value(given)))
    if how == "pairwise.complete.obs" and kind != "pearson":
        raise RError("cannot handle 'pairwise.complete.obs'")
    return _associate(left, right, how, kind, correlate=False)


@r_function("cor", package="stats", effects=PURE, result=ARRAY, ignores_call=True, plain="scalar")
def cor(x: Input, y: Input = None, use: Input = "everything", method: Input = "pearson") -> Value:
    """The correlations of the columns of `x` with each other, or with those of `y`.

    >>> print(cor([1, 2, 3], [2, 4, 7], method="spearman"))
    [1] 1
    """
    how, kind = _use(use), _method(method)
    if (quick := _in_blocks(x, y, how, kind, correlate=True)) is not None:
        return quick
    left, right = _operands(x, y)
    if right is None and not _is_matrix(left):
        raise RError(_NEEDS_MATRIX)
    for name, value, given in (("x", left, x), ("y", right, y)):
        if value is not None and not _is_number_like(value):
            raise RError(f"'{name}' must be numeric", non_numeric_note(as_value(given)))
    return _associate(left, right, how, kind, correlate=True)


@r_function("var", package="stats", effects=PURE, result=ARRAY, plain="scalar")
def var(x: Input, y: Input = None, na_rm: Input = False, use: Input = MISSING) -> Value:
    """The variance of a vector, or as `cov`.

    >>> print(var([1, 2, None, 6], na_rm=True))
    [1] 7
    """
    if use is MISSING:
        use = "na.or.complete" if condition(na_rm) else "everything"
    how = _use(use)
    if (quick := _in_blocks(x, y, how, "pearson", correlate=False)) is not None:
        return quick
    left, right = _operands(x, y)
    for name, value in (("x", left), ("y", right)):
        if value is not None and value.type in ("list", "opaque"):
            raise RError(f"is.atomic({name}) is not TRUE")
        if value is not None and value.is_null:
            raise RError(f"'{name}' is NULL")
        if value is not None and value.inherits("factor"):
            raise RError(
                "Calling var(x) on a factor x is defunct.\n"
                "  Use something like 'all(duplicated(x)[-1L])' to test for a constant vector."
            )
    return _associate(left, right, how, "pearson", correlate=False)


def _in_blocks(x: Input, y: Input, use: str, method: str, correlate: bool) -> Value | None:
    """The result for a large table, or None where only R's own order of arithmetic gives it."""
    table = large_table(x)
    if table is None:
        return None
    if method != "pearson" or not is_absent(y):
        table.refuse_if_lazy("a rank method, or a second table,")
        return None
    found = moments(table.source, products=True, complete=use in ("complete.obs", "na.or.complete"))
    gaps = np.zeros(table.source.width, np.bool_)
    if use == "everything" and np.isnan(found.offset).any():
        gaps = columns_with_missing(table.source)
    if found.counts[0] < 2 or not (np.isfinite(found.squares.diagonal()) | gaps).all():
        table.refuse_if_lazy(
            f"infinite values, too few rows, or missing values with use = {use!r},"
        )
        return None
    if use == "pairwise.complete.obs" and not table.is_lazy and found.has_constant_column:
        return None
    products = found.squares / (found.counts[0] - 1)
    with np.errstate(all="ignore"):
        spreads = np.sqrt(np.maximum(products.diagonal(), 0))
        result, constant = (
            covariance.correlation(products, spreads, spreads) if correlate else (products, None)
        )
    if _mark_undefined(result, constant, gaps[:, None] | gaps, symmetric=True):
        warn("the standard deviation is zero")
    return build.from_array(result, table.column_labels, table.column_labels)


def _use(use: Input) -> str:
    if isinstance(use, str) and use in _USES:
        return use
    given = as_value(use)
    how = partial_match(given.data[0], _USES) if given.type == "character" and len(given) else None
    if how is None:
        raise RError("invalid 'use' argument", f"It must be one of {', '.join(_USES)}.")
    return how


def _method(method: Input) -> str:
    return method if isinstance(method, str) and method in _METHODS else match_arg(method, _METHODS)


def _operands(x: Input, y: Input) -> tuple[Value, Value | None]:
    left, right = (
        as_matrix(v) if v.inherits("data.frame") else v for v in map(matrix_argument, (x, y))
    )
    return left, None if right.is_null else right


def _is_matrix(x: Value) -> bool:
    return len(x.dim or ()) == 2


def _is_number_like(x: Value) -> bool:
    return is_numeric(x) or x.type == "logical"


def _columns(x: Value) -> Array:
    numbers = coerce(x, "double")
    return shaped(numbers) if _is_matrix(x) else numbers.data[:, None]


def _associate(left: Value, right: Value | None, use: str, method: str, correlate: bool) -> Value:
    x, y = _columns(left), None if right is None else _columns(right)
    _check(left, right, x, y, use, method)
    if use == "pairwise.complete.obs":
        result, constant = _pairwise(x, y, method, correlate)
    else:
        x, y = _usable_rows(x, y, use)
        result, constant = _casewise(x, y, method, correlate)
    if constant:
        warn("the standard deviation is zero")
    sides = left, left if right is None else right
    if not any(map(_is_matrix, sides)):
        return build.double(result)
    if method != "pearson" and use != "pairwise.complete.obs" and len(x) == 1:
        # R loses the labels when it ranks a single row.
        return build.from_array(result)
    return build.from_array(result, *(axis_labels(v, 1) if _is_matrix(v) else None for v in sides))


def _check(
    left: Value, right: Value | None, x: Array, y: Array | None, use: str, method: str
) -> None:
    if x.size == 0 and use == "all.obs":
        raise RError("'x' is empty")
    if y is not None and len(x) != len(y):
        raise RError("incompatible dimensions", f"'x' has {len(x)} rows and 'y' has {len(y)}.")
    if use == "pairwise.complete.obs" and (x.size == 0 or (y is not None and y.size == 0)):
        if method == "pearson":
            raise RError("'x' is empty")
        if y is not None:
            raise RError("both 'x' and 'y' must be non-empty")
    if method != "pearson" and len(x) == 1:
        # R gives a lone row rank 1, whether it is missing or not.
        return
    for value, cells in ((left, x), (right, y)) if use == "all.obs" else ():
        if value is not None and cells is not None and (gaps := np.isnan(cells).any(axis=0)).any():
            note = column_note(value, gaps, "Missing values") if _is_matrix(value) else None
            raise RError("missing observations in cov/cor", note)


def _usable_rows(x: Array, y: Array | None, use: str) -> tuple[Array, Array | None]:
    if use in ("complete.obs", "na.or.complete"):
        complete = ~np.isnan(x if y is None else np.hstack([x, y])).any(axis=1)
        if use == "complete.obs" and (not complete.any() or x.size == 0):
            raise RError("no complete element pairs")
        x, y = x[complete], None if y is None else y[complete]
    return x, y


def _casewise(x: Array, y: Array | None, method: str, correlate: bool) -> tuple[Array, bool]:
    """All pairs of columns on the same rows."""
    shape = x.shape[1], (x if y is None else y).shape[1]
    if len(x) < 2:
        return np.full(shape, NA_REAL), False
    x_gaps = np.asarray(np.isnan(x).any(axis=0))
    unknown = x_gaps[:, None] | (x_gaps if y is None else np.isnan(y).any(axis=0))
    if method != "pearson":
        x, y = column_ranks(x), None if y is None else column_ranks(y)
    kernel = covariance.kendall if method == "kendall" else covariance.pearson
    result, constant = kernel(x, y, correlate)
    return result, _mark_undefined(result, constant, unknown, symmetric=y is None)


def _mark_undefined(result: Array, constant: Array | None, unknown: Array, symmetric: bool) -> bool:
    """Put NA in place, and say whether a constant column is among the reasons."""
    result[unknown] = NA_REAL
    if constant is None:
        return False
    result[constant] = NA_REAL
    constant &= ~unknown
    if symmetric:
        np.fill_diagonal(result, 1.0)
        np.fill_diagonal(constant, False)
    return bool(constant.any())


def _pairwise(x: Array, y: Array | None, method: str, correlate: bool) -> tuple[Array, bool]:
    other = x if y is None else y
    if method == "pearson":
        result, constant, counts = covariance.pairwise(x, other, correlate)
        result[constant | (counts < 2)] = NA_REAL
        return result, bool((constant & (counts >= 2)).any())
    # Ranks depend on which rows a pair has in common.
    result = np.empty((x.shape[1], other.shape[1]))
    for i, j in np.ndindex(result.shape):
        if y is None and j > i:
            continue
        cell, flat = _casewise(
            *_usable_rows(x[:, [i]], other[:, [j]], "na.or.complete"), method, correlate
        )
        result[i, j] = cell[0, 0]
        if y is None:
            result[j, i] = cell[0, 0]
        if flat:
            warn("the standard deviation is zero")
    return result, False
