"""Assignments: to names, into parts of values, and through replacement functions."""

from pyimpl.values.names import python_name
from rref.port import calls, symbols
from rref.port.code import Code, Level
from rref.port.context import Context
from rref.port.expressions import expression, stored, subscripts
from rref.port.syntax import Node, root_of


def assign(context: Context, target: Node, value: Code, source: Node | None = None) -> None:
    """Write the statement that gives `target` this value."""
    root = root_of(target)
    if not root.is_name or root.name == ".Random.seed" or context.is_in_table:
        context.refuse(target, "this kind of assignment")
    elif target.is_name:
        text = stored(context, target.name, value).text
        context.write(f"{context.variable(target.name)} = {text}")
        if context.scope is context.top:
            context.top.defined[target.name] = source
    elif source is not None and symbols.is_function(context, source):
        assign(context, target, Code(f"r.closure({value.text})"))
    elif (place := _place(context, target, root)) is not None:
        context.write(f"{place} = {value.text}")
    else:
        assign(context, target.operands[0], _replaced(context, target, value))


def _variable(context: Context, root: Node) -> str:
    """The variable that is about to change, which must exist as one."""
    context.pending.add(root.name)
    return expression(context, Node("symbol", root.name, line=root.line, column=root.column)).text


def _place(context: Context, target: Node, root: Node, outermost: bool = True) -> str | None:
    """Python's spelling of a target that can be changed in place."""
    if target.is_name:
        return _variable(context, root)
    allowed = ("$", "[[", "[") if outermost else ("$", "[[")
    if (
        not target.calls(*allowed)
        or (start := _place(context, target.operands[0], root, False)) is None
    ):
        return None
    if target.name == "$":
        return f"{start}[{target.operands[1].name!r}]"
    return f"{start}.{'r' if target.name == '[' else 'element'}[{subscripts(context, target)}]"


def _current(context: Context, node: Node) -> str:
    if node.calls("$"):
        return f"r.field({_current(context, node.operands[0])}, {node.operands[1].name!r})"
    return _variable(context, node) if node.is_name else expression(context, node).text


def _replaced(context: Context, target: Node, value: Code) -> Code:
    """The new value of the target's first argument."""
    whole = _current(context, target.operands[0])
    if target.calls("$"):
        return Code(f"r.set_field({whole}, {target.operands[1].name!r}, {value.text})")
    if target.calls("[", "[["):
        function = "set_subset" if target.name == "[" else "set_element"
        return Code(
            f"r.{function}({whole}, {subscripts(context, target, True)}, value={value.text})"
        )
    name = f"{target.name}<-"
    is_own = symbols.own_function(context, name)[0]
    function = context.variable(name) if is_own else symbols.exported(name) or ""
    if not function:
        return context.refuse(target, f"the function {name}")
    others = [
        calls.keyword(python_name(tag), code) if tag else code
        for tag, part in target.arguments[1:]
        for code in [expression(context, part).text]
    ]
    last = f"value={value.text}" if others else value.at(Level.LAMBDA)
    return Code(f"{function}({', '.join([whole, *others, last])})")
