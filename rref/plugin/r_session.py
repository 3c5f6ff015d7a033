"""The `r_session` fixture."""

import inspect
import linecache
import os
import shlex
import textwrap
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

import pytest

from pyimpl.values.from_python import Input
from pyimpl.values.strings import escape
from pyimpl.values.value import Value
from rref.checking.check import SEED, as_inputs, run_check
from rref.checking.failures import require_sound_code
from rref.checking.live import LiveR
from rref.comparison.numbers import DEFAULT_RTOL, Tolerance
from rref.comparison.result import Result
from rref.plugin.locations import recording_path
from rref.recordings.exchange import Answer, Ask, Question
from rref.recordings.steps import Steps
from rref.recordings.storage import RecordingFile
from rref.recordings.tape import Recorder, Replayer
from rref.session import Outcome, Session, Versions

FileName = str | os.PathLike[str]


class RSession:
    """R for one test. Variables last; relative paths start at the test's folder."""

    def __init__(self, request: pytest.FixtureRequest, session: Session, mode: str) -> None:
        self._item: pytest.Item = request.node
        self._name = self._item.nodeid.partition("::")[2]
        self._session = session
        self._live: LiveR | None = None
        self._script_versions: Versions | None = None
        self._caveats: list[str] = []
        self._lost = self._skipped = self._failed = False
        self._rows: list[dict[str, Any]] = []
        anchors = {"<tests>": self._item.path.parent, "<root>": request.config.rootpath}
        if "tmp_path" in request.fixturenames:
            anchors = {"<tmp>": request.getfixturevalue("tmp_path"), **anchors}
        self._file = RecordingFile(recording_path(self._item))
        steps = Steps(self._file, anchors)
        self._ask: Ask = self._ask_r
        if mode == "record":
            self._ask = Recorder(steps, self._ask_r)
        elif mode == "replay" or (mode == "auto" and self._file.path.exists()):
            test = shlex.quote(f"{os.path.relpath(self._item.path)}::{self._name}")
            self._ask = Replayer(steps, f"pytest --rref=record {test}")

    def check(
        self,
        actual: object,
        code: str,
        inputs: Mapping[str, Input] | None = None,
        *,
        rtol: float = DEFAULT_RTOL,
        atol: float = 0.0,
        up_to: str | Sequence[str] = (),
        depends: FileName | Iterable[FileName] = (),
    ) -> Result:
        """As `rref.check`. A change to a file or folder in `depends` makes the recording stale."""
        __tracebackhide__ = True
        tolerance = Tolerance(rtol, atol)
        checked = run_check(self._ask, actual, code, inputs, tolerance, up_to, self._paths(depends))
        if self._item.config.getoption("rref_report"):
            from rref.plugin.rows import row_of

            self._rows.append(row_of(checked, self._item.nodeid, _calling_source()))
        return checked.require()

    def eval(
        self,
        code: str,
        inputs: Mapping[str, Input] | None = None,
        *,
        depends: FileName | Iterable[FileName] = (),
    ) -> Value:
        """The value of the R code, as `Session.eval` gives it."""
        __tracebackhide__ = True
        return self._run(Question("eval", code, as_inputs(inputs), self._paths(depends)))

    def source(self, path: FileName, *, depends: FileName | Iterable[FileName] = ()) -> None:
        """Run a UTF-8 file of R code in the workspace."""
        __tracebackhide__ = True
        (script,) = self._paths(path)
        code = f"source({escape(Path(script).as_posix(), chr(34))}, encoding = 'UTF-8')"
        self._run(Question("source", code, {}, (script, *self._paths(depends))))

    def check_port(
        self,
        script: FileName,
        port: FileName,
        *,
        encoding: str | None = None,
        names: Mapping[str, str] | None = None,
        up_to: Sequence[str] = (),
        variables: Sequence[str] = (),
        ignore: Sequence[str] | None = None,
        cwd: FileName | None = None,
    ) -> None:
        """As `rref diff`: run the Python file, and judge it by every result of the R script.

        Each of R's `variables` must have a partner too. Given without `ignore`, they say that only
        variables are to be judged.
        """
        __tracebackhide__ = True
        from rref.diff.compare import Settings, compare_scripts
        from rref.translate.script import read_script

        r_path, python_path = self._paths([script, port])
        folder = None if cwd is None else self._paths(cwd)[0]
        inputs = {"encoding": encoding} | ({} if folder is None else {"cwd": folder})
        run = self._run(Question("script", r_path, as_inputs(inputs), (r_path,)))
        only_variables = bool(variables) and ignore is None
        ignored = [ignore] if isinstance(ignore, str) else ignore or ()
        settings = Settings(
            names or {}, up_to, ignored, variables, only_variables, Path(folder) if folder else None
        )
        found = compare_scripts(
            run, read_script(Path(r_path), encoding), Path(python_path), settings
        )
        self._rows += [asdict(each.judgement) for each in found.findings]
        known = {*found.only_r, *(each.judgement.name for each in found.findings)}
        lost = [f"R has no variable {name}." for name in variables if name not in known]
        self._caveats += found.files.caveats
        if found.status or lost:
            left = (
                f"{e.judgement.name}: {' '.join(e.judgement.result.notes)}" for e in found.left()
            )
            lines = [found.first_departure(), *left, *lost, *found.notes()]
            raise AssertionError("\n".join(filter(None, lines)))

    def _run(self, question: Question) -> Value:
        __tracebackhide__ = True
        outcome = self._ask(question).outcome
        require_sound_code(question.code, outcome)
        return outcome.unwrap()

    def _paths(self, names: FileName | Iterable[FileName]) -> tuple[str, ...]:
        listed = [names] if isinstance(names, str | os.PathLike) else names
        paths = tuple(os.path.abspath(self._item.path.parent / Path(name)) for name in listed)
        if missing := [path for path in paths if not os.path.exists(path)]:
            raise FileNotFoundError(f"there is no {missing[0]}")
        return paths

    def _ask_r(self, question: Question) -> Answer:
        try:
            if question.kind == "script":
                return self._script_run(question)
            if self._live is None:
                self._session.reset(SEED)
                self._session.call("setwd", str(self._item.path.parent)).unwrap()
                self._live = LiveR(self._session)
            return self._live(question)
        except BaseException:
            self._lost = True
            raise

    def _script_run(self, question: Question) -> Answer:
        from rref.diff.r_run import run_in_r
        from rref.translate.script import read_script

        encoding = next(iter(question.inputs["encoding"].data), None)
        folder = Path(question.inputs["cwd"].data[0]) if "cwd" in question.inputs else None
        run = run_in_r(self._session, read_script(Path(question.code), encoding), folder)
        self._script_versions = run.versions
        return Answer(Outcome(run.value), files_read=tuple(run.files_read))

    def note(self, report: pytest.TestReport) -> None:
        """Learn how a phase of the test ended."""
        self._skipped |= report.skipped and not hasattr(report, "wasxfail")
        self._failed |= not report.passed

    def finish(self) -> dict[str, Any]:
        """Write the recording if there is one to write, and say what the run's summary needs."""
        ask, unused = self._ask, []
        made_by: Mapping[str, Any] = {}
        if isinstance(ask, Replayer):
            made_by = ask.made_by
            if not self._failed and self._file.path.exists() and (ask.left_over or not made_by):
                unused = [f"{self._file.path} (after {ask.position} calls)"]
        elif (self._live or self._script_versions) and not self._lost:
            recording = isinstance(ask, Recorder) and not self._skipped
            if recording or self._rows:
                versions = self._script_versions or self._session.versions
                made_by = asdict(versions)
                if isinstance(ask, Recorder) and recording:
                    ask.save(self._name, versions, self._failed)
        return {
            "rows": self._rows,
            "made_by": dict(made_by),
            "unused": unused,
            "caveats": self._caveats,
        }


def _calling_source() -> str:
    """The lines of the call of `check`."""
    caller = inspect.stack(0)[2]
    span = caller.positions
    if span is None or span.lineno is None:
        return ""
    lines = linecache.getlines(caller.filename)[span.lineno - 1 : span.end_lineno]
    return textwrap.dedent("".join(lines)).rstrip()
