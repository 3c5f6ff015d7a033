"""Reading the arguments of the matrix functions."""

import pandas as pd

from pyimpl.base.as_matrix import AS_MATRIX
from pyimpl.values.arguments import MISSING
from pyimpl.values.conditions import RError
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.value import Value


def matrix_argument(x: Input) -> Value:
    """As `as_value`, with a pandas DataFrame as a matrix.

    pandas has no other labelled matrix, and `crossprod(scale(table))` hands one on. An R data
    frame stays one, and gets R's error.
    """
    value = as_value(x)
    return AS_MATRIX(value) if isinstance(x, pd.DataFrame) else value


def refuse_linpack(given: Input) -> None:
    if given is not MISSING:
        raise RError("the LINPACK argument has been defunct since R 3.1.0")
