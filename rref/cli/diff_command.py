"""Judge a Python port by every result of its R script. This runs both."""

import argparse
import json
from pathlib import Path

from rref.cli.shared import add_script_options, refuse_overwriting, say
from rref.errors import CannotRun

_JSON_KEYS = {
    "variable": "variables",
    "printed": "printed",
    "file": "files",
    "function": "functions",
    "plots": "plots",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("script", type=Path, metavar="SCRIPT.R")
    parser.add_argument("port", type=Path, metavar="SCRIPT.py")
    parser.add_argument(
        "--map", action="append", default=[], metavar="R_NAME=PY_NAME", help="pair two variables"
    )
    parser.add_argument(
        "--ignore",
        action="append",
        default=[],
        metavar="NAME",
        help="leave out a variable, a function, a file, `line:N`, `python:N` or `plots`",
    )
    parser.add_argument(
        "--up-to",
        action="append",
        default=[],
        choices=("column_signs", "row_order", "relabelling", "rotation"),
        help="a freedom that every result has",
    )
    add_script_options(parser)


def run(arguments: argparse.Namespace) -> int:
    from rref.diff.compare import Settings, compare_scripts
    from rref.diff.guard import write_test
    from rref.diff.python_run import parse_port
    from rref.diff.r_run import run_in_r
    from rref.lockstep.terminal import rows_text, totals_text
    from rref.report.folder import ReportFolder
    from rref.report.html import write_report
    from rref.report.json import judgement_data
    from rref.report.versions import version_labels
    from rref.session import Session
    from rref.translate.script import read_script

    if malformed := [pair for pair in arguments.map if not all(pair.rpartition("="))]:
        raise CannotRun(f"--map takes R_NAME=PY_NAME, not {malformed[0]!r}")
    names = dict(pair.rsplit("=", 1) for pair in arguments.map)
    settings = Settings(
        names, arguments.up_to, arguments.ignore, folder=arguments.cwd, timeout=arguments.timeout
    )
    script = read_script(arguments.script, arguments.encoding)
    parse_port(arguments.port)
    refuse_overwriting([arguments.emit_test], [script.path, arguments.port], arguments.force)
    ReportFolder(arguments.report)
    of_r = run_in_r(Session(arguments.r, arguments.timeout), script, arguments.cwd)
    found = compare_scripts(of_r.value, script, arguments.port, settings)
    rows = [each.judgement for each in found.findings]
    notes = list(dict.fromkeys([*filter(None, [script.reading]), *of_r.notes, *found.notes()]))
    known = {n for each in found.findings for n in (*each.names, f"line:{each.r_line}")}
    unknown = [name for name in arguments.ignore if name not in (*known, *found.only_r)]
    notes += [f"--ignore {name} names nothing that the R script has." for name in unknown]
    if arguments.emit_test and not found.status:
        write_test(arguments.emit_test, script, arguments.port, settings, found, arguments.r)
        notes.append(f"Wrote {arguments.emit_test} and its recording.")
    elif arguments.emit_test:
        notes.append("No test is written until every result agrees or is ignored.")
    title = f"{arguments.port.name} against {script.path.name}"
    versions = version_labels(of_r.versions)
    page = write_report(arguments.report, title, rows, versions, notes, in_order=True)
    if arguments.json:
        summary = {
            "ok": not found.status,
            "status": found.status,
            "report": str(page),
            "notes": notes,
        }
        by_kind: dict[str, list[object]] = {key: [] for key in _JSON_KEYS.values()}
        for each in found.findings:
            place = {"r_line": each.r_line, "python_line": each.python_line}
            data = judgement_data(each.judgement) | place | {"result": each.is_result}
            by_kind[_JSON_KEYS[each.kind]].append(data)
        unpaired = {"only_r": found.only_r, "only_python": found.only_python}
        print(json.dumps(summary | by_kind | unpaired, indent=2))
    else:
        closing = [
            *[totals_text(rows, "comparisons")] * bool(rows),
            *notes,
            f"Side by side: {page}",
        ]
        say(
            "\n\n".join(
                filter(None, [found.first_departure(), rows_text(rows), "\n".join(closing)])
            )
        )
    return found.status
