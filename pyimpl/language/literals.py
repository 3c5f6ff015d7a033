"""A vector or list as R code."""

import enum
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from pyimpl.values import build
from pyimpl.values.coerce import coerce
from pyimpl.values.na import NA_INTEGER, missing_mask, na_mask
from pyimpl.values.names import is_syntactic
from pyimpl.values.strings import escape
from pyimpl.values.value import Opaque, Value

_TYPED_NA = {
    "integer": "NA_integer_",
    "double": "NA_real_",
    "complex": "NA_complex_",
    "character": "NA_character_",
}
# `c` would take these names for its own arguments.
_ARGUMENTS_OF_C = ("recursive", "use.names")


class Detail(NamedTuple):
    """How much of a value its code shows. `types` are the `L` of an integer and the type of NA."""

    types: bool = True
    names: bool = True
    attributes: bool = True
    # Whether an odd name stands in backticks, or else in quotes.
    backticks: bool = True
    digits: int = 15


EVERYTHING = Detail()
AS_PRINTED = Detail(attributes=False)
# What `as.character` keeps of the parts of a call.
CONTENTS = Detail(types=False, names=False, attributes=False)


class Layout(enum.Enum):
    """Where a line may end. What follows is indented only within a list."""

    VECTOR_BREAK = enum.auto()
    LIST_START = enum.auto()
    LIST_BREAK = enum.auto()
    LIST_END = enum.auto()


Piece = str | Layout | Opaque


def deparse_value(x: Value, exact: bool = True, digits: int = 15) -> str:
    """On one line. `exact` keeps what `as.character` leaves out: attributes, and `L`."""
    pieces = pieces_of(x, Detail(types=exact, attributes=exact, digits=digits))
    return "".join(
        piece if isinstance(piece, str) else piece.text
        for piece in pieces
        if not isinstance(piece, Layout)
    )


def pieces_of(x: Value, detail: Detail) -> Iterator[Piece]:
    """The text, the places at which it may be broken, and the parts that are no vectors."""
    if isinstance(x, Opaque):
        yield x
        return
    tags = _tags(x, detail)
    others = {
        name: _as_stored(name, value)
        for name, value in x.attrs.items()
        if detail.attributes and (name != "names" or tags is None)
    }
    if others:
        yield "structure("
    yield from _list(x, tags, detail) if x.type == "list" else _vector(x, tags, detail)
    for name, value in others.items():
        yield f", {_quoted(name, detail)} = "
        yield from pieces_of(value, detail)
    if others:
        yield ")"


def _quoted(name: str, detail: Detail) -> str:
    return name if is_syntactic(name) else escape(name, "`" if detail.backticks else '"')


def _as_stored(name: str, value: Value) -> Value:
    """R keeps only the count of row names that are the rows' numbers."""
    are_numbers = name == "row.names" and len(value) > 2 and _is_run(value)
    return (
        build.integer([NA_INTEGER, len(value)])
        if are_numbers and value.data[0] < value.data[1] == 2
        else value
    )


def _tags(x: Value, detail: Detail) -> list[str] | None:
    """The `name = ` before each element, if the names can be written in that way."""
    if not detail.names or "names" not in x.attrs or _is_run(x):
        return None
    names = x.attrs["names"].data.tolist()
    if None in names or not any(names):
        return None
    if x.type != "list" and any(name in _ARGUMENTS_OF_C for name in names):
        return None
    return [f"{_quoted(name, detail)} = " if name else "" for name in names]


def _list(x: Value, tags: list[str] | None, detail: Detail) -> Iterator[Piece]:
    yield from ("list(", Layout.LIST_START)
    for position, element in enumerate(x.data):
        if position:
            yield ", "
        yield Layout.LIST_BREAK
        if tags:
            yield tags[position]
        yield from pieces_of(element, detail)
    yield from (Layout.LIST_END, ")")


def _vector(x: Value, tags: list[str] | None, detail: Detail) -> Iterator[Piece]:
    if x.is_null:
        yield "NULL"
    elif len(x) == 0:
        yield f"{'numeric' if x.type == 'double' else x.type}(0)"
    elif tags is None and _is_run(x):
        yield f"{int(x.data[0])}:{int(x.data[-1])}"
    elif x.type == "raw":
        yield f"as.raw({'c(' if len(x) > 1 else ''}"
        yield ", ".join(f"0x{byte:02x}" for byte in x.data.tolist())
        yield "))" if len(x) > 1 else ")"
    elif tags is None and len(x) == 1:
        yield _atoms(x, detail)[0]
    else:
        yield "c("
        for position, atom in enumerate(_atoms(x, detail)):
            yield tags[position] + atom if tags else atom
            if position < len(x) - 1:
                yield ", "
            if len(x) > 1:
                yield Layout.VECTOR_BREAK
        yield ")"


def _is_run(x: Value) -> bool:
    if len(x) < 2 or x.type != "integer" or missing_mask(x.data).any():
        return False
    steps = np.diff(x.data.astype(np.int64))
    return bool((steps == 1).all() or (steps == -1).all())


def _atoms(x: Value, detail: Detail) -> list[str]:
    missing = na_mask(x.data)
    na = _TYPED_NA.get(x.type, "NA") if detail.types and missing.all() else "NA"
    texts = coerce(x, "character").data.tolist()
    if x.type == "character":
        texts = [escape(text or "", '"') for text in texts]
    elif x.type == "integer" and detail.types:
        texts = [f"{text}L" for text in texts]
    elif x.type == "double" and detail.digits > 15:
        # The shortest text that reads back as the same double.
        texts = [
            repr(number)
            if text is not None and np.isfinite(number) and float(text) != number
            else text
            for number, text in zip(x.data.tolist(), texts, strict=True)
        ]
    return [na if absent else text for text, absent in zip(texts, missing, strict=True)]
