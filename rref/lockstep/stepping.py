"""Running one statement in R and in Python, and judging it."""

import ast
import contextlib
import os
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from pyimpl import r
from pyimpl.base.vectors.combine import named_elements
from pyimpl.language.tree import loop_variables, walk
from pyimpl.runtime.registry import FUNCTIONS
from pyimpl.values.conditions import Unsupported
from pyimpl.values.from_python import as_value
from pyimpl.values.value import Value
from rref.comparison.numbers import Tolerance
from rref.comparison.result import IDENTICAL, Difference, Result, combine, different
from rref.comparison.verdict import explained, judge
from rref.conformance.outcomes import compare_effects, transcript
from rref.drawing import Canvas
from rref.drawing.judge import is_only_unjudged
from rref.lockstep.borrowed import RANDOM_STREAM, Borrowed
from rref.lockstep.changes import Changes
from rref.lockstep.choices import with_rs_numbers
from rref.lockstep.comparable import comparable, with_functions, without_calls, without_kept_calls
from rref.lockstep.coverage import MARKER, Coverage
from rref.lockstep.files import WrittenFiles
from rref.lockstep.gaps import Gaps
from rref.lockstep.pages import drawing_calls, page_goes_on
from rref.lockstep.python_side import PythonSide
from rref.lockstep.r_side import RSide, RStep, is_function
from rref.lockstep.variables import PortVariables
from rref.report.judgement import (
    DROPPED,
    NOT_JUDGED,
    UNSUPPORTED,
    Judgement,
)
from rref.session import Outcome
from rref.translate.emit import Port
from rref.translate.translation import Statement, Translation

# What R says on stderr for these is about R itself.
_TALKATIVE = ("library", "require", "attach", "data", "load")


def row_of(
    statement: Statement, port: Port, index: int, result: Result, status: str = ""
) -> Judgement:
    parts, lines = port.parts[index], port.lines
    first = min(
        (node.lineno for part in parts[:1] for node in ast.walk(part) if hasattr(node, "lineno")),
        default=1,
    )
    python = "\n".join(lines[first - 1 : parts[-1].end_lineno]) if parts else ""
    result = replace(result, notes=(*result.notes, *(note.text for note in statement.notes)))
    title = f"line {statement.node.line}"
    return Judgement(
        "statements", result, statement.source, python, "", "", title=title, status=status
    )


