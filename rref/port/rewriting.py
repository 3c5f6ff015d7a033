"""R idioms said again in simpler R, before anything is translated."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from pyimpl.runtime.registry import FUNCTIONS
from rref.port.syntax import Argument, Node, walk

# A call that only the porter makes: which of these classes has the method for this value.
METHOD_FOR = "<method for>"
_READERS = ("read.table", "read.csv", "read.csv2", "read.delim", "read.delim2", "scan")
_IMPLICIT_CLASSES = ("default", "matrix", "data.frame", "numeric", "character", "factor", "list")
_GENERICS = ("summary", "plot", "predict", "format", "toString", "biplot", "coef", "fitted")


def defined_functions(statements: Sequence[Node]) -> list[str]:
    return [
        node.operands[0].name
        for node in statements
        if node.calls("<-") and node.operands[0].is_name and node.operands[1].kind == "function"
    ]


def rewritten(statements: Sequence[Node]) -> list[Node]:
    rewriter = _Rewriter(statements)
    result = []
    for node in statements:
        result.append(rewriter.rewrite(node, None))
        rewriter.so_far.update(defined_functions([node]))
    return result


def _call(place: Node, name: str, *arguments: Argument) -> Node:
    return replace(place, kind="call", name=name, arguments=arguments, callee=None, package="")


def _is_plain_read(node: Node) -> bool:
    return all(part.kind != "call" or part.calls("$", "[[") for part in walk(node))


class _Rewriter:
    def __init__(self, statements: Sequence[Node]) -> None:
        nodes = [node for statement in statements for node in walk(statement)]
        self.own = defined_functions(nodes)
        self.so_far: set[str] = set()
        classes = {*(node.name for node in nodes if node.kind == "string"), *_IMPLICIT_CLASSES}
        self.methods: dict[str, list[str]] = defaultdict(list)
        for name in dict.fromkeys(defined_functions(statements)):
            for at in (i for i, letter in enumerate(name) if letter == "."):
                if name[at + 1 :] in classes:
                    self.methods[name[:at]].append(name[at + 1 :])

    def rewrite(self, node: Node, function: Node | None) -> Node:
        if node.kind not in ("call", "function"):
            return node
        inner = node if node.kind == "function" else function
        node = replace(
            node,
            arguments=tuple(Argument(n, self.rewrite(part, inner)) for n, part in node.arguments),
            callee=node.callee and self.rewrite(node.callee, inner),
        )
        if node.kind == "function" or node.name in self.own or not node.arguments:
            return node
        if node.calls("UseMethod") and function is not None:
            return self._use_method(node, function)
        if node.calls(*_GENERICS) and node.name in FUNCTIONS and _is_plain_read(node.operands[0]):
            classes = [
                name
                for name in self.methods[node.name]
                if function is not None or f"{node.name}.{name}" in self.so_far
            ]
            return _dispatched(node, classes, node) if classes else node
        return _simplified(node)

    def _use_method(self, node: Node, function: Node) -> Node:
        formals, generic = function.arguments[:-1], node.operands[0].name
        classes = self.methods[generic]
        has_defaults = any(default.kind != "empty" for _, default in formals)
        if len(node.arguments) > 1 or not formals or has_defaults or not classes:
            return node
        passed = (Argument("", Node("symbol", name, line=node.line)) for name, _ in formals)
        message = Node("string", f"no applicable method for '{generic}'")
        failure = _call(node, "stop", Argument("", message))
        return _call(
            node,
            "return",
            Argument("", _dispatched(_call(node, generic, *passed), classes, failure)),
        )


def _dispatched(node: Node, classes: list[str], otherwise: Node) -> Node:
    """A call of a generic as a `switch` over the script's own methods."""
    methods = {name: replace(node, name=f"{node.name}.{name}", package="") for name in classes}
    otherwise = methods.pop("default", otherwise)
    if not methods:
        return otherwise
    names = (Argument("", Node("string", name)) for name in methods)
    subject = _call(node, METHOD_FOR, Argument("", node.operands[0]), *names)
    cases = (Argument(name, method) for name, method in methods.items())
    return _call(node, "switch", Argument("", subject), *cases, Argument("", otherwise))


def _simplified(node: Node) -> Node:
    tag, first = node.arguments[0]
    alone = len(node.arguments) == 1
    if node.calls("stopifnot") and alone and tag == "exprs" and first.calls("{"):
        return replace(node, arguments=first.arguments)
    if node.calls("local") and alone:
        body = replace(node, kind="function", name="", arguments=(Argument("", first),))
        return replace(node, name="", arguments=(), callee=body)
    is_named = tag in ("", "x") and first.kind == "string" and bool(first.name)
    if node.calls("get") and alone and is_named:
        return replace(first, kind="symbol")
    if (
        node.calls("assign")
        and is_named
        and [n for n, _ in node.arguments[1:]] in ([""], ["value"])
    ):
        target = replace(first, kind="symbol")
        return _call(node, "<-", Argument("", target), Argument("", node.operands[1]))
    if node.calls("cbind.data.frame") and not node.argument("check.names"):
        as_given = Argument("check.names", Node("constant", "FALSE", line=node.line))
        return _call(node, "data.frame", *node.arguments, as_given)
    if node.calls("as.data.frame.matrix") and alone:
        plain = _call(node, "unclass", Argument("", first))
        return _call(node, "as.data.frame", Argument("", plain))
    if node.calls("force") and alone:
        return _call(node, "(", Argument("", first))
    reads_text = tag in ("", "file") and first.calls("textConnection") and len(first.arguments) == 1
    if node.calls(*_READERS) and reads_text and all(name for name, _ in node.arguments[1:]):
        return replace(node, arguments=(Argument("text", first.operands[0]), *node.arguments[1:]))
    return node
