"""vegan's ordination diagrams: `plot`, `biplot`, `text` and `points` of a fit, and `ordiplot`."""

from collections.abc import Callable
from typing import Any

import numpy as np

from pyimpl.graphics.engine.arguments import first_number, strings
from pyimpl.graphics.engine.devices import current_device
from pyimpl.graphics.engine.fonts import text_height, text_width
from pyimpl.graphics.plots.biplot import BIPLOT
from pyimpl.graphics.plots.plot import PLOT, plot_default
from pyimpl.graphics.plots.points import POINTS, draw_series
from pyimpl.graphics.plots.shapes import abline, arrows
from pyimpl.graphics.plots.text import TEXT, text
from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.traits import Effects
from pyimpl.values import build
from pyimpl.values.arguments import MISSING, is_absent, match_arg
from pyimpl.values.conditions import RError, Unsupported, inform
from pyimpl.values.extract import dollar
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.indexing import subset
from pyimpl.values.na import Array
from pyimpl.values.structure import axis_labels, shaped
from pyimpl.values.value import NULL, Value
from pyimpl.vegan.scores import scores

_TYPES = ("text", "points", "none")
# With more scores of one kind than this, points are drawn in the place of names.
_MOST_NAMES = 80
# The share of the way to the edge of the plot that the longest arrow goes.
_ARROW_FILL = 0.75
_ARROW_HEAD = 0.05
_ARROWS = ("biplot", "regression")
# In the order of drawing.
_STYLES: dict[str, dict[str, Input]] = {
    "species": {"col": 2, "cex": 0.7, "pch": "+"},
    "sites": {"cex": 0.7, "pch": 1},
    "constraints": {"col": "darkgreen", "cex": 0.7, "pch": 2},
    "biplot": {"col": "blue"},
    "regression": {"col": "purple4"},
    "centroids": {"col": "blue", "pch": "x"},
}


def _layers(
    fit: Value, choices: Input, display: Input, **scaling: Input
) -> tuple[dict[str, Value], Value]:
    """The scores of each kind that the fit has, and their scaling constant."""
    found = scores(fit, choices, display, droplist=False, **scaling)
    if found.is_null:
        raise RError("no scores found: check argument 'display'")
    layers = dict(zip(found.attrs["names"].data, found.data, strict=True))
    if any(shaped(layer).shape[1] != 2 for layer in layers.values()):
        raise Unsupported("an ordination diagram that has not two axes")
    return layers, found.attrs["const"]


def _diagram(layers: dict[str, Value], const: Value | None) -> Value:
    return build.record(layers, "ordiplot").with_attrs({"const": const})


def _open_frame(
    layers: dict[str, Value], xlim: Input, ylim: Input, settings: dict[str, Input]
) -> None:
    origin = [np.zeros((1, 2))] if layers.keys() & _ARROWS else []
    every = np.vstack([*map(shaped, layers.values()), *origin])
    ranges = np.column_stack([np.nanmin(every, axis=0), np.nanmax(every, axis=0)])
    across, up = (ranges[i] if is_absent(given) else given for i, given in enumerate((xlim, ylim)))
    plot_default(next(iter(layers.values())), None, "n", across, up, asp=1, **settings)


def _default_type(layers: dict[str, Value]) -> str:
    return (
        "points" if max(len(shaped(layer)) for layer in layers.values()) > _MOST_NAMES else "text"
    )


def _of_layers(settings: dict[str, Input]) -> dict[str, Input]:
    return {name: item for name, item in settings.items() if name not in ("axes", "frame_plot")}


@PLOT.register("rda")
def _plot_rda(
    x: Value,
    choices: Input = (1, 2),
    display: Input = ("sp", "wa", "cn"),
    scaling: Input = "species",
    type: Input = MISSING,
    xlim: Input = None,
    ylim: Input = None,
    const: Input = MISSING,
    correlation: Input = False,
    **settings: Input,
) -> Value:
    asked = strings(display)
    asked += ["bp"] * ("cn" in asked)
    layers, constant = _layers(
        x, choices, asked, scaling=scaling, const=const, correlation=correlation
    )
    if "centroids" in layers and "biplot" in layers:
        # A factor is shown by its centroids, and not by arrows too.
        levels = strings(axis_labels(layers["centroids"], 0))
        kept = [name not in levels for name in strings(axis_labels(layers["biplot"], 0))]
        layers["biplot"] = subset(layers["biplot"], (build.logical(kept), None), drop=False)
        if not any(kept):
            del layers["biplot"]
    kind = _default_type(layers) if type is MISSING else match_arg(type, _TYPES)
    _open_frame(layers, xlim, ylim, settings)
    abline(h=0, v=0, lty=3)
    for name, style in _STYLES.items():
        if name in layers and kind != "none":
            _draw_layer(name, layers[name], kind == "text", style | _of_layers(settings))
    return _diagram(layers, constant)


@BIPLOT.register("rda")
def _biplot_rda(
    x: Value,
    choices: Input = (1, 2),
    scaling: Input = "species",
    display: Input = ("sites", "species"),
    type: Input = MISSING,
    xlim: Input = None,
    ylim: Input = None,
    col: Input = (1, 2),
    const: Input = MISSING,
    correlation: Input = False,
    **settings: Input,
) -> Value:
    if not dollar(x, "CCA").is_null:
        raise RError("'biplot.rda' not suitable for models with constraints")
    layers, constant = _layers(
        x, choices, display, scaling=scaling, const=const, correlation=correlation
    )
    kinds = (
        [_default_type(layers)]
        if type is MISSING
        else [match_arg(t, _TYPES) for t in strings(type)]
    )
    inks = as_value(col)
    _open_frame(layers, xlim, ylim, settings)
    abline(h=0, v=0, lty=3)
    for name, kind, position in (("species", kinds[0], -1), ("sites", kinds[-1], 0)):
        if name in layers and kind != "none":
            style = {"col": Value(inks.type, inks.data[[position]]), "cex": 0.7} | _of_layers(
                settings
            )
            _draw_layer(name, layers[name], kind == "text", style, 1 if name == "species" else None)
    return _diagram(layers, constant)


