"""From a subscript to positions."""

from typing import NamedTuple

import numpy as np

from pyimpl.values.conditions import RError
from pyimpl.values.factors import codes_in
from pyimpl.values.na import NA_INTEGER, Array, missing_mask
from pyimpl.values.recycling import recycle
from pyimpl.values.structure import axis_labels
from pyimpl.values.value import Opaque, Value

# The position that an NA subscript gives.
NOWHERE = -1
OUT_OF_BOUNDS = ("subscriptOutOfBoundsError",)


class Positions(NamedTuple):
    """Counted from 0, and perhaps past the end. `new_names` are those that were not found."""

    at: Array
    new_names: tuple[str | None, ...] = ()


def positions(index: Value | None, extent: int, names: Value | None) -> Positions:
    """Where a subscript points along one dimension. None is the empty subscript."""
    if index is None:
        return Positions(np.arange(extent))
    if index.type in ("integer", "double"):
        return Positions(_by_number(index.data, extent))
    if index.type == "logical":
        flags = recycle(index.data, max(extent, len(index))) if len(index) else index.data
        chosen = np.flatnonzero(flags)
        return Positions(np.where(flags[chosen] == NA_INTEGER, NOWHERE, chosen))
    if index.type == "character":
        return _by_name(index.data, extent, names)
    if index.is_null:
        return Positions(np.arange(0))
    kind = index.typeof if isinstance(index, Opaque) else index.type
    raise RError(f"invalid subscript type '{kind}'")


def _by_number(data: Array, extent: int) -> Array:
    if len(data) and data.min() >= 1 and data.max() < np.inf:
        return data.astype(np.intp) - 1
    missing = missing_mask(data) | np.isinf(data)
    numbers = np.where(missing, 0, data).astype(np.intp)
    if not (numbers < 0).any():
        kept: Array = numbers[missing | (numbers > 0)] - 1
        return kept
    if missing.any() or (numbers > 0).any():
        raise RError("only 0's may be mixed with negative subscripts")
    remaining = np.ones(extent + 1, dtype=np.bool_)
    remaining[-numbers[-numbers <= extent]] = False
    return np.flatnonzero(remaining[1:])


def _by_name(wanted: Array, extent: int, names: Value | None) -> Positions:
    codes = codes_in(wanted, wanted[:0] if names is None else names.data).astype(np.intp)
    new_names: list[str | None] = []
    added: dict[str, int] = {}
    # Neither "" nor NA ever matches a name.
    for i in np.flatnonzero((codes == NA_INTEGER) | missing_mask(wanted) | (wanted == "")):
        name = wanted[i]
        if not name or name not in added:
            new_names.append(name)
            added[name] = extent + len(new_names)
        codes[i] = added[name]
    return Positions(codes - 1, tuple(new_names))


def array_positions(x: Value, indices: tuple[Value | None, ...]) -> list[Array]:
    """The positions along each dimension of an array, all within bounds."""
    found = []
    for axis, (index, extent) in enumerate(zip(indices, x.dim or (), strict=True)):
        if index is not None and index.type == "logical" and len(index) > extent:
            raise RError("(subscript) logical subscript too long")
        if index is not None and index.type == "character" and "dimnames" not in x.attrs:
            raise RError("no 'dimnames' attribute for array")
        at, unknown = positions(index, extent, axis_labels(x, axis))
        if len(at) and at.max() >= extent:
            asked = repr(unknown[0]) if unknown else at.max() + 1
            note = f"Dimension {axis + 1} has {extent} entries, and no entry {asked}."
            raise RError("subscript out of bounds", note, OUT_OF_BOUNDS)
        found.append(at)
    return found


def flat_positions(per_axis: list[Array], dim: tuple[int, ...]) -> Array:
    """The storage positions of all combinations, in column-major order."""
    flat, stride = per_axis[0], dim[0]
    for at, extent in zip(per_axis[1:], dim[1:], strict=True):
        block = (at * stride)[:, None] + flat
        block[at < 0] = NOWHERE
        block[:, flat < 0] = NOWHERE
        flat, stride = block.ravel(), stride * extent
    return flat


def is_matrix_subscript(x: Value, index: Value | None) -> bool:
    if index is None or x.dim is None or index.type not in ("integer", "double", "character"):
        return False
    return (index.dim or ())[1:] == (len(x.dim),)


def matrix_positions(x: Value, index: Value) -> Array:
    """Each row of the subscript gives one element's coordinates."""
    dim = x.dim or ()
    columns = index.data.reshape(len(dim), -1)
    flat = np.zeros(columns.shape[1], dtype=np.intp)
    live, missing = np.ones(len(flat), np.bool_), np.zeros(len(flat), np.bool_)
    for axis, column in enumerate(columns):
        missing |= live & missing_mask(column)
        live &= ~missing
        if index.type == "character":
            numbers = positions(Value("character", column), dim[axis], axis_labels(x, axis)).at + 1
        else:
            numbers = np.where(live, column, 0).astype(np.intp)
        if (numbers[live] < 0).any():
            raise RError("negative values are not allowed in a matrix subscript")
        if (numbers[live] > dim[axis]).any():
            raise RError("subscript out of bounds", classes=OUT_OF_BOUNDS)
        live &= numbers != 0
        flat += (numbers - 1) * int(np.prod(dim[:axis]))
    return np.where(missing, NOWHERE, flat)[live | missing]
