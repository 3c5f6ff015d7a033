"""Comparing two drawings."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from pyimpl.values import build
from pyimpl.values.na import Array
from rref.comparison.result import Difference, Result, combine, different
from rref.comparison.verdict import compare
from rref.drawing.model import Page, Primitive, merged

# R's PDF device writes hundredths of a point, and a rectangle's far corner is the sum of two.
_RESOLUTION = 0.011
_CANNOT_BE_JUDGED = "drew what cannot be judged"


def compare_pages(ours: Page, theirs: Page, where: str) -> Result:
    """Judge a page of Python's against R's. Whatever either reader left unread is a difference."""
    return combine(_results(ours, theirs, where))


def _results(ours: Page, theirs: Page, where: str) -> Iterator[Result]:
    for who, page in (("Python", ours), ("R", theirs)):
        yield from unjudged(who, page.unread, where)
    if theirs.unread:
        return
    yield from _primitives(where, ours.sheet, theirs.sheet, _RESOLUTION)
    # A panel with nothing in it leaves no trace.
    used = [[p for p in page.panels if p.marks or len(p.frame) > 1] for page in (ours, theirs)]
    if len(used[0]) != len(used[1]):
        yield unequal(f"{where}, panels", *([len(panels)] for panels in used))
        return
    for number, (actual, expected) in enumerate(zip(*used, strict=True), start=1):
        place = where if len(used[0]) == 1 else f"{where}, panel {number}"
        slack = _RESOLUTION + _grain(expected.frame[0])
        yield from _in_order(place, actual.marks, expected.marks, slack)
        for kind in dict.fromkeys(item.kind for item in (*expected.frame, *actual.frame)):
            python, r = ([i for i in p.frame if i.kind == kind] for p in (actual, expected))
            yield from _in_order(place, python, r, slack)


def _grain(window: Primitive) -> float:
    """How far rounding can move a place on the page. It counts only for a scale so short that
    neighbouring doubles lie visibly apart."""
    limits = np.array([window.positions["xlim"], window.positions["ylim"]])
    lengths = np.ptp(np.reshape(window.measures["region"], (2, 2)), axis=1)
    steps = np.spacing(np.abs(limits).max(axis=1)) / np.ptp(limits, axis=1)
    return float(4 * (steps * lengths).max())


def unjudged(who: str, unread: list[str], where: str = "plot") -> Iterator[Result]:
    for what in dict.fromkeys(unread):
        yield different(where, f"{who} {_CANNOT_BE_JUDGED}: {what}")


def is_only_unjudged(result: Result) -> bool:
    """Whether nothing was found to differ, and something could not be read."""
    return not result.ok and all(_CANNOT_BE_JUDGED in each.what for each in result.differences)


def _in_order(
    where: str, ours: list[Primitive], theirs: list[Primitive], slack: float
) -> Iterator[Result]:
    ours, theirs = merged(ours), merged(theirs)
    kinds = [[item.kind for item in items] for items in (ours, theirs)]
    if kinds[0] != kinds[1]:
        yield unequal(f"{where}, things drawn", *kinds)
        return
    for actual, expected in zip(ours, theirs, strict=True):
        yield from _primitives(f"{where}, {expected.kind}", actual, expected, slack)


def _primitives(
    where: str, actual: Primitive, expected: Primitive, slack: float
) -> Iterator[Result]:
    for name, positions in expected.positions.items():
        result = compare(build.double(actual.positions[name]), build.double(positions))
        found = (
            Difference(f"{where}, {name} {d.where}".strip(), d.what) for d in result.differences
        )
        if result.verdict != "identical":
            yield replace(result, differences=tuple(found))
    for name, measures in expected.measures.items():
        ours, theirs = np.asarray(actual.measures[name]), np.asarray(measures)
        if ours.shape != theirs.shape or not np.allclose(ours, theirs, 0, slack):
            yield unequal(f"{where}, {name}", *_apart(ours, theirs))
    for name, traits in expected.traits.items():
        if list(actual.traits[name]) != list(traits):
            yield unequal(f"{where}, {name}", actual.traits[name], traits)


def _apart(ours: Array, theirs: Array) -> tuple[list[Any], list[Any]]:
    """Both in hundredths, and equal wherever they agree."""
    if ours.shape == theirs.shape:
        ours = np.where(np.abs(ours - theirs) <= _RESOLUTION, theirs, ours)
    return ours.round(2).tolist(), theirs.round(2).tolist()


def unequal(where: str, ours: Sequence[Any], theirs: Sequence[Any]) -> Result:
    """Shows a few elements from the first that differs."""
    pairs = enumerate(zip(ours, theirs, strict=False))
    first = next((i for i, (a, b) in pairs if a != b), min(len(ours), len(theirs)))
    start = 0 if first < 6 else first
    python, r = (
        ", ".join(map(repr, items[start : start + 6])) or "nothing" for items in (ours, theirs)
    )
    place = f"{where}, from element {start + 1}" if start else where
    return different(place, f"Python has {python}; R has {r}")
