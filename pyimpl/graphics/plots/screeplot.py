"""`screeplot`, as stats draws it and as vegan does."""

from typing import Annotated, Any

import numpy as np

from pyimpl.base.vectors.combine import c
from pyimpl.graphics.engine.arguments import doubles, first_number
from pyimpl.graphics.plots.barplot import barplot
from pyimpl.graphics.plots.frame import axis, box
from pyimpl.graphics.plots.legend import legend as draw_legend
from pyimpl.graphics.plots.plot import PLOT, plot_default
from pyimpl.graphics.plots.points import lines
from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.registry import labelled
from pyimpl.runtime.roles import Attached
from pyimpl.runtime.traits import Effects
from pyimpl.values import build
from pyimpl.values.arguments import MISSING, condition, match_arg
from pyimpl.values.conditions import RError, Unsupported
from pyimpl.values.dispatch import Methods
from pyimpl.values.extract import dollar
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.structure import names_of
from pyimpl.values.value import NULL, Value

SCREEPLOT: Methods[Value] = Methods("screeplot")


@r_function(
    "screeplot",
    package="stats",
    invisible=True,
    effects=Effects.DRAWS,
    ignores_call=True,
    labels=labelled(main="x"),
    classes=("prcomp", "princomp"),
    plain="as is",
)
def screeplot(
    x: Input, *args: Input, vegan: Annotated[bool, Attached("vegan")] = False, **kwargs: Input
) -> Value:
    """Draw the variances of a fit's first `npcs` components, as bars or as `type="lines"`.

    Once vegan is loaded, R draws `prcomp` and `princomp` fits as it does ordinations, and takes
    `bstick`. `vegan=True` asks for that.
    """
    fit = as_value(x)
    if vegan and (fit.inherits("prcomp") or fit.inherits("princomp")):
        return _of_ordination(fit, *args, **kwargs)
    return SCREEPLOT(fit, *args, **kwargs)


@PLOT.register("prcomp", "princomp")
@SCREEPLOT.register("default")
def _of_components(
    x: Input,
    npcs: Input = MISSING,
    type: Input = ("barplot", "lines"),
    main: Input = "x",
    **settings: Input,
) -> Value:
    deviations = dollar(as_value(x), "sdev")
    if deviations.is_null:
        raise RError("the fit has no 'sdev'")
    count = int(first_number(npcs, min(10, len(deviations))))
    names = names_of(deviations)
    missing = max(count - len(deviations), 0)
    variances = np.append(doubles(deviations)[:count] ** 2, np.full(missing, np.nan))
    labels = None if names is None else build.character([*names.data[:count], *[None] * missing])
    if match_arg(type, ("barplot", "lines")) == "barplot":
        barplot(variances, names_arg=labels, main=main, ylab="Variances", **settings)
        return NULL
    places = np.arange(1, count + 1)
    plot_default(
        places, variances, "b", main=main, xlab="", ylab="Variances", axes=False, **settings
    )
    axis(2)
    axis(1, places, labels)
    return NULL


@SCREEPLOT.register("rda")
def _of_ordination(
    x: Value,
    bstick: Input = False,
    type: Input = ("barplot", "lines"),
    npcs: Input = MISSING,
    ptype: Input = "o",
    bst_col: Input = "red",
    bst_lty: Input = "solid",
    xlab: Input = "Component",
    ylab: Input = "Inertia",
    main: Input = "x",
    legend: Input = MISSING,
    **settings: Any,
) -> Value:
    is_constrained = len(dollar(dollar(x, "CCA"), "eig")) > 0
    if x.inherits("rda"):
        spectrum = dollar(dollar(x, "CCA" if is_constrained else "CA"), "eig")
        variances, names = doubles(spectrum), names_of(spectrum)
    else:
        variances = doubles(dollar(x, "sdev")) ** 2
        names = (
            names_of(dollar(x, "sdev"))
            if x.inherits("princomp")
            else build.character(f"PC{i + 1}" for i in range(len(variances)))
        )
    total = len(variances)
    count = int(first_number(npcs, min(10, total)))
    has_stick = condition(bstick)
    if names is None or not 1 <= count <= total or (has_stick and is_constrained):
        raise Unsupported("a scree plot of more axes than there are, or a constrained broken stick")
    stick = np.cumsum(variances.sum() / np.arange(total, 0, -1))[::-1][:count] / total
    variances, labels = variances[:count], build.character(names.data[:count])
    shown = np.concatenate([variances, stick[: count * has_stick]])
    as_bars = match_arg(type, ("barplot", "lines")) == "barplot"
    if as_bars:
        limits = [0, shown.max()]
        places = barplot(variances, names_arg=labels, main=main, ylab=ylab, ylim=limits, **settings)
    else:
        places, limits = build.double(np.arange(1, count + 1)), [shown.min(), shown.max()]
        plot_default(
            places,
            variances,
            ptype,
            ylim=limits,
            main=main,
            xlab=xlab,
            ylab=ylab,
            axes=False,
            **settings,
        )
        axis(2)
        axis(1, places, labels)
        box()
    if has_stick:
        lines(places, stick, type=ptype, col=bst_col, lty=bst_lty)
        if legend is MISSING or condition(legend):
            _stick_legend(as_bars, bst_col, bst_lty, settings)
    return build.record(
        {
            "x": build.double(doubles(places)),
            "y": build.double(variances),
            "xlab": NULL,
            "ylab": NULL,
        }
    )


def _stick_legend(as_bars: bool, col: Input, lty: Input, settings: dict[str, Input]) -> None:
    if {"col", "lty", "pch"} & settings.keys():
        raise Unsupported("the legend of a scree plot with its own `col`, `lty` or `pch`")
    words = ["Broken Stick"] if as_bars else ["Ordination", "Broken Stick"]
    if not as_bars:
        col, lty = c("black", col), c("solid", lty)
    draw_legend("topright", legend=words, bty="n", col=col, lty=lty, pch=1)
