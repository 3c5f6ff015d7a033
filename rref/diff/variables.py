"""Pairing the final variables of the two scripts."""

import ast
import difflib
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from pyimpl.values.names import python_name
from pyimpl.values.value import Value
from rref.comparison.numbers import Tolerance
from rref.conformance.python_side import printed_text, run_python
from rref.diff.finding import Finding, Judge, Outcome, finding, left
from rref.diff.python_run import PythonRun
from rref.diff.r_run import noise_of
from rref.lockstep.comparable import comparable
from rref.report.judgement import NO_PARTNER

_MOST_CANDIDATES = 50


def partners(
    theirs: Mapping[str, Value], ours: Mapping[str, Any], names: Mapping[str, str]
) -> dict[str, str]:
    """Python's name for each of R's variables that has one: as given, the same, or as spelled."""
    twins = {name: names.get(name, name if name in ours else python_name(name)) for name in theirs}
    return {
        name: twin
        for name, twin in twins.items()
        if twin in ours and (twin == name or name in names or twin not in theirs)
    }


def judge_variables(
    theirs: Mapping[str, Value],
    results: set[str],
    run: PythonRun,
    twins: Mapping[str, str],
    judge: Judge,
) -> Iterator[Finding]:
    spare = {name: item for name, item in run.variables.items() if name not in twins.values()}
    for name, variable in theirs.items():
        is_result = name in results
        r_text = printed_text(variable["value"]) if is_result or name in twins else ""
        if name in twins:
            item, place = run.variables[twins[name]], run.places.get(twins[name])
            python = (place.lineno, ast.unparse(place)) if place else (0, twins[name])
            outcome = _judged(item, variable, judge)
            found = finding("variable", name, variable, outcome, python, (r_text, _shown(item)))
            yield replace(found, is_result=is_result)
        elif is_result:
            outcome = left(NO_PARTNER, _advice(name, variable, spare, judge))
            yield finding("variable", name, variable, outcome, texts=(r_text, ""))


def _shown(item: object) -> str:
    outcome = run_python(lambda: print(repr(item), end=""))
    return outcome.error or outcome.output


def _judged(item: object, variable: Value, judge: Judge) -> Outcome:
    expected = variable["value"]
    if isinstance(item, Value):
        item, expected = comparable(item), comparable(expected)
    return judge(item, expected, Tolerance(noise=noise_of(variable)), int(variable["line"]))


def _advice(name: str, variable: Value, spare: Mapping[str, Any], judge: Judge) -> str:
    """The likeliest partner has R's value, or else a like name, or else R's shape."""
    alike = []
    for other in list(spare)[::-1][:_MOST_CANDIDATES]:
        result, status = _judged(spare[other], variable, judge)
        if result.ok:
            return f"{other} has the same value: pair them with --map {name}={other}"
        alike += [other] * (not status and result.worst_error > 0)
    by_spelling = {other.lower(): other for other in spare}
    close = difflib.get_close_matches(python_name(name).lower(), by_spelling, 1)
    if likely := [*(by_spelling[each] for each in close), *alike]:
        return f"the likely partner is {likely[0]}: pair them with --map {name}={likely[0]}"
    return f"Python has no {python_name(name)}: pair it with --map, or give --ignore {name}"
