"""Which errors are a refusal of the input, and which a fault of the test."""

import dis
import functools
import inspect
import itertools
import re
from collections.abc import Callable
from types import CodeType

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
# The reasons for which an input is refused, in the words of R, numpy, scipy, pandas and people.
_REASONS = [
    re.compile(words, re.IGNORECASE)
    for words in (
        r"singular|invert|rank|collinear|determinant|definite|leading minor|linearly",
        r"conform|compatible|dimension|\bdims?\b|length|square|\brows\b|\bcolumns\b|nrow|ncol"
        r"|size|shape|extent|broadcast|not aligned|\b[12]-?d\b",
        r"\bNAs?\b|\bNaNs?\b|\binfs?\b|finite|missing|complete|did not converge",
        r"numeric|number\b(?! of)|convert string|invalid literal|invalid 'type'|character|dtype",
        r"empty|zero-size|at least|not enough|too few|\b0 x 0|0-dim|0 extent|0 sample|no data"
        r"|more \w+ than|(?:larger|greater|more|fewer|less) than|should be >=|0 \(non-NA\)",
        r"symmetric|hermitian",
        r"positive(?! (?:semi-?)?definite)|negative|domain|between|outside"
        r"|range|interval|[<>]=? ?0",
        r"constant|zero variance|identical",
        r"out of bounds|subscript|out of range",
        r"should be one of|must be one of|unknown|unrecogni|invalid (?:\w+ )?method|not supported",
        r"duplicate|unique",
        r"larger (?:sample )?than (?:the )?population",
        r"\bdates?\b|datetime|unambiguous format|time data",
        r"'times'|repeat|negative dimensions",
    )
]
_ACCIDENT = re.compile(
    r"truth value|setting an array element|\btodo\b|not (?:yet )?(?:written|implemented)",
    re.IGNORECASE,
)
_LOOK_UP = re.compile(r"\$|\[\[|\b(?:attr|loadings|coef|fitted|residuals|getElement)\(")


class BadRCode(CannotRun):
    """The R code cannot be parsed or names something unknown, so it says nothing of the input."""


def require_sound_code(code: str, outcome: Outcome) -> None:
    error = outcome.error
    if error is not None and (outcome.error_stage != "run" or _UNKNOWN_NAME.search(error)):
        said = "\n".join((*outcome.warnings, error))
        raise BadRCode(f"R cannot run {code!r}: {said}")


def is_refusal(error: Exception, function: Callable[..., object]) -> bool:
    """A ValueError, or whatever the function's own file raised on purpose."""
    if error.__traceback__ is None or isinstance(error, _NEVER_A_REFUSAL):
        return False
    if isinstance(error, ValueError):
        return not _where_raised(error)[1].startswith("UNPACK")
    return _is_on_purpose(error, function)


def _where_raised(error: Exception) -> tuple[str, str]:
    """The file, and the kind of instruction."""
    trace = error.__traceback__
    assert trace is not None
    while trace.tb_next is not None:
        trace = trace.tb_next
    code = trace.tb_frame.f_code
    return code.co_filename, dis.opname[code.co_code[trace.tb_lasti]]


def _is_on_purpose(error: Exception, function: Callable[..., object]) -> bool:
    code = _code_of(function)
    return code is not None and _where_raised(error) == (code.co_filename, "RAISE_VARARGS")


def _code_of(function: Callable[..., object]) -> CodeType | None:
    function = inspect.unwrap(function)
    if isinstance(function, functools.partial):
        return _code_of(function.func)
    return getattr(function, "__code__", getattr(type(function).__call__, "__code__", None))


def are_related(ours: Exception, theirs: str, function: Callable[..., object]) -> bool:
    """Whether the two refuse the input for one reason, as far as their words show.

    A library's error must give R's reason. The port's own need only give no other.
    """
    said = f"{type(ours).__name__} {ours}"
    python, r = ({reason for reason in _REASONS if reason.search(text)} for text in (said, theirs))
    if _ACCIDENT.search(str(ours)):
        return False
    if python & r or str(ours) == theirs:
        return True
    return _is_on_purpose(ours, function) and not (python and r)


def accidental_null(code: str, function: Callable[..., object] | None) -> str | None:
    """Why None against R's NULL shows nothing here, if it does not."""
    is_meant = re.search(r"\b(?:NULL|stopifnot|stop)\b", code)
    if _LOOK_UP.search(code) and not is_meant:
        return (
            "R gives NULL, as it does for a name that is not there. If NULL is meant, "
            "check `is.null(...)`."
        )
    if function is None or (body := _code_of(function)) is None or body.co_name == "<lambda>":
        return None
    steps = list(dis.get_instructions(body))
    gives_a_value = any(
        step.argval is not None
        if step.opname == "RETURN_CONST"
        else step.opname == "RETURN_VALUE"
        and (before.opname, before.argval) != ("LOAD_CONST", None)
        for before, step in itertools.pairwise(steps)
    )
    only_checks = any(step.opname == "RAISE_VARARGS" for step in steps)
    if gives_a_value or only_checks or is_meant:
        return None
    return f"R gives NULL, and {body.co_name} returns nothing on any path: is a `return` missing?"
