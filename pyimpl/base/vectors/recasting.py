"""The same data under another type, class or description."""

import string

from pyimpl.base.vectors.combine import c
from pyimpl.base.vectors.dimensions import dimnames
from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.traits import ANY, PURE
from pyimpl.values import build
from pyimpl.values.arguments import text
from pyimpl.values.coerce import coerce
from pyimpl.values.conditions import RError, Unsupported
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.structure import axis_labels, names_of, shape_of
from pyimpl.values.value import NULL, RType, Value

_STORAGE: dict[str, RType] = {
    "logical": "logical",
    "integer": "integer",
    "double": "double",
    "numeric": "double",
    "complex": "complex",
    "character": "character",
}


@r_function("identity", invisible=None, effects=PURE, result=ANY)
def identity(x: Input) -> Value:
    """`x` itself."""
    return x if isinstance(x, Value) else as_value(x)


@r_function("storage.mode<-", effects=PURE)
def set_storage_mode(x: Input, value: Input) -> Value:
    """`x` with its attributes, stored as another atomic type."""
    old, mode = as_value(x), text(value, "value")
    if old.inherits("factor"):
        raise RError("invalid to change the storage mode of a factor")
    if mode not in _STORAGE:
        raise Unsupported(f"the storage mode {mode!r}")
    return coerce(Value(old.type, old.data), _STORAGE[mode]).with_attrs(old.attrs)


def _numbered(count: int) -> Value:
    return build.character(str(i + 1) for i in range(count))


@r_function("labels", effects=PURE, classes=("dendrogram",))
def labels(object: Input) -> Value:
    """The names or dimnames, with numbers where there are none; a `dist` gives its labels."""
    x = as_value(object)
    if x.inherits("dist"):
        return x.attrs.get("Labels", NULL)
    if x.inherits("dendrogram"):
        return c(*(leaf.attrs["label"] for leaf in _leaves(x)))
    if x.classes and not x.inherits("data.frame") and x.type == "list":
        raise Unsupported(f"labels of a value of class {x.classes[0]}")
    if shape := shape_of(x):
        given = dimnames(x)
        axes = zip(given.data if len(given) else [NULL] * len(shape), shape, strict=True)
        filled = build.list_of(axis if len(axis) else _numbered(n) for axis, n in axes)
        return filled.with_attrs({"names": given.attrs.get("names")})
    return _numbered(len(x)) if (names := names_of(x)) is None else names


def _leaves(tree: Value) -> list[Value]:
    leaves, pending = [], [tree]
    while pending:
        if (node := pending.pop()).type == "list":
            pending += list(node.data[::-1])
        else:
            leaves.append(node)
    return leaves


@r_function("order.dendrogram", package="stats", effects=PURE)
def order_dendrogram(x: Input) -> Value:
    """The numbers of the leaves, from left to right."""
    if not (tree := as_value(x)).inherits("dendrogram"):
        raise RError("'order.dendrogram' requires a dendrogram")
    return build.integer([leaf.data[0] for leaf in _leaves(tree)])


def _lettered(count: int) -> Value:
    rounds = (divmod(i, len(string.ascii_uppercase)) for i in range(count))
    return build.character(f"{string.ascii_uppercase[at]}{turn or ''}" for turn, at in rounds)


@r_function("as.table", effects=PURE)
def as_table(x: Input) -> Value:
    """A vector or array as a table, with letters for the labels that it lacks."""
    value = as_value(x)
    if value.inherits("table"):
        return value
    if value.type in ("list", "opaque", "NULL") or (not value.dim and value.type == "character"):
        raise RError("cannot coerce to a table")
    shape = value.dim or (len(value),)
    given = [axis_labels(value, i) for i in range(len(shape))] if value.dim else [names_of(value)]
    axes = build.list_of(
        _lettered(n) if a is None else a for a, n in zip(given, shape, strict=True)
    )
    axes = axes.with_attrs(value.attrs.get("dimnames", NULL).attrs)
    classes = build.character(["table", *value.classes])
    return value.with_attrs(
        {"names": None, "dim": build.integer(shape), "dimnames": axes, "class": classes}
    )
