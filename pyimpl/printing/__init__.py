"""R's printed text."""
