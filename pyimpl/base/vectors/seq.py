"""`seq`, `rep` and their kin."""

import math

import numpy as np

from pyimpl.base.vectors.attributes import dispatched_length
from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.shorthands import synonyms
from pyimpl.runtime.traits import LIKE_ARGUMENTS, PURE, SEQUENCE, VECTOR
from pyimpl.values import build
from pyimpl.values.arguments import MISSING, is_absent, number
from pyimpl.values.coerce import coerce
from pyimpl.values.conditions import RError, warn
from pyimpl.values.extract import meaning_of, take
from pyimpl.values.factors import crossed
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.na import MAX_INTEGER, Array
from pyimpl.values.operators import colon
from pyimpl.values.recycling import recycle
from pyimpl.values.structure import names_of, require_vector
from pyimpl.values.value import Value


def _counting(count: int) -> Value:
    return build.integer(np.arange(1, count + 1))


@r_function("seq_len", effects=PURE, result=SEQUENCE)
def seq_len(length_out: Input) -> Value:
    """1 to `length_out`, and nothing for 0."""
    given = as_value(length_out)
    if len(given) != 1:
        warn("first element used of 'length.out' argument")
    count = number(given, "length.out") if len(given) else math.nan
    if not 0 <= count < math.inf:
        raise RError(_NOT_A_COUNT)
    return _counting(int(count))


_NOT_A_COUNT = "argument must be coercible to non-negative integer"


@r_function("seq_along", effects=PURE, result=SEQUENCE, dispatches=("length",))
def seq_along(along_with: Input) -> Value:
    """1 to the length of `along_with`."""
    return _counting(dispatched_length(as_value(along_with)))


def _end(given: Input, name: str) -> float | None:
    if given is MISSING:
        return None
    if len(as_value(given)) != 1:
        raise RError(f"'{name}' must be of length 1")
    found = number(given, name)
    if name != "by" and not math.isfinite(found):
        raise RError(f"'{name}' must be a finite number")
    return found


@r_function("seq", effects=PURE, result=VECTOR, unused="warned")
def seq(
    from_: Input = MISSING,
    to: Input = MISSING,
    by: Input = MISSING,
    length_out: Input = None,
    along_with: Input = None,
) -> Value:
    """An arithmetic sequence from any three of its ends, its step and its length.

    >>> print(seq(0, 1, length_out=5))
    [1] 0.00 0.25 0.50 0.75 1.00
    """
    if all(isinstance(end, Value) and end.inherits("factor") for end in (from_, to)):
        # A port spells `a:b` so, whatever `a` and `b` are.
        return crossed(as_value(from_), as_value(to))
    count = _length(length_out, along_with)
    if count is None and to is MISSING and by is MISSING and from_ is not MISSING:
        only = as_value(from_)
        if len(only) != 1 or only.type not in ("integer", "double"):
            return _counting(len(only))
        return colon(1, _end(only, "from") or 0)
    start, stop, step = _end(from_, "from"), _end(to, "to"), _end(by, "by")
    integers = all(x is MISSING or as_value(x).type == "integer" for x in (from_, by))
    if count is not None:
        return _of_length(start, stop, step, count, integers)
    start, stop = (1.0 if end is None else end for end in (start, stop))
    if step is None:
        return colon(start, stop)
    values = _stepping(start, stop, step)
    return build.vector("integer" if integers and from_ is not MISSING else "double", values)


def _length(length_out: Input, along_with: Input) -> int | None:
    if not is_absent(along_with):
        return len(as_value(along_with))
    if is_absent(length_out):
        return None
    if len(as_value(length_out)) > 1:
        warn("first element used of 'length.out' argument")
    count = number(length_out, "length.out")
    if not 0 <= count < math.inf:
        raise RError("'length.out' must be a non-negative number")
    return math.ceil(count)


def _stepping(start: float, stop: float, step: float) -> Array:
    if start == stop:
        return np.array([start])
    steps = (stop - start) / step if step else math.inf
    if not math.isfinite(steps):
        raise RError("invalid '(to - from)/by' in seq(.)")
    if steps < 0:
        raise RError("wrong sign in 'by' argument")
    if steps > MAX_INTEGER:
        raise RError("'by' argument is much too small")
    values = start + np.arange(int(steps + 1e-10) + 1) * step
    return np.minimum(values, stop) if step > 0 else np.maximum(values, stop)


def _of_length(
    start: float | None, stop: float | None, step: float | None, count: int, integers: bool
) -> Value:
    if count == 0:
        return _counting(0)
    whole = integers and (step is not None or start is None) and stop is None
    if start is not None and stop is not None:
        if step is not None:
            raise RError("too many arguments")
        values = start + np.arange(count) * ((stop - start) / max(count - 1, 1))
        values[-1:] = stop if count > 1 else start
    elif stop is not None:
        values = stop - np.arange(count)[::-1] * (1.0 if step is None else step)
    else:
        values = (1.0 if start is None else start) + np.arange(count) * (
            1.0 if step is None else step
        )
    return build.vector("integer" if whole else "double", values)


@r_function("rep", effects=PURE, result=LIKE_ARGUMENTS, unused="ignored")
def rep(x: Input, times: Input = 1, length_out: Input = None, each: Input = 1) -> Value:
    """`x` repeated: each element `each` times, then the whole `times` times or to a length."""
    value = require_vector(as_value(x), "rep")
    if number(each, "each") < 0:
        raise RError("invalid 'each' argument")
    at = np.repeat(np.arange(len(value)), int(number(each, "each")))
    if not is_absent(length_out) and not math.isnan(count := number(length_out, "length.out")):
        if count < 0:
            raise RError("invalid 'length.out' argument")
        at = recycle(at, int(count)) if len(at) else np.full(int(count), -1)
    elif len(value):
        counts = coerce(as_value(times), "double").data
        if len(counts) not in (1, len(at)) or not (counts >= 0).all():
            raise RError("invalid 'times' argument")
        at = np.tile(at, int(counts[0])) if len(counts) == 1 else np.repeat(at, counts.astype(int))
    if value.is_null:
        return value
    names = names_of(value)
    repeated = take(value, at).with_attrs({"names": None if names is None else take(names, at)})
    return repeated.with_attrs(meaning_of(value))


synonyms("seq", "seq.int")
