"""The state behind `options()`."""

from dataclasses import dataclass


@dataclass
class Options:
    digits: int = 7
    width: int = 80
    scipen: int = 0
    max_print: int = 99999
    warn: int = 0
    # pyimpl's own: R's order of arithmetic for large tables too.
    exact: bool = False

    @property
    def short_digits(self) -> int:
        """What R's summaries and fits are printed to by default."""
        return max(3, self.digits - 3)


OPTIONS = Options()
