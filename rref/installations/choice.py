"""Which R a session runs."""

import os
import sys

from rref.errors import NO_R_VARIABLE
from rref.installations import managed, system
from rref.installations.installation import Installation, NoR, require_supported_platform

SYSTEM = "system"


def find(r: str | None) -> Installation:
    """The R named by `r` or else by RREF_R, installed first if need be.

    With neither, the user's own R where rpy2 starts against it, and else the default version.
    """
    if forbidder := os.environ.get(NO_R_VARIABLE):
        raise NoR(f"R is not started under {forbidder}. Only the r_session fixture can replay.")
    require_supported_platform()
    if (r := _chosen(r)) == SYSTEM:
        system.version()
        return system.installation()
    return managed.install(r).installation()


def is_users_own(r: str | None) -> bool:
    return _chosen(r) == SYSTEM


def _chosen(r: str | None) -> str:
    return r or os.environ.get("RREF_R") or _default()


def _default() -> str:
    if system.has_rpy2():
        try:
            system.version()
        except NoR:
            if managed.current(managed.DEFAULT_VERSION) is None:
                print(
                    "rref: rpy2 does not start against your own R (`rref r list` says why).",
                    file=sys.stderr,
                )
        else:
            return SYSTEM
    return managed.DEFAULT_VERSION
