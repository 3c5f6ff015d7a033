"""The functions of the `pyimpl` namespace: those of `pyimpl.r`, returning numpy and pandas."""
