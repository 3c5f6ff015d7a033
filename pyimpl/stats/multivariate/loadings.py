"""`loadings`, and printing them."""

from typing import Any

import numpy as np

from pyimpl.base.vectors.format import format_default
from pyimpl.kernels.rounding import round_to
from pyimpl.kernels.sums import column_sums
from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.traits import PURE
from pyimpl.values import build
from pyimpl.values.coerce import coerce
from pyimpl.values.dispatch import PRINT
from pyimpl.values.extract import dollar
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.indexing import subset
from pyimpl.values.structure import axis_labels, shaped
from pyimpl.values.value import Value


@r_function("loadings", package="stats", effects=PURE, ignores_call=True, plain=True)
def loadings(x: Input) -> Value:
    """A fit's loadings, which print with small ones left blank."""
    return dollar(as_value(x), "loadings")


def loadings_table(x: Value, digits: int, cutoff: float, **settings: Any) -> str:
    cells = coerce(x, "double").data
    shape = {name: x.attrs.get(name) for name in ("dim", "dimnames")}
    texts = format_default(build.double(round_to(cells, digits))).data
    texts = np.where(np.abs(cells) < cutoff, " " * max(map(len, texts), default=0), texts)
    table = Value("character", texts).with_attrs(shape)
    return "\nLoadings:\n" + PRINT(table, quote=False, **settings)


@PRINT.register("loadings")
def _print(
    x: Value, digits: int = 3, cutoff: float = 0.1, sort: bool = False, **settings: Any
) -> str:
    cells = shaped(coerce(x, "double"))
    shown = x.with_attrs({"class": None})
    if sort:
        # Each variable goes with the factor on which it loads most, or last if that is weakly.
        sizes = np.abs(cells)
        factor = np.where(sizes.max(axis=1) < 0.5, cells.shape[1], sizes.argmax(axis=1))
        shown = subset(shown, (build.integer(factor.argsort(kind="stable") + 1), None), drop=False)
    squares = column_sums(cells * cells)
    rows = {"SS loadings": squares}
    if "covariance" not in x.attrs:
        rows["Proportion Var"] = shares = squares / len(cells)
        if len(squares) > 1:
            rows["Cumulative Var"] = np.cumsum(shares, dtype=np.longdouble).astype(np.float64)
    rounded = np.array([round_to(row, digits) for row in rows.values()])
    explained = build.from_array(rounded, build.character(rows), axis_labels(x, 1))
    return f"{loadings_table(shown, digits, cutoff, **settings)}\n{PRINT(explained)}"
