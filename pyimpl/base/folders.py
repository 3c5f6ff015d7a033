"""`setwd`."""

import os

from pyimpl.values import build
from pyimpl.values.arguments import r_function, text
from pyimpl.values.conditions import RError
from pyimpl.values.from_python import Input
from pyimpl.values.value import Value


@r_function("setwd", invisible=True)
def setwd(dir: Input) -> Value:
    """Change the working folder, and return the one before."""
    before = os.getcwd()
    try:
        os.chdir(os.path.expanduser(text(dir, "dir")))
    except OSError as error:
        raise RError("cannot change working directory", str(error)) from None
    return build.character(before)
