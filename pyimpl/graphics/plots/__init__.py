"""R's drawing functions."""
