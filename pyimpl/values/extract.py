"""`[`, `[[` and `$` on vectors, arrays and lists."""

import numpy as np

from pyimpl.values import build
from pyimpl.values.arguments import partial_match
from pyimpl.values.conditions import RError
from pyimpl.values.na import NA_OF_TYPE, Array, missing_mask
from pyimpl.values.structure import axis_labels, field, names_of, shaped
from pyimpl.values.subscripts import (
    OUT_OF_BOUNDS,
    array_positions,
    flat_positions,
    is_matrix_subscript,
    matrix_positions,
    positions,
)
from pyimpl.values.value import NULL, Opaque, Value

Indices = tuple[Value | None, ...]

# The attributes that give a classed vector's elements their meaning, and so survive subsetting.
_MEANING = {
    "factor": ("levels", "contrasts"),
    "POSIXct": ("tzone",),
    "difftime": ("units",),
    "Date": (),
    "noquote": (),
    "AsIs": (),
}


def meaning_of(x: Value) -> dict[str, Value]:
    for name in x.classes:
        if name in _MEANING:
            return {key: x.attrs[key] for key in (*_MEANING[name], "class") if key in x.attrs}
    return {}


def filler(x: Value, count: int) -> Array:
    """`count` missing elements of the type of `x`."""
    if x.type == "list":
        return build.objects([NULL] * count)
    return np.full(count, NA_OF_TYPE[x.type], dtype=x.data.dtype)


def take(x: Value, at: Array) -> Value:
    """The elements at these positions, without attributes; NA outside the vector."""
    if len(at) == 0 or (at.min() >= 0 and at.max() < len(x)):
        return Value(x.type, x.data[at])
    inside = (at >= 0) & (at < len(x))
    data = filler(x, len(at))
    data[inside] = x.data[at[inside]]
    return Value(x.type, data)


def check_subsettable(x: Value) -> None:
    if isinstance(x, Opaque):
        raise RError(f"object of type '{x.typeof}' is not subsettable")


def extract(x: Value, indices: Indices, drop: bool = True) -> Value:
    """`x[...]`."""
    check_subsettable(x)
    if x.is_null or not indices or (len(indices) == 1 and indices[0] is None):
        return x
    part = _from_vector(x, indices[0], drop) if len(indices) == 1 else _from_array(x, indices, drop)
    if "class" not in x.attrs:
        return part
    if x.inherits("table") and part.dim:
        return part.with_attrs({"class": build.character("table")})
    return part.with_attrs(meaning_of(x))


def _from_vector(x: Value, index: Value | None, drop: bool) -> Value:
    names = names_of(x)
    if index is not None and is_matrix_subscript(x, index):
        at = matrix_positions(x, index)
    else:
        at = positions(index, len(x), names).at
    part, labels = take(x, at), None
    if names is not None:
        labels = take(names, at)
    if len(x.dim or ()) == 1 and (len(at) > 1 or not drop):
        return _shape(part, [len(at)], [labels], x)
    return part.with_attrs({"names": labels})


def _from_array(x: Value, indices: Indices, drop: bool) -> Value:
    dim = x.dim or ()
    if len(indices) != len(dim):
        raise RError("incorrect number of dimensions")
    per_axis = array_positions(x, indices)
    if all((at >= 0).all() for at in per_axis):
        cells = shaped(x).T
        # The smallest selection first, so that a row or column costs only its own length.
        for axis in sorted(
            range(len(dim)), key=lambda axis: len(per_axis[axis]) / (dim[axis] or 1)
        ):
            if indices[axis] is not None:
                cells = cells.take(per_axis[axis], axis=len(dim) - 1 - axis)
        part = Value(x.type, cells.ravel())
    else:
        part = take(x, flat_positions(per_axis, dim))
    all_labels = (axis_labels(x, axis) for axis in range(len(dim)))
    labels = [
        None if n is None else take(n, at) for n, at in zip(all_labels, per_axis, strict=True)
    ]
    shaped_part = _shape(part, [len(at) for at in per_axis], labels, x)
    return drop_dimensions(shaped_part) if drop else shaped_part


