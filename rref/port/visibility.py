"""Whether R's console prints an expression's value."""

from pyimpl.runtime.registry import FUNCTIONS
from rref.port import calls, symbols
from rref.port.context import Context
from rref.port.syntax import Node, walk

_INVISIBLE = (
    "<-",
    "<<-",
    "for",
    "while",
    "repeat",
    "library",
    "require",
    "data",
    "attach",
    "detach",
    "curve",
)
# These show their result when they are asked, and not when they set something.
_SETTINGS = ("options", "par", "palette")
_PASSING_ON = ("{", "with", "suppressWarnings", "suppressMessages", "return")


def is_visible(context: Context, node: Node, seen: tuple[Node, ...] = ()) -> bool | None:
    """None where it depends on the run."""
    if node.callee is not None and node.callee.kind == "function":
        return of_function(context, node.callee, seen)
    if node.kind != "call" or node.callee is not None:
        return True if node.kind != "call" else None
    is_own, definition = symbols.own_function(context, node.name)
    if is_own:
        return (
            None
            if definition is None or definition in seen
            else of_function(context, definition, seen)
        )
    if node.calls(*_PASSING_ON, "try"):
        inner = node.operands[:1] if node.name == "try" else node.operands[-1:]
        return is_visible(context, inner[0], seen) if inner else True
    if node.calls("tryCatch"):
        outcomes = [part for name, part in node.arguments if name != "finally"]
        calls_made = [Node("call", callee=p) if p.kind == "function" else p for p in outcomes]
        return _agreed(context, calls_made, seen, [])
    if node.calls("if", "switch"):
        branches = [part for part in node.operands[1:] if part.kind != "empty"]
        has_default = len(branches) == 2 if node.name == "if" else not node.arguments[-1].name
        return _agreed(context, branches, seen, [] if has_default else [False])
    if node.calls(*_SETTINGS):
        asks = all(
            part.kind == "string" if not name else name == "no.readonly"
            for name, part in node.arguments
        )
        return asks and not (node.name == "palette" and node.arguments)
    if node.calls("hist", "boxplot", "qqnorm") and (plot := node.argument("plot")) is not None:
        return plot.name in ("F", "FALSE") and node.name == "hist"
    if node.calls("do.call") and node.arguments and node.operands[0].is_name:
        return is_visible(context, Node("call", node.operands[0].name), seen)
    entry = FUNCTIONS.get(calls.r_name_of(node))
    return not (node.calls(*_INVISIBLE) or (entry is not None and entry.invisible))


def of_function(context: Context, definition: Node, seen: tuple[Node, ...] = ()) -> bool | None:
    body = definition.operands[-1]
    returns = [part for part in walk(body, into_functions=False) if part.calls("return")]
    return _agreed(context, [body, *returns], (*seen, definition), [])


def _agreed(
    context: Context, nodes: list[Node], seen: tuple[Node, ...], more: list[bool]
) -> bool | None:
    answers = {*more, *(is_visible(context, node, seen) for node in nodes if not _stops(node))}
    return answers.pop() if len(answers) == 1 else None


def _stops(node: Node) -> bool:
    return node.calls("stop") or (
        node.calls("{") and bool(node.arguments) and _stops(node.operands[-1])
    )
