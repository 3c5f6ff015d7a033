"""The body of an ordinary delimited file, through pandas' C tokenizer."""

import csv
import io
from collections.abc import Collection
from typing import Any

import numpy as np

from pyimpl.base.io.fields import Dialect
from pyimpl.values import build
from pyimpl.values.coerce import parse_number
from pyimpl.values.na import MAX_INTEGER, NA_REAL, Array
from pyimpl.values.value import Value


def read_columns(
    body: str,
    dialect: Dialect,
    numeric: list[bool],
    na_strings: Collection[str],
    dec: str,
    fill: bool,
    most: int,
) -> list[Value | Array] | None:
    """Each column as numbers, where R would read the same ones, or else as its fields' text.

    `numeric` says which columns are worth trying as numbers. None means that lines are uneven.
    """
    import pandas as pd

    content, count = body.encode(errors="surrogatepass"), len(numeric)
    # pandas takes a missing-value code such as -9 for -9.0 too.
    if any(parse_number(text) is not None for text in na_strings):
        numeric = [False] * count
    # Only as text does the last column show a short line.
    tried = [j for j in range(count - (not fill)) if numeric[j]]

    def read(numbers: list[int], used: list[int] | None = None) -> Any:
        settings: dict[str, Any] = {
            "sep": dialect.sep or r"\s+",
            "names": range(count),
            "usecols": used,
            "dtype": dict.fromkeys(set(range(count)).difference(numbers), object),
            "na_values": {j: ["", *na_strings] for j in numbers},
            "quoting": csv.QUOTE_MINIMAL if '"' in dialect.quote else csv.QUOTE_NONE,
            "decimal": dec,
            "encoding_errors": "surrogatepass",
            "nrows": most if most > 0 else None,
        }
        if np.lib.NumpyVersion(pd.__version__) < "3.1.0":
            # The default parser of these versions drops digits.
            settings["float_precision"] = "round_trip"
        return pd.read_csv(
            io.BytesIO(content), header=None, keep_default_na=False, low_memory=False, **settings
        )

    try:
        frame = read(tried)
    except (pd.errors.ParserError, OverflowError):
        return None
    if not fill and (frame[count - 1] == "").any():
        return None
    # R reads "1 " as a double.
    has_integers = any(frame[j].dtype == np.int64 for j in tried)
    padded = bool(dialect.sep) and has_integers and _pads_a_field(content, dialect.sep)
    numbers = {j: _as_r_reads(frame[j].to_numpy(), padded) for j in tried}
    if doubtful := [j for j, column in numbers.items() if column is None]:
        frame[doubtful] = read([], doubtful)
    return [
        frame[j].to_numpy(object) if (column := numbers.get(j)) is None else column
        for j in range(count)
    ]


def _pads_a_field(content: bytes, sep: str) -> bool:
    codes = np.frombuffer(content, np.uint8)
    blanks = (blank for blank in b" \t" if blank != ord(sep) and blank in content)
    following = (codes[1:][codes[:-1] == blank] for blank in blanks)
    return any(((found == ord(sep)) | (found == ord("\n"))).any() for found in following)


def _as_r_reads(column: Array, padded: bool) -> Value | None:
    """None where only the spelling tells R's type, as for whole numbers with some missing."""
    if column.dtype == np.int64 and not padded:
        fits = column.min() >= -MAX_INTEGER and column.max() <= MAX_INTEGER
        return build.integer(column) if fits else build.double(column)
    if column.dtype == np.float64 and _has_fractions(column):
        return build.double(np.where(np.isnan(column), NA_REAL, column))
    return None


def _has_fractions(column: Array) -> bool:
    return any((np.floor(part) < part).any() for part in (column[:100], column))
