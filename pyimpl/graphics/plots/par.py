"""`par`: reading and setting a device's graphical parameters."""

from dataclasses import fields, replace

import numpy as np

from pyimpl.base.vectors.options import sets_something
from pyimpl.graphics.engine.arguments import doubles
from pyimpl.graphics.engine.colours import colour_name
from pyimpl.graphics.engine.devices import Device, current_device
from pyimpl.graphics.engine.parameters import FIXED, LINE_SPACING, POINTS_PER_INCH
from pyimpl.graphics.engine.scales import Scale
from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.traits import LIST, Effects
from pyimpl.values import build
from pyimpl.values.arguments import condition, dots
from pyimpl.values.conditions import RError, Unsupported, warn
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.na import NA_INTEGER, Array
from pyimpl.values.value import NULL, Value

_READ_ONLY = ("cin", "cra", "csi", "cxy", "din", "page")
_LAYOUT_LENGTHS = {
    "mfrow": 2,
    "mfcol": 2,
    "pin": 2,
    "plt": 4,
    "fig": 4,
    "usr": 4,
    "mai": 4,
    "omi": 4,
}
_WHOLE = ("font", "las", "pch", "ps")
# A saved list sets these on its way, and then undoes each by the parameter named beside it.
_UNDONE_BY = {"fin": "mfrow", "omd": "omi"}
# The scales of a plot that a saved list describes, of which the next plot keeps nothing.
_OF_THE_SCALES = ("xlog", "ylog", "xaxp", "yaxp")


@r_function(
    "par",
    package="graphics",
    invisible=sets_something,
    effects=Effects.DRAWS,
    result=LIST,
    plain="as is",
)
def par(*args: Input, no_readonly: Input = False, **kwargs: Input) -> Value:
    """Set graphical parameters and give their old values, or read those named by strings.

    >>> old = par(mfrow=[1, 2])
    >>> par("mfrow").data.tolist()
    [1, 2]
    >>> _ = par(old)
    """
    device = current_device()
    given = [(name.replace("_", "."), value) for name, value in dots(args, kwargs)]
    if not given:
        hidden = _READ_ONLY if condition(no_readonly) else ()
        return build.record({n: v for n, v in _settings(device).items() if n not in hidden})
    if len(given) == 1 and not given[0][0] and given[0][1].type in ("list", "NULL"):
        saved = given[0][1]
        names = saved.attrs["names"].data if "names" in saved.attrs else [""] * len(saved)
        given = list(zip(names, saved.data, strict=True))
    elif all(not name and value.type == "character" for name, value in given):
        settings = _settings(device)
        asked = [name for _, value in given for name in value.data]
        found = [settings.get(name, NULL) for name in asked]
        return found[0] if len(found) == 1 else build.list_of(found, asked)
    names = [name for name, _ in given]
    if "" in names:
        raise Unsupported("`par` with both named and unnamed arguments")
    old = []
    for position, (name, value) in enumerate(given):
        old.append(_settings(device).get(name, NULL))
        if old[-1].is_null:
            warn(f'"{name}" is not a graphical parameter')
        elif name in _READ_ONLY:
            warn(f'graphical parameter "{name}" cannot be set')
        elif _UNDONE_BY.get(name) not in names[position:] and not (
            name in _OF_THE_SCALES and "usr" in names and "pty" in names
        ):
            _set(device, name, value)
    return build.list_of(old, names)


def _set(device: Device, name: str, value: Value) -> None:
    before = device.par
    if name in _LAYOUT_LENGTHS:
        if len(value) != _LAYOUT_LENGTHS[name]:
            raise RError(f'graphical parameter "{name}" has the wrong length')
        if not np.isfinite(doubles(value)).all():
            raise _invalid(name)
        _set_layout(device, name, doubles(value))
    elif name in ("xaxp", "yaxp"):
        raise Unsupported(f"setting '{name}' in `par`: give it to `plot` or `axis`")
    elif name == "mfg":
        _choose_cell(device, doubles(value).tolist())
    elif name != "ps" or doubles(value).tolist() != [before.ps]:
        device.par = before.with_setting(name.replace(".", "_"), value)
    if name in ("mar", "pty"):
        device.chosen_plot = None
    elif name == "oma":
        device.cell = device.last_cell
    elif name == "fg":
        device.par = replace(device.par, col=device.par.fg)
    elif name == "bg":
        device.par = replace(device.par, new=False)
    elif name == "new" and device.par.new and device.page is None:
        device.par = before
        warn("calling par(new=TRUE) with no plot")


