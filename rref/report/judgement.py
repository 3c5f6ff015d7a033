"""One row of a report."""

from dataclasses import dataclass

from rref.comparison.result import Result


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
