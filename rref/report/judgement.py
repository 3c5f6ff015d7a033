"""One row of a report."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, TypeAlias

from rref.comparison.result import Result

UNSUPPORTED, NOT_RUN, NOT_EXERCISED = "unsupported", "not run", "not exercised"
NO_PARTNER, NOT_JUDGED = "no partner", "not judged"
DROPPED, IGNORED, R_DIFFERS, NO_RESULT = "dropped", "ignored", "R differs", "no result"
Standing: TypeAlias = Literal["agrees", "differs", "left", "aside"]
# What is left was not compared and should be. What is aside says nothing for or against Python.
_LEFT = (UNSUPPORTED, NOT_RUN, NOT_EXERCISED, NO_PARTNER, NOT_JUDGED)
_ASIDE = (DROPPED, IGNORED, R_DIFFERS, NO_RESULT)


@dataclass(frozen=True)
class Judgement:
    """One piece of work done by R and by Python. `name` is what the report groups it under."""

    name: str
    result: Result
    r_code: str
    python_code: str
    r_text: str
    python_text: str
    # PNG files of what each side drew.
    r_picture: bytes | None = None
    python_picture: bytes | None = None
    # Shown in full near the top of the page, even when both sides agree.
    showcase: bool = False
    # A heading, such as a test's name or "line 12". Without one, the R code serves.
    title: str = ""
    # Shown and counted in place of the result's verdict, such as "unsupported".
    status: str = ""
    # Which R, where a report holds several.
    r_label: str = "R"
    # The wider group of a conformance case, such as "plots".
    family: str = ""

    @property
    def verdict(self) -> str:
        return self.status or self.result.verdict

    @property
    def standing(self) -> Standing:
        if self.status in (*_LEFT, *_ASIDE):
            return "left" if self.status in _LEFT else "aside"
        return "agrees" if self.result.ok else "differs"


def exit_status(judgements: Iterable[Judgement], stopped: bool = False, left: bool = False) -> int:
    """0 if all agrees, 1 for a difference, 2 if a script stopped, 3 if something is left."""
    standings = {judgement.standing for judgement in judgements}
    if "differs" in standings:
        return 1
    if stopped:
        return 2
    return 3 if left or "left" in standings or "agrees" not in standings else 0
