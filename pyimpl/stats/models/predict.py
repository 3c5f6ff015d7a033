"""`predict`."""

from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.traits import PURE
from pyimpl.values.arguments import MISSING
from pyimpl.values.dispatch import Methods
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.lazy import Lazy, is_dask
from pyimpl.values.value import Value

PREDICT: Methods[Value] = Methods("predict")


@r_function("predict", package="stats", effects=PURE, classes=("aov", "manova"), plain=True)
def predict(object: Input, newdata: Input = MISSING, **settings: Input) -> Value:
    """A fit's scores or predictions for `newdata`, or for the data that it was fitted to."""
    return PREDICT(
        as_value(object),
        None if newdata is MISSING else Lazy(newdata) if is_dask(newdata) else as_value(newdata),
        **settings,
    )
