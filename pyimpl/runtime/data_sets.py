"""The data sets that come with pyimpl."""

import functools
import json
from importlib import resources
from importlib.resources.abc import Traversable

import pandas as pd

from pyimpl.language.plain_data import from_plain_data
from pyimpl.values.arguments import text
from pyimpl.values.from_python import as_value
from pyimpl.values.value import Value


@functools.cache
def _files() -> dict[str, Traversable]:
    return {
        stem: file
        for file in resources.files("pyimpl.datasets").iterdir()
        for stem, _, suffix in [file.name.rpartition(".")]
        if suffix in ("json", "csv")
    }


@functools.cache
def data_set_names() -> frozenset[str]:
    """Those that R has too."""
    return frozenset(name for name, file in _files().items() if file.name.endswith(".json"))


def data(name: str | Value) -> Value:
    """A data set by its name in R, such as "swiss", or the synthetic "water_quality"."""
    name, files = text(name, "name"), _files()
    if name not in files:
        raise ValueError(f"there is no data set {name!r}; there are {', '.join(sorted(files))}")
    return _read(name).copy()


@functools.cache
def _read(name: str) -> Value:
    file = _files()[name]
    with file.open("rb") as stream:
        if file.name.endswith(".csv"):
            return as_value(pd.read_csv(stream, index_col=0, dtype=object).astype(float))
        return from_plain_data(json.load(stream))
