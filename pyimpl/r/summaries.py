"""Summaries."""

# These register the methods of `summary`.
from pyimpl.base.frames import (
    summary_frames,  # noqa: F401
    summary_vectors,  # noqa: F401
)
from pyimpl.base.frames.summary import summary as summary
