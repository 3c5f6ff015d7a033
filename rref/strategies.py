"""Hypothesis strategies for matrices and data frames that hurt numerical code.

>>> from hypothesis import find
>>> find(matrices(kinds=["rank_deficient"], min_rows=2, min_columns=2), lambda x: True).shape
(2, 2)
"""

from collections.abc import Callable, Sequence

import numpy as np
import pandas as pd
from hypothesis import strategies as st

from pyimpl.values.na import Array

Shape = tuple[int, int]
Maker = Callable[[np.random.Generator, Shape], Array]

ODD_NAMES = (
    "a",
    "B",
    "x 1",
    "1a",
    "TN (mg/L)",
    "总氮",
    "é",
    "if",
    "NA",
    "a.b",
    "a_b",
    "`",
    '"',
    "\\",
    "",
)


def _with_spectrum(rng: np.random.Generator, shape: Shape, values: Array) -> Array:
    left, right = (np.linalg.qr(rng.normal(size=(n, min(shape))))[0] for n in shape)
    product: Array = (left * values) @ right.T
    return product


def _rank_deficient(rng: np.random.Generator, shape: Shape) -> Array:
    rank = int(rng.integers(0, max(min(shape), 1)))
    return rng.integers(-4, 5, (shape[0], rank)) @ rng.integers(-4, 5, (rank, shape[1])) * 1.0


def _sprinkled(*specials: float) -> Maker:
    def make(rng: np.random.Generator, shape: Shape) -> Array:
        cells = rng.normal(size=shape).round(2)
        hit = rng.random(shape) < 0.15
        hit.flat[: 0 if hit.any() else 1] = True
        return np.where(hit, rng.choice(specials, shape), cells)

    return make


_MAKERS: dict[str, Maker] = {
    "small_integers": lambda rng, shape: rng.integers(-3, 6, shape) * 1.0,
    "normal": lambda rng, shape: rng.normal(size=shape),
    "sparse": lambda rng, shape: (rng.random(shape) < 0.3) * 1.0,
    "rank_deficient": _rank_deficient,
    "ill_conditioned": lambda rng, shape: _with_spectrum(
        rng, shape, np.logspace(0, -rng.integers(4, 15), min(shape))
    ),
    "repeated_eigenvalues": lambda rng, shape: _with_spectrum(
        rng, shape, np.resize(np.repeat([3.0, 1.0], 2), min(shape))
    ),
    "large_offset": lambda rng, shape: rng.normal(size=shape) + 10.0 ** rng.integers(6, 10),
    "mixed_scales": lambda rng, shape: (
        rng.normal(size=shape) * 10.0 ** rng.integers(-8, 9, shape[1])
    ),
    "missing": _sprinkled(np.nan),
    "infinite": _sprinkled(np.inf, -np.inf),
}
KINDS = tuple(_MAKERS)
FINITE = KINDS[:-2]
_GENERATORS = st.integers(0, 2**32 - 1).map(np.random.default_rng)


def _kinds(kinds: Sequence[str]) -> st.SearchStrategy[str]:
    if unknown := set(kinds) - set(KINDS):
        raise ValueError(f"the kinds are {', '.join(KINDS)}, not {', '.join(sorted(unknown))}")
    return st.sampled_from(kinds)


@st.composite
def matrices(
    draw: st.DrawFn,
    *,
    min_rows: int = 0,
    max_rows: int = 12,
    min_columns: int = 1,
    max_columns: int = 6,
    kinds: Sequence[str] = KINDS,
) -> Array:
    """Float matrices of these `kinds`, with no or one row too. NaN stands for NA."""
    shape = draw(st.integers(min_rows, max_rows)), draw(st.integers(min_columns, max_columns))
    return _MAKERS[draw(_kinds(kinds))](draw(_GENERATORS), shape)


@st.composite
def square_matrices(
    draw: st.DrawFn,
    *,
    min_size: int = 1,
    max_size: int = 6,
    symmetric: bool = False,
    kinds: Sequence[str] = KINDS,
) -> Array:
    """Square matrices. With `symmetric`, the kinds that concern the spectrum hold for it."""
    size, kind = draw(st.integers(min_size, max_size)), draw(_kinds(kinds))
    cells = _MAKERS[kind](draw(_GENERATORS), (size, size))
    if not symmetric:
        return cells
    if kind in ("rank_deficient", "ill_conditioned", "repeated_eigenvalues"):
        left, values, _ = np.linalg.svd(cells)
        cells = (left * values) @ left.T
    return np.where(np.tri(size, dtype=np.bool_), cells, cells.T)


def names(count: int, unique: bool = False) -> st.SearchStrategy[list[str]]:
    """Labels with blanks, quotes, Chinese, R's reserved words, and repeats unless `unique`."""
    drawn = st.lists(st.sampled_from(ODD_NAMES), min_size=count, max_size=count)
    return drawn.map(lambda found: [f"{n}{i}" for i, n in enumerate(found)]) if unique else drawn


@st.composite
def frames(draw: st.DrawFn, cells: st.SearchStrategy[Array] | None = None) -> pd.DataFrame:
    """Data frames of numbers with odd names, made from `cells` or else from `matrices()`."""
    matrix = draw(matrices() if cells is None else cells)
    index = draw(st.none() | names(len(matrix), unique=True))
    return pd.DataFrame(matrix, index=index, columns=draw(names(matrix.shape[1])))
