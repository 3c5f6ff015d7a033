"""`lowess`: Cleveland's (1979) robust locally weighted regression."""

import numpy as np

from pyimpl.graphics.engine.coordinates import xy_coords
from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.traits import PURE, has_fields
from pyimpl.values import build
from pyimpl.values.arguments import MISSING, number
from pyimpl.values.conditions import RError, Unsupported
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.na import Array
from pyimpl.values.value import Value

# Weights are taken for 1 within this share of their reach, and for 0 as near to its end.
_EDGE = 0.001


@r_function("lowess", package="stats", effects=PURE, result=has_fields("x y"))
def lowess(
    x: Input, y: Input = None, f: Input = 2 / 3, iter: Input = 3, delta: Input = MISSING
) -> Value:
    """Smooth `y` by lines through the nearest share `f` of the points. Gives both sorted by `x`.

    >>> lowess([1, 2, 3, 4], [2, 4, 6, 8], f=1).y.data.round(6).tolist()
    [2.0, 4.0, 6.0, 8.0]
    """
    points = xy_coords(as_value(x), as_value(y))
    if not len(points.x):
        raise RError("invalid input")
    if not np.isfinite([points.x, points.y]).all():
        raise Unsupported("`lowess` of values that are missing or infinite")
    if not 0 < (share := number(f, "f")) < np.inf:
        raise RError("'f' must be finite and > 0")
    if not 0 <= (rounds := number(iter, "iter")) < np.inf:
        raise RError("'iter' must be finite and >= 0")
    order = np.argsort(points.x, kind="stable")
    across, up = points.x[order], points.y[order]
    near = 0.01 * np.ptp(across) if delta is MISSING else number(delta, "delta")
    if not 0 <= near < np.inf:
        raise RError("'delta' must be finite and > 0")
    count = min(max(int(share * len(up) + 1e-7), 2), len(up))
    anchors, trust = _anchors(across, near), np.ones(len(up))
    for _ in range(int(rounds) + 1):
        fits = [_local_fit(across, up, trust, i, count) for i in anchors]
        smooth = np.interp(across, across[anchors], fits)
        misses = np.abs(up - smooth)
        if (reach := 6 * np.median(misses)) <= 1e-7 * misses.mean():
            break
        trust = _tapered(misses, reach, 2)
    return build.record({"x": build.double(across), "y": build.double(smooth)})


def _anchors(x: Array, delta: float) -> list[int]:
    """Where a line is fitted. Points within `delta` of the last are interpolated."""
    found = [0]
    while (here := x[found[-1]]) < x[-1]:
        after_ties, beyond = np.searchsorted(x, [here, here + delta], "right").tolist()
        found.append(max(after_ties, beyond - 1))
    return found


def _tapered(distances: Array, reach: float, power: int) -> Array:
    with np.errstate(invalid="ignore", divide="ignore"):
        weights = np.where(
            distances <= _EDGE * reach, 1, (1 - (distances / reach) ** power) ** power
        )
    return np.where(distances <= (1 - _EDGE) * reach, weights, 0)


def _local_fit(x: Array, y: Array, trust: Array, at: int, count: int) -> float:
    distances = np.abs(x - x[at])
    reach = np.partition(distances, count - 1)[count - 1]
    weights = _tapered(distances, reach, 3) * trust
    if (total := weights.sum()) <= 0:
        return float(y[at])
    weights = weights / total
    centred = x - weights @ x
    spread = weights @ centred**2
    if reach > 0 and np.sqrt(spread) > _EDGE * (x[-1] - x[0]):
        weights = weights * (1 + centred[at] / spread * centred)
    return float(weights @ y)
