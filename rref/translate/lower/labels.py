"""Arguments that R names by their code, as in `cbind(x, y)`."""

import ast

from pyimpl.runtime import roles
from pyimpl.runtime.traits import Shape
from pyimpl.runtime.written import Code as Label
from pyimpl.values.names import is_keyword_name
from rref.translate.ir import Call, Constant, Passed
from rref.translate.lower import python
from rref.translate.lower.context import Context
from rref.translate.lower.python import r_name


def needs_no_label(passed: Passed, context: Context) -> bool:
    """A list brings its own names to a table, and a data frame to anything."""
    role, shape = passed.slot and passed.slot.role, context.facts.shapes.of(passed.value).shape
    if isinstance(role, roles.NamedByCode) and role.beside_frames and _is_idle(passed, context):
        return True
    return Shape.FLAT_COLUMNS in shape or (
        isinstance(role, roles.NamedByCode) and role.any_code and Shape.LIST in shape
    )


def _is_idle(passed: Passed, context: Context) -> bool:
    """Whether the label is of code other than a name, and surely no data frame stands beside it."""
    value = passed.value
    if (value.node.written or value.node).kind == "symbol" or value.parent is None:
        return False
    others = (each for each in value.parent.parts if each is not value)
    shapes = context.facts.shapes
    return isinstance(value, Constant) or all(shapes.has(each, Shape.NO_FRAME) for each in others)


def labels_can_be_names(call: Call, context: Context) -> bool:
    shapes = context.facts.shapes
    for passed in call.arguments:
        slot = passed.slot
        if slot is None:
            return False
        if isinstance(slot.role, roles.NamedByCode) and slot.role.as_if_named == "no frame":
            return all(
                each.slot is not None
                and each.slot.parameter != each.slot.keyword
                and shapes.has(each.value, Shape.NO_FRAME)
                for each in call.arguments
            )
        if (
            isinstance(slot.label, Label)
            and not needs_no_label(passed, context)
            and not (shapes.has(passed.value, Shape.FLAT) and is_keyword_name(slot.label))
        ):
            return False
    return True


def with_labels(made: ast.Call) -> ast.Call:
    """Gather the arguments that R labels by their code into calls of `written`."""
    args: list[ast.expr] = []
    group: dict[str, ast.expr] = {}
    for tree in (*made.args, None):
        label = (
            tree.args[0].value
            if isinstance(tree, ast.Call) and tree.args and isinstance(tree.args[0], ast.Constant)
            else None
        )
        if group and (not isinstance(label, Label) or label in group):
            args.append(ast.Starred(python.call(r_name("written"), [], group.items())))
            group = {}
        if isinstance(label, Label) and isinstance(tree, ast.Call):
            group[str(label)] = tree.args[1]
        elif tree is not None:
            args.append(tree)
    return ast.Call(made.func, args, made.keywords)
