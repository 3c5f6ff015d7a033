"""Places inside a value, and how R would spell them."""

import json
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from pyimpl.values.names import is_syntactic
from pyimpl.values.structure import axis_labels, names_of
from pyimpl.values.value import Value

# The steps to a part: an element's name or its position from 0, or "@" and an attribute's name.
Path: TypeAlias = tuple[str | int, ...]


def quoted(text: str | None) -> str:
    return "NA" if text is None else json.dumps(text, ensure_ascii=False)


def _unique_name(labels: Value | None, position: int) -> str | None:
    if labels is None or position >= len(labels):
        return None
    name: str | None = labels.data[position]
    return name if name and np.count_nonzero(labels.data == name) == 1 else None


def _subscript(labels: Value | None, position: int) -> str:
    name = _unique_name(labels, position)
    return str(position + 1) if name is None else quoted(name)


@dataclass(frozen=True)
class Place:
    """A part of a value. `expression` picks it out in R when written after the value."""

    path: Path = ()
    expression: str = ""

    def element(self, container: Value, position: int) -> "Place":
        name = _unique_name(names_of(container), position)
        if name is None:
            return Place((*self.path, position), f"{self.expression}[[{position + 1}]]")
        step = f"${name}" if is_syntactic(name) else f"[[{quoted(name)}]]"
        return Place((*self.path, name), self.expression + step)

    def attribute(self, name: str) -> "Place":
        accessor = name in ("names", "dim", "dimnames", "class", "levels", "row.names")
        inner = self.expression if "(" in self.expression else f"result{self.expression}"
        spelled = f"{name}({inner})" if accessor else f"attr({inner}, {quoted(name)})"
        return Place((*self.path, f"@{name}"), spelled)

    def cell(self, x: Value, position: int) -> str:
        """The expression for one element of an atomic vector or array."""
        dim = x.dim
        if dim is None:
            lone = len(x) == 1 and "names" not in x.attrs
            return self.expression + ("" if lone else f"[{_subscript(names_of(x), position)}]")
        indices = np.unravel_index(position, dim, order="F")
        subscripts = (_subscript(axis_labels(x, axis), int(i)) for axis, i in enumerate(indices))
        return f"{self.expression}[{', '.join(subscripts)}]"
