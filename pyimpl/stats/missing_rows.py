"""`complete.cases` and `na.omit`."""

import numpy as np

from pyimpl.base.dimensions import rownames
from pyimpl.base.predicates import is_na
from pyimpl.values import build
from pyimpl.values.arguments import dots, r_function
from pyimpl.values.conditions import RError
from pyimpl.values.extract import take
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.indexing import subset
from pyimpl.values.structure import shape_of, shaped
from pyimpl.values.value import Value


@r_function("complete.cases", package="stats")
def complete_cases(*args: Input) -> Value:
    """Which rows have no missing value in any argument."""
    masks = [shaped(is_na(x)) for _, x in dots(args, {})]
    if len({len(mask) for mask in masks}) != 1:
        raise RError("not all arguments have the same length")
    return build.logical(~np.column_stack(masks).any(axis=1))


@r_function("na.omit", package="stats")
def na_omit(object: Input) -> Value:
    """Without the elements or rows that have a missing value. `na.action` says which went."""
    value = as_value(object)
    complete = complete_cases(value)
    gone = np.flatnonzero(complete.data == 0)
    if len(gone) == 0 or (value.type == "list" and not value.classes):
        return value
    is_table = len(shape_of(value) or ()) == 2
    kept = subset(value, (complete, None), False) if is_table else subset(value, (complete,))
    labels = rownames(value) if is_table else value.attrs.get("names")
    if is_table and value.dim:
        # For a matrix R lists the rows as it meets them, column by column.
        gone = np.array(list(dict.fromkeys(np.flatnonzero(is_na(value).data) % value.dim[0])))
    names = None if labels is None or labels.is_null else take(labels, gone)
    action = build.vector("double" if value.dim else "integer", gone + 1).with_attrs(
        {"names": names, "class": build.character("omit")}
    )
    return kept.with_attrs({"na.action": action})
