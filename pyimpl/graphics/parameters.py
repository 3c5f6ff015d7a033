"""Graphical parameters: what `par` sets, and the same names given to one call."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

from pyimpl.graphics.colours import BLACK, PALETTE, TRANSPARENT, Colour, colours
from pyimpl.graphics.styles import line_types
from pyimpl.values.coerce import coerce
from pyimpl.values.conditions import RError, Unsupported, warn
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.na import NA_INTEGER
from pyimpl.values.value import Value

POINTS_PER_INCH = 72
LINE_SPACING = 1.2

Sides = tuple[float, float, float, float]


@dataclass(frozen=True)
class Par:
    """The fields have R's names and defaults. `xpd` is None for NA."""

    mar: Sides = (5.1, 4.1, 4.1, 2.1)
    oma: Sides = (0, 0, 0, 0)
    mgp: tuple[float, float, float] = (3, 1, 0)
    pty: str = "m"
    tcl: float = -0.5
    tck: float = math.nan
    ps: float = 12
    cex: float = 1
    palette: tuple[str, ...] = PALETTE
    adj: float = 0.5
    ann: bool = True
    ask: bool = False
    new: bool = False
    xpd: bool | None = False
    bg: Colour = TRANSPARENT
    fg: Colour = BLACK
    col: Colour = BLACK
    font: int = 1
    lty: str = "solid"
    lwd: float = 1
    pch: int | str = 1
    srt: float = 0
    bty: str = "o"
    las: int = 0
    xaxs: str = "r"
    yaxs: str = "r"
    xaxt: str = "s"
    yaxt: str = "s"
    cex_axis: float = 1
    cex_lab: float = 1
    cex_main: float = 1.2
    cex_sub: float = 1
    col_axis: Colour = BLACK
    col_lab: Colour = BLACK
    col_main: Colour = BLACK
    col_sub: Colour = BLACK
    font_axis: int = 1
    font_lab: int = 1
    font_main: int = 2
    font_sub: int = 1

    @property
    def font_size(self) -> float:
        return self.ps * self.cex

    @property
    def line_height(self) -> float:
        """One line of margin, in points."""
        return self.font_size * LINE_SPACING

    def with_inline(self, given: Mapping[str, Input]) -> Self:
        """These parameters with those of one call. NULL leaves a parameter as it is."""
        changed = self
        for name, item in given.items():
            if name in _PASSED_ALONG or (value := as_value(item)).is_null:
                continue
            if name in _WARNED_OF:
                warn(_WARNED_OF[name])
                continue
            if name in ("mar", "oma", "pty", "new", "ask"):
                raise Unsupported(f"the graphical parameter '{name}' outside `par`")
            changed = changed.with_setting(name, value)
        return changed

    def with_setting(self, name: str, value: Value) -> Self:
        r_name = name.replace("_", ".")
        if name in FIXED and value.data.tolist() == FIXED[name].data.tolist():
            return self
        if name not in _READERS:
            raise Unsupported(f"setting the graphical parameter '{r_name}'")
        if len(value) != {"mar": 4, "oma": 4, "mgp": 3}.get(name, 1):
            raise RError(f'graphical parameter "{r_name}" has the wrong length')
        setting = _READERS[name](value, self)
        if setting is None and name != "xpd":
            raise RError(f'invalid value specified for graphical parameter "{r_name}"')
        changes = {name: setting}
        if name in ("tck", "tcl") and math.isfinite(setting):
            changes["tcl" if name == "tck" else "tck"] = math.nan
        elif name == "tck" and math.isnan(self.tcl):
            changes["tcl"] = -0.5
        elif name == "tcl" and math.isnan(self.tck):
            changes["tck"] = -0.01
        return replace(self, **changes)


# What R's functions accept from a caller's `...` and make no use of, unless they name it.
_PASSED_ALONG = frozenset(
    ("main", "sub", "xlab", "ylab", "xlim", "ylim", "asp", "log", "cex", "pch", "bg")
)

# Common slips that R warns of and survives. Any other name may be an argument that R acts on.
_WARNED_OF = {"type": 'graphical parameter "type" is obsolete'} | {
    name: f'"{name}" is not a graphical parameter' for name in ("add", "axes", "color", "colour")
}

# These can be read, and set only to the value that they have.
FIXED = {
    name: as_value(item)
    for name, item in {
        "crt": 0,
        "family": "",
        "lend": "round",
        "lheight": 1,
        "ljoin": "round",
        "lmitre": 10,
        "mex": 1,
        "mkh": 0.001,
        "smo": 1,
        "ylbias": 0.2,
    }.items()
} | {name: coerce(as_value(item), "integer") for name, item in (("err", 0), ("lab", [5, 5, 7]))}

# Gives None for a value that R rejects.
_Reader = Callable[[Value, Par], Any]


def _one_of(choices: Mapping[Any, Any], refused: tuple[Any, ...] = ()) -> _Reader:
    def read(value: Value, par: Par) -> Any:
        item = value.data[0]
        key = item[:1] if isinstance(item, str) else item
        if key in refused:
            raise Unsupported(f"the value {key} of this graphical parameter")
        return choices.get(key)

    return read


def _numbers(allowed: Callable[[float], bool]) -> _Reader:
    def read(value: Value, par: Par) -> Any:
        found = coerce(value, "double").data.tolist()
        if not all(map(allowed, found)):
            return None
        return found[0] if len(found) == 1 else tuple(found)

    return read


def _colour(value: Value, par: Par) -> tuple[float, ...]:
    return tuple(colours(value, par.palette)[0].tolist())


def _flag(value: Value, par: Par) -> bool | None:
    found = coerce(value, "logical").data[0]
    return None if found == NA_INTEGER else bool(found)


def _symbol(value: Value, par: Par) -> int | str | None:
    if value.type == "character":
        return (value.data[0] or "")[:1] or None
    code = int(coerce(value, "integer").data[0])
    return None if code == NA_INTEGER else chr(code) if 32 <= code < 128 else code


_TEXT_READERS: dict[str, _Reader] = {
    "cex": _numbers(lambda number: 0 < number < math.inf),
    "col": _colour,
    "font": _one_of({face: face for face in (1, 2, 3, 4)}, refused=(5,)),
}
_READERS: dict[str, _Reader] = {
    "adj": _numbers(lambda number: 0 <= number <= 1),
    "bty": _one_of({letter: letter for letter in "oOlL7cCuUn[]"}),
    "las": _one_of({style: style for style in range(4)}),
    "lty": lambda value, par: line_types(value)[0],
    "pch": _symbol,
    "pty": _one_of({"m": "m", "s": "s"}),
    **dict.fromkeys(("ann", "ask", "new", "xpd"), _flag),
    **dict.fromkeys(("bg", "fg"), _colour),
    **dict.fromkeys(("lwd", "mar", "oma"), _numbers(lambda number: 0 <= number < math.inf)),
    **dict.fromkeys(("mgp", "srt"), _numbers(math.isfinite)),
    **dict.fromkeys(("tck", "tcl"), _numbers(lambda number: not math.isinf(number))),
    **dict.fromkeys(("xaxs", "yaxs"), _one_of({"r": "r", "i": "i"}, refused=("s", "e", "d"))),
    **dict.fromkeys(("xaxt", "yaxt"), _one_of({letter: letter for letter in "sltn"})),
    **_TEXT_READERS,
    **{
        f"{quality}_{part}": reader
        for quality, reader in _TEXT_READERS.items()
        for part in ("axis", "lab", "main", "sub")
    },
}
