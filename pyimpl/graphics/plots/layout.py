"""`layout`."""

import numpy as np

from pyimpl.graphics.engine.arguments import doubles
from pyimpl.graphics.engine.devices import Arrangement, current_device
from pyimpl.graphics.plots.par import par
from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.traits import Effects
from pyimpl.values import build
from pyimpl.values.arguments import condition
from pyimpl.values.conditions import RError, Unsupported
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.na import Array
from pyimpl.values.value import Value


@r_function("layout", package="graphics", invisible=True, effects=Effects.DRAWS, plain="as is")
def layout(mat: Input, widths: Input = 1, heights: Input = 1, respect: Input = False) -> Value:
    """Divide the following pages: plot number i covers the cells of `mat` that hold i."""
    value = as_value(mat)
    cells = np.trunc(doubles(value)).reshape(value.dim or (-1, 1), order="F")
    if cells.ndim != 2 or not (cells >= 0).all() or not cells.any():
        raise Unsupported("a layout that is not a matrix of the plots' numbers, with 0 for none")
    count = int(cells.max())
    if len(np.unique(cells[cells > 0])) != count:
        raise RError(
            "layout matrix must contain at least one reference\n"
            f"to each of the values {{1 ... {count}}}\n"
        )
    if len(as_value(respect)) != 1:
        raise Unsupported("a matrix for `respect`")
    rows, columns = cells.shape
    arrangement = Arrangement(
        cells, _lengths(widths, columns), _lengths(heights, rows), condition(respect)
    )
    par(mfrow=[rows, columns])
    current_device().arrange(arrangement)
    return build.integer([count])


def _lengths(given: Input, count: int) -> Array:
    if as_value(given).type == "character":
        raise Unsupported("a layout in centimetres")
    lengths = np.concatenate([doubles(given), np.ones(count)])[:count]
    if not (np.isfinite(lengths) & (lengths >= 0)).all() or not lengths.any():
        raise Unsupported("a layout whose lengths are negative, missing or all zero")
    return lengths
