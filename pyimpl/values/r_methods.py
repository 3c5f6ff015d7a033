"""Refusing a call for which R has a method and pyimpl has none.

Without this a default, or the method of a parent class, would answer in its place: a `glm` would
be summarised as an `lm`. The table is written by `python -m rref.conformance.r_methods`.
"""

from collections.abc import Sequence
from pathlib import Path

from pyimpl.values.conditions import Unsupported

TABLE = Path(__file__).with_suffix(".txt")
_ROWS = [line.split("\t") for line in TABLE.read_text("utf-8").splitlines()[1:]]
# By generic: the classes that R has a method for, and those whose objects pyimpl takes.
OF_R = {generic: frozenset(theirs.split()) for generic, theirs, _ in _ROWS}
OURS = {generic: set(ours.split()) for generic, _, ours in _ROWS}
_CLASSES = frozenset[str]().union(*OF_R.values())
# bit64 keeps its integers in the bits of doubles, which any other function would misread.
_BLIND_TO_NUMBERS = frozenset(
    {"attr", "attributes", "class", "dim", "inherits", "length", "list", "names", "NROW", "unclass"}
)


def leading_class(generic: str, classes: Sequence[str]) -> str | None:
    """The class that says what the object is, if R would call a method of the table for it."""
    if OF_R.get(generic, frozenset()).isdisjoint(classes):
        return None
    # A class of the user's own may stand first, and changes nothing.
    return next(name for name in classes if name in _CLASSES)


def require_method(generic: str, classes: Sequence[str]) -> None:
    if "integer64" in classes and generic not in _BLIND_TO_NUMBERS:
        raise Unsupported(f"`{generic}` of an integer64; to_pandas() gives its integers")
    if (name := leading_class(generic, classes)) is not None and name not in OURS[generic]:
        raise Unsupported(f"`{generic}` of an object of class {name}")
