"""`svd`."""

import numpy as np

from pyimpl.base.linalg.matrix_argument import refuse_linpack
from pyimpl.base.linalg.scale import column_note, floating, non_numeric_note
from pyimpl.kernels.svd import decompose, singular_values
from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.traits import PURE, has_fields
from pyimpl.values import build
from pyimpl.values.arguments import MISSING, number
from pyimpl.values.conditions import RError
from pyimpl.values.dispatch import AS_MATRIX
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.na import Array
from pyimpl.values.value import Value


@r_function("svd", effects=PURE, result=has_fields("d u v", "", "nu nv"), plain=True)
def svd(x: Input, nu: Input = MISSING, nv: Input = MISSING, LINPACK: Input = MISSING) -> Value:
    """The singular values `d`, with `nu` left vectors `u` and `nv` right vectors `v`.

    By `dgesdd` (`zgesdd`), with R's signs. `v` holds the vectors as columns: it is the transpose
    of what numpy returns.

    >>> svd([[3, 0], [0, 4]]).d
    [1] 4 3
    """
    refuse_linpack(LINPACK)
    source = as_value(x)
    cells = finite_cells(AS_MATRIX(source), source)
    thin = min(cells.shape)
    counts = [thin if n is MISSING else number(n, name) for n, name in ((nu, "nu"), (nv, "nv"))]
    if not all(count >= 0 for count in counts):
        raise RError("argument must be coercible to non-negative integer")
    if not any(counts):
        return build.record({"d": build.double(singular_values(cells))})
    left, values, right = decompose(cells, full=max(counts) > thin)
    fields = {"d": build.double(values)}
    for name, vectors, count in zip("uv", (left, right), counts, strict=True):
        if count:
            fields[name] = build.from_array(vectors[:, : int(min(count, len(vectors)))])
    return build.record(fields)


def finite_cells(table: Value, source: Input = None) -> Array:
    """The matrix as an ndarray, with the checks that R's `svd` makes."""
    if table.type in ("character", "list"):
        raise RError("infinite or missing values in 'x'", non_numeric_note(as_value(source)))
    cells = floating(table)
    if not (finite := np.isfinite(cells)).all():
        note = column_note(table, ~finite.all(axis=0), "Infinite or missing values")
        raise RError("infinite or missing values in 'x'", note)
    if cells.size == 0:
        raise RError("a dimension is zero")
    return cells
