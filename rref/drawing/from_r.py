"""R's display list as a drawing. Nothing here is shared with the code that it judges."""

import itertools
from collections.abc import Iterator
from typing import Any

import numpy as np

from pyimpl.values.coerce import coerce
from pyimpl.values.na import Array, missing_mask
from pyimpl.values.value import Value
from rref.drawing import model, r_device
from rref.drawing.model import NO_COLOUR, Drawing, Lettering, Panel, Primitive, Unreadable
from rref.drawing.shapes import DOT, Symbol, r_symbols
from rref.session import Session

_POINTS_PER_LWD = 0.75
_TEXT_PARTS = ("axis", "lab", "main", "sub")
# The parameters that are read below, or whose whole effect lies in the limits, ticks and region.
_UNDERSTOOD = frozenset(
    (
        *("usr", "xlog", "ylog", "xaxs", "yaxs", "xaxp", "yaxp", "xaxt", "yaxt", "cxy", "csi"),
        *("fig", "fin", "plt", "pin", "mar", "mai", "mfrow", "mfcol", "mfg", "page", "new"),
        *("cex", "las", "bty", "which"),
        *(f"{quality}.{part}" for quality in ("cex", "col", "font") for part in _TEXT_PARTS),
    )
)
# After `side`: at, labels, tick, line, pos, outer, font, lty, lwd, lwd.ticks, col, col.ticks,
# hadj, padj and gap.axis. None is NA.
_PLAIN_AXIS: list[list[Any]] = [
    *([], [], [1], [None], [None], [0], [None], ["solid"], [1], [1], [], []),
    *([None], [None], [None]),
]
_BOX_SIDES = {"o": "1234", "l": "12", "7": "34", "c": "123", "[": "123", "u": "124", "]": "134"}
_LINE_TYPES = ("solid", "dashed", "dotted", "dotdash", "longdash", "twodash")
_DASHES = dict(zip(_LINE_TYPES, ("", "44", "13", "1343", "73", "2262"), strict=True))


def read_r(session: Session, inches: float) -> Drawing:
    """All that R has drawn on the open canvas."""
    unread, pages, written, defaults = session.call(r_device.READ, inches).unwrap().data
    drawing = Drawing(unread=unread.data.tolist())
    words = iter(written.data.tolist())
    for entries in pages.data:
        page: list[Panel] = []
        drawing.pages.append(page)
        for entry in entries.data:
            try:
                _add(page, _Call(entry, defaults, words), session, inches)
            except Unreadable as what:
                drawing.unread.append(str(what))
    return drawing


def _fields(record: Value) -> dict[str, Value]:
    return dict(zip(record.attrs["names"].data, record.data, strict=True)) if len(record) else {}


def _items(value: Value) -> list[Any]:
    pairs = zip(value.data.tolist(), missing_mask(value.data), strict=True)
    return [None if missing else item for item, missing in pairs]


class _Call:
    """One entry of the display list, with the graphical parameters that were in force."""

    def __init__(self, entry: Value, defaults: Value, words: Iterator[str]) -> None:
        fields = _fields(entry)
        self.name: str = fields["name"].data[0].removeprefix("C_")
        if "given" not in fields:
            raise Unreadable(self.name)
        self.given: list[Value] = fields["given"].data.tolist()
        # The text that an axis wrote.
        self.words = [*itertools.takewhile("END".__ne__, words)] if self.name == "axis" else []
        changed = _fields(fields["changed"])
        self.settings = _fields(defaults) | changed
        if strange := sorted(changed.keys() - _UNDERSTOOD):
            raise Unreadable(f"the graphical parameter {', '.join(strange)}")

    def par(self, name: str) -> Any:
        return self.settings[name].data[0]

    @property
    def font_size(self) -> float:
        return float(self.par("ps") * self.par("cex"))

    def lettering(self, part: str, angle: float = 0) -> Lettering:
        size = self.font_size * self.par(f"cex.{part}")
        return Lettering(size, self.par(f"col.{part}"), int(self.par(f"font.{part}")), angle)

    def limits(self, direction: str) -> Array:
        usr = self.settings["usr"].data.reshape(2, 2)["xy".index(direction)]
        return np.array([10**end if self.par(f"{direction}log") else end for end in usr.tolist()])


