"""The data sets behind `pyimpl.data`."""
