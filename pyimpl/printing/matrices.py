"""Printing matrices and arrays."""

import itertools
import math
from dataclasses import replace

import numpy as np

from pyimpl.printing.cells import format_cells, format_numbers, type_word
from pyimpl.printing.style import Style, omitted
from pyimpl.values.na import Array
from pyimpl.values.strings import Side, display_width, escape, label, pad
from pyimpl.values.structure import axis_labels, shape_of, shaped
from pyimpl.values.value import Opaque, Value

# A column with no rows is as wide as this.
_NARROWEST = {"complex": "+i", "logical": "0", "integer": "0"}


def array_lines(x: Value, style: Style) -> list[str]:
    """A matrix, or an array of more dimensions slice by slice."""
    cells = shaped(x)
    if cells.shape == (0, 0):
        return ["<0 x 0 matrix>"]
    rows, columns, *beyond = cells.shape
    if not beyond:
        kept_columns = min(columns, style.max) if rows else columns
        kept_rows = rows if not columns else min(rows, max(style.max // columns, 1))
        lines = _slice_lines(x, cells, kept_rows, kept_columns, style)
        cut = (rows - kept_rows, "row", "rows"), (columns - kept_columns, "column", "columns")
        return [*lines, omitted(*cut)] if cut[0][0] or cut[1][0] else lines
    if 0 in beyond:
        heading = f"<{' x '.join(map(str, cells.shape))} array of {x.type}>"
        return [heading, *_slice_lines(x, cells, rows, columns, style), ""]
    lines, room, slices = [], style.max, math.prod(beyond)
    for count, reverse in enumerate(itertools.product(*map(range, reversed(beyond))), start=1):
        indices = reverse[::-1]
        heading = ", ".join(_slice_name(x, axis, i) for axis, i in enumerate(indices, start=2))
        kept_columns = min(columns, room) if rows else columns
        kept_rows = min(rows, room // kept_columns) if kept_columns else rows
        body = _slice_lines(
            x, np.moveaxis(cells, (0, 1), (-2, -1))[indices], kept_rows, kept_columns, style
        )
        lines += [f", , {heading}", "", *body, ""]
        room -= rows * columns
        if room <= 0 and rows * columns and count < slices:
            return [*lines, omitted((slices - count, "slice", "slices")) + " "]
    cut = (rows - kept_rows, "row", "rows"), (columns - kept_columns, "column", "columns")
    return [*lines, omitted(*cut).replace(" and ", " ") + " "] if cut[0][0] or cut[1][0] else lines


def axis_title(x: Value, axis: int) -> str | None:
    titles = x.attrs["dimnames"].attrs.get("names") if "dimnames" in x.attrs else None
    return None if titles is None else "NA" if titles.data[axis] is None else titles.data[axis]


def _slice_name(x: Value, axis: int, index: int) -> str:
    labels, title = axis_labels(x, axis), axis_title(x, axis)
    if labels is None:
        return str(index + 1)
    name = "NA" if labels.data[index] is None else labels.data[index]
    return name if title is None else f"{title} = {name}"


def _slice_lines(x: Value, cells: Array, rows: int, columns: int, style: Style) -> list[str]:
    row_heads = _row_heads(x, len(cells), rows)
    labels, column_title = axis_labels(x, 1), axis_title(x, 1)
    margin = display_width(row_heads[0])
    top = [] if column_title is None else [" " * margin + column_title]
    justify: Side = "left" if x.type in ("character", "list") and not style.right else "right"
    blocks, used = [[row_heads]], margin
    for j in range(columns):
        texts = _column_cells(Value(x.type, cells[:, j]), style) if cells.ndim == 2 else []
        head = f"[,{j + 1}]" if labels is None else label(labels.data[j])
        width = max(map(display_width, [head, *(texts or [_NARROWEST.get(x.type, "")])]))
        used += width + style.gap
        if len(blocks[-1]) > 1 and used >= style.width:
            blocks.append([row_heads])
            used = margin + width + style.gap
        column = [" " * style.gap + pad(text, width, justify) for text in (head, *texts[:rows])]
        blocks[-1].append(column + [""] * (rows + 1 - len(column)))
    return [line for block in blocks for line in (*top, *map("".join, zip(*block, strict=True)))]


def _row_heads(x: Value, total: int, rows: int) -> list[str]:
    """The corner, then each row's label, all of one width."""
    labels, title = axis_labels(x, 0), axis_title(x, 0)
    if labels is None:
        width = len(str(total + 1)) + 3
        heads = [f"[{i + 1},]".rjust(width) for i in range(rows)]
    else:
        heads = list(map(label, labels.data))
        width = max(map(display_width, heads), default=0)
    indent = 0 if title is None else max(2, display_width(title) - width)
    indented = " " * indent if labels is not None else ""
    side: Side = "right" if labels is None else "left"
    corner = pad(title or "", width + indent, "left")
    return [corner, *(pad(indented + head, width + indent, side) for head in heads[:rows])]


def _column_cells(column: Value, style: Style) -> list[str]:
    if column.type != "list":
        return format_cells(column, style)
    return [_list_cell(element, style) for element in column.data]


def _list_cell(x: Value, style: Style) -> str:
    if isinstance(x, Opaque):
        return x.text if x.classes else "expression" if x.typeof == "language" else "?"
    if x.is_null:
        return "NULL"
    if x.inherits("factor"):
        level = x.attrs["levels"].data[x.data[0] - 1] if len(x) == 1 and x.data[0] > 0 else None
        return f"factor,{len(x)}" if len(x) != 1 else escape(level or "NA")
    if len(x) != 1 or x.type == "list":
        return f"{'data.frame' if shape_of(x) and not x.dim else type_word(x)},{len(x)}"
    if x.type == "character":
        return format_cells(x, replace(style, na_print="NA"))[0]
    return format_numbers(x, style.digits)[0]
