"""`scale`."""

import numpy as np
from numpy.typing import ArrayLike

from pyimpl.base.as_matrix import as_matrix
from pyimpl.kernels.sums import column_means, column_sums
from pyimpl.values import build
from pyimpl.values.arguments import condition, r_function
from pyimpl.values.arithmetic import arithmetic
from pyimpl.values.coerce import coerce
from pyimpl.values.conditions import RError
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.na import Array
from pyimpl.values.structure import axis_labels, is_numeric, shaped
from pyimpl.values.value import Value


def non_numeric_note(x: Value) -> str | None:
    """Which columns of a data frame are not numbers; R's messages do not say."""
    if not x.inherits("data.frame"):
        return None
    pairs = zip(x.attrs["names"].data, x.data, strict=True)
    names = [repr(name) for name, c in pairs if not is_numeric(c) and c.type != "logical"]
    return f"Not numeric: column {', '.join(names)}." if names else None


def column_note(matrix: Value, flagged: ArrayLike, problem: str) -> str:
    """A sentence that names the flagged columns."""
    labels = axis_labels(matrix, 1)
    at = np.flatnonzero(flagged)
    names = [str(j + 1) if labels is None else repr(labels.data[j]) for j in at[:10]]
    return f"{problem}: column {', '.join(names)}{' and more' * (len(at) > 10)}."


def floating(matrix: Value) -> Array:
    """A numeric matrix as a double or complex ndarray."""
    return shaped(matrix if matrix.type == "complex" else coerce(matrix, "double"))


@r_function("scale")
def scale(x: Input, center: Input = True, scale: Input = True) -> Value:
    """Centre each column on its mean, then divide it by its root mean square.

    NA is skipped, and the divisor is n - 1. `center` and `scale` may give one number a column.

    >>> print(scale([1, 2, 6]).r[:, 1])
    [1] -0.7559289 -0.3779645  1.1338934
    """
    table = as_value(x)
    matrix = as_matrix(table)
    used = {}
    for name, given, symbol in (("center", center, "-"), ("scale", scale, "/")):
        amounts = _amounts(name, given, matrix, table)
        if amounts is not None:
            matrix = _swept(matrix, symbol, amounts)
            used[f"scaled:{name}"] = amounts if is_numeric(amounts) else None
    return matrix.with_attrs(used)


def _amounts(name: str, given: Input, matrix: Value, table: Value) -> Value | None:
    """What to subtract from each column, or to divide it by."""
    value = None if isinstance(given, bool) else as_value(given)
    if value is not None and value.type != "logical":
        value = value if is_numeric(value) else Value("double", coerce(value, "double").data)
        if len(value) != shaped(matrix).shape[1]:
            note = f"It has {len(value)} elements for {shaped(matrix).shape[1]} columns."
            raise RError(f"length of '{name}' must equal the number of columns of 'x'", note)
        return value
    if not condition(given):
        return None
    if matrix.type in ("character", "list"):
        centring = "'x' must be numeric or complex"
        message = centring if name == "center" else "non-numeric argument to binary operator"
        raise RError(message, non_numeric_note(table))
    cells = floating(matrix)
    found = column_means(cells, True) if name == "center" else _root_mean_squares(cells)
    amounts = build.vector("complex" if matrix.type == "complex" else "double", found)
    return amounts.with_attrs({"names": axis_labels(matrix, 1)})


def _root_mean_squares(cells: Array) -> Array:
    with np.errstate(all="ignore"):
        squares = cells * cells
        sums, degrees = column_sums(squares), max(len(cells) - 1, 1)
        if np.isnan(sums).any():
            known = ~np.isnan(cells)
            sums = column_sums(np.where(known, squares, 0))
            degrees = np.maximum(known.sum(axis=0) - 1, 1)
        roots: Array = np.sqrt(sums / degrees)
    return roots


def _swept(matrix: Value, symbol: str, amounts: Value) -> Value:
    if matrix.type == amounts.type == "double":
        with np.errstate(all="ignore"):
            cells = (np.subtract if symbol == "-" else np.divide)(shaped(matrix), amounts.data)
        return Value("double", cells.ravel(order="F"), matrix.attrs)
    spread = Value(amounts.type, np.repeat(amounts.data, len(shaped(matrix))))
    return arithmetic(symbol, matrix, spread)
