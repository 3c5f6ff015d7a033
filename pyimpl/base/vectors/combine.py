"""`c`, `list` and `unlist`."""

from collections.abc import Iterator

import numpy as np

from pyimpl.language.code import arguments_of, expression_vector
from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.traits import ARRAY, LIST, PURE, Result, Shape
from pyimpl.values import build
from pyimpl.values.arguments import condition, dots
from pyimpl.values.coerce import coerce, common_type
from pyimpl.values.factors import codes_in, labels_of
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.structure import names_of
from pyimpl.values.value import NULL, Opaque, Value

Pairs = list[tuple[str, Value]]


def named_elements(x: Value) -> Pairs:
    """A list's elements with their names; "" is no name."""
    names = names_of(x)
    return list(zip([""] * len(x) if names is None else names.data, x.data, strict=True))


def list_from(pairs: Pairs) -> Value:
    names = [name for name, _ in pairs]
    return build.list_of((value for _, value in pairs), names if any(names) else None)


@r_function(
    "list",
    effects=PURE,
    result=Result(LIST.shape | Shape.NO_FRAME, names_arguments=True, is_certain=True),
)
def list_(*args: Input, **kwargs: Input) -> Value:
    """A list of the arguments."""
    return list_from(dots(args, kwargs))


@r_function("c", effects=PURE, result=Result(ARRAY.shape, inherits=Shape.FLAT, is_certain=True))
def c(*args: Input, recursive: Input = False, use_names: Input = True, **kwargs: Input) -> Value:
    """The arguments joined into one vector of their common type.

    >>> print(c(1, 2, b=3))
        b
    1 2 3
    """
    return concatenate(dots(args, kwargs), condition(recursive), condition(use_names))


@r_function("unlist", effects=PURE, result=ARRAY)
def unlist(x: Input, recursive: Input = True, use_names: Input = True) -> Value:
    """A list's elements joined into one vector."""
    value = as_value(x)
    if value.type != "list":
        return value
    return concatenate(named_elements(value), condition(recursive), condition(use_names))


def concatenate(pairs: Pairs, recursive: bool = False, use_names: bool = True) -> Value:
    if any(isinstance(x, Opaque) and x.typeof == "expression" for _, x in pairs):
        parts = concatenate([(name, coerce(x, "list")) for name, x in pairs], False, use_names)
        return expression_vector(arguments_of(parts))
    if (joined := _bare_vectors_joined(pairs, use_names)) is not None:
        return joined
    leaves = [leaf for _, value in pairs for leaf in _leaves(value, recursive)]
    type_ = common_type(leaf.type for leaf in leaves)
    if type_ == "NULL":
        return NULL
    present = [leaf for leaf in leaves if not leaf.is_null]
    if all(leaf.inherits("factor") for leaf in present):
        joined = _joined_factors(present)
    else:
        joined = Value(type_, np.concatenate([coerce(leaf, type_).data for leaf in present]))
    if use_names and len(joined) and any(name or _has_names(v, recursive) for name, v in pairs):
        names = (n for name, value in pairs for n in _names(name, value, recursive))
        return joined.with_attrs({"names": build.character(names)})
    return joined


def _bare_vectors_joined(pairs: Pairs, use_names: bool) -> Value | None:
    """The usual case: one atomic type, and neither attributes nor names."""
    types = {None if x.attrs or (name and use_names) else x.type for name, x in pairs}
    if len(types) != 1 or (type_ := types.pop()) is None or type_ in ("NULL", "list", "opaque"):
        return None
    return Value(type_, np.concatenate([x.data for _, x in pairs]))


def _joined_factors(factors: list[Value]) -> Value:
    all_levels = [x.attrs["levels"].data.tolist() for x in factors]
    levels = build.character(dict.fromkeys(level for found in all_levels for level in found))
    labels = np.concatenate([labels_of(x).data for x in factors])
    ordered = all(x.inherits("ordered") for x in factors) and all_levels.count(
        all_levels[0]
    ) == len(factors)
    return build.factor(codes_in(labels, levels.data), levels, ordered)


def _leaves(x: Value, recursive: bool) -> Iterator[Value]:
    if recursive and x.type == "list":
        for element in x.data:
            yield from _leaves(element, True)
    else:
        yield x


def _has_names(x: Value, recursive: bool) -> bool:
    nested = recursive and x.type == "list" and any(_has_names(e, True) for e in x.data)
    return nested or names_of(x) is not None


def _names(base: str | None, x: Value, recursive: bool) -> list[str | None]:
    """`base.own` where an element has a name of its own, else `base` with its number."""
    own = names_of(x)
    if recursive and x.type == "list":
        inner = [n for name, element in named_elements(x) for n in _names(name, element, True)]
    else:
        inner = [""] * (1 if x.type == "opaque" else len(x)) if own is None else own.data.tolist()
    if base == "":
        return inner
    prefix = "NA" if base is None else base
    # Of a list, only the elements without a name count toward needing numbers.
    counted = (
        inner
        if x.type != "list" or not recursive
        else [leaf for name, e in named_elements(x) if name == "" for leaf in _names("", e, True)]
    )
    return [
        (base if len(counted) == 1 else f"{prefix}{number}")
        if name == ""
        else f"{prefix}.{'NA' if name is None else name}"
        for number, name in enumerate(inner, start=1)
    ]
