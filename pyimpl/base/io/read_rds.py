"""`readRDS` and `load`. Nothing in a file is evaluated."""

import re
from collections.abc import Iterator
from typing import Any

import numpy as np

from pyimpl.base.io.connections import decompressed, open_file, path_of
from pyimpl.language.code import value_of
from pyimpl.language.tree import EMPTY, Argument, Node, calling, constant, symbol
from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.roles import Here
from pyimpl.runtime.traits import ANY, Effects
from pyimpl.runtime.variables import list2env
from pyimpl.values import build
from pyimpl.values.arguments import MISSING
from pyimpl.values.conditions import RError, Unsupported
from pyimpl.values.factors import labels_of
from pyimpl.values.from_python import Input
from pyimpl.values.na import NA_INTEGER, NA_REAL, na_mask
from pyimpl.values.value import DTYPES, NULL, Opaque, RType, Value

_TYPES: dict[str, RType] = {
    "LGL": "logical",
    "INT": "integer",
    "REAL": "double",
    "CPLX": "complex",
    "RAW": "raw",
}
_OPAQUE_TYPES = {"LANG": "language", "SYM": "symbol", "CLO": "closure", "LIST": "pairlist"}
_OPAQUE_TYPES |= {"EXPR": "expression", "S4": "S4", "EXTPTR": "externalptr"}
_PLACEHOLDER = "<saved R code or environment>"
_BYTES_FLAG, _LATIN1_FLAG, _UTF8_FLAG = 2, 4, 8
_DEEPEST = 100


def _parse(file: Input, magic: bytes, complaint: str) -> tuple[Any, str]:
    """The object, and the encoding of the R that saved it. `magic` matches the first line."""
    from pyimpl.base.io.saved_format import parse

    path = path_of(file)
    with open_file(path, "rb", compressed=True) as stream:
        content = stream.read()
    try:
        content = decompressed(content)
        if (start := re.match(magic, content)) is None:
            raise ValueError("it does not start as such a file does")
        parsed = parse(content[start.end() :])
    except Exception as failure:
        # The parser has no error classes of its own.
        if isinstance(failure, NotImplementedError) and "RObjectType" in str(failure):
            raise Unsupported(f"reading {path}: {failure}") from failure
        if isinstance(failure, KeyError):
            raise Unsupported(f"reading {path}: it holds a package's {failure} vector") from failure
        raise RError(complaint, f"{path} cannot be read: {failure!r}") from failure
    return parsed.object, parsed.extra.encoding or "utf-8"


def _resolved(node: Any) -> Any:
    return node.referenced_object if node.info.type.name == "REF" else node


def _string(node: Any, native: str) -> str | None:
    if node.value is None:
        return None
    # R reads what it calls latin1 as Windows does.
    marked = "cp1252" if node.info.gp & _LATIN1_FLAG else "utf-8"
    is_marked = node.info.gp & (_BYTES_FLAG | _LATIN1_FLAG | _UTF8_FLAG)
    return str(node.value, marked if is_marked else native, "surrogateescape")


def _cells(node: Any, native: str) -> Iterator[tuple[str, Any]]:
    """The tags and elements of a pairlist or a call."""
    while node is not None and node.info.type.name in ("LIST", "LANG"):
        name = "" if node.tag is None else _string(_resolved(node.tag).value, native)
        yield name or "", node.value[0]
        node = node.value[1]


def _named(node: Any, native: str, depth: int) -> dict[str, Value]:
    return {name: _value(item, native, depth + 1) for name, item in _cells(node, native)}


def _value(node: Any, native: str, depth: int) -> Value:
    if depth > _DEEPEST:
        raise Unsupported(f"a value that is nested more than {_DEEPEST} deep")
    kind = _resolved(node).info.type.name
    if kind in ("NIL", "NILVALUE"):
        return NULL
    if kind in _TYPES:
        value = _numbers(node.value, _TYPES[kind])
    elif kind == "STR" and not isinstance(node.value, list):
        value = Value("character", labels_of(_value(node.value, native, depth + 1)).data)
    elif kind == "STR":
        value = build.character(_string(item, native) for item in node.value)
    elif kind == "VEC":
        value = build.list_of(_value(item, native, depth + 1) for item in node.value)
    elif kind in ("LANG", "SYM"):
        value = _code_value(node, native, _OPAQUE_TYPES[kind])
    else:
        return Opaque(
            _OPAQUE_TYPES.get(kind, "environment" if "ENV" in kind else kind.lower()), _PLACEHOLDER
        )
    return value.with_attrs(_named(node.attributes, native, depth))


def _code_value(node: Any, native: str, typeof: str) -> Value:
    try:
        return value_of(_code(node, native))
    except (Unsupported, RecursionError):
        return Opaque(typeof, _PLACEHOLDER)


def _code(node: Any, native: str) -> Node:
    node = _resolved(node)
    kind = node.info.type.name
    if kind == "SYM":
        return symbol(_string(node.value, native) or "")
    if kind == "MISSINGARG":
        return EMPTY
    if kind in (*_TYPES, "STR", "NILVALUE"):
        return constant(_value(node, native, 0))
    if kind != "LANG":
        raise Unsupported("code that holds more than calls")
    head, *arguments = (Argument(name, _code(x, native)) for name, x in _cells(node, native))
    if head.node.word == "::":
        return Node("symbol", arguments[1].node.word, package=arguments[0].node.word)
    return calling(head.node, arguments)


def _numbers(stored: Any, type: RType) -> Value:
    data = np.array(np.ma.getdata(stored), DTYPES[type])
    if type in ("logical", "integer"):
        data[np.ma.getmaskarray(stored)] = NA_INTEGER
    elif type != "raw":
        parts = data.view(np.float64)
        parts[na_mask(parts)] = NA_REAL
    return Value(type, data)


@r_function("readRDS", refused=("refhook",), result=ANY)
def readRDS(file: Input) -> Value:
    """The value in a file from R's `saveRDS`. Functions and environments become placeholders."""
    return _value(*_parse(file, rb"(?=[XAB]\r?\n)", "unknown input format"), 0)


@r_function(
    "load",
    refused=("verbose",),
    invisible=True,
    effects=Effects.IMPURE | Effects.REACHES_VARIABLES | Effects.ADDS_VARIABLES,
)
def load(file: Input, envir: Here = MISSING) -> Value:
    """The variables in a file from R's `save`, as a named list. With `envir`, assign them there."""
    complaint = "bad restore file magic number (file may be corrupted) -- no data loaded"
    saved = build.record(_named(*_parse(file, rb"RD[XAB][23]\r?\n(?=[XAB]\r?\n)", complaint), 0))
    if envir is MISSING:
        return saved
    list2env(saved, envir)
    return saved.attrs["names"]
