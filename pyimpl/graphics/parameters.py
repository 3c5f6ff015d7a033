"""Graphical parameters: R's `par`, and the same names given to one call."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

from pyimpl.graphics.colours import BLACK, PALETTE, Colour, colours
from pyimpl.values.coerce import coerce
from pyimpl.values.conditions import RError, Unsupported
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.value import Value

POINTS_PER_INCH = 72
FONT_SIZE = 12.0
LINE_SPACING = 1.2
# `lwd = 1` is 1/96 inch.
POINTS_PER_LWD = 0.75


@dataclass(frozen=True)
class Par:
    """The fields have R's names and defaults."""

    mfrow: tuple[int, int] = (1, 1)
    mar: tuple[float, float, float, float] = (5.1, 4.1, 4.1, 2.1)
    mgp: tuple[float, float, float] = (3, 1, 0)
    tcl: float = -0.5
    cex: float = 1
    palette: tuple[str, ...] = PALETTE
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
        return FONT_SIZE * self.cex

    @property
    def line_height(self) -> float:
        """One line of margin, in points."""
        return self.font_size * LINE_SPACING

    def with_inline(self, given: Mapping[str, Input]) -> Self:
        """These parameters with those of one call. NULL leaves a parameter as it is."""
        changes = {}
        for name, item in given.items():
            r_name = name.replace("_", ".")
            if name not in _READERS:
                raise Unsupported(f"the graphical parameter '{r_name}'")
            value = as_value(item)
            if value.is_null:
                continue
            if len(value) != 1:
                raise RError(f'graphical parameter "{r_name}" has the wrong length')
            changes[name] = _READERS[name](value, self)
            if changes[name] is None:
                raise RError(f'invalid value specified for graphical parameter "{r_name}"')
        return replace(self, **changes)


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


def _magnification(value: Value, par: Par) -> float | None:
    number = float(coerce(value, "double").data[0])
    return number if 0 < number < float("inf") else None


def _colour(value: Value, par: Par) -> tuple[float, ...]:
    return tuple(colours(value, par.palette)[0].tolist())


_TEXT_READERS: dict[str, _Reader] = {
    "cex": _magnification,
    "col": _colour,
    "font": _one_of({face: face for face in (1, 2, 3, 4)}, refused=(5,)),
}
_READERS: dict[str, _Reader] = {
    "bty": _one_of({letter: letter.lower() for letter in "oOlL7cCuUn]"} | {"[": "c"}),
    "las": _one_of({style: style for style in range(4)}),
    **dict.fromkeys(("xaxs", "yaxs"), _one_of({"r": "r", "i": "i"}, refused=("s", "e", "d"))),
    **dict.fromkeys(("xaxt", "yaxt"), _one_of(dict.fromkeys("slt", "s") | {"n": "n"})),
    **{
        f"{quality}_{part}": reader
        for quality, reader in _TEXT_READERS.items()
        for part in ("axis", "lab", "main", "sub")
    },
}
