"""`write.table` and its variants."""

from pyimpl.base.frames.data_frame import frame_of
from pyimpl.base.io.connections import write_text
from pyimpl.base.vectors.as_matrix import as_matrix
from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.written import Code
from pyimpl.values.arguments import MISSING, condition, match_arg, text
from pyimpl.values.conditions import RError, Unsupported, warn
from pyimpl.values.dispatch import refuse_methods
from pyimpl.values.factors import labels_of
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.na import missing_mask
from pyimpl.values.structure import axis_labels, row_names, shaped
from pyimpl.values.value import NULL, Value


def _parts(x: Value) -> tuple[list[Value], list[str | None], list[str | None]]:
    """The columns, their names and the names of the rows."""
    if len(x.dim or ()) == 2:
        cells = shaped(x)
        rows, titles = axis_labels(x, 0), axis_labels(x, 1)
        return (
            [Value(x.type, column) for column in cells.T],
            [f"V{j + 1}" for j in range(cells.shape[1])] if titles is None else list(titles.data),
            [str(i + 1) for i in range(len(cells))] if rows is None else list(rows.data),
        )
    if not x.inherits("data.frame"):
        x = frame_of([("" if x.type == "list" or x.inherits("table") else Code("x"), x)])
    return list(x.data), list(x.attrs["names"].data), list(labels_of(row_names(x)).data)


def _is_text(x: Value) -> bool:
    return x.type == "character" or x.inherits("factor")


def _labels(given: Value, own: list[str | None], argument: str) -> list[str | None] | None:
    if given.type == "logical" and len(given) == 1:
        return own if given.data[0] else None
    if len(given) != len(own):
        raise RError(f"invalid '{argument}' specification")
    return list(labels_of(given).data)


def _spread(x: Value) -> tuple[Value, list[bool] | None]:
    """R writes a frame that holds matrices as one matrix. Also: which of its columns are text."""
    if not x.inherits("data.frame") or all(len(c.dim or ()) < 2 for c in x.data):
        return x, None
    return as_matrix(x), [_is_text(c) for c in x.data for _ in range((c.dim or (0, 1))[-1])]


@r_function("write.table", package="utils", invisible=True)
def write_table(
    x: Input,
    file: Input = "",
    append: Input = False,
    quote: Input = True,
    sep: Input = " ",
    eol: Input = "\n",
    na: Input = "NA",
    dec: Input = ".",
    row_names: Input = True,
    col_names: Input = True,
    qmethod: Input = MISSING,
    fileEncoding: Input = "",
) -> Value:
    """Write a data frame or matrix as delimited text, numbers to 15 significant digits."""
    value, textual = _spread(as_value(x))
    columns, titles, rows = _parts(value)
    for column in columns:
        refuse_methods("write.table", ("as.character", "as.matrix"), column)
    quoting, heading = as_value(quote), as_value(col_names)
    quotes = quoting.type != "logical" or condition(quoting)
    if quoting.type != "logical":
        textual = [j + 1 in quoting.data for j in range(len(columns))]
        if sum(textual) < len(set(quoting.data)):
            raise RError("invalid numbers in 'quote'")
    method = "escape" if qmethod is MISSING else match_arg(qmethod, ("escape", "double"))
    inner, absent = '\\"' if method == "escape" else '""', text(na, "na")

    def spelled(items: list[str | None], quoted: bool) -> list[str]:
        if not quoted:
            return [absent if item is None else item for item in items]
        return [absent if i is None else '"' + i.replace('"', inner) + '"' for i in items]

    labels = _labels(as_value(row_names), rows, "row.names")
    names = _labels(heading, titles, "col.names")
    if heading.type == "logical" and missing_mask(heading.data)[0]:
        if labels is None:
            raise RError("'col.names = NA' makes no sense when 'row.names = FALSE'")
        names = ["", *titles]
    cells = [] if labels is None else [spelled(labels, quotes)]
    for j, column in enumerate(columns):
        quoted = quotes and _is_text(column) and (textual is None or textual[j])
        cells.append(spelled(_texts(column, text(dec, "dec")), quoted))
    between = text(sep, "sep")
    lines = list(map(between.join, zip(*cells, strict=True)))
    if names is not None:
        if condition(append):
            warn("appending column names to file")
        lines.insert(0, between.join(spelled(["NA" if n is None else n for n in names], quotes)))
    write_text(text(eol, "eol").join([*lines, ""]), file, condition(append), fileEncoding)
    return NULL


def _texts(column: Value, dec: str) -> list[str | None]:
    if column.type == "list" or {"Date", "POSIXt"}.intersection(column.classes):
        raise Unsupported("writing a column of lists or dates")
    texts = labels_of(column).data.copy()
    texts[missing_mask(column.data)] = None
    if dec == "." or column.type not in ("double", "complex"):
        return list(texts)
    return [item and item.replace(".", dec) for item in texts]


def _write_separated(
    x: Input, file: Input, sep: str, dec: str, settings: dict[str, Input]
) -> Value:
    for name in ("append", "col_names", "sep", "dec", "qmethod"):
        if not as_value(settings.pop(name, None)).is_null:
            warn(f"attempt to set '{name.replace('_', '.')}' ignored")
    labels = as_value(settings.get("row_names", True))
    corner = labels.type != "logical" or condition(labels)
    heading = as_value([None]) if corner else True
    return write_table(x, file, sep=sep, dec=dec, col_names=heading, qmethod="double", **settings)


@r_function("write.csv", package="utils", invisible=True)
def write_csv(x: Input, file: Input = "", **settings: Input) -> Value:
    """`write_table` with commas, and an empty heading over the row names.

    >>> _ = write_csv({"a": [1.5, None]}, row_names=False)
    "a"
    1.5
    NA
    """
    return _write_separated(x, file, ",", ".", settings)


@r_function("write.csv2", package="utils", invisible=True)
def write_csv2(x: Input, file: Input = "", **settings: Input) -> Value:
    """`write_csv` with semicolons and decimal commas."""
    return _write_separated(x, file, ";", ",", settings)
