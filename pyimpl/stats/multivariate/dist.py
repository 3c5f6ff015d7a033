"""`dist` and `as.dist`, with the methods of their class."""

from typing import Annotated, Any

import numpy as np

from pyimpl.base.vectors.as_matrix import as_matrix
from pyimpl.base.vectors.format import FORMAT, format_default
from pyimpl.kernels.distances import METHODS, distances, square_form
from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.roles import CallText
from pyimpl.runtime.traits import PURE
from pyimpl.stats.models.fit_call import fit_call
from pyimpl.values import build
from pyimpl.values.arguments import MISSING, condition, number, partial_match
from pyimpl.values.coerce import coerce
from pyimpl.values.conditions import RError, warn
from pyimpl.values.dispatch import AS_MATRIX, PRINT
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.na import NA_REAL, Array
from pyimpl.values.structure import axis_labels, is_numeric, shaped
from pyimpl.values.value import NULL, Value

_CLASS = build.character("dist")
# R keeps this many warnings of one call.
_KEPT_WARNINGS = 50


@r_function("dist", package="stats", effects=PURE, plain=True)
def dist(
    x: Input,
    method: Input = "euclidean",
    diag: Input = False,
    upper: Input = False,
    p: Input = 2,
    *,
    call: Annotated[Input, CallText(printed=False)] = None,
) -> Value:
    """The distances between the rows of `x`. A sum that skips NA is scaled up to all columns.

    >>> print(dist([[0, 0], [3, 4], [6, 8]]))
       1  2
    2  5
    3 10  5
    """
    given = method_name(method)
    name = partial_match(given, METHODS) or partial_match(given, ["euclidian"])
    if name is None or given == "m":
        raise RError("invalid distance method", f"The methods are {', '.join(METHODS)}.")
    name = name.replace("ian", "ean")
    matrix = as_matrix(x)
    cells = shaped(coerce(matrix, "double"))
    power = number(p, "p") if name == "minkowski" else 2.0
    if not 0 < power < np.inf:
        raise RError("distance(): invalid p")
    if name == "binary":
        _warn_of_infinities(cells)
    lower = build.double(distances(cells, name, power, NA_REAL))
    return lower.with_attrs(
        {
            "Size": build.integer(len(cells)),
            "Labels": axis_labels(matrix, 0),
            "Diag": as_value(diag),
            "Upper": as_value(upper),
            "method": build.character(name),
            "p": as_value(p) if name == "minkowski" else None,
            "call": fit_call(call, "dist(x = x)"),
            "class": _CLASS,
        }
    )


def method_name(method: Input) -> str | None:
    """The one string in a `method` argument that R matches with `pmatch`."""
    value = coerce(as_value(method), "character")
    condition(build.logical(np.ones(len(value))))
    name: str | None = value.data[0]
    return name


def _warn_of_infinities(cells: Array) -> None:
    """Once for each pair of known values in a column of which one is infinite."""
    infinite, finite = np.isinf(cells).sum(axis=0), np.isfinite(cells).sum(axis=0)
    pairs = int((infinite * finite + infinite * (infinite - 1) // 2).sum())
    for _ in range(min(pairs, _KEPT_WARNINGS)):
        warn("treating non-finite values as NA")


@r_function("as.dist", package="stats", effects=PURE, plain=True)
def as_dist(
    m: Input,
    diag: Input = MISSING,
    upper: Input = MISSING,
    *,
    call: Annotated[Input, CallText(printed=False)] = None,
) -> Value:
    """The lower triangle of a square matrix as distances."""
    found = as_value(m)
    if not found.inherits("dist"):
        matrix = as_matrix(found)
        matrix = matrix if is_numeric(matrix) else coerce(matrix, "double")
        rows, columns = shaped(matrix).shape
        if rows != columns:
            warn("non-square matrix")
        lower = shaped(matrix).T[~np.tri(columns, rows, dtype=bool)]
        labels = axis_labels(matrix, 0)
        labels = axis_labels(matrix, 1) if labels is None else labels
        text = fit_call(call, "as.dist(m = m)").text.replace("as.dist(", "as.dist.default(", 1)
        found = dist_of(Value(matrix.type, lower), rows, labels, text)
    settings = {"Diag": diag, "Upper": upper}
    return found.with_attrs({name: as_value(v) for name, v in settings.items() if v is not MISSING})


def dist_of(lower: Value, size: int, labels: Value | None, call: str) -> Value:
    """A lower triangle, column by column, as `as.dist` gives it."""
    hidden = build.logical(False)
    described = {"Labels": labels, "Size": build.integer(size), "call": fit_call(None, call)}
    return lower.with_attrs(described | {"class": _CLASS, "Diag": hidden, "Upper": hidden})


def full_distances(x: Value) -> Array:
    """The symmetric matrix of a value that has a `Size`."""
    size = int(number(x.attrs.get("Size"), "Size"))
    if len(x) != size * (size - 1) // 2:
        raise RError("dissimilarities of improper length", f"There are {len(x)} for {size} items.")
    return square_form(coerce(x, "double").data, size)


@AS_MATRIX.register("dist")
def _as_matrix(x: Value) -> Value:
    cells = full_distances(x)
    labels = coerce(x.attrs.get("Labels", build.integer(np.arange(len(cells)) + 1)), "character")
    labels = Value("character", labels.data) if len(labels) else NULL
    return build.from_array(cells).with_attrs({"dimnames": build.list_of([labels, labels])})


@FORMAT.register("dist")
def _format(x: Value, **settings: Any) -> Value:
    return format_default(Value(x.type, x.data), **settings)


@PRINT.register("dist")
def _print(
    x: Value,
    diag: Input = None,
    upper: Input = None,
    digits: int | None = None,
    justify: str = "none",
    right: bool = True,
    **settings: Any,
) -> str:
    if len(x) == 0:
        return f"{x.classes[0]}(0)\n"
    diag = condition(x.attrs.get("Diag", False) if diag is None else diag)
    upper = condition(x.attrs.get("Upper", False) if upper is None else upper)
    table = format_default(_as_matrix(x), digits=digits, justify=justify)
    texts, labels = shaped(table), table.attrs["dimnames"].data[0].data
    hidden = np.eye(len(texts), dtype=bool) & (not diag)
    texts = np.where(hidden if upper else hidden | ~np.tri(len(texts), dtype=bool), "", texts)
    rows, columns = (slice(None),) * 2 if diag or upper else (slice(1, None), slice(-1))
    heads = map(build.character, (labels[rows], labels[columns]))
    shown = build.from_array(texts[rows, columns], *heads)
    return PRINT(shown, quote=False, right=right, **settings)
