"""`outer` and `kronecker`."""

import itertools

import numpy as np

from pyimpl.base.linalg.matmult import tcrossprod
from pyimpl.base.linalg.matrix_argument import matrix_argument
from pyimpl.base.vectors.attributes import with_attribute
from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.match_fun import passing_on
from pyimpl.runtime.roles import Function
from pyimpl.runtime.traits import ARRAY, PURE
from pyimpl.values import build
from pyimpl.values.arguments import condition, setting
from pyimpl.values.conditions import RError
from pyimpl.values.extract import meaning_of
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.structure import names_of, shaped
from pyimpl.values.value import NULL, Value


def _extents(x: Value) -> tuple[int, ...]:
    return x.dim or (len(x),)


def _labels(x: Value) -> list[Value]:
    """One entry for each dimension, NULL where it has no labels."""
    if "dimnames" in x.attrs:
        return list(x.attrs["dimnames"].data)
    names = None if x.dim else names_of(x)
    return [NULL if names is None else names] * len(_extents(x))


def _titles(x: Value) -> list[str]:
    titles = x.attrs.get("dimnames", NULL).attrs.get("names")
    return [""] * len(_extents(x)) if titles is None else list(titles.data)


@r_function("outer", effects=PURE, result=ARRAY, plain=True)
def outer(X: Input, Y: Input, FUN: Function = "*", *args: Input, **kwargs: Input) -> Value:
    """`FUN` of each element of `X` with each of `Y`. It is called once, on two long vectors.

    >>> outer([1, 2], [10, 20], "+")
         [,1] [,2]
    [1,]   11   21
    [2,]   12   22
    """
    x, y = matrix_argument(X), matrix_argument(Y)
    if isinstance(name := setting(FUN), str) and name == "*":
        if args or kwargs:
            raise RError('using ... with FUN = "*" is an error')
        upright = (
            v.with_attrs({"dim": build.integer([len(v), 1]), "dimnames": None}) for v in (x, y)
        )
        product = tcrossprod(*upright)
        found = Value(product.type, product.data)
    else:
        left = Value(x.type, np.tile(x.data, len(y)), meaning_of(x))
        right = Value(y.type, np.repeat(y.data, len(x)), meaning_of(y))
        found = as_value(passing_on(FUN, args, kwargs)(left, right))
    dim = build.integer(_extents(x) + _extents(y))
    found = with_attribute(found.with_attrs({"names": None}), "dim", dim)
    labels, titles = _labels(x) + _labels(y), _titles(x) + _titles(y)
    if not any(map(len, labels)):
        return found
    return found.with_attrs({"dimnames": build.list_of(labels, titles if any(titles) else None)})


@r_function("%o%", effects=PURE, python="outer_product")
def outer_product(X: Input, Y: Input) -> Value:
    """R's `X %o% Y`."""
    return outer(X, Y)


@r_function("kronecker", effects=PURE, result=ARRAY, plain=True)
def kronecker(
    X: Input,
    Y: Input,
    FUN: Function = "*",
    make_dimnames: Input = False,
    *args: Input,
    **kwargs: Input,
) -> Value:
    """The array of blocks `FUN(x, Y)`, one for each element `x` of `X`.

    >>> kronecker([[1, 2]], [[1, 10]])
         [,1] [,2] [,3] [,4]
    [1,]    1   10    2   20
    """
    x, y = matrix_argument(X), matrix_argument(Y)
    rank = max(len(_extents(x)), len(_extents(y)))
    first, second = ((*_extents(v), *[1] * rank)[:rank] for v in (x, y))
    pairs = outer(x, y, FUN, *args, **kwargs)
    woven = [axis for j in range(rank) for axis in (rank + j, j)]
    cells = shaped(pairs).reshape(first + second, order="F").transpose(woven).ravel(order="F")
    found = Value(pairs.type, cells, {"dim": build.integer(np.multiply(first, second))})
    if not condition(make_dimnames) or not any(map(len, _labels(x) + _labels(y))):
        return found
    labels = ((*_labels(v), *[NULL] * rank)[:rank] for v in (x, y))
    joined = [_joined(*axis) for axis in zip(*labels, first, second, strict=True)]
    return found.with_attrs({"dimnames": build.dimnames(*joined)})


def _joined(outside: Value, inside: Value, blocks: int, size: int) -> Value:
    first, second = (x.data if len(x) else [""] * n for x, n in ((outside, blocks), (inside, size)))
    return build.character(f"{a}:{b}" for a, b in itertools.product(first, second))


@r_function("%x%", effects=PURE, python="kronecker_product")
def kronecker_product(X: Input, Y: Input) -> Value:
    """R's `X %x% Y`."""
    return kronecker(X, Y)
