"""`setwd` and `dir.create`."""

import os
from pathlib import Path
from typing import Annotated

from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.roles import WorkingFolder
from pyimpl.values import build
from pyimpl.values.arguments import condition, text
from pyimpl.values.conditions import RError, warn
from pyimpl.values.from_python import Input
from pyimpl.values.value import Value


@r_function("setwd", invisible=True)
def setwd(dir: Annotated[Input, WorkingFolder()]) -> Value:
    """Change the working folder, and return the one before."""
    before = os.getcwd()
    try:
        os.chdir(os.path.expanduser(text(dir, "dir")))
    except OSError as error:
        raise RError("cannot change working directory", str(error)) from None
    return build.character(before)


@r_function("dir.create", refused=("mode",), invisible=True)
def dir_create(path: Input, showWarnings: Input = True, recursive: Input = False) -> Value:
    """Make a folder, and say whether that worked."""
    name = os.path.expanduser(text(path, "path"))
    try:
        Path(name).mkdir(parents=condition(recursive))
    except OSError as error:
        if condition(showWarnings):
            exists = isinstance(error, FileExistsError)
            warn(
                f"'{name}' already exists"
                if exists
                else f"cannot create dir '{name}', reason '{error.strerror}'"
            )
        return build.logical(False)
    return build.logical(True)
