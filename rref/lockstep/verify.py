"""Verifying a port: the verdict on each statement, and how far the evidence goes."""

from dataclasses import dataclass, replace
from pathlib import Path

from pyimpl.language.parser import Program
from rref.comparison.result import different
from rref.drawing import Canvas
from rref.lockstep.coverage import Stretch
from rref.lockstep.python_side import PythonSide
from rref.lockstep.r_side import RSide, stop_text
from rref.lockstep.stepping import Lockstep, row_of
from rref.report.judgement import (
    NOT_EXERCISED,
    NOT_RUN,
    UNSUPPORTED,
    Judgement,
    exit_status,
)
from rref.sandbox.private_copy import PrivateCopy
from rref.sandbox.workspace import FileReport, file_report, refused_writes
from rref.session import Session, SessionLost, Versions
from rref.translate.emit import Port
from rref.translate.parsing import deep_recursion
from rref.translate.translation import Translation


@dataclass(frozen=True)
class Verification:
    """A judgement for each statement. `stop` says why R did not reach the end, if it did not."""

    judgements: list[Judgement]
    stop: str | None
    # For each statement, the lines of its branches that were never taken.
    untaken: list[list[int]]
    # For each statement, the lines whose values it has from R and not from Python.
    borrowed: list[list[int]]
    files: FileReport
    versions: Versions

    @property
    def status(self) -> int:
        return exit_status(self.judgements, self.stop is not None, bool(self.files.refused))


def verify(
    program: Program,
    translation: Translation,
    port: Port,
    output: Path,
    copies: list[PrivateCopy],
    session: Session,
) -> Verification:
    """This process must be confined to the second copy, and the session's R to the first."""
    statements = translation.statements
    judgements: list[Judgement] = []
    stop = None
    r_side = RSide(session, program, copies[0], prefix=copies[1].prefix)
    python = PythonSide(output, copies[1], session.timeout)
    canvas = Canvas(session)
    verifier = Lockstep(r_side, python, canvas, translation, port)
    try:
        with canvas, deep_recursion():
            for index, statement in enumerate(statements):
                judgement, error = verifier.step(index, statement)
                judgements.append(judgement)
                if error is not None:
                    stop = stop_text(statement.node.line, error)
                    break
    except SessionLost as lost:
        line = statements[min(len(judgements), len(statements) - 1)].node.line
        stop = f"R ends at line {line}: {lost}"
    missed = [verifier.coverage.missed(index) for index in range(len(statements))]
    judgements = list(map(_with_coverage, judgements, missed))
    for index in range(len(judgements), len(statements)):
        status = UNSUPPORTED if statements[index].refusals else NOT_RUN
        result = different("", "R does not get here")
        judgements.append(row_of(statements[index], port, index, result, status))
    refused = [*refused_writes("\n".join(verifier.complaints), copies[0]), *python.refused()]
    return Verification(
        judgements,
        stop,
        [sorted({s.line for s in each if s.function is None}) for each in missed],
        [verifier.borrowed_lines.get(index, []) for index in range(len(statements))],
        file_report(copies, refused),
        session.versions,
    )


def _with_coverage(judgement: Judgement, missed: list[Stretch]) -> Judgement:
    """A statement that agrees does so only as far as it ran."""
    if judgement.standing != "agrees":
        return judgement
    uncalled = [
        f"never called: {stretch.function or 'the function'} at line {stretch.line}"
        for stretch in missed
        if stretch.function is not None
    ]
    untaken = sorted({stretch.line for stretch in missed if stretch.function is None})
    notes = [*uncalled, *(f"never taken: the branch at line {line}" for line in untaken)]
    result = replace(judgement.result, notes=(*judgement.result.notes, *notes))
    return replace(judgement, result=result, status=NOT_EXERCISED if uncalled else "")
