"""The report as plain text."""

from collections.abc import Sequence

from wcwidth import wcswidth

from rref.comparison.result import VERDICTS
from rref.report.judgement import Judgement
from rref.report.tally import Tally, tally_by_name, verdict_columns


def summary_table(judgements: Sequence[Judgement], tallies: Sequence[Tally] = ()) -> str:
    """A line for each tally, by default each function, and a total, with no newline at the end."""
    verdicts = verdict_columns(judgements)
    rows = [["function", *verdicts, "worst error"]]
    for tally in [*(tallies or tally_by_name(judgements)), Tally("total", judgements)]:
        counts = tally.counts
        rows.append([tally.name, *(str(counts[v]) for v in verdicts), tally.worst_error_text])
    return _table(rows)


def versions_table(judgements: Sequence[Judgement], tallies: Sequence[Tally] = ()) -> str:
    """A line for each function, with a column for each R: the cases that agree, and the rest."""
    labels = list(dict.fromkeys(judgement.r_label for judgement in judgements))
    rows = [["function", *labels]]
    for tally in [*(tallies or tally_by_name(judgements)), Tally("total", judgements)]:
        cells = []
        for label in labels:
            counts = Tally(label, [j for j in tally.judgements if j.r_label == label]).counts
            agreeing = sum(counts.pop(verdict, 0) for verdict in VERDICTS[:-1])
            cells.append(", ".join([f"{agreeing} agree", *(f"{n} {v}" for v, n in counts.items())]))
        rows.append([tally.name, *cells])
    return _table(rows)


def _table(rows: list[list[str]]) -> str:
    widths = [max(map(wcswidth, column)) for column in zip(*rows, strict=True)]
    lines = [_line(row, widths) for row in rows]
    rule = "-" * wcswidth(lines[0])
    return "\n".join([lines[0], rule, *lines[1:-1], rule, lines[-1]])


def _line(cells: list[str], widths: list[int]) -> str:
    gaps = [" " * (width - wcswidth(cell)) for cell, width in zip(cells, widths, strict=True)]
    figures = (gap + cell for gap, cell in zip(gaps[1:], cells[1:], strict=True))
    return "  ".join([cells[0] + gaps[0], *figures])
