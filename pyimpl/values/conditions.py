"""R's errors and warnings, and the refusal of what is not implemented."""

import os
import sys
import threading
import warnings
from collections.abc import Callable, Sequence
from types import FrameType
from typing import Any

from pyimpl.values.options import OPTIONS

_PACKAGE_FOLDER = os.path.dirname(os.path.dirname(__file__)) + os.sep


class RError(ValueError):
    """An error that R raises too, in R's words. A note names the cause where they hide it."""

    # The R value that handlers get, once they have been told of the error.
    condition: Any = None

    def __init__(self, message: str, note: str | None = None, classes: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.classes = classes
        if note:
            self.add_note(note)


class RWarning(UserWarning):
    """A warning that R gives too, in R's words."""


class FontWarning(UserWarning):
    """This machine's fonts cannot show a plot's text. R has no such warning."""


class Unsupported(NotImplementedError):
    """R can do this and pyimpl cannot."""


class _Listening(threading.local):
    """While a handler is established, `hears` gets each text and says if it is dealt with."""

    hears: Callable[[str, str], bool] | None = None


LISTENING = _Listening()


def inform(message: str) -> None:
    """Give R's message."""
    if not (LISTENING.hears and LISTENING.hears("message", message)):
        sys.stderr.write(message)


def warn(message: str) -> None:
    """Give R's warning."""
    if not (LISTENING.hears and LISTENING.hears("warning", message)):
        show_warning(message)


def show_warning(message: str) -> None:
    """Give a warning that no handler has dealt with, from the first caller outside pyimpl."""
    if OPTIONS.warn >= 2:
        raise RError(f"(converted from warning) {message}")
    if OPTIONS.warn < 0:
        return
    level = 1
    frame: FrameType | None = sys._getframe()
    while frame is not None and frame.f_code.co_filename.startswith(_PACKAGE_FOLDER):
        frame = frame.f_back
        level += 1
    warnings.warn(message, RWarning, stacklevel=level)
