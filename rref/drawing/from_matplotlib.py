"""matplotlib's artists as a drawing: the things that get rendered, not a record of the calls."""

import itertools
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np
from matplotlib import rcParams
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.collections import PathCollection
from matplotlib.colors import to_rgba, to_rgba_array
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.markers import TICKDOWN, TICKLEFT
from matplotlib.path import Path
from matplotlib.text import Text

from pyimpl.values.na import Array
from rref.drawing import model
from rref.drawing.model import NO_COLOUR, Drawing, Lettering, Panel, Primitive, Unreadable
from rref.drawing.shapes import Stroke, Symbol, outline_of, shape_name

_SIDE_OF_MIDPOINT = {(0.5, 0.0): 1, (0.0, 0.5): 2, (0.5, 1.0): 3, (1.0, 0.5): 4}


def read_figures(figures: Sequence[Figure], symbols: dict[int, Symbol]) -> Drawing:
    """`symbols` are R's, by which the markers' paths get their names."""
    drawing = Drawing()
    for figure in figures:
        if not figure.get_visible() or _colour(figure.get_facecolor()) not in (
            "#ffffffff",
            NO_COLOUR,
        ):
            drawing.unread.append("a page that is hidden or not white")
        page = []
        for child in _shown(figure.get_children()):
            if isinstance(child, Axes) and child.name == "rectilinear":
                page.append(_panel(child, symbols, drawing.unread))
            elif child is not figure.patch:
                drawing.unread.append(f"a {type(child).__name__} on the page")
        drawing.pages.append(page)
    return drawing


def _shown(artists: Iterable[Artist]) -> list[Artist]:
    """Those that leave ink, in the order of rendering."""
    shown = (
        a for a in artists if a.get_visible() and not (isinstance(a, Text) and not a.get_text())
    )
    return sorted(shown, key=lambda artist: artist.get_zorder())


def _panel(axes: Axes, symbols: dict[int, Symbol], unread: list[str]) -> Panel:
    scales = [axes.get_xscale(), axes.get_yscale()]
    if not {"linear", "log"}.issuperset(scales) or not axes.axison:
        unread.append("axes that are switched off, or neither linear nor logarithmic")
    corners = axes.get_position().transformed(axes.figure.transSubfigure).get_points()
    region = corners.T.ravel() / axes.figure.dpi * 72
    log = [scale == "log" for scale in scales]
    panel = Panel(frame=[model.window(region, axes.get_xlim(), axes.get_ylim(), log)])
    for artist in _shown(axes.get_children()):
        try:
            _add(panel, axes, artist, symbols)
        except Unreadable as what:
            unread.append(str(what))
    return panel


def _add(panel: Panel, axes: Axes, artist: Artist, symbols: dict[int, Symbol]) -> None:
    if artist.get_path_effects() or artist.get_sketch_params() or artist.get_agg_filter():
        raise Unreadable(f"a {type(artist).__name__} with effects")
    kind = type(artist)
    in_data = artist.get_transform() == axes.transData
    if isinstance(artist, Axis):
        panel.frame += _axis(axes, artist, 1 if artist is axes.xaxis else 2)
    elif artist is axes.patch:
        if _colour(axes.get_facecolor()) != NO_COLOUR:
            raise Unreadable("a background behind the plot region")
    elif artist in (axes.spines["bottom"], axes.spines["left"]):
        pass  # Read with its axis.
    elif isinstance(artist, PathCollection):
        panel.marks += _points(axes, artist, symbols)
    elif isinstance(artist, Line2D) and in_data:
        panel.marks.append(_line(artist))
    elif isinstance(artist, Line2D) and artist.get_transform() == axes.transAxes:
        panel.frame.append(_box(artist))
    elif isinstance(artist, Text) and kind is Text and in_data:
        if (
            artist.get_horizontalalignment() != "center"
            or "center" not in artist.get_verticalalignment()
        ):
            raise Unreadable("text that is not centred on its point")
        x, y = artist.get_position()
        panel.marks.append(model.text("text", artist.get_text(), _lettering(artist), x=[x], y=[y]))
    elif isinstance(artist, Text) and kind is Text:
        role, side = ("main", 3) if artist is axes.title else ("sub", 1)
        panel.frame.append(_title(axes, artist, role, side))
    else:
        raise Unreadable(f"a {kind.__name__}")


