"""R's idioms said again in simpler R. A node that is changed keeps the code that it stands for."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from pyimpl.language.tree import Argument, Node, call, constant, root_of, symbol, unnamed, walk
from pyimpl.runtime.pipes import MAGRITTR, without_pipe
from pyimpl.runtime.registry import FUNCTIONS
from pyimpl.runtime.roles import Quoted
from pyimpl.runtime.shorthands import SHORTHANDS


def bound_names(statements: Sequence[Node]) -> set[str]:
    """The names that the script may bind to a function of its own, in any scope."""
    nodes = [node for statement in statements for node in walk(statement)]
    assignments = (n for n in nodes if n.calls("<-", "=", "<<-") and len(n.arguments) == 2)
    targets = {n.operands[0].word for n in assignments if n.operands[1].kind == "function"}
    return targets - {""}


def placed(node: Node, place: Node) -> Node:
    """New code, which stands where `place` stood and is labelled as that is."""
    return replace(
        node,
        line=place.line,
        column=place.column,
        last_line=place.last_line,
        written=place.written or place,
    )


def desugar(node: Node, own: Collection[str], function: Node | None = None) -> Node:
    """`own` are the script's functions, and `function` is the one in which the code stands."""
    if node.kind not in ("call", "function"):
        return node
    if node.callee is None and node.name not in own:
        if (simpler := _simplified(node, function)) is not None:
            return placed(desugar(simpler, own, function), node)
        entry = FUNCTIONS.get(node.name)
        if node.calls("~") or (entry is not None and entry.with_role(Quoted)):
            return node
    inner = node if node.kind == "function" else function
    operands = [desugar(part, own, inner) for part in node.operands]
    callee = node.callee and desugar(node.callee, own, function)
    if node.calls("$", "@") and operands[1].kind == "symbol":
        operands[1] = placed(constant(operands[1].name), operands[1])
    if node.calls("UseMethod") and function is not None:
        return placed(call("return", node.with_operands(operands)), node)
    if callee is node.callee and all(a is b for a, b in zip(operands, node.operands, strict=True)):
        return node
    return placed(replace(node.with_operands(operands), callee=callee), node)


def _simplified(node: Node, function: Node | None) -> Node | None:
    count, names = len(node.arguments), [name for name, _ in node.arguments]
    first = node.operands[0] if count else node
    if node.calls("=") and count == 2:
        return replace(node, name="<-")
    if node.calls("<-", "<<-") and count == 2 and root_of(first).string:
        return node.with_operands([with_root(first, symbol(root_of(first).word)), node.operands[1]])
    if node.calls(*MAGRITTR) and count == 2:
        return without_pipe(node)
    if node.calls("local") and names == [""]:
        body = replace(node, kind="function", name="", arguments=unnamed(first), written=None)
        return Node("call", callee=body)
    if node.calls("get") and names in ([""], ["x"]) and first.string:
        return symbol(first.string)
    if node.calls("get") and names == [""] and first.kind == "symbol" and first.name == ".Generic":
        return replace(node, name="match.fun")
    if node.calls("assign") and first.string and names in (["", ""], ["", "value"], ["x", "value"]):
        return call("<-", symbol(first.string), node.operands[1])
    if node.calls("match.arg") and count and all(names[1:]) and "choices" not in names:
        choices = function and function.argument(first.word) if first.word else None
        if choices is not None and choices.kind != "empty":
            return replace(node, arguments=(*node.arguments, Argument("choices", choices)))
    if node.calls("stopifnot") and names == ["exprs"] and first.calls("{"):
        return replace(node, arguments=first.arguments)
    shorthand = SHORTHANDS.get(node.name)
    return shorthand and shorthand(node)


def with_root(target: Node, root: Node) -> Node:
    """The target of an assignment, on another variable."""
    if target.kind != "call":
        return placed(root, target)
    return target.with_operands([with_root(target.operands[0], root), *target.operands[1:]])
