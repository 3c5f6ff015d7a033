"""QR, the singular values, Cholesky, and what is computed from them.

The bounds are normwise, after Higham's Accuracy and Stability of Numerical Algorithms.
"""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from pyimpl.base.linalg.qr import Factored, qr
from pyimpl.values.from_python import as_value
from pyimpl.values.na import Array
from pyimpl.values.structure import shaped
from pyimpl.values.value import Value
from rref.comparison.numbers import EPSILON, Tolerance
from rref.comparison.parts import with_parts
from rref.comparison.places import Path
from rref.comparison.result import Result, combine, different
from rref.comparison.verdict import judge
from rref.conformance.bounds import Rule, numbers, within
from rref.conformance.bounds.components import signs_rest_on_rounding

Arguments = Mapping[str, Any]


def _unit(x: Array) -> float:
    return 8 * max(*x.shape, 2) * EPSILON


def _lengths(x: Array) -> Array:
    """Of each column, without overflow."""
    lengths: Array = np.hypot.reduce(np.abs(x), axis=0, initial=0.0)
    return lengths


def _condition(x: Array) -> float:
    """That of the columns scaled to length 1, to which all these methods are indifferent."""
    usable = x.size and np.isfinite(x).all() and _lengths(x).all()
    return float(np.linalg.cond(x / _lengths(x))) if usable else 1.0


def _leading_triangle(factored: Factored) -> Array:
    return np.triu(factored.parts.qr[: factored.parts.rank, : factored.parts.rank])


def _qr(arguments: Arguments, actual: Value, expected: Value) -> Result:
    ours, theirs = Factored(actual), Factored(expected)
    if ours.parts.qr.shape != theirs.parts.qr.shape or not np.isfinite(theirs.parts.qr).all():
        return judge(actual, expected, Tolerance())
    table = numbers(arguments["x"])[:, theirs.parts.pivot]
    error = _unit(table) * min(_condition(_leading_triangle(theirs)), EPSILON**-0.5)
    below = np.tri(theirs.rows, theirs.columns, k=-1, dtype=bool)
    sizes = np.where(np.arange(theirs.columns) < theirs.rows - 1, 1.0, _lengths(table))
    noise: dict[Path, Array | float] = {
        ("qr",): error * np.where(below, 1.0, _lengths(table)),
        ("qraux",): error * sizes[: len(theirs.parts.qraux)],
    }
    result = judge(actual, expected, Tolerance(noise=noise))
    if result.ok or theirs.by_lapack or not _reflects_noise(theirs, error):
        return result
    everything = ours.parts._replace(rank=min(table.shape))
    misfit = np.abs(everything.qy(np.triu(ours.parts.qr)) - table)
    if not (misfit <= _unit(table) * _lengths(table)).all():
        return result
    same = with_parts(actual, {("qr",): Value("double", theirs.matrix.data, ours.matrix.attrs)})
    same = with_parts(same, {("qraux",): expected["qraux"]})
    freedom = Result("equivalent", notes=("up to reflections that rounding noise chooses",))
    return combine([judge(same, expected, Tolerance()), freedom])


def _reflects_noise(factored: Factored, error: float) -> bool:
    """Whether a negligible column was reflected, or a pivot was too small to have a sign."""
    count = min(factored.rows - 1, factored.columns)
    return factored.parts.rank < count or bool((factored.parts.qraux[:count] < 1 + error).any())


def _svd(arguments: Arguments, actual: Value, expected: Value) -> Result:
    """The signs must be R's wherever the algorithm, and not rounding, decides them."""
    result, table = judge(actual, expected, Tolerance()), numbers(arguments["x"])
    if len(expected) == 1:
        noise: dict[Path, Array | float] = {("d",): _unit(table) * expected.data[0].data.max()}
        return judge(actual, expected, Tolerance(noise=noise))
    extra = any(part.dim and part.dim[1] > min(table.shape) for part in expected.data)
    if not result.ok or extra or signs_rest_on_rounding(table, expected.data[0].data):
        return result
    return combine([result, different("", "the signs are determined, and are not R's")])


def _bounded(bound: Callable[[Arguments, Array], Array | float]) -> Rule:
    """The rule for a bound that follows from the arguments and R's result as a matrix."""

    def rule(arguments: Arguments, actual: Value, expected: Value) -> Result:
        result = numbers(expected)
        bounds = np.nan_to_num(np.broadcast_to(bound(arguments, result), result.shape), posinf=0)
        return within(bounds.reshape(shaped(expected).shape), actual, expected)

    return rule


def _reflected(arguments: Arguments, result: Array) -> Array:
    """Reflections keep each column's length, and err in proportion to it."""
    return _unit(result) * _lengths(numbers(arguments["y"]) if "y" in arguments else result)


