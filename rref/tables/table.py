"""`read_table`: from a file to a frame of numbers."""

import os
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from rref.tables.delimited import read_delimited
from rref.tables.grid import MAX_BYTES, Grid, UnreadableTable, listed, quoted, text_of, too_large
from rref.tables.layout import Layout, find_layout
from rref.tables.numerals import MARKS, choose_mark, is_missing, number
from rref.tables.usable import FEWEST, Column, usable_part

_WORKBOOKS = (".xlsx", ".xlsm")
_OTHER_FORMATS = (".xls", ".xlsb", ".ods", ".numbers", ".rds", ".rdata", ".parquet", ".zip", ".gz")
_LABEL_HEADINGS = ("", "id", "no", "no.", "#", "序号", "编号")


@dataclass(frozen=True)
class Table:
    """Complete, varying columns of numbers, and sentences on how they were got from the file."""

    frame: pd.DataFrame
    notes: tuple[str, ...]


def read_table(
    path: str | os.PathLike[str],
    encoding: str | None = None,
    *,
    decimal: str | None = None,
    sheet: str | None = None,
    header: int | None = None,
) -> Table:
    """Read a CSV, TSV or xlsx file. All that is left out is named in the notes.

    Each option is found from the file unless given. `decimal` is "." or ",". `header` is the number
    of the line that names the columns, or 0 if none does. Doubt raises `UnreadableTable`.
    """
    notes: list[str] = []
    try:
        if decimal is not None and decimal not in MARKS:
            raise UnreadableTable(f"the decimal mark must be '.' or ',', not {decimal!r}")
        grid = _read_grid(Path(path), encoding, sheet)
        notes.append(grid.note)
        layout = find_layout(grid, header)
        notes += layout.notes
        frame = _frame(grid, layout, decimal, notes)
    except UnreadableTable as error:
        message = "\n  ".join([f"cannot use {path}: {error}", *notes])
        raise UnreadableTable(message) from error.__cause__
    return Table(frame, tuple(notes))


def _read_grid(path: Path, encoding: str | None, sheet: str | None) -> Grid:
    suffix = path.suffix.lower()
    if suffix in _OTHER_FORMATS:
        raise UnreadableTable(f"{suffix} files are not read; save the table as CSV, TSV or xlsx")
    try:
        with path.open("rb") as file:
            content = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise UnreadableTable(error.strerror) from error
    if len(content) > MAX_BYTES:
        raise too_large(f"{MAX_BYTES // 10**6} MB")
    if not content.strip():
        raise UnreadableTable("it is empty")
    if suffix in _WORKBOOKS:
        from rref.tables.workbook import read_workbook

        if encoding is not None:
            raise UnreadableTable("--encoding is for text files, and this is a workbook")
        return read_workbook(content, sheet)
    if sheet is not None:
        raise UnreadableTable("--sheet is for xlsx workbooks, and this is a text file")
    return read_delimited(content, encoding)


def _frame(grid: Grid, layout: Layout, decimal: str | None, notes: list[str]) -> pd.DataFrame:
    if len(layout.rows) < FEWEST:
        raise UnreadableTable(f"it needs at least {FEWEST} rows of numbers")
    headings = dict(layout.names)
    row_names = _take_row_names(layout, headings, notes)
    names = _unique([name or f"V{at + 1}" for at, name in headings.items()], "column", notes)
    if decimal is None:
        numeric = [column for column in layout.numeric if column in headings]
        decimal, note = choose_mark(grid, ((row, at) for row in layout.rows for at in numeric))
        notes += filter(None, [note])
    else:
        notes.append(f"The decimal mark is a {MARKS[decimal]}, as given.")
    columns = []
    for position, name in zip(headings, names, strict=True):
        column = _read_column(grid, layout, position, name, decimal)
        if isinstance(column, Column):
            columns.append(column)
        else:
            notes.append(f"Left out the column {quoted(name)}: {column}.")
    labels = row_names or [str(count) for count in range(1, len(layout.rows) + 1)]
    keep, columns, cuts = usable_part(grid, layout.rows, labels, columns)
    notes += cuts
    if min(len(columns), keep.sum()) < FEWEST:
        raise UnreadableTable(
            f"it needs at least {FEWEST} complete rows and {FEWEST} columns of numbers that vary"
        )
    used = listed([quoted(column.name) for column in columns], most=20)
    notes.append(f"Using {keep.sum():,} rows and {len(columns)} columns: {used}.")
    index = pd.Index(labels)[keep] if row_names or not keep.all() else None
    return pd.DataFrame({column.name: column.values[keep] for column in columns}, index=index)


def _take_row_names(layout: Layout, headings: dict[int, str], notes: list[str]) -> list[str]:
    """Remove the first column from `headings` and return its cells, if they are labels."""
    first, heading = next(iter(headings.items()))
    labels = [text_of(row.at(first)) for row in layout.rows]
    numbers_the_rows = heading.casefold() in _LABEL_HEADINGS and len(set(labels)) == len(labels)
    if not any(labels) or (first in layout.numeric and not numbers_the_rows):
        return []
    del headings[first]
    notes.append(f"The row names are the first column{f', {quoted(heading)}' if heading else ''}.")
    if not all(labels):
        notes.append("Rows without a name go by their number.")
    return _unique([label or str(n) for n, label in enumerate(labels, start=1)], "row", notes)


def _read_column(grid: Grid, layout: Layout, position: int, name: str, mark: str) -> Column | str:
    """The column's numbers, or the reason why it cannot be used."""
    values = np.array([number(row.at(position), mark) for row in layout.rows], np.float64)
    gaps = [layout.rows[i] for i in np.flatnonzero(np.isnan(values))]
    words = [row for row in gaps if not is_missing(row.at(position))]
    if not words:
        return "it has no values" if len(gaps) == len(values) else Column(position, name, values)
    shown = [f"{quoted(row.at(position))} ({grid.place(row, position)})" for row in words]
    if position not in layout.numeric:
        return f"it holds text, such as {shown[0]}"
    verb = "is not a number" if len(shown) == 1 else "are not numbers"
    return f"{listed(shown, most=5)} {verb}; correct or empty such cells to use the column"


def _unique(names: list[str], kind: str, notes: list[str]) -> list[str]:
    """Number the repeats as R does: a, a.1, a.2."""
    taken = set(names)
    suffixes: Counter[str] = Counter()
    seen, unique = set(), []
    for name in names:
        new = name
        while name in seen and new in taken:
            suffixes[name] += 1
            new = f"{name}.{suffixes[name]}"
        seen.add(name)
        taken.add(new)
        unique.append(new)
    if suffixes:
        notes.append(f"Repeated {kind} names were numbered: {listed([*map(quoted, suffixes)])}.")
    return unique
