"""Linear models and distributions."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from pyimpl.base.linalg.qr import Factored
from pyimpl.stats.distributions.continuous import dt
from pyimpl.values.arguments import condition
from pyimpl.values.na import Array
from pyimpl.values.structure import shaped
from pyimpl.values.value import Value
from rref.comparison.numbers import EPSILON, Tolerance
from rref.comparison.places import Path
from rref.comparison.result import Result, combine
from rref.comparison.verdict import judge
from rref.conformance.bounds import Rule, numbers, within


def _lm(arguments: Mapping[str, Any], actual: Value, expected: Value) -> Result:
    """Householder QR is backward stable column by column (Higham, 19.4 and 20.3)."""
    qr = Factored(expected["qr"]).parts
    if qr.rank == 0:
        return judge(actual, expected, Tolerance())
    triangle = np.triu(qr.qr[: qr.rank])
    lengths = np.linalg.norm(triangle, axis=0)
    sensitivity = np.linalg.cond((triangle / lengths)[:, : qr.rank])
    error = 4 * len(qr.qr) * EPSILON * min(sensitivity, EPSILON**-0.5)
    sizes = error * np.linalg.norm(shaped(expected["effects"]), axis=0)
    noise: dict[Path, Array | float] = {
        (name,): np.broadcast_to(sizes, shaped(expected[name]).shape)
        for name in ("residuals", "fitted.values", "effects")
    }
    noise["coefficients",] = np.multiply.outer(1 / lengths[np.argsort(qr.pivot)], sizes)
    below = np.tri(len(qr.qr), len(lengths), k=-1, dtype=bool)
    noise["qr", "qr"] = error * np.where(below, 1.0, lengths)
    noise["qr", "qraux"] = error * np.where(np.arange(len(lengths)) < len(qr.qr) - 1, 1.0, lengths)
    result = judge(actual, expected, Tolerance(noise=noise))
    if result.ok or qr.rank == len(lengths):
        return result
    # What is left of an aliased column is noise, and so is its reflection, which nothing uses.
    aliased = np.arange(len(lengths)) >= qr.rank
    noise["qr", "qr"] = np.where(below & aliased, 2.0, noise["qr", "qr"])
    noise["qr", "qraux"] = np.where(aliased, 2.0, noise["qr", "qraux"])
    freedom = Result("equivalent", notes=("up to the unused reflections of aliased columns",))
    return combine([judge(actual, expected, Tolerance(noise=noise)), freedom])


def _log_density(arguments: Mapping[str, Any], actual: Value, expected: Value) -> Result:
    """A density that is right to a few epsilon has a log that is right to as much."""
    return within(16 * EPSILON * condition(arguments.get("log", False)), actual, expected)


def _qf(arguments: Mapping[str, Any], actual: Value, expected: Value) -> Result:
    """The quantile is `df2 / df1` times a difference from 1."""
    df1, df2 = (np.resize(numbers(arguments[name]), len(expected)) for name in ("df1", "df2"))
    return within(8 * EPSILON * df2 / df1, actual, expected)


def _qt(arguments: Mapping[str, Any], actual: Value, expected: Value) -> Result:
    """Below one degree of freedom R finds the point whose lower tail is right to epsilon."""
    df = np.resize(numbers(arguments["df"]), len(expected))
    density = dt(expected, df).data
    return within(4 * EPSILON * (df < 1) / density, actual, expected)


def _summary(arguments: Mapping[str, Any], actual: Value, expected: Value) -> Result:
    """A term of low rank has eigenvalues that are zero but for noise in the largest."""
    if not expected.inherits("summary.manova"):
        return judge(actual, expected, Tolerance())
    roots = shaped(expected["Eigenvalues"])
    error = shaped(expected["SS"].data[-1])
    sensitivity = np.linalg.cond(error / np.sqrt(np.outer(error.diagonal(), error.diagonal())))
    bound = 16 * EPSILON * sensitivity * np.broadcast_to(roots[:, :1], roots.shape)
    return judge(actual, expected, Tolerance(noise={("Eigenvalues",): bound}))


def _poly(arguments: Mapping[str, Any], actual: Value, expected: Value) -> Result:
    """The columns are unit vectors, whose zeros come out as rounding noise."""
    if "coefs" not in expected.attrs:
        return judge(actual, expected, Tolerance())
    return within(64 * EPSILON, actual, expected)


RULES: dict[str, Rule] = {
    "lm": _lm,
    "aov": _lm,
    "manova": _lm,
    "summary": _summary,
    "poly": _poly,
    "qf": _qf,
    "qt": _qt,
}
RULES |= dict.fromkeys(("dnorm", "dt", "dchisq", "df"), _log_density)
