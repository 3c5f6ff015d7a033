"""Distributions and random draws."""
