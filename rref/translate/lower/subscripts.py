"""`[`, `[[` and `$` in Python's syntax."""

import ast

from pyimpl.runtime.traits import Shape
from pyimpl.values.names import is_keyword_name, python_name
from pyimpl.values.value import Value
from rref.translate import ir
from rref.translate.analyse.laziness import bare_parameter
from rref.translate.ir import Call, Expr, Read
from rref.translate.lower import python
from rref.translate.lower.arguments import operand
from rref.translate.lower.context import Context
from rref.translate.lower.python import Code, r_call
from rref.translate.lower.reads import may_be_promise


def number(expr: Expr, context: Context) -> ast.expr:
    """An expression whose type does not matter, so that `1L` can be `1`."""
    if isinstance(expr, ir.Constant) and expr.value.type == "integer" and expr.node.name[0] != "N":
        return ast.Constant(int(expr.value.data[0]))
    return operand(expr, context).tree


def if_given(expr: Expr, context: Context) -> ast.Call | None:
    """A parameter that may have been left out, for a place that R then takes as left out too."""
    source = bare_parameter(expr)
    if source is None or source.default is not None or not isinstance(expr, Read):
        return None
    is_absent = (source.is_omitted or source.is_asked) and may_be_promise(expr.candidates[0])
    return r_call("given", python.name(context.names.of(source))) if is_absent else None


def indices(call: Call, context: Context) -> ast.expr:
    """What stands between the brackets."""
    assert call.entry is not None
    is_exact = context.facts.callees.has_methods(call.entry)
    found: list[ast.expr] = []
    for index in (each.value for each in call.arguments[1:] if not each.name):
        if isinstance(index, ir.Verbatim):
            found.append(ast.Slice())
        elif isinstance(index, Call) and index.is_of(":") and len(index.parts) == 2:
            found.append(ast.Slice(*(number(end, context) for end in index.parts)))
        else:
            given = if_given(index, context)
            found.append(
                given or (operand(index, context).tree if is_exact else number(index, context))
            )
    return found[0] if len(found) == 1 else ast.Tuple(found)


def subscript(call: Call, context: Context) -> Code | None:
    """None for a call that Python's brackets cannot say."""
    names = [each.name for each in call.arguments]
    allowed = ("", "drop") if call.is_of("[") else ("",)
    is_plain = not any(each.is_lazy or each.value.node.is_dots for each in call.arguments)
    if (
        names.count("") < 2
        or names[0]
        or not is_plain
        or any(name not in allowed for name in names)
    ):
        return None
    container = operand(call.parts[0], context).as_value()
    if call.is_of("$"):
        return _field(call, container, context)
    if call.is_of("[["):
        tree = ast.Subscript(python.attribute(container.tree, "element"), indices(call, context))
        return Code(tree, (), container.sources, is_shared=container.is_shared)
    accessor: ast.expr = python.attribute(container.tree, "r")
    for passed in (each for each in call.arguments if each.name):
        accessor = python.call(accessor, [], [("drop", operand(passed.value, context).tree)])
    return Code(ast.Subscript(accessor, indices(call, context)))


def _field(call: Call, container: Code, context: Context) -> Code | None:
    """`x.name` raises where the element is not there, so it is written only where it surely is."""
    known, name = context.facts.shapes.of(call.parts[0]), call.parts[1].node.word
    assert call.entry is not None
    if (full := known.field(name)) is not None and not context.facts.callees.has_methods(
        call.entry
    ):
        spelled = python_name(full)
        is_alone = sum(python_name(each) == spelled for each in known.fields) == 1
        is_clear = is_alone and (spelled == full or known.others is not None)
        if is_clear and _is_attribute(spelled) and not hasattr(Value, spelled):
            return Code(
                python.attribute(container.tree, spelled),
                (),
                container.sources,
                container.is_shared,
            )
        name = full
    if _is_attribute(name):
        # An element of an environment writes back to that, whichever variable holds it.
        is_shared = container.is_shared or Shape.LIST not in known.shape
        return Code(
            python.attribute(python.attribute(container.tree, "r"), name),
            (),
            container.sources,
            is_shared,
        )
    return Code(r_call(call.entry.python_name, container.tree, name))


def _is_attribute(name: str) -> bool:
    return is_keyword_name(name) and not name.startswith("_")


def place(call: Call, root: ast.expr, context: Context, is_outermost: bool = True) -> ast.expr:
    """The part of a variable that an assignment changes."""
    inner = call.parts[0]
    container = place(inner, root, context, is_outermost=False) if isinstance(inner, Call) else root
    if not call.is_of("$"):
        accessor = python.attribute(container, "r" if call.is_of("[") else "element")
        return ast.Subscript(accessor, indices(call, context))
    name = call.parts[1].node.word
    if _is_attribute(name) and not is_outermost:
        return python.attribute(python.attribute(container, "r"), name)
    return ast.Subscript(container, ast.Constant(name))
