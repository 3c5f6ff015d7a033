"""`options` and `getOption`."""

from collections.abc import Sequence
from typing import Any

from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.state import STATE
from pyimpl.runtime.traits import ANY, LIST, Effects
from pyimpl.values import build
from pyimpl.values.arguments import dots, flag, text, whole
from pyimpl.values.conditions import RError, Unsupported
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.names import python_name
from pyimpl.values.options import OPTIONS
from pyimpl.values.value import NULL, Value

_RANGES = {"digits": (1, 22), "width": (10, 10000), "scipen": (-9, 9999), "max_print": (1, 2**31)}
_RANGES["warn"] = (-(2**31), 2**31)
# These change no result, so they are only kept.
_IDLE = ("stringsAsFactors", "repr.plot.width", "repr.plot.height", "repos", "prompt", "continue")
_IDLE_BY_SPELLING = {python_name(name): name for name in (*_IDLE, "timeout")}


def sets_something(arguments: Sequence[tuple[str, Any]]) -> bool | None:
    """Such a function shows its result when it is only asked, by the names of its settings."""
    if any(name and name.replace("_", ".") != "no.readonly" for name, _ in arguments):
        return True
    unnamed = [item for name, item in arguments if not name]
    return None if ... in unnamed else any(not isinstance(item, str) for item in unnamed)


def _current(name: str) -> Value:
    if name == "exact":
        return build.logical(OPTIONS.exact)
    if name in _IDLE_BY_SPELLING:
        return dict(STATE.other_options).get(name, NULL)
    if name not in _RANGES:
        raise Unsupported(f"the option {name!r}; pyimpl has {', '.join(_RANGES)}")
    return build.integer(getattr(OPTIONS, name))


@r_function("options", invisible=sets_something, result=LIST, plain=True)
def options(*args: Input, **kwargs: Input) -> Value:
    """Set `digits`, `width`, `scipen`, `max_print` or `warn`. `options(old)` puts back its result.

    `exact=True` gives large tables R's arithmetic bit for bit, as small ones always get it.
    """
    given = dots(args, kwargs)
    if len(given) == 1 and given[0][1].type == "list":
        given = list(zip(given[0][1].attrs["names"].data, given[0][1].data, strict=True))
    old = {}
    for spelled, value in given:
        name = python_name(spelled or text(value, "option"))
        old[name.removesuffix("_").replace("_", ".")] = _current(name)
        if spelled and name == "exact":
            OPTIONS.exact = flag(value, name)
        elif spelled and name in _IDLE_BY_SPELLING:
            STATE.other_options = tuple((dict(STATE.other_options) | {name: value}).items())
        elif spelled:
            low, high = _RANGES[name]
            if not low <= whole(value, name) <= high:
                raise RError(f"invalid '{spelled}' parameter, allowed {low}...{high}")
            setattr(OPTIONS, name, whole(value, name))
    return build.record(old)


@r_function("getOption", effects=Effects.READS_VARIABLES, result=ANY)
def getOption(x: Input, default: Input = None) -> Value:
    """The value of one option."""
    found = _current(python_name(text(as_value(x), "x")))
    return as_value(default) if found.is_null else found
