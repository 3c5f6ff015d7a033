"""The library's functions that the language itself needs: to write a literal, and to print."""

from pyimpl import r
from pyimpl.runtime.registry import Entry, entry_of


def _declared(function: object) -> Entry:
    entry = entry_of(function)
    assert entry is not None
    return entry


PRINT, COMBINE, AS_INTEGER = map(_declared, (r.print, r.c, r.as_integer))
