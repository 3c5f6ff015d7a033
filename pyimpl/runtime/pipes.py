"""magrittr's pipes as plain R code, by that package's help pages."""

from dataclasses import replace

from pyimpl.language.tree import (
    EMPTY,
    Argument,
    Node,
    call,
    calling,
    root_of,
    symbol,
    unnamed,
    walk,
)

MAGRITTR = ("%>%", "%T>%", "%$%", "%<>%")
_DOT = symbol(".")


def _is_dot(node: Node) -> bool:
    return node.kind == "symbol" and node.name == "."


def _of_dot(body: Node, place: Node) -> Node:
    formals = (Argument(".", EMPTY), Argument("", body))
    return Node("function", "", formals, line=place.line, last_line=place.last_line)


def without_pipe(node: Node) -> Node:
    """The same as a call that has no pipe at its top. R sees the piped value as `.` in it."""
    steps = []
    while node.calls(*MAGRITTR) and len(node.arguments) == 2:
        steps.append(node)
        node = node.operands[0]
    result = start = node
    for step in reversed(steps):
        made = _step(step.name, result, step.operands[1])
        result = replace(made, line=step.line, column=step.column, last_line=step.last_line)
    if _is_dot(start):
        return _of_dot(result, steps[0])
    if steps[-1].name == "%<>%" and root_of(start).word:
        return replace(call("<-", start, result), line=result.line, last_line=result.last_line)
    return result


def _step(pipe: str, value: Node, right: Node) -> Node:
    value = replace(value, written=_DOT)
    if pipe == "%$%":
        return calling(_of_dot(call("with", _DOT, right), right), unnamed(value))
    right = replace(right, written=None)
    if right.kind != "call" or right.calls("("):
        right = calling(right, ())
    if not right.calls("{") and not any(map(_is_dot, right.operands)):
        right = replace(right, arguments=unnamed(_DOT) + right.arguments)
    if pipe == "%T>%":
        return calling(_of_dot(call("{", right, _DOT), right), unnamed(value))
    parts = (part for operand in right.operands if not operand.calls("~") for part in walk(operand))
    if right.calls("{") or sum(map(_is_dot, parts)) > 1:
        return calling(_of_dot(right, right), unnamed(value))
    return right.with_operands(value if _is_dot(part) else part for part in right.operands)
