"""Deciding that a table is large enough for the blocked kernels, and reading it where it lies."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from pyimpl.kernels.dask_rows import DaskRows
from pyimpl.kernels.rows import Rows, Source, Transform
from pyimpl.values import build
from pyimpl.values.coerce import coerce
from pyimpl.values.conditions import RError, Unsupported
from pyimpl.values.from_python import Input
from pyimpl.values.labels import counts_from_zero, names_from_index
from pyimpl.values.lazy import Lazy, is_dask
from pyimpl.values.na import Array
from pyimpl.values.options import OPTIONS
from pyimpl.values.structure import (
    axis_labels,
    is_numeric,
    matrix_row_labels,
    row_count,
    shaped,
)
from pyimpl.values.value import Value

# Up to this many numbers, a table gets R's arithmetic bit for bit.
LARGEST_EXACT = 250_000


@dataclass(frozen=True)
class LargeTable:
    """In a table `from_python`, NaN stands for NA. `attrs` are those of an R matrix."""

    source: Source
    row_labels: Value | None = None
    column_labels: Value | None = None
    from_python: bool = True
    attrs: dict[str, Value] | None = None

    @property
    def is_lazy(self) -> bool:
        return isinstance(self.source, DaskRows)

    def transformed(
        self, transform: Transform, center: Array, width: int, column_labels: Value | None
    ) -> Value:
        """A matrix with this table's rows. That of a Dask table is lazy."""
        cells = self.source.transformed(transform, center, width)
        if not self.is_lazy:
            return build.from_array(cells, self.row_labels, column_labels)
        if hasattr(cells, "columns") and column_labels is not None:
            cells.columns = column_labels.data.tolist()
        return Lazy(cells)

    def refuse_if_lazy(self, what: str) -> None:
        """The other kernels need the whole table in memory."""
        if self.is_lazy:
            raise Unsupported(f"{what} on a Dask table; compute() it first")


def large_table(x: Input) -> LargeTable | None:
    """`x` uncopied, if it is a table of real numbers that is large or is in Dask."""
    if isinstance(x, np.ndarray):
        usable = x.ndim == 2 and x.dtype.kind in "fiu" and not isinstance(x, np.ma.MaskedArray)
        return LargeTable(Rows(x)) if usable and _is_large(x.size) else None
    if isinstance(x, pd.DataFrame):
        return _of_pandas(x) if _is_large(len(x.index) * len(x.columns)) else None
    if isinstance(x, Lazy):
        return _of_dask(x.collection)
    if isinstance(x, Value):
        return _of_value(x)
    return _of_dask(x) if is_dask(x) else None


def _is_large(cells: int) -> bool:
    return cells > LARGEST_EXACT and not OPTIONS.exact


def _not_numbers(table: Any) -> list[str]:
    return [repr(name) for name, dtype in table.dtypes.items() if dtype.kind not in "fiu"]


def _of_pandas(x: pd.DataFrame) -> LargeTable | None:
    if any(dtype.kind not in "fiu" for dtype in set(x.dtypes.tolist())):
        return None
    rows = None if counts_from_zero(x.index) else names_from_index(x.index)
    return LargeTable(Rows(_frame_cells(x)), rows, names_from_index(x.columns))


def _frame_cells(x: pd.DataFrame) -> Any:
    """A view where pandas holds the frame in one array, and else its columns."""
    if np.may_share_memory(x.iloc[:1].to_numpy(), x.iloc[:1, 0].to_numpy()):
        return x.to_numpy()
    return [
        column.to_numpy()
        if isinstance(column.dtype, np.dtype)
        else column.to_numpy(float, na_value=np.nan)
        for _, column in x.items()
    ]


def _of_value(x: Value) -> LargeTable | None:
    if x.type != "list":
        if not (_is_large(len(x)) and is_numeric(x) and len(x.dim or ()) == 2):
            return None
        rows = Rows(shaped(coerce(x, "double")))
        return LargeTable(rows, axis_labels(x, 0), axis_labels(x, 1), False, x.attrs)
    if not (x.inherits("data.frame") and _is_large(row_count(x) * len(x))):
        return None
    if not all(is_numeric(column) and not column.attrs for column in x.data):
        return None
    labels = matrix_row_labels(x)
    return LargeTable(
        Rows([coerce(c, "double").data for c in x.data]), labels, x.attrs["names"], False
    )


def _of_dask(x: Any) -> LargeTable:
    if OPTIONS.exact:
        raise Unsupported("exact arithmetic on a Dask table; compute() it first")
    is_frame = hasattr(x, "columns")
    others = _not_numbers(x) if is_frame else [] if x.dtype.kind in "fiu" else [str(x.dtype)]
    if others:
        raise RError("'x' must be numeric", f"Not real numbers: {', '.join(others)}.")
    return LargeTable(DaskRows(x), None, names_from_index(x.columns) if is_frame else None)
