"""`boxplot`, and the plots of a factor."""

import functools
import math
from typing import Any

import numpy as np

from pyimpl.graphics.engine.arguments import doubles, first_number, pen_for, strings
from pyimpl.graphics.engine.coordinates import finite_range
from pyimpl.graphics.engine.devices import current_device
from pyimpl.graphics.plots.barplot import barplot
from pyimpl.graphics.plots.formulas import formula_variables
from pyimpl.graphics.plots.frame import axis, box, title
from pyimpl.graphics.plots.plot import PLOT, frame_parameters, plot_new, plot_window
from pyimpl.graphics.plots.points import draw_series
from pyimpl.graphics.plots.shapes import polygon, segments
from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.traits import Effects
from pyimpl.stats.models.formula import is_formula
from pyimpl.values import build
from pyimpl.values.arguments import MISSING, condition, is_absent
from pyimpl.values.conditions import RError, Unsupported, warn
from pyimpl.values.factors import as_factor
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.na import NA_INTEGER, Array
from pyimpl.values.structure import axis_labels, is_numeric, names_of
from pyimpl.values.value import Value

_OF_OUTLIERS = ("outcol", "outpch", "outcex", "outbg")


@PLOT.register("factor")
def _plot_factor(x: Value, y: Input = None, **settings: Input) -> Value:
    levels = x.attrs["levels"]
    if is_absent(y):
        counts = np.bincount(x.data[x.data > 0] - 1, minlength=len(levels))
        return barplot(build.integer(counts).with_attrs({"names": levels}), **settings)
    if not is_numeric(as_value(y)):
        raise Unsupported("plotting a factor against what is not numbers")
    return boxplot(_split(as_value(y), x), **{"xlab": "x", "ylab": "y", **settings})


def _crossed(fast: Value, slow: Value) -> Value:
    """A level for each pair of levels."""
    inner, outer = fast.attrs["levels"].data, slow.attrs["levels"].data
    known = (fast.data > 0) & (slow.data > 0)
    codes = np.where(known, fast.data + len(inner) * (slow.data.astype(np.int64) - 1), NA_INTEGER)
    return build.factor(codes, build.character(f"{a}.{b}" for b in outer for a in inner))


def _split(values: Value, groups: Value) -> Value:
    if len(values) != len(groups):
        raise RError("variable lengths differ (found for 'x')")
    levels, names = groups.attrs["levels"].data, names_of(values)
    chosen = [groups.data == code for code in range(1, len(levels) + 1)]
    parts = [Value(values.type, values.data[rows]) for rows in chosen]
    if names is not None:
        labels = (build.character(names.data[rows]) for rows in chosen)
        parts = [part.with_attrs({"names": own}) for part, own in zip(parts, labels, strict=True)]
    return build.list_of(parts, levels)


@r_function(
    "boxplot",
    package="graphics",
    refused=("width", "log", "pars"),
    invisible=True,
    effects=Effects.DRAWS,
    plain="as is",
)
def boxplot(
    x: Input,
    *more: Input,
    data: Input = None,
    range: Input = 1.5,
    varwidth: Input = False,
    notch: Input = False,
    outline: Input = True,
    names: Input = MISSING,
    plot: Input = True,
    border: Input = MISSING,
    col: Input = "lightgray",
    ann: Input = MISSING,
    horizontal: Input = False,
    add: Input = False,
    at: Input = None,
    **parameters: Input,
) -> Value:
    """Draw a box for each vector, column or group of `y ~ group`, and give their statistics."""
    level = condition(horizontal)
    if is_formula(x):
        (ylab, response), *by = formula_variables(x, more[0] if more else data)
        if not by:
            raise Unsupported("a box plot of a formula with no groups")
        xlab = " : ".join(label for label, _ in by)
        groups = _split(response, functools.reduce(_crossed, (as_factor(v) for _, v in by)))
        parameters = (
            dict(zip(("ylab", "xlab") if level else ("xlab", "ylab"), (xlab, ylab), strict=True))
            | parameters
        )
    else:
        groups = _groups(first := as_value(x), more)
        # R names loose vectors by the tags of its `...`, which has some once a parameter is in it.
        if first.type != "list" and first.dim is None and parameters.keys() - {"ax"}:
            groups = groups.with_attrs(
                {"names": build.character([""] * len(groups))} | groups.attrs
            )
    labels = names_of(groups) if names is MISSING else as_value(names)
    if labels is None:
        labels = as_value(strings(np.arange(1, len(groups) + 1)))
    summary = _statistics(groups, labels, first_number(range, 1.5))
    if not condition(plot):
        return build.record(summary)

    count = len(groups)
    places = np.arange(1.0, count + 1) if is_absent(at) else doubles(at)
    if len(places) != count:
        raise RError(f"'at' must have same length as 'z$n', i.e. {count}")
    figures = doubles(summary["stats"]).reshape(count, 5)
    outliers = doubles(summary["out"] if condition(outline) else None)
    titles = [parameters.pop(name, None) for name in ("main", "sub", "xlab", "ylab")]
    shows_axes = condition(parameters.pop("axes", True))
    half = first_number(parameters.pop("boxwex", None), 0.8) / 2 * (1 if count > 1 else 0.5)
    sizes = doubles(summary["n"])
    halves = half * (np.sqrt(sizes / sizes.max()) if condition(varwidth) else np.ones(count))
    notches = doubles(summary["conf"]).reshape(count, 2)[:, : 2 * condition(notch)]
    if notches.size and (np.sign(notches - figures[:, [1, 3]]) == [-1, 1]).any():
        warn("some notches went outside hinges ('box'): maybe set notch=FALSE")
    own_styles = {n: as_value(parameters.pop(n)) for n in _OF_OUTLIERS if n in parameters}
    shared = frame_parameters(parameters)
    if not condition(add):
        spread = finite_range(np.concatenate([figures.ravel(), notches.ravel(), outliers]))
        limits = [
            shared.pop("xlim", [places.min() - 0.5, places.max() + 0.5]),
            shared.pop("ylim", spread),
        ]
        plot_new()
        plot_window(limits[level], limits[not level], **shared)
    fills, borders = as_value(col), as_value(None if border is MISSING else border)
    for i, place in enumerate(places):
        own = outliers[summary["group"].data == i + 1] if len(outliers) else outliers
        fill, ink = (
            Value(v.type, v.data[[i % len(v)]]) if len(v) else None for v in (fills, borders)
        )
        style = parameters | {n: Value(v.type, v.data[[i % len(v)]]) for n, v in own_styles.items()}
        _draw_box(place, halves[i], figures[i], notches[i], own, fill, ink, level, style)
    if shows_axes:
        if count > 1:
            axis(1 + level, places, labels, **shared)
        axis(2 - level, **shared)
    if condition(not condition(add) if ann is MISSING else ann):
        title(*titles, **shared)
    if shows_axes:
        box()
    return build.record(summary)


