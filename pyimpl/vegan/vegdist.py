"""`vegdist`: dissimilarities between the sites of a community table."""

from typing import Annotated

import numpy as np

from pyimpl.base.linalg.scale import column_note, floating, non_numeric_note
from pyimpl.base.vectors.as_matrix import as_matrix
from pyimpl.kernels.dissimilarities import MEASURES, dissimilarities
from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.roles import CallText
from pyimpl.runtime.traits import PURE
from pyimpl.stats.models.fit_call import fit_call
from pyimpl.stats.multivariate.dist import method_name
from pyimpl.values import build
from pyimpl.values.arguments import condition, partial_match
from pyimpl.values.conditions import RError, Unsupported, warn
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.labels import Label
from pyimpl.values.na import NA_INTEGER, NA_REAL, Array
from pyimpl.values.structure import axis_labels
from pyimpl.values.value import Value
from pyimpl.vegan.decostand import decostand

_METHODS = (*MEASURES, "chisq")
_REFUSED = (
    *("clark", "morisita", "mountford", "raup", "binomial", "chao", "cao", "mahalanobis"),
    *("aitchison", "robust.aitchison"),
)
_LARGEST = dict.fromkeys(("canberra", "bray", "kulczynski", "jaccard", "horn"), 1.0)
_LARGEST |= dict.fromkeys(("chord", "hellinger"), 2**0.5)
_ANY_NUMBERS = frozenset({"manhattan", "euclidean", "gower"})
_NEW_LINE = "\n" + " " * 17


@r_function("vegdist", package="vegan", effects=PURE, plain=True)
def vegdist(
    x: Input,
    method: Input = "bray",
    binary: Input = False,
    diag: Input = False,
    upper: Input = False,
    na_rm: Input = False,
    *,
    call: Annotated[Input, CallText(printed=False)] = None,
) -> Value:
    """Dissimilarities between rows. With `na_rm`, each pair uses the columns that both have.

    The methods are manhattan, euclidean, canberra, bray, kulczynski, jaccard, gower, altGower,
    horn, chisq, chord and hellinger.

    >>> print(vegdist([[1, 0, 3], [0, 2, 2]]))
        1
    2 0.5
    """
    given = method_name(method)
    name = partial_match("euclidean" if given == "euclidian" else given, _METHODS + _REFUSED)
    matrix = as_matrix(x)
    if matrix.type not in ("logical", "integer", "double"):
        raise RError("input data must be numeric", non_numeric_note(as_value(x)))
    cells = floating(matrix)
    if not condition(na_rm) and (missing := np.isnan(cells).any(axis=0)).any():
        note = column_note(matrix, missing, "Missing values")
        raise RError("missing values are not allowed with argument 'na.rm = FALSE'", note)
    if name is None:
        raise RError("invalid distance method", f"The methods are {', '.join(_METHODS)}.")
    if name in _REFUSED:
        raise Unsupported(f'vegdist with method = "{name}"')
    if np.isinf(cells).any() or (name == "altGower" and (cells < 0).any()):
        raise Unsupported("vegdist of infinite values, or of negative ones by altGower")
    _warn_of_data(cells, name)
    if condition(binary):
        matrix = decostand(matrix, "pa")
    measure = "euclidean" if name == "chisq" else name
    found = dissimilarities(_standardised(matrix, name, na_rm), measure, NA_REAL)
    if np.isnan(found).any():
        warn("missing values in results")
    largest = build.double(_LARGEST[name]) if name in _LARGEST else build.logical(NA_INTEGER)
    return build.double(found).with_attrs(
        {
            "maxdist": largest,
            "Size": build.integer(len(cells)),
            "Labels": _site_labels(x, matrix),
            "Diag": as_value(diag),
            "Upper": as_value(upper),
            "method": build.character("binary " * condition(binary) + name),
            "call": fit_call(call, "vegdist(x = x)"),
            "class": build.character("dist"),
        }
    )


def _site_labels(x: Input, matrix: Value) -> Value | None:
    """Unlike `dist`, vegan takes a data frame's row numbers for labels."""
    if (labels := axis_labels(matrix, 0)) is not None or not as_value(x).inherits("data.frame"):
        return labels
    numbers = [Label(row + 1) for row in range((matrix.dim or (0,))[0])]
    for row, label in enumerate(numbers):
        # A result for a pandas table must align with that table's own index.
        label.origin = str(label) if isinstance(x, Value) else row
    return Value("character", build.objects(numbers))


def _standardised(matrix: Value, name: str, na_rm: Input) -> Array:
    if name == "gower":
        return floating(decostand(matrix, "range", na_rm=True))
    if name == "chisq":
        return floating(decostand(matrix, "chi.square", na_rm=na_rm))
    return floating(matrix)


def _warn_of_data(cells: Array, name: str) -> None:
    if name in _ANY_NUMBERS:
        return
    method = f"method “{name}”"
    if name != "chisq" and (np.nansum(cells, axis=1) == 0).any():
        warn(f"you have empty rows: their dissimilarities may be{_NEW_LINE}meaningless in {method}")
    if name not in ("canberra", "chord", "hellinger") and (cells < 0).any():
        warn(f"results may be meaningless because data have negative entries{_NEW_LINE}in {method}")
    if name == "chisq" and (cells.sum(axis=0) == 0).any():
        warn(f"data have empty species which influence the results in{_NEW_LINE}{method}")
