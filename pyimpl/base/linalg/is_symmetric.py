"""`isSymmetric`."""

import numpy as np

from pyimpl.base.linalg.matrix_argument import matrix_argument
from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.traits import PURE
from pyimpl.values import build
from pyimpl.values.arguments import MISSING, condition, number, text
from pyimpl.values.coerce import coerce
from pyimpl.values.conditions import RError, Unsupported
from pyimpl.values.dispatch import Methods
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.na import Array
from pyimpl.values.structure import shaped
from pyimpl.values.value import Value

_TOLERANCE = 100 * 2.0**-52

IS_SYMMETRIC: Methods[bool] = Methods("isSymmetric")


@r_function("isSymmetric", effects=PURE, plain="scalar")
def isSymmetric(
    object: Input,
    tol: Input = _TOLERANCE,
    tol1: Input = MISSING,
    trans: Input = "C",
    *,
    check_attributes: Input = True,
) -> Value:
    """Whether a matrix equals its conjugate transpose, labels included, up to rounding.

    >>> from pyimpl import r
    >>> r.isSymmetric([[2, 1], [1, 3]])
    [1] TRUE
    """
    return build.logical(IS_SYMMETRIC(matrix_argument(object), tol, tol1, trans, check_attributes))


@IS_SYMMETRIC.register("matrix", "table")
def _of_matrix(x: Value, tol: Input, tol1: Input, trans: Input, check_attributes: Input) -> bool:
    cells = shaped(x)
    if cells.ndim != 2 or len(cells) != cells.shape[1]:
        return False
    if x.type == "list":
        raise Unsupported("isSymmetric of a matrix of lists")
    if condition(check_attributes) and not _labelled_alike(x):
        return False
    if x.type not in ("integer", "double", "complex"):
        return bool((cells == cells.T).all())
    if tol1 is MISSING and as_value(tol).type == "character":
        raise RError("non-numeric argument to binary operator", "'tol' must be a number.")
    tolerance = _tolerance(tol)
    first: float | None = 8 * tolerance
    if tol1 is not MISSING:
        first = _tolerance(tol1) if len(as_value(tol1)) else None
    if x.type == "complex":
        return nearly_symmetric(cells, tolerance, first, text(trans, "trans") == "C")
    return nearly_symmetric(shaped(coerce(x, "double")), tolerance, first)


def _tolerance(given: Input) -> float:
    if as_value(given).type not in ("integer", "double"):
        raise RError("'tolerance' should be numeric")
    return number(given, "tolerance")


def _labelled_alike(x: Value) -> bool:
    if "dimnames" not in x.attrs:
        return True
    rows, columns = x.attrs["dimnames"].data
    titles = x.attrs["dimnames"].attrs.get("names")
    same_titles = titles is None or titles.data[0] == titles.data[1]
    return bool(same_titles and rows.data.tolist() == columns.data.tolist())


def nearly_symmetric(
    x: Array,
    tolerance: float = _TOLERANCE,
    edge_tolerance: float | None = 8 * _TOLERANCE,
    conjugate: bool = True,
) -> bool:
    """R's test on a square array: the first and last two rows each alone, then all of it."""
    mirror = x.T.conj() if conjugate and x.dtype.kind == "c" else x.T
    if (x == mirror).all():
        return True
    edges = {0, 1, len(x) - 2, len(x) - 1} if len(x) > 1 else set()
    if edge_tolerance is not None and not all(
        _nearly_equal(x[i], mirror[i], edge_tolerance) for i in edges
    ):
        return False
    return _nearly_equal(x, mirror, tolerance)


def _nearly_equal(target: Array, current: Array, tolerance: float) -> bool:
    """`all.equal`: the mean error of the elements that differ, relative unless they are tiny."""
    missing = np.isnan(target)
    if (missing != np.isnan(current)).any():
        return False
    differ = (target != current) & ~missing
    if not differ.any():
        return True
    target, current = target[differ], current[differ]
    with np.errstate(all="ignore"):
        size = (np.abs(target) / len(target)).sum()
        scale = size if tolerance < size < np.inf else 1.0
        return bool((np.abs(target - current) / (len(target) * scale)).sum() <= tolerance)
