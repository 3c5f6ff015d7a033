"""`decostand` and `wisconsin`: standardisations of community tables."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from pyimpl.base.frames.data_frame import as_data_frame
from pyimpl.base.linalg.scale import floating, non_numeric_note, scale
from pyimpl.base.vectors.as_matrix import as_matrix
from pyimpl.kernels.ranks import column_ranks
from pyimpl.kernels.sums import column_means, column_sums
from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.traits import PURE
from pyimpl.values import build
from pyimpl.values.arguments import MISSING, condition, match_arg, number
from pyimpl.values.conditions import RError, Unsupported, warn
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.na import NA_INTEGER, NA_REAL, Array, na_mask
from pyimpl.values.structure import axis_labels, field
from pyimpl.values.value import Value

_METHODS = (
    *("total", "max", "frequency", "normalize", "range", "rank", "rrank", "standardize", "pa"),
    *("chi.square", "hellinger", "log", "clr", "rclr", "alr"),
)
_BY_COLUMN = frozenset({"max", "frequency", "range", "standardize"})
_FOR_AMOUNTS = frozenset({"total", "frequency", "pa", "chi.square", "rank", "rrank", "hellinger"})
_EPSILON = float(np.finfo(np.float64).eps)

_Result = tuple[Array, dict[str, Value]]


class _Table(NamedTuple):
    """The table, turned so that each column is standardised."""

    cells: Array
    labels: Value | None
    other_labels: Value | None
    whole: bool
    skip: bool

    def parameter(self, amounts: Array, keeps_type: bool = False) -> Value:
        value = build.double(amounts)
        if keeps_type and self.whole and not (np.abs(amounts) >= 2**31).any():
            value = build.integer(np.where(np.isnan(amounts), NA_INTEGER, amounts))
        return value.with_attrs({"names": self.labels})

    def sums(self, cells: Array) -> Array:
        return column_sums(cells, self.skip)

    def largest(self, cells: Array, what: str = "max; returning -Inf") -> Array:
        found: Array = np.fmax.reduce(cells, axis=0, initial=-np.inf)
        for _ in range(self.skip * int(np.isnan(cells).all(axis=0).sum())):
            warn(f"no non-missing arguments to {what}")
        if not self.skip:
            found[np.isnan(cells).any(axis=0)] = np.nan
            found[na_mask(cells.ravel()).reshape(cells.shape).any(axis=0)] = NA_REAL
        return found


def _total(x: _Table) -> _Result:
    totals = x.sums(x.cells)
    return x.cells / totals, {"total": x.parameter(totals, True)}


def _hellinger(x: _Table) -> _Result:
    shares, parameters = _total(x)
    _warn_of_nan(shares)
    if (shares < 0).any():
        warn("NaNs produced")
    return np.sqrt(shares), parameters


def _max(x: _Table) -> _Result:
    largest = x.largest(x.cells)
    return x.cells / largest, {"max": x.parameter(largest, True)}


def _frequency(x: _Table) -> _Result:
    factors = x.sums(_presence(x.cells)) / x.sums(x.cells)
    return np.where(np.isnan(x.cells), x.cells, x.cells * factors), {"scale": x.parameter(factors)}


def _normalize(x: _Table) -> _Result:
    norms = np.sqrt(x.sums(x.cells * x.cells))
    norms[norms < _EPSILON] = _EPSILON
    return x.cells / norms, {"norm": build.double(norms)}


def _range(x: _Table) -> _Result:
    low = -x.largest(-x.cells, "min; returning Inf") + 0.0
    spread = x.largest(x.cells) - low
    parameters = {"min": x.parameter(low, True), "range": x.parameter(spread, True)}
    return (x.cells - low) / spread, parameters


def _rank(x: _Table) -> _Result:
    if not x.skip and np.isnan(x.cells).any():
        raise RError("missing values are not allowed with 'na.rm = FALSE'")
    absent = x.cells == 0
    return np.where(absent, 0.0, column_ranks(np.where(absent, np.nan, x.cells))), {}


def _relative_rank(x: _Table) -> _Result:
    ranks, _ = _rank(x)
    return ranks / (ranks > 0).sum(axis=0), {}


def _standardize(x: _Table) -> _Result:
    scaled = scale(build.from_array(x.cells, None, x.labels))
    return floating(scaled), {name: scaled.attrs[f"scaled:{name}"] for name in ("center", "scale")}


def _chi_square(x: _Table) -> _Result:
    own, other = x.sums(x.cells), x.sums(x.cells.T)
    total = x.sums(x.cells.ravel()).reshape(1)
    parameters = {
        "tot": x._replace(labels=None).parameter(total, True),
        "rsum": x.parameter(own),
        "csum": x._replace(labels=x.other_labels).parameter(other),
    }
    return np.sqrt(total) * x.cells / np.outer(np.sqrt(other), own), parameters


def _centred_log_ratio(x: _Table, pseudocount: float) -> _Result:
    cells = x.cells + pseudocount
    if (cells <= 0).any():
        raise RError(
            "'method = \"clr\"' cannot be used with non-positive data:\n"
            "              use pseudocount '> -min(x, na.rm = TRUE) + pseudocount'"
        )
    means = column_means(logarithms := np.log(cells), x.skip)
    parameters = {"means": x.parameter(means), "pseudocount": build.double(pseudocount)}
    return logarithms - means, parameters


def _presence(cells: Array) -> Array:
    return np.where(np.isnan(cells), NA_REAL, cells > 0)


def _logarithm(cells: Array, base: float) -> _Result:
    unit = 1.0
    if (np.abs(cells - np.trunc(cells)) > _EPSILON**0.5).any():
        unit = cells[cells > 0].min(initial=np.inf)
        warn("non-integer data: divided by smallest positive value")
    cells = cells / unit
    logarithms = np.log2(cells) if base == 2 else np.log(cells) / np.log(base)
    parameters = {"logbase": build.double(base), "minpos": build.double(unit)}
    return np.where(cells > 0, logarithms + 1, cells), parameters


_BY_MARGIN: dict[str, Callable[[_Table], _Result]] = {
    "total": _total,
    "max": _max,
    "frequency": _frequency,
    "normalize": _normalize,
    "range": _range,
    "rank": _rank,
    "rrank": _relative_rank,
    "standardize": _standardize,
    "chi.square": _chi_square,
    "hellinger": _hellinger,
}


def _warn_of_nan(cells: Array) -> None:
    if not na_mask(cells[np.isnan(cells)]).all():
        warn(f"result contains NaN, perhaps due to impossible mathematical\n{'':17}operation\n")


@r_function("decostand", package="vegan", refused=("range.global",), effects=PURE, plain=True)
def decostand(
    x: Input,
    method: Input = MISSING,
    MARGIN: Input = MISSING,
    *,
    logbase: Input = 2,
    na_rm: Input = False,
    pseudocount: Input = 0,
) -> Value:
    """Standardise the rows (`MARGIN=1`) or columns (2) of a table; each method has its default.

    >>> print(decostand([[1, 3], [2, 2]], "total").r[1, :])
    [1] 0.25 0.75
    """
    if method is MISSING:
        raise RError('argument "method" is missing, with no default')
    name, given = match_arg(method, _METHODS), as_value(x)
    if name in ("rclr", "alr"):
        raise Unsupported(f'decostand with method = "{name}"')
    matrix = as_matrix(given)
    if matrix.type not in ("logical", "integer", "double"):
        raise RError(f"invalid 'type' ({matrix.type}) of argument", non_numeric_note(given))
    cells = floating(matrix)
    if name in _FOR_AMOUNTS and (cells < 0).any():
        warn("input data contains negative entries: result may be non-sense")
    margin = 1 + (name in _BY_COLUMN) if MARGIN is MISSING else number(MARGIN, "MARGIN")
    if margin not in (1, 2):
        raise Unsupported("a MARGIN other than 1 or 2")
    if name in ("rank", "rrank") and margin == 1 and cells.shape[1] == 1:
        raise Unsupported("ranks within the rows of a single column, which vegan transposes")
    labels = axis_labels(matrix, int(margin) - 1), axis_labels(matrix, 2 - int(margin))
    turned = cells.T if margin == 1 else cells
    table = _Table(turned, *labels, matrix.type != "double", condition(na_rm))
    parameters: dict[str, Value]
    with np.errstate(all="ignore"):
        if name == "pa":
            cells, parameters = _presence(cells), {}
        elif name == "log":
            cells, parameters = _logarithm(cells, number(logbase, "logbase"))
        else:
            if name == "clr":
                cells, parameters = _centred_log_ratio(table, number(pseudocount, "pseudocount"))
            else:
                cells, parameters = _BY_MARGIN[name](table)
            parameters["margin"] = build.double(margin) if MARGIN is MISSING else as_value(MARGIN)
            cells = cells.T if margin == 1 or name == "chi.square" else cells
    _warn_of_nan(cells)
    result = Value("double", cells.ravel(order="F"), matrix.attrs)
    if name == "chi.square" and margin == 2:
        result = build.from_array(cells, *labels)
    if given.inherits("data.frame"):
        result = as_data_frame(result)
    elif name == "standardize":
        result = result.with_attrs(
            {f"scaled:{key}": parameters[key] for key in ("center", "scale")}
        )
    recorded = build.record(parameters) if parameters else None
    return result.with_attrs({"parameters": recorded, "decostand": build.character(name)})


@r_function("wisconsin", package="vegan", effects=PURE, plain=True)
def wisconsin(x: Input, na_rm: Input = False) -> Value:
    """Divide each species by its maximum, then each site by its total."""
    first = decostand(x, "max", na_rm=na_rm)
    second = decostand(first, "total", na_rm=na_rm)
    sources = {"total": second, "margin": second, "max": first}
    parameters = {
        key: as_value(field(step.attrs["parameters"], key)) for key, step in sources.items()
    }
    return second.with_attrs(
        {"parameters": build.record(parameters), "decostand": build.character("wisconsin")}
    )
