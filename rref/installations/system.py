"""The user's own R, through the rpy2 of the running Python."""

import functools
import importlib.util
import os
import sys
from pathlib import Path

from rref.installations.installation import Installation, NoR, neutral_environment

_OR_MANAGED = "or let rref fetch an R of its own with `--r 4.5` or RREF_R=4.5"
# rpy2 3.6 comes in three packages, whose files would stay in the way of 3.5's.
_FOR_AN_OLDER_R = (
    "pip uninstall -y rpy2 rpy2-rinterface rpy2-robjects && pip install --no-cache-dir rpy2==3.5.17"
)


def installation() -> Installation:
    environment = neutral_environment(os.environ)
    # A conda environment that is not activated has its R beside its Python, also under a venv.
    beside = os.path.join(sys.base_prefix, "bin")
    environment["PATH"] = os.pathsep.join([*os.get_exec_path(), beside])
    return Installation(Path(sys.executable), environment, isolated=False)


def has_rpy2() -> bool:
    return importlib.util.find_spec("rpy2") is not None


@functools.cache
def version() -> str:
    """The version of the user's R, or `NoR` with what to do."""
    if not has_rpy2():
        raise NoR(
            "Using your own R needs rpy2. With R on the PATH, run "
            "`pip install 'rpy2>=3.5.17,<3.7'` (for R older than 4.5, `pip install rpy2==3.5.17`), "
            f"{_OR_MANAGED}."
        )
    try:
        return installation().probe()
    except NoR as error:
        raise NoR(
            f"rpy2 does not start against your R:\n{error}\n"
            "Check that `R RHOME` or R_HOME names your R. rpy2 must fit that R: for R older than "
            f"4.5 run `{_FOR_AN_OLDER_R}`, after an upgrade of R reinstall rpy2 in the same way, "
            f"{_OR_MANAGED}."
        ) from None
