"""`biplot`: observations and variables in one plot."""

from dataclasses import replace
from typing import Any

import numpy as np

from pyimpl.base.vectors.as_matrix import as_matrix
from pyimpl.graphics.engine.arguments import doubles, first_number, strings
from pyimpl.graphics.engine.devices import current_device
from pyimpl.graphics.plots.frame import axis, box
from pyimpl.graphics.plots.plot import plot_default
from pyimpl.graphics.plots.shapes import arrows
from pyimpl.graphics.plots.text import text
from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.traits import AXES, Effects
from pyimpl.values import build
from pyimpl.values.arguments import MISSING, condition, is_absent
from pyimpl.values.conditions import RError, warn
from pyimpl.values.dispatch import Methods
from pyimpl.values.extract import dollar
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.na import Array
from pyimpl.values.structure import axis_labels, shaped
from pyimpl.values.value import Value

BIPLOT: Methods[Any] = Methods("biplot")
# The share of the way to its label that a variable's arrow goes.
_ARROW_SHARE = 0.8


@r_function(
    "biplot",
    package="stats",
    invisible=True,
    result=AXES,
    effects=Effects.DRAWS,
    ignores_call=True,
    plain="as is",
)
def biplot(x: Input, *args: Input, **kwargs: Input) -> Any:
    """Draw the observations and variables of a fit, or of two matrices, on two pairs of axes."""
    return BIPLOT(as_value(x), *args, **kwargs)


@BIPLOT.register("prcomp", "princomp")
def _biplot_fit(
    x: Value, choices: Input = (1, 2), scale: Input = 1, pc_biplot: Input = False, **settings: Input
) -> Any:
    chosen = doubles(choices).astype(int) - 1
    if len(chosen) != 2:
        raise RError("length of choices must be 2")
    names = ("x", "rotation") if x.inherits("prcomp") else ("scores", "loadings")
    scores, loadings = (dollar(x, name) for name in names)
    if scores.is_null:
        raise RError("object 'x' has no scores")
    if not ((chosen >= 0) & (chosen < shaped(scores).shape[1])).all():
        raise RError("subscript out of bounds", "`choices` names a component that the fit lacks.")
    count = len(shaped(scores)) if x.inherits("prcomp") else first_number(dollar(x, "n.obs"), 1)
    power = first_number(scale)
    if not 0 <= power <= 1:
        warn("'scale' is outside [0, 1]")
    weights = (dollar(x, "sdev").data[chosen] * np.sqrt(count)) ** power
    if condition(pc_biplot):
        weights = weights / np.sqrt(count)

    def columns(matrix: Value, values: Array) -> Value:
        labels = axis_labels(matrix, 1)
        named = None if labels is None else build.character(labels.data[chosen])
        return build.from_array(values, axis_labels(matrix, 0), named)

    observations = columns(scores, shaped(scores)[:, chosen] / weights)
    variables = columns(loadings, shaped(loadings)[:, chosen] * weights)
    return _biplot_default(observations, variables, **settings)


@BIPLOT.register("default")
def _biplot_default(
    x: Input,
    y: Input,
    var_axes: Input = True,
    col: Input = MISSING,
    cex: Input = MISSING,
    xlabs: Input = None,
    ylabs: Input = None,
    expand: Input = 1,
    xlim: Input = None,
    ylim: Input = None,
    arrow_len: Input = 0.1,
    main: Input = None,
    sub: Input = None,
    xlab: Input = None,
    ylab: Input = None,
    **parameters: Input,
) -> Any:
    first, second = as_matrix(x), as_matrix(y)
    observations, variables = (doubles(m).reshape(m.dim or (), order="F") for m in (first, second))
    if min(observations.shape[1], variables.shape[1]) < 2:
        raise RError("subscript out of bounds", "A biplot needs two columns in each matrix.")
    device = current_device()
    before = device.par
    inks, sizes = (
        as_value([1, 2] if col is MISSING else col),
        doubles(before.cex if cex is MISSING else cex),
    )
    ink = [Value(inks.type, inks.data[[i % len(inks)]]) for i in (0, 1)]
    own, other = _reach(observations), _reach(variables)
    if is_absent(xlim) and is_absent(ylim):
        own[:] = own.min(), own.max()
    limits = [
        own[i] if is_absent(given) else doubles(given) for i, given in enumerate((xlim, ylim))
    ]
    with np.errstate(divide="ignore", invalid="ignore"):
        ratio = np.max(other / own) / first_number(expand)
    below, left, above, right = before.mar
    device.par = replace(before, pty="s", mar=(below, left, above + (not is_absent(main)), right))
    try:
        titles = {"main": main, "sub": sub, "xlab": xlab, "ylab": ylab}
        plot_default(first, None, "n", limits[0], limits[1], **titles, **parameters)
        labels = _labels(first, xlabs, "")
        text(first, labels=labels, cex=sizes[0], col=ink[0], **parameters)
        device.par = replace(device.par, new=True)
        wider = [limit * ratio for limit in limits]
        axes = plot_default(
            second, None, "n", wider[0], wider[1], ann=False, axes=False, **parameters
        )
        for side in (3, 4):
            axis(side, col=ink[1], **parameters)
        box(col=ink[0])
        text(
            second,
            labels=_labels(second, ylabs, "Var "),
            cex=sizes[1 % len(sizes)],
            col=ink[1],
            **parameters,
        )
        if condition(var_axes):
            tips = variables * _ARROW_SHARE
            arrows(0, 0, tips[:, 0], tips[:, 1], arrow_len, col=ink[1])
    finally:
        device.par = replace(device.par, pty=before.pty, mar=before.mar)
    return axes


def _reach(matrix: Array) -> Array:
    """For each of two columns, its least value made negative and its greatest made positive."""
    ends = np.column_stack([np.nanmin(matrix[:, :2], axis=0), np.nanmax(matrix[:, :2], axis=0)])
    reach: Array = np.abs(ends) * (-1, 1)
    return reach


def _labels(matrix: Value, given: Input, prefix: str) -> Value:
    count = len(shaped(matrix))
    labels = strings(axis_labels(matrix, 0) if is_absent(given) else given)
    if labels and len(labels) != count:
        raise RError(
            "length of 'dimnames' [1] not equal to array extent",
            f"There are {count} rows to label.",
        )
    return build.character(labels or (f"{prefix}{row + 1}" for row in range(count)))
