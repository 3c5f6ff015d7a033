"""Which of a port's variables a statement has changed, without looking at all of them."""

import ast
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from pyimpl.values.scalars import Scalar
from pyimpl.values.value import Opaque, Value
from rref.lockstep.variables import PortVariables


class Changes:
    """Code reaches only the variables that it or a function names, and other names for those."""

    def __init__(self, variables: PortVariables) -> None:
        self._variables = variables
        self._in_functions: set[str] = set()
        self._names_by_id: dict[int, set[str]] = defaultdict(set)
        # Whether the code at hand may reach any variable, through the global environment.
        self._is_open = False
        self._before: dict[str, tuple[Any, Any]] = {}

    def before(self, statements: Sequence[ast.stmt]) -> None:
        """Holding each variable's storage also keeps a change from happening in place, unseen."""
        nodes = [node for statement in statements for node in ast.walk(statement)]
        functions = (node for node in nodes if isinstance(node, ast.FunctionDef | ast.Lambda))
        self._in_functions |= _names(part for node in functions for part in ast.walk(node))
        named, r_names = _names(nodes) | self._in_functions, self._variables.r_names
        self._is_open = "script" in named
        reached = set(self._variables) if self._is_open else set()
        reached |= {r_names[name] for name in named if name in r_names}
        known = (self._variables[name] for name in reached if name in self._variables)
        reached |= {alias for item in known for alias in self._names_by_id.get(id(item), ())}
        items = {name: self._variables.get(name) for name in sorted(reached)}
        self._before = {
            name: (item, item.copy() if isinstance(item, Value) else None)
            for name, item in items.items()
        }

    def after(self) -> list[str]:
        changed = (
            [name for name in self._variables if name not in self._before] if self._is_open else []
        )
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
    if isinstance(held, Opaque) and isinstance(now, Opaque):
        return held.text == now.text and held.classes == now.classes
    return held.data is now.data and (held.attrs is now.attrs or not (held.attrs or now.attrs))
