"""Operators and subscripts as functions, under R's names."""

from collections.abc import Callable

from pyimpl.values import indexing
from pyimpl.values.arguments import MISSING, condition, r_function, text
from pyimpl.values.arithmetic import ARITHMETIC, COMPARISON
from pyimpl.values.coerce import coerce
from pyimpl.values.conditions import RError, warn
from pyimpl.values.extract import dollar
from pyimpl.values.factors import crossed
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.operators import binary, colon, prefix
from pyimpl.values.value import Value


def _operator(symbol: str) -> Callable[..., Value]:
    def operator(e1: Input, e2: Input = MISSING) -> Value:
        return prefix(symbol, as_value(e1)) if e2 is MISSING else binary(symbol, e1, e2)

    return r_function(symbol)(operator)


OPERATORS = {symbol: _operator(symbol) for symbol in (*ARITHMETIC, *COMPARISON, "&", "|", "!")}


@r_function(":")
def span(from_: Input, to: Input) -> Value:
    """R's `from:to`, which counts down where `to` is the smaller."""
    ends = as_value(from_), as_value(to)
    if all(end.inherits("factor") for end in ends):
        return crossed(*ends)
    if not all(map(len, ends)):
        raise RError("argument of length 0")
    for end in ends:
        if len(end) > 1:
            warn(f"numerical expression has {len(end)} elements: only the first used")
    return colon(*(float(coerce(end, "double").data[0]) for end in ends))


@r_function("[")
def extract(x: Input, *indices: Input, drop: Input = MISSING) -> Value:
    """`x[...]`. An empty subscript is `MISSING`."""
    dropping = None if drop is MISSING else condition(drop)
    return indexing.subset(as_value(x), indexing.subscripts(indices), dropping)


@r_function("[[")
def extract_element(x: Input, *indices: Input) -> Value:
    """`x[[...]]`."""
    return indexing.element(as_value(x), indexing.subscripts(indices))


@r_function("$")
def field(x: Input, name: Input) -> Value:
    """`x$name`, NULL where there is no such element."""
    return dollar(as_value(x), text(name, "name"))


@r_function("[<-")
def set_subset(x: Input, *indices: Input, value: Input) -> Value:
    """`x` after `x[...] <- value`."""
    return indexing.replace(as_value(x), indexing.subscripts(indices), as_value(value))


@r_function("[[<-")
def set_element(x: Input, *indices: Input, value: Input) -> Value:
    """`x` after `x[[...]] <- value`."""
    return indexing.replace_element(as_value(x), indexing.subscripts(indices), as_value(value))


@r_function("$<-")
def set_field(x: Input, name: Input, value: Input) -> Value:
    """`x` after `x$name <- value`."""
    return indexing.replace_field(as_value(x), text(name, "name"), as_value(value))
