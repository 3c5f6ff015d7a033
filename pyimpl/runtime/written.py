"""Arguments that R names after the code that gives them."""

from pyimpl.values.arguments import Named
from pyimpl.values.from_python import Input


class Code(str):
    """An unnamed argument's R code. It labels a lone column, and is never a prefix."""


def written(**arguments: Input) -> tuple[Named, ...]:
    """Unnamed arguments with their R code: `cbind(x, y)` is `r.cbind(*r.written(x=x, y=y))`."""
    return tuple(Named(Code(code), value) for code, value in arguments.items())


def label(code: str) -> Code:
    """A label that R takes from an argument's code, and that the user's own method does not get."""
    return Code(code)
