"""The plot of a clustering, and `rect.hclust`."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from pyimpl.graphics.engine.arguments import doubles, first_number, pen_for, strings
from pyimpl.graphics.engine.devices import current_device
from pyimpl.graphics.engine.fonts import text_width
from pyimpl.graphics.plots import nested_tree as nested_tree  # Registers its method of `plot`.
from pyimpl.graphics.plots.frame import axis, box, title
from pyimpl.graphics.plots.plot import PLOT, plot_window
from pyimpl.graphics.plots.shapes import rect
from pyimpl.kernels.round_numbers import covering
from pyimpl.language.code import first_argument
from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.traits import Effects
from pyimpl.stats.multivariate.hclust import cutree, merges_of
from pyimpl.values import build
from pyimpl.values.arguments import condition, is_absent
from pyimpl.values.conditions import RError
from pyimpl.values.extract import dollar
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.na import Array
from pyimpl.values.structure import names_of
from pyimpl.values.value import Opaque, Value


@PLOT.register("hclust")
def _plot_hclust(
    x: Value,
    labels: Input = None,
    hang: Input = 0.1,
    *,
    axes: Input = True,
    frame_plot: Input = False,
    ann: Input = True,
    main: Input = "Cluster Dendrogram",
    sub: Input = None,
    xlab: Input = None,
    ylab: Input = "Height",
    **parameters: Input,
) -> Any:
    from pyimpl.graphics.engine.lettering import Style, write
    from pyimpl.graphics.engine.marks import draw_strokes

    merges, heights = np.asarray(merges_of(x)), doubles(dollar(x, "height"))
    count = len(merges) + 1
    words = _leaf_labels(x, as_value(labels), count)
    if count < 3 or len(words) != count or len(heights) != count - 1:
        raise RError(
            "invalid dendrogram input", "It takes three leaves or more, and a label for each."
        )
    device = current_device()
    panel = device.new_panel()
    par = replace(device.par.with_inline(parameters), xpd=True)
    size = par.font_size * first_number(parameters.get("cex"), 1)
    gap = text_width("m", size, par.font, par.family)
    room = np.array(
        [0 if w is None else text_width(w, size, par.font, par.family) + gap for w in words]
    )

    # The scale leaves room for the label that would reach lowest.
    share, span = first_number(hang), np.ptp(heights)
    joins = np.empty(count)
    joins[-merges[merges < 0] - 1] = heights[np.nonzero(merges < 0)[0]]
    feet = joins - share * span if share >= 0 else np.zeros(count)
    extent = (1 + share) * span if share >= 0 else heights.max()
    depth = panel.size[1]
    lowest = np.argmax(room * extent / depth - (joins if share >= 0 else 0))
    bottom = heights.max() - extent * depth / (depth - room[lowest])
    plot_window([1, count], [bottom, heights.max()])

    places = np.empty(count)
    places[dollar(x, "order").data.astype(int) - 1] = np.arange(1, count + 1)
    tops = {-leaf - 1: (places[leaf], feet[leaf]) for leaf in range(count)}
    pen, style = pen_for(par, None, None, None, par.col), Style(size, par.col, par.font, 1, 0.3, 90)
    for node in _children_first(merges):
        if node < 0:
            write(panel, par, words[-node - 1] or "", tops[node], style, shift=(0, -gap))
            continue
        left, right = (tops[child] for child in merges[node - 1])
        height = heights[node - 1]
        tops[node] = (left[0] + right[0]) / 2, height
        draw_strokes(
            panel, np.array([[left, (left[0], height), (right[0], height), right]]), par, pen
        )

    if condition(axes):
        axis(2, covering(heights.min(), heights.max()), **parameters)
    if condition(frame_plot):
        box(**parameters)
    if condition(ann):
        if isinstance(call := dollar(x, "call"), Opaque):
            method = dollar(x, "method").data[0]
            sub = f'{call.text.partition("(")[0]} (*, "{method}")' if is_absent(sub) else sub
            xlab = first_argument(call) if is_absent(xlab) else xlab
        title(main, sub, xlab, ylab, **parameters)
    return panel.axes


def _leaf_labels(tree: Value, given: Value, count: int) -> list[str | None]:
    if given.type == "logical" and given.data.tolist() == [0]:
        return [""] * count
    own = dollar(tree, "labels") if given.is_null else given
    return strings(np.arange(1, count + 1) if own.is_null else own)


def _children_first(merges: Array) -> Iterator[int]:
    """Leaves as negative numbers and merges as positive ones, from left to right."""
    waiting = [(len(merges), False)]
    while waiting:
        node, is_opened = waiting.pop()
        if node < 0 or is_opened:
            yield node
        else:
            left, right = merges[node - 1].tolist()
            waiting += [(node, True), (right, False), (left, False)]


@r_function(
    "rect.hclust",
    package="stats",
    invisible=True,
    effects=Effects.DRAWS,
    ignores_call=True,
    plain="as is",
)
def rect_hclust(
    tree: Input,
    k: Input = None,
    which: Input = None,
    x: Input = None,
    h: Input = None,
    border: Input = 2,
    cluster: Input = None,
) -> Value:
    """Draw boxes around the clusters of the plotted tree, and give the members of each."""
    fit = as_value(tree)
    heights = doubles(dollar(fit, "height"))[::-1]
    if len(as_value(k)) > 1 or len(as_value(h)) > 1:
        raise RError("'k' and 'h' must be a scalar")
    if is_absent(k) == is_absent(h):
        raise RError("specify exactly one of 'k' and 'h'")
    groups = (
        first_number(k) if is_absent(h) else max(int(np.sum(heights >= first_number(h))) + 1, 2)
    )
    if not 2 <= groups <= len(heights):
        raise RError(f"k must be between 2 and {len(heights)}")
    count = int(groups)
    membership = cutree(fit, count) if is_absent(cluster) else as_value(cluster)
    in_order = membership.data[dollar(fit, "order").data.astype(int) - 1]
    codes = list(dict.fromkeys(in_order.tolist()))
    edges = np.cumsum([0, *(np.count_nonzero(in_order == code) for code in codes)])
    if not is_absent(x) and not is_absent(which):
        raise RError("specify exactly one of 'which' and 'x'")
    if not is_absent(x):
        which = np.searchsorted(edges, doubles(x))
    chosen = np.arange(count) if is_absent(which) else doubles(which).astype(int) - 1
    if ((chosen < 0) | (chosen >= count)).any():
        raise RError(f"all elements of 'which' must be between 1 and {count}")
    bottom, top = current_device().current_panel().y.start, heights[count - 2 : count].mean()
    rect(edges[chosen] + 0.66, bottom, edges[chosen + 1] + 0.33, top, border=border)
    names = names_of(membership)
    members = (np.flatnonzero(membership.data == codes[i]) for i in chosen)
    return build.list_of(
        build.integer(rows + 1).with_attrs(
            {"names": None if names is None else build.character(names.data[rows])}
        )
        for rows in members
    )
