"""`scale`."""

import functools
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from pyimpl.base.linalg.large_table import LargeTable, large_table
from pyimpl.base.vectors.as_matrix import as_matrix
from pyimpl.kernels.moments import Moments, exact_means, moments
from pyimpl.kernels.rows import Rows
from pyimpl.kernels.sums import column_means, column_sums
from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.traits import ARRAY, PURE
from pyimpl.values import build
from pyimpl.values.arguments import condition
from pyimpl.values.arithmetic import arithmetic
from pyimpl.values.coerce import coerce
from pyimpl.values.conditions import RError
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.na import NA_REAL, Array
from pyimpl.values.structure import axis_labels, is_numeric, shaped
from pyimpl.values.value import Value

# Beyond this many spreads from zero, the last bit of a mean shows in the centred values.
_FAR_FROM_ZERO = 1e3


def non_numeric_note(x: Value) -> str | None:
    """Which columns of a data frame are not numbers; R's messages do not say."""
    if not x.inherits("data.frame"):
        return None
    pairs = zip(x.attrs["names"].data, x.data, strict=True)
    names = [repr(name) for name, c in pairs if not is_numeric(c) and c.type != "logical"]
    return f"Not numeric: column {', '.join(names)}." if names else None


def column_note(matrix: Value, flagged: ArrayLike, problem: str) -> str:
    """A sentence that names the flagged columns."""
    return labelled_note(axis_labels(matrix, 1), flagged, problem)


def labelled_note(labels: Value | None, flagged: ArrayLike, problem: str) -> str:
    at = np.flatnonzero(flagged)
    names = [str(j + 1) if labels is None else repr(labels.data[j]) for j in at[:10]]
    return f"{problem}: column {', '.join(names)}{' and more' * (len(at) > 10)}."


def floating(matrix: Value) -> Array:
    """A numeric matrix as a double or complex ndarray."""
    return shaped(matrix if matrix.type == "complex" else coerce(matrix, "double"))


@r_function("scale", effects=PURE, result=ARRAY, plain=True)
def scale(x: Input, center: Input = True, scale: Input = True) -> Value:
    """Centre each column on its mean, then divide it by its root mean square.

    NA is skipped, and the divisor is n - 1. `center` and `scale` may give one number a column.

    >>> print(scale([1, 2, 6]).r[:, 1])
    [1] -0.7559289 -0.3779645  1.1338934
    """
    large = large_table(x)
    if large is not None and (scaled := _in_blocks(large, center, scale)) is not None:
        return scaled
    matrix = as_matrix(x)
    used = {}
    with np.errstate(all="ignore"):
        for name, given, symbol in (("center", center, "-"), ("scale", scale, "/")):
            wanted = _wanted(name, given, matrix.attrs["dim"].data[1])
            if wanted is not False:
                amounts = _from_data(name, matrix, x) if wanted is True else wanted
                matrix = _swept(matrix, symbol, amounts)
                used[f"scaled:{name}"] = amounts if amounts.type != "complex" else None
    return matrix.with_attrs(used)


def _wanted(name: str, given: Input, columns: int) -> Value | bool:
    """The amount for each column, or else whether to take them from the data."""
    if isinstance(given, bool) or (value := as_value(given)).type == "logical":
        return condition(given)
    value = value if is_numeric(value) else Value("double", coerce(value, "double").data)
    if len(value) != columns:
        note = f"It has {len(value)} elements for {columns} columns."
        raise RError(f"length of '{name}' must equal the number of columns of 'x'", note)
    return value


def _from_data(name: str, matrix: Value, table: Input) -> Value:
    if matrix.type in ("character", "list"):
        centring = "'x' must be numeric or complex"
        message = centring if name == "center" else "non-numeric argument to binary operator"
        raise RError(message, non_numeric_note(as_value(table)))
    cells = floating(matrix)
    found = column_means(cells, True) if name == "center" else _root_mean_squares(cells)
    labels = axis_labels(matrix, 1)
    type_ = matrix.type if matrix.type == "complex" else "double"
    return Value(type_, found, None if labels is None else {"names": labels})


def _root_mean_squares(cells: Array) -> Array:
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
        cells = (np.subtract if symbol == "-" else np.divide)(shaped(matrix), amounts.data)
        return Value("double", cells.ravel(order="F"), matrix.attrs)
    spread = Value(amounts.type, np.repeat(amounts.data, len(shaped(matrix))))
    return arithmetic(symbol, matrix, spread)


class Standardisation(NamedTuple):
    """What to subtract from a large table's columns and divide them by; None for nothing."""

    center: Value | None
    scale: Value | None

    def arrays(self, width: int) -> tuple[Array, Array]:
        center, divisors = (
            np.full(width, neutral) if amounts is None else coerce(amounts, "double").data
            for amounts, neutral in ((self.center, 0.0), (self.scale, 1.0))
        )
        return center, divisors


def standardisation(
    table: LargeTable, center: Input, scale: Input, found: Moments | None, exact: bool = False
) -> Standardisation:
    """With `exact`, means are R's to the bit. `found` may be None if no amount is the data's."""
    width = table.source.width
    subtracted, divisor = _wanted("center", center, width), _wanted("scale", scale, width)
    names = {"names": table.column_labels}
    if found is not None and subtracted is True:
        own = found.squares if found.squares.ndim == 1 else found.squares.diagonal()
        with np.errstate(all="ignore"):
            far = (found.means**2 * found.counts > _FAR_FROM_ZERO**2 * own).any()
        means = exact_means(table.source, found.counts) if exact or far else found.means
        subtracted = build.double(means).with_attrs(names)
    chosen = Standardisation(subtracted if isinstance(subtracted, Value) else None, None)
    if found is not None and divisor is True:
        about = found.about(chosen.arrays(width)[0])
        sums = np.maximum(about if about.ndim == 1 else about.diagonal(), 0)
        divisor = build.double(np.sqrt(sums / np.maximum(found.counts - 1, 1))).with_attrs(names)
    return chosen._replace(scale=divisor if isinstance(divisor, Value) else None)


def _divide(block: Array, out: Array, divisors: Array, mark_na: bool) -> None:
    np.divide(block.T, divisors[:, None], out=out.T)
    if mark_na:
        out[np.isnan(block)] = NA_REAL


def _in_blocks(table: LargeTable, center: Input, scale: Input) -> Value | None:
    """None where R's own arithmetic decides the result: beside Inf, or for integers."""
    width = table.source.width
    from_data = _wanted("center", center, width) is True or _wanted("scale", scale, width) is True
    if not from_data and not table.is_lazy:
        return None
    found = moments(table.source, products=False)
    if not table.is_lazy and not np.isfinite(found.squares + found.offset).all():
        return None
    chosen = standardisation(table, center, scale, found)
    subtracted, divisors = chosen.arrays(width)
    has_gaps = isinstance(table.source, Rows) and (found.counts < table.source.height).any()
    work = functools.partial(_divide, divisors=divisors, mark_na=has_gaps and table.from_python)
    scaled = table.transformed(work, subtracted, width, table.column_labels)
    used = {f"scaled:{name}": x for name, x in chosen._asdict().items() if x is not None}
    return scaled.with_attrs((table.attrs or {}) | used)
