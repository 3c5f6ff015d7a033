"""`legend`."""

import math

import numpy as np

from pyimpl.graphics.engine.arguments import doubles, first_number, strings_or_math
from pyimpl.graphics.engine.colours import colour_name
from pyimpl.graphics.engine.coordinates import xy_coords
from pyimpl.graphics.engine.devices import current_device
from pyimpl.graphics.engine.plotmath import label_size
from pyimpl.graphics.plots.points import draw_series
from pyimpl.graphics.plots.shapes import rect, segments
from pyimpl.graphics.plots.text import faces, text
from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.traits import Effects
from pyimpl.values import build
from pyimpl.values.arguments import MISSING, condition, is_absent, match_arg
from pyimpl.values.conditions import RError, Unsupported, warn
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.na import Array, missing_mask
from pyimpl.values.value import Value

_PLACES = (
    *("bottomright", "bottom", "bottomleft", "left"),
    *("topleft", "top", "topright", "right", "center"),
)
# In widths of a character: a box of `fill`, and how far left a line with a symbol on it starts.
_SWATCH, _MERGED_START = 0.8, -0.7


@r_function(
    "legend",
    package="graphics",
    refused=("angle", "density", "trace"),
    invisible=True,
    effects=Effects.DRAWS,
    plain="as is",
)
def legend(
    x: Input,
    y: Input = None,
    legend: Input = MISSING,
    fill: Input = None,
    col: Input = MISSING,
    border: Input = "black",
    lty: Input = MISSING,
    lwd: Input = MISSING,
    pch: Input = MISSING,
    *,
    bty: Input = "o",
    bg: Input = MISSING,
    box_lwd: Input = MISSING,
    box_lty: Input = MISSING,
    box_col: Input = MISSING,
    pt_bg: Input = math.nan,
    cex: Input = 1,
    pt_cex: Input = MISSING,
    pt_lwd: Input = MISSING,
    xjust: Input = 0,
    yjust: Input = 1,
    x_intersp: Input = 1,
    y_intersp: Input = 1,
    adj: Input = (0, 0.5),
    text_width: Input = None,
    text_col: Input = MISSING,
    text_font: Input = None,
    merge: Input = MISSING,
    plot: Input = True,
    ncol: Input = 1,
    horiz: Input = False,
    title: Input = None,
    inset: Input = 0,
    xpd: Input = MISSING,
    title_col: Input = MISSING,
    title_adj: Input = 0.5,
    title_cex: Input = MISSING,
    title_font: Input = MISSING,
    seg_len: Input = 2,
) -> Value:
    """Add a legend at a point or a place such as "topright", and give where its parts lie."""
    if legend is MISSING and as_value(y).type in ("character", "opaque"):
        y, legend = None, y
    words = _entries(legend)
    _refuse_several(
        cex=cex,
        text_width=text_width,
        x_intersp=x_intersp,
        y_intersp=y_intersp,
        seg_len=seg_len,
        title=title,
    )
    device = current_device()
    panel, par = device.current_panel(), device.par
    clip: dict[str, Input] = {} if xpd is MISSING else {"xpd": xpd}
    count = len(words)
    columns = count if condition(horiz) else int(first_number(ncol, 1))
    if condition(horiz) and first_number(ncol) != 1:
        warn(f"horizontal specification overrides: Number of columns := {count}")
    rows = math.ceil(count / max(columns, 1))
    has_lines = not is_absent(lwd) or (not is_absent(lty) and _drawn(as_value(lty)).any())
    has_symbols = not is_absent(pch) and len(as_value(pch)) > 0
    merged = has_lines and has_symbols if merge is MISSING else condition(merge)
    if merged and not has_lines:
        raise Unsupported("`merge` in a legend that has no lines")

    # The layout is in points, from the lower left corner of the plot region.
    size = first_number(cex, 1) * par.font_size
    wide, high = (panel.stretch * (0.9 * size, 1.2 * size)).tolist()
    units = np.abs([panel.x.end - panel.x.start, panel.y.end - panel.y.start]) / panel.size
    face = faces(text_font, par.font)[0]
    longest = first_number(text_width, _widest(words, size, face, par.family) * units[0]) / units[0]
    tallest = max(high, *(label_size(word, size, face, par.family)[1] for word in words))
    step = tallest + (first_number(y_intersp, 1) - 1) * high
    swatch = 0 if is_absent(fill) else _SWATCH * wide
    length = first_number(seg_len, 2) * wide
    key = swatch + has_lines * (length + merged * _MERGED_START * wide)
    gap = first_number(x_intersp, 1) * wide
    column_width = wide + key + gap + longest
    width, height = columns * column_width + wide / 2, rows * step + high
    heading = strings_or_math(title)
    heading_cex = first_number(title_cex, first_number(cex, 1))
    heading_face = face if title_font is MISSING else faces(title_font, par.font)[0]
    spare = heading_room = heading_line = 0.0
    if heading:
        heading_size = heading_cex * par.font_size
        needed = _widest([heading[0] or "NA"], heading_size, heading_face, par.family) + wide / 2
        spare, width = max(needed - width, 0) / 2, max(needed, width)
        heading_line = max(
            1.2 * heading_size,
            label_size(heading[0] or "", heading_size, heading_face, par.family)[1],
        )
        heading_room = heading_line + (first_number(y_intersp, 1) - 1) * high
        height += heading_room

    if (place := as_value(x)).type == "character":
        left, top = _corner(match_arg(place, _PLACES), (width, height), panel.size, doubles(inset))
    else:
        left, top = panel.to_points(*_one_point(place, as_value(y)))[0]
        left, top = left - first_number(xjust) * width, top + (1 - first_number(yjust)) * height
    column, row = np.divmod(np.arange(count), rows)
    starts = left + spare + wide + column * column_width
    levels = top - heading_room - (tallest + step) / 2 - row * step

    def at(across: Array | float, up: Array | float) -> tuple[Array, Array]:
        pairs = panel.from_points(np.column_stack(np.broadcast_arrays(across, up)))
        return pairs[:, 0], pairs[:, 1]

    ink = colour_name(par.col) if col is MISSING else col
    if condition(plot):
        if match_arg(bty, ("o", "n")) == "o":
            paper = colour_name(par.bg) if bg is MISSING else bg
            edge = {"border": box_col, "lty": box_lty, "lwd": box_lwd, **clip}
            rect(*at(left, top), *at(left + width, top - height), col=paper, **edge)
        if swatch:
            corners = *at(starts, levels + high / 4), *at(starts + swatch, levels - high / 4)
            rect(*corners, col=fill, border=border, **clip)
        if has_lines:
            types, widths = _each(lty, count, 1), _each(lwd, count, par.lwd)
            drawn = _drawn(types) & ~missing_mask(widths.data)
            ends = np.where(drawn, starts + key, np.nan)
            first = "solid" if types.type == "character" else 1
            solid = Value("integer" if types.type == "logical" else types.type, types.data.copy())
            solid.data[~drawn] = first
            segments(*at(ends - length, levels), *at(ends, levels), ink, solid, widths, **clip)
        if has_symbols:
            draw_series(
                *at(starts + key - merged * length / 2, levels),
                "p",
                pch=_symbols(as_value(pch)),
                col=ink,
                bg=pt_bg,
                cex=cex if pt_cex is MISSING else pt_cex,
                lwd=lwd if pt_lwd is MISSING else pt_lwd,
                **clip,
            )
        if heading:
            across = first_number(title_adj, 0.5)
            colour = text_col if title_col is MISSING else title_col
            style = {"cex": heading_cex, "col": colour, "font": heading_face, **clip}
            text(*at(left + width * across, top - heading_line), title, [across, 0], **style)
        style = {"cex": cex, "col": text_col, "font": text_font, **clip}
        text(*at(starts + key + gap, levels), build.character(words), adj, **style)

    def user(points: Array | float, axis: int) -> Value:
        scale = (panel.x, panel.y)[axis]
        return build.double(scale.start + points / panel.size[axis] * (scale.end - scale.start))

    box = {"w": build.double(width * units[0]), "h": build.double(height * units[1])}
    box |= {"left": user(left, 0), "top": user(top, 1)}
    labels = {"x": user(starts + key + gap, 0), "y": user(levels, 1)}
    return build.record({"rect": build.record(box), "text": build.record(labels)})


