"""Drawing a function."""

from collections.abc import Callable, Mapping
from typing import Annotated

from pyimpl.base.vectors.seq import seq
from pyimpl.graphics.plots.par import par
from pyimpl.graphics.plots.plot import plot
from pyimpl.graphics.plots.points import lines
from pyimpl.language.tree import Node, call, symbol
from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.roles import OfVariable
from pyimpl.runtime.traits import Effects
from pyimpl.values import build
from pyimpl.values.arguments import condition, is_absent, number
from pyimpl.values.conditions import RError, Unsupported
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.value import Value


def _plotted_range() -> list[float]:
    """The limits that the current plot was given, before it was widened by 4% at each end."""
    if par("xlog"):
        raise Unsupported("adding a curve to a plot with a logarithmic x axis")
    start, end = par("usr").data[:2]
    margin = (end - start) / 27 if par("xaxs").data[0] == "r" else 0
    return [start + margin, end - margin]


def _labels(given: Mapping[str, Node]) -> dict[str, Node]:
    code = given.get("expr")
    if code is None or (given["add"].name if "add" in given else "") in ("T", "TRUE"):
        return {}
    return {"ylab": call(code.word, symbol("x")) if code.word else code}


@r_function(
    "curve",
    package="graphics",
    refused=("xname", "log"),
    invisible=True,
    labels=_labels,
    effects=Effects.DRAWS,
)
def curve(
    expr: Annotated[Callable[[Value], Input], OfVariable("x")],
    from_: Input = None,
    to: Input = None,
    n: Input = 101,
    add: Input = False,
    type: Input = "l",
    *,
    xlab: Input = "x",
    ylab: Input = None,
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
        ylab = "y" if is_absent(ylab) else ylab
        plot(x, y, name=None, type=type, xlab=xlab, ylab=ylab, xlim=xlim, **style)
    return build.record({"x": x, "y": y})
