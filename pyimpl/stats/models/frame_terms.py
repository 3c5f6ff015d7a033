"""What a model frame notes in its terms, so that new data can be treated in the same way."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from pyimpl.language.code import value_of
from pyimpl.language.tree import Argument, Node, call, constant
from pyimpl.values import build
from pyimpl.values.structure import is_numeric
from pyimpl.values.value import Value

# For each function that learns from its data, its arguments and the attributes that hold them.
_LEARNED = {
    "scale": {"center": "scaled:center", "scale": "scaled:scale"},
    "poly": {"coefs": "coefs"},
}


def data_class(column: Value) -> str:
    if column.inherits("factor"):
        return "ordered" if column.inherits("ordered") else "factor"
    if column.type in ("logical", "character"):
        return column.type
    if not is_numeric(column):
        return "other"
    return f"nmatrix.{column.dim[1]}" if column.dim and len(column.dim) == 2 else "numeric"


def _for_new_data(variable: Node, column: Value) -> Node:
    if not variable.calls(*_LEARNED):
        return variable
    learned = {
        name: constant(column.attrs[attribute])
        for name, attribute in _LEARNED[variable.name].items()
        if attribute in column.attrs
    }
    arguments = [Argument(name, learned.pop(name, node)) for name, node in variable.arguments]
    return replace(variable, arguments=(*arguments, *map(Argument._make, learned.items())))


def predictor_code(variables: Sequence[Node], columns: Sequence[Value]) -> Value:
    """R's `predvars`: the variables' code, with the centres and scales that these data gave."""
    return value_of(call("list", *map(_for_new_data, variables, columns)))


def data_classes(columns: Mapping[str, Value]) -> Value:
    """R's `dataClasses`."""
    kinds = build.character(map(data_class, columns.values()))
    return kinds.with_attrs({"names": build.character(columns)})
