"""What the `apply` family would get from many calls of a common function, found in one step.

None means that the calls must be made. Anything that could warn or be missing takes that way.
"""

from collections.abc import Callable

import numpy as np

from pyimpl.base.vectors.mathematics import KERNELS
from pyimpl.kernels.products import all_finite
from pyimpl.kernels.sums import column_sums, refined_means
from pyimpl.runtime.registry import FUNCTIONS
from pyimpl.values.coerce import coerce
from pyimpl.values.na import Array
from pyimpl.values.value import Value

_FEW, _LONG = 50, 1000
_OF_ALL_COLUMNS: dict[str, Callable[[Array], Array]] = {
    "sum": column_sums,
    "mean": refined_means,
    "min": lambda cells: cells.min(axis=0),
    "max": lambda cells: cells.max(axis=0),
}


def _kernel(
    function: object, kernels: dict[str, Callable[[Array], Array]]
) -> Callable[[Array], Array] | None:
    known = (name for name in kernels if name in FUNCTIONS)
    return next((kernels[name] for name in known if FUNCTIONS[name].function is function), None)


def of_columns(function: object, cells: Array) -> Array | None:
    """One double for each column."""
    reduce = _kernel(function, _OF_ALL_COLUMNS)
    if reduce is None or cells.dtype != np.float64 or not len(cells) or not all_finite(cells):
        return None
    return reduce(cells)


def of_elements(function: object, x: Value) -> Array | None:
    """One double for each element of a vector or list."""
    if len(x) < _FEW or "class" in x.attrs:
        return None
    if x.type in ("integer", "double") and (kernel := _kernel(function, KERNELS)):
        with np.errstate(all="ignore"):
            found = kernel(coerce(x, "double").data)
        return None if np.isnan(found).any() else found
    if x.type != "list" or _kernel(function, _OF_ALL_COLUMNS) is None:
        return None
    parts = [part.data for part in x.data.tolist() if part.type == "double" and not part.attrs]
    if len(parts) < len(x):
        return None
    lengths = np.fromiter(map(len, parts), np.intp, len(parts))
    # Long parts cost little in calls, and joining them would copy them all.
    if lengths.mean() > _LONG:
        return None
    joined, starts, found = np.concatenate(parts), lengths.cumsum() - lengths, np.empty(len(x))
    for length in np.unique(lengths).tolist():
        alike = np.flatnonzero(lengths == length)
        reduced = of_columns(function, joined[starts[alike, None] + np.arange(length)].T)
        if reduced is None:
            return None
        found[alike] = reduced
    return found
