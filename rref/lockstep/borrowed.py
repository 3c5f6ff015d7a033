"""Which statements of a port stand on values that Python was given by R."""

from collections.abc import Iterable
from pathlib import Path

from pyimpl.language.tree import Node, walk

RANDOM_STREAM = "the random stream"


class Borrowed:
    """Follows R's values through variables, functions and files."""

    def __init__(self) -> None:
        # For each variable or file, the lines whose values R supplied to it.
        self._lines: dict[str | Path, set[int]] = {}
        self._functions: dict[str, Node] = {}

    def sources(self, node: Node, also: Iterable[str | Path]) -> dict[str | Path, set[int]]:
        """What the statement uses of R's, even through the script's own functions."""
        if node.calls("<-") and node.operands[-1].kind == "function":
            self._functions[node.operands[0].name] = node
            return {}
        used: dict[str | Path, None] = dict.fromkeys(also)
        pending = [node]
        while pending:
            for name in _names_read(pending.pop()):
                if name not in used and name in self._functions:
                    pending.append(self._functions[name])
                used[name] = None
        return {name: self._lines[name] for name in used if self._lines.get(name)}

    def assign(self, changed: Iterable[str | Path], lines: set[int]) -> None:
        """With no lines, these are Python's own again."""
        self._lines |= dict.fromkeys(changed, lines)


def _names_read(node: Node) -> list[str]:
    parts = list(walk(node))
    targets = {part.operands[0] for part in parts if part.calls("<-") and part.arguments}
    return [
        part.name
        for part in parts
        if part.kind == "call" or (part.kind == "symbol" and part not in targets)
    ]
