"""The cells of one sheet of an xlsx workbook."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import closing
from typing import Any

import openpyxl

from rref.tables.grid import (
    Cell,
    Grid,
    Row,
    UnreadableTable,
    filled_rows,
    listed,
    quoted,
    too_large,
)
from rref.tables.numerals import is_number

MAX_UNPACKED_BYTES = 100_000_000


def read_workbook(content: bytes, sheet: str | None) -> Grid:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise too_large(f"{MAX_UNPACKED_BYTES // 10**6} MB unpacked")
        # openpyxl warns of styles and extensions that it would not save again.
        with (
            warnings.catch_warnings(action="ignore", category=UserWarning),
            closing(openpyxl.load_workbook(io.BytesIO(content), True, data_only=True)) as book,
        ):
            return _read_sheet(book.worksheets, sheet)
    except UnreadableTable:
        raise
    except Exception as error:
        # A damaged workbook surfaces as an error of zip, zlib, XML or openpyxl, of any class.
        raise UnreadableTable(
            f"it cannot be opened as an xlsx workbook ({error}); "
            "save it again as xlsx or CSV, without a password"
        ) from error


def _read_sheet(sheets: list[Any], wanted: str | None) -> Grid:
    """The sheet of that name, or else the first visible one with a table of numbers."""
    names = listed([quoted(sheet.title) for sheet in sheets])
    if wanted is None:
        candidates = [sheet for sheet in sheets if sheet.sheet_state == "visible"]
    elif not (candidates := [sheet for sheet in sheets if sheet.title == wanted]):
        raise UnreadableTable(f"it has no sheet {wanted!r}, only {names}")
    for sheet in candidates:
        rows = filled_rows(_rows(sheet))
        if len(candidates) == 1 or sum(sum(map(is_number, r.cells)) > 1 for r in rows) > 1:
            others = f" (of {names}; --sheet chooses)" if len(sheets) > 1 else ""
            return Grid(rows, None, f"Read the sheet {quoted(sheet.title)}{others}.")
    raise UnreadableTable(f"no visible sheet holds a table of numbers; its sheets are {names}")


def _rows(sheet: Any) -> Iterator[Row]:
    # Some programs record a wrong size, by which openpyxl would cut the sheet short.
    sheet.reset_dimensions()
    for number, values in enumerate(sheet.iter_rows(values_only=True), start=1):
        yield Row(number, list(map(_cell, values)))


def _cell(value: object) -> Cell:
    if isinstance(value, int | float) and not isinstance(value, bool):
        return float(value)
    return "" if value is None else str(value).strip().removesuffix(" 00:00:00")
