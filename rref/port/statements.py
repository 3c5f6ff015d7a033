"""R statements as Python statements.

In R every statement has a value. A sink says what becomes of it: printed, returned, assigned or
left.
"""

from collections.abc import Callable
from dataclasses import dataclass

from rref.port import housekeeping, symbols
from rref.port.assignments import assign
from rref.port.code import Code, Level
from rref.port.context import Context
from rref.port.expressions import STATEMENTS, condition, expression, named_once, try_catch
from rref.port.syntax import Node, root_of, walk
from rref.port.visibility import is_visible

_NULL = Node("constant", "NULL")


@dataclass(frozen=True)
class Sink:
    """With `mixed`, a function's results are visible on some paths only, and so are marked."""

    action: str
    target: Node | None = None
    mixed: bool = False


LEAVE, PRINT = Sink("leave"), Sink("print")


def statement(context: Context, node: Node, sink: Sink) -> None:
    """Write one statement. One that holds something unsupported raises instead."""
    if not node.calls("{"):
        context.catch_up(node.line)
    start, refused = len(context.lines), len(context.refusals)
    outer, context.refused_inside = context.refused_inside, 0
    with context.coming_from(node.line):
        _translate(context, node, sink)
    if len(context.refusals) - context.refused_inside > refused:
        del context.lines[start:]
        reasons = "; ".join(dict.fromkeys(remark.text for remark in context.refusals[refused:]))
        with context.coming_from(node.line):
            context.write(f"raise r.Unsupported({f'line {node.line}: {reasons}'!r})")
    context.refused_inside = outer + len(context.refusals) - refused
    if len(context.lines) > start:
        context.finish_line(node)


def _translate(context: Context, node: Node, sink: Sink) -> None:
    if (reason := housekeeping.reason_to_drop(context, node)) is not None:
        context.note(node, f"dropped: {reason}")
        _no_value(context, sink)
    elif housekeeping.handle(context, node):
        _no_value(context, sink)
    elif node.calls(*_FORMS) and not symbols.own_function(context, node.name)[0]:
        _FORMS[node.name](context, node, sink)
    elif node.kind == "function" and sink.target is not None and sink.target.is_name:
        if context.scope is context.top:
            context.top.defined[sink.target.name] = node
        context.function(node, sink.target.name)
        generic, _, class_ = sink.target.name.partition(".")
        if generic == "print" and class_ in context.strings and context.scope is context.top:
            context.write(f"r.print_method({class_!r}, {context.variable(sink.target.name)})")
    else:
        _deliver(context, node, expression(context, node), sink)


def _deliver(context: Context, node: Node, value: Code, sink: Sink, hidden: bool = False) -> None:
    visible = False if hidden else is_visible(context, node)
    if sink.target is not None:
        is_drawing = node.kind == "call" and symbols.returns_axes(node.name)
        assign(
            context, sink.target, Code(f"r.invisible({value.text})") if is_drawing else value, node
        )
    elif sink.action == "return":
        marks = sink.mixed and visible is False and not node.calls("invisible", "stop")
        context.write(f"return r.invisible({value.text})" if marks else f"return {value.text}")
    elif sink.action == "print" and visible is not False:
        if (
            node.kind == "function"
            or value.text == symbols.exported(node.name)
            or (node.is_name and symbols.own_function(context, node.name)[1])
        ):
            context.refuse(node, "printing a function")
        printer = "r.show" if visible is None else "r.print" if value.scalars else "print"
        context.write(f"{printer}({value.text})")
    elif not hidden:
        context.write(value.text)


def _no_value(context: Context, sink: Sink) -> None:
    """The value of what has none: an invisible NULL, which is also what a `def` returns."""
    if sink.target is not None or sink.mixed:
        _deliver(context, _NULL, expression(context, _NULL), sink, hidden=True)


def _block(context: Context, node: Node, sink: Sink) -> None:
    for part in node.operands[:-1]:
        statement(context, part, LEAVE)
    if node.arguments or sink is not LEAVE:
        statement(context, node.operands[-1] if node.arguments else _NULL, sink)
    context.catch_up(node.last_line)


def _parenthesised(context: Context, node: Node, sink: Sink) -> None:
    inner = node.operands[0]
    if not inner.calls("<-", "<<-"):
        _deliver(context, node, expression(context, inner), sink)
    elif sink is LEAVE:
        _assignment(context, inner, sink)
    else:
        _deliver(context, node, expression(context, _assign_and_keep(context, inner)), sink)


def _assign_and_keep(context: Context, node: Node) -> Node:
    """Write the assignment, and give a variable that holds its value."""
    target, value = node.operands
    if target.is_name:
        _assignment(context, node, LEAVE)
        return Node("symbol", target.name, line=target.line)
    # The value of `x[i] <- v` is `v`, which may not be evaluated twice.
    held = Node("symbol", context.names.fresh("value"), line=node.line)
    context.scope.assigned[held.name].append(None)
    context.helpers.add(held.name)
    _translate(context, value, Sink("assign", held))
    assign(context, target, expression(context, held))
    return held


