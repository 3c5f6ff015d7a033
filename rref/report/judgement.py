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
    # Shown in full near the top of the page, even when both sides agree.
    showcase: bool = False
    # A heading, such as a test's name or "line 12". Without one, the R code serves.
    title: str = ""
    # Shown and counted in place of the result's verdict, such as "unsupported". The result
    # still decides whether the judgement passes.
    status: str = ""
    # Which R, where a report holds several.
    r_label: str = "R"

    @property
    def verdict(self) -> str:
        return self.status or self.result.verdict
