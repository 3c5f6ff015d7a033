"""`cbind` and `rbind`."""

from dataclasses import replace
from typing import Annotated

import numpy as np

from pyimpl.base.frames.bind_frames import stack_frames
from pyimpl.base.frames.data_frame import frame_of, with_factors
from pyimpl.base.vectors.combine import Pairs
from pyimpl.language.deparse import deparse
from pyimpl.language.literals import deparse_value
from pyimpl.language.tree import Argument, Node
from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.roles import NamedByCode
from pyimpl.runtime.shorthands import shorthand
from pyimpl.runtime.traits import PURE
from pyimpl.runtime.written import Code
from pyimpl.values import build
from pyimpl.values.arguments import condition, dots, whole
from pyimpl.values.coerce import coerce, common_type
from pyimpl.values.conditions import RError, Unsupported, warn
from pyimpl.values.from_python import Input
from pyimpl.values.names import is_syntactic
from pyimpl.values.recycling import recycle
from pyimpl.values.structure import axis_labels, names_of, shaped
from pyimpl.values.value import DTYPES, NULL, Value

_LONGEST_LABEL = 10


@r_function("cbind", effects=PURE, plain=True, dispatches=("as.data.frame",))
def cbind(
    *args: Annotated[Input, NamedByCode(as_if_named="no frame", beside_frames=True)],
    deparse_level: Input = 1,
    **kwargs: Input,
) -> Value:
    """Vectors, matrices or data frames side by side. Vectors are recycled.

    >>> print(cbind(1, x=[2, 3]))
           x
    [1,] 1 2
    [2,] 1 3
    """
    pairs = dots(args, kwargs)
    if not _has_frame(pairs):
        return _bind(pairs, 1, whole(deparse_level, "deparse.level"))
    _refuse_labels_by_code(deparse_level)
    factors = _take_flag(pairs, "stringsAsFactors", False)
    frame = frame_of(pairs, check_names=False)
    return with_factors(frame) if factors else frame


@r_function("rbind", effects=PURE, plain=True)
def rbind(
    *args: Annotated[Input, NamedByCode(as_if_named="no frame")],
    deparse_level: Input = 1,
    **kwargs: Input,
) -> Value:
    """Vectors, matrices or data frames one below the other. Frames' columns match by name.

    >>> print(rbind(a=[1, 2], b=0))
      [,1] [,2]
    a    1    2
    b    0    0
    """
    pairs = dots(args, kwargs)
    if not _has_frame(pairs):
        return _bind(pairs, 0, whole(deparse_level, "deparse.level"))
    _refuse_labels_by_code(deparse_level)
    labelled = _take_flag(pairs, "make.row.names", True)
    return stack_frames(pairs, labelled, _take_flag(pairs, "stringsAsFactors", False))


@shorthand("cbind", "rbind")
def _labelled_by_code(node: Node) -> Node | None:
    """At `deparse.level = 2` any code labels its vector, just as a name would."""
    level = node.argument("deparse.level")
    if level is None or level.value is None or level.value.data.tolist() != [2]:
        return None
    named = tuple(
        Argument(name or ("" if code.kind == "symbol" or code.is_dots else _abridged(code)), code)
        for name, code in node.arguments
    )
    is_same = all(new.name == old.name for new, old in zip(named, node.arguments, strict=True))
    return None if is_same else replace(node, arguments=named)


def _abridged(code: Node) -> str:
    text = deparse(code.written or code)
    return text if len(text) <= _LONGEST_LABEL else f"{text[:_LONGEST_LABEL]}..."


def _has_frame(pairs: Pairs) -> bool:
    return any(x.inherits("data.frame") for _, x in pairs)


def _refuse_labels_by_code(deparse_level: Input) -> None:
    if whole(deparse_level, "deparse.level") == 2:
        raise Unsupported("binding data frames with deparse.level = 2")


def _take_flag(pairs: Pairs, r_name: str, default: bool) -> bool:
    """Remove an option of the data frame method. Among matrices it would be data, as in R."""
    for position, (name, _) in enumerate(pairs):
        if name.replace("_", ".") == r_name:
            return condition(pairs.pop(position)[1])
    return default


def _is_matrix(x: Value) -> bool:
    return "dim" in x.attrs and len(x.attrs["dim"]) == 2


def _bind(pairs: Pairs, axis: int, level: int) -> Value:
    """Join along `axis`: 0 for rows, 1 for columns."""
    type_ = common_type(x.type for _, x in pairs)
    if type_ == "NULL":
        return NULL
    if _are_alike(pairs, type_, level):
        rows = np.array([x.data for _, x in pairs])
        return build.from_array(rows.T if axis else rows, type=type_)
    pairs = [(name, coerce(x, "list") if x.type == "opaque" else x) for name, x in pairs]
    extent = _shared_extent(pairs, axis)
    occupied = any(shaped(x).shape[1 - axis] if _is_matrix(x) else len(x) for _, x in pairs)
    kept = [(name, x) for name, x in pairs if _is_matrix(x) or len(x) or not occupied]
    widths = [shaped(x).shape[axis] if _is_matrix(x) else 1 for _, x in kept]
    shape = (extent, sum(widths)) if axis else (sum(widths), extent)
    cells = np.empty(shape, DTYPES[type_], order="F")
    labels: list[str | None] = []
    labelled, shared = False, None
    for (name, x), width in zip(kept, widths, strict=True):
        target = (cells.T if axis else cells)[len(labels) : len(labels) + width]
        if _is_matrix(x):
            block = shaped(coerce(x, type_))
            target[:] = block.T if axis else block
            own, across = axis_labels(x, axis), axis_labels(x, 1 - axis)
            labels += [""] * width if own is None else own.data.tolist()
            labelled |= own is not None
        else:
            target[0] = recycle(coerce(x, type_).data, extent)
            across = names_of(x) if len(x) == extent else None
            labels.append(_label(name, x, level))
            labelled |= labels[-1] != ""
        shared = across if shared is None else shared
    along = build.character(labels) if labelled else None
    bound = build.from_array(cells, *((shared, along) if axis else (along, shared)), type=type_)
    if extent == 0 and "dimnames" not in bound.attrs:
        return bound.with_attrs({"dimnames": build.list_of([NULL, NULL])})
    return bound


def _are_alike(pairs: Pairs, type_: str, level: int) -> bool:
    """Whether all are atomic vectors of one type and length, and none gives a label."""
    length = len(pairs[0][1])
    if type_ == "list" or level == 2 or not length:
        return False
    return all(
        x.type == type_ and len(x.data) == length and not (name or x.attrs) for name, x in pairs
    )


def _shared_extent(pairs: Pairs, axis: int) -> int:
    """That of the matrices, or else the longest vector's length."""
    noun = "rows" if axis else "columns"
    extents = [shaped(x).shape[1 - axis] for _, x in pairs if _is_matrix(x)]
    extent: int = extents[0] if extents else max(len(x) for _, x in pairs)
    for number, (_, x) in enumerate(pairs, start=1):
        if _is_matrix(x) and shaped(x).shape[1 - axis] != extent:
            raise RError(f"number of {noun} of matrices must match (see arg {number})")
    for number, (_, x) in enumerate(pairs, start=1):
        if not _is_matrix(x) and len(x) and (len(x) > extent or extent % len(x)):
            warn(f"number of {noun} of result is not a multiple of vector length (arg {number})")
            break
    return extent


def _label(name: str, x: Value, level: int) -> str:
    if isinstance(name, Code):
        return str(name) if level == 2 or (level == 1 and is_syntactic(name)) else ""
    return name or (deparse_value(x) if level == 2 else "")
