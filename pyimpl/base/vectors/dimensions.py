"""`dim`, `dimnames`, and the names of rows and columns, for arrays and data frames."""

from collections import Counter

from pyimpl.base.vectors.attributes import or_null, set_names, with_attribute
from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.traits import COUNT, PURE, VECTOR
from pyimpl.values import build
from pyimpl.values.coerce import coerce
from pyimpl.values.collation import collate
from pyimpl.values.conditions import RError, warn
from pyimpl.values.factors import labels_of
from pyimpl.values.frame_extract import stored_row_names
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.na import NA_INTEGER, missing_mask
from pyimpl.values.structure import length_of, row_count, shape_of
from pyimpl.values.structure import row_names as frame_row_names
from pyimpl.values.value import NULL, Value


@r_function("dim", effects=PURE, result=VECTOR)
def dim(x: Input) -> Value:
    """The extents of an array or data frame, else NULL."""
    value = as_value(x)
    if value.inherits("data.frame"):
        return build.integer([row_count(value), len(value)])
    return or_null(value.attrs.get("dim"))


@r_function("dim<-", effects=PURE)
def set_dim(x: Input, value: Input) -> Value:
    """`x` in this shape, without labels."""
    return with_attribute(as_value(x).with_attrs({"names": None}), "dim", as_value(value))


@r_function("nrow", effects=PURE, result=VECTOR)
def nrow(x: Input) -> Value:
    """The number of rows, or NULL for a vector."""
    shape = shape_of(as_value(x))
    return NULL if shape is None else build.integer(shape[0])


@r_function("ncol", effects=PURE, result=VECTOR)
def ncol(x: Input) -> Value:
    """The number of columns, or NULL for a vector."""
    shape = shape_of(as_value(x))
    return NULL if shape is None else build.integer((*shape, NA_INTEGER)[1])


@r_function("NROW", effects=PURE, result=COUNT)
def NROW(x: Input) -> Value:
    """As `nrow`, with a vector as one column."""
    value = as_value(x)
    return build.integer((shape_of(value) or (length_of(value),))[0])


@r_function("NCOL", effects=PURE, result=COUNT)
def NCOL(x: Input) -> Value:
    """As `ncol`, with a vector as one column."""
    value = as_value(x)
    return build.integer(0 if value.is_null else (*(shape_of(value) or (0,)), 1)[1])


@r_function("dimnames", effects=PURE)
def dimnames(x: Input) -> Value:
    """The labels of each dimension, or NULL."""
    value = as_value(x)
    if value.inherits("data.frame"):
        return build.list_of([labels_of(frame_row_names(value)), or_null(value.attrs.get("names"))])
    return or_null(value.attrs.get("dimnames"))


@r_function("dimnames<-", effects=PURE)
def set_dimnames(x: Input, value: Input) -> Value:
    """`x` with these labels."""
    target, labels = as_value(x), as_value(value)
    if not target.inherits("data.frame"):
        return with_attribute(target, "dimnames", labels)
    if labels.type != "list" or tuple(map(len, labels.data)) != shape_of(target):
        raise RError("invalid 'dimnames' given for data frame")
    return set_names(with_row_names(target, labels_of(labels.data[0])), labels.data[1])


def _labels(x: Input, axis: int) -> Value:
    found = dimnames(x)
    if 0 < len(found) <= axis:
        raise RError("subscript out of bounds")
    labels: Value = found.data[axis] if len(found) else NULL
    return labels


@r_function("rownames", refused=("do.NULL", "prefix"), effects=PURE, result=VECTOR)
def rownames(x: Input) -> Value:
    """The rows' labels, or NULL."""
    return _labels(x, 0)


@r_function("row.names", effects=PURE, result=VECTOR)
def row_names(x: Input) -> Value:
    """The rows' labels, or NULL."""
    return _labels(x, 0)


@r_function("colnames", refused=("do.NULL", "prefix"), effects=PURE, result=VECTOR)
def colnames(x: Input) -> Value:
    """The columns' labels, or NULL."""
    return _labels(x, 1)


def _with_labels(x: Value, axis: int, labels: Value) -> Value:
    rank = len(x.dim or ())
    if labels.is_null and "dimnames" not in x.attrs:
        return x
    if rank <= axis:
        raise RError(
            "attempt to set 'colnames' on an object with less than two dimensions"
            if axis
            else "attempt to set 'rownames' on an object with no dimensions"
        )
    old = x.attrs.get("dimnames", build.list_of([NULL] * rank))
    axes = build.objects(labels if i == axis else kept for i, kept in enumerate(old.data))
    return with_attribute(x, "dimnames", Value("list", axes, old.attrs))


def with_row_names(frame: Value, labels: Value) -> Value:
    rows = row_count(frame)
    if labels.is_null:
        return frame.with_attrs({"row.names": build.automatic_row_names(rows)})
    numbered = labels.type == "integer" and not labels.classes
    labels = Value("integer", labels.data) if numbered else labels_of(labels)
    if len(labels) != rows and (rows or len(frame)):
        raise RError("invalid 'row.names' length", f"There are {len(labels)} for {rows} rows.")
    items = coerce(labels, "character").data.tolist()
    if len(set(items)) < len(items):
        repeated = collate(item for item, n in Counter(items).items() if n > 1 and item is not None)
        listed = ", ".join(f"‘{item}’" for item in repeated)
        warn(f"non-unique value{'s' * (len(repeated) != 1)} when setting 'row.names': {listed}")
        raise RError("duplicate 'row.names' are not allowed")
    if missing_mask(labels.data).any():
        raise RError("missing values in 'row.names' are not allowed")
    return frame.with_attrs({"row.names": stored_row_names(labels)})


@r_function("rownames<-", effects=PURE)
def set_rownames(x: Input, value: Input) -> Value:
    """`x` with these row labels."""
    target, labels = as_value(x), as_value(value)
    if target.inherits("data.frame"):
        return with_row_names(target, labels)
    return _with_labels(target, 0, labels)


@r_function("row.names<-", effects=PURE)
def set_row_names(x: Input, value: Input) -> Value:
    """`x` with these row labels."""
    return set_rownames(x, value)


@r_function("colnames<-", effects=PURE)
def set_colnames(x: Input, value: Input) -> Value:
    """`x` with these column labels."""
    target = as_value(x)
    if target.inherits("data.frame"):
        return set_names(target, value)
    return _with_labels(target, 1, as_value(value))
