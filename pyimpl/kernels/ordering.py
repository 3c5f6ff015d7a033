"""Stable orders from numpy's unstable sort, which is several times faster than its stable one."""

import numpy as np

from pyimpl.kernels.sums import Array

_FEW = 500


def stable_order(keys: Array) -> Array:
    """The positions that sort integers or doubles, ties in their first order and NaN last."""
    if len(keys) < _FEW:
        return keys.argsort(kind="stable")
    if keys.dtype.kind == "f":
        return _of_doubles(keys)
    least, bits = int(keys.min()), len(keys).bit_length()
    span = int(keys.max()) - least
    if span < 1 << 16:
        # numpy sorts these by radix.
        return (keys - least).astype(np.uint16).argsort(kind="stable")
    if span.bit_length() + bits > 62:
        return keys.argsort(kind="stable")
    return _positions_by(keys.astype(np.int64) - least, np.arange(len(keys)), bits)


def _positions_by(ranks: Array, positions: Array, bits: int) -> Array:
    """With its position in the low bits, no key ties with another. `ranks` is used up."""
    ranks <<= bits
    ranks |= positions
    ranks.sort()
    ranks &= (1 << bits) - 1
    return ranks


def _of_doubles(keys: Array) -> Array:
    if keys[0] == np.floor(keys[0]) and np.abs(keys).max() < 2**31:
        whole = keys.astype(np.int64)
        if (whole == keys).all():
            return stable_order(whole)
    if (missing := np.isnan(keys)).any():
        known = np.flatnonzero(~missing)
        return np.concatenate([known[stable_order(keys[known])], np.flatnonzero(missing)])
    order = keys.argsort()
    ordered = keys[order]
    rises = ordered[1:] != ordered[:-1]
    if rises.all():
        return order
    return _positions_by(np.append(0, rises.cumsum()), order, len(keys).bit_length())
