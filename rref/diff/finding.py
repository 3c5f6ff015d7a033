"""One thing that an R script has, set against what its port has."""

import functools
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Literal, TypeAlias

from pyimpl.values.value import Value
from rref.comparison.carried import reduce_to_carried
from rref.comparison.declared import VacuousFreedom
from rref.comparison.numbers import Offset, Tolerance
from rref.comparison.result import Result, different
from rref.comparison.verdict import explained, judge, judge_up_to
from rref.report.judgement import NOT_JUDGED, Judgement

Kind: TypeAlias = Literal["variable", "function", "printed", "file", "plots"]
# A result, and the status to show in its place if there is one.
Outcome: TypeAlias = tuple[Result, str]
_LONGEST_TEXT = 3000


@dataclass(frozen=True)
class Finding:
    """`names` are those by which `--ignore` knows it. It is `rounded` if it agrees only so."""

    kind: Kind
    names: tuple[str, ...]
    r_line: int
    python_line: int
    judgement: Judgement
    is_result: bool = True
    is_rounded: bool = False


def finding(
    kind: Kind,
    name: str,
    placed: Value,
    outcome: Outcome,
    python: tuple[int, str] = (0, ""),
    texts: tuple[str, str] = ("", ""),
) -> Finding:
    """`placed` is a part of R's run, with its line and code. `python` is the port's."""
    r_text, python_text = (text[:_LONGEST_TEXT] for text in texts)
    result, status = outcome
    code = placed["code"].data[0]
    row = Judgement(name, result, code, python[1], r_text, python_text, title=name, status=status)
    return Finding(kind, (name,), int(placed["line"]), python[0], row)


def left(status: str, *reasons: str) -> Outcome:
    return Result("different", notes=reasons), status


@dataclass(frozen=True)
class Judge:
    """The comparison that every result gets. `inputs` are R's variables, with their lines."""

    up_to: Sequence[str]
    inputs: Sequence[tuple[int, Value]]

    def reduced(self, ours: Value, theirs: Value, tolerance: Tolerance) -> Result:
        try:
            return judge_up_to(ours, theirs, tolerance, self.up_to)
        except VacuousFreedom as refusal:
            result = judge(ours, theirs, tolerance)
            return replace(result, notes=(*result.notes, f"judged with no freedom: {refusal}"))

    def __call__(
        self, actual: object, expected: Value, tolerance: Tolerance, line: int, explain: bool = True
    ) -> Outcome:
        try:
            ours, theirs = reduce_to_carried(actual, expected)
        except (TypeError, ValueError, NotImplementedError) as error:
            return left(NOT_JUDGED, f"Python's value cannot be compared: {error}")
        tolerance = replace(tolerance, offsets=self.offsets(line))
        result = self.reduced(ours, theirs, tolerance)
        return explained(
            result, ours, theirs, tolerance, self.earlier(line)
        ) if explain else result, ""

    def offsets(self, line: int) -> tuple[Offset, ...]:
        return tuple({offset for at, offset in self._offsets if at < line})

    @functools.cached_property
    def _offsets(self) -> list[tuple[int, Offset]]:
        return [
            (at, each)
            for at, value in self.inputs
            for each in Tolerance().following([value]).offsets
        ]

    def earlier(self, line: int) -> Iterable[Value]:
        return [value for at, value in self.inputs if at < line]


def no_agreement(what: str) -> Outcome:
    return different("", what), ""


def python_only(
    kind: Kind, name: str, result: Result, python: tuple[int, str] = (0, ""), status: str = ""
) -> Finding:
    """For what the port does and R does not."""
    return Finding(
        kind,
        (name,),
        0,
        python[0],
        Judgement(name, result, "", python[1], "", "", title=name, status=status),
    )
