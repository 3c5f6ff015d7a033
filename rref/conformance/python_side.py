"""Running Python and collecting what it did, as a session does for R."""

import contextlib
import io
import os
import sysconfig
import traceback
import warnings
from collections.abc import Callable

import pyimpl
import rref
from pyimpl.values.conditions import FontWarning, RError, RWarning
from pyimpl.values.dispatch import PRINT
from pyimpl.values.value import NULL, Value
from rref.session import Outcome

_LIBRARIES = tuple(
    folder + os.sep
    for folder in (
        *pyimpl.__path__,
        *rref.__path__,
        *map(sysconfig.get_path, ("stdlib", "purelib")),
    )
)


def run_python(work: Callable[[], object]) -> Outcome:
    """The outcome of `work`. An error or warning that is not R's kind is named as Python's."""
    output, messages = io.StringIO(), io.StringIO()
    value: object = None
    error = None
    with (
        warnings.catch_warnings(record=True) as caught,
        contextlib.redirect_stdout(output),
        contextlib.redirect_stderr(messages),
    ):
        warnings.simplefilter("always")
        try:
            value = work()
        except RError as failure:
            error = str(failure)
        except Exception as failure:
            error = _described(failure)
    said = tuple(
        str(w.message) if w.category is RWarning else f"{w.category.__name__}: {w.message}"
        for w in caught
        if not _is_about_the_machine(w)
    )
    returned = value if isinstance(value, Value) else NULL
    return Outcome(returned, True, output.getvalue(), messages.getvalue(), said, error)


def _is_about_the_machine(warning: warnings.WarningMessage) -> bool:
    """The versions of its libraries and its fonts are no difference from R."""
    kinds = (
        DeprecationWarning,
        PendingDeprecationWarning,
        FutureWarning,
        ResourceWarning,
        FontWarning,
    )
    is_for_a_font = str(warning.message).startswith("Glyph ")
    return (
        issubclass(warning.category, kinds)
        or "Deprecat" in warning.category.__name__
        or is_for_a_font
    )


def _described(failure: Exception) -> str:
    """The error, and the last line of the user's own code on the way to it."""
    text = "".join(traceback.format_exception_only(failure)).strip()
    frames = traceback.extract_tb(failure.__traceback__)
    own = [
        f
        for f in frames
        if not f.filename.startswith((*_LIBRARIES, "<")) and f.filename.endswith(".py")
    ]
    return f"{text} ({os.path.basename(own[-1].filename)}, line {own[-1].lineno})" if own else text


def printed_text(x: Value) -> str:
    """What pyimpl prints for `x`, or the error that stopped it."""
    outcome = run_python(lambda: print(PRINT(x), end=""))
    return outcome.output if outcome.error is None else f"Error: {outcome.error}\n"