def _draw_layer(
    name: str,
    layer: Value,
    as_text: bool,
    style: dict[str, Input],
    stretch: float | None = None,
    head: Input = _ARROW_HEAD,
) -> None:
    """Scores as points or names. With `stretch`, or for predictors, they are arrows."""
    at = shaped(layer)
    labels = style.pop("labels", None)
    if name in _ARROWS and stretch is None:
        stretch = _stretch(at)
    if stretch is not None:
        at = at * stretch
        arrows(0, 0, at[:, 0], at[:, 1], head, **style)
    if as_text:
        words = strings(axis_labels(layer, 0) if is_absent(labels) else labels)
        if stretch is not None:
            at = _beyond_tips(at, words, first_number(style.get("cex"), 1))
        text(at[:, 0], at[:, 1], build.character(words), **style)
    elif stretch is None:
        draw_series(at[:, 0], at[:, 1], "p", **style)


def _stretch(at: Array) -> float:
    panel = current_device().current_panel()
    edges = np.sort([panel.x.limits, panel.y.limits], axis=1)
    with np.errstate(divide="ignore", invalid="ignore"):
        room = edges / np.column_stack([at.min(axis=0), at.max(axis=0)])
    return float(_ARROW_FILL * room[np.isfinite(room) & (room > 0)].min())


def _beyond_tips(tips: Array, words: list[str | None], cex: float) -> Array:
    """Centres for the labels, such that each arrow ends on a box a little larger than its label."""
    device = current_device()
    panel, size = device.current_panel(), device.par.font_size * cex
    boxes = np.array([(text_width(w or "", size), text_height(w or "", size)) for w in words])
    units = np.abs([panel.x.end - panel.x.start, panel.y.end - panel.y.start]) / panel.size
    halves = (boxes / 2 + boxes[:, 1:] / 4) * units
    with np.errstate(divide="ignore"):
        further = (halves / np.abs(tips)).min(axis=1, keepdims=True)
    centres: Array = tips * (1 + np.where(np.isfinite(further), further, 0))
    return centres


def _selected(layer: Value, select: Input) -> Value:
    return layer if select is MISSING else subset(layer, (as_value(select), None), drop=False)


def _adding_scores(as_text: bool) -> Callable[..., Any]:
    def method(
        x: Value,
        display: Input = "sites",
        *,
        choices: Input = (1, 2),
        scaling: Input = "species",
        head_arrow: Input = _ARROW_HEAD,
        select: Input = MISSING,
        const: Input = MISSING,
        correlation: Input = False,
        **style: Input,
    ) -> Any:
        if len(as_value(display)) > 1:
            raise RError("only one 'display' item can be added in one command")
        layers, _ = _layers(
            x, choices, display, scaling=scaling, const=const, correlation=correlation
        )
        name, layer = layers.popitem()
        _draw_layer(name, _selected(layer, select), as_text, style, head=head_arrow)
        return NULL

    return method


def _adding_layer(as_text: bool) -> Callable[..., Any]:
    def method(x: Value, what: Input, *, select: Input = MISSING, **style: Input) -> Value:
        name = match_arg(what, x.attrs["names"].data.tolist())
        _draw_layer(name, _selected(dollar(x, name), select), as_text, style)
        return x

    return method


for _generic, _as_text in ((TEXT, True), (POINTS, False)):
    _generic.register("rda")(_adding_scores(_as_text))
    _generic.register("ordiplot")(_adding_layer(_as_text))


@r_function(
    "ordiplot",
    package="vegan",
    refused=("optimize", "arrows", "length", "arr.mul"),
    invisible=True,
    effects=Effects.DRAWS,
    plain="as is",
)
def ordiplot(
    ord: Input,
    choices: Input = (1, 2),
    type: Input = "points",
    display: Input = MISSING,
    *,
    xlim: Input = MISSING,
    ylim: Input = MISSING,
    **settings: Input,
) -> Value:
    """Draw an ordination: an `rda`, a PCA, or the points of `cmdscale`."""
    fit = as_value(ord)
    if fit.inherits("rda"):
        shown = ("sp", "wa", "cn") if display is MISSING else display
        return _plot_rda(fit, choices, shown, type=type, xlim=xlim, ylim=ylim, **settings)
    kind = match_arg(type, _TYPES)
    asked = ["sites", "species"] if display is MISSING else strings(display)
    wanted = [match_arg(name, ("sites", "species")) for name in asked]
    layers = {"sites": scores(fit, choices, "sites")} if "sites" in wanted else {}
    if "species" in wanted:
        if fit.inherits("prcomp") or fit.inherits("princomp"):
            layers["species"] = scores(fit, choices, "species")
        else:
            inform("species scores not available\n")
    if not layers:
        raise RError("no scores found: nothing to plot")
    _open_frame(layers, xlim, ylim, settings)
    for name, layer in layers.items():
        if kind != "none":
            style = _STYLES[name] | {"col": 1 if name == "sites" else "red"}
            _draw_layer(name, layer, kind == "text", style | _of_layers(settings))
    return _diagram({name: layers.get(name, NULL) for name in ("sites", "species")}, None)
