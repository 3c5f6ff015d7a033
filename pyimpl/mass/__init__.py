"""Functions of the R package MASS."""
