"""`merge` of two data frames by one column."""

import numpy as np

from pyimpl.base.vectors.sort import order
from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.traits import PURE
from pyimpl.values import build
from pyimpl.values.arguments import MISSING
from pyimpl.values.conditions import RError, Unsupported
from pyimpl.values.factors import labels_of
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.value import Value


def _key_name(table: Value, by: Value) -> str:
    if by.type != "character" or len(by) != 1 or by.data[0] == "row.names":
        raise Unsupported("merge by anything but the name of one column")
    if table.attrs["names"].data.tolist().count(by.data[0]) != 1:
        raise RError("'by' must specify a uniquely valid column")
    return str(by.data[0])


@r_function("merge", effects=PURE)
def merge(
    x: Input, y: Input, by: Input = MISSING, by_x: Input = MISSING, by_y: Input = MISSING
) -> Value:
    """The rows whose key is in both tables, in the key's order. No key may repeat."""
    import pandas as pd

    left, right = as_value(x), as_value(y)
    if not (left.inherits("data.frame") and right.inherits("data.frame")):
        raise Unsupported("merge of anything but data frames")
    ours, theirs = (table.attrs["names"].data.tolist() for table in (left, right))
    common = build.character(n for n in ours if n in theirs) if by is MISSING else as_value(by)
    key, other = (
        _key_name(table, common if given is MISSING else as_value(given))
        for table, given in ((left, by_x), (right, by_y))
    )
    keys = [labels_of(k) if k.inherits("factor") else k for k in (left[key], right[other])]
    wanted, known = (pd.Index(k.data) for k in keys)
    if len({k.type == "character" for k in keys}) > 1 or wanted.hasnans or known.hasnans:
        raise Unsupported("merge by keys that are missing or of different types")
    if not (wanted.is_unique and known.is_unique):
        raise Unsupported("merge by a key that repeats, where R's order of rows is unspecified")
    partners = known.get_indexer(wanted)
    rows = np.flatnonzero(partners >= 0)
    rows = rows[order(left[key].r[build.integer(rows + 1)]).data - 1]
    ours.remove(key)
    theirs.remove(other)
    first, second = (
        left.r(drop=False)[build.integer(rows + 1), :],
        right.r(drop=False)[build.integer(partners[rows] + 1), :],
    )
    columns = [first[key], *(first[n] for n in ours), *(second[n] for n in theirs)]
    names = [
        key,
        *(n + ".x" * (n in theirs) for n in ours),
        *(n + ".y" * (n in (key, *ours)) for n in theirs),
    ]
    return build.frame(columns, build.character(names), build.automatic_row_names(len(rows)))
