"""Reading and setting attributes: names, dimensions, levels, class."""

import math

import numpy as np

from pyimpl.language.code import Language
from pyimpl.language.environments import Environment
from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.traits import ANY, COUNT, PURE, VECTOR
from pyimpl.runtime.variables import set_environment
from pyimpl.values import build
from pyimpl.values.arguments import Named, condition, dots, partial_match, text, whole
from pyimpl.values.coerce import coerce
from pyimpl.values.conditions import RError, Unsupported
from pyimpl.values.dispatch import dispatch_classes, reached_method
from pyimpl.values.extract import take
from pyimpl.values.factors import labels_of
from pyimpl.values.frame_extract import stored_row_names
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.na import missing_mask
from pyimpl.values.structure import length_of, names_of, row_names
from pyimpl.values.value import NULL, Opaque, Value

# The names that older versions of `dput` wrote, and Python's spellings.
_SPELLINGS = {".Dim": "dim", ".Dimnames": "dimnames", ".Names": "names", ".Tsp": "tsp"}
_SPELLINGS |= {".Label": "levels", "class_": "class", "row_names": "row.names"}


def or_null(x: Value | None) -> Value:
    return NULL if x is None else x


def with_attribute(x: Value, name: str, value: Value) -> Value:
    """`attr(x, name) <- value`, with R's checks on the attributes that have a meaning."""
    if isinstance(x, Language) and x.inherits("formula"):
        if name == ".Environment":
            return as_value(set_environment(x, value))
        if value.is_null and name not in x.attrs and name in x.attributes():
            raise Unsupported(f"removing the attribute {name} of a model's terms")
    if value.is_null:
        removed = {"dim": ["dim", "dimnames"], "names": ["names", "dimnames"][: 1 + _is_flat(x)]}
        return x.with_attrs(dict.fromkeys(removed.get(name, [name])))
    if x.is_null:
        raise RError("attempt to set an attribute on NULL")
    if name == "names" and isinstance(x, Opaque):
        return x.with_elements(with_attribute(x.elements(), name, value))
    if name == "names":
        labels = _checked_names(x, value)
        return x.with_attrs(
            {"dimnames": build.list_of([labels])} if _is_flat(x) else {name: labels}
        )
    if name == "dim":
        return x.with_attrs({name: _checked_dim(x, value), "dimnames": None})
    if name == "dimnames":
        return x.with_attrs({name: _checked_dimnames(x, value)})
    if name == "class" and value.type != "character":
        raise RError("attempt to set invalid 'class' attribute")
    if name == "row.names" and value.type == "double":
        value = coerce(value, "integer")
    return x.with_attrs({name: value if len(value) or name != "class" else None})


def _is_flat(x: Value) -> bool:
    return len(x.dim or ()) == 1


def _checked_names(x: Value, value: Value) -> Value:
    if len(value) > len(x):
        lengths = f"[{len(value)}] must be the same length as the vector [{len(x)}]"
        raise RError(f"'names' attribute {lengths}")
    return take(labels_of(value), np.arange(len(x)))


def _checked_dim(x: Value, value: Value) -> Value:
    if value.type not in ("logical", "integer", "double"):
        raise RError("invalid second argument, must be numeric or NULL")
    if len(value) == 0:
        raise RError("length-0 dimension vector is invalid")
    dim = coerce(value, "integer").data
    if missing_mask(dim).any():
        raise RError("the dims contain missing values")
    if (dim < 0).any():
        raise RError("the dims contain negative values")
    if (cells := math.prod(dim.tolist())) != len(x):
        raise RError(f"dims [product {cells}] do not match the length of object [{len(x)}]")
    return Value("integer", dim).with_attrs({"names": value.attrs.get("names")})


def _checked_dimnames(x: Value, value: Value) -> Value | None:
    dim = x.dim
    if dim is None:
        raise RError("'dimnames' applied to non-array")
    if value.type != "list":
        raise RError("'dimnames' must be a list")
    if len(value) > len(dim):
        raise RError(f"length of 'dimnames' [{len(value)}] must match that of 'dims' [{len(dim)}]")
    axes = [NULL if len(axis) == 0 else labels_of(axis) for axis in value.data]
    for number, (axis, extent) in enumerate(zip(axes, dim, strict=False), start=1):
        if len(axis) not in (0, extent):
            note = f"There are {len(axis)} labels for {extent} entries."
            raise RError(f"length of 'dimnames' [{number}] not equal to array extent", note)
    if len(value) == 0:
        return None
    titles = value.attrs.get("names")
    padding = len(dim) - len(axes)
    names = None if titles is None else [*titles.data, *[""] * padding]
    return build.list_of(axes + [NULL] * padding, names)


def _all_attributes(x: Value) -> dict[str, Value]:
    if not isinstance(x, Language):
        return x.attrs
    tags = names(x) if x.typeof == "expression" else NULL
    return x.attributes() if tags.is_null else {"names": tags} | x.attributes()


def _read(x: Value, name: str, stored: Value) -> Value:
    return row_names(x) if name == "row.names" else stored


@r_function("attr", effects=PURE, result=ANY)
def attr(x: Input, which: Input, exact: Input = False) -> Value:
    """One attribute, or NULL."""
    value, name = as_value(x), text(which, "which")
    held = _all_attributes(value)
    found = name if condition(exact) else partial_match(name, list(held))
    return _read(value, found, held[found]) if found is not None and found in held else NULL


