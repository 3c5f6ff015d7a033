"""Plots."""

from pyimpl.graphics.plot import plot as plot
from pyimpl.graphics.plot import plot_default as plot_default
