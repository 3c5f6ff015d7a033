"""The one conversion between the two namespaces."""

import functools
from collections.abc import Callable
from typing import Any, ParamSpec

from pyimpl.values.to_python import to_python
from pyimpl.values.value import Value

Parameters = ParamSpec("Parameters")


def plain(function: Callable[Parameters, Value], scalar: bool = False) -> Callable[Parameters, Any]:
    """`function` returning numpy and pandas; with `scalar`, a lone number as a Python number."""

    @functools.wraps(function)
    def converted(*args: Parameters.args, **kwargs: Parameters.kwargs) -> Any:
        return to_python(function(*args, **kwargs), scalar)

    # The examples show R values.
    converted.__doc__ = (function.__doc__ or "").partition(">>>")[0].rstrip()
    # So that pickle finds it under its public name.
    converted.__module__ = "pyimpl"
    return converted
