"""matplotlib's artists as a drawing: the things that get rendered, not a record of the calls."""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
from matplotlib import rcParams
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.collections import LineCollection, PathCollection, PolyCollection
from matplotlib.colors import to_rgba, to_rgba_array
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.markers import TICKDOWN, TICKLEFT
from matplotlib.path import Path
from matplotlib.text import Text

from pyimpl.graphics.engine.fonts import FONT_NAMES, families, text_width
from pyimpl.values.na import Array
from rref.drawing import model
from rref.drawing.model import NO_COLOUR, Lettering, Page, Panel, Primitive, Unreadable
from rref.drawing.shapes import Stroke, Symbol, outline_of, shape_name

_ALIGNMENTS = {"left": 0, "center": 0.5, "right": 1}


def read_figure(figure: Figure, symbols: dict[int, Symbol]) -> Page:
    """`symbols` are R's, by which the markers' paths get their names."""
    page = Page(model.sheet(_page_size(figure), _colour(figure.get_facecolor())))
    if not figure.get_visible():
        page.unread.append("a hidden page")
    for child in _shown(figure.get_children()):
        if isinstance(child, Axes) and child.name == "rectilinear":
            page.panels.append(_panel(child, symbols, page.unread))
        elif child is not figure.patch:
            page.unread.append(f"a {type(child).__name__} on the page")
    return page


def _page_size(figure: Any) -> list[float]:
    return [72 * inches for inches in figure.get_size_inches().tolist()]


def _in_points(axes: Axes, pixels: Any) -> Array:
    points: Array = np.asarray(pixels, float) * 72 / axes.figure.dpi
    return points


def _clip(axes: Axes, artist: Artist) -> list[float]:
    box = artist.get_clip_box() if artist.get_clip_on() else None
    if artist.get_clip_on() and artist.get_clip_path() is not None:
        raise Unreadable("an artist that is clipped to a path")
    return list(_in_points(axes, (box or axes.figure.bbox).get_points()).T.ravel().tolist())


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
    # matplotlib's own labels and ticks hold whatever was drawn first in their roles.
    own = (axes.xaxis, axes.yaxis, axes.title)
    for artist in sorted(_shown(axes.get_children()), key=lambda artist: artist not in own):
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
        marks = [
            model.capped(m, artist.get_capstyle() or "butt") for m in _points(axes, artist, symbols)
        ]
        panel.marks += [model.clipped(mark, _clip(axes, artist)) for mark in marks]
    elif isinstance(artist, Line2D) and in_data:
        panel.marks.append(model.clipped(_line(artist), _clip(axes, artist)))
    elif isinstance(artist, Text) and kind is Text and in_data and _is_centred(artist):
        letter = model.letter(artist.get_text(), *artist.get_position(), _lettering(artist))
        panel.marks.append(model.clipped(letter, _clip(axes, artist)))
    elif kind in (Text, LineCollection, PolyCollection):
        ink = _writing(axes, artist) if isinstance(artist, Text) else list(_outlines(axes, artist))
        if role := "main" if artist is axes.title else artist.get_gid():
            panel.frame += [model.in_frame(item, role) for item in ink]
        else:
            panel.marks += ink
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
    cap = line.get_dash_capstyle() if line.is_dashed() else line.get_solid_capstyle()
    return model.capped(model.line(x, y, colour, line.get_linewidth(), _dashes(line)), cap)


def _outlines(axes: Axes, shapes: Any) -> Iterator[Primitive]:
    """Of a collection of lines or of polygons."""
    if shapes.get_hatch() or np.any(shapes.get_offsets()) or shapes.get_array() is not None:
        raise Unreadable("shapes that are hatched, offset or colour-mapped")
    paths, clip, size = shapes.get_paths(), _clip(axes, shapes), _page_size(axes.figure)
    inks = _colours(to_rgba_array(shapes.get_edgecolor()), len(paths))
    fills = _colours(to_rgba_array(shapes.get_facecolor()), len(paths))
    widths, styles = shapes.get_linewidth(), shapes.get_linestyle()
    transform, cap = shapes.get_transform(), shapes.get_capstyle() or "butt"
    for i, path in enumerate(paths):
        vertices = _in_points(axes, transform.transform(path.vertices))
        if path.codes is not None:
            if (path.codes[1:-1] != Path.LINETO).any() or path.codes[-1] != Path.CLOSEPOLY:
                raise Unreadable("a shape that is not one polygon")
            vertices[-1] = vertices[0]
        yield from model.area(
            vertices if path.codes is None else vertices[:-1], fills[i], clip, size
        )
        stroke = model.Stroke(
            inks[i], widths[i % len(widths)], styles[i % len(styles)][1] or (), cap
        )
        yield from model.edges(vertices, stroke, clip, size)


