"""`as.dendrogram`."""

from typing import Any

import numpy as np

from pyimpl.base.vectors.format import format_default
from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.traits import PURE
from pyimpl.stats.multivariate.hclust import merges_of
from pyimpl.values import build
from pyimpl.values.arguments import number
from pyimpl.values.dispatch import PRINT, Methods
from pyimpl.values.extract import dollar
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.value import Value

AS_DENDROGRAM: Methods[Value] = Methods("as.dendrogram")


@r_function("as.dendrogram", package="stats", effects=PURE, ignores_call=True)
def as_dendrogram(object: Input, *, hang: Input = -1) -> Value:
    """An `hclust` tree as nested lists. Leaves hang by this share of its height, or from 0."""
    return AS_DENDROGRAM(as_value(object), number(hang, "hang"))


@AS_DENDROGRAM.register("dendrogram")
def _unchanged(tree: Value, hang: float) -> Value:
    return tree


@AS_DENDROGRAM.register("hclust")
def _from_hclust(tree: Value, hang: float) -> Value:
    merge, heights = merges_of(tree), dollar(tree, "height").data
    labels = dollar(tree, "labels")
    labels = build.integer(np.arange(len(merge) + 1) + 1) if labels.is_null else labels
    nodes: dict[int, Value] = {}

    def leaf(index: int, joined_at: float) -> Value:
        attrs = {
            "label": Value(labels.type, labels.data[index - 1 : index]),
            "members": build.integer(1),
            "height": build.double(0 if hang < 0 else max(0, joined_at - hang * heights[-1])),
            "leaf": build.logical(True),
        }
        return build.integer(index).with_attrs(attrs)

    for step, (pair, height) in enumerate(zip(merge.tolist(), heights, strict=True), start=1):
        branches = [leaf(-item, height) if item < 0 else nodes.pop(item) for item in pair]
        left, right = (int(branch.attrs["members"].data[0]) for branch in branches)
        middles = [b.attrs["midpoint"].data[0] for b in branches if "midpoint" in b.attrs]
        attrs = {
            "members": build.integer(left + right),
            "midpoint": build.double(sum(middles, left) / 2),
            "height": build.double(height),
        }
        nodes[step] = build.list_of(branches).with_attrs(attrs)
    return nodes[len(merge)].with_attrs({"class": build.character("dendrogram")})


@PRINT.register("dendrogram")
def _print(tree: Value, digits: int | None = None, **for_other_methods: Any) -> str:
    def spelled(name: str) -> str:
        return str(format_default(tree.attrs[name], digits=digits).data[0])

    if "leaf" in tree.attrs:
        shape = f"leaf '{spelled('label')}'"
    else:
        shape = f"with {len(tree)} branches and {spelled('members')} members total"
    return f"'dendrogram' {shape}, at height {spelled('height')} \n"
