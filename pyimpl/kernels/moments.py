"""Means and sums of squares or products of a large table, in one pass over its blocks.

Each part is shifted by a rough median, so that nothing cancels when the mean is 1e9 beside a spread
of 1. The parts are then merged as by Chan, Golub and LeVeque (1979).
"""

import functools
from typing import NamedTuple

import numpy as np

from pyimpl.kernels.rows import Rows, Source
from pyimpl.kernels.sums import Array

_SAMPLE = 64
# `syrk` needs this many rows at a time to reach its speed.
_PRODUCT_ROWS = 512


class Moments(NamedTuple):
    """The mean is `shift + offset`. `squares` are about it: one for each column, or each pair."""

    counts: Array
    shift: Array
    offset: Array
    squares: Array

    @property
    def means(self) -> Array:
        means: Array = self.shift + self.offset
        return means

    @property
    def has_constant_column(self) -> bool:
        """One of fractions, in which all that R finds is the rounding error of its own mean."""
        own = self.squares if self.squares.ndim == 1 else self.squares.diagonal()
        with np.errstate(all="ignore"):
            is_flat = own <= self.counts * (1e-14 * self.means) ** 2
        return bool((is_flat & (self.means != np.rint(self.means))).any())

    def about(self, center: Array | float) -> Array:
        """The sums of squares or products about another centre."""
        with np.errstate(all="ignore"):
            moved = _squared((self.shift - center) + self.offset, self.counts, self.squares.ndim)
            total: Array = self.squares + moved
        return total


def _squared(distance: Array, counts: Array, ndim: int) -> Array:
    distance = np.where(counts > 0, distance, 0.0)
    weighted: Array = (np.outer(distance, distance) if ndim == 2 else distance * distance) * counts
    return weighted


def _rough_medians(rows: Rows) -> Array | None:
    """None where they are all so near zero that shifting is not worth its time."""
    sample = np.sort(rows.read(slice(None, None, max(rows.height // _SAMPLE, 1))), axis=0)
    known = np.maximum((~np.isnan(sample)).sum(axis=0), 1)
    low, middle, high = (sample[known * k // 4, np.arange(rows.width)] for k in (1, 2, 3))
    if (np.abs(middle) < high - low).all():
        return None
    medians: Array = np.nan_to_num(middle, posinf=0, neginf=0)
    return medians


def _of_part(rows: Rows, products: bool, complete: bool) -> Moments:
    width = rows.width
    counts, sums = np.zeros(width), np.zeros(width)
    squares = np.zeros((width, width) if products else width)
    with np.errstate(all="ignore"):
        shift = _rough_medians(rows)
        for block in rows.centred_blocks(shift, _PRODUCT_ROWS if products else 8):
            block = block[~np.isnan(block).any(axis=1)] if complete else block
            totals = np.ones(len(block)) @ block
            counts += len(block)
            if not products and np.isnan(totals).any():
                missing = np.isnan(block)
                counts -= missing.sum(axis=0)
                block = np.where(missing, 0.0, block)
                totals = block.sum(axis=0)
            sums += totals
            squares += block.T @ block if products else np.einsum("ij,ij->j", block, block)
        offset = sums / np.maximum(counts, 1)
        squares -= _squared(offset, counts, squares.ndim)
    return Moments(counts, np.zeros(width) if shift is None else shift, offset, squares)


def moments(source: Source, products: bool, complete: bool = False) -> Moments:
    """Without `products`, missing values are skipped. With `complete`, their rows are."""
    parts = source.map_parts(functools.partial(_of_part, products=products, complete=complete))
    if not parts:
        zeros = np.zeros(source.width)
        return Moments(zeros, zeros, zeros, np.diag(zeros) if products else zeros)
    counts = np.sum([part.counts for part in parts], axis=0)
    # The shift of the fullest part is sure to lie among the column's values.
    fullest = np.argmax([part.counts for part in parts], axis=0)
    shift = np.array([part.shift for part in parts])[fullest, np.arange(source.width)]
    with np.errstate(all="ignore"):
        offsets = [(part.shift - shift) + part.offset for part in parts]
        offset = (
            np.sum([p.counts * o for p, o in zip(parts, offsets, strict=True)], axis=0) / counts
        )
        squares = np.zeros_like(parts[0].squares)
        for part, own in zip(parts, offsets, strict=True):
            squares += part.squares
            squares += _squared(own - offset, part.counts, squares.ndim)
    return Moments(counts, shift, offset, squares)


def _raw_products(rows: Rows) -> Array:
    total = np.zeros((rows.width, rows.width))
    with np.errstate(all="ignore"):
        for block in rows.blocks(_PRODUCT_ROWS):
            total += block.T @ block
    return total


def cross_products(source: Source) -> Array:
    """`t(x) %*% x`."""
    with np.errstate(all="ignore"):
        return sum(source.map_parts(_raw_products), np.zeros((source.width, source.width)))


def _has_missing(rows: Rows) -> Array:
    found: Array = np.any([np.isnan(block).any(axis=0) for block in rows.blocks()], axis=0)
    return found


def columns_with_missing(source: Source) -> Array:
    found: Array = np.any(source.map_parts(_has_missing), axis=0)
    return found


def _summed_on(sums: Array, rows: Rows) -> Array:
    for block in rows.blocks():
        known = np.where(np.isnan(block), 0.0, block)
        # Subtraction runs in order, and rounds as addition does.
        sums = np.subtract.reduce(np.vstack([sums, known], dtype=np.longdouble), axis=0)
    return sums


def exact_means(source: Source, counts: Array) -> Array:
    """R's `colMeans(na.rm = TRUE)` to the bit."""
    with np.errstate(all="ignore"):
        negated = source.fold(_summed_on, np.zeros(source.width, np.longdouble))
        means: Array = ((0 - negated) / counts).astype(np.float64)
    return means
