"""Setting a whole run of a Python script against R's."""

import functools
import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePosixPath

from pyimpl.base.vectors.combine import named_elements
from pyimpl.values import build
from pyimpl.values.value import Value
from rref.comparison.result import IDENTICAL, combine, different
from rref.comparison.text import compare_text
from rref.diff.finding import Finding, Judge, finding, left, python_only
from rref.diff.printed import judge_printed
from rref.diff.python_run import PythonRun, parse_port, run_port
from rref.diff.r_run import relative_name
from rref.diff.variables import judge_variables, partners
from rref.diff.written import judge_files
from rref.drawing.canvas import compare_record
from rref.drawing.judge import is_only_unjudged, unequal
from rref.errors import CannotRun
from rref.lockstep.files import is_picture
from rref.report.judgement import IGNORED, NO_RESULT, NOT_EXERCISED, NOT_JUDGED, exit_status
from rref.sandbox.child import run_confined
from rref.sandbox.private_copy import PrivateCopy
from rref.sandbox.workspace import FileReport, file_report, private_copies, project_of, strings_in
from rref.session import Session
from rref.translate.script import Script

_EXCUSE = "this is no result, and every result agrees"


@dataclass(frozen=True)
class Settings:
    """`kept` names variables that must have a partner and agree, results or not."""

    names: Mapping[str, str] = field(default_factory=dict)
    up_to: Sequence[str] = ()
    ignore: Sequence[str] = ()
    kept: Sequence[str] = ()
    only_variables: bool = False
    folder: Path | None = None
    timeout: float | None = None


@dataclass(frozen=True)
class Differences:
    """The findings stand in the order of the R script."""

    findings: list[Finding]
    only_r: list[str]
    only_python: list[str]
    stops: list[str]
    files: FileReport

    @property
    def status(self) -> int:
        rows = (each.judgement for each in self.findings)
        return exit_status(rows, bool(self.stops), bool(self.files.refused))

    def first_departure(self) -> str:
        for each in self.findings:
            if (row := each.judgement).standing == "differs":
                sides = ("R", each.r_line), ("Python", each.python_line)
                lines = ", ".join(f"{side} line {line}" for side, line in sides if line)
                return (
                    f"The first to depart is {row.name}{f' ({lines})' * bool(lines)}: {row.result}"
                )
        return ""

    def left(self) -> list[Finding]:
        return [each for each in self.findings if each.judgement.standing == "left"]

    def notes(self) -> list[str]:
        notes = [*self.stops, *self.files.notes]
        if not any(each.judgement.standing in ("agrees", "differs") for each in self.findings):
            notes.append("Nothing was compared.")
        if left_over := self.left():
            listed = ", ".join(f"{e.judgement.name} ({e.judgement.verdict})" for e in left_over)
            notes.append(f"Left unjudged: {listed}. `--ignore NAME` accepts one as it is.")
        sides = ("R", self.only_r), ("Python", self.only_python)
        return notes + [f"Only in {side}: {', '.join(names)}." for side, names in sides if names]


def compare_scripts(run: Value, script: Script, port: Path, settings: Settings) -> Differences:
    """Run the port in a private copy, and judge it against R's `run` of the script."""
    parse_port(port)
    texts = [port.read_text("utf-8", "replace"), script.text]
    project = project_of([script.path, port], texts, settings.folder)
    with private_copies(project, 1) as (copy,):
        work = functools.partial(
            _compare, run, strings_in(script.text), port.resolve(), settings, copy
        )
        return run_confined(copy, work)


