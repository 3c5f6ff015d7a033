"""Summaries."""

from pyimpl import r
from pyimpl.plain.conversion import plain

__all__ = ["summary"]

summary = plain(r.summary)
