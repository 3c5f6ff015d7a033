"""Distances and their principal coordinates."""

from typing import Any

from benchmarks.inputs import normal
from benchmarks.row import Row


def _coordinates(ns: Any, x: Any) -> object:
    """Their signs belong to the build of LAPACK, so both sides square them."""
    return ns.cmdscale(ns.dist(x), k=2) ** 2


ROWS = [Row("cmdscale", normal(2000, 20), "cmdscale(dist(x), k = 2)^2", _coordinates, atol=1e-11)]
