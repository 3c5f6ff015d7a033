"""`qqnorm` and `qqline`."""

from collections.abc import Callable
from typing import Any

import numpy as np

from pyimpl.graphics.engine.arguments import doubles
from pyimpl.graphics.plots.plot import plot_default
from pyimpl.graphics.plots.shapes import abline
from pyimpl.kernels.normal import normal_quantiles
from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.traits import AXES, Effects
from pyimpl.stats.descriptive.location import quantile
from pyimpl.stats.distributions.continuous import ppoints
from pyimpl.values import build
from pyimpl.values.arguments import condition
from pyimpl.values.conditions import RError, Unsupported
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.value import Value


@r_function("qqnorm", package="stats", invisible=True, effects=Effects.DRAWS, plain="as is")
def qqnorm(
    y: Input,
    ylim: Input = None,
    main: Input = "Normal Q-Q Plot",
    xlab: Input = "Theoretical Quantiles",
    ylab: Input = "Sample Quantiles",
    plot_it: Input = True,
    datax: Input = False,
    **parameters: Any,
) -> Value:
    """Plot `y` against the normal quantiles of its ranks, and give both."""
    sample = as_value(y)
    if sample.type == "list" or sample.inherits("factor"):
        raise Unsupported("`qqnorm` of a list or a factor")
    numbers = doubles(sample)
    known = np.flatnonzero(~np.isnan(numbers))
    if not (count := len(known)):
        raise RError("y is empty or has only NAs")
    shares = doubles(ppoints(count))
    scores = numbers.copy()
    scores[known[np.argsort(numbers[known], kind="stable")]] = normal_quantiles(shares)
    theory = build.double(scores)
    if count < len(numbers):
        theory = theory.with_attrs({n: a for n, a in sample.attrs.items() if n != "names"})
    turned = condition(datax)
    if condition(plot_it):
        if turned:
            plot_default(numbers, scores, xlim=ylim, main=main, xlab=ylab, ylab=xlab, **parameters)
        else:
            plot_default(scores, numbers, ylim=ylim, main=main, xlab=xlab, ylab=ylab, **parameters)
    return build.list_of([sample, theory] if turned else [theory, sample], ["x", "y"])


@r_function(
    "qqline", package="stats", invisible=True, result=AXES, effects=Effects.DRAWS, plain="as is"
)
def qqline(
    y: Input,
    datax: Input = False,
    distribution: Callable[[Value], Input] | None = None,
    probs: Input = (0.25, 0.75),
    qtype: Input = 7,
    **parameters: Input,
) -> Any:
    """Add the line through two quantiles of `y` and of `distribution`, by default the normal."""
    shares = doubles(probs)
    if len(shares) != 2:
        raise RError("length(probs) == 2 is not TRUE")
    up = doubles(quantile(y, shares, na_rm=True, names=False, type=qtype))
    across = doubles(
        distribution(build.double(shares)) if distribution else normal_quantiles(shares)
    )
    if condition(datax):
        across, up = up, across
    with np.errstate(divide="ignore", invalid="ignore"):
        slope = (up[1] - up[0]) / (across[1] - across[0])
        return abline(up[0] - slope * across[0], slope, **parameters)
