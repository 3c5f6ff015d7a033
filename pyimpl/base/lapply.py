"""Calling a function on each element: `lapply`, `sapply` and their kin."""

from collections.abc import Callable
from typing import Any

from pyimpl.base.combine import concatenate, named_elements
from pyimpl.base.convert import as_list
from pyimpl.base.match_fun import call_as_r, match_fun, passing_on
from pyimpl.values import build
from pyimpl.values.arguments import MISSING, condition, dots, r_function, whole
from pyimpl.values.factors import labels_of
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.structure import names_of
from pyimpl.values.value import NULL, Value


@r_function("lapply")
def lapply(X: Input, FUN: Input, *args: Input, **kwargs: Input) -> Value:
    """A list of the function's results. Further arguments are passed on to it."""
    function, elements = passing_on(FUN, args, kwargs), as_list(X)
    results = (as_value(function(element)) for element in elements)
    return build.list_of(results).with_attrs({"names": names_of(elements)})


def simplified(results: Value) -> Value:
    """A vector if each result has one element, a matrix if all have one length, else the list."""
    lengths = {1 if result.type == "opaque" else len(result) for result in results.data}
    if len(lengths) != 1 or (length := lengths.pop()) == 0:
        return results
    if length == 1:
        return concatenate(named_elements(results))
    parts = [
        (("", Value(x.type, x.data)) if not x.inherits("factor") else ("", labels_of(x)))
        for x in results.data
    ]
    cells = concatenate(parts, use_names=False)
    table = cells.data.reshape(len(results), length).T
    return build.from_array(table, names_of(results.data[0]), names_of(results), type=cells.type)


def _named_by_strings(results: Value, source: Value, wanted: Input) -> Value:
    if not condition(wanted):
        return results
    names = names_of(source)
    if names is None and source.type == "character":
        names = Value("character", source.data)
    return results.with_attrs({"names": names})


@r_function("sapply")
def sapply(
    X: Input,
    FUN: Input,
    *args: Input,
    simplify: Input = True,
    USE_NAMES: Input = True,
    **kwargs: Input,
) -> Value:
    """As `lapply`, simplified to a vector or matrix where the results allow.

    >>> print(sapply({"a": [1, 2], "b": [4, 8]}, lambda x: x.r[2]))
    a b
    2 8
    """
    results = _named_by_strings(lapply(X, FUN, *args, **kwargs), as_value(X), USE_NAMES)
    return simplified(results) if condition(simplify) else results


@r_function("mapply")
def mapply(
    FUN: Input,
    *args: Input,
    MoreArgs: Input = None,
    SIMPLIFY: Input = True,
    USE_NAMES: Input = True,
    **kwargs: Input,
) -> Value:
    """Call the function on the first elements of all arguments, then on the second, and so on."""
    given = dots(args, kwargs)
    columns = [(name, as_list(x).data) for name, x in given]
    count = max(len(column) for _, column in columns) if all(len(c) for _, c in columns) else 0
    fixed = named_elements(as_list(MoreArgs))
    rows = ([(name, column[i % len(column)]) for name, column in columns] for i in range(count))
    results = build.list_of(_called(match_fun(FUN), row + fixed) for row in rows)
    if len(given[0][1]) == count:
        results = _named_by_strings(results, given[0][1], USE_NAMES)
    return simplified(results) if condition(SIMPLIFY) else results


def _called(function: Callable[..., Any], given: list[tuple[str, Value]]) -> Value:
    return as_value(call_as_r(function, [(name, x.copy()) for name, x in given]))


@r_function("do.call", refused=("quote", "envir"))
def do_call(what: Input, args: Input) -> Value:
    """Call the function with a list's elements as its arguments."""
    return _called(match_fun(what), named_elements(as_value(args)))


@r_function("Reduce", refused=("right", "simplify"))
def Reduce(f: Input, x: Input, init: Input = MISSING, *, accumulate: Input = False) -> Value:
    """Combine the elements from the left with a function of two arguments."""
    function = match_fun(f)
    items = [*([] if init is MISSING else [as_value(init)]), *as_list(x)]
    steps = items[:1]
    for item in items[1:]:
        steps.append(as_value(function(steps[-1].copy(), item)))
    if not condition(accumulate):
        return steps[-1] if steps else NULL
    results = build.list_of(steps)
    return simplified(results) if all(len(step) == 1 for step in steps) else results


@r_function("replicate")
def replicate(n: Input, expr: Callable[[], Input], simplify: Input = MISSING) -> Value:
    """`n` results of `expr`, which is a function since Python would evaluate an argument once."""
    results = build.list_of(as_value(expr()) for _ in range(whole(n, "n")))
    if simplify is not MISSING and not condition(simplify):
        return results
    joined, dims = simplified(results), {result.dim for result in results.data}
    if simplify is not MISSING or len(dims) != 1 or (dim := dims.pop()) is None or not joined.dim:
        return joined
    labels = results.data[0].attrs.get("dimnames")
    dimnames = None if labels is None else build.list_of([*labels.data, NULL])
    return joined.with_attrs({"dim": build.integer([*dim, len(results)]), "dimnames": dimnames})
