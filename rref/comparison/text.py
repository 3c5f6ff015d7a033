"""Comparing printed text, to the byte."""

from itertools import zip_longest

from rref.comparison.result import IDENTICAL, Result, different


def compare_text(actual: str, expected: str, where: str) -> Result:
    pairs = zip_longest(actual.split("\n"), expected.split("\n"))
    for number, (ours, theirs) in enumerate(pairs, start=1):
        if ours != theirs:
            shown = ("(no such line)" if line is None else repr(line) for line in (ours, theirs))
            return different(
                where, "line {} differs\nPython: {}\nR:      {}".format(number, *shown)
            )
    return IDENTICAL
