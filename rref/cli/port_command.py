"""Port an R script to Python, and verify each statement against R. This runs the script."""

import argparse
import json
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from rref.cli.shared import add_script_options, refuse_overwriting, say
from rref.errors import CannotRun

if TYPE_CHECKING:
    from rref.lockstep.porting import Ported
    from rref.lockstep.verify import Verification


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("script", type=Path, metavar="SCRIPT.R", help="an R script or .Rmd file")
    parser.add_argument("-o", "--output", type=Path, metavar="OUT.py", help="default: SCRIPT.py")
    add_script_options(parser)


def run(arguments: argparse.Namespace) -> int:
    from rref.lockstep.porting import port_script
    from rref.lockstep.terminal import evidence_text, refusals_text, rows_text, totals_text
    from rref.report.folder import ReportFolder
    from rref.report.html import write_report
    from rref.report.json import judgement_data
    from rref.report.versions import version_labels
    from rref.session import Session
    from rref.translate.script import read_script

    script = read_script(arguments.script, arguments.encoding)
    output = arguments.output or script.path.with_suffix(".py")
    refuse_overwriting([output, arguments.emit_test], [script.path], arguments.force)
    ReportFolder(arguments.report)
    with Session(arguments.r, arguments.timeout) as session:
        ported = port_script(session, script, arguments.cwd)
    if not ported.translation.statements:
        raise CannotRun(f"{script.path} holds no R code")
    output.write_text(ported.port.text, "utf-8")
    verification = ported.verify(session)
    rows, status = verification.judgements, verification.status
    notes = [
        *evidence_text(verification),
        script.reading or f"Read as {script.encoding}.",
        f"Wrote {output}.",
        *verification.files.notes,
        *filter(None, [verification.stop]),
    ]
    if arguments.emit_test:
        notes.append(_guard(arguments, ported, output, verification))
    title, versions = f"{script.path.name} in Python", version_labels(verification.versions)
    page = write_report(arguments.report, title, rows, versions, notes, in_order=True)
    if arguments.json:
        lines = (statement.node.line for statement in ported.translation.statements)
        statements = [
            {"line": line, **judgement_data(row), "untaken": untaken, "from_r": borrowed}
            for line, row, untaken, borrowed in zip(
                lines, rows, verification.untaken, verification.borrowed, strict=True
            )
        ]
        summary = {"ok": not status, "status": status, "output": str(output), "report": str(page)}
        details = {"stop": verification.stop, "notes": notes, "statements": statements}
        print(json.dumps(summary | details, indent=2))
    else:
        closing = "\n".join([totals_text(rows, "statements"), *notes, f"Side by side: {page}"])
        say("\n\n".join(filter(None, [rows_text(rows), refusals_text(ported), closing])))
    return status


def _guard(
    arguments: argparse.Namespace, ported: "Ported", output: Path, verification: "Verification"
) -> str:
    """Write the test if the port has earned one, and say what became of it."""
    from rref.diff.compare import Settings, compare_scripts
    from rref.diff.guard import write_test
    from rref.diff.r_run import run_in_r
    from rref.report.judgement import NOT_EXERCISED, exit_status
    from rref.session import Session

    rows = [row for row in verification.judgements if row.status != NOT_EXERCISED]
    if exit_status(rows, verification.stop is not None, bool(verification.files.refused)):
        return "No test is written for a port that does not verify."
    script = ported.script
    run = run_in_r(Session(arguments.r, arguments.timeout), script, arguments.cwd).value
    settings = Settings(ported.renamed(), folder=arguments.cwd, timeout=arguments.timeout)
    found = compare_scripts(run, script, output, settings)
    if found.status in (1, 2):
        causes = "\n".join(filter(None, [found.first_departure(), *found.stops]))
        raise CannotRun(f"{output} is written, and no test is: run alone, it departs.\n{causes}")
    if not any(each.judgement.standing == "agrees" for each in found.findings):
        return "No test is written, since the script has no result to guard."
    unguarded = [each.judgement.name for each in found.left()]
    write_test(
        arguments.emit_test, script, output, replace(settings, ignore=unguarded), found, arguments.r
    )
    gaps = f" It does not guard {', '.join(unguarded)}." * bool(unguarded)
    return f"Wrote {arguments.emit_test} and its recording.{gaps}"
