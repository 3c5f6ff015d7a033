"""Running a script and its port in step, and judging each statement."""

import ast
import contextlib
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from pyimpl import r
from pyimpl.base.combine import named_elements
from pyimpl.graphics.devices import current_device
from pyimpl.values.conditions import Unsupported
from pyimpl.values.from_python import as_value
from pyimpl.values.registry import FUNCTIONS, draws
from pyimpl.values.value import Value
from rref.comparison.numbers import Tolerance
from rref.comparison.result import IDENTICAL, Difference, Result, combine, different
from rref.comparison.verdict import explained, judge
from rref.conformance.outcomes import compare_effects, transcript
from rref.drawing import Canvas
from rref.port.choices import with_rs_numbers
from rref.port.comparable import comparable, with_functions, without_calls
from rref.port.emit import Port
from rref.port.files import WrittenFiles
from rref.port.python_side import PythonSide
from rref.port.r_side import RSide, RStep, is_function
from rref.port.syntax import Program, walk
from rref.port.translate import Statement, Translation
from rref.report.judgement import Judgement
from rref.session import Outcome, Session, SessionLost

UNSUPPORTED, DROPPED, NOT_RUN = "unsupported", "dropped", "not run"
# What R says on stderr for these is about R itself.
_TALKATIVE = ("library", "require", "attach", "data", "load")
_FILL_A_PANEL = ("plot", "barplot", "hist", "boxplot", "qqnorm", "matplot", "screeplot")
_ADD_TO_A_PLOT = (
    "points",
    "lines",
    "text",
    "abline",
    "legend",
    "title",
    "axis",
    "mtext",
    "box",
    "segments",
    "arrows",
    "polygon",
    "rect",
    "grid",
    "rect.hclust",
    "qqline",
)


@dataclass(frozen=True)
class Verification:
    """A judgement for each statement. `stop` says why R did not reach the end, if it did not."""

    judgements: list[Judgement]
    stop: str | None


def verify(
    session: Session,
    program: Program,
    translation: Translation,
    port: Port,
    output: Path,
    folder: Path,
) -> Verification:
    session.reset()
    judgements: list[Judgement] = []
    stop = None
    try:
        r_side = RSide(session, program, folder)
        with PythonSide(output, folder, session.timeout) as python, Canvas(session) as canvas:
            verifier = _Verifier(r_side, python, canvas, translation, port)
            try:
                for index, statement in enumerate(translation.statements):
                    judgement, error = verifier.step(index, statement)
                    judgements.append(judgement)
                    if error is not None:
                        stop = f"R stops at line {statement.node.line}: {error}"
                        break
            finally:
                python.close_devices()
        r_side.end()
    except SessionLost as lost:
        stop = f"R ends at line {translation.statements[len(judgements)].node.line}: {lost}"
    for index in range(len(judgements), len(translation.statements)):
        statement = translation.statements[index]
        status = UNSUPPORTED if statement.refusals else NOT_RUN
        judgements.append(
            _row(statement, port, index, different("", "R does not get here"), status)
        )
    return Verification(judgements, stop)


