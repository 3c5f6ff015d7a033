"""Which errors are a refusal of the input, and which a fault of the test."""

import dis
import inspect
import re
from collections.abc import Callable

from rref.errors import CannotRun
from rref.session import Outcome

_UNKNOWN_NAME = re.compile(
    r"object .* not found|could not find function|there is no package called|unused argument"
    r"|is not an exported object|is missing, with no default|cannot open|no applicable method"
    r"|object of type '(closure|builtin|special)' is not subsettable"
    r"|cannot coerce type '(closure|builtin|special)'|attempt to apply non-function"
)
_NEVER_A_REFUSAL = (
    NameError,
    AttributeError,
    ImportError,
    NotImplementedError,
    OSError,
    LookupError,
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
    own_code = getattr(inspect.unwrap(function), "__code__", None)
    return instruction == "RAISE_VARARGS" and code.co_filename == getattr(
        own_code, "co_filename", None
    )
