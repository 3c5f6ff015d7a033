"""The tables and arrays of other libraries, as pandas and numpy objects with their labels.

None of those libraries is imported here: whoever holds such an object has imported it already.
"""

import sys
from typing import Any

import pandas as pd

from pyimpl.values.conditions import Unsupported
from pyimpl.values.na import Array

MOST_DENSE_CELLS = 2**31 - 1


def _is_instance(x: object, module: str, *names: str) -> bool:
    library = sys.modules.get(module)
    return library is not None and isinstance(x, tuple(getattr(library, name) for name in names))


def is_labelled_array(x: object) -> bool:
    return _is_instance(x, "xarray", "DataArray")


def axis_indexes(x: Any) -> "list[pd.Index[Any] | None]":
    """For each dimension of an xarray, its coordinates if it has them."""
    return [x.indexes.get(dimension) for dimension in x.dims]


def dense(x: Any) -> Array | None:
    """The cells of a sparse array of scipy's."""
    if not _is_instance(x, "scipy.sparse", "sparray", "spmatrix"):
        return None
    if x.shape[0] * x.shape[-1] ** (x.ndim - 1) > MOST_DENSE_CELLS:
        size = " x ".join(map(str, x.shape))
        raise Unsupported(
            f"a sparse {size} array: as a matrix it would pass {MOST_DENSE_CELLS:,} cells"
        )
    cells: Array = x.toarray()
    return cells


def as_pandas(x: Any) -> "pd.DataFrame | pd.Series[Any] | None":
    """A data frame or column of any library that narwhals knows."""
    import narwhals.stable.v2 as narwhals

    if _is_instance(x, "pyarrow", "Array"):
        x = sys.modules["pyarrow"].chunked_array([x])
    elif _is_instance(x, "pyarrow", "RecordBatch"):
        x = sys.modules["pyarrow"].Table.from_batches([x])
    table = narwhals.from_native(x, pass_through=True, allow_series=True)
    if isinstance(table, narwhals.LazyFrame):
        raise Unsupported(f"a lazy {type(x).__name__}; collect it first")
    if isinstance(table, narwhals.Series):
        return _column(table)
    if not isinstance(table, narwhals.DataFrame):
        return None
    columns = {name: _column(table[name]) for name in table.columns}
    return pd.DataFrame(columns, index=pd.RangeIndex(len(table)))


def _column(series: Any) -> "pd.Series[Any]":
    """By way of lists, since a library's own `to_pandas` may need Arrow."""
    import narwhals.stable.v2 as narwhals

    dtype, kind = series.dtype, None
    if dtype.is_float() or (dtype.is_integer() and not series.null_count()):
        return pd.Series(series.to_numpy())
    items = series.to_list()
    if dtype == narwhals.Enum:
        return pd.Series(pd.Categorical(items, dtype.categories))
    if dtype == narwhals.Categorical:
        # polars shares one list of categories among all its columns, so that list says nothing.
        if series.implementation.is_polars():
            return pd.Series(pd.Categorical(items))
        levels = series.cat.get_categories().to_list()
        return pd.Series(pd.Categorical(items, levels, narwhals.is_ordered_categorical(series)))
    if dtype.is_integer():
        kind = "UInt64" if dtype == narwhals.UInt64 else "Int64"
    elif dtype in (narwhals.Boolean, narwhals.String):
        kind = "boolean" if dtype == narwhals.Boolean else "string"
    column: pd.Series[Any] = pd.Series(items, dtype=kind or object)
    return column
