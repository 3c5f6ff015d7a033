"""`summary`."""

from pyimpl.values.arguments import r_function, setting
from pyimpl.values.dispatch import Methods
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.value import Value

SUMMARY: Methods[Value] = Methods("summary")


@r_function("summary")
def summary(object: Input, **settings: Input) -> Value:
    """R's summary of a vector, factor, matrix, data frame or fit.

    The settings are those of R's method: `digits`, `quantile_type`, `maxsum`.

    >>> print(summary([1, 2, 6]))
       Min. 1st Qu.  Median    Mean 3rd Qu.    Max.
        1.0     1.5     2.0     3.0     4.0     6.0
    """
    return SUMMARY(as_value(object), **{name: setting(item) for name, item in settings.items()})
