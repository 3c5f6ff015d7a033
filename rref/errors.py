"""What stops rref from judging: a command then ends with status 2."""


class CannotRun(RuntimeError):
    """Nothing was judged, for the reason given."""


# While this environment variable is set, no R is started or fetched. Its value says who set it.
NO_R_VARIABLE = "RREF_NO_R"
