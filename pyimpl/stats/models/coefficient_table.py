"""`printCoefmat` and `format.pval`: tables of estimates and tests, as text."""

import math
import sys
from collections.abc import Sequence

import numpy as np

from pyimpl.base.vectors.as_matrix import as_matrix
from pyimpl.kernels.rounding import round_to, zap_places
from pyimpl.printing.cells import format_numbers
from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.traits import PURE, Effects
from pyimpl.stats.models.model_frame import row_labels
from pyimpl.values import build
from pyimpl.values.arguments import MISSING, condition, is_absent, number, text, whole
from pyimpl.values.coerce import coerce
from pyimpl.values.conditions import RError
from pyimpl.values.dispatch import PRINT
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.na import Array, na_mask
from pyimpl.values.options import OPTIONS
from pyimpl.values.structure import axis_labels, shape_of, shaped
from pyimpl.values.value import Value

EPSILON = sys.float_info.epsilon
_STARS = ((0.001, "***"), (0.01, "**"), (0.05, "*"), (0.1, "."))
_LEGEND = "0 ‘***’ 0.001 ‘**’ 0.01 ‘*’ 0.05 ‘.’ 0.1 ‘ ’ 1"


def formatted(numbers: Array | float, digits: int) -> Array:
    """R's `format`, in the shape of the numbers."""
    texts = format_numbers(build.double(np.ravel(numbers)), digits)
    return build.objects(texts).reshape(np.shape(numbers) or 1)


def zapped(numbers: Array, digits: int) -> Array:
    """R's `zapsmall`."""
    largest = np.abs(numbers[~np.isnan(numbers)]).max(initial=0)
    return round_to(numbers, zap_places(largest, digits)) if largest else numbers


def p_value_texts(p: Array, digits: int, eps: float = EPSILON, na: str = "NA") -> Array:
    texts = np.full(len(p), na, dtype=object)
    shown = p >= eps
    large = p >= (1e-4 if digits > 1 else 1e-3)
    for group in (shown & large, shown & ~large):
        texts[group] = formatted(p[group], digits)
    if (tiny := p < eps).any():
        digits = max(1, digits - 2)
        width = max(map(len, texts[shown]), default=0)
        if 0 < width < digits + 6:
            digits = max(1, width - 7)
        texts[tiny] = ("<" if digits == 1 and width <= 6 else "< ") + formatted(eps, digits)[0]
    return texts


@r_function("format.pval", effects=PURE)
def format_pval(
    pv: Input, digits: Input = MISSING, eps: Input = EPSILON, na_form: Input = "NA"
) -> Value:
    """P-values as text, with a bound in place of those below `eps`.

    >>> print(format_pval([0.1, 1e-27]))
    [1] "0.1"    "<2e-16"
    """
    places = max(1, OPTIONS.digits - 2) if digits is MISSING else whole(digits, "digits")
    p = coerce(as_value(pv), "double").data
    return build.character(p_value_texts(p, places, number(eps, "eps"), text(na_form, "na.form")))


