"""What a function can ask about its `...` without evaluating all of it."""

from typing import Any

from pyimpl.language.environments import Environment
from pyimpl.language.promises import by_value
from pyimpl.language.tree import DOTS
from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.laziness import dot
from pyimpl.runtime.matching import pairs_of
from pyimpl.runtime.roles import Here
from pyimpl.runtime.traits import ANY, COUNT, VECTOR, Effects
from pyimpl.values import build
from pyimpl.values.arguments import MISSING, whole
from pyimpl.values.conditions import RError
from pyimpl.values.from_python import Input
from pyimpl.values.value import NULL, Value

_READS = Effects.READS_VARIABLES


def _dots_in(here: Input) -> Any:
    holder = here.holder(DOTS) if isinstance(here, Environment) else None
    if holder is None:
        raise RError("incorrect context: the current call has no '...' to look in")
    return holder.variables[DOTS]


@r_function("...length", effects=_READS, result=COUNT, python="dots_length")
def dots_length(*, here: Here = MISSING) -> Value:
    """How many arguments `...` holds."""
    return build.integer(len(_dots_in(here)))


@r_function("...names", effects=_READS, result=VECTOR, python="dots_names")
def dots_names(*, here: Here = MISSING) -> Value:
    """The names of the arguments in `...`, or NULL if none has one."""
    names = [name for name, _ in pairs_of(_dots_in(here), {})]
    return build.character(names) if any(names) else NULL


@r_function("...elt", effects=_READS, result=ANY, python="dots_elt")
def dots_elt(n: Input, *, here: Here = MISSING) -> Any:
    """The value of one argument in `...`."""
    if (position := whole(n, "n")) < 1:
        raise RError(f"indexing '...' with non-positive index {position}")
    return by_value(dot(_dots_in(here), position))
