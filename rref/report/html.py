"""The report as one self-contained page."""

import base64
import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import jinja2

from rref.report.folder import ReportFolder
from rref.report.judgement import Judgement
from rref.report.marking import Run, mark_lines
from rref.report.tally import Tally, tally_by_name, verdict_columns

# Further differences start closed, so that thousands of them do not stall the browser.
OPEN_DIFFERENCES = 25

MEANINGS = {
    "identical": "every bit the same",
    "close": "within tolerance",
    "equivalent": "up to a freedom, such as a sign",
    "different": "Python and R disagree",
    "R differs": "this R disagrees with the R that pyimpl follows",
    "unsupported": "pyimpl cannot do this",
    "not exercised": "a function that was never called",
    "not run": "R did not get this far, or lacks a package",
    "no partner": "Python has nothing to set against it",
    "not judged": "it could not be compared",
    "dropped": "it has no place in a port",
    "ignored": "left out with --ignore",
    "no result": "it decides nothing",
}


class _Side(NamedTuple):
    label: str
    code: str
    runs: list[Run]
    picture_name: str
    picture_base64: str


def write_report(
    folder: str | os.PathLike[str],
    title: str,
    judgements: Sequence[Judgement],
    versions: Mapping[str, str],
    notes: Sequence[str] = (),
    *,
    in_order: bool = False,
) -> Path:
    """Write index.html in `folder`, with each picture beside it, and return the page's path.

    Differences come first, then what is left unjudged, then showcases and the rest by name. With
    `in_order`, as for the statements of a script, the rest stand open in the order given.
    """
    destination = ReportFolder(folder)

    def sides(judgement: Judgement) -> list[_Side]:
        def side(label: str, code: str, runs: list[Run], png: bytes | None) -> _Side:
            if png is None:
                return _Side(label, code, runs, "", "")
            name = destination.add_picture(f"{judgement.name[:60]} {label[:20]}", png)
            return _Side(label, code, runs, name, base64.b64encode(png).decode())

        r_runs, python_runs = mark_lines(judgement.r_text, judgement.python_text)
        return [
            side(judgement.r_label, judgement.r_code, r_runs, judgement.r_picture),
            side("Python", judgement.python_code, python_runs, judgement.python_picture),
        ]

    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("rref.report"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    page = environment.get_template("page.html").render(
        title=title,
        versions=versions,
        notes=notes,
        in_order=in_order,
        total=Tally("total", judgements),
        tallies=tally_by_name(judgements),
        verdicts=verdict_columns(judgements),
        meanings=MEANINGS,
        open_differences=OPEN_DIFFERENCES,
        sides=sides,
    )
    return destination.write(page)
