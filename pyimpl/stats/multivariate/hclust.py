"""`hclust`, `cutree` and `cophenetic`."""

from typing import Any

import numpy as np

from pyimpl.kernels import agglomeration
from pyimpl.language.code import code_lines
from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.roles import OwnCall
from pyimpl.runtime.traits import ARRAY, PURE, has_fields
from pyimpl.stats.models.fit_call import fit_call
from pyimpl.stats.multivariate.dist import dist_of, method_name
from pyimpl.values import build
from pyimpl.values.arguments import is_absent, partial_match, whole
from pyimpl.values.coerce import coerce
from pyimpl.values.conditions import RError, Unsupported, inform, warn
from pyimpl.values.dispatch import PRINT
from pyimpl.values.extract import dollar
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.na import NA_INTEGER, Array
from pyimpl.values.structure import shaped
from pyimpl.values.value import NULL, Value

_MOST_OBJECTS = 65536


@r_function(
    "hclust",
    package="stats",
    effects=PURE,
    result=has_fields("merge height order labels method call dist.method"),
    ignores_call=True,
    plain=True,
)
def hclust(
    d: Input, method: Input = "complete", members: Input = None, *, call: OwnCall = None
) -> Value:
    """Hierarchical clustering of the distances `d`, with ties broken as R breaks them.

    >>> from pyimpl import r
    >>> print(hclust(r.dist([1, 2, 6])).height)
    [1] 1 5
    """
    name, distances = _linkage(method_name(method)), as_value(d)
    if "Size" not in distances.attrs:
        note = "`d` must come from `dist` or `as.dist`."
        raise RError("missing value where TRUE/FALSE needed", note)
    n = whole(distances.attrs["Size"], "Size")
    if n > _MOST_OBJECTS:
        raise RError(f"size cannot be NA nor exceed {_MOST_OBJECTS}")
    if n < 2:
        raise RError("must have n >= 2 objects to cluster")
    pairs = n * (n - 1) // 2
    if len(distances) < pairs:
        raise RError("dissimilarities of improper length")
    if len(distances) > pairs:
        warn("dissimilarities of improper length")
    sizes = np.ones(n) if is_absent(members) else coerce(as_value(members), "double").data
    if len(sizes) != n:
        raise RError("invalid length of members")
    lower = coerce(distances, "double").data
    for position, argument, numbers in ((7, "members", sizes), (10, "d", lower)):
        if not np.isfinite(numbers).all():
            note = f"`{argument}` holds a missing or infinite value."
            raise RError(f"NA/NaN/Inf in foreign function call (arg {position})", note)
    merge, heights = agglomeration.agglomerate(lower[:pairs], sizes, name)
    tree = {
        "merge": build.from_array(merge),
        "height": build.double(heights),
        "order": build.integer(agglomeration.leaf_order(merge) + 1),
        "labels": distances.attrs.get("Labels", NULL),
        "method": build.character(name),
        "call": fit_call(call, "hclust(d = d)"),
        "dist.method": distances.attrs.get("method", NULL),
    }
    return build.record(tree, "hclust")


def _linkage(given: str | None) -> str:
    if given == "ward":
        inform('The "ward" method has been renamed to "ward.D"; note new "ward.D2"\n')
        return "ward.D"
    name = partial_match(given, list(agglomeration.UPDATES))
    if name is None:
        note = f"The methods are {', '.join(agglomeration.UPDATES)}."
        raise RError(f"invalid clustering method {given}", note)
    return name


@PRINT.register("hclust")
def _print(tree: Value, **for_other_methods: Any) -> str:
    call = dollar(tree, "call")
    text = "" if call.is_null else f"\nCall:\n{''.join(code_lines(call))}\n\n"
    for heading, name in (("Cluster method   :", "method"), ("Distance         :", "dist.method")):
        if len(method := dollar(tree, name)):
            text += f"{heading} {' '.join(coerce(method, 'character').data)} \n"
    return f"{text}Number of objects: {len(dollar(tree, 'height')) + 1} \n\n"


def merges_of(tree: Value) -> Array:
    """The `merge` matrix, in which each observation and each earlier row is used once."""
    merge = dollar(tree, "merge")
    if len(merge.dim or ()) == 2 and len(merge) and shaped(merge).shape[1] == 2:
        pairs = shaped(coerce(merge, "integer")).astype(np.int64)
        n = len(pairs) + 1
        complete = np.array_equal(np.sort(pairs, None), np.r_[-n:0, 1 : n - 1])
        if complete and (pairs < np.arange(1, n)[:, None]).all():
            return pairs
    raise RError("invalid 'tree' ('merge' component)")


@r_function("cutree", package="stats", effects=PURE, result=ARRAY, ignores_call=True, plain=True)
def cutree(tree: Input, k: Input = None, h: Input = None) -> Value:
    """Each observation's group, for `k` groups or a cut at height `h`. Several give a matrix.

    >>> from pyimpl import r
    >>> print(cutree(hclust(r.dist([1, 2, 6])), 2))
    [1] 1 1 2
    """
    fit = as_value(tree)
    merge = merges_of(fit)
    n = len(merge) + 1
    if is_absent(k) and is_absent(h):
        raise RError("either 'k' or 'h' must be specified")
    if is_absent(k):
        heights, cuts = dollar(fit, "height").data, as_value(h)
        if (np.diff(heights) < 0).any():
            raise RError("the 'height' component of 'tree' is not sorted (increasingly)")
        levels = coerce(cuts, "double").data
        if np.isnan(levels).any():
            raise RError("length of 'dimnames' [2] not equal to array extent", "`h` is NA.")
        counts = n - np.searchsorted(heights, levels, side="right")
        counts[levels == np.inf] = n
    else:
        cuts = coerce(as_value(k), "integer")
        counts = cuts.data
        if (counts == NA_INTEGER).any():
            raise RError("missing value where TRUE/FALSE needed", "`k` is NA.")
        if ((counts < 1) | (counts > n)).any():
            raise RError(f"elements of 'k' must be between 1 and {n}")
    columns = np.array([agglomeration.groups(merge, count) for count in counts], np.int32)
    labels = dollar(fit, "labels")
    labels = NULL if labels.is_null else build.character(coerce(labels, "character").data)
    if len(counts) == 1:
        return build.integer(columns).with_attrs({"names": labels})
    names = build.character(coerce(cuts, "character").data)
    return build.from_array(columns.reshape(-1, n).T, labels, names)


@r_function("cophenetic", package="stats", effects=PURE, ignores_call=True, plain=True)
def cophenetic(x: Input) -> Value:
    """For each pair of observations, the height at which an `hclust` tree joins them."""
    tree = as_value(x)
    if tree.inherits("dendrogram"):
        raise Unsupported("cophenetic distances of a dendrogram; give the result of hclust")
    if not tree.inherits("hclust"):
        advice = "".join(
            f"\n Consider providing an as.hclust.{c}() method" for c in tree.classes[:1]
        )
        raise RError(f"argument 'x' cannot be coerced to class “hclust”{advice or 'character(0)'}")
    merge = merges_of(tree)
    lower = agglomeration.joining_heights(merge, dollar(tree, "height").data)
    call = "as.dist.default(m = out + t(out))"
    return dist_of(build.double(lower), len(merge) + 1, dollar(tree, "labels"), call)
