"""The inputs that rows share. All but swiss are synthetic."""

from typing import Any

import numpy as np
import pandas as pd

import pyimpl
from benchmarks.row import Data

LAYOUTS = ("C", "F", "frame")


def laid_out(given: Any, layout: str) -> Any:
    """A two-dimensional array in C or Fortran order or as a DataFrame; anything else as it is."""
    if not isinstance(given, np.ndarray) or given.ndim != 2:
        return given
    if layout == "frame":
        return pd.DataFrame(given, columns=[f"V{j + 1}" for j in range(given.shape[1])])
    return np.asfortranarray(given) if layout == "F" else np.ascontiguousarray(given)


def normal(rows: int, columns: int) -> Data:
    """`x`: independent standard normal draws."""
    return Data(f"{rows:,} x {columns:,}", lambda: {"x": _draws(rows, columns)})


def covariance(order: int) -> Data:
    """`x`: a symmetric matrix that is positive definite and well conditioned."""
    return Data(f"{order:,} x {order:,}", lambda: {"x": np.cov(_draws(order, 2 * order))})


def _draws(rows: int, columns: int) -> Any:
    return np.random.default_rng(0).normal(size=(rows, columns))


SWISS = Data("swiss", lambda: {"x": pyimpl.data("swiss")})
SWISS_MATRIX = Data("swiss, as a matrix", lambda: {"x": pyimpl.data("swiss").to_numpy(float)})
SWISS_COVARIANCE = Data("cov(swiss)", lambda: {"x": pyimpl.cov(pyimpl.data("swiss")).to_numpy()})
TALL = normal(200_000, 100)
SQUARE = normal(1000, 1000)