def _least_squares(factored: Factored, y: Array, result: Array) -> Array:
    triangle = _leading_triangle(factored)
    bounds = np.zeros(result.shape)
    if triangle.size and np.isfinite(y).all():
        inverse = np.abs(np.linalg.inv(triangle))
        kept = factored.parts.pivot[: len(triangle)]
        moved = _lengths(y) + np.abs(triangle) @ np.abs(result[kept])
        bounds[kept] = _unit(factored.parts.qr) * inverse @ moved
    return bounds


def _coefficients(arguments: Arguments, result: Array) -> Array:
    return _least_squares(Factored(arguments["qr"]), numbers(arguments["y"]), result)


def _qr_solution(arguments: Arguments, result: Array) -> Array:
    a = as_value(arguments["a"])
    factored = Factored(a if a.inherits("qr") else qr(a, arguments.get("tol", 1e-7)))
    y = numbers(arguments["b"]) if "b" in arguments else np.eye(factored.rows)
    return _least_squares(factored, y, result) * _condition(_leading_triangle(factored))


def _cholesky(arguments: Arguments, result: Array) -> Array:
    return _unit(result) * _condition(result[result.diagonal() > 0]) * _lengths(result)


def _gram(arguments: Arguments, result: Array) -> Array:
    """An inner product errs in proportion to the lengths of its two vectors."""
    roots = np.sqrt(result.diagonal())
    bounds: Array = _unit(result) * np.outer(roots, roots)
    return bounds


def _weighted_covariance(arguments: Arguments, actual: Value, expected: Value) -> Result:
    rows, cov = len(numbers(arguments["x"])), numbers(expected["cov"])
    noise: dict[Path, Array | float] = {
        ("cov",): rows * _gram(arguments, cov),
        ("cor",): rows * _unit(cov),
    }
    return judge(actual, expected, Tolerance(noise=noise))


def _substitution(name: str, upper: bool) -> Callable[[Arguments, Array], Array]:
    def bound(arguments: Arguments, result: Array) -> Array:
        a = numbers(arguments[name])[: len(result), : len(result)]
        a = np.triu(a) if as_value(arguments.get("upper_tri", upper)) else np.tril(a)
        a = a.T if as_value(arguments.get("transpose", False)) else a
        growth: Array = np.abs(np.linalg.inv(a)) @ np.abs(a) @ np.abs(result)
        return _unit(a) * growth

    return bound


def _determinant(arguments: Arguments, result: Array) -> float:
    """The product of the singular values, each of which rounding moves a little.

    Hadamard's bound, the scale of the terms that cancel, is smaller for badly scaled rows.
    """
    x = numbers(arguments["x"])
    lengths = _lengths(x)
    hadamard = _unit(x) * float(min(lengths.prod(), _lengths(x.T).prod()))
    if not (x.size and np.isfinite(x).all() and lengths.all()):
        return hadamard
    values = np.linalg.svd(x / lengths, compute_uv=False) + _unit(x)
    return min(hadamard, _unit(x) * float((values * lengths).prod() * (1 / values).sum()))


def _modulus_and_sign(arguments: Arguments, actual: Value, expected: Value) -> Result:
    """Each BLAS has its own way to choose a pivot among NaNs."""
    if not np.isnan(expected["modulus"].data[0]):
        return judge(actual, expected, Tolerance())
    signed = with_parts(actual, {("sign",): expected["sign"]})
    freedom = Result("equivalent", notes=("up to the sign of a determinant that is no number",))
    return combine([judge(signed, expected, Tolerance()), freedom])


def _pseudo_inverse(arguments: Arguments, result: Array) -> float:
    x, size = numbers(arguments["X"]), float(np.linalg.norm(result, 2))
    return _unit(x) * size * (size * float(np.linalg.norm(x, 2)))


RULES: dict[str, Rule] = {
    "qr": _qr,
    "svd": _svd,
    "qr.coef": _bounded(_coefficients),
    "qr.solve": _bounded(_qr_solution),
    "chol": _bounded(_cholesky),
    "chol2inv": _bounded(_gram),
    "backsolve": _bounded(_substitution("r", upper=True)),
    "forwardsolve": _bounded(_substitution("l", upper=False)),
    "det": _bounded(_determinant),
    "determinant": _modulus_and_sign,
    "cov.wt": _weighted_covariance,
    "rcond": _bounded(lambda arguments, result: _unit(numbers(arguments["x"]))),
    "ginv": _bounded(_pseudo_inverse),
}
RULES |= {f"qr.{name}": _bounded(_reflected) for name in ("Q", "X", "qy", "qty", "resid", "fitted")}
