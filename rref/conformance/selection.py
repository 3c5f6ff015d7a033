"""Choosing cases by name and running them."""

import difflib
from collections.abc import Callable, Sequence

from pyimpl.values.names import python_name
from rref.conformance.catalogue import load_cases
from rref.conformance.runner import CaseRunner
from rref.conformance.workloads import WORKLOADS
from rref.errors import CannotRun
from rref.report.judgement import Judgement
from rref.session import Session


def run_cases(
    session: Session, names: Sequence[str] = (), progress: Callable[[int, int], None] | None = None
) -> list[Judgement]:
    """Judge the cases of these functions, case files or workloads, or all of them.

    `progress` is told how many cases are done, and how many there are.
    """
    runner = CaseRunner(session)
    cases = load_cases()
    called = runner.functions_called(cases)
    tags = [{c.family, f[-1], python_name(f[-1])} for c, f in zip(cases, called, strict=True)]
    known = sorted(set(WORKLOADS).union(*tags))
    for name in names:
        if name not in known:
            near = difflib.get_close_matches(name, known)
            hint = f"; did you mean {' or '.join(near)}?" if near else ""
            raise CannotRun(f"there are no cases for {name!r}{hint}")
    chosen = [
        (case, functions)
        for case, functions, tagged in zip(cases, called, tags, strict=True)
        if not names or not tagged.isdisjoint(names)
    ]
    judgements = [work(session) for name, work in WORKLOADS.items() if not names or name in names]
    total = len(judgements) + len(chosen)
    if progress is not None:
        progress(0, total)
    for case, functions in chosen:
        judgements.append(runner.run(case, functions))
        if progress is not None:
            progress(len(judgements), total)
    return judgements
