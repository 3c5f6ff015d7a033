"""The state behind `options()`."""

from dataclasses import dataclass


@dataclass
class Options:
    digits: int = 7
    width: int = 80
    scipen: int = 0
    max_print: int = 99999
    # pyimpl's own: R's order of arithmetic for large tables too.
    exact: bool = False


OPTIONS = Options()
