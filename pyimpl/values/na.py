"""How each type stores a missing value."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]

NA_PAYLOAD = 1954
NA_INTEGER = -(2**31)
MAX_INTEGER = 2**31 - 1
# R's own NA is a signalling NaN, on which numpy warns. R reads only the payload.
NA_REAL = float(np.uint64(0x7FF8_0000_0000_0000 | NA_PAYLOAD).view(np.float64))
NA_COMPLEX = complex(NA_REAL, NA_REAL)

NA_OF_TYPE: dict[str, Any] = {
    "logical": NA_INTEGER,
    "integer": NA_INTEGER,
    "double": NA_REAL,
    "complex": NA_COMPLEX,
    "character": None,
    "raw": 0,
}


def missing_mask(data: Array) -> NDArray[np.bool_]:
    """R's `is.na` on the storage of an atomic vector: true for NA and for NaN."""
    kind = data.dtype.kind
    mask: NDArray[np.bool_]
    if kind in "fc":
        mask = np.isnan(data)
    elif kind == "O":
        mask = np.equal(data, np.array(None))
    elif kind == "i":
        mask = data == NA_INTEGER
    else:
        mask = np.zeros(data.shape, dtype=np.bool_)
    return mask


def na_mask(data: Array) -> NDArray[np.bool_]:
    """True for NA, false for any other NaN."""
    if data.dtype.kind == "c":
        return na_mask(data.real) | na_mask(data.imag)
    mask = missing_mask(data)
    if data.dtype.kind == "f" and mask.any():
        mask &= data.view(np.uint64) & 0xFFFF_FFFF == NA_PAYLOAD
    return mask
