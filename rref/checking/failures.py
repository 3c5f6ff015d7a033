"""Which errors are a refusal of the input, and which a fault of the test."""

import dis
import functools
import inspect
import re
from collections.abc import Callable

from rref.errors import CannotRun
from rref.session import Outcome

_UNKNOWN_NAME = re.compile(
    r"object .* not found|could not find function|there is no package called|unused argument"
    r"|is not an exported object|is missing, with no default|no applicable method"
    r"|cannot open (the connection|file|compressed file|URL)"
    r"|undefined columns selected|no 'dimnames' attribute"
    r"|object of type '(closure|builtin|special)' is not subsettable"
    r"|cannot coerce type '(closure|builtin|special)'|attempt to apply non-function"
)
_NEVER_A_REFUSAL = (NameError, AttributeError, ImportError, NotImplementedError, OSError)
_NUMPY_ON_SHAPES = re.compile(
    r"could not be broadcast|could not broadcast|mismatch in its core dimension|not aligned"
    r"|cannot reshape"
)
_R_ON_SHAPES = re.compile(
    r"conform|compatible|dim|length|square|rows|columns|nrow|ncol|size|shape|extent", re.IGNORECASE
)


class BadRCode(CannotRun):
    """The R code cannot be parsed or names something unknown, so it says nothing of the input."""


def require_sound_code(code: str, outcome: Outcome) -> None:
    error = outcome.error
    if error is not None and (outcome.error_stage != "run" or _UNKNOWN_NAME.search(error)):
        said = "\n".join((*outcome.warnings, error))
        raise BadRCode(f"R cannot run {code!r}: {said}")


def is_refusal(error: Exception, function: Callable[..., object]) -> bool:
    """A ValueError, or whatever the function's own file raised on purpose."""
    trace = error.__traceback__
    while trace is not None and trace.tb_next is not None:
        trace = trace.tb_next
    if trace is None or isinstance(error, _NEVER_A_REFUSAL):
        return False
    code = trace.tb_frame.f_code
    instruction = dis.opname[code.co_code[trace.tb_lasti]]
    if isinstance(error, ValueError):
        return not instruction.startswith("UNPACK")
    return instruction == "RAISE_VARARGS" and code.co_filename == _file_of(function)


def _file_of(function: Callable[..., object]) -> str | None:
    function = inspect.unwrap(function)
    if isinstance(function, functools.partial):
        return _file_of(function.func)
    code = getattr(function, "__code__", getattr(type(function).__call__, "__code__", None))
    return None if code is None else str(code.co_filename)


def fails_by_accident(ours: Exception, theirs: str) -> bool:
    """Whether numpy tripped over shapes while R objects to something else."""
    return bool(_NUMPY_ON_SHAPES.search(str(ours))) and not _R_ON_SHAPES.search(theirs)
