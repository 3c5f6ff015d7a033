"""`rbind` of data frames."""

from typing import NamedTuple

import numpy as np

from pyimpl.base.frames.data_frame import as_data_frame, frame_of, with_factors
from pyimpl.base.vectors.combine import Pairs, named_elements
from pyimpl.runtime.written import Code
from pyimpl.values import build
from pyimpl.values.coerce import coerce, common_type
from pyimpl.values.conditions import RError, Unsupported, warn
from pyimpl.values.factors import codes_in, labels_of
from pyimpl.values.frame_extract import stored_row_names
from pyimpl.values.na import NA_INTEGER, missing_mask
from pyimpl.values.names import unique_names
from pyimpl.values.recycling import SHAPE_ATTRIBUTES, recycle
from pyimpl.values.structure import row_count, row_names
from pyimpl.values.value import Value


class _Rows(NamedTuple):
    """One argument, its columns in the result's order."""

    name: str
    source: Value
    columns: list[Value]
    height: int


def stack_frames(pairs: Pairs, labelled: bool, strings_as_factors: bool) -> Value:
    """Data frames, and lists, matrices and vectors read as rows, one below the other."""
    given = [("" if isinstance(name, Code) else name, x) for name, x in pairs if len(x)]
    given = [
        (name, as_data_frame(x, stringsAsFactors=strings_as_factors) if _is_matrix(x) else x)
        for name, x in given
    ]
    filled = [(name, x) for name, x in given if _height(x)]
    if not filled:
        return given[0][1] if given else frame_of([])
    model = next((x for _, x in filled if x.inherits("data.frame")), None)
    if model is None:
        name, first = filled[0]
        listed = first if first.type == "list" else coerce(Value(first.type, first.data), "list")
        model = frame_of(named_elements(listed))
        model = with_factors(model) if strings_as_factors else model
        filled[0] = name, model
    parts = [_rows(name, x, model, number) for number, (name, x) in enumerate(filled, start=1)]
    columns = (_stacked(column, j, parts) for j, column in enumerate(model.data))
    stored = _row_names(parts) if labelled else None
    if stored is None:
        stored = build.automatic_row_names(sum(part.height for part in parts))
    return Value("list", build.objects(columns), {**model.attrs, "row.names": stored})


def _is_matrix(x: Value) -> bool:
    return len(x.dim or ()) == 2


def _height(x: Value) -> int:
    if x.inherits("data.frame"):
        return row_count(x)
    return len(x.data[0]) if x.type == "list" else 1


def _rows(name: str, x: Value, model: Value, number: int) -> _Rows:
    width = len(model)
    if x.type != "list":
        if len(x) > width or width % len(x):
            warn(
                f"number of columns of result, {width}, "
                f"is not a multiple of vector length {len(x)} of arg {number}"
            )
        return _Rows(name, x, [Value(x.type, cell) for cell in recycle(x.data, width)[:, None]], 1)
    if x.inherits("data.frame"):
        if len(x) != width:
            raise RError("numbers of columns of arguments do not match")
    elif len({len(column) for column in x.data}) > 1:
        raise RError("invalid list argument: all variables should have the same length")
    elif len(x) < width:
        raise RError("subscript out of bounds", f"A list of {len(x)} for {width} columns.")
    return _Rows(name, x, _in_order(x, model.attrs["names"].data.tolist()), _height(x))


def _in_order(x: Value, wanted: list[str]) -> list[Value]:
    if "names" not in x.attrs or (names := x.attrs["names"].data.tolist()) == wanted:
        return list(x.data)
    if strangers := set(names).symmetric_difference(wanted):
        note = f"Not in both: {', '.join(sorted(map(str, strangers)))}."
        raise RError("names do not match previous names", note)
    if len(set(names)) < len(names):
        raise Unsupported("rbind of data frames whose repeated column names differ in order")
    return [x.data[names.index(name)] for name in wanted]


def _stacked(model: Value, j: int, parts: list[_Rows]) -> Value:
    pieces = [part.columns[j] for part in parts]
    if any(len(piece.dim or ()) > 1 or piece.inherits("data.frame") for piece in pieces):
        raise Unsupported("rbind of data frames that hold a matrix or a data frame as a column")
    if model.inherits("factor"):
        framed = [part.columns[j] for part in parts if part.source.inherits("data.frame")]
        return _stacked_factor(pieces, framed)
    type_, chunks = model.type, [model.data[:0]]
    for piece in pieces:
        cells = labels_of(piece) if piece.inherits("factor") else piece
        # The type rises piece by piece: TRUE, then 2, then "a" give "1", "2", "a".
        if (wider := common_type((type_, cells.type))) != type_:
            type_, chunks = wider, [coerce(Value(type_, np.concatenate(chunks)), wider).data]
        chunks.append(coerce(cells, type_).data)
    # The first frame's column is lengthened, so it keeps a class and attributes of the user's.
    kept = {name: x for name, x in model.attrs.items() if name not in SHAPE_ATTRIBUTES}
    return Value(type_, np.concatenate(chunks), kept)


def _stacked_factor(pieces: list[Value], framed: list[Value]) -> Value:
    """Only the columns of data frames bring new levels."""
    sources = [x.attrs["levels"] if x.inherits("factor") else x for x in framed]
    texts = (text for x in sources if x.type == "character" for text in x.data)
    levels = build.character(dict.fromkeys(text for text in texts if text is not None))
    codes = []
    for labels in (labels_of(piece).data for piece in pieces):
        codes.append(codes_in(labels, levels.data))
        if ((codes[-1] == NA_INTEGER) & ~missing_mask(labels)).any():
            warn("invalid factor level, NA generated")
    ordered = all(x.inherits("ordered") for x in framed if x.inherits("factor"))
    return build.factor(np.concatenate(codes), levels, ordered)


def _row_names(parts: list[_Rows]) -> Value | None:
    """None where they only count the rows. A vector's name alone does not change that."""
    pieces: list[Value] = []
    automatic, counting, start = True, True, 0
    for name, source, _, count in parts:
        continued = np.arange(start + 1, start + count + 1)
        own = build.integer(continued)
        if source.inherits("data.frame"):
            own = row_names(source)
            plain = own.type == "integer" and np.array_equal(own.data, continued - start)
            automatic &= plain
            own = build.integer(continued) if plain and counting and not name else own
        elif name:
            own = build.integer(continued - start)
        if name:
            texts = [f"{name}.{label}" for label in own.data.tolist()]
            own = build.character(name if count == 1 else texts)
            automatic &= source.type != "list"
        counting &= own.type == "integer" and np.array_equal(own.data, continued)
        pieces.append(own)
        start += count
    if automatic:
        return None
    type_ = common_type(piece.type for piece in pieces)
    labels = Value(type_, np.concatenate([coerce(piece, type_).data for piece in pieces]))
    if len(set(labels.data.tolist())) < len(labels):
        labels = build.character(unique_names(labels_of(labels).data, ""))
    return stored_row_names(labels)
