"""Comparing all that R and Python did apart from the value."""

from rref.comparison.result import Result, combine, different
from rref.comparison.text import compare_text
from rref.session import Outcome


def compare_effects(ours: Outcome, theirs: Outcome) -> Result:
    """Errors, warnings and what was written, to the byte."""
    results = [
        compare_text(ours.output, theirs.output, "output"),
        compare_text(ours.messages, theirs.messages, "messages"),
    ]
    for where, python, r in (
        ("error", ours.error, theirs.error),
        ("warnings", "\n".join(ours.warnings) or None, "\n".join(theirs.warnings) or None),
    ):
        if python != r:
            results.append(different(where, f"\nPython: {python}\nR:      {r}"))
    return combine(results)


def transcript(outcome: Outcome, printed: str) -> str:
    """What a console would show."""
    ending = [f"Warning: {message}\n" for message in outcome.warnings]
    if outcome.error is not None:
        ending.append(f"Error: {outcome.error}\n")
    return "".join([outcome.messages, outcome.output, printed, *ending])
