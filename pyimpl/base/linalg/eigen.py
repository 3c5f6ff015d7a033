"""`eigen`."""

from typing import Any

import numpy as np

from pyimpl.base.linalg.is_symmetric import nearly_symmetric
from pyimpl.base.vectors.as_matrix import as_matrix
from pyimpl.base.vectors.print import without_class
from pyimpl.kernels.eigen import general_eigen, symmetric_eigen
from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.traits import PURE, has_fields
from pyimpl.values import build
from pyimpl.values.arguments import MISSING, condition, flag
from pyimpl.values.coerce import coerce
from pyimpl.values.conditions import RError
from pyimpl.values.dispatch import PRINT
from pyimpl.values.from_python import Input
from pyimpl.values.na import Array
from pyimpl.values.structure import axis_labels, shaped
from pyimpl.values.value import NULL, Value


@r_function("eigen", effects=PURE, result=has_fields("values vectors"), plain=True)
def eigen(
    x: Input, symmetric: Input = MISSING, only_values: Input = False, EISPACK: Input = False
) -> Value:
    """The eigenvalues of a square matrix, largest first, and its unit eigenvectors.

    A symmetric matrix goes to LAPACK's `dsyevr` (`zheev` if complex), which reads its lower
    triangle; any other to `dgeev` (`zgeev`), and is ordered by modulus. Unless `symmetric` is
    given, `isSymmetric` decides, without the labels. The signs of the vectors belong to the
    LAPACK build, as in R. `EISPACK` has no effect in R either.

    >>> from pyimpl import r
    >>> r.eigen([[2, 1], [1, 2]])["values"]
    [1] 3 1
    """
    matrix = _finite_square(as_matrix(x))
    hermitian = nearly_symmetric(matrix) if symmetric is MISSING else condition(symmetric)
    with_vectors = not flag(only_values, "only.values")
    found = (symmetric_eigen if hermitian else general_eigen)(matrix, with_vectors)
    if found.info:
        raise RError(f"error code {found.info} from Lapack routine '{found.routine}'")
    values = Value("complex" if found.values.dtype.kind == "c" else "double", found.values)
    vectors = NULL if found.vectors is None else build.from_array(found.vectors)
    classes = () if condition(only_values) else ("eigen",)
    return build.record({"values": values, "vectors": vectors}, *classes)


def _finite_square(x: Value) -> Array:
    rows, columns = x.dim or ()
    if rows != columns:
        raise RError("non-square matrix in 'eigen'", f"'x' is {rows} x {columns}.")
    if rows == 0:
        raise RError("0 x 0 matrix")
    if x.type == "list":
        raise RError("default method not implemented for type 'list'")
    message = "infinite or missing values in 'x'"
    if x.type in ("character", "raw"):
        raise RError(message, f"'x' is of type {x.type}, not numeric.")
    cells = shaped(x if x.type == "complex" else coerce(x, "double"))
    finite = np.isfinite(cells)
    if not finite.all():
        column, row = np.argwhere(~finite.T)[0]
        labels = axis_labels(x, 1)
        name = column + 1 if labels is None else repr(labels.data[column])
        raise RError(message, f"The first is in row {row + 1} of column {name}.")
    return cells


@PRINT.register("eigen")
def _print_eigen(x: Value, **settings: Any) -> str:
    return "eigen() decomposition\n" + PRINT(without_class(x, "eigen"), **settings)
