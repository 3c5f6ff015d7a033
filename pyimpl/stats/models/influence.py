"""How much each case weighs in a linear model."""

import numpy as np

from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.traits import PURE
from pyimpl.stats.models.lm import LinearFit, labelled
from pyimpl.values.conditions import Unsupported
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.na import Array
from pyimpl.values.structure import field
from pyimpl.values.value import Value


def _leverages(model: Input, purpose: str) -> tuple[LinearFit, Array]:
    if not (value := as_value(model)).inherits("lm"):
        raise Unsupported(f"{purpose} of anything but a linear model")
    fit, omitted = LinearFit(value, purpose), field(value, "na.action")
    if not fit.weights.all() or (omitted is not None and omitted.inherits("exclude")):
        raise Unsupported(f"{purpose} of a fit with zero weights or na.exclude")
    hat = (fit.qr.qy(np.eye(len(fit.weights), fit.rank)) ** 2).sum(axis=1)
    return fit, np.where(hat >= 1 - 10 * np.finfo(float).eps, 1.0, hat)


def _standardised(fit: LinearFit, hat: Array) -> Array:
    room = np.where(hat < 1, 1 - hat, np.nan)
    with np.errstate(all="ignore"):
        return fit.residuals * np.sqrt(fit.weights / (fit.variance * room))


def _by_case(fit: LinearFit, numbers: Array) -> Value:
    return labelled(numbers, fit.value["residuals"].attrs.get("names"))


@r_function("hatvalues", package="stats", effects=PURE, ignores_call=True, classes=("aov", "lm"))
def hatvalues(model: Input) -> Value:
    """The diagonal of the hat matrix, from the fit's QR decomposition."""
    return _by_case(*_leverages(model, "hatvalues"))


@r_function("rstandard", package="stats", effects=PURE, ignores_call=True, classes=("aov", "lm"))
def rstandard(model: Input) -> Value:
    """Residuals over their standard errors."""
    fit, hat = _leverages(model, "rstandard")
    return _by_case(fit, _standardised(fit, hat))


@r_function("rstudent", package="stats", effects=PURE, ignores_call=True, classes=("aov", "lm"))
def rstudent(model: Input) -> Value:
    """As `rstandard`, with the variance estimated without the case."""
    fit, hat = _leverages(model, "rstudent")
    z = _standardised(fit, hat)
    with np.errstate(all="ignore"):
        return _by_case(fit, z * np.sqrt((fit.df - 1) / (fit.df - z**2)))


@r_function(
    "cooks.distance", package="stats", effects=PURE, ignores_call=True, classes=("aov", "lm")
)
def cooks_distance(model: Input) -> Value:
    """How far the coefficients move when a case is left out."""
    fit, hat = _leverages(model, "cooks.distance")
    with np.errstate(all="ignore"):
        return _by_case(fit, _standardised(fit, hat) ** 2 * hat / (1 - hat) / fit.rank)
