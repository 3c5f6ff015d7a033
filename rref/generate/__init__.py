"""Writing the files that follow from pyimpl's declarations: `python -m rref.generate`."""
