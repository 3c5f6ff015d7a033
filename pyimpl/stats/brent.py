"""`optimize` and `uniroot`, after Brent (1973), Algorithms for Minimization without Derivatives."""

import math
from collections.abc import Callable

from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.match_fun import passing_on
from pyimpl.runtime.roles import Function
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
_GOLDEN = (3 - math.sqrt(5)) / 2
_MOST_STEPS = 1000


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


def _minimum(f: Callable[[float], float], a: float, b: float, tol: float) -> float:
    """Golden sections, and parabolas through the three best points: `x`, `w` and `v`."""
    x = w = v = a + _GOLDEN * (b - a)
    fx = fw = fv = f(x)
    step = earlier = 0.0
    while True:
        middle, least = (a + b) / 2, math.sqrt(_EPSILON) * abs(x) + tol / 3
        if abs(x - middle) <= 2 * least - (b - a) / 2:
            return x
        p = q = limit = 0.0
        if abs(earlier) > least:
            r, q = (x - w) * (fx - fv), (x - v) * (fx - fw)
            p, q = (x - v) * q - (x - w) * r, 2 * (q - r)
            p, q, limit, earlier = -p if q > 0 else p, abs(q), earlier, step
        if abs(p) < abs(q * limit / 2) and q * (a - x) < p < q * (b - x):
            step = p / q
            if min(x + step - a, b - (x + step)) < 2 * least:
                step = least if x < middle else -least
        else:
            earlier = (b if x < middle else a) - x
            step = _GOLDEN * earlier
        u = x + (step if abs(step) >= least else least if step > 0 else -least)
        if (fu := f(u)) <= fx:
            a, b = (a, x) if u < x else (x, b)
            v, fv, w, fw, x, fx = w, fw, x, fx, u, fu
            continue
        a, b = (u, b) if u < x else (a, u)
        if fu <= fw or w == x:
            v, fv, w, fw = w, fw, u, fu
        elif fu <= fv or v in (x, w):
            v, fv = u, fu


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
    f: Callable[[float], float], a: float, b: float, fa: float, fb: float, tol: float
) -> tuple[float, int, float]:
    """The root, the steps taken and the last bracket's width. `b` is best, and `c` opposite it."""
    if fa == 0 or fb == 0:
        return a if fa == 0 else b, 0, 0.0
    c, fc = a, fa
    for count in range(_MOST_STEPS):
        earlier = b - a
        if abs(fc) < abs(fb):
            a, b, c, fa, fb, fc = b, c, b, fb, fc, fb
        least, step = 2 * _EPSILON * abs(b) + tol / 2, (c - b) / 2
        if abs(step) <= least or fb == 0:
            return b, count, abs(c - b)
        if abs(earlier) >= least and abs(fa) > abs(fb):
            s, q, r = fb / fa, fa / fc, fb / fc
            if a == c:
                p, q = (c - b) * s, 1 - s
            else:
                p, q = s * ((c - b) * q * (q - r) - (b - a) * (r - 1)), (q - 1) * (r - 1) * (s - 1)
            p, q = abs(p), -q if p > 0 else q
            if p < min(0.75 * (c - b) * q - abs(least * q) / 2, abs(earlier * q / 2)):
                step = p / q
        a, fa = b, fb
        b += step if abs(step) >= least else least if step > 0 else -least
        if ((fb := f(b)) > 0 and fc > 0) or (fb < 0 and fc < 0):
            c, fc = a, fa
    raise Unsupported(f"a root that is not found in {_MOST_STEPS} steps")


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
    root, steps, width = _zero(lambda x: _height(at(x)), low, high, first, last, _tolerance(tol))
    fields = {
        "root": build.double(root),
        "f.root": at(root),
        "iter": build.integer(steps),
        "init.it": build.integer(NA_INTEGER),
        "estim.prec": build.double(width),
    }
    return build.record(fields)
