"""Finding the header and the rows of data among titles, units and footnotes."""

from collections import Counter
from dataclasses import dataclass

from rref.tables.grid import Grid, Row, UnreadableTable, listed, quoted, text_of
from rref.tables.numerals import is_missing, is_number

_TOTALS = {
    "total",
    "totals",
    "grand total",
    "sum",
    "mean",
    "average",
    "合计",
    "总计",
    "平均",
    "平均值",
}


@dataclass(frozen=True)
class Layout:
    """`names` has an entry for each column in use, from left to right; it may be blank."""

    names: dict[int, str]
    numeric: list[int]
    rows: list[Row]
    notes: list[str]


def find_layout(grid: Grid, header_number: int | None) -> Layout:
    """`header_number` is the header's line, 0 for none, or None to find it."""
    rows = [row for row in grid.rows if row.number > (header_number or 0)]
    word = grid.row_word
    if header_number is None:
        header: Row | None = _find_header(grid)
    else:
        header = next((row for row in grid.rows if row.number == header_number), None)
        if header is None and header_number != 0:
            raise UnreadableTable(f"{word} {header_number} holds nothing, so it is not the header")
    start = header.number if header else 0
    notes = [f"The header is {word} {start}." if header else "There is no header."]
    if above := [row for row in grid.rows if row.number < start]:
        notes.append(f"Left out above the header: {_shown(grid, above)}.")
    rows = [row for row in rows if row.number > start]
    numeric = _numeric_columns(rows)
    data: list[Row] = []
    prose: list[Row] = []
    for row in rows:
        repeats_header = header is not None and row.cells == header.cells
        is_data = any(is_number(row.at(column)) for column in numeric)
        (data if is_data and not repeats_header and not _is_comment(row) else prose).append(row)
    if prose:
        notes.append(f"Left out as holding no data: {_shown(grid, prose)}.")
    while data and _first_text(data[-1]).casefold().rstrip(":：") in _TOTALS:
        notes.append(f"Left out as a summary of the rows above it: {_shown(grid, [data.pop()])}.")
    names = _names(grid, header, data)
    last = max(names, default=0)
    if grid.separator is not None and (short := [row for row in data if len(row.cells) <= last]):
        notes.append(f"Short of cells, so taken to lack the last ones: {_shown(grid, short)}.")
    return Layout(names, numeric, data, notes)


def _numeric_columns(rows: list[Row]) -> list[int]:
    """The columns in which at least half of the entries are numbers."""
    numbers: Counter[int] = Counter()
    words: Counter[int] = Counter()
    for row in rows:
        found = [column for column, cell in enumerate(row.cells) if is_number(cell)]
        if found and not _is_comment(row):
            numbers.update(found)
            others = set(range(len(row.cells))).difference(found)
            words.update(column for column in others if not is_missing(row.cells[column]))
    if not numbers:
        raise UnreadableTable("it holds no rows of numbers")
    return sorted(column for column, count in numbers.items() if count >= words[column])


def _find_header(grid: Grid) -> Row:
    """The fullest row above the numbers. Of equals the first: a second one gives units."""
    rows = [row for row in grid.rows if not _is_comment(row)] or grid.rows
    numeric = _numeric_columns(rows)
    counts = [sum(is_number(row.at(column)) for column in numeric) for row in rows]
    usual = sorted(filter(None, counts))
    half = usual[len(usual) // 2] / 2 if usual else 0
    first = next((row for row, count in zip(rows, counts, strict=True) if count > half), rows[0])

    def fullness(row: Row) -> int:
        return sum(cell != "" for cell in row.cells)

    above = [row for row in grid.rows if row.number < first.number and fullness(row) > max(half, 1)]
    header = max(above, key=lambda row: (not _is_comment(row), fullness(row)), default=None)
    # Words among the numbers, below a sparser row: perhaps a header with years, below a title.
    mixed = not all(is_number(first.at(at)) or is_missing(first.at(at)) for at in numeric)
    if header is None or (mixed and fullness(header) < fullness(first) - 1):
        raise UnreadableTable(
            f"{_shown(grid, [first])} holds numbers and has no header above it; give "
            f"--header {first.number} if it names the columns, or --header 0 if it is data"
        )
    return header


def _names(grid: Grid, header: Row | None, data: list[Row]) -> dict[int, str]:
    used = {column for row in data for column, cell in enumerate(row.cells) if cell != ""}
    if header is None:
        return {column: f"V{column + 1}" for column in sorted(used)}
    labels = [text_of(cell) for cell in header.cells]
    if grid.separator is not None:
        width = len(labels)
        # R's write.table gives the column of row names no cell in the header.
        if width in used and labels[0] and all(len(row.cells) == width + 1 for row in data):
            labels.insert(0, "")
        _check_widths(grid, len(labels), data)
    used.update(column for column, label in enumerate(labels) if label)
    return {column: labels[column] if column < len(labels) else "" for column in sorted(used)}


def _check_widths(grid: Grid, width: int, data: list[Row]) -> None:
    """A stray separator moves every later number of its row into the wrong column."""
    for row in data:
        if any(cell != "" for cell in row.cells[width:]):
            raise UnreadableTable(
                f"line {row.number} has {len(row.cells)} cells but the header has {width}; "
                f"name every column, and put quotes round any cell that holds {grid.separator!r}"
            )


def _first_text(row: Row) -> str:
    return next(text_of(cell) for cell in row.cells if cell != "")


def _is_comment(row: Row) -> bool:
    # "#1" is a label.
    return isinstance(row.cells[0], str) and row.cells[0].startswith(("# ", "##"))


def _shown(grid: Grid, rows: list[Row]) -> str:
    return listed([f"{grid.row_word} {row.number} ({quoted(_first_text(row))})" for row in rows])
