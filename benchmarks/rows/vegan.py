"""Constrained ordination."""

from typing import Any

import numpy as np

from benchmarks.row import Data, Row


def _community() -> dict[str, Any]:
    generator = np.random.default_rng(0)
    return {"x": generator.normal(size=(5000, 500)), "y": generator.normal(size=(5000, 10))}


def _eigenvalues(ns: Any, x: Any, y: Any) -> object:
    return ns.eigenvals(ns.rda(x, y))


ROWS = [
    Row(
        "rda",
        Data("5,000 x 500 on 10", _community),
        "vegan::eigenvals(vegan::rda(x, y))",
        _eigenvalues,
    )
]
