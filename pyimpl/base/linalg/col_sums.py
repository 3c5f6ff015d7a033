"""`rowSums`, `colSums`, `rowMeans` and `colMeans`."""

import math
from collections.abc import Callable

import numpy as np

from pyimpl.base.linalg.scale import floating, non_numeric_note
from pyimpl.base.linalg.sweep import labels_of_axes
from pyimpl.kernels.sums import column_means, column_sums
from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.traits import ARRAY, PURE
from pyimpl.values import build
from pyimpl.values.arguments import flag, whole
from pyimpl.values.conditions import RError
from pyimpl.values.dispatch import AS_MATRIX
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.na import Array
from pyimpl.values.value import Value


def _reduced(
    reduce: Callable[[Array, bool], Array], by_row: bool, x: Input, na_rm: Input, dims: Input
) -> Value:
    source = as_value(x)
    array = AS_MATRIX(source) if source.inherits("data.frame") else source
    dim = array.dim or ()
    if len(dim) < 2:
        raise RError("'x' must be an array of at least two dimensions")
    split = whole(dims, "dims")
    if not 1 <= split < len(dim):
        raise RError("invalid 'dims'")
    if array.type not in ("logical", "integer", "double", "complex") or array.inherits("factor"):
        raise RError("'x' must be numeric or complex", non_numeric_note(source))
    cells = floating(array).reshape(math.prod(dim[:split]), math.prod(dim[split:]), order="F")
    cells, skip = cells.T if by_row else cells, flag(na_rm, "na.rm")
    totals = reduce(cells, skip)
    if not skip and array.type == "double" and len(cells):
        _keep_first_missing(totals, cells)
    found = build.vector("complex" if array.type == "complex" else "double", totals)
    kept = slice(split) if by_row else slice(split, None)
    labels = array.attrs.get("dimnames")
    if len(dim[kept]) == 1:
        return found.with_attrs({"names": None if labels is None else labels.data[kept][0]})
    labels = labels_of_axes(array, range(len(dim))[kept])
    return found.with_attrs({"dim": build.integer(dim[kept]), "dimnames": labels})


def _keep_first_missing(totals: Array, cells: Array) -> None:
    """The first of NA and NaN to turn up in a running sum stays."""
    if len(lost := np.flatnonzero(np.isnan(totals))):
        with np.errstate(all="ignore"):
            first = np.isnan(np.cumsum(cells[:, lost], axis=0)).argmax(axis=0)
        culprits = cells[first, lost]
        totals[lost] = np.where(np.isnan(culprits), culprits, np.nan)


@r_function("rowSums", effects=PURE, result=ARRAY, plain=True)
def rowSums(x: Input, na_rm: Input = False, dims: Input = 1) -> Value:
    """The sum of each row, in long double. The first `dims` dimensions count as rows.

    >>> rowSums([[1, 2], [3, None]], na_rm=True)
    [1] 3 3
    """
    return _reduced(column_sums, True, x, na_rm, dims)


@r_function("colSums", effects=PURE, result=ARRAY, plain=True)
def colSums(x: Input, na_rm: Input = False, dims: Input = 1) -> Value:
    """The sum of each column, in long double. The first `dims` dimensions are summed over."""
    return _reduced(column_sums, False, x, na_rm, dims)


@r_function("rowMeans", effects=PURE, result=ARRAY, plain=True)
def rowMeans(x: Input, na_rm: Input = False, dims: Input = 1) -> Value:
    """The mean of each row; see `rowSums`."""
    return _reduced(column_means, True, x, na_rm, dims)


@r_function("colMeans", effects=PURE, result=ARRAY, plain=True)
def colMeans(x: Input, na_rm: Input = False, dims: Input = 1) -> Value:
    """The mean of each column; see `colSums`."""
    return _reduced(column_means, False, x, na_rm, dims)
