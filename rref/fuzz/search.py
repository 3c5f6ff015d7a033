"""Searching for a disagreement, and shrinking it to something to paste."""

import contextlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import hypothesis
from hypothesis import strategies as st

from pyimpl.language.literals import deparse_value
from pyimpl.values.from_python import as_value
from pyimpl.values.names import python_name
from pyimpl.values.value import Value
from rref.conformance.catalogue import Case
from rref.conformance.runner import CaseRunner
from rref.conformance.snippets import python_source
from rref.errors import CannotRun
from rref.fuzz.targets import Target, all_targets
from rref.report.judgement import Judgement
from rref.session import Session


@dataclass(frozen=True)
class Finding:
    """`disagreement` is the smallest one found, with code that stands alone."""

    examples: int
    disagreement: Judgement | None


class _Disagreement(Exception):
    pass


def targets_by_name(session: Session, names: Sequence[str]) -> dict[str, list[Target]]:
    """The targets of these functions, or of all, by R's name."""
    targets = all_targets()
    called = CaseRunner(session).functions_called([Case(target.code) for target in targets])
    found: dict[str, list[Target]] = {}
    for target, functions in zip(targets, called, strict=True):
        found.setdefault(functions[-1], []).append(target)
    spellings = {python_name(name): name for name in found} | {name: name for name in found}
    if unknown := [name for name in names if name not in spellings]:
        raise CannotRun(f"{unknown[0]!r} is not fuzzed; choose from {', '.join(sorted(found))}")
    return {spellings[name]: found[spellings[name]] for name in names} or found


def fuzz(session: Session, targets: list[Target], examples: int, seed: int) -> Finding:
    tried = 0
    smallest = None

    @hypothesis.seed(seed)
    @hypothesis.settings(
        max_examples=examples,
        database=None,
        deadline=None,
        phases=(hypothesis.Phase.generate, hypothesis.Phase.shrink),
        suppress_health_check=list(hypothesis.HealthCheck),
        report_multiple_bugs=False,
        verbosity=hypothesis.Verbosity.quiet,
    )
    @hypothesis.given(
        st.one_of([st.tuples(st.just(t.code), st.fixed_dictionaries(t.variables)) for t in targets])
    )
    def agrees(drawn: tuple[str, Mapping[str, object]]) -> None:
        nonlocal tried, smallest
        tried += smallest is None
        inputs = {variable: as_value(item) for variable, item in drawn[1].items()}
        judgement = CaseRunner(session, inputs).run(Case(drawn[0]))
        if not judgement.result.ok:
            smallest = _standing_alone(judgement, inputs)
            raise _Disagreement

    with contextlib.suppress(_Disagreement):
        agrees()
    return Finding(tried, smallest)


def _standing_alone(judgement: Judgement, inputs: Mapping[str, Value]) -> Judgement:
    """The R code is one line, and so a conformance case as it is."""
    in_r = [f"{name} <- {deparse_value(x, digits=17)}" for name, x in inputs.items()]
    in_python = [f"{name} = {python_source(x)}" for name, x in inputs.items()]
    return replace(
        judgement,
        r_code="; ".join([*in_r, judgement.r_code]),
        python_code="\n".join(["from pyimpl import r", *in_python, judgement.python_code]),
    )
