"""`chull`: the convex hull of points in the plane."""

import numpy as np

from pyimpl.graphics.engine.coordinates import xy_coords
from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.traits import PURE
from pyimpl.values import build
from pyimpl.values.conditions import RError, Unsupported
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.na import Array
from pyimpl.values.value import Value


@r_function("chull", package="grDevices", effects=PURE)
def chull(x: Input, y: Input = None) -> Value:
    """The positions of the hull's corners, from 1 and clockwise. Uses Quickhull.

    >>> chull([0, 1, 1, 0, 0.5], [0, 0, 1, 1, 0.5]).data.tolist()
    [2, 1, 4, 3]
    """
    across, up = xy_coords(as_value(x), as_value(y), recycle=True)[:2]
    if not np.isfinite([across, up]).all():
        raise RError("finite coordinates are needed")
    if not len(across):
        return build.integer([])
    points = across + 1j * up
    corners = _corners(points)
    left, rise = across[corners].mean() - across[corners], up[corners] - up[corners].mean()
    corners = corners[np.argsort(np.arctan2(rise, left), kind="stable")]
    if _is_in_doubt(points, points[corners]):
        raise Unsupported("a hull with a repeated corner, or one that only rounding makes a corner")
    return build.integer(corners + 1)


def _is_in_doubt(points: Array, hull: Array) -> bool:
    """Whether R might as well name other points."""
    sides = np.roll(hull, -1) - hull
    is_flat = len(hull) > 2 and (np.abs(np.angle(sides / np.roll(sides, 1))) < 1e-10).any()
    return bool(is_flat or np.isin(points, hull).sum() > len(hull))


def _corners(points: Array) -> Array:
    first, last, everything = int(points.argmin()), int(points.argmax()), np.arange(len(points))
    found, sides = {first, last}, [(first, last, everything), (last, first, everything)]
    while sides:
        start, end, among = sides.pop()
        side, offsets = points[end] - points[start], points[among] - points[start]
        heights = side.real * offsets.imag - side.imag * offsets.real
        if len(outside := among[heights > 0]):
            # Of several as far out, only those at the ends are corners.
            farthest = among[heights == heights.max()]
            found.add(corner := int(farthest[points[farthest].argmin()]))
            sides += [(start, corner, outside), (corner, end, outside)]
    return np.array(sorted(found))
