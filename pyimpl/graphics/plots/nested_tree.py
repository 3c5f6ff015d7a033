"""The plot of a `dendrogram`."""

from typing import Any

import numpy as np

from pyimpl.graphics.engine.arguments import first_number, strings
from pyimpl.graphics.plots.plot import PLOT, plot_default
from pyimpl.graphics.plots.shapes import segments
from pyimpl.graphics.plots.text import strheight, strwidth, text
from pyimpl.values.arguments import condition, match_arg
from pyimpl.values.conditions import Unsupported
from pyimpl.values.from_python import Input
from pyimpl.values.value import Value

_DECORATIONS = frozenset({"nodePar", "edgePar", "edgetext"})


def _number(node: Value, name: str) -> float:
    return first_number(node.attrs.get(name), 0)


@PLOT.register("dendrogram")
def _plot_dendrogram(
    x: Value,
    type: Input = "rectangle",
    *,
    horiz: Input = False,
    leaflab: Input = "perpendicular",
    **settings: Any,
) -> Any:
    level = condition(horiz)
    is_square = match_arg(type, ("rectangle", "triangle")) == "rectangle"
    lettering = match_arg(leaflab, ("perpendicular", "textlike", "none"))
    if lettering == "textlike" or x.type != "list":
        raise Unsupported("a dendrogram of one leaf, or with labels in boxes")
    top, along = _number(x, "height"), [0.5, _number(x, "members") + 0.5]
    frame: dict[str, Any] = {"xlab": "", "ylab": "", "frame_plot": False}
    frame |= {"xlim": [top, 0], "ylim": along} if level else {"xlim": along, "ylim": [0, top]}
    axes = plot_default(0, type="n", **{**frame, "yaxt" if level else "xaxt": "n", **settings})
    gap = 0.75 * first_number(strwidth("w") if level else strheight("x"))
    order = [1, 0] if level else [0, 1]
    # Each node with the place of its first leaf. A tree may be too deep for recursion.
    waiting = [(x, 1.0)]
    while waiting:
        node, first = waiting.pop()
        if not _DECORATIONS.isdisjoint(node.attrs):
            raise Unsupported("a dendrogram whose nodes have styles of their own")
        here = first + _number(node, "midpoint"), _number(node, "height")
        if node.type != "list":
            if lettering != "none":
                place = (here[1] + gap, first) if level else (first, here[1] - gap)
                label = strings(node.attrs.get("label"))
                text(*place, label, [0, 0.5] if level else 1, xpd=True, srt=0 if level else 90)
            continue
        children, strokes = [], []
        for child in node.data:
            there = first + _number(child, "midpoint"), _number(child, "height")
            corner = there[0], here[1]
            strokes += [(here, corner), (corner, there)] if is_square else [(here, there)]
            children.append((child, first))
            first += _number(child, "members")
        segments(*np.array(strokes)[..., order].reshape(-1, 4).T)
        waiting += reversed(children)
    return axes
