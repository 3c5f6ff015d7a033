"""`kmeans`, with its `fitted` and `print` methods."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from pyimpl.base.linalg.scale import column_note
from pyimpl.base.vectors.as_matrix import as_matrix
from pyimpl.base.vectors.sample import sample_int
from pyimpl.kernels import kmeans as kernels
from pyimpl.kernels import transfers
from pyimpl.kernels.sums import column_means, column_sums
from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.traits import Effects, has_fields
from pyimpl.stats.models.fitted import FITTED
from pyimpl.values import build
from pyimpl.values.arguments import MISSING, match_arg, number
from pyimpl.values.coerce import coerce
from pyimpl.values.conditions import RError, warn
from pyimpl.values.dispatch import PRINT
from pyimpl.values.extract import dollar
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.indexing import subset
from pyimpl.values.na import Array
from pyimpl.values.structure import axis_labels, field, shaped
from pyimpl.values.value import NULL, Value

_ALGORITHMS = {
    "Hartigan-Wong": kernels.hartigan_wong,
    "Lloyd": kernels.lloyd,
    "Forgy": kernels.lloyd,
    "MacQueen": kernels.macqueen,
}
_EMPTY = "empty cluster: try a better set of initial centers"


@r_function(
    "kmeans",
    package="stats",
    refused=("trace",),
    effects=Effects.RANDOM,
    result=has_fields("cluster centers totss withinss tot.withinss betweenss size iter ifault"),
    ignores_call=True,
    plain=True,
)
def kmeans(
    x: Input,
    centers: Input = MISSING,
    iter_max: Input = 10,
    nstart: Input = 1,
    algorithm: Input = "Hartigan-Wong",
) -> Value:
    """k-means clustering from given centres, or from that many random rows.

    After `set_seed` the clusters are R's, with R's numbers.

    >>> print(kmeans([1, 2, 6, 8], [1, 2]).cluster)
    [1] 1 1 2 2
    """
    matrix = as_matrix(x)
    if centers is MISSING:
        raise RError("'centers' must be a number or a matrix")
    name = match_arg(algorithm, list(_ALGORITHMS))
    cells = np.ascontiguousarray(shaped(coerce(matrix, "double")))
    limit, best = number(iter_max, "iter.max"), None
    for centres in _starts(cells, as_value(centers), number(nstart, "nstart")):
        name = "MacQueen" if len(centres) == 1 else name
        _check(matrix, cells, centres, limit, name)
        found = _ALGORITHMS[name](cells, centres, int(limit))
        _report(found, int(limit))
        if best is None or column_sums(found.within) < column_sums(best.within):
            best = found
    assert best is not None
    if name != "Hartigan-Wong" and not best.sizes.all():
        warn(_EMPTY)
    return _fit(matrix, cells, best, with_status=name == "Hartigan-Wong")


def _starts(cells: Array, centers: Value, nstart: float) -> Iterator[Array]:
    if len(centers) != 1:
        centres = shaped(coerce(as_matrix(centers), "double"))
        if len(_distinct_rows(centres)) < len(centres):
            raise RError("initial centers are not distinct")
        if len(cells) < len(centres):
            raise RError("more cluster centers than data points")
        yield centres
        return
    if not (nstart == 1 or 2 <= nstart < np.inf):
        raise RError("argument is of length zero", "`nstart` must be a count of 1 or more.")
    if nstart == 1:
        centres = cells[sample_int(len(cells), centers).data - 1]
        if len(_distinct_rows(centres)) == len(centres):
            yield centres
            return
    candidates = _distinct_rows(cells)
    if len(candidates) < number(centers, "centers"):
        raise RError("more cluster centers than distinct data points.")
    for _ in range(int(nstart)):
        yield candidates[sample_int(len(candidates), centers).data - 1]


def _distinct_rows(cells: Array) -> Array:
    if cells.size == 0:
        return cells
    return cells[np.sort(np.unique(cells, axis=0, return_index=True)[1])]


def _check(matrix: Value, cells: Array, centres: Array, limit: float, algorithm: str) -> None:
    if not 1 <= limit < 2**31:
        raise RError("'iter.max' must be positive")
    if centres.shape[1] != cells.shape[1]:
        raise RError("must have same number of columns in 'x' and 'centers'")
    if not (finite := np.isfinite(cells)).all():
        note = column_note(matrix, ~finite.all(axis=0), "Missing, infinite or not numeric")
        raise RError("NA/NaN/Inf in foreign function call (arg 1)", note)
    if not np.isfinite(centres).all():
        raise RError("NA/NaN/Inf in foreign function call (arg 4)", "`centers` is not finite.")
    if len(centres) == 0 or (algorithm == "Hartigan-Wong" and len(centres) >= len(cells)):
        raise RError("number of cluster centres must lie between 1 and nrow(x)")


def _report(found: kernels.Clustering, limit: int) -> None:
    if found.status == transfers.EMPTY_CLUSTER:
        raise RError(_EMPTY)
    if found.status == transfers.TOO_MANY_TRANSFERS:
        steps = transfers.QUICK_STEPS_PER_POINT * len(found.cluster)
        warn(f"Quick-TRANSfer stage steps exceeded maximum (= {steps})")
    if not found.sizes.all():
        warn(_EMPTY)
    if found.status == transfers.TOO_MANY_ITERATIONS:
        warn(f"did not converge in {limit} iteration{'s' * (limit != 1)}")


def _fit(matrix: Value, cells: Array, best: kernels.Clustering, with_status: bool) -> Value:
    with np.errstate(all="ignore"):
        total = column_sums(np.square(cells - column_means(cells)).ravel(order="F"))
        within = column_sums(best.within)
        between = total - within
    numbers = build.character(str(j + 1) for j in range(len(best.centres)))
    fit = {
        "cluster": build.integer(best.cluster + 1).with_attrs({"names": axis_labels(matrix, 0)}),
        "centers": build.from_array(best.centres, numbers, axis_labels(matrix, 1)),
        "totss": build.double(total),
        "withinss": build.double(best.within),
        "tot.withinss": build.double(within),
        "betweenss": build.double(between),
        "size": build.integer(best.sizes),
        "iter": build.integer(best.iterations),
        "ifault": build.integer(best.status) if with_status or best.status else NULL,
    }
    return build.record(fit, "kmeans")


@FITTED.register("kmeans")
def _fitted(fit: Value, method: Input = "centers") -> Value:
    cluster = dollar(fit, "cluster")
    if match_arg(method, ("centers", "classes")) == "classes":
        return cluster
    return subset(dollar(fit, "centers"), (cluster, None), drop=False)


@PRINT.register("kmeans")
def _print(fit: Value, **settings: Any) -> str:
    sizes = dollar(fit, "size").data
    text = f"K-means clustering with {len(sizes)} clusters of sizes {', '.join(map(str, sizes))}\n"
    for heading, name in (
        ("Cluster means", "centers"),
        ("Clustering vector", "cluster"),
        ("Within cluster sum of squares by cluster", "withinss"),
    ):
        text += f"\n{heading}:\n{PRINT(dollar(fit, name), **settings)}"
    with np.errstate(all="ignore"):
        share = 100 * dollar(fit, "betweenss").data[0] / dollar(fit, "totss").data[0]
    percent = f"{share:5.1f}".replace("nan", "NaN").replace("inf", "Inf")
    text += f" (between_SS / total_SS = {percent} %)\n"
    text += f"\nAvailable components:\n\n{PRINT(fit.attrs['names'])}"
    status = field(fit, "ifault")
    if status is not None and status.data.tolist() == [transfers.TOO_MANY_ITERATIONS]:
        text += "Warning: did *not* converge in specified number of iterations\n"
    return text
