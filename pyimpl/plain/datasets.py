"""Data sets."""

from pyimpl import r
from pyimpl.plain.conversion import plain

__all__ = ["data"]

data = plain(r.data)
