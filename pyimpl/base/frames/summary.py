"""`summary`."""

from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.traits import PURE
from pyimpl.values.arguments import setting
from pyimpl.values.dispatch import Methods
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.value import Value

SUMMARY: Methods[Value] = Methods("summary")


@r_function("summary", effects=PURE, classes=("rda",), plain=True)
def summary(object: Input, *args: Input, **settings: Input) -> Value:
    """R's summary of a vector, factor, matrix, data frame or fit.

    The settings are those of R's method: `digits`, `quantile_type` (1 to 9) and, for factors,
    `maxsum`. A factor takes `maxsum` by position too, and a data frame `maxsum` and `digits`.

    >>> print(summary([1, 2, 6]))
       Min. 1st Qu.  Median    Mean 3rd Qu.    Max.
        1.0     1.5     2.0     3.0     4.0     6.0
    """
    named = {name: setting(item) for name, item in settings.items()}
    return SUMMARY(as_value(object), *map(setting, args), **named)