def _assignment(context: Context, node: Node, sink: Sink) -> None:
    target, value = node.operands
    name = root_of(target).name
    if node.name == "<<-" and name in context.scope.assigned and context.scope is not context.top:
        context.refuse(node, f"`<<-` on {name}, which is also a local variable")
    if sink.action in ("return", "assign"):
        held = _assign_and_keep(context, node)
        _deliver(context, held, expression(context, held), sink, hidden=True)
    elif value.calls("if") and not _has_blocks(value):
        assign(context, target, expression(context, value), value)
    else:
        _translate(context, value, Sink("assign", target))


def _has_blocks(node: Node) -> bool:
    return node.calls("if") and any(
        part.calls("{", "stop", "return", "break", "next", *STATEMENTS) or _has_blocks(part)
        for part in node.operands[1:]
    )


def _if(context: Context, node: Node, sink: Sink, word: str = "if") -> None:
    test, then, *otherwise = node.operands
    with context.block(f"{word} {condition(context, test).text}"):
        statement(context, then, sink)
    if otherwise and otherwise[0].calls("if") and not _defines_functions(otherwise[0].operands[0]):
        _if(context, otherwise[0], sink, "elif")
    elif otherwise or sink.target is not None or sink.mixed:
        with context.block("else"):
            _otherwise(context, otherwise[0] if otherwise else None, sink)


def _otherwise(context: Context, node: Node | None, sink: Sink) -> None:
    if node is None:
        with context.coming_from(0):
            _no_value(context, sink)
    else:
        statement(context, node, sink)


def _defines_functions(node: Node) -> bool:
    makers = ("{", "<-", "try", "tryCatch", "replicate", *STATEMENTS)
    return any(part.kind == "function" or part.calls(*makers) for part in walk(node))


def _loop(context: Context, node: Node, sink: Sink) -> None:
    if node.name == "for":
        name = node.operands[0].name
        items = expression(context, node.operands[1]).as_value()
        if context.scope is context.top:
            context.top.defined[name] = None
        header = f"for {context.variable(name)} in {items.text}"
    else:
        header = (
            f"while {condition(context, node.operands[0]).text if node.name == 'while' else True}"
        )
    with context.block(header):
        statement(context, node.operands[-1], LEAVE)
    _no_value(context, sink)


def _jump(context: Context, node: Node, sink: Sink) -> None:
    context.write("break" if node.name == "break" else "continue")


def _return(context: Context, node: Node, sink: Sink) -> None:
    if context.returning is None:
        context.refuse(node, "`return` outside a function")
        return
    value = node.operands[0] if node.arguments else _NULL
    _translate(context, value, Sink("return", mixed=context.returning))
    if value.calls("if", "for", "while", "repeat", "switch", "{"):
        context.write("return")


def _switch(context: Context, node: Node, sink: Sink) -> None:
    subject = named_once(context, node.operands[0]).as_value().at(Level.ATOM)
    cases = node.arguments[1:]
    by_name = any(name for name, _ in cases)
    word, waiting, default = "if", [], None
    for number, (name, body) in enumerate(cases, start=1):
        if by_name and not name:
            default = body
            continue
        waiting.append(repr(name) if by_name else str(number))
        if body.kind != "empty":
            test = (
                f"{subject} == {waiting[0]}"
                if len(waiting) == 1
                else f"r.is_in({subject}, [{', '.join(waiting)}])"
            )
            with context.block(f"{word} {test}"):
                statement(context, body, sink)
            word, waiting = "elif", []
    if word == "if" or waiting:
        context.refuse(node, "this call of switch")
    elif default is not None or sink.target is not None or sink.mixed:
        with context.block("else"):
            _otherwise(context, default, sink)


def _guarded(context: Context, node: Node, sink: Sink) -> None:
    """`try` and the suppressors, around statements that stay in their scope."""
    if not node.arguments:
        context.refuse(node, f"{node.name} of nothing")
        return
    if node.name == "try" and sink.action in ("return", "assign"):
        _deliver(context, node, expression(context, node), sink)
        return
    options = ", ".join(expression(context, part).text for part in node.operands[1:])
    with context.block(f"with r.{'attempt' if node.name == 'try' else node.name}({options})"):
        statement(context, node.operands[0], sink)


def _try_catch(context: Context, node: Node, sink: Sink) -> None:
    marked = sink.action in ("print", "return") and is_visible(context, node) is None
    _deliver(context, node, try_catch(context, node, marked), sink)


def _with(context: Context, node: Node, sink: Sink) -> None:
    if len(node.arguments) != 2:
        context.refuse(node, "this call of with")
        return
    context.tables.append(named_once(context, node.operands[0]))
    statement(context, node.operands[1], sink)
    context.tables.pop()


def _invisible(context: Context, node: Node, sink: Sink) -> None:
    if sink.action in ("leave", "print") and len(node.arguments) == 1:
        _translate(context, node.operands[0], LEAVE)
    else:
        _deliver(context, node, expression(context, node), sink)


_FORMS: dict[str, Callable[[Context, Node, Sink], None]] = {
    "{": _block,
    "(": _parenthesised,
    "<-": _assignment,
    "<<-": _assignment,
    "if": _if,
    "for": _loop,
    "while": _loop,
    "repeat": _loop,
    "break": _jump,
    "next": _jump,
    "return": _return,
    "switch": _switch,
    "try": _guarded,
    "suppressWarnings": _guarded,
    "suppressMessages": _guarded,
    "tryCatch": _try_catch,
    "with": _with,
    "invisible": _invisible,
}
