"""Running a case in R and in pyimpl.

R evaluates the arguments, which cross as binary. The outermost call of each statement is then made
on both sides. In the family "language", each side runs every statement whole.
"""

import contextlib
import inspect
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from pyimpl import r
from pyimpl.language.code import Language, node_of
from pyimpl.language.deparse import deparse
from pyimpl.language.parser import parse_program
from pyimpl.language.tree import Node
from pyimpl.runtime.binding import bind
from pyimpl.runtime.planning import matched_call
from pyimpl.runtime.registry import FUNCTIONS, Entry, draws
from pyimpl.runtime.roles import CallText, NamedByCode
from pyimpl.runtime.state import isolated
from pyimpl.runtime.written import Code
from pyimpl.stats.models.formula import read_formula
from pyimpl.stats.models.model_frame import columns_of
from pyimpl.values.arguments import MISSING
from pyimpl.values.from_python import Input
from pyimpl.values.value import NULL, Opaque, Value
from rref.comparison.numbers import Tolerance
from rref.comparison.result import IDENTICAL, Result, combine, different
from rref.comparison.text import compare_text
from rref.comparison.verdict import judge
from rref.conformance import whole_statements
from rref.conformance.bounds import judge_call
from rref.conformance.catalogue import Case
from rref.conformance.outcomes import compare_effects, transcript
from rref.conformance.python_side import printed_text, run_python
from rref.conformance.snippets import python_source
from rref.drawing import Canvas
from rref.errors import CannotRun
from rref.report.judgement import NOT_RUN, Judgement
from rref.session import Outcome, Session, SessionLost

# Bits are promised only where long double is the x87 format that R computes in here.
BITS_ARE_PROMISED = np.finfo(np.longdouble).nmant == 63

_FUNCTIONS_CALLED = """function(codes) lapply(codes, function(code) vapply(
  parse(text = code, keep.source = FALSE, encoding = "UTF-8"),
  function(e) if (is.call(e)) sub(".*::", "", deparse(e[[1L]], backtick = FALSE)[1L]) else "",
  ""))"""

_BEGIN = """function(code) {
  set.seed(1L, sample.kind = "default")
  case <- new.env(parent = globalenv())
  case$.statements <- parse(text = code, keep.source = FALSE, encoding = "UTF-8")
  case$.options <- options()[c("digits", "width", "scipen", "max.print", "warn")]
  assign(".case", case, globalenv())
  NULL
}"""

# The random stream is put back, so that the call itself sees the same arguments.
_ARGUMENTS = Path(__file__).with_name("arguments.R").read_text("utf-8")

_EVALUATE = """function(index, is_global = FALSE) {
  case <- globalenv()$.case
  result <- withVisible(eval(case$.statements[[index]], if (is_global) globalenv() else case))
  case$.value <- result$value
  if (result$visible) result$value else invisible(result$value)
}"""

# What a formula would find in its environment, apart from functions.
_VARIABLES = """function(formula) {
  found <- mget(all.vars(formula), environment(formula), inherits = TRUE, ifnotfound = list(NULL))
  Filter(function(x) !is.null(x) && !is.function(x), found)
}"""

_PRINT = "function() { eval(quote(base::print(.value)), globalenv()$.case); NULL }"
_END = "function() { options(globalenv()$.case$.options); NULL }"
_SHOWN_IN_FULL = 600
_NO_PACKAGE = re.compile("there is no package called")


@dataclass(frozen=True)
class _Step:
    result: Result
    python_code: str = ""
    r_text: str = ""
    python_text: str = ""
    failed: bool = False


