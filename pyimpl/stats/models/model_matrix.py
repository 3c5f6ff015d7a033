"""`model.matrix` and the contrasts that code factors (Chambers and Hastie 1992, chapter 2)."""

import numpy as np

from pyimpl.kernels import qr
from pyimpl.kernels.sums import column_sums
from pyimpl.language.deparse import deparse
from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.traits import ARRAY, PURE
from pyimpl.stats.models.formula_terms import Terms, has_margin, term_label
from pyimpl.stats.models.model_frame import (
    column_name,
    columns_of,
    frame_of,
    read_model,
    row_labels,
)
from pyimpl.values import build
from pyimpl.values.arguments import is_absent
from pyimpl.values.coerce import coerce
from pyimpl.values.conditions import RError, warn
from pyimpl.values.factors import as_factor
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.na import NA_INTEGER, NA_REAL, Array
from pyimpl.values.structure import axis_labels, field, row_count
from pyimpl.values.value import Value

_MAX_POLYNOMIAL_LEVELS = 95


def polynomial_contrasts(count: int) -> tuple[Array, list[str]]:
    """Orthonormal polynomials on equally spaced levels, from a QR of their powers."""
    if count > _MAX_POLYNOMIAL_LEVELS:
        raise RError(
            "orthogonal polynomials cannot be represented accurately enough for "
            f"{count - 1} degrees of freedom"
        )
    powers = qr.decompose(np.vander(np.arange(count) - (count - 1) / 2, increasing=True))
    raw = powers.qy(np.diag(powers.qr.diagonal()))
    names = [".L", ".Q", ".C", *(f"^{degree}" for degree in range(4, count))]
    return (raw / np.sqrt(column_sums(raw * raw)))[:, 1:], names[: count - 1]


def as_model_factor(x: Value) -> Value | None:
    """The variable as a factor, if a model treats it as one."""
    if x.type == "logical":
        codes = np.where(x.data == NA_INTEGER, NA_INTEGER, x.data + 1)
        return build.factor(codes, build.character(["FALSE", "TRUE"]))
    return as_factor(x) if x.type == "character" or x.inherits("factor") else None


def coded(factor: Value, contrasts: bool) -> tuple[Array, list[str]]:
    """A factor's columns and their suffixes: contrasts, or an indicator for every level."""
    levels = ["NA" if level is None else level for level in factor.attrs["levels"].data]
    missing = factor.data == NA_INTEGER
    codes = np.where(missing, 0, factor.data - 1)
    if contrasts and factor.inherits("ordered"):
        table, names = polynomial_contrasts(len(levels))
        cells = table[codes]
    else:
        names = levels[contrasts:]
        cells = (codes[:, None] == np.arange(contrasts, len(levels))).astype(float)
    cells[missing] = NA_REAL
    return cells, names


def _numeric(x: Value) -> tuple[Array, list[str]]:
    if x.type == "complex":
        raise RError("complex variables are not currently allowed")
    cells = coerce(Value(x.type, x.data), "double").data
    if len(dim := x.dim or ()) != 2 or dim[1] == 1:
        return cells[:, None], [""]
    labels = axis_labels(x, 1)
    names = range(1, dim[1] + 1) if labels is None else labels.data
    return cells.reshape(dim, order="F"), list(map(str, names))


def design(terms: Terms, frame: Value) -> Value:
    """The model matrix, from a model frame that has a column for each variable."""
    by_name = columns_of(frame)
    columns = [by_name.get(column_name(variable)) for variable in terms.variables]
    present = [column for column in columns if column is not None]
    if len(present) < len(columns):
        raise RError("model frame and formula mismatch in model.matrix()")
    factors = {
        i: factor
        for i, column in enumerate(present)
        if i >= terms.has_response and (factor := as_model_factor(column)) is not None
    }
    for i, factor in factors.items():
        if len(factor.attrs["levels"]) < 2:
            note = f"{deparse(terms.variables[i])} has fewer."
            raise RError("contrasts can be applied only to factors with 2 or more levels", note)
    rows = row_count(frame)
    blocks = [np.ones((rows, int(terms.intercept)))]
    names, assign = ["(Intercept)"] * terms.intercept, [0] * terms.intercept
    spans_constant = terms.intercept
    for number, term in enumerate(terms.terms, start=1):
        if terms.has_response and term == {0}:
            warn("the response appeared on the right-hand side and was dropped")
            warn(f"problem with term {number} in model.matrix: no columns are assigned")
            continue
        block, labels = np.ones((rows, 1)), [""]
        for i in sorted(term):
            if i in factors:
                margin = has_margin(term - {i}, terms.terms[: number - 1])
                cells, suffixes = coded(factors[i], margin and spans_constant)
                spans_constant = True
            else:
                cells, suffixes = _numeric(present[i])
            with np.errstate(all="ignore"):
                block = cells[:, :, None] * block[:, None, :]
            stem = term_label(terms.variables[i])
            labels = [f"{a}{':' * bool(a)}{stem}{b}" for b in suffixes for a in labels]
            block = block.reshape(rows, len(labels))
        blocks.append(block)
        names += labels
        assign += [number] * len(labels)
    used = {
        column_name(terms.variables[i]): build.character(
            "contr.poly" if factor.inherits("ordered") else "contr.treatment"
        )
        for i, factor in factors.items()
    }
    matrix = build.from_array(np.hstack(blocks), row_labels(frame), build.character(names))
    return matrix.with_attrs(
        {"assign": build.integer(assign), "contrasts": build.record(used) if used else None}
    )


@r_function(
    "model.matrix",
    package="stats",
    refused=("contrasts.arg",),
    effects=PURE,
    result=ARRAY,
    classes=("aov", "lm", "manova", "mlm"),
    plain=True,
)
def model_matrix(object: Input, data: Input = None, *, xlev: Input = None) -> Value:
    """The design matrix, with treatment contrasts, and polynomial ones for ordered factors.

    >>> model_matrix("~ f", {"f": ["a", "b", "c"]}).to_pandas().columns.tolist()
    ['(Intercept)', 'fb', 'fc']
    """
    if is_absent(data) and not isinstance(object, str):
        data = field(as_value(object), "model")
    terms, table = read_model(object, data)
    if "terms" not in table.attrs:
        table = frame_of(terms, table, xlev=columns_of(as_value(xlev)))
    return design(terms, table)
