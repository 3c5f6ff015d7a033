"""Calling a function on each element: `lapply`, `sapply` and their kin."""

from collections.abc import Callable
from dataclasses import replace
from typing import Annotated, Any

import numpy as np

from pyimpl.base.apply.at_once import of_elements
from pyimpl.base.vectors.combine import concatenate, named_elements
from pyimpl.base.vectors.convert import as_list
from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.functions import definition_of
from pyimpl.runtime.match_fun import call_as_r, match_fun, parsed, passing_on, site_of
from pyimpl.runtime.matching import packed, pairs_of
from pyimpl.runtime.planning import code_label
from pyimpl.runtime.registry import entry_of
from pyimpl.runtime.roles import Deferred, Function, NamedByCode, OnElements
from pyimpl.runtime.traits import ANY, ARRAY, LIST, PURE
from pyimpl.values import build
from pyimpl.values.arguments import MISSING, condition, dots, whole
from pyimpl.values.coerce import coerce
from pyimpl.values.conditions import RError, Unsupported, warn
from pyimpl.values.dispatch import reached_method
from pyimpl.values.factors import labels_of
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.indexing import subset
from pyimpl.values.structure import names_of
from pyimpl.values.value import NULL, Value

# What a function that asks for its call is told.
_LAPPLY_SITE = site_of(parsed("FUN(X[[i]], ...)"), None, [])
_REDUCE_CALL = parsed("f(init, x[[i]])")


def _at_once(function: Callable[..., Any], X: Input) -> Value | None:
    value = as_value(X)
    found = of_elements(function, value)
    return None if found is None else build.double(found).with_attrs({"names": names_of(value)})


@r_function("lapply", effects=PURE, result=LIST, dispatches=("as.list",))
def lapply(X: Input, FUN: OnElements, *args: Input, **kwargs: Input) -> Value:
    """A list of the function's results. Further arguments are passed on to it."""
    function = passing_on(FUN, args, kwargs)
    if (quick := _at_once(function, X)) is not None:
        return as_list(quick)
    elements = as_list(X)
    if definition_of(target := match_fun(FUN)) is not None:
        rest = pairs_of(args, kwargs)
        site = _LAPPLY_SITE if not rest else replace(_LAPPLY_SITE, arguments=None)
        results = (as_value(call_as_r(target, [("", x), *rest], site)) for x in elements)
    else:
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
    if not condition(wanted) or "names" in results.attrs:
        return results
    if reached_method("as.list", source) is not None and source.type != "character":
        # The method has chosen the elements, so the object's own names do not belong to them.
        return results
    names = names_of(source)
    if names is None and source.type == "character":
        names = Value("character", source.data)
    return results.with_attrs({"names": names})


def _wanted(simplify: Input) -> bool:
    return _asks_for_array(simplify) or condition(simplify)


def _asks_for_array(simplify: Input) -> bool:
    return not isinstance(simplify, bool) and as_value(simplify).data.tolist() == ["array"]


def _as_asked(results: Value, simplify: Input) -> Value:
    """With "array", results of one shape keep it, and a last dimension counts them."""
    if not _wanted(simplify):
        return results
    joined = simplified(results)
    if not _asks_for_array(simplify) or not joined.dim:
        return joined
    dims = {result.dim for result in results.data}
    if len(dims) != 1 or (dim := dims.pop()) is None:
        return joined
    own, names = results.data[0].attrs.get("dimnames"), names_of(results)
    dimnames = None
    if own is not None or names is not None:
        axes = [NULL] * len(dim) if own is None else list(own.data)
        titles = None if own is None else own.attrs.get("names")
        dimnames = build.list_of(
            [*axes, NULL if names is None else names],
            None if titles is None else [*titles.data, ""],
        )
    return joined.with_attrs({"dim": build.integer([*dim, len(results)]), "dimnames": dimnames})


