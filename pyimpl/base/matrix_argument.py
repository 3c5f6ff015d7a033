"""Reading an argument for which R takes a matrix and refuses a data frame."""

import pandas as pd

from pyimpl.base.as_matrix import AS_MATRIX
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.value import Value


def matrix_argument(x: Input) -> Value:
    """As `as_value`, with a pandas DataFrame as a matrix.

    pandas has no other labelled matrix, and `crossprod(scale(table))` hands one on. An R data
    frame stays one, and gets R's error.
    """
    value = as_value(x)
    return AS_MATRIX(value) if isinstance(x, pd.DataFrame) else value
