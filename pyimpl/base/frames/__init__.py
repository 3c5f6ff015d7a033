"""Data frames, tables and their summaries."""
