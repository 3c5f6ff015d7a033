"""Reading a file, and drawing random numbers."""

import atexit
import csv
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from benchmarks.row import Data, Peer, Row

_BYTES = 100_000_000


def _csv_file() -> dict[str, Any]:
    """Synthetic: eight columns of measurements, one of counts and one of quoted labels."""
    generator, rows = np.random.default_rng(0), 50_000
    table = pd.DataFrame(generator.normal(size=(rows, 8)).round(6)).add_prefix("x")
    table["count"] = generator.integers(1000, size=rows)
    table["site"] = [f"site {number}" for number in generator.integers(200, size=rows)]
    header, body = table.to_csv(index=False, quoting=csv.QUOTE_NONNUMERIC).split("\n", 1)
    with tempfile.NamedTemporaryFile("w", suffix=".csv", delete=False) as file:
        atexit.register(Path(file.name).unlink)
        file.write(f"{header}\n{body * round(_BYTES / len(body))}")
    return {"path": file.name}


def _draws(ns: Any) -> object:
    ns.set_seed(1)
    return ns.rnorm(1e7)


ROWS = [
    Row(
        "read_csv",
        Data("100 MB", _csv_file),
        "read.csv(path)",
        lambda ns, path: ns.read_csv(path),
        Peer("pd.read_csv", lambda path: pd.read_csv(path)),
    ),
    Row("rnorm", Data("10,000,000", dict), "set.seed(1); rnorm(1e7)", _draws),
]
