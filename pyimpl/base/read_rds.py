"""`readRDS` and `load`, on the parser of the `rdata` package. Nothing in a file is evaluated."""

import warnings
from collections.abc import Iterator
from typing import Any

import numpy as np

from pyimpl.base.connections import open_file, path_of
from pyimpl.values import build
from pyimpl.values.arguments import r_function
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
}
_OPAQUE_TYPES = {"LANG": "language", "SYM": "symbol", "CLO": "closure", "ENV": "environment"}
_LATIN1_FLAG = 4
_DEEPEST = 100


def _parse(file: Input, extension: str, complaint: str) -> Any:
    from rdata.parser import DEFAULT_ALTREP_MAP, parse_data

    path = path_of(file)
    with open_file(path, "rb", compressed=True) as stream:
        content = stream.read()
    constructors = {**DEFAULT_ALTREP_MAP, b"deferred_string": _deferred_strings}
    try:
        with warnings.catch_warnings():
            # It only warns of a file of the other kind, or of neither.
            warnings.filterwarnings("error", "Wrong extension|Unknown file type")
            return parse_data(content, altrep_constructor_dict=constructors, extension=extension)
    except Exception as failure:
        # The parser has no error classes of its own.
        if isinstance(failure, NotImplementedError) and "RObjectType" in str(failure):
            raise Unsupported(f"reading {path}: {failure}") from failure
        raise RError(complaint, f"{path} cannot be read as an {extension} file.") from failure


def _deferred_strings(state: Any) -> tuple[Any, Any]:
    """R saves `as.character(numbers)` as the numbers, which rdata would spell in Python's way."""
    from rdata.parser import RObjectInfo, RObjectType

    info = RObjectInfo(RObjectType.STR, False, False, False, 0, 0)
    return info, labels_of(_value(state.value[0], "utf-8", 0))


def _resolved(node: Any) -> Any:
    return node.referenced_object if node.info.type.name == "REF" else node


def _string(node: Any, native: str) -> str | None:
    if node.value is None:
        return None
    return str(node.value, "latin1" if node.info.gp & _LATIN1_FLAG else native, "surrogateescape")


def _pairs(node: Any, native: str, depth: int) -> Iterator[tuple[str, Value]]:
    while node is not None and node.info.type.name == "LIST":
        name = "" if node.tag is None else _string(_resolved(node.tag).value, native)
        yield name or "", _value(node.value[0], native, depth + 1)
        node = node.value[1]


def _value(node: Any, native: str, depth: int) -> Value:
    if depth > _DEEPEST:
        raise Unsupported(f"a value that is nested more than {_DEEPEST} deep")
    kind = _resolved(node).info.type.name
    if kind in ("NIL", "NILVALUE"):
        return NULL
    if kind in _TYPES:
        value = _numbers(node.value, _TYPES[kind])
    elif isinstance(node.value, Value):
        value = node.value
    elif kind == "STR":
        value = build.character(_string(item, native) for item in node.value)
    elif kind == "VEC":
        value = build.list_of(_value(item, native, depth + 1) for item in node.value)
    else:
        return Opaque(_OPAQUE_TYPES.get(kind, kind.lower()), "<saved R code or environment>")
    return value.with_attrs(dict(_pairs(node.attributes, native, depth)))


def _numbers(stored: Any, type: RType) -> Value:
    data = np.array(np.ma.getdata(stored), DTYPES[type])
    if type in ("logical", "integer"):
        data[np.ma.getmaskarray(stored)] = NA_INTEGER
    else:
        parts = data.view(np.float64)
        parts[na_mask(parts)] = NA_REAL
    return Value(type, data)


@r_function("readRDS", refused=("refhook",))
def readRDS(file: Input) -> Value:
    """The value in a file from R's `saveRDS`. Calls and functions in it become placeholders."""
    parsed = _parse(file, ".rds", "unknown input format")
    return _value(parsed.object, parsed.extra.encoding or "utf-8", 0)


@r_function("load", refused=("envir", "verbose"), invisible=True)
def load(file: Input) -> Value:
    """The variables in a file from R's `save`, as a named list: R would assign them."""
    complaint = "bad restore file magic number (file may be corrupted) -- no data loaded"
    parsed = _parse(file, ".rda", complaint)
    return build.record(dict(_pairs(parsed.object, parsed.extra.encoding or "utf-8", 0)))
