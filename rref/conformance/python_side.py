"""Running Python and collecting what it did, as a session does for R."""

import contextlib
import io
import traceback
import warnings
from collections.abc import Callable

from pyimpl.values.conditions import RError, RWarning
from pyimpl.values.dispatch import PRINT
from pyimpl.values.value import NULL, Value
from rref.session import Outcome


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
            error = "".join(traceback.format_exception(failure, limit=-2)).strip()
    said = tuple(
        str(w.message) if w.category is RWarning else f"{w.category.__name__}: {w.message}"
        for w in caught
    )
    returned = value if isinstance(value, Value) else NULL
    return Outcome(returned, True, output.getvalue(), messages.getvalue(), said, error)


def printed_text(x: Value) -> str:
    """What pyimpl prints for `x`, or the error that stopped it."""
    outcome = run_python(lambda: print(PRINT(x), end=""))
    return outcome.output if outcome.error is None else f"Error: {outcome.error}\n"
