"""`options` and `getOption`."""

from pyimpl.values import build
from pyimpl.values.arguments import dots, flag, r_function, text, whole
from pyimpl.values.conditions import RError, Unsupported
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.options import OPTIONS
from pyimpl.values.registry import python_name
from pyimpl.values.value import Value

_RANGES = {"digits": (1, 22), "width": (10, 10000), "scipen": (-9, 9999), "max_print": (1, 2**31)}


def _current(name: str) -> Value:
    if name == "exact":
        return build.logical(OPTIONS.exact)
    if name not in _RANGES:
        raise Unsupported(f"the option {name!r}; pyimpl has {', '.join(_RANGES)}")
    return build.integer(getattr(OPTIONS, name))


@r_function("options", invisible=True)
def options(*args: Input, **kwargs: Input) -> Value:
    """Set `digits`, `width`, `scipen` or `max_print`. `options(old)` puts back what it returned.

    `exact=True` gives large tables R's arithmetic bit for bit, as small ones always get it.
    """
    given = dots(args, kwargs)
    if len(given) == 1 and given[0][1].type == "list":
        given = list(zip(given[0][1].attrs["names"].data, given[0][1].data, strict=True))
    old = {}
    for spelled, value in given:
        name = python_name(spelled or text(value, "option"))
        old[name.replace("_", ".")] = _current(name)
        if spelled and name == "exact":
            OPTIONS.exact = flag(value, name)
        elif spelled:
            low, high = _RANGES[name]
            if not low <= whole(value, name) <= high:
                raise RError(f"invalid '{spelled}' parameter, allowed {low}...{high}")
            setattr(OPTIONS, name, whole(value, name))
    return build.record(old)


@r_function("getOption", refused=("default",))
def getOption(x: Input) -> Value:
    """The value of one option."""
    return _current(python_name(text(as_value(x), "x")))
