"""The state behind `options()`."""

from dataclasses import dataclass


@dataclass
class Options:
    digits: int = 7
    width: int = 80
    scipen: int = 0
    max_print: int = 99999


OPTIONS = Options()
