"""`data.frame` and `as.data.frame`."""

from dataclasses import replace
from typing import Annotated, NamedTuple

import numpy as np

from pyimpl.base.vectors.combine import named_elements
from pyimpl.language.literals import deparse_value
from pyimpl.language.tree import Argument, Node, call, constant
from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.match_fun import call_as_r
from pyimpl.runtime.registry import labelled
from pyimpl.runtime.roles import NamedByCode
from pyimpl.runtime.shorthands import shorthand
from pyimpl.runtime.traits import LIST, PURE, Result
from pyimpl.runtime.written import Code
from pyimpl.values import build
from pyimpl.values.arguments import MISSING, condition, dots
from pyimpl.values.coerce import coerce
from pyimpl.values.conditions import RError, Unsupported, warn
from pyimpl.values.dispatch import reached_method
from pyimpl.values.factors import as_factor, labels_of
from pyimpl.values.frame_extract import column_rows, stored_row_names
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.na import missing_mask
from pyimpl.values.names import unique_names, valid_names
from pyimpl.values.recycling import recycle
from pyimpl.values.structure import (
    axis_labels,
    has_automatic_row_names,
    names_of,
    row_count,
    row_names,
    shaped,
)
from pyimpl.values.value import Value


class Block(NamedTuple):
    """One argument as columns. A column that has no name of its own has ""."""

    columns: list[Value]
    names: list[str]
    rows: int
    labels: Value | None


def _block(x: Value) -> Block:
    if x.inherits("table"):
        x = _from_table(x, "Freq")
    if x.type == "list" and not x.inherits("data.frame") and not x.inherits("AsIs") and not x.dim:
        x = frame_of(named_elements(x), check_names=False)
    if x.inherits("data.frame"):
        labels = None if has_automatic_row_names(x) else row_names(x)
        return Block(list(x.data), x.attrs["names"].data.tolist(), row_count(x), labels)
    if len(x.dim or ()) > 2 or x.type == "opaque" or x.inherits("AsIs"):
        raise Unsupported("this kind of column in a data frame")
    if len(x.dim or ()) == 2:
        columns = [Value(x.type, column) for column in shaped(x).T]
        titles, labels = axis_labels(x, 1), axis_labels(x, 0)
        names = [""] * len(columns) if titles is None else titles.data.tolist()
        if labels is not None and len(set(labels.data)) < len(labels):
            labels = build.character(valid_names(labels.data, unique=True))
        return Block(columns, names, len(shaped(x)), labels)
    labels = names_of(x)
    if labels is not None and (len(set(labels.data)) < len(labels) or not any(labels.data)):
        labels = None
    column = x.with_attrs({"names": None, "dim": None, "dimnames": None})
    return Block([] if x.is_null else [column], [""] * (not x.is_null), len(x), labels)


def _by_users_method(x: Value) -> Value:
    method = reached_method("as.data.frame", x)
    return x if method is None else as_value(call_as_r(method, [("", x), ("optional", True)]))


def _column_names(name: str, block: Block, source: Value) -> list[str]:
    if len(block.columns) == 1:
        return [block.names[0] or str(name) or ("X1" if source.dim else deparse_value(source))]
    name = "" if isinstance(name, Code) else name
    own = [inner or str(j) for j, inner in enumerate(block.names, start=1)]
    if not any(block.names) and not name:
        return own
    own = (
        [inner or f"V{j}" for j, inner in enumerate(block.names, start=1)]
        if any(block.names)
        else own
    )
    return [f"{name}.{inner}" if name else inner for inner in own]


def frame_of(
    pairs: list[tuple[str, Value]], check_names: bool = True, use_labels: bool = True
) -> Value:
    """A data frame of these named arguments, the shorter ones recycled."""
    blocks = [_block(_by_users_method(value)) for _, value in pairs]
    rows = max((block.rows for block in blocks), default=0)
    if any(block.rows != rows and (not block.rows or rows % block.rows) for block in blocks):
        counts = ", ".join(map(str, dict.fromkeys(block.rows for block in blocks)))
        raise RError(f"arguments imply differing number of rows: {counts}")
    columns: list[Value] = []
    names: list[str] = []
    for (name, source), block in zip(pairs, blocks, strict=True):
        at = recycle(np.arange(block.rows), rows)
        columns += [c if block.rows == rows else column_rows(c, at) for c in block.columns]
        names += _column_names(name, block, source)
    stored = build.automatic_row_names(rows)
    labels = next((b.labels for b in blocks if use_labels and b.labels is not None), None)
    if labels is not None and len(labels) != rows:
        warn("row names were found from a short variable and have been discarded")
    elif labels is not None:
        stored = stored_row_names(labels)
    return build.frame(
        columns, build.character(valid_names(names, True) if check_names else names), stored
    )