def _entries(legend: Input) -> list[str]:
    if legend is MISSING:
        raise RError('argument "legend" is missing, with no default')
    if not (words := strings_or_math(legend)):
        raise RError("'legend' is of length 0")
    return ["NA" if word is None else word for word in words]


def _refuse_several(**single: Input) -> None:
    for name, item in single.items():
        if len(set(as_value(item).data.tolist())) > 1:
            raise Unsupported(f"a legend with several values of `{name}`")


def _one_point(x: Value, y: Value) -> tuple[Array, Array]:
    point = xy_coords(x, y)
    if len(point.x) != 1:
        raise Unsupported("a legend that is placed by two corners")
    return point.x, point.y


def _widest(words: list[str], size: float, face: int, family: str) -> float:
    return max(label_size(word, size, face, family)[0] for word in words)


def _each(given: Input, count: int, default: float) -> Value:
    value = as_value(default if is_absent(given) else given)
    return Value(value.type, np.resize(value.data, count))


def _drawn(lty: Value) -> Array:
    known = ~missing_mask(lty.data)
    return known if lty.type == "character" else known & (lty.data > 0)


def _symbols(pch: Value) -> Value:
    """One string gives a character to each entry."""
    if pch.type == "character" and len(pch.data[0] or "") > 1:
        if len(pch) > 1:
            warn("not using pch[2..] since pch[1L] has multiple chars")
        return build.character(list(pch.data[0]))
    return pch


def _corner(
    place: str, size: tuple[float, float], region: tuple[float, float], inset: Array
) -> tuple[float, float]:
    """The top left corner of a legend at one of the named places."""
    across, up = np.resize(inset, 2) * region
    free_x, free_y = np.subtract(region, size)
    left = across if "left" in place else free_x - across if "right" in place else free_x / 2
    bottom = up if "bottom" in place else free_y - up if "top" in place else free_y / 2
    return left, bottom + size[1]
