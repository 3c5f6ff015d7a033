"""`hist`, and the plot of its value."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from pyimpl.base.vectors.pretty import MOST_INTERVALS, pretty
from pyimpl.base.vectors.round import round, signif
from pyimpl.graphics.engine.arguments import doubles, first_number
from pyimpl.graphics.engine.coordinates import finite_range
from pyimpl.graphics.engine.devices import current_device
from pyimpl.graphics.plots.frame import axis, title
from pyimpl.graphics.plots.plot import PLOT, plot_new, plot_window
from pyimpl.graphics.plots.points import LINES
from pyimpl.graphics.plots.shapes import rect
from pyimpl.graphics.plots.text import text
from pyimpl.kernels.quantiles import quantiles
from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.registry import labelled
from pyimpl.runtime.traits import Effects
from pyimpl.values import build
from pyimpl.values.arguments import MISSING, condition, is_absent, match_arg
from pyimpl.values.conditions import RError, Unsupported, warn
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.na import Array
from pyimpl.values.structure import is_numeric
from pyimpl.values.value import Value


def _is_drawn(arguments: Sequence[tuple[str, Any]]) -> bool | None:
    plot = dict(arguments).get("plot", True)
    return None if plot is ... else bool(plot)


@r_function(
    "hist",
    package="graphics",
    refused=("density", "angle"),
    invisible=_is_drawn,
    effects=Effects.DRAWS,
    labels=labelled(xname="x"),
    plain="as is",
)
def hist(
    x: Input,
    breaks: Input = "Sturges",
    freq: Input = None,
    probability: Input = MISSING,
    include_lowest: Input = True,
    right: Input = True,
    fuzz: Input = 1e-7,
    *,
    col: Input = MISSING,
    border: Input = MISSING,
    main: Input = MISSING,
    xlim: Input = MISSING,
    ylim: Input = MISSING,
    xlab: Input = MISSING,
    ylab: Input = MISSING,
    axes: Input = MISSING,
    plot: Input = True,
    labels: Input = MISSING,
    nclass: Input = None,
    warn_unused: Input = True,
    xname: str = "x",
    **parameters: Input,
) -> Value:
    """Count `x` between `breaks`, draw the bars, and give the counts. `xname` labels the plot.

    >>> hist([1, 2, 2.5, 4, 7], plot=False).counts.data.tolist()
    [2, 2, 0, 1]
    """
    value = as_value(x)
    if {"Date", "POSIXt"} & set(value.classes):
        raise Unsupported("a histogram of dates or times")
    if not is_numeric(value):
        raise RError("'x' must be numeric")
    numbers = np.sort(doubles(value))
    numbers = numbers[np.isfinite(numbers)]
    cuts = _breaks(numbers, breaks if is_absent(nclass) else nclass)
    edges = doubles(cuts)
    widths = np.diff(edges)
    if probability is not MISSING:
        if not is_absent(freq) and condition(freq) == condition(probability):
            raise RError("'probability' is an alias for '!freq', however they differ.")
        freq = not condition(probability)
    counts = _counts(numbers, edges, condition(right), condition(include_lowest), fuzz)
    with np.errstate(invalid="ignore", divide="ignore"):
        density = counts / (len(numbers) * widths)
    parts = {
        "breaks": cuts,
        "counts": build.integer(counts),
        "density": build.double(density),
        "mids": build.double(0.5 * (edges[1:] + edges[:-1])),
        "xname": build.character(xname),
        "equidist": build.logical([np.ptp(widths) < 1e-7 * np.ptp(edges)]),
    }
    result = build.record(parts, "histogram")
    named = {"col": col, "border": border, "main": main, "xlim": xlim, "ylim": ylim}
    named |= {"xlab": xlab, "ylab": ylab, "axes": axes, "labels": labels}
    settings = {name: item for name, item in named.items() if item is not MISSING} | parameters
    if condition(plot):
        _plot_histogram(result, freq, **settings)
    elif condition(warn_unused):
        unused = [*([] if is_absent(freq) else ["freq"]), *settings]
        listed = ", ".join(f"‘{name}’" for name in unused)
        if unused:
            many = len(unused) > 1
            warn(f"argument{'s' * many} {listed} {'are' if many else 'is'} not made use of")
    return result


def _breaks(x: Array, breaks: Any) -> Value:
    given = as_value(breaks(build.double(x)) if callable(breaks) else breaks)
    if given.type != "character" and len(given) > 1:
        return Value(given.type, np.sort(given.data))
    count = _class_count(x, given) if given.type == "character" else first_number(given)
    if count >= 1 and not len(x):
        finite_range(x)
        raise RError("character(0)", "There are no finite values to count.")
    if not count >= 1:
        raise RError("invalid number of 'breaks'")
    if count > MOST_INTERVALS:
        warn(f"'breaks = {count:g}' is too large and set to 1e6")
    return pretty(x[[0, -1]], min(count, MOST_INTERVALS), 1)


def _class_count(x: Array, rule: Value) -> float:
    name = match_arg((rule.data[0] or "").lower(), ("sturges", "fd", "freedman-diaconis", "scott"))
    if len(x) < 2:
        return len(x)
    if name == "sturges":
        return math.ceil(math.log2(len(x)) + 1)
    if name == "scott":
        spread = 3.5 * x.std(ddof=1)
    else:
        spread = 2 * np.ptp(quantiles(doubles(signif(x, 5)), np.array([0.25, 0.75])))
        if spread == 0:
            raise Unsupported("the Freedman-Diaconis rule where the quartiles are equal")
    return max(math.ceil(np.ptp(x) / (spread * len(x) ** (-1 / 3))), 1) if spread else 1


def _counts(x: Array, edges: Array, right: bool, closed: bool, fuzz: Input) -> Array:
    """Of ascending `x`. The edges move a little, so that rounding does not decide a cell."""
    widths = np.diff(edges)
    if len(edges) > 5:
        scale = np.median(widths)
    else:
        scale = widths[widths > 0].min() if len(edges) > 3 else x[-1] - x[0] if len(x) else 0
    moves = np.full(len(edges), first_number(fuzz, 0) * scale * (1 if right else -1))
    end = 0 if right else -1
    moves[end] *= -1 if closed else 1
    below = np.searchsorted(x, edges + moves, "right" if right else "left")
    if closed:
        below[end] = np.searchsorted(x, (edges + moves)[end], "left" if right else "right")
    if below[-1] - below[0] < len(x):
        raise RError("some 'x' not counted; maybe 'breaks' do not span range of 'x'")
    counts: Array = np.diff(below)
    return counts


@PLOT.register("histogram")
def _plot_histogram(
    x: Value,
    freq: Input = None,
    *,
    col: Input = "lightgray",
    border: Input = None,
    lty: Input = None,
    main: Input = MISSING,
    sub: Input = None,
    xlab: Input = MISSING,
    ylab: Input = MISSING,
    xlim: Input = None,
    ylim: Input = None,
    axes: Input = True,
    labels: Input = False,
    add: Input = False,
    ann: Input = True,
    **parameters: Input,
) -> Any:
    parts = dict(zip(x.attrs["names"].data, x.data, strict=True))
    is_even = condition(parts["equidist"])
    counted = is_even if is_absent(freq) else condition(freq)
    if counted and not is_even:
        warn("the AREAS in the plot are wrong -- rather use 'freq = FALSE'")
    edges, heights = doubles(parts["breaks"]), doubles(parts["counts" if counted else "density"])
    if not condition(add):
        plot_new()
        across = edges[[0, -1]] if is_absent(xlim) else xlim
        plot_window(across, [0, heights.max()] if is_absent(ylim) else ylim, **parameters)
        if condition(ann):
            title(
                f"Histogram of {parts['xname'].data[0]}" if main is MISSING else main,
                sub,
                parts["xname"] if xlab is MISSING else xlab,
                ("Frequency" if counted else "Density") if ylab is MISSING else ylab,
                **parameters,
            )
        if condition(axes):
            axis(1, **parameters)
            ticks = current_device().current_panel().y.ticks()
            axis(2, ticks[np.isclose(ticks, ticks.round(), 0)] if counted else ticks, **parameters)
    drawn = rect(edges[:-1], 0, edges[1:], heights, col=col, border=border, lty=lty)
    words = as_value(labels)
    if words.type != "logical" or condition(words):
        figures = heights if counted else round(heights, 3)
        text(parts["mids"], heights, figures if words.type == "logical" else words, [0.5, -0.5])
    return drawn


@LINES.register("histogram")
def _add_histogram(x: Value, **settings: Input) -> Any:
    return _plot_histogram(x, add=True, **settings)
