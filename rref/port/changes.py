"""Which of a port's variables a statement has changed, without looking at all of them."""

import ast
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from pyimpl.values.scalars import Scalar
from pyimpl.values.value import Value


class Changes:
    """Code reaches only the variables that it or a function names, and other names for those."""

    def __init__(self, variables: dict[str, Any]) -> None:
        self._variables = variables
        self._in_functions: set[str] = set()
        self._names_by_id: dict[int, set[str]] = defaultdict(set)
        self._before: dict[str, tuple[Any, Any]] = {}

    def before(self, statements: Sequence[ast.stmt]) -> None:
        """Holding each variable's storage also keeps a change from happening in place, unseen."""
        nodes = [node for statement in statements for node in ast.walk(statement)]
        functions = (node for node in nodes if isinstance(node, ast.FunctionDef | ast.Lambda))
        self._in_functions |= _names(part for node in functions for part in ast.walk(node))
        reached = _names(nodes) | self._in_functions
        known = (self._variables[name] for name in reached if name in self._variables)
        reached |= {alias for item in known for alias in self._names_by_id.get(id(item), ())}
        items = {name: self._variables.get(name) for name in sorted(reached)}
        self._before = {
            name: (item, item.copy() if isinstance(item, Value) else None)
            for name, item in items.items()
        }

    def after(self) -> list[str]:
        changed = []
        for name, (item, held) in self._before.items():
            if name in self._variables and not _is_same(item, held, now := self._variables[name]):
                changed.append(name)
                self._names_by_id[id(item)].discard(name)
                if isinstance(now, Value):
                    self._names_by_id[id(now)].add(name)
        self._before = {}
        return changed


def _names(nodes: Iterable[ast.AST]) -> set[str]:
    return {node.id for node in nodes if isinstance(node, ast.Name)}


def _is_same(item: Any, held: Value | None, now: Any) -> bool:
    if held is None or not isinstance(now, Value) or isinstance(now, Scalar):
        return now is item
    return held.data is now.data and (held.attrs is now.attrs or not (held.attrs or now.attrs))
