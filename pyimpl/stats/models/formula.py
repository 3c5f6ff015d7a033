"""Formulas, and the values of the expressions in them."""

from __future__ import annotations

from collections.abc import Mapping

from pyimpl.base.vectors.constants import pi
from pyimpl.stats.models.formula_syntax import Node, chain, deparse, names_in, parse
from pyimpl.values import build
from pyimpl.values.arguments import MISSING, named, r_function
from pyimpl.values.conditions import RError, Unsupported
from pyimpl.values.dispatch import PRINT
from pyimpl.values.extract import dollar
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.registry import FUNCTIONS, python_name
from pyimpl.values.search_path import find_attached
from pyimpl.values.structure import field
from pyimpl.values.value import NULL, Opaque, Value
from pyimpl.values.written import NAMED_BY_CODE

_CONSTANTS = {"pi": pi, "T": build.logical(True), "F": build.logical(False), "NULL": NULL}


class Formula(Opaque):
    """A formula with `variables`, which stand for the environment that it has in R."""

    __slots__ = ("tree", "variables")

    def __init__(self, tree: Node, variables: Mapping[str, Value], *classes: str) -> None:
        super().__init__(
            "language", deparse(tree), {"class": build.character((*classes, "formula"))}
        )
        self.tree = tree
        self.variables = variables

    def copy(self) -> Formula:
        twin = object.__new__(Formula)
        Opaque.__init__(twin, self.typeof, self.text, self.attrs, self.payload)
        twin.tree, twin.variables = self.tree, self.variables
        return twin


def is_formula(x: Input) -> bool:
    """Whether an argument is a formula, or a string that spells one."""
    if not isinstance(x, Value):
        return isinstance(x, str) and "~" in x
    if x.type == "character" and len(x) == 1:
        return is_formula(x.data[0])
    return isinstance(x, Opaque) and x.inherits("formula")


def read_formula(x: Input, variables: Mapping[str, Input] | None = None) -> Formula:
    """A formula from itself, its text, or a fit or model frame that holds one."""
    given = {name: as_value(item).copy() for name, item in (variables or {}).items()}
    value = as_value(x)
    if value.type == "list":
        held = (value.attrs.get("terms"), field(value, "terms"), field(value, "formula"))
        value = next((item for item in held if item is not None), value)
    if isinstance(value, Formula):
        return Formula(value.tree, {**value.variables, **given})
    if is_formula(value):
        tree = parse(value.text if isinstance(value, Opaque) else value.data[0])
        if tree.head == "~" and tree.kind in ("unary", "binary"):
            return Formula(tree, given)
    raise RError("invalid formula", "A formula is written as a string, such as 'y ~ a + b'.")


@r_function("formula", package="stats", refused=("env",))
def formula(x: Input = None, /, **variables: Input) -> Value:
    """A formula from its text. Names that are not in a model's `data` are given by keyword.

    >>> print(formula("y~a+log(b)", y=[1, 2, 3]))
    y ~ a + log(b)
    """
    return read_formula(x, variables)


@r_function("as.formula", package="stats", refused=("env",))
def as_formula(object: Input, /, **variables: Input) -> Value:
    """As `formula`."""
    return read_formula(object, variables)


@r_function("all.vars", refused=("functions", "max.names", "unique"))
def all_vars(expr: Input) -> Value:
    """The names in a formula."""
    return build.character(dict.fromkeys(names_in(read_formula(expr).tree)))


@PRINT.register("formula")
def _print(x: Opaque) -> str:
    return x.text + "\n"


def evaluate(node: Node, scope: Mapping[str, Value]) -> Value:
    """An expression's value. It can call pyimpl's R functions and nothing else."""
    if node.value is not None:
        return node.value
    if node.kind == "name":
        return _look_up(node.head, scope)
    if node.kind == "binary":
        first, steps = chain(node)
        value = evaluate(first, scope)
        for sign, part in steps:
            is_field = sign == "$"
            value = (
                dollar(value, part.head) if is_field else _call(sign, value, evaluate(part, scope))
            )
        return value
    values = [MISSING if part.kind == "empty" else evaluate(part, scope) for part in node.parts]
    if node.kind == "group" or (node.head in ("offset", "Condition") and len(values) == 1):
        return as_value(values[0])
    if node.kind == "unary":
        return _call(node.head, *values)
    given = list(zip(node.tags, node.parts, values, strict=True))
    if node.head in NAMED_BY_CODE:
        labels = (tag or (part.head if part.kind == "name" else "") for tag, part, _ in given)
        return _call(node.head, *map(named, labels, values))
    keywords = {python_name(tag): value for tag, _, value in given if tag}
    return _call(node.head, *(value for tag, _, value in given if not tag), **keywords)


def _look_up(name: str, scope: Mapping[str, Value]) -> Value:
    for place, key in ((scope, name), (scope, python_name(name)), (_CONSTANTS, name)):
        if key in place:
            return place[key]
    if (attached := find_attached(name)) is not None:
        return attached
    note = f"Give it in `data`, or by keyword: r.formula(text, {python_name(name)}=...)."
    raise RError(f"object '{name}' not found", note)


def _call(name: str, /, *args: Input, **kwargs: Input) -> Value:
    entry = FUNCTIONS.get(name.rpartition("::")[2])
    # What R calls for its effect, such as writing a file, has no place in a model.
    if entry is None or entry.invisible or entry.package in ("graphics", "grDevices"):
        raise Unsupported(f"the function {name} in a formula")
    value: Value = entry.function(*args, **kwargs)
    return value
