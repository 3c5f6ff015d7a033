"""`fitted`."""

from pyimpl.values.arguments import r_function
from pyimpl.values.dispatch import Methods
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.value import Value

FITTED: Methods[Value] = Methods("fitted")


@r_function("fitted", package="stats")
def fitted(object: Input, *args: Input, **settings: Input) -> Value:
    """A fit's value for each observation. The settings are those of R's method."""
    return FITTED(as_value(object), *args, **settings)
