"""Looking for a program whose port does not do what R does."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from pyimpl.values.conditions import RError
from rref.fuzz.programs.grammar import program
from rref.fuzz.programs.shrinking import shrunk
from rref.fuzz.programs.trial import Bench, Trial, Verdict, bench
from rref.session import Session


@dataclass(frozen=True)
class Finding:
    """`runs` counts the verdicts of all programs on all inputs."""

    programs: int
    runs: Counter[Verdict]
    difference: Trial | None = None


def _kind(trial: Trial) -> list[str]:
    """The start of each side's error, so that shrinking does not drift to another fault."""
    return [text.partition("Error: ")[2][:12] for text in (trial.r_text, trial.python_text)]


def smallest(trials: Bench, found: Trial) -> Trial:
    def still_differs(code: str) -> bool:
        try:
            other = trials.trial(code)
        except (RError, SyntaxError):
            return False
        return other.differs and _kind(other) == _kind(found)

    return trials.trial(shrunk(found.r_code, still_differs))


def fuzz_translator(session: Session, seeds: Iterable[int | str]) -> Finding:
    """It stops at the first difference."""
    runs: Counter[Verdict] = Counter()
    count = 0
    with bench(session) as trials:
        for count, seed in enumerate(seeds, start=1):
            found = trials.trial(program(seed))
            runs.update(found.verdicts)
            if found.differs:
                return Finding(count, runs, smallest(trials, found))
    return Finding(count, runs)
