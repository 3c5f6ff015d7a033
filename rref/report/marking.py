"""Marking the lines in which two printed texts differ."""

from difflib import SequenceMatcher
from itertools import groupby, zip_longest
from typing import Literal, NamedTuple

# Of a long text the page shows this many lines from the top, and as many differing ones.
SHOWN_LINES = 200
# Matching takes quadratic time. Longer texts are compared line by line.
_MATCHED_LINES = 1000


class Run(NamedTuple):
    """Consecutive lines of one kind."""

    kind: Literal["same", "differs", "omitted"]
    text: str


def mark_lines(left: str, right: str) -> tuple[list[Run], list[Run]]:
    """Each text as runs of lines that the other has too, or has not."""
    a, b = _lines(left), _lines(right)
    if len(a) == len(b) or max(len(a), len(b)) > _MATCHED_LINES:
        in_a = in_b = {i for i, (x, y) in enumerate(zip_longest(a, b)) if x == y}
    else:
        blocks = SequenceMatcher(None, a, b).get_matching_blocks()
        in_a = {block.a + i for block in blocks for i in range(block.size)}
        in_b = {block.b + i for block in blocks for i in range(block.size)}
    return _runs(a, in_a), _runs(b, in_b)


def _lines(text: str) -> list[str]:
    return text.removesuffix("\n").split("\n") if text else []


def _runs(lines: list[str], shared: set[int]) -> list[Run]:
    differing = set([i for i in range(len(lines)) if i not in shared][:SHOWN_LINES])
    runs = []
    for (differs, shown), group in groupby(
        range(len(lines)), lambda i: (i in differing, i < SHOWN_LINES)
    ):
        part = [lines[i] for i in group]
        if differs or shown:
            runs.append(Run("differs" if differs else "same", "\n".join(part) + "\n"))
        else:
            runs.append(Run("omitted", f"… lines not shown: {len(part):,}\n"))
    return runs
