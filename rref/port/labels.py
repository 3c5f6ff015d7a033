"""The labels that R takes from the code of an argument, which Python cannot see."""

from collections.abc import Mapping, Sequence

from pyimpl.runtime.registry import Entry
from rref.port.syntax import Node, deparse

# For each function, the keyword that takes the label, and the argument whose code it is.
_FROM_CODE: dict[str, dict[str, str]] = {
    "screeplot": {"main": "x"},
    "hist": {"xname": "x"},
    "matplot": {"xname": "x", "yname": "y"},
    "symbols": {"xlab": "x", "ylab": "y"},
    "qqplot": {"xlab": "x", "ylab": "y"},
    "as.data.frame": {"nm": "x"},
}
# What these give is never a bare vector, so it brings its own names.
_TABLES = (
    "matrix",
    "cbind",
    "rbind",
    "data.frame",
    "as.matrix",
    "as.data.frame",
    "t",
    "scale",
    "%*%",
)


def spelled_arguments(entry: Entry, positional: Sequence[tuple[str, Node]]) -> list[str]:
    """For each positional argument the name that R would give it, or ""."""
    if entry.r_name in ("cbind", "rbind", "table"):
        return [
            node.name if not name and node.kind == "symbol" else "" for name, node in positional
        ]
    if entry.r_name == "data.frame":
        return [
            "" if name or node.calls(*_TABLES) else _column_name(node) for name, node in positional
        ]
    return []


def _column_name(node: Node) -> str:
    node = node.operands[0] if node.calls("I") and node.arguments else node
    return node.name if node.kind == "symbol" else deparse(node)


def label_keywords(entry: Entry, arguments: Mapping[str, object]) -> dict[str, str]:
    """Keywords to add to a call with these arguments, by Python's parameter names."""
    nodes = {name: node for name, node in arguments.items() if isinstance(node, Node)}
    wanted = _FROM_CODE.get(entry.r_name, {})
    if entry.r_name == "plot" and "x" in nodes and not nodes["x"].calls("~"):
        wanted = {"xlab": "x", "ylab": "y"} if "y" in nodes else {"name": "x"}
        if {"xlab", "ylab"} <= nodes.keys():
            wanted = {}
    if entry.r_name == "image" and "z" in nodes:
        wanted = {"xlab": "x", "ylab": "y"}
    return {
        keyword: deparse(nodes[source])
        for keyword, source in wanted.items()
        if keyword not in nodes
        and source in nodes
        and not nodes[source].calls(*_TABLES * (keyword == "nm"))
    }
