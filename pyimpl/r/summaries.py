"""Summaries."""

from pyimpl.base.summary import summary as summary