def _colour(colour: Any, alpha: float | None = None) -> str:
    return str(_colours(np.array([to_rgba(colour, alpha)]), 1)[0])


def _colours(rgba: Array, count: int) -> Array:
    if len(rgba) == 0:
        return np.full(count, NO_COLOUR, object)
    packed = np.round(rgba * 255).astype(np.int64) @ [1 << 24, 1 << 16, 1 << 8, 1]
    distinct, which = np.unique(packed, return_inverse=True)
    names = [f"#{code:08x}" if code & 0xFF else NO_COLOUR for code in distinct.tolist()]
    return np.resize(np.array(names, object)[which], count)


def _strokes(path: Path) -> Iterator[Stroke]:
    # matplotlib's type hints leave out the codes.
    segments: Iterable[Any] = path.iter_bezier()
    for curve, code in segments:
        if code != Path.MOVETO:
            yield curve.control_points.tolist()


def _points(axes: Axes, markers: PathCollection, symbols: dict[int, Symbol]) -> list[Primitive]:
    unscaled = np.array_equal(markers.get_transform().get_matrix(), np.eye(3))
    placed = markers.get_offset_transform() == axes.transData
    styles: Any = markers.get_linestyle()
    is_plain = all(dashes is None for _, dashes in styles)
    if not (unscaled and placed and is_plain and len(markers.get_sizes())) or markers.get_hatch():
        raise Unreadable("markers that are transformed, dashed or hatched")
    markers.update_scalarmappable()
    x, y = np.ma.filled(np.ma.asarray(markers.get_offsets(), float), np.nan).T
    paths = markers.get_paths()
    if len(paths) > len(x) or not paths:
        raise Unreadable("markers whose paths do not go with their positions")
    distinct = {id(path): path for path in paths}
    outlines = {key: outline_of(_strokes(path)) for key, path in distinct.items()}
    names = {
        key: shape_name(outline, symbols) or "no symbol of R's" for key, outline in outlines.items()
    }
    count = len(x)
    reach = np.resize([outlines[id(path)].radius for path in paths], count)
    return model.points(
        x,
        y,
        shape=np.resize(np.array([names[id(path)] for path in paths], object), count),
        radius=reach * np.sqrt(np.resize(markers.get_sizes(), count)),
        border=_colours(to_rgba_array(markers.get_edgecolor()), count),
        fill=_colours(to_rgba_array(markers.get_facecolor()), count),
        width=np.resize(markers.get_linewidth(), count),
    )


def _dashes(line: Line2D) -> list[float]:
    """The lengths of ink and gap, in line widths."""
    if line.get_marker() not in ("none", "None", "") or line.get_drawstyle() != "default":
        raise Unreadable("a line with markers or steps")
    if line.get_linestyle() == "None":
        raise Unreadable("a line with no style")
    # matplotlib has no getter for the pattern.
    pattern = vars(line)["_unscaled_dash_pattern"][1] or ()
    if pattern and not rcParams["lines.scale_dashes"]:
        raise Unreadable("dashes that do not scale with the line")
    cap = 0 if line.get_dash_capstyle() == "butt" else 1
    return [length + (-cap if i % 2 else cap) for i, length in enumerate(pattern)]


def _line(line: Line2D) -> Primitive:
    x, y = np.asarray(line.get_xydata()).T
    colour = _colour(line.get_color(), line.get_alpha())
    return model.line(x, y, colour, line.get_linewidth(), _dashes(line))


