"""Ordination and clustering."""
