"""`as.matrix`."""

import numpy as np

from pyimpl.values import build
from pyimpl.values.arguments import r_function
from pyimpl.values.coerce import coerce, common_type
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.structure import has_automatic_row_names, names_of, row_names
from pyimpl.values.value import Value


@r_function("as.matrix")
def as_matrix(x: Input) -> Value:
    """A data frame as a matrix of its columns' common type; a vector as one column."""
    value = as_value(x)
    if value.inherits("data.frame"):
        type_ = common_type(column.type for column in value.data)
        columns = np.stack([coerce(column, type_).data for column in value.data]).T
        rows = None if has_automatic_row_names(value) else coerce(row_names(value), "character")
        return build.from_array(columns, rows, value.attrs["names"], type=type_)
    if len(value.dim or ()) == 2:
        return value
    return build.from_array(value.data[:, None], names_of(value), None, type=value.type)
