"""What a script or a function does with its variables."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from rref.port.syntax import Node, root_of, walk


def literal_value(node: Node | None) -> Any:
    """The Python scalar that stands for this literal, or None."""
    if node is None:
        return None
    if node.kind == "double" and node.number < float("inf"):
        as_whole = node.name.isdigit() or node.name.lower().startswith("0x")
        return int(node.number) if as_whole and node.number < 2**53 else node.number
    if node.kind == "string":
        return node.name
    if node.calls("-") and len(node.arguments) == 1 and node.operands[0].kind == "double":
        return -number if (number := literal_value(node.operands[0])) else None
    return {"TRUE": True, "FALSE": False}.get(node.name) if node.kind == "constant" else None


class Scope:
    """The top level, or one function."""

    def __init__(
        self, body: Sequence[Node], parent: "Scope | None" = None, formals: Sequence[str] = ()
    ) -> None:
        self.parent = parent
        self.body = body
        self.formals = list(formals)
        self.defaults: dict[str, Node] = {}
        # How many of the tables of `with` and its kin lie outside, where locals hide their columns.
        self.tables_outside = 0
        # Whether the code at hand stands in a `def` that shares this scope's variables.
        self.is_shared = False
        # For each variable, what is assigned to it; None where that is not an expression.
        self.assigned: dict[str, list[Node | None]] = defaultdict(
            list, {name: [None] for name in formals}
        )
        self.outer_assigned: dict[str, None] = {}
        self.changed_in_place: set[str] = set()
        # At the top level, the variables that the statements so far have assigned.
        self.defined: dict[str, Node | None] = {}
        # Locals that start as a copy of an outer variable, and so need another Python name.
        self.renamed: dict[str, str] = {}
        for statement in body:
            for node in walk(statement, into_functions=False):
                self._note(node)
        inner = [node for statement in body for node in walk(statement) if node.calls("<<-")]
        self.assigned_by_inner = {root_of(node.operands[0]).name for node in inner}
        self.changed_in_place |= self.assigned_by_inner

    def _note(self, node: Node) -> None:
        if node.calls("for"):
            self.assigned[node.operands[0].name].append(None)
        elif node.calls("<-", "<<-") and len(node.arguments) == 2:
            target, value = node.operands
            name = root_of(target).name
            if not target.is_name:
                self.changed_in_place.add(name)
            if node.name == "<<-" and self.parent is not None:
                self.outer_assigned[name] = None
            else:
                self.assigned[name].append(value if target.is_name else None)

    def scalars(self, name: str) -> tuple[Any, ...]:
        """The values of a variable that only ever holds literals, and so stays a Python scalar."""
        values = [literal_value(node) for node in self.assigned.get(name, [None])]
        if any(value is None for value in values) or name in self.assigned_by_inner:
            return ()
        return tuple(values)

    def owner(self, name: str) -> "Scope | None":
        """The scope whose variable this name is, here."""
        if self.parent is None:
            return self if name in self.assigned or name in self.assigned_by_inner else None
        return self if name in self.assigned else self.parent.owner(name)


def read_before_assigned(node: Node, assigned: set[str], found: dict[str, None]) -> None:
    """Add to `found` the names that may be read while not yet in `assigned`, which grows."""
    if node.kind == "symbol" and node.name not in assigned:
        found[node.name] = None
    elif node.calls("<-") and len(node.arguments) == 2:
        target, value = node.operands
        for part in (value,) if target.is_name else (value, target):
            read_before_assigned(part, assigned, found)
        assigned.add(root_of(target).name)
    elif node.calls("if", "for", "while"):
        is_loop = node.calls("for")
        test, *branches = node.operands[is_loop:]
        read_before_assigned(test, assigned, found)
        outcomes = [assigned | ({node.operands[0].name} if is_loop else set()) for _ in branches]
        for branch, outcome in zip(branches, outcomes, strict=True):
            read_before_assigned(branch, outcome, found)
        if len(outcomes) == 2:
            assigned |= outcomes[0] & outcomes[1]
    elif node.kind == "call":
        for part in (*([node.callee] if node.callee else []), *node.operands):
            read_before_assigned(part, assigned, found)


def code_asked_for(node: Node) -> str:
    """The `x` of `deparse(substitute(x))`, or ""."""
    for name in ("deparse", "substitute"):
        if not node.calls(name) or len(node.arguments) != 1:
            return ""
        node = node.operands[0]
    return node.name if node.kind == "symbol" else ""


def quoted_formals(definition: Node) -> list[str]:
    """The arguments whose code a function asks for."""
    asked = set(map(code_asked_for, walk(definition.operands[-1], into_functions=False)))
    return [name for name, _ in definition.arguments[:-1] if name in asked]
