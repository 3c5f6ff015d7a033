"""`kappa`."""

import numpy as np

from pyimpl.base.linalg.norm import norm as matrix_norm
from pyimpl.base.linalg.norm import rcond
from pyimpl.base.linalg.solve import solve
from pyimpl.base.linalg.svd import svd
from pyimpl.base.vectors.as_matrix import as_matrix
from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.traits import PURE
from pyimpl.values import build
from pyimpl.values.arguments import MISSING, condition, is_absent, match_arg, text
from pyimpl.values.conditions import Unsupported
from pyimpl.values.from_python import Input
from pyimpl.values.value import Value


@r_function("kappa", refused=("triangular", "uplo"), effects=PURE)
def kappa(
    z: Input,
    exact: Input = False,
    norm: Input = None,
    method: Input = ("qr", "direct"),
    inv_z: Input = MISSING,
) -> Value:
    """The condition number: `exact`, or by LAPACK's estimate with `method="direct"`.

    >>> print(kappa([[2, 0], [0, 8]], exact=True))
    [1] 4
    """
    matrix = as_matrix(z)
    kind = None if is_absent(norm) else text(norm, "norm")
    if not condition(exact):
        if match_arg(method, ("qr", "direct")) == "qr":
            raise Unsupported("LINPACK's estimate of kappa; give exact=True or method='direct'")
        return 1 / rcond(matrix, kind or "1")
    if kind in (None, "2"):
        values = svd(matrix, 0, 0).d.data
        return build.double(values[0] / values[-1] if values[-1] else np.inf)
    return matrix_norm(matrix, kind) * matrix_norm(
        solve(matrix) if inv_z is MISSING else inv_z, kind
    )