def _with_given_row_names(frame: Value, given: Value) -> Value:
    names = frame.attrs["names"].data.tolist()
    if len(given) == 1 and row_count(frame) != 1:
        by_name = given.type == "character"
        choices = names if by_name else list(range(1, len(frame) + 1))
        if given.data[0] not in choices:
            raise RError("'row.names' should specify one of the variables")
        j = choices.index(given.data[0])
        given = frame.data[j]
        rest = build.character(names[:j] + names[j + 1 :])
        frame = build.frame(np.delete(frame.data, j).tolist(), rest, frame.attrs["row.names"])
    labels = (
        Value("integer", given.data)
        if given.type == "integer" and not given.classes
        else labels_of(given)
    )
    if missing_mask(labels.data).any():
        raise RError("row names contain missing values")
    texts = coerce(labels, "character").data.tolist()
    if repeated := [a for a, b in zip(texts, unique_names(texts), strict=True) if a != b]:
        raise RError(f"duplicate row.names: {', '.join(dict.fromkeys(repeated))}")
    if len(frame) and len(labels) != row_count(frame):
        raise RError("row names supplied are of the wrong length")
    return frame.with_attrs({"row.names": stored_row_names(labels)})


def with_factors(frame: Value) -> Value:
    columns = (as_factor(column) if column.type == "character" else column for column in frame.data)
    return Value("list", build.objects(columns), frame.attrs)


@r_function(
    "data.frame",
    refused=("check.rows", "fix.empty.names"),
    effects=PURE,
    result=Result(LIST.shape, names_arguments=True),
    dispatches=("as.data.frame",),
)
def data_frame(
    *args: Annotated[Input, NamedByCode(any_code=True)],
    row_names: Input = MISSING,
    check_names: Input = True,
    stringsAsFactors: Input = False,
    **kwargs: Input,
) -> Value:
    """A data frame of the arguments. A matrix, list or data frame gives all its columns.

    >>> print(data_frame(a=[1, 2], b="x", row_names=["u", "v"]))
      a b
    u 1 x
    v 2 x
    """
    frame = frame_of(dots(args, kwargs), condition(check_names), row_names is MISSING)
    if row_names is not MISSING and not (given := as_value(row_names)).is_null:
        frame = _with_given_row_names(frame, given)
    return with_factors(frame) if condition(stringsAsFactors) else frame


def _from_table(x: Value, response: str) -> Value:
    dim = x.dim or ()
    titles = x.attrs["dimnames"].attrs.get("names")
    codes = np.indices(dim).reshape(len(dim), -1, order="F") + 1
    columns = [build.factor(codes[i], labels) for i, labels in enumerate(x.attrs["dimnames"].data)]
    names = [(titles is not None and titles.data[i]) or f"Var{i + 1}" for i in range(len(dim))]
    rows = build.automatic_row_names(len(x))
    return build.frame([*columns, Value(x.type, x.data)], build.character([*names, response]), rows)


@r_function(
    "as.data.frame", refused=("optional",), effects=PURE, labels=labelled(nm="x"), classes=("ts",)
)
def as_data_frame(
    x: Input, row_names: Input = None, *, stringsAsFactors: Input = False, nm: Input = "x"
) -> Value:
    """`x` as a data frame. A plain vector's column is called `nm`, as R calls it by its code."""
    value = as_value(x)
    if value.inherits("data.frame"):
        frame = value.with_attrs({"class": build.character("data.frame")})
    elif value.type == "list" and not value.dim:
        frame = frame_of(named_elements(value))
    else:
        block = _block(value)
        names = [name or f"V{j}" for j, name in enumerate(block.names, start=1)]
        lone = len(value.dim or ()) < 2 and not value.inherits("table") and not value.is_null
        stored = build.automatic_row_names(block.rows) if block.labels is None else block.labels
        frame = build.frame(block.columns, as_value(nm) if lone else build.character(names), stored)
    if not (given := as_value(row_names)).is_null:
        frame = _with_given_row_names(frame, given)
    return with_factors(frame) if condition(stringsAsFactors) else frame


@r_function("make.names", refused=("allow_",), effects=PURE)
def make_names(names: Input, unique: Input = False) -> Value:
    """Names that R code can use without backticks."""
    return build.character(valid_names(labels_of(as_value(names)).data, condition(unique)))


@shorthand("cbind.data.frame")
def _with_names_as_given(node: Node) -> Node | None:
    as_given = Argument("check.names", constant(build.logical(False)))
    if node.argument("check.names"):
        return None
    return replace(node, name="data.frame", arguments=(*node.arguments, as_given))


@shorthand("as.data.frame.matrix")
def _as_a_matrix(node: Node) -> Node | None:
    is_alone = len(node.arguments) == 1
    return call("as.data.frame", call("unclass", node.operands[0])) if is_alone else None