def _is_centred(text: Text) -> bool:
    return text.get_horizontalalignment() == "center" and "center" in text.get_verticalalignment()


def _lettering(text: Text) -> Lettering:
    is_math = text.get_parse_math() and text.get_text().count("$") >= 2
    if is_math or text.get_usetex() or text.get_bbox_patch():
        raise Unreadable(f"{text.get_text()!r} set as mathematics or in a box")
    bold = text.get_fontweight() not in ("normal", "regular", 400)
    face = 1 + bold + 2 * (text.get_fontstyle() != "normal")
    colour = _colour(text.get_color(), text.get_alpha())
    family = next((f for f in FONT_NAMES if text.get_fontfamily()[0] == families(f)[0]), "")
    return Lettering(float(text.get_fontsize()), colour, face, text.get_rotation(), family)


def _writing(axes: Axes, text: Text) -> list[Primitive]:
    """Where the line would start in Helvetica, for which the machine's own font stands in."""
    on_baseline = text.get_verticalalignment() == "baseline" and "\n" not in text.get_text()
    if not on_baseline or text.get_rotation_mode() != "anchor":
        raise Unreadable(f"{text.get_text()!r}, which is not placed by its baseline")
    style = _lettering(text)
    string = text.get_text()
    back = _ALIGNMENTS[text.get_horizontalalignment()] * text_width(
        string, style.size, style.face, style.family
    )
    angle = np.radians(style.angle)
    anchor = _in_points(axes, text.get_transform().transform(text.get_position()))
    start = anchor - back * np.array([np.cos(angle), np.sin(angle)])
    return model.writing(string, start.tolist(), style, _clip(axes, text))


def _axis(axes: Axes, axis: Axis, side: int) -> Iterator[Primitive]:
    if _shown([axis.label]):
        role = "xlab" if side == 1 else "ylab"
        yield from (model.in_frame(item, role) for item in _writing(axes, axis.label))
    yield from (model.in_frame(item, f"axis {side}") for item in _ticks(axes, axis, side))


def _ticks(axes: Axes, axis: Axis, side: int) -> Iterator[Primitive]:
    spine = axes.spines["bottom" if side == 1 else "left"]
    if len(axis.get_minorticklocs()):
        raise Unreadable("minor ticks")
    locations = np.asarray(axis.get_majorticklocs())
    if not len(locations) and not spine.get_visible():
        return
    # Brings the ticks up to date, as rendering would.
    axis.get_majorticklabels()
    ticks = axis.get_major_ticks(len(locations))
    extras = (part for tick in ticks for part in (tick.gridline, tick.tick2line, tick.label2))
    if any(part.get_visible() for part in extras) or axis.get_major_formatter().get_offset():
        raise Unreadable("a grid, an offset, or ticks on the far side")
    if not spine.get_visible() or spine.get_position() != ("outward", 0):
        raise Unreadable("an axis whose line is hidden or moved")

    def on_page(positions: Any) -> Array:
        pairs = np.column_stack([positions, np.zeros(len(positions))])
        if side == 1:
            return _in_points(axes, axes.get_xaxis_transform().transform(pairs))
        return _in_points(axes, axes.get_yaxis_transform().transform(pairs[:, ::-1]))

    size = _page_size(axes.figure)
    page = [0, size[0], 0, size[1]]
    stroke = model.Stroke(_colour(spine.get_edgecolor()), spine.get_linewidth(), (), "round")
    ends = on_page(sorted(spine.get_bounds() or axis.get_view_interval()))
    yield from model.edges(ends, stroke, page, size)
    feet = on_page(locations)
    low, high = np.sort(on_page(axis.get_view_interval())[:, side - 1])
    inside = (feet[:, side - 1] >= low - 1e-6) & (feet[:, side - 1] <= high + 1e-6)
    shown = [i for i in np.argsort(locations) if inside[i] and ticks[i].get_visible()]
    for i in (i for i in shown if ticks[i].tick1line.get_visible()):
        mark = ticks[i].tick1line
        if mark.get_marker() != (TICKDOWN if side == 1 else TICKLEFT):
            raise Unreadable("ticks that do not point outward")
        tip = feet[i] - mark.get_markersize() * np.eye(2)[2 - side]
        ink = _colour(mark.get_markeredgecolor())
        stroke = model.Stroke(ink, mark.get_markeredgewidth(), (), "round")
        yield from model.edges(np.array([feet[i], tip]), stroke, page, size)
    for i in sorted(shown, key=lambda i: feet[i, side - 1]):
        if _shown([ticks[i].label1]):
            yield from _writing(axes, ticks[i].label1)
