"""A whole run of a script in R, as one R value that a recording can hold.

The value is a list:
- `variables`: each with its final `value`, the `line` and `code` that last changed it, its `noise`,
  and whether it is a `result`;
- `uncalled`: the line, code and `reason` of each function that gave no evidence;
- `printed`: each item's `kind`, `values`, `labels`, `text`, `line`, `code` and `noise`;
- `files`: the `content`, `line` and `code` of each file written, by its relative path;
- `plots`: the `pages`, the `lines` that drew, and the names of their `files`;
- `kept`, which pyimpl may go on from; the writes `refused`; the names of the files `read`;
  whether it `chooses` what to print; `warnings`; and `stop`.
"""

import functools
import json
import os
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from pyimpl.base.vectors.combine import named_elements
from pyimpl.language.tree import loop_variables
from pyimpl.values import build
from pyimpl.values.na import Array
from pyimpl.values.value import NULL, Opaque, Value
from rref.checking.noise import measure_noise
from rref.checking.watch import Watch
from rref.comparison import places
from rref.diff import roles
from rref.drawing import Canvas
from rref.lockstep.files import is_picture
from rref.lockstep.r_side import RSide, RStep, is_function, stop_text
from rref.recordings.exchange import Noise
from rref.sandbox.private_copy import Change, PrivateCopy
from rref.sandbox.workspace import (
    confined_session,
    file_report,
    private_copies,
    project_of,
    refused_writes,
)
from rref.session import Session, SessionLost, Versions
from rref.translate.parsing import parse
from rref.translate.script import Script
from rref.translate.stages import translated
from rref.translate.translation import Statement

_MARK = "\x1e\x1f"
_QUITS = "the script quits with status 0"
# Rounding noise is not measured for a statement that prints more often than this.
_MOST_ITEMS_MEASURED = 200
# What these show is about R's devices and packages, not about the data.
_NO_RESULT = ("dev.off", "dev.new", "dev.set", "library", "require", "file.remove", "file.copy")


@dataclass(frozen=True)
class RRun:
    value: Value
    files_read: list[str]
    notes: list[str]
    versions: Versions


def run_in_r(like: Session, script: Script, folder: Path | None = None) -> RRun:
    """Run the script in a confined R with the settings of `like`."""
    project = project_of([script.path], [script.text], folder)
    with private_copies(project, 1) as (copy,), confined_session(like, copy) as session:
        program = parse(session, script)
        statements = translated(session, program, project.working_folder).statements
        run = _Run(RSide(session, program, copy, _MARK), statements)
        with Canvas(session) as canvas:
            for index in range(len(statements)):
                if not run.step(index, canvas):
                    break
            pages = canvas.record_of_r() if run.drawing_lines else NULL
        run.note_files(len(statements) - 1)
        report = file_report([copy], refused_writes("\n".join(run.complaints), copy))
        versions = session.versions
        return RRun(
            run.as_value(pages, report.refused), list(run.files_read), report.notes, versions
        )


@dataclass
class _Variable:
    index: int
    value: Value
    is_result: bool
    noise: Noise = field(default_factory=dict)


