"""Sorting text as R does in an en_US locale: `control` before `High`."""

import functools
import string
from collections.abc import Iterable
from typing import Any

# The order of the Unicode collation algorithm. A letter's case only breaks ties.
_ASCII_ORDER = "\t\n\v\f\r _-,;:!?.'\"()[]{}@*/\\&#%`^+<=>|~$" + string.digits
_RANKS = {ord(c): rank for rank, c in enumerate(_ASCII_ORDER + string.ascii_lowercase)}
_RANKS |= {ord(c): _RANKS[ord(c.lower())] for c in string.ascii_uppercase}


@functools.cache
def _collator() -> Any:
    import pyuca

    return pyuca.Collator()


def _ascii_key(text: str) -> tuple[str, str]:
    return text.translate(_RANKS), text.swapcase()


def collate(strings: Iterable[str]) -> list[str]:
    """The strings in ascending order."""
    items = list(strings)
    # Loading the full Unicode table takes a tenth of a second.
    if all(map(str.isascii, items)):
        return sorted(items, key=_ascii_key)
    return sorted(items, key=_collator().sort_key)
