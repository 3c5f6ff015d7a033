"""Principal components of large tables, without a standardised copy of them."""

import functools
from typing import NamedTuple

import numpy as np

from pyimpl.base.linalg.large_table import LargeTable
from pyimpl.base.linalg.scale import Standardisation, labelled_note, standardisation
from pyimpl.kernels import svd
from pyimpl.kernels.large_svd import tall_svd
from pyimpl.kernels.moments import moments
from pyimpl.kernels.rows import Rows
from pyimpl.values.conditions import RError
from pyimpl.values.from_python import Input
from pyimpl.values.na import Array
from pyimpl.values.value import Value


class Components(NamedTuple):
    rows: int
    chosen: Standardisation
    singular_values: Array
    rotation: Array


def refuse_constant(divisors: Value | None, labels: Value | None) -> None:
    if divisors is not None and (divisors.data == 0).any():
        note = labelled_note(labels, divisors.data == 0, "Constant")
        raise RError("cannot rescale a constant/zero column to unit variance", note)


def tall_components(table: LargeTable, center: Input, scale: Input) -> Components | None:
    """None for a table in memory that is not tall, or that has what R's own path must report."""
    source, width = table.source, table.source.width
    if isinstance(source, Rows) and source.height < 2 * width:
        return None
    found = moments(source, products=True)
    rows, variation = int(found.counts[0]), found.squares.diagonal()
    if not (usable := np.isfinite(variation)).all():
        if not table.is_lazy:
            return None
        note = labelled_note(table.column_labels, ~usable, "Infinite, missing or huge values")
        raise RError("infinite or missing values in 'x'", note)
    if not table.is_lazy and found.has_constant_column:
        return None
    if rows == 0:
        raise RError("a dimension is zero")
    head = source.head(2 * width)
    # A sign rests on the last bit of a mean where one of the first rows lies on it.
    on_a_mean = (np.abs(head[:width] - found.means) <= 1e-9 * np.sqrt(variation / rows)).any()
    chosen = standardisation(table, center, scale, found, exact=bool(on_a_mean))
    refuse_constant(chosen.scale, table.column_labels)
    subtracted, divisors = chosen.arrays(width)
    if not np.isfinite(subtracted / divisors).all():
        raise RError("infinite or missing values in 'x'", "They come from 'center' or 'scale'.")
    if rows < 2 * width:
        return Components(rows, chosen, *svd.decompose((head - subtracted) / divisors)[1:])
    return Components(
        rows, chosen, *tall_svd(source, found.about(subtracted), subtracted, divisors)
    )


def _score(block: Array, out: Array, weights: Array) -> None:
    np.matmul(weights.T, block.T, out=out.T)


def block_scores(
    table: LargeTable, chosen: Standardisation, rotation: Array, names: Value | None
) -> Value:
    center, divisors = chosen.arrays(table.source.width)
    work = functools.partial(_score, weights=rotation / divisors[:, None])
    return table.transformed(work, center, rotation.shape[1], names)
