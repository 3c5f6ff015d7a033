"""`cmdscale`."""

import numpy as np

from pyimpl.base.linalg.eigen import eigen
from pyimpl.base.vectors.as_matrix import as_matrix
from pyimpl.kernels.leading_eigen import leading_eigen
from pyimpl.kernels.sums import column_sums
from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.traits import PURE
from pyimpl.stats.multivariate.dist import full_distances
from pyimpl.values import build
from pyimpl.values.arguments import MISSING, condition
from pyimpl.values.coerce import coerce
from pyimpl.values.conditions import RError, warn
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.na import Array, missing_mask
from pyimpl.values.structure import axis_labels, shaped
from pyimpl.values.value import NULL, Value


@r_function("cmdscale", package="stats", effects=PURE, ignores_call=True, plain=True)
def cmdscale(
    d: Input,
    k: Input = 2,
    eig: Input = False,
    add: Input = False,
    x_ret: Input = False,
    list: Input = MISSING,
) -> Value:
    """Principal coordinates: points in `k` dimensions whose distances approach `d`.

    They come from LAPACK's `dsyevr`, or from Lanczos iteration where a large problem returns only
    a few columns. Each column's sign is free, as in R. `add` uses Cailliez's (1983) constant.

    >>> from pyimpl import r
    >>> print(cmdscale(r.dist([1, 2, 6]), k=1).r[:, 1] ** 2)
    [1] 4 1 9
    """
    distances, labels, dimnames = _read(as_value(d))
    wanted = {"eig": condition(eig), "x.ret": condition(x_ret)}
    adding = condition(add)
    listed = adding or any(wanted.values()) if list is MISSING else condition(list)
    for name in (name for name, asked in wanted.items() if asked and not listed):
        warn(f"{name}=TRUE is disregarded when list.=FALSE")
    count, constant = _dimensions(k, len(distances)), 0.0
    with np.errstate(all="ignore"):
        if adding:
            constant = _additive_constant(distances)
            distances, dimnames = distances + constant * (1 - np.eye(len(distances))), None
        centred = _double_centre(distances * distances)
    values, vectors = _spectrum(centred * -0.5, None if listed else count)
    kept = int((values[:count] > 0).sum())
    if kept < count:
        warn(f"only {kept} of the first {count} eigenvalues are > 0")
    points = build.from_array(vectors[:, :kept] * np.sqrt(values[:kept]))
    points = points.with_attrs({"dimnames": build.list_of([labels, NULL])})
    if not listed:
        return points
    totals = [column_sums(np.abs(values)), column_sums(np.maximum(values, 0))]
    with np.errstate(invalid="ignore"):
        fit = column_sums(values[:kept]) / np.array(totals)
    matrix = build.from_array(centred).with_attrs({"dimnames": dimnames})
    return build.record(
        {
            "points": points,
            "eig": build.double(values) if wanted["eig"] else NULL,
            "x": matrix if wanted["x.ret"] else NULL,
            "ac": build.double(constant),
            "GOF": build.double(fit),
        }
    )


def _read(d: Value) -> tuple[Array, Value, Value | None]:
    """The square matrix of distances, its row labels, and its dimnames if it came with any."""
    source = d if "Size" in d.attrs else as_matrix(d)
    if missing_mask(source.data).any():
        raise RError("NA values not allowed in 'd'")
    if "Size" in d.attrs:
        labels = d.attrs.get("Labels")
        named = NULL if labels is None else build.character(coerce(labels, "character").data)
        return full_distances(d), named, None
    if source.type in ("character", "list"):
        raise RError("non-numeric argument to binary operator", "`d` is not numeric.")
    cells = shaped(coerce(source, "double"))
    if cells.shape[0] != cells.shape[1]:
        raise RError("distances must be result of 'dist' or a square matrix")
    labels = axis_labels(source, 0)
    return cells, NULL if labels is None else labels, source.attrs.get("dimnames")


def _dimensions(k: Input, n: int) -> int:
    given = coerce(as_value(k), "integer").data
    if len(given) > 1:
        raise RError(f"'length = {len(given)}' in coercion to 'logical(1)'")
    if len(given) == 0 or missing_mask(given)[0]:
        raise RError("missing value where TRUE/FALSE needed", "`k` must be a number.")
    if not 1 <= given[0] < n:
        raise RError("'k' must be in {1, 2, ..  n - 1}", f"n is {n}.")
    return int(given[0])


def _double_centre(x: Array) -> Array:
    """Rows, then columns, each summed in order. `x` is used up."""
    x = np.asfortranarray(x)
    x -= (x.sum(axis=1) / len(x))[:, None]
    x += np.subtract.reduce(x, axis=0, initial=0) / len(x)
    return x


def _additive_constant(distances: Array) -> float:
    n = len(distances)
    blocks = [
        [np.zeros((n, n)), -_double_centre(distances * distances)],
        [0 - np.eye(n), _double_centre(2 * distances)],
    ]
    values = eigen(build.from_array(np.block(blocks)), False, only_values=True).data[0]
    return float(values.data.real.max())


def _spectrum(products: Array, count: int | None) -> tuple[Array, Array]:
    """All eigenvalues and vectors, or at least the first `count`."""
    if count and np.isfinite(products).all() and (found := leading_eigen(products, count)):
        return found
    values, vectors = eigen(build.from_array(products), symmetric=True).data
    return values.data, shaped(vectors)
