"""Judging the files that the two scripts wrote, by their content."""

import csv
import importlib
import os
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

from pyimpl import r
from pyimpl.base.combine import named_elements
from pyimpl.values import build
from pyimpl.values.value import Value
from rref.comparison.numbers import EPSILON, Tolerance
from rref.comparison.parts import parts_of
from rref.comparison.result import IDENTICAL, Result, combine, different
from rref.comparison.text import compare_text
from rref.diff.figures import figures_in_text, joined, match_figures, words_in
from rref.diff.finding import Finding, Judge, Outcome, finding, left
from rref.port.files import is_picture
from rref.report.judgement import NO_PARTNER, NOT_JUDGED
from rref.sandbox.private_copy import PrivateCopy

_MISSING = ("", "NA", "NaN", "nan", "<NA>", "None")
_SEPARATORS = ("\t", ";", ",", "|", " ")
Rows = list[list[str]]


def judge_files(files: Value, copy: PrivateCopy, judge: Judge) -> Iterator[Finding]:
    folder = copy.project.working_folder
    ours = {
        path: c.stored for path, c in copy.changes().items() if c.stored and not is_picture(path)
    }
    theirs = {Path(os.path.realpath(folder / n)): (n, file) for n, file in named_elements(files)}
    spare = [path for path in ours if path not in theirs]
    for path, (name, file) in theirs.items():
        content = file["content"].data.tobytes()
        if path in ours:
            outcome = _compare(ours[path], content, copy, judge, int(file["line"]))
            python = ours[path].read_bytes()
        else:
            alike = sorted(
                spare, key=lambda other: (other.stem != path.stem, other.suffix != path.suffix)
            )
            likely = [f"the likely partner is {copy.project.shown(other)}" for other in alike[:1]]
            advice = f"Python does not write it: write it, or give --ignore {name}"
            outcome, python = left(NO_PARTNER, advice, *likely), b""
        r_text, python_text = (
            "" if b"\0" in b[:3000] else b[:3000].decode("utf-8", "replace")
            for b in (content, python)
        )
        found = finding("file", name, file, outcome, texts=(r_text, python_text))
        yield replace(found, names=(name, path.name, str(path)))


def _compare(ours: Path, content: bytes, copy: PrivateCopy, judge: Judge, line: int) -> Outcome:
    if ours.read_bytes() == content:
        return IDENTICAL, ""
    theirs = copy.temporary / f"of-r{ours.suffix}"
    theirs.write_bytes(content)
    suffix = ours.suffix.lower()
    try:
        if suffix in (".rds", ".rda", ".rdata"):
            read = r.readRDS if suffix == ".rds" else r.load
            return judge(read(ours), read(theirs), Tolerance(), line)
        if suffix == ".xlsx":
            return _compare_workbooks(ours, theirs, judge, line)
        python, r_text = (_text(path) for path in (ours, theirs))
    except (ValueError, NotImplementedError, OSError) as error:
        return left(NOT_JUDGED, f"the bytes differ, and the content cannot be read: {error}")
    tables = _rows(python), _rows(r_text)
    if tables[0] is not None and tables[1] is not None:
        return _compare_tables(tables[0], tables[1], judge, line), ""
    figures = [joined(figures_in_text(text)) for text in (python, r_text)]
    if (
        words_in(python) == words_in(r_text)
        and match_figures(figures[0], figures[1], Tolerance(), 0.0) == "equal"
    ):
        return Result("close", notes=("the same words and numbers, laid out differently",)), ""
    return compare_text(python, r_text, ""), ""


def _text(path: Path) -> str:
    opener = {".gz": "gzip", ".bz2": "bz2", ".xz": "lzma"}.get(path.suffix.lower(), "io")
    with importlib.import_module(opener).open(
        path, "rt", encoding="utf-8-sig", errors="surrogateescape"
    ) as stream:
        text: str = stream.read()
    if "\0" in text:
        raise ValueError("it is not text")
    return text


def _compare_workbooks(ours: Path, theirs: Path, judge: Judge, line: int) -> Outcome:
    books = [
        [
            sheet.fillna("").to_numpy().tolist()
            for sheet in pd.read_excel(path, None, header=None, dtype=str).values()
        ]
        for path in (ours, theirs)
    ]
    if len(books[0]) != len(books[1]):
        return different("", f"Python writes {len(books[0])} sheets, R {len(books[1])}"), ""
    return combine(_compare_tables(a, b, judge, line) for a, b in zip(*books, strict=True)), ""