class _Run:
    def __init__(self, side: RSide, statements: list[Statement]) -> None:
        self.side, self.statements = side, statements
        self.copy: PrivateCopy = side.copy
        self.watch = Watch(side.session)
        self.variables: dict[str, _Variable] = {}
        self.printed: list[Value] = []
        self.kept: list[tuple[str, Value]] = []
        self.files: dict[Path, tuple[int, Change]] = {}
        self.files_read: dict[str, None] = {}
        self.drawing_lines: list[int] = []
        self.complaints: list[str] = []
        self.warnings: list[str] = []
        # The last statement, if it called a function of the script and nothing came of that.
        self.fruitless: int | None = None
        self.stop = NULL

    def step(self, index: int, canvas: Canvas) -> bool:
        """Run a statement, and say whether the script goes on."""
        statement = self.statements[index]
        self.watch.begin()
        try:
            step = self.side.run(index)
        except SessionLost as lost:
            lost.add_note(f"R was at line {statement.node.line} of the script.")
            raise
        said, effects = step.outcome, self.watch.effects(step.outcome)
        read = (self.copy.real(Path(path)) for path in effects.files_read)
        self.files_read |= dict.fromkeys(str(path) for path in read if path not in self.files)
        self.complaints += said.complaints
        if statement.is_dropped:
            return True
        if said.error == _QUITS:
            return False
        if said.error is not None:
            self.stop = build.character(stop_text(statement.node.line, said.error))
            return False
        self.kept += step.kept
        items = [] if _has_no_result(statement) else _items(step)
        wrote, drew = self.note_files(index), canvas.r_has_drawn()
        self.drawing_lines += [statement.node.line] * drew
        # A statement that yields nothing, such as a check, leaves what it reads a result.
        yields = items or step.changed or wrote or drew
        self._note_variables(index, step, bool(yields))
        if not _has_no_result(statement):
            self.warnings += said.warnings
        acts = effects.acts or drew or self._may_change_an_environment(step)
        noise = {} if acts else self._noise(index, step)
        self.printed += [self._item(index, *item, noise) for item in items]
        return True

    def _note_variables(self, index: int, step: RStep, yields: bool) -> None:
        node = self.statements[index].node
        read, called = set(step.read), roles.functions_called(node)
        used = read - roles.only_glanced_at(node) if yields else set()
        for name in self.variables.keys() & {*read, *step.removed}:
            variable = self.variables[name]
            is_used = name in (read if is_function(variable.value) else used)
            variable.is_result &= not is_used and name not in step.removed
        is_own_call = any(
            is_function(self.variables[n].value) for n in read & called & self.variables.keys()
        )
        self.fruitless = index if is_own_call and not yields else None
        # Loop counters are left out, since Python's start from 0.
        passing, left_out = roles.passing_names(node), loop_variables(node)
        for name, value in sorted(step.changed.items()):
            self.variables.pop(name, None)
            if name not in left_out and not roles.is_about_the_session(node):
                serves = name in (called if is_function(value) else passing)
                self.variables[name] = _Variable(index, value, not serves)

    def note_files(self, index: int) -> bool:
        changes = {p: change for p, change in self.copy.changes().items() if change.stored}
        new = {p: (index, c) for p, c in changes.items() if self.files.get(p, (0, None))[1] != c}
        self.files = {path: new.get(path) or self.files[path] for path in changes}
        return bool(new)

    def _may_change_an_environment(self, step: RStep) -> bool:
        """Running a statement again restores the workspace, and no other environment."""
        read = (self.variables[name].value for name in step.read if name in self.variables)
        return self._keeps_state and any(map(_holds_code, read))

    @functools.cached_property
    def _keeps_state(self) -> bool:
        return any(roles.keeps_state(statement.node) for statement in self.statements)

    def _noise(self, index: int, step: RStep) -> Noise:
        """Measure that of the variables, and return that of the printed values."""
        names = [name for name in step.changed if name in self.variables]
        shown = step.printed if len(step.printed) <= _MOST_ITEMS_MEASURED else []
        values = (step.changed[name] for name in names), (item.data[1] for item in shown)
        again = functools.partial(self.side.again, index, names)
        whole = build.list_of(map(build.list_of, values))
        noise = measure_noise(whole, self.side.inputs(index), again) if names or shown else {}
        for position, name in enumerate(names):
            self.variables[name].noise = _within(noise, (0, position))
        return _within(noise, (1,))

    def _item(
        self, index: int, position: int, call: Value | None, text: str, noise: Noise
    ) -> Value:
        kind, values, labels = (
            (build.character("text"), build.list_of([]), build.character([]))
            if call is None
            else call.data[:3]
        )
        fields = {"kind": kind, "values": values, "labels": labels, "text": build.character(text)}
        node = self.statements[index].node
        is_constant = all(part.string is not None for part in node.operands) and bool(len(labels))
        return self._placed(
            index, _within(noise, (position,)), **fields, heading=build.logical(is_constant)
        )

    def _placed(self, index: int, noise: Noise, **fields: Value) -> Value:
        statement = self.statements[index]
        place = {
            "line": build.integer(statement.node.line),
            "code": build.character(statement.source),
        }
        bounds = build.list_of(map(build.double, noise.values()), map(json.dumps, noise))
        return build.record(fields | place | {"noise": bounds})

    def as_value(self, pages: Value, refused: list[str]) -> Value:
        variables = {
            name: self._placed(v.index, v.noise, value=v.value, result=build.logical(v.is_result))
            for name, v in self.variables.items()
            if not is_function(v.value)
        }
        uncalled = {
            name: self._placed(
                variable.index, {}, reason=build.character("the R script never calls it")
            )
            for name, variable in self.variables.items()
            if is_function(variable.value) and variable.is_result
        }
        if self.fruitless is not None and not (self.printed or self.files or self.drawing_lines):
            reason = build.character(
                "the script ends in a call that prints, writes and keeps nothing"
            )
            line = self.statements[self.fruitless].node.line
            uncalled[f"line:{line}"] = self._placed(self.fruitless, {}, reason=reason)
        folder = self.copy.project.working_folder
        files = {
            relative_name(path, folder): self._placed(
                index, {}, content=Value("raw", np.fromfile(change.stored, np.uint8))
            )
            for path, (index, change) in self.files.items()
            if change.stored and not is_picture(path)
        }
        drawn = {self.statements[i].node.line for p, (i, _) in self.files.items() if is_picture(p)}
        lines = build.integer(self.drawing_lines or sorted(drawn))
        return build.record(
            {
                "variables": build.record(variables),
                "uncalled": build.record(uncalled),
                "printed": build.list_of(self.printed),
                "files": build.record(files),
                "plots": build.record(
                    {
                        "pages": pages,
                        "lines": lines,
                        "files": build.character(
                            relative_name(p, folder) for p in self.files if is_picture(p)
                        ),
                    }
                ),
                "kept": build.list_of((value for _, value in self.kept), (n for n, _ in self.kept)),
                "read": build.character(sorted({Path(path).name for path in self.files_read})),
                "chooses": build.logical(
                    any(roles.prints_on_a_condition(s.node) for s in self.statements)
                ),
                "warnings": build.character(self.warnings),
                "refused": build.character(refused),
                "stop": self.stop,
            }
        )


