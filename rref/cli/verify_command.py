"""Judge pyimpl against real R."""

import argparse
import json
import sys
from collections import Counter
from typing import TYPE_CHECKING

from rref.cli.shared import add_report_options, say
from rref.errors import CannotRun

if TYPE_CHECKING:
    from rref.report.judgement import Judgement
    from rref.tables import Table

_DECIMAL_MARKS = {"point": ".", "comma": ",", ".": ".", ",": ","}
_PROGRESS_STEPS = 10


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "names", nargs="*", metavar="NAME", help="functions to judge (default: all)"
    )
    parser.add_argument(
        "--r",
        action="append",
        metavar="VERSION",
        help="which R: a version such as 4.4, or system; repeat it to see several side by side",
    )
    parser.add_argument(
        "--verbose", action="store_true", help="a line for every function, and the PCA summary"
    )
    add_report_options(parser)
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
    from rref.conformance.r_versions import across_versions
    from rref.conformance.selection import run_cases
    from rref.conformance.workloads import on_table
    from rref.installations.choice import is_users_own
    from rref.report.folder import ReportFolder
    from rref.report.html import write_report
    from rref.report.json import report_data
    from rref.report.judgement import exit_status
    from rref.report.versions import version_labels
    from rref.session import Session

    # What can be refused is refused before R starts, which on first use means a long download.
    ReportFolder(arguments.report)
    table = _read_table(arguments)
    notes = table.notes if table else ()
    if notes and not arguments.json:
        say("\n  ".join([arguments.data, *notes]) + "\n")
    runs, own = {}, []
    for choice in dict.fromkeys(arguments.r or [None]):
        with Session(choice) as session:
            found = (
                on_table(session, table.frame)
                if table
                else run_cases(session, arguments.names, _progress)
            )
            runs[session.versions.r] = session.versions, found
        own += [*runs][-1:] if is_users_own(choice) else []
    versions = version_labels(*(of_r for of_r, _ in runs.values()))
    judgements = across_versions({r: found for r, (_, found) in runs.items()}, not table, own)
    if not arguments.json:
        say(_summary(judgements, versions, bool(arguments.verbose or arguments.names or table)))
    title = f"pyimpl against R {versions['R']}" + (f", on {arguments.data}" if table else "")
    page = write_report(arguments.report, title, judgements, versions, notes)
    if arguments.json:
        data = {**report_data(judgements, versions, notes), "report": str(page)}
        print(json.dumps(data, indent=2))
    else:
        say(f"Side by side: {page}")
    return exit_status(judgements)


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


def _progress(done: int, total: int) -> None:
    """One line that grows, so that it suits a terminal and a log alike."""
    if total < _PROGRESS_STEPS**2:
        return
    if not done:
        print(f"Judging {total:,} cases:", end="", file=sys.stderr, flush=True)
    elif (step := done * _PROGRESS_STEPS // total) > (done - 1) * _PROGRESS_STEPS // total:
        end = "\n" * (done == total)
        print(f" {step / _PROGRESS_STEPS:.0%}", end=end, file=sys.stderr, flush=True)


def _summary(judgements: "list[Judgement]", versions: dict[str, str], in_full: bool) -> str:
    from rref.conformance.r_versions import FOLLOWED
    from rref.conformance.workloads import HEART
    from rref.report.judgement import NOT_RUN, R_DIFFERS
    from rref.report.tally import tally_by_family, tally_by_name
    from rref.report.terminal import summary_table, versions_table

    several = len({judgement.r_label for judgement in judgements}) > 1
    tallies = tally_by_name(judgements) if in_full else tally_by_family(judgements, HEART)
    parts = [(versions_table if several else summary_table)(judgements, tallies)]
    if in_full:
        parts.append("\n".join(f"{label:<15}{text}" for label, text in versions.items()))
        parts += [
            f"{each.name}, as pyimpl prints it ({each.verdict}):\n{each.python_text.rstrip()}"
            for each in judgements
            if each.showcase
            and each.python_picture is None
            and each.r_label == judgements[-1].r_label
        ]
    failures = [judgement for judgement in judgements if judgement.standing == "differs"]
    parts += [f"{each.r_label}> {each.r_code}\n{each.result}" for each in failures]
    reasons = (each.result.differences[0].what for each in judgements if each.status == NOT_RUN)
    closing = [
        f"{count:,} not run: {reason}"
        for reason, count in Counter(
            text.rpartition("': ")[2].removeprefix("R cannot prepare the case: ")
            for text in reasons
        ).items()
    ]
    if among_rs := sum(judgement.status == R_DIFFERS for judgement in judgements):
        closing.append(
            f"In {among_rs:,} cases R disagrees with R, and pyimpl follows R {FOLLOWED}."
        )
    agreeing = sum(judgement.standing == "agrees" for judgement in judgements)
    outcome = (
        f"differs from R in {len(failures):,}" if failures else f"agrees with R in {agreeing:,}"
    )
    which = "" if in_full else f" (R {versions['R']}; --verbose lists each function)"
    closing.append(f"pyimpl {outcome} of {len(judgements):,} cases.{which}")
    return "\n\n".join([*parts, "\n".join(closing)])
