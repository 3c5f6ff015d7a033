"""Numbers as people write them, with either decimal mark."""

import math
import re
from collections import Counter
from collections.abc import Iterable

from rref.tables.grid import Cell, Grid, Row, UnreadableTable, quoted

MARKS = {".": "point", ",": "comma"}
_MISSING = {"", "na", "n/a", "n.a.", "#n/a", "<na>", "nan", "null", "none", *"-–—./?", "--"}
# Not NFKC, which would make 102 of 10².
_PLAIN = str.maketrans("０１２３４５６７８９．，＋－−’\xa0\u202f\u2009", "0123456789.,+--'   ")


def _pattern(mark: str, grouping: str) -> re.Pattern[str]:
    whole = rf"(?:\d+|[1-9]\d{{0,2}}(?P<group>[{grouping}' ])\d{{3}}(?:(?P=group)\d{{3}})*)"
    return re.compile(rf"[+-]?(?:{whole}(?:[{mark}]\d*)?|[{mark}]\d+)(?:[eE][+-]?\d+)?", re.ASCII)


_PATTERNS = {".": _pattern(".", ","), ",": _pattern(",", ".")}


def number(cell: Cell, mark: str) -> float | None:
    """The finite number in a cell, given the decimal mark."""
    if isinstance(cell, str):
        text = cell if cell.isascii() else cell.translate(_PLAIN)
        if (match := _PATTERNS[mark].fullmatch(text)) is None:
            return None
        cell = float(text.replace(match["group"] or " ", "").replace(mark, "."))
    return cell if math.isfinite(cell) else None


def is_number(cell: Cell) -> bool:
    return number(cell, ".") is not None or number(cell, ",") is not None


def is_missing(cell: Cell) -> bool:
    return isinstance(cell, str) and cell.casefold() in _MISSING


def choose_mark(grid: Grid, places: Iterable[tuple[Row, int]]) -> tuple[str, str]:
    """The decimal mark of these cells, and a note on it. 1,234 alone does not tell it."""
    votes: Counter[str] = Counter()
    doubtful: dict[str, tuple[Row, int]] = {}
    for row, column in places:
        cell = row.at(column)
        if not isinstance(cell, str):
            continue
        with_point, with_comma = number(cell, "."), number(cell, ",")
        if with_point == with_comma:
            continue
        if with_point is None or with_comma is None:
            votes["," if with_point is None else "."] += 1
        else:
            doubtful.setdefault("." if "." in cell.translate(_PLAIN) else ",", (row, column))

    def shown(written: str) -> str:
        row, column = doubtful[written]
        return f"{quoted(row.at(column))} ({grid.place(row, column)})"

    # Semicolons go with decimal commas. Elsewhere 1.234 is what R would take it for.
    plain_points = "," not in doubtful and not votes[","] and grid.separator != ";"
    if doubtful and len(votes) != 1 and not plain_points:
        written = min(doubtful)
        raise UnreadableTable(
            f"in {shown(written)} the {MARKS[written]} may mark decimals or thousands; "
            "give the decimal mark with --decimal point or --decimal comma"
        )
    mark, other = (",", ".") if votes[","] > votes["."] else (".", ",")
    grouped = (
        f", so in {shown(other)} the {MARKS[other]} marks thousands" if other in doubtful else ""
    )
    return mark, f"The decimal mark is a {MARKS[mark]}{grouped}." if votes or doubtful else ""