def _has_no_result(statement: Statement) -> bool:
    return (statement.node.written or statement.node).calls(*_NO_RESULT)


def _items(step: RStep) -> list[tuple[int, Value | None, str]]:
    """What a statement printed: each call's position, the call, and its text.

    Text from anything else, such as `str`, has no call.
    """
    items: list[tuple[int, Value | None, str]] = []
    messages = step.outcome.messages
    for position, text in enumerate(step.outcome.output.split(_MARK)):
        call = step.printed[position // 2] if position % 2 else None
        if call is not None and call.data[0].data[0] == "message":
            # One that was suppressed is no result.
            said = call.data[3].data[0]
            _, text, rest = messages.partition(said) if said else ("", "", messages)
            messages = rest if text else messages
        if text.strip():
            items.append((position // 2 if call is not None else -1, call, text))
    return items


def _holds_code(x: Value) -> bool:
    """Whether it is or holds a function or an environment."""
    return isinstance(x, Opaque) or (x.type == "list" and any(map(_holds_code, x.data)))


def _within(noise: Noise, prefix: places.Path) -> Noise:
    return {path[len(prefix) :]: b for path, b in noise.items() if path[: len(prefix)] == prefix}


def relative_name(path: Path, folder: Path) -> str:
    return Path(os.path.relpath(path, folder)).as_posix()


def noise_of(placed: Value) -> dict[places.Path, Array]:
    return {
        tuple(json.loads(path)): bounds.data for path, bounds in named_elements(placed["noise"])
    }
