"""`sample` and `sample.int`."""

import math

import numpy as np

from pyimpl.rng import sampling
from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.traits import LIKE_ARGUMENTS, VECTOR, Effects
from pyimpl.values import build
from pyimpl.values.arguments import MISSING, condition, flag, is_absent, number
from pyimpl.values.coerce import coerce
from pyimpl.values.conditions import RError
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.indexing import subset
from pyimpl.values.na import MAX_INTEGER, Array
from pyimpl.values.structure import is_numeric
from pyimpl.values.value import Value

_LARGEST_POPULATION = 4.5e15


@r_function("sample", effects=Effects.RANDOM, result=LIKE_ARGUMENTS)
def sample(x: Input, size: Input = MISSING, replace: Input = False, prob: Input = None) -> Value:
    """R's sample of the elements of `x`, or of 1 to `x` if that is one number.

    >>> from pyimpl import r
    >>> _ = r.set_seed(1)
    >>> print(sample(5))
    [1] 1 4 3 5 2
    """
    items = as_value(x)
    if len(items) == 1 and is_numeric(items) and 1 <= items.data[0] < math.inf:
        return sample_int(items, size, replace, prob)
    return subset(items, (sample_int(len(items), size, replace, prob),))


@r_function("sample.int", effects=Effects.RANDOM, result=VECTOR)
def sample_int(
    n: Input,
    size: Input = MISSING,
    replace: Input = False,
    prob: Input = None,
    useHash: Input = MISSING,
) -> Value:
    """R's sample of the whole numbers from 1 to `n`."""
    population = _population(as_value(n))
    wanted = as_value(n if size is MISSING else size)
    if len(as_value(replace)) != 1:
        raise RError("invalid 'replace' argument")
    replacing = flag(replace, "replace")
    count = number(wanted, "size") if len(wanted) == 1 else math.nan
    if not 0 <= population <= _LARGEST_POPULATION or (count >= 1 and population < 1):
        raise RError("invalid first argument", f"The population has {population:g} items.")
    if not -1 < count < math.inf:
        raise RError("invalid 'size' argument")
    hashing = population > 1e7 and not replacing and is_absent(prob) and count <= population / 2
    hashing = hashing if useHash is MISSING else condition(useHash)
    weights = None if is_absent(prob) else coerce(as_value(prob), "double").data
    positions = _draw(int(population), int(count), replacing, weights, hashing)
    return build.vector("double" if population > MAX_INTEGER else "integer", positions + 1)


def _population(n: Value) -> float:
    if len(n) != 1:
        raise RError("length(n) == 1L is not TRUE")
    if n.type in ("character", "list"):
        raise RError("non-numeric argument to binary operator", "`n` must be a number.")
    if math.isnan(population := number(n, "n")):
        raise RError("missing value where TRUE/FALSE needed", "`n` is NA.")
    return population


def _draw(n: int, size: int, replace: bool, weights: Array | None, hashing: bool) -> Array:
    if hashing:
        if replace or weights is not None:
            raise RError(f"{'!replace' if replace else 'is.null(prob)'} is not TRUE")
        if size > n / 2:
            raise RError("This algorithm is for size <= n/2")
        return sampling.distinct(n, size)
    if weights is not None and len(weights) != n:
        note = f"There are {len(weights)} for {n} items."
        raise RError("incorrect number of probabilities", note)
    if size > n and not replace:
        raise RError("cannot take a sample larger than the population when 'replace = FALSE'")
    if weights is None:
        return (sampling.with_replacement if replace else sampling.without_replacement)(n, size)
    if len(invalid := weights[~np.isfinite(weights) | (weights < 0)]):
        finite = np.isfinite(invalid[0])
        raise RError("negative probability" if finite else "NA in probability vector")
    if np.count_nonzero(weights) < (1 if replace else max(size, 1)):
        raise RError("too few positive probabilities")
    return sampling.weighted(weights, size, replace)