def _rows(text: str) -> Rows | None:
    """The cells, by the first separator that gives a table. `write.table` leaves out a corner."""
    lines = [line for line in text.splitlines(keepends=True) if line.strip()]
    for separator in _SEPARATORS:
        try:
            rows = list(csv.reader(lines, delimiter=separator, skipinitialspace=separator != "\t"))
        except csv.Error:
            return None
        widths = {len(row) for row in rows[1:] or rows}
        if len(widths) == 1 and (width := widths.pop()) > 1 and len(rows[0]) in (width, width - 1):
            if separator == ";":
                rows = [
                    [c.replace(",", ".") if _is_number(c.replace(",", ".")) else c for c in row]
                    for row in rows
                ]
            return [[""] * (width - len(rows[0])) + rows[0], *rows[1:]]
    rows = list(csv.reader(lines))
    return rows if rows and all(len(row) == 1 for row in rows) else None


def _is_number(cell: str) -> bool:
    try:
        float(cell)
    except ValueError:
        return False
    return "_" not in cell


def _counts(cells: list[str], prefix: str = "") -> bool:
    return any(cells == [f"{prefix}{n + start}" for n in range(len(cells))] for start in (0, 1))


def _without_numbering(rows: Rows) -> Rows:
    """Row and column numbers, which R and pandas add unasked, say nothing."""
    if rows and len(rows[0]) > 1 and rows[0][0] == "" and _counts([row[0] for row in rows[1:]]):
        rows = [row[1:] for row in rows]
    names = rows[0][rows[0][0] == "" :] if rows else []
    if (
        names == ["x"]
        or _counts(names, "V")
        or _counts(names, "X")
        or names == [str(n) for n in range(len(names))]
    ):
        return [[""] * len(rows[0]), *rows[1:]] if rows else rows
    return rows


def _compare_tables(python: Rows, r_rows: Rows, judge: Judge, line: int) -> Result:
    ours, theirs = _without_numbering(python), _without_numbering(r_rows)
    if (
        ours
        and theirs
        and len(ours[0]) == len(theirs[0]) + 1
        and ours[0][0] == ""
        and not any(theirs[0])
    ):
        # pandas labels the rows of a result for which R has no names.
        ours = [row[1:] for row in ours]
    if not any(theirs[0]) or not any(ours[0]):
        ours, theirs = _with_like_headers(ours, theirs, python, r_rows)
    elif len(ours[0]) == len(theirs[0]) and "" in (ours[0][0], theirs[0][0]):
        ours, theirs = ([["", *rows[0][1:]], *rows[1:]] for rows in (ours, theirs))
    if (
        ours
        and theirs
        and all(_is_number(c) or c in _MISSING for c in theirs[0] if c)
        and any(theirs[0])
    ):
        ours, theirs = ([[""] * len(rows[0]), *rows] for rows in (ours, theirs))
    actual, expected = _frame(ours), _frame(theirs)
    # R cannot be asked to write again, so noise is only what is nothing beside its column.
    noise = {
        place.path: 64
        * EPSILON
        * np.nanmax(np.abs(part.data), initial=0)
        * (np.abs(part.data) < 1e-10)
        for place, part in parts_of(expected)
        if part.type == "double"
    }
    result, _ = judge(actual, expected, Tolerance(noise=noise), line)
    return replace(result, notes=(*result.notes, "compared as tables")) if result.ok else result


def _with_like_headers(ours: Rows, theirs: Rows, python: Rows, r_rows: Rows) -> tuple[Rows, Rows]:
    """For a pair of which one has no names for its columns."""
    if len(ours) == len(theirs) - 1 and not any(theirs[0]):
        ours = [[""] * len(python[0]), *python]
    elif len(theirs) == len(ours) - 1 and not any(ours[0]):
        theirs = [[""] * len(r_rows[0]), *r_rows]
    elif not any(theirs[0]) and not _is_number(r_rows[0][-1]):
        ours = [[""] * len(ours[0]), *ours[1:]]
    return ours, theirs


def _frame(rows: Rows) -> Value:
    columns = [_column([row[n] for row in rows[1:]]) for n in range(len(rows[0]))]
    return build.frame(columns, build.character(rows[0]), build.automatic_row_names(len(rows) - 1))


def _column(cells: list[str]) -> Value:
    known = [None if cell.strip() in _MISSING else cell for cell in cells]
    if all(cell is None or _is_number(cell) for cell in known):
        return build.double([np.nan if cell is None else float(cell) for cell in known])
    return build.character(c.upper() if c in ("True", "False") else c for c in known)
