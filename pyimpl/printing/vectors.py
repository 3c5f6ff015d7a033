"""Printing an atomic vector."""

import re

from pyimpl.printing.cells import format_cells, type_word
from pyimpl.printing.style import Style, omitted
from pyimpl.values.strings import Side, display_width, label, pad
from pyimpl.values.value import Value


def vector_lines(x: Value, names: Value | None, style: Style) -> list[str]:
    if len(x) == 0:
        return [f"{'' if names is None else 'named '}{type_word(x)}(0)"]
    shown = len(x) if len(x) <= style.max + 1 else style.max
    cells = format_cells(Value(x.type, x.data[:shown]), style)
    if names is None:
        lines = _indexed(cells, "right" if style.right else "left", style)
    else:
        lines = _named(cells, list(map(label, names.data[:shown])), style)
        if x.type == "complex":
            lines[1::2] = (re.sub(r"(?<=\+) +(?=NaNi)", "", line).rstrip() for line in lines[1::2])
    return lines if shown == len(x) else [*lines, omitted((len(x) - shown, "entries", "entries"))]


def _indexed(cells: list[str], justify: Side, style: Style) -> list[str]:
    width = max(map(display_width, cells), default=0)
    index_width = len(str(len(cells))) + 2
    per_line = max((style.width - index_width) // max(width + style.gap, 1), 1)
    padded = [" " * style.gap + pad(cell, width, justify) for cell in cells]
    return [
        f"[{start + 1}]".rjust(index_width) + "".join(padded[start : start + per_line])
        for start in range(0, len(cells), per_line)
    ]


def _named(cells: list[str], names: list[str], style: Style) -> list[str]:
    width = max(map(display_width, cells + names), default=0)
    per_line = max(style.width // max(width + style.gap, 1), 1)
    return [
        "".join(pad(text, width) + " " * style.gap for text in row[start : start + per_line])
        for start in range(0, len(cells), per_line)
        for row in (names, cells)
    ]
