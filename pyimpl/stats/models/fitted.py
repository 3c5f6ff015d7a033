"""`fitted`."""

from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.traits import ARRAY, PURE
from pyimpl.values.dispatch import Methods
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.value import Value

FITTED: Methods[Value] = Methods("fitted")


@r_function("fitted", package="stats", effects=PURE, result=ARRAY, ignores_call=True, plain=True)
def fitted(object: Input, *args: Input, **settings: Input) -> Value:
    """A fit's value for each observation. The settings are those of R's method."""
    return FITTED(as_value(object), *args, **settings)