@r_function("sapply", effects=PURE, result=ARRAY, dispatches=("as.list",))
def sapply(
    X: Input,
    FUN: OnElements,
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
    if _wanted(simplify) and (quick := _at_once(passing_on(FUN, args, kwargs), X)) is not None:
        return quick
    results = _named_by_strings(lapply(X, FUN, *args, **kwargs), as_value(X), USE_NAMES)
    return _as_asked(results, simplify)


@r_function("mapply", effects=PURE)
def mapply(
    FUN: Function,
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
    if any(count % len(column) for _, column in columns if count):
        warn("longer argument not a multiple of length of shorter")
    if len(given[0][1]) == count:
        results = _named_by_strings(results, given[0][1], USE_NAMES)
    return _as_asked(results, SIMPLIFY)


@r_function("Map", effects=PURE)
def Map(f: Function, *args: Input, **kwargs: Input) -> Value:
    """As `mapply`, never simplified."""
    return mapply(f, *args, SIMPLIFY=False, **kwargs)


@r_function("Filter", effects=PURE)
def Filter(f: Function, x: Input) -> Value:
    """The elements for which the function gives TRUE."""
    answers = coerce(concatenate(named_elements(lapply(x, f)), use_names=False), "logical")
    return subset(as_value(x), (build.integer(np.flatnonzero(answers.data == 1) + 1),))


@r_function("vapply", effects=PURE, result=ARRAY, dispatches=("as.list",))
def vapply(
    X: Input,
    FUN: OnElements,
    FUN_VALUE: Input,
    *args: Input,
    USE_NAMES: Input = True,
    **kwargs: Input,
) -> Value:
    """As `sapply`, where each result must have the length and type of `FUN_VALUE`."""
    model = as_value(FUN_VALUE)
    if model.dim or model.type == "list":
        raise Unsupported("vapply with a matrix or a list as FUN.VALUE")
    wants_a_double = model.type == "double" and len(model) == 1
    if wants_a_double and (quick := _at_once(passing_on(FUN, args, kwargs), X)) is not None:
        return quick if condition(USE_NAMES) else Value("double", quick.data)
    results = lapply(X, FUN, *args, **kwargs)
    widening = ("logical", "integer", "double", "complex")
    allowed = widening[: widening.index(model.type) + 1] if model.type in widening else [model.type]
    for number, result in enumerate(results.data, start=1):
        culprit = f",\n but FUN(X[[{number}]]) result is"
        if len(result) != len(model):
            raise RError(f"values must be length {len(model)}{culprit} length {len(result)}")
        if result.type not in allowed:
            raise RError(f"values must be type '{model.type}'{culprit} type '{result.type}'")
    cells = [coerce(x, model.type).data for x in results.data]
    data = np.concatenate([model.data[:0], *cells])
    named = condition(USE_NAMES)
    names = names_of(_named_by_strings(results, as_value(X), True)) if named else None
    if len(model) == 1:
        return Value(model.type, data).with_attrs({"names": names})
    rows = next((n for x in (model, *results.data[:1]) if (n := names_of(x)) is not None), None)
    table = data.reshape(len(results), len(model)).T
    return build.from_array(table, rows if named else None, names, type=model.type)


def _called(function: Callable[..., Any], given: list[tuple[str, Value]]) -> Value:
    return as_value(call_as_r(function, [(name, x.copy()) for name, x in given]))


def _as_reduce_calls(function: Callable[..., Any]) -> Callable[[Value, Value], Any]:
    """A function that labels its arguments by their code, as `rbind` does, sees R's call."""
    entry = entry_of(function)
    role = None if entry is None else entry.roles.get(entry.with_role(NamedByCode))
    if not isinstance(role, NamedByCode):
        return function
    labels = [code_label(node, role.any_code) for node in _REDUCE_CALL.operands]
    return lambda *pair: function(*packed(list(zip(labels, pair, strict=True))))


@r_function("Reduce", refused=("right", "simplify"), effects=PURE, result=ANY)
def Reduce(f: Function, x: Input, init: Input = MISSING, *, accumulate: Input = False) -> Value:
    """Combine the elements from the left with a function of two arguments."""
    step = _as_reduce_calls(match_fun(f))
    items = [*([] if init is MISSING else [as_value(init)]), *as_list(x)]
    steps = items[:1]
    for item in items[1:]:
        steps.append(as_value(step(steps[-1].copy(), item)))
    if not condition(accumulate):
        return steps[-1] if steps else NULL
    results = build.list_of(steps)
    return simplified(results) if all(len(step) == 1 for step in steps) else results


@r_function("replicate", effects=PURE)
def replicate(
    n: Input,
    expr: Annotated[Callable[[], Input], Deferred(runs="repeatedly")],
    simplify: Input = MISSING,
) -> Value:
    """`n` results of `expr`, which is a function since Python would evaluate an argument once."""
    results = build.list_of(as_value(expr()) for _ in range(whole(n, "n")))
    return _as_asked(results, "array" if simplify is MISSING else simplify)