def _compare(
    run: Value, strings: list[str], port: Path, settings: Settings, copy: PrivateCopy, _: Session
) -> Differences:
    parts = dict(named_elements(run))
    ours = run_port(port, copy, named_elements(parts["kept"]), settings.timeout)
    theirs = dict(named_elements(parts["variables"]))
    stops = [*parts["stop"].data, *filter(None, [ours.stop])]
    for name, twin in settings.names.items() if not stops else ():
        if name not in theirs or twin not in ours.variables:
            side = "R" if name not in theirs else "Python"
            raise CannotRun(f"{name}={twin} pairs nothing: {side} has no such variable")
    twins = partners(theirs, ours.variables, settings.names)
    judge = Judge(settings.up_to, [(int(v["line"]), v["value"]) for v in theirs.values()])
    # A recording holds a script's variables alone if it has no word on what was printed.
    is_whole = "printed" in parts and not settings.only_variables
    results = {name for name, v in theirs.items() if is_whole and v["result"]}
    findings = list(judge_variables(theirs, results | set(settings.kept), ours, twins, judge))
    if is_whole:
        named = {PurePosixPath(text).name for text in strings} - set(parts["read"].data)
        findings += [
            *judge_printed(parts["printed"], ours, judge, strings, bool(parts["chooses"])),
            *judge_files(
                parts["files"], copy, judge, lambda path: ours.uses_r or path.name in named
            ),
            *_uncalled(parts["uncalled"]),
            *_plots(parts["plots"], ours, copy),
            *_warnings(parts["warnings"], ours),
        ]
        findings = _with_steps_excused([_ignored(each, settings.ignore) for each in findings])
    refused = [*(parts["refused"].data if is_whole else ()), *ours.refused]
    return Differences(
        sorted(findings, key=lambda each: each.r_line or math.inf),
        [name for name in theirs if name not in twins],
        [name for name in ours.variables if name not in twins.values()],
        stops,
        file_report([copy], refused),
    )


def _uncalled(functions: Value) -> Iterator[Finding]:
    for name, placed in named_elements(functions):
        yield finding("function", name, placed, left(NOT_EXERCISED, placed["reason"].data[0]))


def _warnings(theirs: Value, ours: PythonRun) -> Iterator[Finding]:
    """A port that uses `pyimpl.r` warns in R's words."""
    python, r = ("\n".join(dict.fromkeys(each)) for each in (ours.warnings, theirs.data))
    if ours.uses_r and (python or r):
        yield python_only("printed", "warnings", compare_text(python, r, "warnings"))


def _plots(plots: Value, ours: PythonRun, copy: PrivateCopy) -> Iterator[Finding]:
    if not (lines := plots["lines"].data.tolist()):
        if ours.uses_r and ours.pages:
            yield python_only("plots", "plots", different("", "Python draws, and R does not"))
        return
    drawn = f"R draws at line {', '.join(map(str, lines))}"
    placed = build.record({"line": build.integer(lines[0]), "code": build.character(drawn)})
    record = plots["pages"]
    if ours.pages and not record.is_null and not len(record.data[0]):
        result = compare_record(ours.pages, record)
        folder = copy.project.working_folder
        pictures = filter(is_picture, copy.written())
        files = (
            sorted(relative_name(path, folder) for path in pictures),
            sorted(plots["files"].data),
        )
        result = (
            result if files[0] == files[1] else combine([result, unequal("plot, files", *files)])
        )
        yield finding("plots", "plots", placed, (result, NOT_JUDGED * is_only_unjudged(result)))
    else:
        reason = "only base R's plots, drawn by pyimpl, are judged: look, and give --ignore plots"
        yield finding("plots", "plots", placed, left(NOT_JUDGED, reason))


def _with_status(found: Finding, status: str, *notes: str) -> Finding:
    row = found.judgement
    result = replace(row.result, notes=(*row.result.notes, *notes))
    return replace(found, judgement=replace(row, result=result, status=status))


def _ignored(found: Finding, ignore: Sequence[str]) -> Finding:
    if {*found.names, f"line:{found.r_line}"}.isdisjoint(ignore):
        return found
    row = replace(found.judgement, result=IDENTICAL, status=IGNORED)
    return replace(found, judgement=row)


def _with_steps_excused(findings: list[Finding]) -> list[Finding]:
    """A step on the way may differ, as long as the results vouch for it in full."""
    results = [each for each in findings if each.is_result and each.judgement.status != NO_RESULT]
    vouch = bool(results) and all(
        each.judgement.standing == "agrees" and not each.is_rounded for each in results
    )
    return [
        _with_status(each, NO_RESULT, *[_EXCUSE] * vouch)
        if not each.is_result
        and (each.judgement.standing == "left" or (vouch and each.judgement.standing == "differs"))
        else each
        for each in findings
    ]
