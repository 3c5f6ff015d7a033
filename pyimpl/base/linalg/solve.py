"""`solve`."""

import math

import numpy as np

from pyimpl.base.linalg.matrix_argument import matrix_argument, refuse_linpack
from pyimpl.kernels.lu import solve_system
from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.traits import ARRAY, PURE
from pyimpl.values import build
from pyimpl.values.arguments import MISSING, number
from pyimpl.values.coerce import coerce
from pyimpl.values.conditions import RError
from pyimpl.values.dispatch import AS_MATRIX, Methods
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.na import Array
from pyimpl.values.structure import axis_labels, shaped
from pyimpl.values.value import RType, Value

SOLVE: Methods[Value] = Methods("solve")


@r_function("solve", effects=PURE, result=ARRAY, plain=True)
def solve(a: Input, b: Input = MISSING, tol: Input = 2.0**-52, LINPACK: Input = MISSING) -> Value:
    """The `x` for which `a @ x` is `b`; without `b`, the inverse of `a`.

    By LAPACK's `dgesv` (`zgesv` if complex), and a large inverse by `dgetrf` and `dtrtri`. It is
    an error if the reciprocal condition number that `dgecon` estimates is below `tol`. `LINPACK`
    is defunct, and an error as in R.

    >>> from pyimpl import r
    >>> r.solve([[2, 0], [0, 4]], [1, 1])
    [1] 0.50 0.25
    """
    refuse_linpack(LINPACK)
    return SOLVE(matrix_argument(a), None if b is MISSING else matrix_argument(b), tol)


@SOLVE.register("default")
def _solve_matrix(a: Value, b: Value | None, tol: Input) -> Value:
    a = AS_MATRIX(a)
    type_: RType = "complex" if "complex" in (a.type, b is not None and b.type) else "double"
    if type_ == "double" and a.type not in ("logical", "integer", "double"):
        raise RError("'a' must be a numeric matrix", f"It is of type {a.type}.")
    size, columns = a.dim or ()
    if size == 0:
        raise RError("'a' is 0-diml")
    if size != columns:
        raise RError(f"'a' ({size} x {columns}) must be square")
    right = None if b is None else _right_side(b, size, type_)
    solution = _solve_checked(shaped(coerce(a, type_)), right, tol)
    unknowns = axis_labels(a, 1)
    if b is not None and len(b.dim or ()) != 2:
        return Value(type_, solution[:, 0]).with_attrs({"names": unknowns})
    systems = axis_labels(a, 0) if b is None else axis_labels(b, 1)
    if type_ == "complex" and (unknowns is None or systems is None):
        # R labels a complex solution on both sides or not at all.
        return build.from_array(solution)
    return build.from_array(solution, unknowns, systems)


def _right_side(b: Value, size: int, type_: RType) -> Array:
    dim = b.dim or ()
    rows, columns = dim if len(dim) == 2 else (len(b), 1)
    if columns == 0:
        raise RError("no right-hand side in 'b'")
    if rows != size:
        raise RError(
            f"'b' ({rows} x {columns}) must be compatible with 'a' ({size} x {size})",
            "'b' is a data frame: make it a matrix first." if b.inherits("data.frame") else None,
        )
    return coerce(b, type_).data.reshape((rows, columns), order="F")


def _solve_checked(a: Array, b: Array | None, tol: Input) -> Array:
    given = as_value(tol)
    limit = number(given, "tol") if len(given) and given.type != "list" else math.nan
    found = solve_system(a, b, estimate_condition=limit > 0)
    if pivot := found.zero_pivot:
        routine = "zgesv" if np.iscomplexobj(a) else "dgesv"
        raise RError(
            f"Lapack routine {routine}: system is exactly singular: U[{pivot},{pivot}] = 0",
            f"Column {pivot} of 'a' is zero or a combination of the columns before it.",
        )
    if found.reciprocal_condition < limit:
        raise RError(
            "system is computationally singular: "
            f"reciprocal condition number = {found.reciprocal_condition:g}"
        )
    return found.solution