def _add(page: list[Panel], call: _Call, session: Session, inches: float) -> None:
    if call.name == "plot_new":
        page.append(Panel(frame=[_window(call, inches)]))
        return
    if not page:
        raise Unreadable(f"{call.name} outside any panel")
    panel = page[-1]
    if call.name == "plot_window":
        if panel.marks or len(panel.frame) > 1:
            raise Unreadable("a second coordinate system in one panel")
        panel.frame[0] = _window(call, inches)
    elif call.name == "plotXY":
        panel.marks += _marks(call, r_symbols(session))
    else:
        panel.frame += {"axis": _axis, "box": _box, "title": _titles}[call.name](call)


def _window(call: _Call, inches: float) -> Primitive:
    figure, plot = (call.settings[name].data.reshape(2, 2) for name in ("fig", "plt"))
    region = (figure[:, :1] + plot * np.diff(figure)).ravel() * inches * 72
    log = [bool(call.par("xlog")), bool(call.par("ylog"))]
    return model.window(region, call.limits("x"), call.limits("y"), log)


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
    if kind not in "plon":
        raise Unreadable(f"plot type {kind!r}")
    width = _numbers(lwd, max(len(x), 1))
    width = np.where(np.isfinite(width) & (width >= 0), width, 1) * _POINTS_PER_LWD
    marks = []
    pattern = lty.data[0] if len(lty) else "solid"
    if kind in "lo" and pattern not in ("blank", 0) and col.data[0] != NO_COLOUR:
        name = pattern if isinstance(pattern, str) else _LINE_TYPES[(int(pattern) - 1) % 6]
        dashes = [int(digit, 16) for digit in _DASHES.get(name, name)]
        marks.append(model.line(x, y, col.data[0], width[0], dashes))
    if kind in "po":
        marks += _points(call, x, y, width[: len(x)], symbols)
    return marks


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
    scale = _numbers(cex, count) * call.par("cex")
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
        style = Lettering(call.par("ps") * scale[i], inks["col"][i], 1)
        marks.append(model.text("text", chr(abs(int(codes[i]))), style, x=[x[i]], y=[y[i]]))
    return marks


def _axis(call: _Call) -> list[Primitive]:
    side = int(call.given[0].data[0])
    options = [_items(option) for option in call.given[1:-1]]
    # R has added arguments over the years, all of them NA by default.
    if side not in (1, 2) or options != _PLAIN_AXIS[: len(options)]:
        raise Unreadable("an axis other than the default ones")
    direction = "xy"[side - 1]
    if call.par(f"{direction}axt") == "n":
        return []
    at = np.sort(call.given[-1].data)
    limits = call.limits(direction)
    along, ends = (np.log10(at), np.log10(limits)) if call.par(f"{direction}log") else (at, limits)
    inside = np.abs((along - ends[0]) / (ends[1] - ends[0]) - 0.5) <= 0.5 + 1e-7
    length = -call.par("tcl") * call.font_size * 1.2
    line = np.clip(at[[0, -1]], *sorted(limits))
    turned = call.par("las") in ((2, 3) if side == 1 else (0, 3))
    return [
        model.axis(side, at[inside], line, length, _POINTS_PER_LWD, call.par("fg")),
        model.tick_labels(side, call.words, call.lettering("axis", 90 if turned else 0)),
    ]


def _box(call: _Call) -> list[Primitive]:
    if call.par("which") != 1:
        raise Unreadable("a box around more than the plot region")
    kind = call.par("bty")[0].lower()
    sides = [int(side) for side in _BOX_SIDES.get(kind, "")]
    return [model.box(sides, call.par("col"), _POINTS_PER_LWD)] if sides else []


def _titles(call: _Call) -> list[Primitive]:
    *labels, line, outer = call.given
    if _items(line) != [None] or _items(outer) != [0] or any(x.type == "list" for x in labels):
        raise Unreadable("a title that is moved, styled by a list or an expression")
    styles = {
        "main": call.lettering("main"),
        "sub": call.lettering("sub"),
        "xlab": call.lettering("lab"),
        "ylab": call.lettering("lab", 90),
    }
    return [
        model.text(role, "\n".join(text or "" for text in label.data), style)
        for (role, style), label in zip(styles.items(), labels, strict=True)
        if any(label.data)
    ]
