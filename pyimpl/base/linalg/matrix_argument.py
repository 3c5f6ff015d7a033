"""Reading the arguments of the matrix functions."""

import pandas as pd

from pyimpl.base.vectors.as_matrix import as_matrix
from pyimpl.values.arguments import MISSING
from pyimpl.values.conditions import RError
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.value import Value


def matrix_argument(x: Input) -> Value:
    """As `as_value`, with a pandas DataFrame as a matrix.

    pandas has no other labelled matrix, and `crossprod(scale(table))` hands one on. An R data
    frame stays one, and gets R's error.
    """
    return as_matrix(x) if isinstance(x, pd.DataFrame) else as_value(x)


def refuse_linpack(given: Input) -> None:
    if given is not MISSING:
        raise RError("the LINPACK argument has been defunct since R 3.1.0")
