"""Judge pyimpl against real R."""

import argparse
import json
import platform
import sys
from importlib.metadata import version
from typing import TYPE_CHECKING

from rref.errors import CannotRun

if TYPE_CHECKING:
    from rref.report.judgement import Judgement
    from rref.session import Session
    from rref.tables import Table

_DECIMAL_MARKS = {"point": ".", "comma": ",", ".": ".", ",": ","}
_DIFFERENCES_SHOWN = 10


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "names", nargs="*", metavar="NAME", help="functions to judge (default: all)"
    )
    parser.add_argument("--r", metavar="VERSION", help="which R: a version such as 4.4, or system")
    parser.add_argument(
        "--report",
        metavar="DIR",
        default="rref-report",
        help="where to write the HTML report (default: %(default)s)",
    )
    parser.add_argument("--json", action="store_true", help="print the result as JSON")
    table = parser.add_argument_group(
        "your own table", "How to read the file is found from it, unless you say."
    )
    table.add_argument("--data", metavar="FILE", help="judge on this CSV, TSV or xlsx file")
    table.add_argument("--encoding", metavar="NAME", help="such as utf-8, gbk or cp1252")
    table.add_argument(
        "--decimal", choices=_DECIMAL_MARKS, metavar="MARK", help="the decimal mark: point or comma"
    )
    table.add_argument("--sheet", metavar="NAME", help="the sheet of a workbook")
    table.add_argument(
        "--header", type=int, metavar="LINE", help="the line that names the columns, 0 for none"
    )


def run(arguments: argparse.Namespace) -> int:
    from rref.conformance.selection import run_cases
    from rref.conformance.workloads import on_table
    from rref.report.folder import ReportFolder
    from rref.report.html import write_report
    from rref.report.json import report_data
    from rref.session import Session

    # What can be refused is refused before R starts, which on first use means a long download.
    ReportFolder(arguments.report)
    table = _read_table(arguments)
    notes = table.notes if table else ()
    if notes and not arguments.json:
        _say("\n  ".join([arguments.data, *notes]) + "\n")
    with Session(arguments.r) as session:
        versions = _versions(session)
        judgements = (
            on_table(session, table.frame) if table else run_cases(session, arguments.names)
        )
    if not arguments.json:
        _say(_summary(judgements, versions))
    title = f"pyimpl against R {versions['R']}" + (f", on {arguments.data}" if table else "")
    page = write_report(arguments.report, title, judgements, versions, notes)
    if arguments.json:
        data = {**report_data(judgements, versions, notes), "report": str(page)}
        print(json.dumps(data, indent=2))
    else:
        _say(f"Side by side: {page}")
    return 0 if all(judgement.result.ok for judgement in judgements) else 1


def _read_table(arguments: argparse.Namespace) -> "Table | None":
    if arguments.data is None:
        for option in ("encoding", "decimal", "sheet", "header"):
            if getattr(arguments, option) is not None:
                raise CannotRun(f"--{option} says how to read a table, and needs --data FILE")
        return None
    if arguments.names:
        raise CannotRun("--data runs a fixed set of functions, so give it or names, not both")
    from rref.tables import read_table

    return read_table(
        arguments.data,
        arguments.encoding,
        decimal=_DECIMAL_MARKS.get(arguments.decimal),
        sheet=arguments.sheet,
        header=arguments.header,
    )


def _versions(session: "Session") -> dict[str, str]:
    # Loads the BLAS that pyimpl's LAPACK calls use.
    import scipy.linalg  # noqa: F401
    from threadpoolctl import threadpool_info

    theirs = session.versions
    ours = {
        f"{pool['internal_api']} {pool['version']}"
        for pool in threadpool_info()
        if pool["user_api"] == "blas"
    }
    return {
        "R": theirs.r,
        "R's BLAS": theirs.blas,
        "R's LAPACK": theirs.lapack,
        "Python": platform.python_version(),
        "numpy": version("numpy"),
        "scipy": version("scipy"),
        "Python's BLAS": ", ".join(sorted(ours)) or "unknown",
    }


def _summary(judgements: "list[Judgement]", versions: dict[str, str]) -> str:
    from rref.report.terminal import summary_table

    parts = [summary_table(judgements)]
    parts.append("\n".join(f"{label:<15}{text}" for label, text in versions.items()))
    parts += [
        f"{each.name}, as pyimpl prints it ({each.verdict}):\n{each.python_text.rstrip()}"
        for each in judgements
        if each.showcase and each.python_picture is None
    ]
    failures = [judgement for judgement in judgements if not judgement.result.ok]
    parts += [f"{each.r_code}\n{each.result}" for each in failures[:_DIFFERENCES_SHOWN]]
    if failures:
        parts.append(f"pyimpl differs from R in {len(failures):,} of {len(judgements):,} cases.")
    else:
        parts.append(f"pyimpl agrees with R in {len(judgements):,} of {len(judgements):,} cases.")
    return "\n\n".join(parts)


def _say(text: str) -> None:
    """Print, even where the terminal's encoding lacks some letter of the user's labels."""
    encoding = sys.stdout.encoding or "utf-8"
    print(text.encode(encoding, "backslashreplace").decode(encoding), flush=True)