def _box(line: Line2D) -> Primitive:
    corners = np.asarray(line.get_xydata())
    middles = [tuple((a + b) / 2) for a, b in itertools.pairwise(corners)]
    on_edges = np.isin(corners, (0, 1)).all() and all(m in _SIDE_OF_MIDPOINT for m in middles)
    if _dashes(line) or not on_edges:
        raise Unreadable("a line across the plot region that is not a plain box")
    sides = [_SIDE_OF_MIDPOINT[middle] for middle in middles]
    return model.box(sides, _colour(line.get_color(), line.get_alpha()), line.get_linewidth())


def _lettering(text: Text) -> Lettering:
    is_math = text.get_parse_math() and text.get_text().count("$") >= 2
    if is_math or text.get_usetex() or text.get_bbox_patch():
        raise Unreadable(f"{text.get_text()!r} set as mathematics or in a box")
    bold = text.get_fontweight() not in ("normal", "regular", 400)
    face = 1 + bold + 2 * (text.get_fontstyle() != "normal")
    colour = _colour(text.get_color(), text.get_alpha())
    return Lettering(float(text.get_fontsize()), colour, face, text.get_rotation())


def _title(axes: Axes, text: Text, role: str, side: int) -> Primitive:
    anchor = text.get_transform().transform(text.get_position())
    x, y = axes.transAxes.inverted().transform(anchor)
    along, outside = {1: (x, y < 0), 2: (y, x < 0), 3: (x, y > 1)}[side]
    if abs(along - 0.5) > 1e-6 or not outside or text.get_horizontalalignment() != "center":
        raise Unreadable(f"{text.get_text()!r} away from the place of a title")
    return model.text(role, text.get_text(), _lettering(text))


def _only(found: Iterable[Any], what: str) -> Any:
    distinct = set(found)
    if len(distinct) != 1:
        raise Unreadable(f"an axis whose {what} are missing or not alike")
    return distinct.pop()


def _axis(axes: Axes, axis: Axis, side: int) -> Iterator[Primitive]:
    if _shown([axis.label]):
        yield _title(axes, axis.label, "xlab" if side == 1 else "ylab", side)
    spine = axes.spines["bottom" if side == 1 else "left"]
    locations = np.asarray(axis.get_majorticklocs())
    if len(axis.get_minorticklocs()):
        raise Unreadable("minor ticks")
    if not len(locations) and not spine.get_visible():
        return
    formatter = axis.get_major_formatter()
    labels = formatter.format_ticks(locations.tolist())
    ticks = axis.get_major_ticks(len(locations))
    extras = (part for tick in ticks for part in (tick.gridline, tick.tick2line, tick.label2))
    if any(part.get_visible() for part in extras) or formatter.get_offset():
        raise Unreadable("a grid, an offset, or ticks on the far side")
    if not spine.get_visible() or spine.get_position() != ("outward", 0):
        raise Unreadable("an axis whose line is hidden or moved")

    scale = axis.get_transform()
    start, end = scale.transform(np.array(axis.get_view_interval()))
    fractions = (scale.transform(locations) - start) / (end - start)
    inside = [i for i in np.argsort(fractions) if abs(fractions[i] - 0.5) <= 0.5 + 1e-10]
    marked = [i for i in inside if ticks[i].get_visible() and ticks[i].tick1line.get_visible()]
    strokes = [ticks[i].tick1line for i in marked]
    if _only((s.get_marker() for s in strokes), "ticks") != (TICKDOWN if side == 1 else TICKLEFT):
        raise Unreadable("ticks that do not point outward")
    inks = [(s.get_markeredgewidth(), _colour(s.get_markeredgecolor())) for s in strokes]
    width, colour = _only([*inks, (spine.get_linewidth(), _colour(spine.get_edgecolor()))], "lines")
    ends = sorted(spine.get_bounds() or axis.get_view_interval())
    length = _only((stroke.get_markersize() for stroke in strokes), "ticks")
    yield model.axis(side, np.sort(locations[marked]), ends, length, width, colour)
    written = [i for i in marked if labels[i] and ticks[i].label1.get_visible()]
    style = _only((_lettering(ticks[i].label1) for i in written), "labels")
    yield model.tick_labels(side, [labels[i] for i in written], style)
