"""Port an R script to Python, and verify each statement against R. This runs the script."""

import argparse
import json
from pathlib import Path

from rref.cli.shared import add_script_options, refuse_overwriting, say
from rref.errors import CannotRun


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("script", type=Path, metavar="SCRIPT.R", help="an R script or .Rmd file")
    parser.add_argument("-o", "--output", type=Path, metavar="OUT.py", help="default: SCRIPT.py")
    add_script_options(parser)


def run(arguments: argparse.Namespace) -> int:
    from rref.port.guard import paired_variables, write_test
    from rref.port.porting import port_script
    from rref.port.script import read_script
    from rref.port.terminal import refusals_text, rows_text, totals_text
    from rref.report.folder import ReportFolder
    from rref.report.html import write_report
    from rref.report.json import judgement_data
    from rref.report.versions import version_labels
    from rref.session import Session

    script = read_script(arguments.script, arguments.encoding)
    output = arguments.output or script.path.with_suffix(".py")
    refuse_overwriting([output, arguments.emit_test], [script.path], arguments.force)
    ReportFolder(arguments.report)
    with Session(arguments.r, arguments.timeout) as session:
        ported = port_script(session, script)
        if not ported.translation.statements:
            raise CannotRun(f"{script.path} holds no R code")
        output.write_text(ported.port.text, "utf-8")
        verification = ported.verify(session)
        versions = version_labels(session.versions)
        rows = verification.judgements
        ok = all(row.result.ok for row in rows) and verification.stop is None
        names = ported.renamed()
        paired = (
            paired_variables(session, script, output, names) if arguments.emit_test and ok else []
        )
    notes = [f"Read as {script.encoding}. Wrote {output}.", *filter(None, [verification.stop])]
    if arguments.emit_test and ok:
        write_test(arguments.emit_test, script, output, names, arguments.r, variables=paired)
        notes.append(f"Wrote {arguments.emit_test} and its recording.")
    elif arguments.emit_test:
        notes.append("No test is written for a port that does not verify.")
    page = write_report(
        arguments.report, f"{script.path.name} in Python", rows, versions, notes, in_order=True
    )
    if arguments.json:
        lines = (statement.node.line for statement in ported.translation.statements)
        statements = [
            {"line": line, **judgement_data(row)} for line, row in zip(lines, rows, strict=True)
        ]
        summary = {"ok": ok, "output": str(output), "report": str(page), "stop": verification.stop}
        print(json.dumps(summary | {"notes": notes, "statements": statements}, indent=2))
    else:
        closing = "\n".join([totals_text(rows, "statements"), *notes, f"Side by side: {page}"])
        say("\n\n".join(filter(None, [rows_text(rows), refusals_text(ported), closing])))
    return 0 if ok else 1 if any(row.verdict in ("different", "unsupported") for row in rows) else 2
