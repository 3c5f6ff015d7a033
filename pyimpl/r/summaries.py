"""Summaries."""

# These register the methods of `summary`.
from pyimpl.base import summary_frames, summary_vectors  # noqa: F401
from pyimpl.base.summary import summary as summary
