"""What a benchmark is. Each file in `rows/` lists some as `ROWS`."""

import importlib
import pkgutil
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from benchmarks import rows


@dataclass(frozen=True)
class Data:
    """Inputs by the names that the R code uses. They are made only if a chosen row needs them."""

    label: str
    make: Callable[[], Mapping[str, Any]]


@dataclass(frozen=True)
class Peer:
    """What a Python user would run instead, on the same inputs. Its answer is not R's."""

    label: str
    run: Callable[..., object]


@dataclass(frozen=True)
class Row:
    """One piece of work. `run` takes a namespace, `pyimpl` or `pyimpl.r`, and the inputs by name.

    `atol` is for results that hold sums which cancel: the rounding error of such a sum.
    """

    name: str
    data: Data
    r_code: str
    run: Callable[..., object]
    peer: Peer | None = None
    atol: float = 0.0


def all_rows() -> list[Row]:
    files = pkgutil.iter_modules(rows.__path__, f"{rows.__name__}.")
    return [row for file in files for row in importlib.import_module(file.name).ROWS]
