"""Making colours, and the palette that numbers stand for."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from pyimpl.graphics.engine.arguments import doubles, first_number, strings
from pyimpl.graphics.engine.colours import PALETTE, colour_name, colours
from pyimpl.graphics.engine.devices import open_devices
from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.traits import ANY, PURE, VECTOR, Effects
from pyimpl.values import build
from pyimpl.values.arguments import MISSING, condition, is_absent, whole
from pyimpl.values.conditions import RError, Unsupported
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.na import Array
from pyimpl.values.recycling import recycle
from pyimpl.values.structure import names_of
from pyimpl.values.value import Value

_PALETTES = {
    "default": PALETTE,
    "r4": PALETTE,
    "r3": ("black", "red", "green3", "blue", "cyan", "magenta", "yellow", "gray"),
}
# For each sixth of the hues, whether red, green and blue are full, least, falling or rising.
_LEVELS_OF_SECTOR = np.array([[0, 3, 1], [2, 0, 1], [1, 0, 3], [1, 2, 0], [3, 1, 0], [0, 1, 2]])


def _rows(*parts: Input) -> Array:
    """A row for each element of the longest part. An absent part is left out."""
    given = [doubles(part) for part in parts if not is_absent(part)]
    count = max(map(len, given)) if all(map(len, given)) else 0
    return np.column_stack([recycle(part, count) for part in given])


def _codes(shares: Array, rev: Input = False) -> Value:
    levels = (255 * shares + 0.5).astype(np.uint8)[:: -1 if condition(rev) else 1]
    if not levels.size:
        return build.character([])
    digits = levels.tobytes().hex(" ", levels.shape[1]).upper()
    return build.character(f"#{digits}".replace(" ", " #").split(" "))


def _outside(shares: Array) -> Array:
    return np.argwhere(~((shares >= 0) & (shares <= 1)))


def _read(col: Input) -> Array:
    return colours(as_value(col), open_devices().palette)[: len(as_value(col))]


@r_function("rgb", package="grDevices", effects=PURE)
def rgb(
    red: Input,
    green: Input = MISSING,
    blue: Input = MISSING,
    alpha: Input = MISSING,
    names: Input = None,
    maxColorValue: Input = 1,
) -> Value:
    """Colours from their parts, or from a matrix of three columns.

    >>> rgb(1, 0, 0, 0.5).data.tolist()
    ['#FF000080']
    """
    if green is MISSING or blue is MISSING:
        dim = as_value(red).dim or ()
        if len(dim) != 2 or dim[1] < 3:
            raise RError("at least 3 columns needed")
        red, green, blue = doubles(red).reshape(dim[::-1])[:3]
    top, parts = first_number(maxColorValue), _rows(red, green, blue, alpha)
    if top == 255:
        parts = np.trunc(parts)
    for row, column in _outside(parts / top)[:1]:
        found = parts[row, column] / (1 if top == 255 else top)
        raise RError(
            f"{'alpha level' if column == 3 else 'color intensity'} "
            f"{'NA' if np.isnan(found) else format(found, 'g')}, "
            f"not in {'0:255' if top == 255 else '[0,1]'}"
        )
    labels = None if is_absent(names) else build.character(strings(names))
    return _codes(parts / top).with_attrs({"names": labels})


@r_function("hsv", package="grDevices", effects=PURE)
def hsv(h: Input = 1, s: Input = 1, v: Input = 1, alpha: Input = MISSING) -> Value:
    """Colours from hue, saturation and value."""
    return _from_hsv(_rows(h, s, v, alpha))


def _from_hsv(parts: Array, rev: Input = False) -> Value:
    if len(_outside(parts)):
        raise RError("invalid hsv color")
    h, s, v = parts.T[:3]
    within, sector = np.modf(6 * h)
    levels = np.column_stack([v, v * (1 - s), v * (1 - s * within), v * (1 - s * (1 - within))])
    mixed = np.take_along_axis(levels, _LEVELS_OF_SECTOR[sector.astype(np.intp) % 6], axis=1)
    return _codes(np.hstack([mixed, parts[:, 3:]]), rev)


@r_function("gray", package="grDevices", effects=PURE)
def gray(level: Input, alpha: Input = MISSING) -> Value:
    """Greys, from 0 for black to 1 for white."""
    parts = _rows(level, level, level, alpha)
    if len(_outside(parts)):
        raise RError("invalid gray level, must be in [0,1].")
    return _codes(parts)


@r_function("grey", package="grDevices", effects=PURE)
def grey(level: Input, alpha: Input = MISSING) -> Value:
    """The same as `gray`."""
    return gray(level, alpha)


@r_function("gray.colors", package="grDevices", effects=PURE)
def gray_colors(
    n: Input,
    start: Input = 0.3,
    end: Input = 0.9,
    gamma: Input = 2.2,
    alpha: Input = MISSING,
    rev: Input = False,
) -> Value:
    """Greys in even steps after a gamma correction."""
    power = first_number(gamma)
    ends = first_number(start) ** power, first_number(end) ** power
    levels = np.linspace(*ends, _count(n)) ** (1 / power)
    return gray(levels[:: -1 if condition(rev) else 1], alpha)


def _count(n: Input) -> int:
    return max(whole(n, "n"), 0)


@r_function("rainbow", package="grDevices", effects=PURE, result=VECTOR)
def rainbow(
    n: Input,
    s: Input = 1,
    v: Input = 1,
    start: Input = 0,
    end: Input = MISSING,
    alpha: Input = MISSING,
    rev: Input = False,
) -> Value:
    """Colours of evenly spaced hues."""
    count = _count(n)
    first, last = first_number(start), first_number(end, max(1, count - 1) / max(count, 1))
    if first == last or len(_outside(np.array([first, last]))):
        raise RError("'start' and 'end' must be distinct and in [0, 1].")
    hues = np.linspace(first, last + (first > last), count) % 1
    return _from_hsv(_rows(hues, s, v, alpha), rev)


@r_function("heat.colors", package="grDevices", effects=PURE)
def heat_colors(n: Input, alpha: Input = MISSING, rev: Input = False) -> Value:
    """From red through yellow towards white."""
    pale = _count(n) // 4
    full = _count(n) - pale
    hues = np.concatenate([np.linspace(0, 1 / 6, full), np.full(pale, 1 / 6)])
    margin = 1 / (2 * max(pale, 1))
    strengths = np.concatenate([np.ones(full), np.linspace(1 - margin, margin, pale)])
    return _from_hsv(_rows(hues, strengths, 1, alpha), rev)


def _ramps(*legs: tuple[int, tuple[float, ...], tuple[float, ...]]) -> Array:
    """Rows of hue, saturation and value: for each leg, so many steps from its start to its end."""
    return np.concatenate([np.linspace(start, end, count) for count, start, end in legs])


@r_function("terrain.colors", package="grDevices", effects=PURE)
def terrain_colors(n: Input, alpha: Input = MISSING, rev: Input = False) -> Value:
    """From green through yellow and brown to a pale grey."""
    low, yellow = _count(n) // 2, (1 / 6, 1, 0.9)
    ramp = _ramps((low, (1 / 3, 1, 0.65), yellow), (_count(n) - low + 1, yellow, (0, 0, 0.95)))
    hue, strength, value = np.delete(ramp, low, axis=0).T
    return _from_hsv(_rows(hue, strength, value, alpha), rev)


@r_function("topo.colors", package="grDevices", effects=PURE)
def topo_colors(n: Input, alpha: Input = MISSING, rev: Input = False) -> Value:
    """Blues, greens and yellows."""
    third = _count(n) // 3
    hue, strength, value = _ramps(
        (_count(n) - 2 * third, (43 / 60, 1, 1), (31 / 60, 1, 1)),
        (third, (23 / 60, 1, 1), (11 / 60, 1, 1)),
        (third, (10 / 60, 1, 1), (6 / 60, 0.3, 1)),
    ).T
    return _from_hsv(_rows(hue, strength, value, alpha), rev)


@r_function("cm.colors", package="grDevices", effects=PURE)
def cm_colors(n: Input, alpha: Input = MISSING, rev: Input = False) -> Value:
    """From cyan through white to magenta."""
    half, is_odd = divmod(_count(n), 2)
    fading = np.linspace(0.5, 0, half + 1)
    strengths = np.concatenate([fading[: half + is_odd], np.linspace(0, 0.5, half + 1)[1:]])
    hues = np.repeat([6 / 12, 10 / 12], [half + is_odd, half])
    return _from_hsv(_rows(hues, strengths, 1, alpha), rev)


@r_function("col2rgb", package="grDevices", effects=Effects.DRAWS)
def col2rgb(col: Input, alpha: Input = False) -> Value:
    """A column of red, green and blue, from 0 to 255, for each colour."""
    value = as_value(col)
    count = 3 + condition(alpha)
    given = build.character(strings(value)) if value.inherits("factor") else value
    levels = np.round(255 * _read(given)[:, :count]).astype(np.int32)
    parts = build.character(["red", "green", "blue", "alpha"][:count])
    return build.from_array(levels.T, parts, names_of(value))


@r_function(
    "adjustcolor", package="grDevices", refused=("offset", "transform"), effects=Effects.DRAWS
)
def adjustcolor(
    col: Input, alpha_f: Input = 1, red_f: Input = 1, green_f: Input = 1, blue_f: Input = 1
) -> Value:
    """The colours with each part multiplied by a factor."""
    factors = [first_number(factor) for factor in (red_f, green_f, blue_f, alpha_f)]
    return rgb(*np.clip(doubles(col2rgb(col, True)).reshape(-1, 4) / 255 * factors, 0, 1).T)


@r_function("colorRampPalette", package="grDevices", effects=Effects.DRAWS, result=ANY)
def colorRampPalette(
    colors: Input, *, bias: Input = 1, alpha: Input = False
) -> Callable[..., Value]:
    """A function that gives `n` colours on straight lines between these.

    >>> colorRampPalette(["red", "blue"])(3).data.tolist()
    ['#FF0000', '#7F007F', '#0000FF']
    """
    if not (power := first_number(bias)) > 0:
        raise RError("'bias' must be positive")
    stops = _read(colors)[:, : 3 + condition(alpha)]
    if not len(stops):
        raise RError("need at least two non-NA values to interpolate")
    stops = stops.repeat(2, axis=0) if len(stops) == 1 else stops
    places = np.linspace(0, 1, len(stops)) ** power

    def ramp(n: Input) -> Value:
        at = np.linspace(0, 1, _count(n))
        left = np.minimum(np.searchsorted(places, at, "right"), len(stops) - 1) - 1
        share = ((at - places[left]) / np.diff(places)[left])[:, None]
        mixed = np.where(share == 1, stops[-1], stops[left] + np.diff(stops, axis=0)[left] * share)
        return _codes(np.trunc(np.clip(mixed, 0, 1) * 255) / 255)

    return ramp


@r_function("palette", package="grDevices", invisible=bool, effects=Effects.DRAWS)
def palette(value: Input = MISSING) -> Value:
    """Give the colours that numbers stand for, and then set them to `value`."""
    devices = open_devices()
    old = build.character(colour_name(tuple(row)) for row in _read(list(devices.palette)).tolist())
    if value is MISSING:
        return old
    given = as_value(value)
    if given.type != "character":
        raise RError("invalid argument type")
    if len(given) == 1:
        if (name := str(given.data[0]).lower()) not in _PALETTES:
            raise Unsupported(f"the palette '{given.data[0]}'")
        devices.palette = _PALETTES[name]
    elif len(given):
        devices.palette = tuple(_codes(_read(given)).data)
    for device in devices.by_number.values():
        device.par = replace(device.par, palette=devices.palette)
    return old