class Lockstep:
    def __init__(
        self,
        r_side: RSide,
        python: PythonSide,
        canvas: Canvas,
        translation: Translation,
        port: Port,
    ) -> None:
        self.r_side, self.python, self.canvas, self.port = r_side, python, canvas, port
        self.files = WrittenFiles(r_side.copy, python.copy)
        self.coverage = Coverage(port.origins)
        python.variables[MARKER] = self.coverage.reach
        python.run(ast.parse(translation.opening).body)
        self.variables = PortVariables(python.variables, translation.names)
        self.borrowed = Borrowed()
        self.gaps = Gaps()
        self.changes = Changes(self.variables)
        self.borrowed_lines: dict[int, list[int]] = {}
        # All that R has warned of or stopped with.
        self.complaints: list[str] = []
        self.drawing_calls = drawing_calls(translation.statements)
        self.spoiled: set[int] = set()
        self.seeds = (r.random_seed().data,) * 2
        nodes = [node for statement in translation.statements for node in walk(statement.node)]
        # R shows a condition together with its call, which Python cannot see.
        self.catches = any(node.calls("try", "tryCatch", "withCallingHandlers") for node in nodes)

    def step(self, index: int, statement: Statement) -> tuple[Judgement, str | None]:
        """The statement's judgement, and R's error if that ends the script."""
        theirs = self.r_side.run(index)
        said = theirs.outcome
        self.complaints += said.complaints
        if statement.is_dropped:
            self._go_on_from(theirs, {})
            return row_of(statement, self.port, index, IDENTICAL, DROPPED), None
        seed = self.seeds[1]
        self.changes.before(self.port.parts[index])
        ours = self.python.run(self.coverage.marked(index, self.port.parts[index]), theirs.kept)
        changed = self.changes.after()
        values = self.r_side.look_up([name for name in changed if name not in theirs.changed])
        values |= theirs.changed
        # An assignment into `.GlobalEnv` leaves R a variable of that name, which is what it was.
        values.pop(".GlobalEnv", None)
        # A loop that never runs leaves its counter NULL in R, and unset where nothing reads it.
        for name in loop_variables(statement.node):
            if name in values and values[name].is_null:
                del values[name]
        reasons = [remark.text for remark in statement.refusals]
        reasons = reasons or list(filter(None, [self.python.unsupported]))
        drawn = self.canvas.compare_changes()
        if drawn is not None and (reasons or set() < self.canvas.changed_pages <= self.spoiled):
            reasons = reasons or ["it adds to a plot that has something unsupported"]
            self.spoiled |= self.canvas.catch_up()
        results = [*self.python.choices.verdicts, *self.files.compare_changes()]
        if reasons:
            self.gaps.note_unsupported(statement.node)
            self._go_on_from(
                theirs,
                {n: x for n, x in values.items() if not (is_function(x) and self._is_defined(n))},
            )
        else:
            results += [self._effects(statement, ours, said), *self._variables(values, theirs)]
            result = combine([*results, IDENTICAL if drawn is None else drawn])
            if not result.ok:
                used = self.borrowed.sources(statement.node, ())
                from_r = self.r_side.look_up([name for name in used if isinstance(name, str)])
                reasons = self.gaps.behind(
                    ours,
                    said,
                    from_r,
                    drawn is not None or bool(self.drawing_calls[index][0] & FUNCTIONS.keys()),
                )
            if reasons and drawn is not None:
                self.spoiled |= self.canvas.catch_up()
        if reasons:
            result = combine(different("", f"unsupported: {text}") for text in reasons)
        draws = not np.array_equal(seed, self.seeds[1])
        result = self._with_borrowed(index, statement, result, [*values, *[RANDOM_STREAM] * draws])
        if reasons and said.error is not None:
            result = replace(result, notes=(*result.notes, f"R stops: {said.error}"))
        is_shown = drawn is not None and not (
            result.ok and page_goes_on(*self.drawing_calls[index])
        )
        pictures = self.canvas.pictures() if is_shown else (None, None)
        result = replace(result, notes=(*result.notes, *self.canvas.picture_notes * is_shown))
        status = UNSUPPORTED if reasons else NOT_JUDGED * is_only_unjudged(result)
        judgement = replace(
            row_of(statement, self.port, index, result, status),
            r_text=transcript(said, ""),
            python_text="" if reasons else transcript(ours, ""),
            r_picture=pictures[0],
            python_picture=pictures[1],
        )
        return judgement, said.error

    def _with_borrowed(
        self, index: int, statement: Statement, result: Result, changed: list[str]
    ) -> Result:
        """Say what the statement has from R, and pass that on to what it has changed."""
        node, project = statement.node, self.python.copy.project
        if not result.ok:
            self.borrowed.sources(node, ())
            self.borrowed.assign([*changed, *self.files.take_from_r()], {node.line})
            return result
        draws = RANDOM_STREAM in changed and not node.calls("set.seed")
        sources = self.borrowed.sources(node, [*self.python.opened, *[RANDOM_STREAM] * draws])
        lines = set[int]().union(*sources.values())
        # Drawing with a borrowed variable does not make the stream R's.
        own = [name for name in changed if name != RANDOM_STREAM or not draws]
        self.borrowed.assign([*own, *self.files.latest], lines)
        if not lines:
            return result
        self.borrowed_lines[index] = sorted(lines)
        names = ", ".join(project.shown(n) if isinstance(n, Path) else n for n in sources)
        note = f"stands on R's values: {names}, from line {', '.join(map(str, sorted(lines)))}"
        return replace(result, notes=(*result.notes, note))

    def _effects(self, statement: Statement, ours: Outcome, theirs: Outcome) -> Result:
        if any(
            node.calls(*_TALKATIVE) for node in walk(statement.node.written or statement.node)
        ) or (ours.messages == without_calls(theirs.messages)):
            ours = replace(ours, messages=theirs.messages)
        if self.catches and ours.output == without_calls(theirs.output):
            ours = replace(ours, output=theirs.output)
        if (statement.node.written or statement.node).calls(
            "library", "require", "rm"
        ) and not ours.warnings:
            theirs = replace(theirs, warnings=())
        if theirs.error is not None and _is_unquoted(ours.error or "", theirs.error):
            ours = replace(ours, error=theirs.error)
        return compare_effects(ours, theirs)

    def _is_defined(self, name: str) -> bool:
        return callable(self.variables.get(name))

    def _variables(self, values: dict[str, Value], step: RStep) -> Iterator[Result]:
        from_r = {}
        for name, theirs in values.items():
            if name not in self.variables:
                result = different(name, "Python has no such variable")
            elif is_function(theirs) or self._is_defined(name):
                result = (
                    IDENTICAL
                    if is_function(theirs) == self._is_defined(name)
                    else different(name, "only one side has a function")
                )
            else:
                ours = as_value(self.variables[name])
                actual, expected = (without_kept_calls(comparable(x)) for x in (ours, theirs))
                result = judge(actual, expected, Tolerance())
                result = _placed(name, explained(result, actual, expected, Tolerance()))
                if result.verdict in ("close", "equivalent"):
                    self.variables[name] = with_rs_numbers(ours, theirs)
            if not result.ok:
                from_r[name] = theirs
            yield result
        for name, setting in named_elements(step.options):
            if r.getOption(name).data.tolist() != setting.data.tolist():
                yield different(f"the option {name}", "the two sides have set it differently")
        seeds = r.random_seed().data, step.seed.data
        if not np.array_equal(*seeds) and not all(map(np.array_equal, seeds, self.seeds)):
            yield different("the random stream", "the two sides have drawn different amounts")
        self._go_on_from(step, from_r)

    def _go_on_from(self, step: RStep, values: dict[str, Value]) -> None:
        """Give Python R's state, so that one fault is not reported again on every later line."""
        for name, value in values.items():
            with contextlib.suppress(Unsupported):
                self.variables[name] = (
                    _missing_function(name) if is_function(value) else _usable(name, value)
                )
        if not step.seed.is_null:
            with contextlib.suppress(Unsupported):
                r.set_random_seed(step.seed)
        self.seeds = r.random_seed().data, step.seed.data
        r.options(step.options)
        folder = self.python.copy.seen(step.folder)
        if step.folder.is_absolute() and not self.python.copy.refuses(folder):
            folder.mkdir(parents=True, exist_ok=True)
        with contextlib.suppress(OSError):
            os.chdir(folder)


def _is_unquoted(ours: str, theirs: str) -> bool:
    """Whether the errors are one, where R's quotes code that the port has not passed along."""
    if re.fullmatch(r"condition \d+ is not TRUE", ours):
        return bool(re.search(r"is not TRUE|are not (all TRUE|equal)", theirs))
    return ours.startswith("NameError") and bool(re.fullmatch("object '.*' not found", theirs))


def _missing_function(name: str) -> Any:
    def call(*args: Any, **kwargs: Any) -> None:
        raise Unsupported(f"the function {name}, which could not be ported")

    return call


def _usable(name: str, value: Value) -> Value:
    return with_functions(value, lambda: r.closure(_missing_function(f"in {name}")))


def _placed(name: str, result: Result) -> Result:
    def where(place: str) -> str:
        return (
            place.replace("result", name, 1) if "(" in place and "result" in place else name + place
        )

    differences = tuple(Difference(where(each.where), each.what) for each in result.differences)
    return replace(
        result, differences=differences, notes=tuple(f"{name}: {note}" for note in result.notes)
    )