def coefficient_table(
    table: Value,
    digits: int,
    estimates: Sequence[int],
    tests: Sequence[int],
    has_p: bool,
    zap: Sequence[int] = (),
    stars: bool = True,
    legend: bool = True,
    na: str = "NA",
    eps: float = EPSILON,
) -> str:
    """Estimates share their decimals. Columns count from 0, and p-values are in the last."""
    cells = shaped(coerce(table, "double")).copy()
    test_digits = max(1, min(5, digits - 1))
    width = cells.shape[1] - has_p
    texts = np.full(cells.shape, "", dtype=object)
    for j in zap:
        cells[:, j] = zapped(cells[:, j], digits)
    for j in set(range(width)) - {*estimates, *tests}:
        texts[:, j] = formatted(cells[:, j], digits)
    block = cells[:, list(estimates)]
    sizes = np.abs(block[np.isfinite(block) & (block != 0)])
    decimals = max(1, digits - 1 - (math.floor(math.log10(sizes.min())) if len(sizes) else 0))
    for columns, places in ((list(estimates), decimals), (list(tests), test_digits)):
        texts[:, columns] = formatted(round_to(cells[:, columns].ravel(), places), digits).reshape(
            len(cells), len(columns)
        )
    # Only a test statistic may be rounded to zero.
    lost = np.isfinite(cells) & (cells != 0) & (np.arange(cells.shape[1]) < width)
    lost[:, list(tests)] = False
    lost[lost] = texts[lost].astype(float) == 0
    texts[lost] = formatted(cells[lost], max(1, digits - 1))
    if has_p:
        texts[:, -1] = p_value_texts(cells[:, -1], test_digits, eps, "NaN")
    texts[na_mask(cells.ravel()).reshape(cells.shape)] = na
    labels, footer = axis_labels(table, 1), ""
    if has_p and stars and (cells[:, -1] < 0.1).any():
        marks = [next((mark for limit, mark in _STARS if p <= limit), " ") for p in cells[:, -1]]
        widest = max(map(len, marks))
        texts = np.column_stack([texts, build.objects(mark.ljust(widest) for mark in marks)])
        labels = None if labels is None else build.character([*labels.data, ""])
        gap = "\n" * (OPTIONS.width < 62)
        footer = f"---\nSignif. codes:  {gap}{_LEGEND}\n" * legend
    shown = build.from_array(texts, axis_labels(table, 0), labels, type="character")
    return PRINT(shown, quote=False, right=True) + footer


@r_function(
    "printCoefmat",
    package="stats",
    invisible=True,
    refused=("dig.tst", "quote", "right"),
    effects=Effects.PRINTS,
)
def printCoefmat(
    x: Input,
    digits: Input = MISSING,
    signif_stars: Input = True,
    signif_legend: Input = True,
    *,
    cs_ind: Input = MISSING,
    tst_ind: Input = MISSING,
    zap_ind: Input = None,
    P_values: Input = None,
    has_Pvalue: Input = MISSING,
    eps_Pvalue: Input = EPSILON,
    na_print: Input = "NA",
) -> Value:
    """Print estimates, standard errors, test statistics and p-values, with their stars."""
    value = as_value(x)
    if len(shape_of(value) or ()) != 2:
        raise RError("'x' must be coefficient matrix/data frame")
    table = as_matrix(value)
    if value.inherits("data.frame"):
        table = with_row_names(table, value)
    count, labels = shaped(table).shape[1], axis_labels(table, 1)
    if has_Pvalue is MISSING:
        has_p = count >= 4 and labels is not None and labels.data[-1][:3] in ("Pr(", "p-v")
    else:
        has_p = condition(has_Pvalue)
    as_p = has_p if is_absent(P_values) else condition(P_values)
    if as_p and not has_p:
        raise RError("'P.values' is TRUE, but 'has.Pvalue' is not")

    def columns(given: Input, default: Sequence[int] = ()) -> list[int]:
        if given is MISSING:
            return list(default)
        chosen: list[int] = (coerce(as_value(given), "integer").data - 1).tolist()
        if not all(0 <= j < count for j in chosen):
            raise RError("subscript out of bounds")
        return chosen

    tests = columns(tst_ind, [count - has_p - 1])
    shown = coefficient_table(
        table,
        max(3, OPTIONS.digits - 2) if digits is MISSING else whole(digits, "digits"),
        columns(cs_ind, range(count - has_p - len(tests))),
        tests,
        as_p,
        columns(zap_ind),
        condition(signif_stars),
        condition(signif_legend),
        text(na_print, "na.print"),
        number(eps_Pvalue, "eps.Pvalue"),
    )
    sys.stdout.write(shown)
    return value


def with_row_names(matrix: Value, frame: Value) -> Value:
    """The matrix of a data frame, with even automatic row names."""
    return matrix.with_attrs({"dimnames": build.dimnames(row_labels(frame), frame.attrs["names"])})
