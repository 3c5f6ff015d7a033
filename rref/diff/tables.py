"""Two written tables as R values, without what R and pandas add to a table unasked."""

import csv
import re
from dataclasses import dataclass, replace

import numpy as np

from pyimpl.values import build
from pyimpl.values.na import Array
from pyimpl.values.value import Value
from rref.comparison.numbers import EPSILON
from rref.comparison.parts import parts_of
from rref.comparison.places import Path

Rows = list[list[str]]
_MISSING = ("", "NA", "NaN", "nan", "<NA>", "None")
_SEPARATORS = ("\t", ";", ",", "|", " ")
# With a leading zero it is a code, which must keep its spelling.
_NUMBER = re.compile(r"\s*[-+]?(?:(?!0\d)(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?|[iI]nf)\s*")


@dataclass(frozen=True)
class _Table:
    names: list[str] | None
    labels: list[str] | None
    body: Rows


def rows_of(text: str) -> Rows | None:
    """The cells, by the first separator that gives a table. `write.table` leaves out a corner."""
    lines = [line for line in text.splitlines(keepends=True) if line.strip()]
    try:
        for separator in _SEPARATORS:
            rows = list(csv.reader(lines, delimiter=separator, skipinitialspace=separator != "\t"))
            widths = {len(row) for row in rows[1:] or rows}
            if len(widths) == 1 and (width := widths.pop()) > 1 and width - len(rows[0]) in (0, 1):
                rows[0] = [""] * (width - len(rows[0])) + rows[0]
                return [list(map(_with_point, row)) for row in rows] if separator == ";" else rows
        rows = list(csv.reader(lines))
    except csv.Error:
        return None
    return rows if rows and all(len(row) == 1 for row in rows) else None


def _with_point(cell: str) -> str:
    return cell.replace(",", ".") if _NUMBER.fullmatch(cell.replace(",", ".")) else cell


def comparable_tables(python: Rows, r: Rows) -> tuple[Value, Value]:
    has_names = r[0][0] == "" or not all(c in _MISSING or _NUMBER.fullmatch(c) for c in r[0])
    theirs = _split(r, has_names, has_names and r[0][0] == "" and len(r[0]) > 1)
    is_automatic = theirs.names is None or _are_automatic(theirs.names)
    width, first = len(r[0]) - (theirs.labels is not None), python[0][python[0][0] == "" :]
    if theirs.names is None:
        has_names = len(python) > len(r) and len(python[0]) > 1 and _counts(first, "")
    elif is_automatic:
        has_names = len(python) >= len(r)
    has_labels = len(python[0]) == width + 1 and (python[0][0] == "" or theirs.labels is not None)
    ours = _split(python, has_names, has_labels)
    if is_automatic:
        ours = replace(ours, names=theirs.names)
    if _only_number_rows(ours.labels, theirs.labels, is_automatic):
        ours, theirs = replace(ours, labels=None), replace(theirs, labels=None)
    return _frame(ours), _frame(theirs)


def _split(rows: Rows, has_names: bool, has_labels: bool) -> _Table:
    names, body = (rows[0][has_labels:], rows[1:]) if has_names else (None, rows)
    labels = [row[0] for row in body] if has_labels else None
    return _Table(names, labels, [row[has_labels:] for row in body])


def _counts(cells: list[str], prefix: str) -> bool:
    return any(cells == [f"{prefix}{n + start}" for n in range(len(cells))] for start in (0, 1))


def _are_automatic(names: list[str]) -> bool:
    return names == ["x"] or _counts(names, "V") or _counts(names, "X")


def _only_number_rows(ours: list[str] | None, theirs: list[str] | None, is_bare: bool) -> bool:
    """`is_bare` says that R has no names for the columns, where pandas labels all it can."""
    python, r = (
        [int(label) for label in labels] if labels and all(map(str.isdecimal, labels)) else None
        for labels in (ours, theirs)
    )
    if theirs is None or _counts(theirs, ""):
        return ours is None or (
            python == sorted(python) if python and theirs else bool(python) or is_bare
        )
    return r is not None and (ours is None or python == [number - 1 for number in r])


def _frame(table: _Table) -> Value:
    columns = [list(column) for column in zip(*table.body, strict=True)]
    width = len(table.names or columns)
    names = table.names or [f"V{number + 1}" for number in range(width)]
    spelled = [f"{float(n):.15g}" if _NUMBER.fullmatch(n) else _logical(n) for n in names]
    columns = columns or [[] for _ in names]
    if table.labels is not None:
        spelled, columns = ["row.names", *spelled], [table.labels, *columns]
    rows = build.automatic_row_names(len(table.body))
    return build.frame(list(map(_column, columns)), build.character(spelled[: len(columns)]), rows)


def _logical(cell: str) -> str:
    return cell.upper() if cell in ("True", "False") else cell


def _column(cells: list[str]) -> Value:
    known = [None if cell.strip() in _MISSING else cell for cell in cells]
    if all(cell is None or _NUMBER.fullmatch(cell) for cell in known):
        return build.double([np.nan if cell is None else float(cell) for cell in known])
    return build.character(cell and _logical(cell) for cell in known)


def noise_in(table: Value) -> dict[Path, Array]:
    """R cannot be asked to write again, so noise is only what is nothing beside its column.

    Without a negative number nothing has cancelled, and a tiny one may be a p-value.
    """
    columns = {place.path: x.data for place, x in parts_of(table) if x.type == "double"}
    cancels = any((column < 0).any() for column in columns.values())
    noise = {}
    for path, column in columns.items():
        size = np.abs(np.nan_to_num(column, posinf=0, neginf=0))
        bound = min(64 * EPSILON * size.max(initial=0), 1e-10)
        noise[path] = bound * ((size == 0) | (cancels & (bound / 1e5 < size) & (size < bound)))
    return noise
