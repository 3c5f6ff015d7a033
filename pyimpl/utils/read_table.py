"""`read.table`, its variants and `type.convert`."""

import inspect
import itertools
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from pyimpl.base.io.connections import STRAY_BYTE, invalid_text, path_of
from pyimpl.base.io.field_types import guessed, typed
from pyimpl.base.io.fields import Dialect, Line, after_lines, dialect_of, is_ordinary, lines_of
from pyimpl.base.io.scan import record_fields, source_text
from pyimpl.language.tree import Argument, Node
from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.shorthands import shorthand
from pyimpl.runtime.traits import PURE, TABLE
from pyimpl.utils.read_columns import read_columns
from pyimpl.values import arguments, build
from pyimpl.values.arguments import MISSING, condition, is_absent, partial_match, whole
from pyimpl.values.conditions import RError, Unsupported, warn
from pyimpl.values.factors import as_factor, labels_of
from pyimpl.values.frame_extract import stored_row_names
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.na import Array, missing_mask
from pyimpl.values.names import python_name, valid_names
from pyimpl.values.recycling import SHAPE_ATTRIBUTES, recycle
from pyimpl.values.value import RType, Value

# R settles the number of columns from this many lines.
_HEAD_LINES = 5
_TYPE_OF_CLASS: dict[str, RType] = {
    "logical": "logical",
    "integer": "integer",
    "numeric": "double",
    "double": "double",
    "real": "double",
    "complex": "complex",
    "character": "character",
    "factor": "character",
}


@r_function(
    "read.table",
    package="utils",
    refused=("numerals", "allowEscapes", "skipNul"),
    result=TABLE,
    plain=True,
)
def read_table(
    file: Input = MISSING,
    header: Input = MISSING,
    sep: Input = "",
    quote: Input = "\"'",
    dec: Input = ".",
    *,
    row_names: Input = MISSING,
    col_names: Input = MISSING,
    as_is: Input = MISSING,
    tryLogical: Input = True,
    na_strings: Input = "NA",
    colClasses: Input = MISSING,
    nrows: Input = -1,
    skip: Input = 0,
    check_names: Input = True,
    fill: Input = MISSING,
    strip_white: Input = False,
    blank_lines_skip: Input = True,
    comment_char: Input = "#",
    flush: Input = False,
    stringsAsFactors: Input = False,
    fileEncoding: Input = "",
    encoding: Input = "unknown",
    text: Input = MISSING,
) -> Value:
    """A data frame from delimited text, with R's rules for names, types and missing values.

    A first line that is one field short is the header, and the first column then names the rows.
    """
    dialect = dialect_of(sep, quote, comment_char, condition(strip_white))
    content = source_text(file, text, fileEncoding, encoding)
    start, skip_blank = after_lines(content, whole(skip, "skip")), condition(blank_lines_skip)
    most, point = whole(nrows, "nrows"), arguments.text(dec, "dec")
    if len(point) != 1:
        raise RError("invalid decimal separator")
    has_header = header is not MISSING and condition(header)
    looked_at = _HEAD_LINES if most < 0 else min(_HEAD_LINES, most + has_header)
    head = _head(content, start, dialect, skip_blank, max(looked_at, 1), file)
    widest = max(len(line.fields) for line in head)
    labelled = widest - len(head[0].fields) == 1 and (has_header or header is MISSING)
    names = [f"V{j + 1}" for j in range(widest)]
    if has_header or labelled:
        stripped = lines_of(content, start, replace(dialect, strip_white=True))
        names = next(line.fields for line in stripped if line.end == head[0].end)
        start, head = head[0].end, head[1:]
        if col_names is not MISSING and len(as_value(col_names)) != len(names):
            warn("header and 'col.names' are of different lengths")
        elif len(names) + labelled < widest:
            raise RError("more columns than column names", f"The header was read as {names[:5]}.")
    if col_names is not MISSING:
        names = labels_of(as_value(col_names)).data.tolist()
    if not names:
        raise RError("first five rows are empty: giving up")
    if condition(check_names):
        _require_characters(names)
    names = ["row.names"] * labelled + (
        valid_names(names, True) if condition(check_names) else names
    )
    classes = _classes(colClasses, names, labelled)
    missing = set(labels_of(as_value(na_strings)).data)
    filled = not skip_blank if fill is MISSING else condition(fill)
    raw: list[Value | Array] | None = None
    if _suits_pandas(content, start, dialect, head, len(names)) and skip_blank:
        numeric = [
            name is None and _looks_numeric(head, j, missing, point)
            for j, name in enumerate(classes)
        ]
        raw = read_columns(content[start:], dialect, numeric, missing, point, filled, most)
    if raw is None:
        rest = lines_of(content, head[-1].end if head else start, dialect)
        fields = record_fields(
            itertools.chain(head, rest),
            len(names),
            fill=filled,
            flush=condition(flush),
            skip_blank=skip_blank,
            most=most,
        )
        raw = list(build.objects(fields).reshape(-1, len(names)).T)
    as_text = _kept_as_text(not condition(stringsAsFactors) if as_is is MISSING else as_is, names)
    columns = [
        (name, _column(cells, class_name, as_is, missing, point, condition(tryLogical)))
        for name, cells, class_name, as_is in zip(names, raw, classes, as_text, strict=True)
        if class_name != "NULL"
    ]
    if row_names is MISSING:
        row_names = 1 if labelled else None
    return _frame(columns, len(raw[0]), row_names)