def _groups(x: Value, more: tuple[Input, ...]) -> Value:
    if x.type == "list":
        return x
    if x.dim is not None and len(x.dim) == 2:
        labels = axis_labels(x, 1)
        columns = (Value(x.type, column) for column in x.data.reshape(x.dim[::-1]))
        return build.list_of(columns).with_attrs({"names": labels})
    return build.list_of([x, *map(as_value, more)])


def _statistics(groups: Value, labels: Value, reach: float) -> dict[str, Value]:
    """Tukey's hinges, and whiskers to the furthest values within `reach` boxes of them."""
    if reach < 0:
        raise RError("'coef' must not be negative")
    figures, counts = np.full((5, len(groups)), doubles(math.nan)[0]), np.zeros(len(groups))
    outliers: list[float] = []
    owners: list[int] = []
    names: list[str] = []
    for i, group in enumerate(groups.data):
        if group.type not in ("logical", "integer", "double"):
            raise RError(
                "non-numeric argument to binary operator", f"Group {i + 1} is not numbers."
            )
        values = doubles(group)
        known = np.sort(values[~np.isnan(values)])
        counts[i] = n = len(known)
        if not n:
            continue
        hinge = (n + 3) // 2 / 2
        ranks = np.array([1, hinge, (n + 1) / 2, n + 1 - hinge, n]) - 1
        figures[:, i] = (known[np.floor(ranks).astype(int)] + known[np.ceil(ranks).astype(int)]) / 2
        fence = reach * (figures[3, i] - figures[1, i]) if reach else math.inf
        beyond = (values < figures[1, i] - fence) | (values > figures[3, i] + fence)
        figures[[0, 4], i] = np.nanmin(values[~beyond]), np.nanmax(values[~beyond])
        own = names_of(group)
        outliers += values[beyond].tolist()
        owners += [i + 1] * int(beyond.sum())
        names += [""] * int(beyond.sum()) if own is None else own.data[beyond].tolist()
    notch = 1.58 * (figures[3] - figures[1]) / np.sqrt(np.maximum(counts, 1))
    return {
        "stats": build.from_array(figures),
        "n": build.double(counts),
        "conf": build.from_array(np.array([figures[2] - notch, figures[2] + notch])),
        "out": build.double(outliers).with_attrs(
            {"names": build.character(names) if any(names) else None}
        ),
        "group": build.double(owners),
        "names": labels,
    }


def _draw_box(
    place: float,
    half: float,
    figures: Array,
    notch: Array,
    outliers: Array,
    fill: Input,
    ink: Input,
    level: bool,
    style: dict[str, Input],
) -> None:
    from pyimpl.graphics.engine.marks import draw_strokes

    def turned(across: Any, up: Any) -> tuple[Array, Array]:
        first, second = (np.array(part, float) for part in np.broadcast_arrays(across, up))
        return (second, first) if level else (first, second)

    if np.isnan(figures).any():
        return
    device = current_device()
    lwd, lty = style.get("lwd"), style.get("lty")
    outline = turned(place + half * np.array([-1, 1, 1, -1]), figures[[1, 1, 3, 3]])
    waist = half / 2 if len(notch) else half
    if len(notch):
        side = np.array([figures[1], notch[0], figures[2], notch[1], figures[3]])
        reach = np.array([half, half, waist, half, half])
        outline = turned(place + np.roll([*reach, *-reach], 1), np.roll([*side, *side[::-1]], 1))
    polygon(*outline, col=fill, lty="blank")
    median = np.column_stack(turned([place - waist, place + waist], figures[2]))
    pen = pen_for(device.par, ink, lty, 3 * first_number(lwd, device.par.lwd))
    draw_strokes(device.current_panel(), median[None], device.par, pen, square_ends=True)
    tips = figures[[0, 4]]
    whiskers = "dashed" if lty is None else lty
    segments(*turned(place, tips), *turned(place, figures[[1, 3]]), ink, whiskers, lwd)
    segments(*turned(place - half / 2, tips), *turned(place + half / 2, tips), ink, lty, lwd)
    polygon(*outline, border=ink, lty=lty, lwd=lwd)
    symbol: dict[str, Input] = {"cex": device.par.cex, "col": MISSING if ink is None else ink}
    symbol |= {name: style[name] for name in ("pch", "cex", "bg", "lwd") if name in style}
    symbol |= {name.removeprefix("out"): style[name] for name in _OF_OUTLIERS if name in style}
    draw_series(*turned(place, outliers), "p", **symbol)