class CaseRunner:
    """Runs cases in one session, whose workspace it takes over. Every case sees `inputs`."""

    def __init__(self, session: Session, inputs: Mapping[str, Input] | None = None) -> None:
        self.session = session
        self.inputs = inputs
        self._setup: tuple[str, ...] | None = None

    def functions_called(self, cases: list[Case]) -> list[list[str]]:
        """For each case, the outermost function of each statement, or all that both sides call."""
        found = self.session.call(_FUNCTIONS_CALLED, [case.code for case in cases]).unwrap()
        return [
            whole_statements.functions_in(case.code) if _runs_whole(case) else names.data.tolist()
            for case, names in zip(cases, found.data, strict=True)
        ]

    def run(self, case: Case, called: list[str] | None = None) -> Judgement:
        called = called or self.functions_called([case])[0]
        try:
            return replace(self._run(case, called), family=case.group)
        except SessionLost as lost:
            self._setup, reason, status = None, f"R ends on this case: {lost}", NOT_RUN
        except _Unprepared as error:
            reason, status = str(error), NOT_RUN * bool(_NO_PACKAGE.search(str(error)))
        result = different("", reason)
        return Judgement(
            called[-1], result, case.code, "", "", "", status=status, family=case.group
        )

    def repeatable(self, case: Case, name: str) -> tuple[Callable[[], object], Result]:
        """For a case of one call that succeeds: pyimpl's call, and the verdict on what it does.

        Printing the value and drawing are not judged.
        """
        self._load(case.setup)
        with self._clean_state(case):
            work, _ = self._python_call(1, FUNCTIONS[name])
            theirs = self.session.call(_EVALUATE, 1)
            if theirs.error is not None:
                raise CannotRun(f"R cannot run {case.code!r}: {theirs.error}")
            return work, combine(_verdicts(name, work, run_python(work), theirs))

    def _run(self, case: Case, called: list[str]) -> Judgement:
        if called[-1] not in FUNCTIONS and not _runs_whole(case):
            raise CannotRun(f"{case.family}:{case.line}: pyimpl has no function {called[-1]!r}")
        self._load(case.setup)
        pictures: tuple[bytes | None, bytes | None] = None, None
        canvas = Canvas(self.session) if any(map(draws, called)) else None
        with self._clean_state(case), canvas or contextlib.nullcontext():
            if _runs_whole(case):
                steps = self._whole_steps(case)
            else:
                steps = [self._step(index, name) for index, name in enumerate(called, start=1)]
            drawn = IDENTICAL if canvas is None or steps[-1].failed else canvas.compare()
            if canvas is not None and not drawn.ok:
                pictures = canvas.pictures()
        result = combine([*(step.result for step in steps), drawn])
        if case.bit_for_bit and BITS_ARE_PROMISED and result.verdict in ("close", "equivalent"):
            result = combine([result, different("", "the value is not R's bit for bit")])
        return Judgement(
            called[-1],
            result,
            case.code,
            "\n".join(step.python_code for step in steps if step.python_code),
            "".join(step.r_text for step in steps),
            "".join(step.python_text for step in steps),
            *pictures,
        )

    def _load(self, setup: tuple[str, ...]) -> None:
        if self._setup is None or setup[: len(self._setup)] != self._setup:
            self.session.run("rm(list = ls(all.names = TRUE))").unwrap()
            self.session.run("NULL", self.inputs).unwrap()
            self._setup = ()
        for line in setup[len(self._setup) :]:
            outcome = self.session.run(f"set.seed(1L)\n{line}", fetch=False)
            if outcome.error is not None:
                raise _Unprepared(f"R cannot run {line!r}: {outcome.error}")
            self._setup += (line,)

    @contextlib.contextmanager
    def _clean_state(self, case: Case) -> Iterator[None]:
        self.session.call(_BEGIN, case.code).unwrap()
        r.set_seed(1, sample_kind="default")
        try:
            with isolated():
                yield
        finally:
            self.session.call(_END).unwrap()

    def _step(self, index: int, name: str) -> _Step:
        if name not in FUNCTIONS:
            _prepared(self.session.call(_EVALUATE, index))
            return _Step(IDENTICAL)
        entry = FUNCTIONS[name]
        work, spelled = self._python_call(index, entry)
        theirs = self.session.call(_EVALUATE, index)
        if _NO_PACKAGE.search(theirs.error or ""):
            _prepared(theirs)
        ours = run_python(work)
        python_code = f"r.{entry.python_name or entry.function.__name__}({', '.join(spelled)})"
        results = _verdicts(name, work, ours, theirs)
        r_text = python_text = ""
        if theirs.error is None and theirs.visible and entry.invisible is not True:
            printed = self.session.call(_PRINT)
            r_text, python_text = printed.output, printed_text(theirs.value)
            if printed.error is None:
                results.append(compare_text(python_text, r_text, "pyimpl's print of R's value"))
            if combine(results) is not IDENTICAL:
                python_text = "" if ours.error is not None else printed_text(ours.value)
        texts = transcript(theirs, r_text), transcript(ours, python_text)
        return _Step(combine(results), python_code, *texts, failed=theirs.error is not None)

    def _whole_steps(self, case: Case) -> list[_Step]:
        # The case changes R's workspace, so the next one must load its own.
        self._setup = None
        started = run_python(
            lambda: whole_statements.start_workspace(case.setup, self.inputs or {})
        )
        if started.error is not None:
            raise _Unprepared(f"pyimpl cannot prepare the case: {started.error}")
        statements = parse_program(case.code).statements
        return [self._whole_step(index, node) for index, node in enumerate(statements, start=1)]

    def _whole_step(self, index: int, statement: Node) -> _Step:
        theirs = self.session.call(_EVALUATE, index, True)
        if _NO_PACKAGE.search(theirs.error or ""):
            _prepared(theirs)
        ours = whole_statements.run_statement(statement)
        results = [compare_effects(ours, theirs)]
        r_text = python_text = ""
        if ours.error is None and theirs.error is None:
            values = map(whole_statements.by_kind, (ours.value, theirs.value))
            results.append(judge(next(values), next(values), Tolerance()))
            if ours.visible != theirs.visible:
                side = "Python" if ours.visible else "R"
                results.append(different("visibility", f"only {side} prints statement {index}"))
            elif theirs.visible and whole_statements.is_printable(theirs.value):
                r_text = self.session.call(_PRINT).output
                python_text = whole_statements.console_text(ours.value)
                results.append(compare_text(python_text, r_text, "printed value"))
        texts = transcript(theirs, r_text), transcript(ours, python_text)
        python_code = f"r.eval(r.quote({deparse(statement)!r}))"
        return _Step(combine(results), python_code, *texts, failed=theirs.error is not None)

    def _python_call(self, index: int, entry: Entry) -> tuple[partial[Any], list[str]]:
        """A statement's outermost call on the arguments that R made, and those as source."""
        names, symbols, values, call = _prepared(self.session.call(_ARGUMENTS, index)).data
        given = list(zip(names.data, zip(symbols.data, values.data, strict=True), strict=True))
        positional, keywords = bind(entry.function, given)
        if entry.with_role(NamedByCode):
            positional = [(label or Code(pair[0] or ""), pair) for label, pair in positional]
        args = [self._argument(*pair, name=label) for label, pair in positional]
        kwargs = {label: self._argument(*pair) for label, pair in keywords.items()}
        if keeping := entry.with_role(CallText):
            kwargs[keeping] = Language("language", matched_call(entry, node_of(call)))
        spelled = [_spell_positional(label, _spell(*pair)) for label, pair in positional]
        spelled += [f"{label}={_spell(*pair)}" for label, pair in keywords.items()]
        return partial(entry.function, *args, **kwargs), spelled

    def _argument(self, symbol: str | None, value: Value, name: str = "") -> object:
        if name:
            return r.named(name, value)
        if symbol == "":
            return MISSING
        if isinstance(value, Opaque) and value.typeof in ("closure", "builtin", "special"):
            return FUNCTIONS[symbol].function if symbol in FUNCTIONS else self._calling_r(value)
        if isinstance(value, Opaque) and value.inherits("formula"):
            return read_formula(value, columns_of(self.session.call(_VARIABLES, value).unwrap()))
        return value

    def _calling_r(self, function: Opaque) -> Callable[..., Value]:
        def call(*args: Any, **kwargs: Any) -> Value:
            source = "function(f, a, k) do.call(f, c(a, k))"
            return self.session.call(source, function, r.list(*args), kwargs or NULL).unwrap()

        return call


