"""Plots. They return matplotlib's Axes, so there is nothing to convert."""

from pyimpl.graphics.plot import plot as plot