def _head(
    content: str, start: int, dialect: Dialect, skip_blank: bool, count: int, file: Input
) -> list[Line]:
    lines = (line for line in lines_of(content, start, dialect) if line.fields or not skip_blank)
    head = list(itertools.islice(lines, count))
    if not head:
        raise RError("no lines available in input")
    source = "text" if file is MISSING else path_of(file)
    complaint = f"incomplete final line found by readTableHeader on '{source}'"
    if head[-1].unclosed:
        # Given a file, R only warns, and loses rows.
        raise RError(complaint, 'A quote is never closed. If it is plain text, pass quote="".')
    if head[-1].end == len(content) and not content.endswith("\n"):
        warn(complaint)
    return head


def _suits_pandas(content: str, start: int, dialect: Dialect, head: list[Line], count: int) -> bool:
    if count < 2 or not head or head[-1].end == len(content) or len(head[0].fields) != count:
        return False
    return is_ordinary(content, start, dialect)


def _looks_numeric(head: list[Line], column: int, na_strings: set[str], dec: str) -> bool:
    fields = [line.fields[column] for line in head if column < len(line.fields)]
    return guessed(fields, na_strings, dec, try_logical=False).type != "character"


def _classes(colClasses: Input, names: list[str], labelled: bool) -> list[str | None]:
    given = labels_of(as_value(None if colClasses is MISSING else colClasses))
    classes: list[str | None] = [None] * len(names)
    if len(given) and (keys := as_value(colClasses).attrs.get("names")) is not None:
        if not set(keys.data) <= set(names):
            warn("not all columns named in 'colClasses' exist")
        classes = list(map(dict(zip(keys.data, given.data, strict=True)).get, names))
    elif len(given):
        classes = recycle(given.data, len(names)).tolist()
    if unknown := set(classes) - {None, "NULL", *_TYPE_OF_CLASS}:
        raise Unsupported(f"a column of class {unknown.pop()} in colClasses")
    if labelled and classes[0] is None:
        classes[0] = "character"
    return classes


def _kept_as_text(as_is: Input, names: list[str]) -> list[bool]:
    given = as_value(as_is)
    if given.type == "logical":
        return [bool(item) for item in recycle(given.data, len(names))]
    choices: list[Any] = names if given.type == "character" else list(range(1, len(names) + 1))
    if not set(given.data) <= set(choices):
        if given.type != "character":
            raise RError("invalid numeric 'as.is' expression")
        warn("not all columns named in 'as.is' exist")
    return [choice in given.data for choice in choices]


def _column(
    cells: Value | Array,
    class_name: str | None,
    as_is: bool,
    na_strings: set[str],
    dec: str,
    try_logical: bool,
) -> Value:
    if isinstance(cells, Value):
        return cells
    if class_name is not None:
        column = typed(cells, _TYPE_OF_CLASS[class_name], na_strings, dec)
        return as_factor(column) if class_name == "factor" else column
    column = guessed(cells, na_strings, dec, try_logical)
    return as_factor(column) if column.type == "character" and not as_is else column


