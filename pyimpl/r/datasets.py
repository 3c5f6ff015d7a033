"""Data sets."""

from pyimpl.utils.data import data as data
