"""Numerical routines: ndarrays in, ndarrays out, in R's order of arithmetic."""
