"""The R reference: runs real R and judges Python against it."""

import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rref import strategies as strategies
    from rref.checking.check import Mismatch as Mismatch
    from rref.checking.check import check as check
    from rref.checking.failures import BadRCode as BadRCode
    from rref.comparison.result import Result as Result
    from rref.comparison.verdict import compare as compare
    from rref.errors import CannotRun as CannotRun
    from rref.installations.installation import NoR as NoR
    from rref.session import Outcome as Outcome
    from rref.session import Session as Session
    from rref.session import SessionLost as SessionLost

# Imported on first use: the command line and pytest import this package, and pandas is slow.
_HOMES = {
    "BadRCode": "rref.checking.failures",
    "check": "rref.checking.check",
    "Mismatch": "rref.checking.check",
    "CannotRun": "rref.errors",
    "compare": "rref.comparison.verdict",
    "Result": "rref.comparison.result",
    "NoR": "rref.installations.installation",
    "Outcome": "rref.session",
    "Session": "rref.session",
    "SessionLost": "rref.session",
}


def __getattr__(name: str) -> object:
    if name == "strategies":
        return importlib.import_module("rref.strategies")
    if name not in _HOMES:
        raise AttributeError(f"module 'rref' has no attribute {name!r}")
    return getattr(importlib.import_module(_HOMES[name]), name)
