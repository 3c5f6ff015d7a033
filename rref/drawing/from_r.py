"""R's display list as a drawing."""

from typing import Any

import numpy as np

from pyimpl.values.coerce import coerce
from pyimpl.values.na import Array
from pyimpl.values.value import Value
from rref.drawing import model, r_device
from rref.drawing.from_pdf import read_pdf
from rref.drawing.model import NO_COLOUR, Lettering, Page, Panel, Primitive, Unreadable
from rref.drawing.shapes import DOT, Symbol, r_symbols
from rref.session import Session

_POINTS_PER_LWD = 0.75
_LINE_TYPES = ("solid", "dashed", "dotted", "dotdash", "longdash", "twodash")
_DASHES = dict(zip(_LINE_TYPES, ("", "44", "13", "1343", "73", "2262"), strict=True))
_CAPS = {
    0: "round",
    1: "butt",
    2: "projecting",
    "round": "round",
    "butt": "butt",
    "square": "projecting",
}
_FAMILIES = {
    "": "",
    "sans": "",
    "Helvetica": "",
    "serif": "serif",
    "Times": "serif",
    "mono": "mono",
    "Courier": "mono",
}


def read_r(session: Session) -> tuple[list[str], list[Page | None]]:
    """What R drew that is on no page, and each page, or None for one that is as last read."""
    unread, pages = session.call(r_device.READ, r_device.END_OF_STEP).unwrap().data
    return unread.data.tolist(), [
        None if page.is_null else page_from(page, r_symbols(session)) for page in pages.data
    ]


class _Call:
    """One entry of the display list, with the graphical parameters that were in force."""

    def __init__(self, entry: Value) -> None:
        self.fields: dict[str, Value] = dict(
            zip(entry.attrs["names"].data, entry.data, strict=True)
        )

    def par(self, name: str) -> Any:
        return self.fields[name].data[0]

    @property
    def given(self) -> list[Value]:
        return list(self.fields["series"].data)

    @property
    def window(self) -> Primitive:
        region, limits = (self.fields[name].data.tolist() for name in ("region", "limits"))
        log = [bool(self.par("xlog")), bool(self.par("ylog"))]
        return model.window(region, limits[:2], limits[2:], log)


def page_from(read: Value, symbols: dict[int, Symbol]) -> Page:
    if read.type == "character":
        blank = Page(model.sheet([0, 0], NO_COLOUR))
        blank.unread.append(f"a page that cannot be drawn again ({read.data[0]})")
        return blank
    size, background, steps, pdf = read.data
    page = Page(model.sheet(size.data, background.data[0]))
    calls = [_Call(step) for step in steps.data]
    page.unread += [call.par("what") for call in calls if call.par("name") == "unread"]
    try:
        # The first part is the page's background.
        inks = read_pdf(pdf.data.tobytes(), size.data.tolist(), r_device.END_OF_STEP)[1:]
        if len(inks) != sum("role" in call.fields for call in calls):
            raise Unreadable("a page whose steps cannot be told apart")
        window = None
        for call in calls:
            if "role" not in call.fields:
                window = None if call.par("name") == "scales" else window
                continue
            if call.window != window:
                window = call.window
                page.panels.append(Panel(frame=[window]))
            _add(page.panels[-1], call, inks.pop(0), symbols)
    except Unreadable as what:
        page.unread.append(str(what))
    return page


def _add(panel: Panel, call: _Call, step: list[Primitive], symbols: dict[int, Symbol]) -> None:
    *ink, marker = step
    if role := call.par("role"):
        panel.frame += [model.in_frame(item, role) for item in ink]
        return
    panel.marks += ink
    if "series" in call.fields:
        if call.par("lend") not in _CAPS or call.par("family") not in _FAMILIES:
            raise Unreadable("points or lines with an unknown `lend` or `family`")
        clip = marker.measures["clip"]
        panel.marks += [model.clipped(mark, clip) for mark in _marks(call, symbols)]


def _numbers(value: Value, count: int) -> Array:
    """Recycled, with 1 standing for none."""
    return np.resize(coerce(value, "double").data if len(value) else 1.0, count)


def _marks(call: _Call, symbols: dict[int, Symbol]) -> list[Primitive]:
    xy, type, _, lty, col, _, _, lwd = call.given
    x, y = (
        np.where(part.data > 0, part.data, np.nan) if call.par(log) else part.data
        for part, log in zip(xy.data, ("xlog", "ylog"), strict=True)
    )
    kind = type.data[0][0] if len(type) else "p"
    width = _numbers(lwd, max(len(x), 1))
    width = np.where(np.isfinite(width) & (width >= 0), width, 1) * _POINTS_PER_LWD
    marks = []
    pattern = lty.data[0] if len(lty) else "solid"
    if kind in "lo" and pattern not in ("blank", 0) and col.data[0] != NO_COLOUR:
        name = pattern if isinstance(pattern, str) else _LINE_TYPES[(int(pattern) - 1) % 6]
        dashes = [int(digit, 16) for digit in _DASHES.get(name, name)]
        marks.append(model.line(x, y, col.data[0], width[0], dashes))
    if kind in "pob":
        marks += _points(call, x, y, width[: len(x)], symbols)
    cap = _CAPS[call.par("lend")]
    return [mark if mark.kind == "letters" else model.capped(mark, cap) for mark in marks]


def _points(
    call: _Call, x: Array, y: Array, width: Array, symbols: dict[int, Symbol]
) -> list[Primitive]:
    _, _, pch, _, col, bg, cex, _ = call.given
    count = len(x)
    if pch.type == "character" and len(pch):
        firsts = [ord(text[0]) if text else np.nan for text in pch.data]
        codes = np.resize([-code if code > 127 else code for code in firsts], count)
    else:
        codes = np.trunc(_numbers(pch, count))
    inks = {"col": np.resize(col.data, count), "bg": np.resize(bg.data, count)}
    scale = _numbers(cex, count) * call.par("cex") * call.par("ps") / 12
    placed = np.isfinite(x) & np.isfinite(y) & np.isfinite(scale) & (scale > 0)
    shape, border, fill = (np.full(count, NO_COLOUR, object) for _ in range(3))
    radius = np.zeros(count)
    for code in symbols.keys() & set(codes[placed].tolist()):
        symbol, here = symbols[int(code)], placed & (codes == code)
        shape[here] = symbol.shape
        # A dot is never less than one pixel of the device across.
        radius[here] = np.maximum(symbol.radius * scale[here], 0.5 if code == DOT else 0)
        if symbol.has_border:
            border[here] = inks["col"][here]
        if symbol.fill:
            fill[here] = inks[symbol.fill][here]
    marks = model.points(x, y, shape=shape, radius=radius, border=border, fill=fill, width=width)
    lettered = (codes < 0) | ((codes >= 32) & (codes <= 127) & (codes != DOT))
    for i in np.flatnonzero(placed & lettered & (inks["col"] != NO_COLOUR)):
        style = Lettering(
            12 * scale[i], inks["col"][i], int(call.par("font")), 0, _FAMILIES[call.par("family")]
        )
        marks.append(model.letter(chr(abs(int(codes[i]))), x[i], y[i], style))
    return marks
