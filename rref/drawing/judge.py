"""Comparing two drawings."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from pyimpl.values import build
from rref.comparison.result import Difference, Result, combine, different
from rref.comparison.verdict import compare
from rref.drawing.model import Drawing, Primitive

# R's PDF device, from which the symbols are measured, writes hundredths of a point.
_RESOLUTION = 0.01


def compare_drawings(ours: Drawing, theirs: Drawing) -> Result:
    """Judge Python's drawing against R's. Whatever either reader left unread is a difference."""
    return combine(_results(ours, theirs))


def _results(ours: Drawing, theirs: Drawing) -> Iterator[Result]:
    for who, drawing in (("Python", ours), ("R", theirs)):
        for what in dict.fromkeys(drawing.unread):
            yield different("plot", f"{who} drew what cannot be judged: {what}")
    layouts = [[len(page) for page in drawing.pages] for drawing in (ours, theirs)]
    if layouts[0] != layouts[1]:
        yield _unequal("plot, panels on each page", *layouts)
        return
    for page, panels in enumerate(zip(ours.pages, theirs.pages, strict=True), start=1):
        for number, (actual, expected) in enumerate(zip(*panels, strict=True), start=1):
            where = "plot" if layouts[0] == [1] else f"page {page}, panel {number}"
            yield from _in_order(where, actual.marks, expected.marks)
            for kind in dict.fromkeys(item.kind for item in (*expected.frame, *actual.frame)):
                python, r = ([i for i in p.frame if i.kind == kind] for p in (actual, expected))
                yield from _in_order(where, python, r)


def _in_order(where: str, ours: list[Primitive], theirs: list[Primitive]) -> Iterator[Result]:
    kinds = [[item.kind for item in items] for items in (ours, theirs)]
    if kinds[0] != kinds[1]:
        yield _unequal(f"{where}, things drawn", *kinds)
        return
    for actual, expected in zip(ours, theirs, strict=True):
        yield from _primitives(f"{where}, {expected.kind}", actual, expected)


def _primitives(where: str, actual: Primitive, expected: Primitive) -> Iterator[Result]:
    for name, positions in expected.positions.items():
        result = compare(build.double(actual.positions[name]), build.double(positions))
        found = (
            Difference(f"{where}, {name} {d.where}".strip(), d.what) for d in result.differences
        )
        if result.verdict != "identical":
            yield replace(result, differences=tuple(found))
    for name, measures in expected.measures.items():
        ours, theirs = np.asarray(actual.measures[name]), np.asarray(measures)
        if ours.shape != theirs.shape or not np.allclose(ours, theirs, 1e-4, _RESOLUTION):
            yield _unequal(f"{where}, {name}", ours.round(2).tolist(), theirs.round(2).tolist())
    for name, traits in expected.traits.items():
        if list(actual.traits[name]) != list(traits):
            yield _unequal(f"{where}, {name}", actual.traits[name], traits)


def _unequal(where: str, ours: Sequence[Any], theirs: Sequence[Any]) -> Result:
    """Shows a few elements from the first that differs."""
    pairs = enumerate(zip(ours, theirs, strict=False))
    first = next((i for i, (a, b) in pairs if a != b), min(len(ours), len(theirs)))
    start = 0 if first < 6 else first
    python, r = (
        ", ".join(map(repr, items[start : start + 6])) or "nothing" for items in (ours, theirs)
    )
    place = f"{where}, from element {start + 1}" if start else where
    return different(place, f"Python has {python}; R has {r}")
