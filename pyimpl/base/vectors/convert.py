"""`vector`, and the `as.` functions that change a vector's type."""

from collections.abc import Callable

import numpy as np

from pyimpl.language.code import Language, arguments_of, expression_vector
from pyimpl.language.environments import Environment
from pyimpl.language.literals import deparse_value
from pyimpl.language.promises import forced
from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.traits import PURE, VECTOR
from pyimpl.values import build
from pyimpl.values.arguments import text, whole
from pyimpl.values.coerce import coerce
from pyimpl.values.conditions import RError, Unsupported
from pyimpl.values.dispatch import AS_CHARACTER
from pyimpl.values.extract import meaning_of
from pyimpl.values.factors import labels_of
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.structure import names_of
from pyimpl.values.value import DTYPES, NULL, Opaque, RType, Value

_TYPE_OF_MODE: dict[str, RType] = {
    "logical": "logical",
    "integer": "integer",
    "numeric": "double",
    "double": "double",
    "complex": "complex",
    "character": "character",
    "list": "list",
}


def _type_of_mode(mode: Input) -> RType:
    name = text(mode, "mode")
    if name not in _TYPE_OF_MODE:
        raise RError(f"vector: cannot make a vector of mode '{name}'.")
    return _TYPE_OF_MODE[name]


@r_function("vector", effects=PURE)
def vector(mode: Input = "logical", length: Input = 0) -> Value:
    """A vector of zeros, empty strings or NULLs."""
    if text(mode, "mode") == "expression":
        return expression_vector(arguments_of(vector("list", length)))
    type_, count = _type_of_mode(mode), whole(length, "length")
    if count < 0 or len(as_value(length)) != 1:
        raise RError("invalid 'length' argument")
    if type_ in ("character", "list"):
        return Value(type_, build.objects(["" if type_ == "character" else NULL]).repeat(count))
    return Value(type_, np.zeros(count, DTYPES[type_]))


def _maker(mode: str) -> Callable[..., Value]:
    def make(length: Input = 0) -> Value:
        """An empty or zero-filled vector of this type."""
        return vector(mode, length)

    return r_function(mode, effects=PURE, result=VECTOR)(make)


logical, integer, numeric, character = map(_maker, ("logical", "integer", "numeric", "character"))


def _converter(mode: str) -> Callable[[Input], Value]:
    def convert(x: Input) -> Value:
        """`x` in this type, without attributes."""
        value, type_ = as_value(x), _TYPE_OF_MODE[mode]
        if type_ == "logical" and value.inherits("factor"):
            value = labels_of(value)
        return Value(type_, coerce(value, type_).data)

    return r_function(f"as.{mode}", effects=PURE, result=VECTOR, unused="ignored")(convert)


as_logical, as_integer, as_numeric, as_double, as_complex = map(
    _converter, ("logical", "integer", "numeric", "double", "complex")
)


@r_function("as.character", effects=PURE, unused="ignored")
def as_character(x: Input) -> Value:
    """The elements as strings; a double gets up to 15 significant digits."""
    return AS_CHARACTER(as_value(x))


@AS_CHARACTER.register("default")
def _as_character(value: Value) -> Value:
    if isinstance(value, Opaque):
        return value.strings()
    if value.type != "list":
        return labels_of(value)
    return build.character(
        item.data[0] if item.type == "character" and len(item) == 1 else deparse_value(item, False)
        for item in value.data
    )


@r_function("as.list", effects=PURE)
def as_list(x: Input) -> Value:
    """One list element for each element, or each column of a data frame."""
    value = as_value(x)
    if isinstance(value, Environment):
        if value.size() > 1:
            raise Unsupported("an environment's variables in the order in which R stores them")
        return build.record(
            {name: as_value(forced(item)) for name, item in value.variables.items()}
        )
    if isinstance(value, Language) and value.typeof != "symbol":
        return value.elements().with_attrs(value.attributes())
    if callable(value):
        raise Unsupported("the formals and the body of a function")
    if value.type == "list":
        frame = value.inherits("data.frame")
        return value.with_attrs({"class": None, "row.names": None}) if frame else value
    elements = coerce(value, "list").data
    if meaning := meaning_of(value):
        elements = build.objects(item.with_attrs(meaning) for item in elements)
    return Value("list", elements).with_attrs({"names": names_of(value)})


@r_function("as.vector", effects=PURE, ignores_call=True)
def as_vector(x: Input, mode: Input = "any") -> Value:
    """An atomic vector without its attributes; a factor as its labels."""
    value = as_value(x)
    if isinstance(value, Opaque) and text(mode, "mode") == "any":
        if value.typeof not in ("language", "expression"):
            raise RError(f"cannot coerce type '{value.typeof}' to vector of type 'any'")
        return value
    type_ = value.type if text(mode, "mode") == "any" else _type_of_mode(mode)
    if type_ == "list":
        return as_list(value)
    if value.inherits("factor"):
        value = labels_of(value)
        type_ = "character" if text(mode, "mode") == "any" else type_
    return as_character(value) if type_ == "character" else Value(type_, coerce(value, type_).data)
