"""`lowess`: Cleveland's (1979) robust locally weighted regression.

The method is that of "Robust locally weighted regression and smoothing scatterplots", JASA 74,
829-836, and `?lowess` describes `delta`. The thresholds are in neither. Each was measured on R by
bisection, and has a pair of cases in `samples.txt`, one on either side of it.
"""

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

# `?lowess` puts the end of the biweight at this many median absolute residuals.
_CUTOFF = 6
# With `f = (5 - d) / n`, R fits to five neighbours until d passes this, for n of 10 or 100.
_ALMOST_WHOLE = 1e-7
# Within this share of the reach a weight is exactly 1, and as near to its end it is 0. Against `lm`
# with the formula's weights, R's fit departs below 0.001 and above 0.999, for both kinds of weight.
_FULL_WEIGHT, _NO_WEIGHT = 0.001, 0.999
# The fit is a constant where the neighbours' weighted standard deviation is below this share of the
# range of x. It shows as one far point is moved away from four that lie on a line.
_TOO_NARROW = 0.001
# The rounds stop when the cutoff is below this share of the mean absolute residual. As the noise
# beside one outlier shrinks, that is where `iter = 1` begins to give the result of `iter = 0`.
_EXACT_FIT = 1e-7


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
    count = min(max(int(share * len(up) + _ALMOST_WHOLE), 2), len(up))
    anchors, trust = _anchors(across, near), np.ones(len(up))
    for _ in range(int(rounds) + 1):
        fits = [_local_fit(across, up, trust, i, count) for i in anchors]
        smooth = np.interp(across, across[anchors], fits)
        misses = np.abs(up - smooth)
        if (reach := _CUTOFF * np.median(misses)) <= _EXACT_FIT * misses.mean():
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
    """The biweight for a `power` of 2, and the tricube for 3."""
    with np.errstate(invalid="ignore", divide="ignore"):
        weights = np.where(
            distances <= _FULL_WEIGHT * reach, 1, (1 - (distances / reach) ** power) ** power
        )
    return np.where(distances <= _NO_WEIGHT * reach, weights, 0)


def _local_fit(x: Array, y: Array, trust: Array, at: int, count: int) -> float:
    """The height at one point of the weighted least-squares line through its neighbours."""
    distances = np.abs(x - x[at])
    reach = np.partition(distances, count - 1)[count - 1]
    weights = _tapered(distances, reach, 3) * trust
    if (total := weights.sum()) <= 0:
        return float(y[at])
    weights = weights / total
    centred, level = x - weights @ x, weights @ y
    variance = weights @ centred**2
    if reach == 0 or np.sqrt(variance) <= _TOO_NARROW * (x[-1] - x[0]):
        return float(level)
    slope = (weights * centred) @ (y - level) / variance
    return float(level + slope * centred[at])