def _invalid(name: str) -> RError:
    return RError(f'invalid value specified for graphical parameter "{name}"')


def _set_layout(device: Device, name: str, numbers: Array) -> None:
    if name in ("mfrow", "mfcol"):
        rows, columns = map(int, numbers)
        if min(rows, columns) < 1:
            raise _invalid(name)
        device.divide(rows, columns, by_row=name == "mfrow")
        cex = 0.66 if max(rows, columns) > 2 else 0.83 if rows == columns == 2 else 1
        device.par = replace(device.par, cex=cex)
    elif name == "fig":
        corners = numbers.reshape(2, 2).T
        if not ((corners[0] >= 0) & (corners[0] < corners[1]) & (corners[1] <= 1)).all():
            raise _invalid(name)
        device.divide(1, 1)
        device.chosen_figure = corners
    elif name == "plt":
        device.chosen_plot = numbers.reshape(2, 2).T.copy()
    elif name == "pin":
        share = numbers / device.size / np.ptp(device.figure_region(), axis=0)
        device.chosen_plot = 0.5 + np.array([-share, share]) / 2
    elif name == "usr":
        left, right, bottom, top = numbers.tolist()
        if left == right or bottom == top:
            raise _invalid(name)
        if (old := device.panel) is not None:
            scales = replace(old.x, start=left, end=right), replace(old.y, start=bottom, end=top)
            if scales != (old.x, old.y):
                device.unused_panel().set_scales(*scales)
    else:
        lines = numbers * POINTS_PER_INCH / device.par.line_height
        _set(device, "mar" if name == "mai" else "oma", build.double(lines))


def _choose_cell(device: Device, place: list[float]) -> None:
    """The next plot goes to this row and column of the current page."""
    if len(place) not in (2, 4):
        raise RError('parameter "mfg" has the wrong length')
    for letter, index, count in zip("ij", place, device.grid, strict=False):
        if not 1 <= index <= count:
            raise RError(f'parameter "{letter}" in "mfg" is out of range')
    (rows, columns), row, column = device.grid, int(place[0]) - 1, int(place[1]) - 1
    device.cell = row * columns + column if device.by_row else column * rows + row
    if device.arrangement is not None:
        device.cell = max(int(device.arrangement.cells[row, column]) - 1, 0)
    device.par = replace(device.par, new=True)


def _settings(device: Device) -> dict[str, Value]:
    """All of them, in R's order."""
    found = FIXED | _geometry(device)
    for name in (
        field.name for field in fields(device.par) if field.name not in ("palette", "xaxp", "yaxp")
    ):
        item = getattr(device.par, name)
        if name.startswith(("col", "bg", "fg")):
            item = colour_name(item)
        elif name == "lab":
            item = build.integer([int(count) for count in item])
        elif name.startswith(_WHOLE) and not isinstance(item, str):
            item = build.integer([item])
        found[name.replace("_", ".")] = (
            build.logical([NA_INTEGER]) if item is None else as_value(item)
        )
    return {name: found[name] for name in sorted(found, key=lambda n: (n[1:] != "log", n))}


def _geometry(device: Device) -> dict[str, Value]:
    par, panel = device.par, device.panel
    figure, plot = device.figure_region(), device.plot_region()
    x, y = (Scale(0, 1), Scale(0, 1)) if panel is None else (panel.x, panel.y)
    character = np.array([0.9, LINE_SPACING]) * par.ps / POINTS_PER_INCH
    pin = (plot[1] - plot[0]) * device.size
    line = par.line_height / POINTS_PER_INCH
    numbers = {
        "cin": character,
        "cra": character * device.dots_per_inch,
        "csi": [line],
        "cxy": character / pin * np.abs([x.end - x.start, y.end - y.start]),
        "din": device.size,
        "fig": device.figure_share(),
        "fin": (figure[1] - figure[0]) * device.size,
        "mai": np.array(par.mar) * line,
        "omd": device.inner_region(),
        "omi": np.array(par.oma) * line,
        "pin": pin,
        "plt": (plot - figure[0]) / (figure[1] - figure[0]),
        "usr": [x.start, x.end, y.start, y.end],
        "xaxp": x.tick_summary(),
        "yaxp": y.tick_summary(),
    }
    return {name: build.double(item) for name, item in numbers.items()} | {
        "mfcol": build.integer(device.grid),
        "mfrow": build.integer(device.grid),
        "mfg": build.integer([device.place[0] + 1, device.place[1] + 1, *device.grid]),
        "page": build.logical([device.turns_page]),
        "xlog": build.logical([x.log]),
        "ylog": build.logical([y.log]),
    }
