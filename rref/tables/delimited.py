"""The cells of a CSV or TSV file."""

import csv
import io
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from rref.encodings import detected_encoding, sample_of
from rref.tables.grid import Grid, Row, UnreadableTable, filled_rows
from rref.tables.numerals import is_number

# On a tie the earlier wins: a comma or a space may also stand inside a number.
SEPARATORS = {"\t": "tabs", ";": "semicolons", "|": "bars", ",": "commas", " ": "spaces"}
_SAMPLE_ROWS = 200
_SAMPLE_CHARACTERS = 100_000


def read_delimited(content: bytes, encoding: str | None) -> Grid:
    used = encoding or detected_encoding(content)
    if used is None:
        raise UnreadableTable("it is not text; save it as CSV or xlsx, or give --encoding")
    try:
        text = content.decode(used).lstrip("\ufeff")
    except LookupError:
        raise UnreadableTable(f"there is no encoding {used!r}; try utf-8, gbk or cp1252") from None
    except UnicodeError as error:
        raise UnreadableTable(f"it is not {used} text ({error}); give --encoding") from None
    sample = text[:_SAMPLE_CHARACTERS]
    separator = max(SEPARATORS, key=lambda candidate: _fit(sample, candidate))
    how = "as given" if encoding else "detected; --encoding overrules it"
    note = f"Read as {used} text ({how}), separated by {SEPARATORS[separator]}.{sample_of(text)}"
    return Grid(filled_rows(_rows(text, separator)), separator, note)


def _fit(sample: str, separator: str) -> tuple[bool, int]:
    """A rank for this separator: chiefly, how many numbers it yields."""
    rows: list[Row] = []
    with suppress(UnreadableTable):
        for row in islice(_rows(sample, separator), _SAMPLE_ROWS):
            rows.append(row)
    counts = [sum(map(is_number, row.cells)) for row in rows if len(row.cells) > 1]
    if separator == " ":
        # Padding, dates and labels all split at spaces, so these are the last resort.
        return False, sum(counts)
    return any(counts), sum(counts)


def _rows(text: str, separator: str) -> Iterator[Row]:
    lines = io.StringIO(text, newline=None)
    reader = csv.reader(
        map(str.strip, lines) if separator == " " else lines,
        delimiter=separator,
        skipinitialspace=True,
    )
    number = 1
    try:
        for cells in reader:
            if reader.line_num > number and _swallows_rows(cells, separator):
                raise csv.Error("a quote is not closed")
            yield Row(number, [cell.strip("\0").strip() for cell in cells])
            number = reader.line_num + 1
    except csv.Error as error:
        raise UnreadableTable(f"line {number}: {error}; check its quotes") from None


def _swallows_rows(cells: list[str], separator: str) -> bool:
    """Whether a cell of several lines has taken in what looks like a row of data."""
    later_lines = (line for cell in cells for line in cell.split("\n")[1:])
    return separator != " " and any(
        sum(is_number(part.strip()) for part in line.split(separator)) > 1 for line in later_lines
    )
