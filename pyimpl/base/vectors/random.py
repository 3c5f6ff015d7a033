"""`set.seed`, `RNGkind` and the generator's state."""

from pyimpl.rng.stream import STREAM
from pyimpl.runtime.declaring import r_function
from pyimpl.values import build
from pyimpl.values.arguments import is_absent, partial_match
from pyimpl.values.coerce import coerce
from pyimpl.values.conditions import RError, Unsupported, warn
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.na import NA_INTEGER
from pyimpl.values.value import NULL, Value

# R's default comes first.
_GENERATORS = (
    *("Mersenne-Twister", "Wichmann-Hill", "Marsaglia-Multicarry", "Super-Duper"),
    *("Knuth-TAOCP", "Knuth-TAOCP-2002", "L'Ecuyer-CMRG", "user-supplied"),
)
_NORMAL_METHODS = (
    *("Inversion", "Kinderman-Ramage", "Buggy Kinderman-Ramage", "Ahrens-Dieter"),
    *("Box-Muller", "user-supplied"),
)
_SAMPLERS = ("Rejection", "Rounding")


@r_function("set.seed", invisible=True, plain=True)
def set_seed(
    seed: Input, kind: Input = None, normal_kind: Input = None, sample_kind: Input = None
) -> Value:
    """Start R's stream of random numbers from `seed`, or afresh from None.

    The generator is R's default. `sample_kind="Rounding"` gives the samples of R before 3.6.0.
    """
    start = None
    if not is_absent(seed):
        given = coerce(as_value(seed), "integer").data
        if len(given) == 0 or given[0] == NA_INTEGER:
            raise RError("supplied seed is not a valid integer")
        start = int(given[0])
    _choose_kinds(kind, normal_kind, sample_kind)
    STREAM.seed(start)
    return NULL


@r_function(
    "RNGkind",
)
def RNGkind(kind: Input = None, normal_kind: Input = None, sample_kind: Input = None) -> Value:
    """The three kinds in use before this call, which may choose others."""
    before = build.character([_GENERATORS[0], _NORMAL_METHODS[0], _SAMPLERS[STREAM.rounding]])
    _choose_kinds(kind, normal_kind, sample_kind)
    if not is_absent(kind):
        # Naming a generator seeds it from the next draw.
        STREAM.seed(int(STREAM.uniform(1)[0] * (2**32 - 1)))
    return before


def _choose_kinds(kind: Input, normal_kind: Input, sample_kind: Input) -> None:
    for given, name, choices in (
        (kind, "kind", _GENERATORS),
        (normal_kind, "normal.kind", _NORMAL_METHODS),
    ):
        if not is_absent(given) and (chosen := _kind(given, name, choices)) != choices[0]:
            raise Unsupported(f"random numbers with {name} = {chosen!r}")
    if not is_absent(sample_kind):
        STREAM.rounding = _kind(sample_kind, "sample.kind", _SAMPLERS) == "Rounding"
        if STREAM.rounding:
            warn("non-uniform 'Rounding' sampler used")


def _kind(given: Input, name: str, choices: tuple[str, ...]) -> str:
    value = as_value(given)
    if value.type != "character" or len(value) != 1:
        detail = " (RNG to be used)." if name == "kind" else ""
        raise RError(f"'{name}' must be a character string{detail}")
    chosen = partial_match(value.data[0], (*choices, "default"))
    if chosen is None and name == "kind":
        raise RError(f"'{value.data[0]}' is not a valid abbreviation of an RNG")
    if chosen is None:
        raise RError("'NA' is not a valid choice", f"{name} is one of {', '.join(choices)}.")
    return choices[0] if chosen == "default" else chosen


def random_seed() -> Value:
    """The generator's state: R's `.Random.seed`."""
    return build.integer(STREAM.state)


def set_random_seed(state: Input) -> None:
    """Go on from a state that `random_seed` or R gave: `.Random.seed <- state`."""
    STREAM.state = coerce(as_value(state), "integer").data
