"""Find where a Python port departs from its R script. This runs both."""

import argparse
import json
from pathlib import Path

from rref.cli.shared import add_script_options, refuse_overwriting, say
from rref.errors import CannotRun


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("script", type=Path, metavar="SCRIPT.R")
    parser.add_argument("port", type=Path, metavar="SCRIPT.py")
    parser.add_argument(
        "--map", action="append", default=[], metavar="R_NAME=PY_NAME", help="pair two variables"
    )
    parser.add_argument(
        "--up-to",
        action="append",
        default=[],
        choices=("column_signs", "row_order", "relabelling", "rotation"),
        help="a freedom that every variable has",
    )
    add_script_options(parser)


def run(arguments: argparse.Namespace) -> int:
    from rref.port.diff import compare_scripts
    from rref.port.guard import write_test
    from rref.port.script import read_script
    from rref.port.terminal import rows_text, totals_text
    from rref.port.whole_run import run_in_r
    from rref.report.folder import ReportFolder
    from rref.report.html import write_report
    from rref.report.json import judgement_data
    from rref.report.versions import version_labels
    from rref.session import Session

    if malformed := [pair for pair in arguments.map if not all(pair.rpartition("="))]:
        raise CannotRun(f"--map takes R_NAME=PY_NAME, not {malformed[0]!r}")
    names = dict(pair.rsplit("=", 1) for pair in arguments.map)
    script = read_script(arguments.script, arguments.encoding)
    arguments.port.stat()
    refuse_overwriting([arguments.emit_test], [script.path, arguments.port], arguments.force)
    ReportFolder(arguments.report)
    with Session(arguments.r, arguments.timeout) as session:
        run_of_r = run_in_r(session, script)[0]
        versions = version_labels(session.versions)
    found = compare_scripts(
        run_of_r, arguments.port, script.path, names, arguments.up_to, arguments.timeout
    )
    rows, notes = [pair.judgement for pair in found.pairs], found.notes()
    if arguments.emit_test and found.ok:
        paired = [row.name for row in rows]
        write_test(
            arguments.emit_test, script, arguments.port, names, arguments.r, arguments.up_to, paired
        )
        notes.append(f"Wrote {arguments.emit_test} and its recording.")
    elif arguments.emit_test:
        notes.append("No test is written for a port that departs.")
    title = f"{arguments.port.name} against {script.path.name}"
    page = write_report(arguments.report, title, rows, versions, notes, in_order=True)
    if arguments.json:
        variables = [
            {
                **judgement_data(pair.judgement),
                "r_line": pair.r_line,
                "python_line": pair.python_line,
            }
            for pair in found.pairs
        ]
        summary = {"ok": found.ok, "report": str(page), "notes": notes, "variables": variables}
        print(
            json.dumps(
                summary | {"only_r": found.only_r, "only_python": found.only_python}, indent=2
            )
        )
    else:
        closing = "\n".join(
            [*([totals_text(rows, "pairs")] if rows else []), *notes, f"Side by side: {page}"]
        )
        say("\n\n".join(filter(None, [found.first_departure(), rows_text(rows), closing])))
    return 0 if found.ok else 2 if found.stops and all(row.result.ok for row in rows) else 1
