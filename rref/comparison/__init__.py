"""Judging one value against another. Needs no R."""
