"""Checks as rows of the HTML report. On the way they are plain data, for pytest-xdist."""

from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from rref.checking.check import Checked
from rref.comparison.result import Difference, Result
from rref.conformance.outcomes import transcript
from rref.conformance.python_side import printed_text
from rref.report.html import write_report
from rref.report.judgement import Judgement
from rref.report.versions import version_labels
from rref.session import Versions

_LONGEST_TEXT = 20_000


def row_of(checked: Checked, test: str, python_code: str) -> dict[str, Any]:
    outcome = checked.outcome
    r_text = transcript(outcome, "" if outcome.error else printed_text(outcome.value))
    texts = r_text[:_LONGEST_TEXT], repr(checked.actual)[:_LONGEST_TEXT]
    name = test.partition("[")[0]
    return asdict(Judgement(name, checked.result, checked.code, python_code, *texts, title=test))


def write_rows(folder: Path, summaries: Sequence[dict[str, Any]]) -> Path:
    judgements = []
    for summary in summaries:
        for row in summary["rows"]:
            differences = tuple(Difference(**each) for each in row["result"]["differences"])
            result = Result(**row["result"] | {"differences": differences})
            judgements.append(Judgement(**row | {"result": result}))
    versions = version_labels(*(Versions(**s["made_by"]) for s in summaries if s["made_by"]))
    return write_report(folder, "Python against R", judgements, versions)
