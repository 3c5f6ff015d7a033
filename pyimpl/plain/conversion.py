"""The one conversion between the two namespaces."""

import functools
from collections.abc import Callable
from typing import Any, ParamSpec

from pyimpl.runtime.registry import entry_of
from pyimpl.values.to_python import to_python
from pyimpl.values.value import Value

Parameters = ParamSpec("Parameters")


def plain(function: Callable[Parameters, Value]) -> Callable[Parameters, Any]:
    """`function` returning numpy and pandas, and handing those to a function that it is given."""
    entry = entry_of(function)
    scalar = entry is not None and entry.plain == "scalar"
    function = _with_plain_callback(function) if entry and entry.passes_on else function

    @functools.wraps(function)
    def converted(*args: Parameters.args, **kwargs: Parameters.kwargs) -> Any:
        return to_python(function(*args, **kwargs), scalar, given_up=True)

    # The examples show R values.
    converted.__doc__ = (function.__doc__ or "").partition(">>>")[0].rstrip()
    # So that pickle finds it under its public name.
    converted.__module__ = "pyimpl"
    return converted


def _with_plain_callback(function: Callable[Parameters, Value]) -> Callable[Parameters, Value]:
    @functools.wraps(function)
    def adapted(*args: Any, **kwargs: Any) -> Value:
        return function(*map(_callback, args), **{k: _callback(v) for k, v in kwargs.items()})

    return adapted


def _callback(given: Any) -> Any:
    if not callable(given):
        return given

    def call(*args: Any, **kwargs: Any) -> Any:
        return given(*(to_python(x) if isinstance(x, Value) else x for x in args), **kwargs)

    return call
