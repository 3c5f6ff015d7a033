"""`mvrnorm`."""

import numpy as np

from pyimpl.base.linalg.eigen import eigen
from pyimpl.base.linalg.scale import scale
from pyimpl.base.linalg.svd import svd
from pyimpl.base.vectors.matrix import drop
from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.traits import ARRAY, Effects
from pyimpl.stats.distributions.random_draws import rnorm
from pyimpl.values import build
from pyimpl.values.arguments import MISSING, condition, number, whole
from pyimpl.values.coerce import coerce
from pyimpl.values.conditions import RError
from pyimpl.values.dispatch import AS_MATRIX
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.structure import axis_labels, names_of, shape_of, shaped
from pyimpl.values.value import NULL, Value


@r_function(
    "mvrnorm",
    package="MASS",
    refused=("EISPACK",),
    effects=Effects.RANDOM,
    result=ARRAY,
    plain=True,
)
def mvrnorm(
    n: Input = 1,
    mu: Input = MISSING,
    Sigma: Input = MISSING,
    tol: Input = 1e-06,
    empirical: Input = False,
) -> Value:
    """`n` rows from a multivariate normal; with `empirical`, of exactly this mean and covariance.

    R's stream of `rnorm` is turned by the eigenvectors of `Sigma` (`dsyevr`). Their signs belong
    to the LAPACK build, so for some `Sigma` two builds of R draw different samples too.

    >>> from pyimpl import r
    >>> r.colMeans(mvrnorm(5, [1, 2], [[2, 1], [1, 2]], empirical=True))
    [1] 1 2
    """
    for name, given in (("mu", mu), ("Sigma", Sigma)):
        if given is MISSING:
            raise RError(f'argument "{name}" is missing, with no default')
    count, means, covariance = whole(n, "n"), coerce(as_value(mu), "double"), as_value(Sigma)
    size = len(means)
    if any(extent != size for extent in shape_of(covariance) or ()):
        raise RError("incompatible arguments", f"'mu' has {size} elements.")
    values, vectors = map(shaped, eigen(covariance, symmetric=True).data)
    if (values < -number(tol, "tol") * abs(values[0])).any():
        raise RError("'Sigma' is not positive definite")
    if count == 0 or len(values) != size:
        raise RError("non-conformable arguments")
    draws = build.from_array(rnorm(count * size).data.reshape(size, count).T)
    if condition(empirical):
        draws = scale(draws, True, False)
        draws = scale(draws @ svd(draws, nu=0)["v"], False, True)
        if len(draws) != count * size:
            raise RError("non-conformable arguments", "'empirical' needs more rows than columns.")
    cells = means.data[:, None] + (vectors * np.sqrt(np.maximum(values, 0))) @ shaped(draws).T
    names = names_of(means)
    names = axis_labels(AS_MATRIX(covariance), 0) if names is None else names
    labels = build.list_of([NULL, NULL if names is None else names])
    sample = build.from_array(cells.T).with_attrs({"dimnames": labels})
    return drop(sample) if count == 1 else sample
