"""`lower.tri` and `upper.tri`."""

import numpy as np

from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.traits import ARRAY, PURE, Result, Shape
from pyimpl.values import build
from pyimpl.values.arguments import condition
from pyimpl.values.dispatch import AS_MATRIX
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.na import Array
from pyimpl.values.structure import shape_of
from pyimpl.values.value import Value


@r_function("lower.tri", effects=PURE, result=Result(ARRAY.shape | Shape.LOGICAL), plain=True)
def lower_tri(x: Input, diag: Input = False) -> Value:
    """A logical matrix of the shape of `x`, TRUE below the diagonal, and on it with `diag`.

    R reads the chosen elements down the columns, and numpy along the rows: R's
    `x[lower.tri(x)]` is `x.T[lower_tri(x).T]` on an ndarray.

    >>> from pyimpl import r
    >>> r.lower_tri([[1, 2], [3, 4]])
          [,1]  [,2]
    [1,] FALSE FALSE
    [2,]  TRUE FALSE
    """
    rows, columns = _positions(x)
    return build.from_array((rows >= columns if condition(diag) else rows > columns).T)


@r_function("upper.tri", effects=PURE, result=Result(ARRAY.shape | Shape.LOGICAL), plain=True)
def upper_tri(x: Input, diag: Input = False) -> Value:
    """A logical matrix of the shape of `x`, TRUE above the diagonal, and on it with `diag`.

    >>> from pyimpl import r
    >>> r.upper_tri([[1, 2], [3, 4]], diag=True)
          [,1] [,2]
    [1,]  TRUE TRUE
    [2,] FALSE TRUE
    """
    rows, columns = _positions(x)
    return build.from_array((rows <= columns if condition(diag) else rows < columns).T)


def _positions(x: Input) -> tuple[Array, Array]:
    """Row and column numbers that broadcast to the transpose, which is R's order in memory."""
    if isinstance(x, np.ndarray) and x.ndim == 2:
        shape: tuple[int, ...] = x.shape
    elif len(shape := shape_of(value := as_value(x)) or ()) != 2:
        shape = AS_MATRIX(value).dim or ()
    return np.arange(shape[0], dtype=np.int32), np.arange(shape[1], dtype=np.int32)[:, None]
