"""What a comparison found."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, TypeAlias

Verdict: TypeAlias = Literal["identical", "close", "equivalent", "different"]
VERDICTS: tuple[Verdict, ...] = ("identical", "close", "equivalent", "different")


@dataclass(frozen=True)
class Difference:
    """One disagreement. `where` is the R expression that picks the place out of the result."""

    where: str
    what: str

    def __str__(self) -> str:
        return f"{self.where}: {self.what}" if self.where else self.what


@dataclass(frozen=True)
class Result:
    """A verdict with its reasons. `worst_error` is the largest relative error of any number."""

    verdict: Verdict
    worst_error: float = 0.0
    differences: tuple[Difference, ...] = ()
    notes: tuple[str, ...] = ()

    @property
    def ok(self) -> bool:
        return self.verdict != "different"

    def __bool__(self) -> bool:
        # So that `assert compare(a, b)` can fail.
        return self.ok

    def __str__(self) -> str:
        head: str = self.verdict
        if self.ok and self.worst_error:
            head += f" (worst relative error {self.worst_error:.2g})"
        details = (str(line).replace("\n", "\n    ") for line in (*self.differences, *self.notes))
        return "\n  ".join([head, *details])


IDENTICAL = Result("identical")


def different(where: str, what: str) -> Result:
    return Result("different", differences=(Difference(where, what),))


def combine(results: Iterable[Result]) -> Result:
    """The worst of the verdicts, with all their reasons."""
    parts = [result for result in results if result is not IDENTICAL]
    if len(parts) <= 1:
        return parts[0] if parts else IDENTICAL
    return Result(
        max((part.verdict for part in parts), key=VERDICTS.index),
        max(part.worst_error for part in parts),
        tuple(difference for part in parts for difference in part.differences),
        tuple(dict.fromkeys(note for part in parts for note in part.notes)),
    )
