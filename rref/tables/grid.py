"""The cells of a file, before any meaning is given to them."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from rref.errors import CannotRun

MAX_BYTES = 20_000_000
MAX_CELLS = 500_000
MAX_COLUMNS = 500

_COLOUR_CODES_AND_CONTROLS = re.compile(r"\x1b\[[0-9;]*m|(?!\s)[\x00-\x1f\x7f-\x9f]")

# A number that a workbook stored as one, or text. An empty cell is "".
Cell: TypeAlias = float | str


class UnreadableTable(CannotRun):
    """The file holds no table that can be read without guessing."""


class Row(NamedTuple):
    """`number` is the one that an editor or a spreadsheet shows."""

    number: int
    cells: list[Cell]

    def at(self, column: int) -> Cell:
        return self.cells[column] if column < len(self.cells) else ""


@dataclass(frozen=True)
class Grid:
    """The rows that are not empty. `separator` is None for a workbook."""

    rows: list[Row]
    separator: str | None
    note: str

    @property
    def row_word(self) -> str:
        return "row" if self.separator is None else "line"

    def place(self, row: Row, column: int) -> str:
        if self.separator is None:
            from openpyxl.utils import get_column_letter

            return f"cell {get_column_letter(column + 1)}{row.number}"
        return f"line {row.number}, column {column + 1}"


def filled_rows(rows: Iterable[Row]) -> list[Row]:
    """The rows that hold something. Reading stops as soon as a limit is passed."""
    kept, cells = [], 0
    for row in rows:
        if row.cells.count("") == len(row.cells):
            continue
        if any(cell != "" for cell in row.cells[MAX_COLUMNS:]):
            raise too_large(f"{MAX_COLUMNS} columns")
        kept.append(Row(row.number, row.cells[:MAX_COLUMNS]))
        cells += len(kept[-1].cells)
        if cells > MAX_CELLS:
            raise too_large(f"{MAX_CELLS:,} cells")
    return kept


def too_large(limit: str) -> UnreadableTable:
    return UnreadableTable(f"it is over the limit of {limit}; give a part of the table")


def text_of(cell: Cell) -> str:
    """A cell as a label, on one line, with nothing that a terminal would obey."""
    if not isinstance(cell, str):
        return repr(cell).removesuffix(".0")
    return " ".join(_COLOUR_CODES_AND_CONTROLS.sub("", cell).split())


def quoted(cell: Cell) -> str:
    """A cell for a message."""
    text = text_of(cell)
    return repr(text if len(text) <= 60 else text[:59] + "…")


def listed(items: Sequence[str], separator: str = ", ", most: int = 10) -> str:
    rest = f" and {len(items) - most:,} more" if len(items) > most else ""
    return separator.join(items[:most]) + rest