def _row(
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


def _drawing_calls(statements: list[Statement]) -> list[tuple[set[str], set[str]]]:
    """For each statement its calls that may draw, and those of the next one that has any."""
    found, following = [], set[str]()
    for statement in reversed(statements):
        own = {n.name for n in walk(statement.node) if n.kind == "call" and _may_draw(n.name)}
        found.append((own, following))
        following = own or following
    return found[::-1]


def _page_goes_on(own: set[str], following: set[str]) -> bool:
    """Whether what is drawn next lands on the same page, which is pictured then."""
    if not following or following <= set(_ADD_TO_A_PLOT):
        return bool(following)
    is_simple = bool(own) and own | following <= {*_ADD_TO_A_PLOT, *_FILL_A_PANEL}
    return is_simple and not current_device().turns_page


def _may_draw(name: str) -> bool:
    if name not in FUNCTIONS:
        return name[:1].isalpha() and name not in ("for", "if")
    return draws(name)


class _Verifier:
    def __init__(
        self,
        r_side: RSide,
        python: PythonSide,
        canvas: Canvas,
        translation: Translation,
        port: Port,
    ) -> None:
        self.r_side, self.python, self.canvas, self.port = r_side, python, canvas, port
        self.python_names = dict(translation.names)
        self.r_names = {python: name for name, python in translation.names.items()}
        self.files = WrittenFiles(r_side.scratch, Path(python.overlay.scratch))
        self.files.compare_changes()
        self.drawing_calls = _drawing_calls(translation.statements)
        self.spoiled: set[int] = set()
        self.seeds = (r.random_seed().data,) * 2
        nodes = [node for statement in translation.statements for node in walk(statement.node)]
        # R's `try` reports an error together with R's own call.
        self.tries = any(node.calls("try") for node in nodes)

    def step(self, index: int, statement: Statement) -> tuple[Judgement, str | None]:
        """The statement's judgement, and R's error if that ends the script."""
        theirs = self.r_side.run(index)
        if statement.is_dropped:
            self._go_on_from(theirs, {})
            return _row(statement, self.port, index, IDENTICAL, DROPPED), None
        before = self._snapshot()
        ours = self.python.run(self.port.parts[index], theirs.kept)
        values = self.r_side.look_up([n for n in self._changed(before) if n not in theirs.changed])
        values |= theirs.changed
        reasons = [remark.text for remark in statement.refusals]
        reasons = reasons or list(filter(None, [self.python.unsupported]))
        drawn = self.canvas.compare_changes()
        if drawn is not None and (reasons or set() < self.canvas.changed_pages <= self.spoiled):
            reasons = reasons or ["it adds to a plot that has something unsupported"]
            with self.python.overlay.active():
                self.spoiled |= self.canvas.catch_up()
        results = [*self.python.choices.verdicts, *self.files.compare_changes()]
        if reasons:
            result = Result(
                "different",
                differences=tuple(Difference("", f"unsupported: {text}") for text in reasons),
            )
            self._go_on_from(
                theirs,
                {n: x for n, x in values.items() if not (is_function(x) and self._is_defined(n))},
            )
        else:
            results += [
                self._effects(statement, ours, theirs.outcome),
                *self._variables(values, theirs),
            ]
            result = combine([*results, IDENTICAL if drawn is None else drawn])
        judgement = _row(statement, self.port, index, result, UNSUPPORTED * bool(reasons))
        is_shown = drawn is not None and not (
            result.ok and _page_goes_on(*self.drawing_calls[index])
        )
        pictures = self.canvas.pictures() if is_shown else (None, None)
        judgement = replace(
            judgement,
            r_text=transcript(theirs.outcome, ""),
            python_text=transcript(ours, ""),
            r_picture=pictures[0],
            python_picture=pictures[1],
        )
        # R may lack a package that the port lacks too, and the script may do without it.
        return judgement, None if statement.refusals else theirs.outcome.error

    def _effects(self, statement: Statement, ours: Outcome, theirs: Outcome) -> Result:
        if any(node.calls(*_TALKATIVE) for node in walk(statement.node)) or (
            self.tries and ours.messages == without_calls(theirs.messages)
        ):
            ours = replace(ours, messages=theirs.messages)
        if statement.node.calls("library", "require", "rm") and not ours.warnings:
            theirs = replace(theirs, warnings=())
        if theirs.error is not None and re.fullmatch(
            r"condition \d+ is not TRUE", ours.error or ""
        ):
            ours = replace(ours, error=theirs.error)
        return compare_effects(ours, theirs)

    def _snapshot(self) -> dict[str, Any]:
        """Holding each variable's storage also keeps a change from happening in place, unseen."""
        return {
            name: item.copy() if isinstance(item, Value) else item
            for name, item in self.python.variables.items()
        }

    def _changed(self, before: dict[str, Any]) -> list[str]:
        def same(old: Any, new: Any) -> bool:
            if isinstance(old, Value) and isinstance(new, Value):
                return old.data is new.data and (
                    old.attrs is new.attrs or not (old.attrs or new.attrs)
                )
            return old is new

        now = self.python.variables
        return [
            self.r_names[n]
            for n in now
            if n in self.r_names and not (n in before and same(before[n], now[n]))
        ]

    def _is_defined(self, name: str) -> bool:
        return callable(self.python.variables.get(self.python_names.get(name, "")))

    def _variables(self, values: dict[str, Value], step: RStep) -> Iterator[Result]:
        from_r = {}
        for name, theirs in values.items():
            python_name = self.python_names.get(name, "")
            if python_name not in self.python.variables:
                result = different(name, "Python has no such variable")
            elif is_function(theirs) or self._is_defined(name):
                result = (
                    IDENTICAL
                    if is_function(theirs) == self._is_defined(name)
                    else different(name, "only one side has a function")
                )
            else:
                ours = as_value(self.python.variables[python_name])
                pair = comparable(ours), comparable(theirs)
                result = _placed(name, explained(judge(*pair, Tolerance()), *pair, Tolerance()))
                if result.verdict in ("close", "equivalent"):
                    self.python.variables[python_name] = with_rs_numbers(ours, theirs)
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
            if name in self.python_names:
                self.python.variables[self.python_names[name]] = (
                    _missing_function(name) if is_function(value) else _usable(name, value)
                )
        if not step.seed.is_null:
            with contextlib.suppress(Unsupported):
                r.set_random_seed(step.seed)
        self.seeds = r.random_seed().data, step.seed.data
        r.options(step.options)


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
