"""R's errors and warnings, and the refusal of what is not implemented."""

import os
import sys
import warnings
from types import FrameType

_PACKAGE_FOLDER = os.path.dirname(os.path.dirname(__file__)) + os.sep


class RError(ValueError):
    """An error that R raises too, in R's words. A note names the cause where they hide it."""

    def __init__(self, message: str, note: str | None = None) -> None:
        super().__init__(message)
        if note:
            self.add_note(note)


class RWarning(UserWarning):
    """A warning that R gives too, in R's words."""


class FontWarning(UserWarning):
    """This machine's fonts cannot show a plot's text. R has no such warning."""


class Unsupported(NotImplementedError):
    """R can do this and pyimpl cannot."""


def warn(message: str) -> None:
    """Give R's warning, attributed to the first caller outside pyimpl."""
    level = 1
    frame: FrameType | None = sys._getframe()
    while frame is not None and frame.f_code.co_filename.startswith(_PACKAGE_FOLDER):
        frame = frame.f_back
        level += 1
    warnings.warn(message, RWarning, stacklevel=level)
