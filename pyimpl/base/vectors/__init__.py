"""Vectors, lists and arrays: making, converting, formatting and reducing them."""
