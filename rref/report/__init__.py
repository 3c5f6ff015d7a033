"""The terminal and HTML reports."""