class _Unprepared(CannotRun):
    """R failed before the call that is to be judged."""


def _runs_whole(case: Case) -> bool:
    return case.group == whole_statements.FAMILY


def _prepared(outcome: Outcome) -> Value:
    if outcome.error is not None:
        raise _Unprepared(f"R cannot prepare the case: {outcome.error}")
    return outcome.value


def _verdicts(name: str, work: partial[Any], ours: Outcome, theirs: Outcome) -> list[Result]:
    results = [compare_effects(ours, theirs)]
    if ours.error is None and theirs.error is None:
        bound = inspect.signature(work.func).bind(*work.args, **work.keywords).arguments
        if not (draws(name) and ours.value.is_null):
            results.append(judge_call(name, bound, ours.value, theirs.value))
    return results


def _spell_positional(label: str, source: str) -> str:
    if isinstance(label, Code):
        return f"*r.written(**{{{label!r}: {source}}})"
    return f"r.named({label!r}, {source})" if label else source


def _spell(symbol: str | None, value: Value) -> str:
    """An argument as Python source. One that R gave by name keeps the name."""
    if symbol is not None and symbol not in ("T", "F", "pi"):
        return symbol.replace(".", "_") or "r.MISSING"
    return python_source(value) if _size(value) <= _SHOWN_IN_FULL else "..."


def _size(x: Value) -> int:
    return sum(map(_size, x.data)) if x.type == "list" else len(x)
