"""`summary` of data frames and matrices: a table of text, a column for each variable."""

from typing import Any

import numpy as np

from pyimpl.base.data_frame import as_data_frame
from pyimpl.base.format import FORMAT, format_default
from pyimpl.base.summary import SUMMARY
from pyimpl.base.summary_vectors import default_digits
from pyimpl.printing.strings import display_width
from pyimpl.values import build
from pyimpl.values.structure import axis_labels, shaped
from pyimpl.values.value import Value


@SUMMARY.register("matrix")
def _of_matrix(x: Value, **settings: Any) -> Value:
    return _of_frame(as_data_frame(x.with_attrs({"class": None})), **settings)


@SUMMARY.register("data.frame")
def _of_frame(x: Value, maxsum: int = 7, digits: int | None = None, **settings: Any) -> Value:
    digits = default_digits() if digits is None else digits
    parts = [SUMMARY(column, maxsum=maxsum, digits=12, **settings) for column in x.data]
    rows = max((len(shaped(part)) for part in parts), default=0)
    cells = np.full((rows, len(parts)), None)
    headings = []
    for j, (name, part) in enumerate(zip(x.attrs["names"].data, parts, strict=True)):
        heading, lines = _nested(name, part, rows) if part.dim else _column(name, part, digits)
        headings.append(heading)
        cells[: len(lines), j] = lines
    table = build.from_array(cells, build.character([""] * rows), build.character(headings))
    return table.with_attrs({"class": build.character("table")})


def _column(name: str, part: Value, digits: int) -> tuple[str, list[str]]:
    if len(part) == 0:
        return name, [":  "]
    labels = format_default(part.attrs["names"]).data
    texts = FORMAT(part, digits=digits).data
    # The name is centred over the colons.
    indent = display_width(labels[0]) - (display_width(name) + 1) // 2
    return " " * indent + name, [f"{a}:{b}  " for a, b in zip(labels, texts, strict=True)]


def _nested(name: str, part: Value, rows: int) -> tuple[str, list[str]]:
    """A column that is itself a table is laid out side by side within one column."""
    cells = shaped(format_default(part))
    titles = axis_labels(part, 1)
    lines = ["  ".join(row) for row in cells] + ["  " * (cells.shape[1] - 1)] * (rows - len(cells))
    width = display_width(cells[0, 0])
    headings = []
    for title in () if titles is None else titles.data:
        heading = f"{name}.{title.lstrip()}" if cells.shape[1] > 1 else title.lstrip()
        margin = " " * ((width - display_width(heading)) // 2)
        headings.append(margin + heading + margin)
    return "  ".join(headings), lines
