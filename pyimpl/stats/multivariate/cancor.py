"""`cancor`."""

import numpy as np

from pyimpl.base.linalg.qr import require_finite
from pyimpl.base.linalg.scale import floating
from pyimpl.base.vectors.as_matrix import as_matrix
from pyimpl.kernels import qr as kernel
from pyimpl.kernels.sums import column_means
from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.traits import PURE, has_fields
from pyimpl.values import build
from pyimpl.values.arguments import condition
from pyimpl.values.coerce import coerce
from pyimpl.values.conditions import RError, Unsupported
from pyimpl.values.extract import take
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.na import Array
from pyimpl.values.structure import axis_labels, shaped
from pyimpl.values.value import Value


def _factored(table: Value, center: Input, name: str) -> tuple[kernel.QR, Value]:
    if table.type == "complex":
        raise Unsupported("canonical correlations of complex numbers")
    if table.type == "character":
        raise RError("'x' must be numeric")
    cells, given = floating(table), as_value(center)
    if given.type != "logical":
        origin = Value(given.type, np.resize(given.data, cells.shape[1]))
    elif condition(given):
        origin = build.double(column_means(cells)).with_attrs({"names": axis_labels(table, 1)})
    else:
        origin = build.double(np.zeros(cells.shape[1]))
    cells = cells - coerce(origin, "double").data
    require_finite(cells, 1)
    if (qr := kernel.decompose(cells)).rank == 0:
        raise RError(f"'{name}' has rank 0")
    return qr, origin


def _coefficients(table: Value, qr: kernel.QR, directions: Array) -> Value:
    cells = kernel.solve_triangle(qr.qr[: qr.rank, : qr.rank], directions)
    labels = axis_labels(table, 1)
    return build.from_array(
        cells, None if labels is None else take(labels, qr.pivot[: qr.rank]), None
    )


@r_function(
    "cancor",
    package="stats",
    effects=PURE,
    result=has_fields("cor xcoef ycoef xcenter ycenter"),
    plain=True,
)
def cancor(x: Input, y: Input, xcenter: Input = True, ycenter: Input = True) -> Value:
    """Canonical correlations: `dgesdd` on the product of both tables' orthonormal bases.

    >>> print(cancor([1, 2, 3, 4], [1, 3, 2, 6]).cor)
    [1] 0.83666
    """
    from scipy.linalg import svd

    left, right = as_matrix(x), as_matrix(y)
    if (rows := len(shaped(left))) != len(shaped(right)):
        raise RError("unequal number of rows in 'cancor'")
    if not len(left) or not len(right):
        raise RError("dimension 0 in 'x' or 'y'")
    (qx, x_origin), (qy, y_origin) = _factored(left, xcenter, "x"), _factored(right, ycenter, "y")
    u, cosines, vt = svd(qx.qty(qy.qy(np.eye(rows, qy.rank)))[: qx.rank], check_finite=False)
    fields = {
        "cor": build.double(cosines),
        "xcoef": _coefficients(left, qx, u),
        "ycoef": _coefficients(right, qy, vt.T),
        "xcenter": x_origin,
        "ycenter": y_origin,
    }
    return build.record(fields)
