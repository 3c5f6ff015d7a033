"""The error that ends a command with status 2."""


class CannotRun(RuntimeError):
    """Nothing was judged, for the reason given."""
