"""Cutting a table down to what an ordination can use, with a note for each cut."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from rref.tables.grid import Grid, Row, listed, quoted, text_of

FEWEST = 2


@dataclass(frozen=True)
class Column:
    """`values` holds NaN where one is missing."""

    position: int
    name: str
    values: NDArray[np.float64]


def usable_part(
    grid: Grid, rows: list[Row], row_names: list[str], columns: list[Column]
) -> tuple[NDArray[np.bool_], list[Column], list[str]]:
    """Which rows and columns are complete and vary, and the notes that say why others are not."""
    notes: list[str] = []
    # First, so that no row is given up for a column that is of no use.
    columns = _varying(columns, np.ones(len(rows), bool), "", notes)
    gappy, columns = _split_off_gappy(columns, len(rows))
    for column in gappy:
        gaps = [
            grid.place(rows[i], column.position) for i in np.flatnonzero(np.isnan(column.values))
        ]
        notes.append(
            f"Left out the column {quoted(column.name)}, which lacks {len(gaps):,} of "
            f"{len(rows):,} values: {listed(gaps, '; ', 3)}."
        )
    keep = np.ones(len(rows), bool)
    for column in columns:
        if (missing := np.isnan(column.values)).any():
            keep &= ~missing
            named = [
                f"{quoted(row_names[i])} ({grid.place(rows[i], column.position)})"
                for i in np.flatnonzero(missing)
            ]
            notes.append(
                f"Left out for a missing value of {quoted(column.name)}: "
                f"the row{'s' * (len(named) > 1)} {listed(named)}."
            )
    return keep, _varying(columns, keep, " in the rows that remain", notes), notes


def _varying(
    columns: list[Column], keep: NDArray[np.bool_], where: str, notes: list[str]
) -> list[Column]:
    varying = []
    for column in columns:
        values = column.values[keep & ~np.isnan(column.values)]
        if len(values) and values.min() == values.max():
            notes.append(
                f"Left out the column {quoted(column.name)}: it is constant{where} "
                f"({text_of(float(values[0]))}), so it cannot be scaled."
            )
        else:
            varying.append(column)
    return varying


def _split_off_gappy(columns: list[Column], height: int) -> tuple[list[Column], list[Column]]:
    """Give up the columns with most gaps for as long as that saves more cells than it costs."""
    fullest_first = sorted(columns, key=lambda column: int(np.isnan(column.values).sum()))
    complete = np.ones(height, bool)
    most_cells, best = 0, len(columns)
    for count, column in enumerate(fullest_first, start=1):
        complete &= ~np.isnan(column.values)
        remaining = int(complete.sum())
        if min(count, remaining) >= FEWEST and count * remaining >= most_cells:
            most_cells, best = count * remaining, count
    kept = sorted(fullest_first[:best], key=lambda column: column.position)
    return fullest_first[best:], kept
