"""`optimize` and `uniroot`, by scipy's `fminbound` and `brentq`.

Those follow Brent (1973), Algorithms for Minimization without Derivatives, as R's help pages say
that R does. The answers agree within `tol`, and the steps on the way may differ.
"""

import math
from collections.abc import Callable

import numpy as np

from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.match_fun import passing_on
from pyimpl.runtime.roles import Function
from pyimpl.runtime.shorthands import synonyms
from pyimpl.runtime.traits import PURE, has_fields
from pyimpl.values import build
from pyimpl.values.arguments import MISSING, condition, number
from pyimpl.values.coerce import coerce
from pyimpl.values.conditions import RError, Unsupported
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.na import NA_INTEGER
from pyimpl.values.structure import is_numeric
from pyimpl.values.value import Value

_EPSILON = 2.0**-52
# This is the default of `maxiter` in `?uniroot`.
_MOST_STEPS = 1000
# Golden sections narrow the widest interval to the smallest double in about 3,000 calls.
_MOST_CALLS = 10_000


def _ends(interval: Input, lower: Input, upper: Input) -> tuple[float, float]:
    def end(given: Input, pick: Callable[[list[float]], float]) -> float:
        return pick(
            coerce(as_value(interval if given is MISSING else given), "double").data.tolist()
        )

    ends = end(lower, min), end(upper, max)
    if not all(map(math.isfinite, ends)):
        raise Unsupported("a search over an interval that is not finite")
    return ends


def _height(found: Value) -> float:
    if len(found) != 1 or not is_numeric(found) or not math.isfinite(y := number(found, "f")):
        raise Unsupported("a search where the function gives anything but one finite number")
    return y


def _tolerance(given: Input) -> float:
    if not 0 < (tol := number(given, "tol")) < math.inf:
        raise RError("invalid 'tol' value")
    return tol


def _minimum(f: Callable[[float], float], low: float, high: float, tol: float) -> float:
    from scipy.optimize import fminbound

    callers_settings = np.geterr()

    def height(x: float) -> float:
        with np.errstate(**callers_settings):
            return f(float(x))

    # A parabola through huge heights overflows, and the search then takes a golden section.
    with np.errstate(all="ignore"):
        best, _, failed, _ = fminbound(
            height, low, high, xtol=tol, maxfun=_MOST_CALLS, full_output=True, disp=0
        )
    if failed:
        raise Unsupported(f"a minimum that is not found in {_MOST_CALLS} steps")
    return float(best)


@r_function("optimize", package="stats", effects=PURE)
def optimize(
    f: Function,
    interval: Input = MISSING,
    *args: Input,
    lower: Input = MISSING,
    upper: Input = MISSING,
    maximum: Input = False,
    tol: Input = _EPSILON**0.25,
    **kwargs: Input,
) -> Value:
    """A local minimum or maximum of `f` in the interval."""
    function, sign = passing_on(f, args, kwargs), -1 if condition(maximum) else 1

    def at(x: float) -> Value:
        return as_value(function(build.double(x)))

    low, high = _ends(interval, lower, upper)
    if low >= high:
        raise RError("'xmin' not less than 'xmax'")
    best = _minimum(lambda x: sign * _height(at(x)), low, high, _tolerance(tol))
    name = "minimum" if sign > 0 else "maximum"
    return build.record({name: build.double(best), "objective": at(best)})


def _zero(
    f: Callable[[float], float], ends: dict[float, float], tol: float
) -> tuple[float, int, float]:
    """The root, the steps taken and the estimated precision. `ends` holds the heights there."""
    from scipy.optimize import brentq

    for end, height in ends.items():
        if height == 0:
            return end, 0, 0.0
    tried = list(ends.items())

    def noted(x: float) -> float:
        if x in ends:
            return ends[x]
        tried.append((x, f(x)))
        return tried[-1][1]

    low, high = ends
    root, search = brentq(
        noted, low, high, xtol=tol, maxiter=_MOST_STEPS, full_output=True, disp=False
    )
    if not search.converged:
        raise Unsupported(f"a root that is not found in {_MOST_STEPS} steps")
    # The last points on either side of zero bracket the root. R reports the distance to the worse
    # of them: 0.75 for both x - 1/4 and x - 3/4 between 0 and 1.
    bracket = {y > 0: (abs(y), abs(x - root)) for x, y in tried if y != 0}
    _, precision = max(bracket.values())
    return root, len(tried) - len(ends), precision


@r_function(
    "uniroot",
    package="stats",
    refused=("f.lower", "f.upper", "extendInt", "check.conv", "maxiter", "trace"),
    effects=PURE,
    result=has_fields("root f.root iter init.it estim.prec"),
)
def uniroot(
    f: Function,
    interval: Input = MISSING,
    *args: Input,
    lower: Input = MISSING,
    upper: Input = MISSING,
    tol: Input = _EPSILON**0.25,
    **kwargs: Input,
) -> Value:
    """A zero of `f` between two points where its signs differ."""
    function = passing_on(f, args, kwargs)

    def at(x: float) -> Value:
        return as_value(function(build.double(x)))

    low, high = _ends(interval, lower, upper)
    if low >= high:
        raise RError("lower < upper  is not fulfilled")
    first, last = _height(at(low)), _height(at(high))
    if min(first, last) > 0 or max(first, last) < 0:
        raise RError("f() values at end points not of opposite sign")
    root, steps, width = _zero(lambda x: _height(at(x)), {low: first, high: last}, _tolerance(tol))
    fields = {
        "root": build.double(root),
        "f.root": at(root),
        "iter": build.integer(steps),
        "init.it": build.integer(NA_INTEGER),
        "estim.prec": build.double(width),
    }
    return build.record(fields)


synonyms("optimize", "optimise")
