"""Operators and subscripts as functions, under R's names."""

from collections.abc import Callable
from typing import Annotated, Any

from pyimpl.language.environments import Environment
from pyimpl.language.promises import by_value, forced
from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.roles import Spelled
from pyimpl.runtime.traits import ANY, LIKE_ARGUMENTS, LOGICALS, PURE, SEQUENCE
from pyimpl.values import indexing
from pyimpl.values.arguments import MISSING, condition, text
from pyimpl.values.arithmetic import ARITHMETIC, COMPARISON
from pyimpl.values.conditions import RError
from pyimpl.values.dispatch import USER_METHODS
from pyimpl.values.extract import dollar
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.operators import between, binary, prefix
from pyimpl.values.value import NULL, Value

# This is not `MISSING`, since an operand that its function's caller left out is an error.
_NO_OPERAND: Any = object()


def _operator(symbol: str) -> Callable[..., Value]:
    def operator(e1: Input, e2: Input = _NO_OPERAND) -> Value:
        return prefix(symbol, as_value(e1)) if e2 is _NO_OPERAND else binary(symbol, e1, e2)

    result = LIKE_ARGUMENTS if symbol in ARITHMETIC else LOGICALS
    return r_function(symbol, effects=PURE, result=result)(operator)


OPERATORS = {symbol: _operator(symbol) for symbol in (*ARITHMETIC, *COMPARISON, "&", "|", "!")}


def operate(symbol: str, a: Input, b: Input) -> Value:
    """`a symbol b`, through the user's method if there is one."""
    if USER_METHODS and ("Ops" in USER_METHODS or symbol in USER_METHODS):
        return OPERATORS[symbol](a, b)
    return binary(symbol, a, b)


@r_function(":", effects=PURE, result=SEQUENCE, python="span")
def span(from_: Input, to: Input) -> Value:
    """R's `from:to`, which counts down where `to` is the smaller."""
    return between(from_, to)


def _variable_name(indices: tuple[Input, ...], complaint: str) -> str:
    name = as_value(indices[0]) if len(indices) == 1 else NULL
    if name.type != "character" or len(name) != 1:
        raise RError(complaint)
    return str(name.data[0])


def _variable(env: Environment, name: str) -> Value:
    return as_value(forced(env.variables[name])) if name in env.variables else NULL


@r_function("[", effects=PURE, result=LIKE_ARGUMENTS, classes=("ts",), python="extract")
def extract(x: Input, *indices: Input, drop: Input = MISSING) -> Value:
    """`x[...]`. An empty subscript is `MISSING`."""
    dropping = None if drop is MISSING else condition(drop)
    return indexing.subset(as_value(x), indexing.subscripts(indices), dropping)


@r_function("[[", effects=PURE, result=ANY, python="extract_element")
def extract_element(x: Input, *indices: Input, exact: Input = True) -> Value:
    """`x[[...]]`."""
    value = as_value(x)
    if isinstance(value, Environment):
        complaint = "wrong arguments for subsetting an environment"
        return _variable(value, _variable_name(indices, complaint))
    found = indexing.subscripts(indices)
    if not condition(exact) and found[0] is not None and found[0].type == "character":
        return dollar(value, text(found[0], "name"))
    return indexing.element(value, found)


@r_function("$", effects=PURE, result=ANY, python="field")
def field(x: Input, name: Annotated[Input, Spelled()]) -> Value:
    """`x$name`, NULL where there is no such element."""
    value, key = as_value(x), text(name, "name")
    return _variable(value, key) if isinstance(value, Environment) else dollar(value, key)


@r_function("[<-", effects=PURE, python="set_subset")
def set_subset(x: Input, *indices: Input, value: Input = MISSING) -> Value:
    """`x` after `x[...] <- value`."""
    indices, new = _with_value(indices, value)
    return indexing.replace(as_value(x), indexing.subscripts(indices), as_value(new))


@r_function("[[<-", effects=PURE, python="set_element")
def set_element(x: Input, *indices: Input, value: Input = MISSING) -> Value:
    """`x` after `x[[...]] <- value`."""
    target, (indices, new) = as_value(x), _with_value(indices, value)
    if isinstance(target, Environment):
        name = _variable_name(indices, "wrong args for environment subassignment")
        target.variables[name] = by_value(new)
        return target
    return indexing.replace_element(target, indexing.subscripts(indices), as_value(new))


def _with_value(indices: tuple[Input, ...], value: Input) -> tuple[tuple[Input, ...], Any]:
    """The value is the last argument, whether it is named or not."""
    return (indices[:-1], indices[-1]) if value is MISSING else (indices, value)


@r_function("$<-", effects=PURE, python="set_field")
def set_field(x: Input, name: Annotated[Input, Spelled()], value: Input) -> Value:
    """`x` after `x$name <- value`."""
    target, key = as_value(x), text(name, "name")
    if isinstance(target, Environment):
        target.variables[key] = by_value(value)
        return target
    return indexing.replace_field(target, key, as_value(value))
