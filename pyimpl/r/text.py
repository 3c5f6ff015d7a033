"""Printing and formatting."""
