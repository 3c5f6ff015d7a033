"""Calling a function on elements, margins and groups."""
