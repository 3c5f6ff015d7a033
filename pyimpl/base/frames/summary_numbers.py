"""The six numbers that summarise a numeric vector, and their text.

Each function takes many vectors at once: on a small data frame, numpy's cost is per call.
"""

import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np

from pyimpl.base.vectors.format import format_default
from pyimpl.base.vectors.print import print_table
from pyimpl.base.vectors.round import signif
from pyimpl.kernels.quantiles import quantiles
from pyimpl.kernels.rounding import round_to, zap_places
from pyimpl.kernels.sums import column_means, refined_means
from pyimpl.printing.default import print_default
from pyimpl.values import build
from pyimpl.values.arguments import MISSING, number
from pyimpl.values.coerce import coerce
from pyimpl.values.conditions import RError
from pyimpl.values.from_python import Input
from pyimpl.values.na import NA_REAL, Array
from pyimpl.values.options import OPTIONS
from pyimpl.values.value import Value

SUMMARY_CLASS = build.character(["summaryDefault", "table"])
MISSING_LABEL = "NA's"
STATISTICS = build.character(["Min.", "1st Qu.", "Median", "Mean", "3rd Qu.", "Max."])
_WITH_MISSING = build.character([*STATISTICS.data, MISSING_LABEL])
_OF_NOTHING = np.array([NA_REAL, NA_REAL, NA_REAL, np.nan, NA_REAL, NA_REAL])
# The mean takes the place of the second median.
_PROBABILITIES = np.array([0, 0.25, 0.5, 0.5, 0.75, 1])
_MEAN = 3
_ELEMENTS_AT_A_TIME = 1 << 15
_ELEMENTS_WORTH_THREADS = 1 << 20
_THREADS = min(os.cpu_count() or 1, 8)


def summarise_numbers(
    vectors: Sequence[Value], digits: Input = MISSING, quantile_type: Any = 7
) -> list[Value]:
    """The summary of each of these integer or double vectors, which have one length."""
    if isinstance(quantile_type, bool | Value | np.ndarray) or quantile_type not in range(1, 10):
        raise RError("'type' must be an integer in 1..9")
    statistics = np.empty((len(vectors), len(STATISTICS)))
    absent = np.empty(len(vectors), np.intp)
    step = max(_ELEMENTS_AT_A_TIME // max(len(vectors[0]), 1), 1)
    starts = range(0, len(vectors), step)

    def fill(start: int) -> None:
        at = slice(start, start + step)
        statistics[at], absent[at] = _of_block(vectors[at], int(quantile_type))

    if len(starts) > 1 and len(vectors) * len(vectors[0]) >= _ELEMENTS_WORTH_THREADS:
        with ThreadPoolExecutor(_THREADS) as pool:
            list(pool.map(fill, starts))
    else:
        for start in starts:
            fill(start)
    if digits is not MISSING:
        statistics = signif(build.double(statistics.ravel()), digits).data.reshape(len(vectors), -1)
    return [
        Value("double", np.append(row, count), {"names": _WITH_MISSING, "class": SUMMARY_CLASS})
        if count
        else Value("double", row, {"names": STATISTICS, "class": SUMMARY_CLASS})
        for row, count in zip(statistics, absent.tolist(), strict=True)
    ]


def _of_block(vectors: Sequence[Value], quantile_type: int) -> tuple[Array, Array | int]:
    """A row of statistics for each vector, and its count of missing values."""
    doubles = [coerce(x, "double").data for x in vectors]
    rows = np.array(doubles) if len(doubles) > 1 else doubles[0][None]
    integers = np.array([x.type == "integer" for x in vectors])
    missing = np.isnan(rows)
    if not missing.any():
        return _of_complete(rows, integers, quantile_type), 0
    each = [
        _of_complete(row[~gaps][None], integer, quantile_type)
        for row, gaps, integer in zip(rows, missing, integers[:, None], strict=True)
    ]
    return np.concatenate(each), np.count_nonzero(missing, axis=1)


def _of_complete(rows: Array, integers: Array, quantile_type: int) -> Array:
    if rows.size == 0:
        return np.tile(_OF_NOTHING, (len(rows), 1))
    statistics = quantiles(rows, _PROBABILITIES, quantile_type)
    if not integers.all():
        statistics[:, _MEAN] = refined_means(rows.T)
    if integers.any():
        # Their sum is exact, so R makes no second pass.
        statistics[integers, _MEAN] = column_means(rows[integers].T)
    return statistics


def _zapped(summaries: Sequence[Value], digits: Input, zdigits: Input) -> list[Array]:
    """Each summary's numbers, with those that are tiny beside its largest finite one as zero."""
    kept = number(digits, "digits") + number(zdigits, "zdigits")
    rows = np.zeros((len(summaries), max(map(len, summaries))))
    for row, x in zip(rows, summaries, strict=True):
        row[: len(x)] = coerce(x, "double").data
    finite = np.isfinite(rows)
    largest = np.abs(rows).max(axis=1, where=finite, initial=0, keepdims=True)
    rows = np.where(finite, round_to(rows, zap_places(largest, kept)), rows)
    return [row[: len(x)] for row, x in zip(rows, summaries, strict=True)]


def _counts_missing(x: Value) -> bool:
    names = x.attrs.get("names")
    return names is not None and names.data[-1:].tolist() == [MISSING_LABEL]


def spell_summaries(
    summaries: Sequence[Value], digits: Input, zdigits: Input = 4, **settings: Any
) -> list[list[str]]:
    """The strings of each numeric summary. With `digits` None, as many as `print` shows."""
    spelled = []
    zapped = _zapped(summaries, OPTIONS.short_digits if digits is None else digits, zdigits)
    for x, numbers in zip(summaries, zapped, strict=True):
        end = len(x) - _counts_missing(x)
        texts = format_default(Value("double", numbers[:end]), digits=digits, **settings).data
        count = coerce(Value(x.type, x.data[end:]), "character").data if end < len(x) else ()
        spelled.append([*texts, *count])
    return spelled


def format_summary(x: Value, digits: Input = None, zdigits: Input = 4, **settings: Any) -> Value:
    if x.type == "character":
        return format_default(x, **settings)
    digits = OPTIONS.short_digits if digits is None else digits
    (texts,) = spell_summaries([x], digits, zdigits, **settings)
    return build.character(texts).with_attrs({"names": x.attrs.get("names")})


def print_summary(x: Value, digits: Input = None, zdigits: Input = 4, **settings: Any) -> str:
    if x.type == "character":
        return print_table(x, **settings)
    if _counts_missing(x):
        settings.setdefault("quote", False)
        return print_default(format_summary(x, digits, zdigits), **settings)
    digits = OPTIONS.short_digits if digits is None else digits
    (zapped,) = _zapped([x], digits, zdigits)
    return print_table(Value("double", zapped, x.attrs), digits=digits, **settings)