def _shape(part: Value, dim: list[int], labels: list[Value | None], source: Value) -> Value:
    dimnames = None
    if "dimnames" in source.attrs:
        axes = build.list_of(axis if axis is not None and len(axis) else NULL for axis in labels)
        dimnames = axes.with_attrs({"names": source.attrs["dimnames"].attrs.get("names")})
    return part.with_attrs({"dim": build.integer(dim), "dimnames": dimnames})


def drop_dimensions(x: Value) -> Value:
    """R's `drop`."""
    dim = x.dim or ()
    kept = np.array([axis for axis, extent in enumerate(dim) if extent != 1], dtype=np.intp)
    if len(kept) == len(dim):
        return x
    labels = [axis_labels(x, int(axis)) for axis in (kept if len(kept) else range(len(dim)))]
    present = [axis for axis in labels if axis is not None]
    if len(kept) <= 1:
        names = present[0] if len(present) == 1 else None
        return x.with_attrs({"dim": None, "dimnames": None, "names": names})
    dimnames = _from_vector(x.attrs["dimnames"], build.integer(kept + 1), True) if present else None
    return x.with_attrs({"dim": build.integer(np.take(dim, kept)), "dimnames": dimnames})


def one_position(index: Value, extent: int, names: Value | None) -> int | None:
    """Where the subscript of `[[` points; None for NA or an unknown name."""
    if len(index) != 1 and index.type != "opaque":
        amount = "more" if len(index) else "less"
        where = "vectorIndex" if len(index) else "get1index"
        raise RError(f"attempt to select {amount} than one element in {where}")
    if index.type in ("logical", "integer", "double"):
        if missing_mask(index.data)[0]:
            return None
        index = Value("double", index.data.astype(np.float64))
    at, unknown = positions(index, extent, names)
    if len(at) != 1:
        if index.data[0] < 0:
            raise RError("invalid negative subscript in get1index <real>")
        raise RError("attempt to select less than one element in get1index <real>")
    return None if unknown else int(at[0])


def cell_position(x: Value, indices: Indices) -> int:
    """The storage position of `x[[i, j, ...]]`."""
    dim = x.dim or ()
    if len(indices) != len(dim):
        raise RError("incorrect number of subscripts")
    found = []
    for axis, index in enumerate(indices):
        at = one_position(required(index), dim[axis], axis_labels(x, axis))
        if at is None or at >= dim[axis]:
            raise RError("subscript out of bounds", classes=OUT_OF_BOUNDS)
        found.append(at)
    return int(np.ravel_multi_index(found, dim, order="F"))


def required(index: Value | None) -> Value:
    if index is None:
        raise RError("invalid subscript type 'symbol'")
    return index


def extract_element(x: Value, indices: Indices) -> Value:
    """`x[[...]]`."""
    check_subsettable(x)
    if x.is_null:
        return x
    at: int | None
    if len(indices) != 1:
        at = cell_position(x, indices)
    else:
        index = required(indices[0])
        if len(index) > 1 and x.type == "list":
            for step in range(len(index)):
                x = x.elements() if isinstance(x, Opaque) else x
                x = extract_element(x, (Value(index.type, index.data[step : step + 1]),))
            return x
        at = one_position(index, len(x), names_of(x))
        if at is None and x.type == "list":
            return NULL
    if at is None or at >= len(x):
        raise RError("subscript out of bounds", classes=OUT_OF_BOUNDS)
    element: Value = x.data[at] if x.type == "list" else Value(x.type, x.data[[at]], meaning_of(x))
    return element


def dollar(x: Value, name: str) -> Value:
    """`x$name`, which also takes the unique start of a name."""
    x = x.elements() if isinstance(x, Opaque) else x
    if x.type not in ("list", "NULL"):
        raise RError("$ operator is invalid for atomic vectors")
    names = x.attrs["names"].data if "names" in x.attrs else ()
    matched = partial_match(name, [known for known in names if known is not None])
    found = None if matched is None else field(x, matched)
    return NULL if found is None else found
