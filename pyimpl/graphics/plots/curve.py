"""Drawing a function."""

from collections.abc import Callable

from pyimpl.base.vectors.seq import seq
from pyimpl.graphics.plots.plot import plot
from pyimpl.graphics.plots.points import lines
from pyimpl.values import build
from pyimpl.values.arguments import condition, is_absent, number
from pyimpl.values.conditions import RError, Unsupported
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.registry import FUNCTIONS
from pyimpl.values.value import Value


def _plotted_range() -> list[float]:
    """The limits that the current plot was given, before it was widened by 4% at each end."""
    par = FUNCTIONS["par"].function
    if par("xlog"):
        raise Unsupported("adding a curve to a plot with a logarithmic x axis")
    start, end = par("usr").data[:2]
    margin = (end - start) / 27 if par("xaxs").data[0] == "r" else 0
    return [start + margin, end - margin]


def curve(
    expr: Callable[[Value], Input],
    from_: Input = None,
    to: Input = None,
    n: Input = 101,
    add: Input = False,
    type: Input = "l",
    *,
    xlab: Input = "x",
    ylab: Input = "y",
    xlim: Input = None,
    **style: Input,
) -> Value:
    """Draw the function `expr` at `n` points, and give them as `x` and `y`."""
    if "log" in style:
        raise Unsupported("the argument log of curve")
    adds = condition(add)
    ends = _plotted_range() if adds else [0.0, 1.0]
    ends = ends if is_absent(xlim) else as_value(xlim).data.tolist()
    start = ends[0] if is_absent(from_) else number(from_, "from")
    x = seq(start, ends[1] if is_absent(to) else number(to, "to"), length_out=n)
    y = as_value(expr(x.copy()))
    if len(y) != len(x):
        raise RError("'expr' did not evaluate to an object of length 'n'")
    if adds:
        lines(x, y, type=type, **style)
    else:
        plot(x, y, name=None, type=type, xlab=xlab, ylab=ylab, xlim=xlim, **style)
    return build.record({"x": x, "y": y})
