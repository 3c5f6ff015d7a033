"""Arguments that R names after the code that gives them."""

from pyimpl.values.arguments import Named
from pyimpl.values.from_python import Input

# The functions that read the code of their unnamed arguments.
NAMED_BY_CODE = frozenset({"cbind", "rbind", "data.frame"})


class Code(str):
    """An unnamed argument's R code. It labels a lone column, and is never a prefix."""


def written(code: str, value: Input) -> Named:
    """An unnamed argument with its R code: `cbind(1, x)` is `r.cbind(1, r.written("x", x))`."""
    return Named(Code(code), value)