@r_function("attr<-", effects=PURE, result=ANY)
def set_attr(x: Input, which: Input, value: Input) -> Value:
    """`x` with one attribute set."""
    return with_attribute(as_value(x), text(which, "which"), as_value(value))


@r_function("attributes", effects=PURE)
def attributes(x: Input) -> Value:
    """All attributes as a list, or NULL."""
    value = as_value(x)
    held = _all_attributes(value)
    order = sorted(held, key=lambda name: name != "names")
    return build.record({name: _read(value, name, held[name]) for name in order}) if order else NULL


@r_function("structure", effects=PURE, result=ANY, unused="named")
def structure(_Data: Input, *args: Input, **kwargs: Input) -> Value:
    """`_Data` with these attributes."""
    value = as_value(_Data)
    given = {_SPELLINGS.get(name, name): item for name, item in dots(args, kwargs)}
    if "" in given:
        raise RError("attributes must be named")
    if given and "row.names" in value.attrs:
        # R sets all the attributes anew, which makes automatic row names explicit.
        value = value.with_attrs({"row.names": stored_row_names(row_names(value))})
    for name in sorted(given, key=lambda name: name != "dim"):
        value = with_attribute(value, name, given[name])
    if value.inherits("factor") and value.type == "double":
        return coerce(value, "integer")
    return value


@r_function("names", effects=PURE, result=VECTOR, ignores_call=True)
def names(x: Input) -> Value:
    """The elements' names, or NULL."""
    value = as_value(x)
    if isinstance(value, Environment):
        if value.size() > 1:
            raise Unsupported("an environment's variables in the order in which R stores them")
        return build.character(value.variables)
    has_parts = isinstance(value, Opaque) and value.typeof in ("language", "expression")
    return or_null(names_of(value.elements() if isinstance(value, Opaque) and has_parts else value))


@r_function("names<-", effects=PURE, result=ANY)
def set_names(x: Input, value: Input) -> Value:
    """`x` with these names."""
    return with_attribute(as_value(x), "names", as_value(value))


@r_function("setNames", package="stats", effects=PURE, result=ANY)
def setNames(object: Input, nm: Input) -> Value:
    """`object` with these names."""
    return set_names(object, nm)


@r_function("unname", refused=("force",), effects=PURE, result=ANY)
def unname(obj: Input) -> Value:
    """`obj` without names or dimnames."""
    return as_value(obj).with_attrs({"names": None, "dimnames": None})


@r_function("length", effects=PURE, result=COUNT, ignores_call=True)
def length(x: Input) -> Value:
    """The number of elements."""
    return build.integer(length_of(as_value(x)))


def dispatched_length(x: Value) -> int:
    """The number of elements, by the user's method if there is one."""
    return whole(length(x), "length") if reached_method("length", x) else length_of(x)


@r_function("class", effects=PURE, result=VECTOR, ignores_call=True)
def class_(x: Input) -> Value:
    """The class attribute, or else the class that shape and type imply."""
    value = as_value(x)
    if value.classes or isinstance(value, Opaque):
        return build.character(dispatch_classes(value))
    if value.dim is not None:
        return build.character(["matrix", "array"] if len(value.dim) == 2 else "array")
    return build.character("numeric" if value.type == "double" else value.type)


@r_function("class<-", effects=PURE, result=ANY)
def set_class(x: Input, value: Input) -> Value:
    """`x` with this class."""
    target, classes = as_value(x), as_value(value)
    only = classes.data[0] if len(classes) == 1 else None
    if only in ("numeric", "logical", "integer", "character", "complex", "list", "matrix"):
        keeps_type = only == "matrix" or (only == "numeric" and target.type == "integer")
        stored = target if keeps_type else coerce(target, "double" if only == "numeric" else only)
        return stored.with_attrs({"class": None})
    return with_attribute(target, "class", classes)


@r_function("unclass", effects=PURE, result=ANY)
def unclass(x: Input) -> Value:
    """`x` without its class."""
    return as_value(x).with_attrs({"class": None})


@r_function("inherits", effects=PURE, result=VECTOR)
def inherits(x: Input, what: Input, which: Input = False) -> Value:
    """Whether `x` has any of these classes, or with `which` the position of each among its own."""
    own, asked = class_(x).data.tolist(), as_value(what)
    if asked.type != "character":
        raise RError("'what' must be a character vector or an object with a nameOfClass() method")
    positions = [own.index(name) + 1 if name in own else 0 for name in asked.data]
    return build.integer(positions) if condition(which) else build.logical(any(positions))


@r_function("oldClass", effects=PURE, result=VECTOR, ignores_call=True)
def oldClass(x: Input) -> Value:
    """The class attribute, or NULL."""
    return or_null(as_value(x).attrs.get("class"))


@r_function("oldClass<-", effects=PURE, result=ANY)
def set_oldClass(x: Input, value: Input) -> Value:
    """`x` with this class attribute."""
    return with_attribute(as_value(x), "class", as_value(value))


@r_function("attributes<-", effects=PURE, result=ANY)
def set_attributes(x: Input, value: Input) -> Value:
    """`x` with the attributes in this list, and no others."""
    target, given = as_value(x), as_value(value)
    pairs = zip(names(given).data, given.data, strict=True)
    return structure(
        target.with_attrs(dict.fromkeys(target.attrs)), *(Named(*pair) for pair in pairs)
    )
