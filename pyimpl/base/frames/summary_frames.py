"""`summary` of data frames and matrices: a table of text, a column for each variable."""

import functools
from typing import Any

import numpy as np

from pyimpl.base.frames.data_frame import as_data_frame
from pyimpl.base.frames.summary import SUMMARY
from pyimpl.base.frames.summary_numbers import (
    MISSING_LABEL,
    spell_summaries,
    summarise_numbers,
)
from pyimpl.base.vectors.format import FORMAT, format_default
from pyimpl.values import build
from pyimpl.values.arguments import MISSING
from pyimpl.values.conditions import RError
from pyimpl.values.from_python import Input
from pyimpl.values.options import OPTIONS
from pyimpl.values.strings import display_width, pad
from pyimpl.values.structure import axis_labels, shaped
from pyimpl.values.value import NULL, Value

# R rounds each column's statistics to this many digits before it formats them.
_COLUMN_DIGITS = 12


@SUMMARY.register("matrix")
def _of_matrix(x: Value, *args: Any, **settings: Any) -> Value:
    frame = as_data_frame(x.with_attrs({"class": None}))
    if (titles := axis_labels(x, 1)) is not None:
        pairs = zip(titles.data, frame.attrs["names"].data, strict=True)
        frame = frame.with_attrs(
            {"names": build.character(a if a is None else b for a, b in pairs)}
        )
    return _of_frame(frame, *args, **settings)


@SUMMARY.register("data.frame")
def _of_frame(
    x: Value, maxsum: Input = 7, digits: Input = MISSING, *, quantile_type: Input = 7
) -> Value:
    if len(x) and "names" not in x.attrs:
        raise RError("invalid substring arguments", "The data frame's columns have no names.")
    digits = OPTIONS.short_digits if digits is MISSING else digits
    parts, texts = _numeric_columns(x, digits, quantile_type)
    for j, column in enumerate(x.data):
        if j not in parts:
            parts[j] = SUMMARY(
                column, maxsum=maxsum, digits=_COLUMN_DIGITS, quantile_type=quantile_type
            )
    rows = max((len(shaped(part)) + ("NAs" in part.attrs) for part in parts.values()), default=0)
    cells = np.full((rows, len(x)), None)
    headings = []
    for j, name in enumerate(x.attrs.get("names", NULL).data):
        name, part = "NA" if name is None else name, parts[j]
        if part.dim:
            heading, lines = _nested(name, part, rows)
        else:
            spelled = texts.get(j) or _spell(part, digits)
            heading, lines = _column(name, part, spelled)
        headings.append(heading)
        cells[: len(lines), j] = lines
    table = build.from_array(cells, build.character([""] * rows), build.character(headings))
    return table.with_attrs({"class": build.character("table")})


def _numeric_columns(
    x: Value, digits: Input, quantile_type: Input
) -> tuple[dict[int, Value], dict[int, list[str]]]:
    """The summaries of the plain numeric columns and their strings, by position."""
    plain = {j: c for j, c in enumerate(x.data) if c.type in ("integer", "double") and not c.attrs}
    if not plain:
        return {}, {}
    parts = summarise_numbers(list(plain.values()), _COLUMN_DIGITS, quantile_type)
    texts = spell_summaries(parts, digits)
    return dict(zip(plain, parts, strict=True)), dict(zip(plain, texts, strict=True))


def _spell(part: Value, digits: Input) -> list[str]:
    if part.inherits("table") and part.type == "double":
        return spell_summaries([part], digits)[0]
    texts = FORMAT(part, digits=OPTIONS.digits if digits is None else digits).data
    return ["NA" if text is None else text for text in texts] or [""]


@functools.lru_cache(maxsize=16)
def _aligned(labels: tuple[str | None, ...]) -> tuple[str, ...]:
    return tuple(format_default(build.character(labels) if labels else NULL).data)


def _column(name: str, part: Value, texts: list[str]) -> tuple[str, list[str]]:
    names = part.attrs.get("names", NULL).data.tolist()
    labels = _aligned((*names, MISSING_LABEL) if "NAs" in part.attrs else tuple(names))
    # The name is centred over the colons.
    indent = display_width(labels[0]) - (display_width(name) + 1) // 2
    return " " * indent + name, [f"{a}:{b}  " for a, b in zip(labels, texts, strict=True)]


def _nested(name: str, part: Value, rows: int) -> tuple[str, list[str]]:
    """A column that is itself a table is laid out side by side within one column."""
    if len(part) == 0:
        raise RError("invalid 'type' (list) of argument", f"{name!r} has no columns.")
    cells = shaped(format_default(part))
    lines = ["  ".join(row) for row in cells] + ["  " * (cells.shape[1] - 1)] * (rows - len(cells))
    titles = part.attrs["dimnames"].data[1].data
    width = display_width(cells[0, 0])
    return "  ".join(pad(f"{name}.{t.lstrip(' ')}", width, "centre") for t in titles), lines
