"""Options."""

from pyimpl import r
from pyimpl.plain.conversion import plain

__all__ = ["options"]

options = plain(r.options)