def _frame(columns: list[tuple[str, Value]], rows: int, row_names: Input) -> Value:
    names, values = [name for name, _ in columns], [column for _, column in columns]
    if is_absent(row_names):
        return build.frame(values, build.character(names), build.automatic_row_names(rows))
    labels = as_value(row_names)
    if len(labels) == 1:
        if labels.type == "character" and labels.data[0] not in names:
            note = f"`row_names` is not one of the columns {names}."
            raise RError("attempt to select less than one element in get1index", note)
        named = labels.type == "character"
        j = names.index(labels.data[0]) if named else whole(labels, "row.names") - 1
        if not 0 <= j < len(names):
            raise RError("subscript out of bounds", f"The table has {len(names)} columns.")
        labels = values.pop(j)
        del names[j]
    labels = build.integer(labels.data) if _is_plain_integer(labels) else labels_of(labels)
    if len(set(labels.data.tolist())) < len(labels):
        repeated = Counter(labels.data.tolist()).most_common(1)[0][0]
        raise RError("duplicate 'row.names' are not allowed", f"{repeated!r} is repeated.")
    if (absent := np.flatnonzero(missing_mask(labels.data))).size:
        note = f"Row {absent[0] + 1} has no name."
        raise RError("missing values in 'row.names' are not allowed", note)
    if len(labels) != rows:
        raise RError("invalid 'row.names' length")
    return build.frame(values, build.character(names), stored_row_names(labels))


def _is_plain_integer(x: Value) -> bool:
    return x.type == "integer" and not x.classes


def _reader(name: str, separator: str, decimal_mark: str) -> Callable[..., Value]:
    def read(
        file: Input = MISSING,
        header: Input = True,
        sep: Input = separator,
        quote: Input = '"',
        dec: Input = decimal_mark,
        fill: Input = True,
        comment_char: Input = "",
        **settings: Input,
    ) -> Value:
        others = _spelled_out(settings) | {"fill": fill, "comment_char": comment_char}
        return read_table(file, header, sep, quote, dec, **others)

    read.__name__ = read.__qualname__ = python_name(name)
    read.__doc__ = "`read_table` with these defaults. It takes the other arguments too."
    return r_function(name, package="utils", result=TABLE, plain=name != "read.delim2")(read)


read_csv, read_csv2 = _reader("read.csv", ",", "."), _reader("read.csv2", ";", ",")
read_delim, read_delim2 = _reader("read.delim", "\t", "."), _reader("read.delim2", "\t", ",")


def _spelled_out(settings: dict[str, Input]) -> dict[str, Input]:
    """R matches partial names, such as `row=`, again when it passes `...` on."""
    known = list(inspect.signature(read_table).parameters)
    return {partial_match(name, known) or name: item for name, item in settings.items()}


@r_function("type.convert", package="utils", refused=("numerals",), effects=PURE)
def type_convert(
    x: Input,
    na_strings: Input = "NA",
    as_is: Input = MISSING,
    dec: Input = ".",
    *,
    tryLogical: Input = True,
) -> Value:
    """Strings as logical, integer, double or complex, whichever is the first to fit them all."""
    value = as_value(x)
    if value.type == "list":
        parts = (type_convert(v, na_strings, as_is, dec, tryLogical=tryLogical) for v in value.data)
        return Value("list", build.objects(parts), value.attrs)
    if as_is is MISSING:
        warn("'as.is' should be specified by the caller; using TRUE")
    column = _column(
        labels_of(value).data,
        None,
        as_is is MISSING or condition(as_is),
        set(labels_of(as_value(na_strings)).data),
        arguments.text(dec, "dec"),
        condition(tryLogical),
    )
    return column.with_attrs({name: value.attrs.get(name) for name in SHAPE_ATTRIBUTES})


def _require_characters(names: list[str]) -> None:
    """R's `make.names` looks at the start of a name first, and words its complaint by that."""
    for number, name in enumerate(names, start=1):
        if name and (stray := STRAY_BYTE.search(name)):
            error = invalid_text(name[stray.start() :])
            if name[: stray.start()] not in ("", "."):
                error.args = (f"invalid multibyte string {number}",)
            raise error


@shorthand("read.table", "read.csv", "read.csv2", "read.delim", "read.delim2", "scan")
def _from_text(node: Node) -> Node | None:
    """Reading from `textConnection(x)` is reading `text = x`."""
    if not node.arguments or not all(name for name, _ in node.arguments[1:]):
        return None
    name, source = node.arguments[0]
    if name not in ("", "file") or not source.calls("textConnection") or len(source.arguments) != 1:
        return None
    return replace(node, arguments=(Argument("text", source.operands[0]), *node.arguments[1:]))
