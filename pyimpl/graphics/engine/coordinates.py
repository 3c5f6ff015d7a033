"""R's `xy.coords`: the many ways to give points, and the limits that show them."""

import math
from typing import NamedTuple

import numpy as np

from pyimpl.values import build
from pyimpl.values.coerce import coerce
from pyimpl.values.conditions import RError, Unsupported, warn
from pyimpl.values.na import NA_INTEGER, Array
from pyimpl.values.structure import axis_labels, field, shaped
from pyimpl.values.value import Value

# Any other class has its own kind of plot or axis in R.
_PLAIN_CLASSES = frozenset(
    {"dist", "AsIs", "data.frame", "factor", "ordered", "matrix", "array", "loadings", "density"}
)


class Coordinates(NamedTuple):
    """Doubles of equal length, with the axis labels that stand where the caller gives none."""

    x: Array
    y: Array
    xlab: str
    ylab: str


def xy_coords(x: Value, y: Value, log: str = "", recycle: bool = False) -> Coordinates:
    """Positions that a log scale cannot show become NaN, with R's warning."""
    for value in (x, y):
        _refuse_special(value)
    first, second, xlab, ylab = split_coordinates(x) if y.is_null else (x, y, "x", "y")
    if len(first) != len(second) and not (recycle and len(first) and len(second)):
        lengths = f"x has {len(first)} values and y has {len(second)}."
        raise RError("'x' and 'y' lengths differ", lengths)
    across, up = (_doubles(value) for value in (first, second))
    if len(across) != len(up):
        across, up = (np.resize(part, max(len(first), len(second))) for part in (across, up))
    return Coordinates(_positive(across, "x", log), _positive(up, "y", log), xlab, ylab)


def finite_range(positions: Array) -> Value:
    """R's `range` of the finite positions, with its warnings where there is none."""
    finite = positions[np.isfinite(positions)]
    if len(finite):
        return build.double([finite.min(), finite.max()])
    warn("no non-missing arguments to min; returning Inf")
    warn("no non-missing arguments to max; returning -Inf")
    return build.double([math.inf, -math.inf])


def checked_limits(xlim: Value, ylim: Value) -> list[tuple[float, float]]:
    named = {"xlim": xlim, "ylim": ylim}
    for name, limits in named.items():
        if limits.type not in ("logical", "integer", "double") or len(limits) != 2:
            raise RError(f"invalid '{name}' value", f"{name} takes two numbers.")
    pairs = []
    for name, limits in named.items():
        if limits.type == "integer" and NA_INTEGER in limits.data:
            raise RError(f"NAs not allowed in '{name}'")
        start, end = coerce(limits, "double").data.tolist()
        if not (math.isfinite(start) and math.isfinite(end)):
            raise RError(f"need finite '{name}' values", f"The limits were {start} and {end}.")
        pairs.append((start, end))
    return pairs


def _refuse_special(value: Value) -> None:
    if value.type == "opaque":
        raise Unsupported("plotting a formula, a function or an expression")
    if not _PLAIN_CLASSES.issuperset(value.classes):
        raise Unsupported(f'plotting an object of class "{value.classes[0]}"')


def split_coordinates(x: Value, name: str = "x") -> tuple[Value, Value, str, str]:
    """The two coordinates that one argument holds, and their labels."""
    dim = x.dim or ()
    if x.type == "complex":
        return build.double(x.data.real), build.double(x.data.imag), f"Re({name})", f"Im({name})"
    if x.inherits("data.frame") and len(x) >= 2:
        xlab, ylab = x.attrs["names"].data[:2]
        return x.data[0], x.data[1], xlab, ylab
    if len(dim) == 2 and dim[1] != 1:
        if dim[1] == 0:
            raise RError("subscript out of bounds", "The matrix has no columns.")
        names = axis_labels(x, 1)
        xlab, ylab = (f"{name}[,1]", f"{name}[,2]") if names is None else names.data[:2]
        return Value(x.type, shaped(x)[:, 0]), Value(x.type, shaped(x)[:, 1]), xlab, ylab
    if x.type == "list":
        first, second = field(x, "x"), field(x, "y")
        if x.classes and (first is None or second is None):
            raise Unsupported(f"plotting a value of class {x.classes[0]}")
        if first is None or second is None:
            raise RError("'x' is a list, but does not have components 'x' and 'y'")
        return first, second, f"{name}$x", f"{name}$y"
    return build.double(np.arange(1, len(x) + 1)), x, "Index", name


def _doubles(value: Value) -> Array:
    _refuse_special(value)
    return coerce(value, "double").data


def _positive(positions: Array, name: str, log: str) -> Array:
    count = np.count_nonzero(positions <= 0) if name in log else 0
    if not count:
        return positions
    warn(f"{count} {name} value{'s' if count > 1 else ''} <= 0 omitted from logarithmic plot")
    return np.where(positions > 0, positions, np.nan)
