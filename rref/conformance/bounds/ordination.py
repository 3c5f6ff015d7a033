"""Principal components by eigenvalues, and principal coordinates.

Python's axes are right if they solve the eigenvalue problem that R's solve, with R's eigenvalues,
to rounding. That leaves free each sign, and the basis for a repeated value.
"""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from pyimpl.values.arguments import condition
from pyimpl.values.na import Array
from pyimpl.values.structure import field, shaped
from pyimpl.values.value import Value
from rref.comparison.numbers import EPSILON, Tolerance
from rref.comparison.parts import with_numbers, with_parts
from rref.comparison.places import Path, Place
from rref.comparison.result import Result, different
from rref.comparison.strict import compare_values
from rref.conformance.bounds import Rule, numbers

# Unit vectors that differ by more than this have used a freedom.
_SAME_AXIS = 1e-8


def _pair(name: str, actual: Value, expected: Value) -> tuple[Value, Value] | None:
    """A field of both results, or the results themselves for "", if they are alike in form."""
    ours, theirs = (field(x, name) if name else x for x in (actual, expected))
    if ours is None or theirs is None or not ours.type == theirs.type == "double":
        return None
    return (ours, theirs) if shaped(ours).shape == shaped(theirs).shape and len(ours) else None


def _unit_error(size: int) -> float:
    return 16 * EPSILON * max(size, 4)


def _with_freedoms(result: Result, ours: Array, theirs: Array, unit: float) -> Result:
    level = max(_SAME_AXIS, unit) * np.linalg.norm(theirs, axis=0)
    moved = np.linalg.norm(ours - theirs, axis=0) > level
    flipped = moved & (np.linalg.norm(ours + theirs, axis=0) <= level)
    notes = tuple(
        f"up to {freedom} {', '.join(str(j + 1) for j in np.flatnonzero(columns))}"
        for freedom, columns in (
            ("the sign of column", flipped),
            ("the basis for a repeated value: column", moved & ~flipped),
        )
        if columns.any()
    )
    if not result.ok:
        return result
    return replace(result, verdict="equivalent" if notes else "close", notes=notes)


def _princomp(arguments: Mapping[str, Any], actual: Value, expected: Value) -> Result:
    sdev, loadings, scores = (_pair(n, actual, expected) for n in ("sdev", "loadings", "scores"))
    if sdev is None or loadings is None:
        return compare_values(actual, expected, Tolerance(), Place())
    ours, theirs = map(shaped, loadings)
    variances = sdev[1].data ** 2
    unit = _unit_error(len(variances))
    error, turn = unit * variances[0], theirs.T @ ours
    orthonormal = np.abs(turn.T @ turn - np.eye(len(turn))).max() <= unit
    if not (orthonormal and np.abs((variances[:, None] - variances) * turn).max() <= error):
        return different("$loadings", "these are not unit eigenvectors for R's eigenvalues")
    if condition(arguments.get("fix_sign", True)) and (ours[0] < 0).any():
        return different("$loadings", "the first row must not be negative")
    noise: dict[Path, Array | float] = {
        ("sdev",): error / np.maximum(sdev[1].data, max(np.sqrt(error), np.finfo(float).tiny))
    }
    aligned: dict[Path, Value] = {("loadings",): with_numbers(loadings[0], theirs)}
    if scores is not None:
        lengths = np.linalg.norm(shaped(scores[1]), axis=1, keepdims=True)
        noise["scores",] = np.broadcast_to(unit * lengths, shaped(scores[1]).shape)
        aligned["scores",] = with_numbers(scores[0], shaped(scores[0]) @ turn.T)
    turned = with_parts(actual, aligned)
    result = compare_values(turned, expected, Tolerance(noise=noise), Place())
    return _with_freedoms(result, ours, theirs, unit)


def _cmdscale(arguments: Mapping[str, Any], actual: Value, expected: Value) -> Result:
    name = "points" if expected.type == "list" else ""
    if (points := _pair(name, actual, expected)) is None:
        return compare_values(actual, expected, Tolerance(), Place())
    ours, theirs = map(shaped, points)
    distances, n = numbers(arguments["d"]), len(theirs)
    unit, noise = _unit_error(n), dict[Path, Array | float]()
    centring = np.eye(n) - 1 / n
    if condition(arguments.get("add", False)):
        plain, squared = (centring @ distances**power @ centring for power in (1, 2))
        cailliez = np.block([[np.zeros((n, n)), -squared], [-np.eye(n), 2 * plain]])
        constant = np.linalg.eigvals(cailliez).real.max()
        distances = distances + constant * (1 - np.eye(n))
        # For Euclidean distances the constant is a defective eigenvalue 0, which loses half the
        # digits, and so does all that follows.
        unit = np.sqrt(unit) if constant <= np.sqrt(unit) * distances.max() else n * unit
        noise["ac",] = unit * distances.max()
    products = -centring @ distances**2 @ centring / 2
    products = np.tril(products) + np.tril(products, -1).T
    values = (theirs * theirs).sum(axis=0)
    error = unit * max(values[0], float(np.abs(products).max()))
    residuals = np.linalg.norm(products @ ours - ours * values, axis=0)
    scaled = np.abs(ours.T @ ours - np.diag(values)).max() <= error
    if not (scaled and (residuals <= error * np.linalg.norm(ours, axis=0)).all()):
        return different(name and f"${name}", "these are not the coordinates for R's eigenvalues")
    noise |= {("eig",): error, ("x",): error, ("GOF",): n * error / np.trace(products)}
    turned = with_parts(actual, {(name,) if name else (): with_numbers(points[0], theirs)})
    result = compare_values(turned, expected, Tolerance(noise=noise), Place())
    return _with_freedoms(result, ours, theirs, unit)


RULES: dict[str, Rule] = {"princomp": _princomp, "cmdscale": _cmdscale}
