"""Kaiser's varimax rotation of loadings."""

import numpy as np

from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.traits import PURE
from pyimpl.values import build
from pyimpl.values.arguments import condition, number
from pyimpl.values.coerce import coerce
from pyimpl.values.conditions import RError
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.structure import shaped
from pyimpl.values.value import Value

_MOST_STEPS = 1000


@r_function("varimax", package="stats", effects=PURE)
def varimax(x: Input, normalize: Input = True, eps: Input = 1e-5) -> Value:
    """The rotated `loadings` and the `rotmat`. Each step is a polar decomposition, by dgesdd.

    >>> varimax([[0.7, 0.5], [0.6, -0.5], [0.8, 0.1]]).rotmat.dim
    (2, 2)
    """
    value = as_value(x)
    if len(value.dim or ()) != 2:
        raise RError("argument is of length zero", "The loadings must be a matrix.")
    loadings = shaped(coerce(value, "double"))
    if loadings.shape[1] < 2:
        return value
    lengths = np.sqrt((loadings**2).sum(axis=1, keepdims=True)) if condition(normalize) else 1.0
    with np.errstate(invalid="ignore"):
        unit = loadings / lengths
    if not np.isfinite(unit).all():
        raise RError("infinite or missing values in 'x'")
    rotation, criterion = np.eye(unit.shape[1]), 0.0
    for _ in range(_MOST_STEPS):
        z = unit @ rotation
        u, d, vt = np.linalg.svd(unit.T @ (z**3 - z * (z**2).mean(axis=0)))
        rotation, previous, criterion = u @ vt, criterion, d.sum()
        if criterion < previous * (1 + number(eps, "eps")):
            break
    rotated = build.from_array(unit @ rotation * lengths).with_attrs(
        {"dimnames": value.attrs.get("dimnames"), "class": build.character("loadings")}
    )
    return build.record({"loadings": rotated, "rotmat": build.from_array(rotation)})


@r_function("promax", package="stats", effects=PURE)
def promax(x: Input, m: Input = 4) -> Value:
    """Hendrickson and White's oblique rotation: towards the varimax loadings to the power `m`."""
    start = varimax(x)
    if start.type != "list":
        return start
    loadings = shaped(start["loadings"])
    target = loadings * np.abs(loadings) ** (number(m, "m") - 1)
    turn = np.linalg.lstsq(loadings, target)[0]
    turn *= np.sqrt(np.linalg.inv(turn.T @ turn).diagonal())
    rotated = build.double(loadings @ turn).with_attrs(start["loadings"].attrs)
    return build.record(
        {"loadings": rotated, "rotmat": build.from_array(shaped(start["rotmat"]) @ turn)}
    )
