"""The `rref` command."""
