"""The terms of a model, by Wilkinson and Rogers' (1973) algebra."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from pyimpl.stats.models.formula import Formula
from pyimpl.stats.models.formula_syntax import Node, chain, deparse, names_in
from pyimpl.values.conditions import RError, Unsupported

MAX_TERMS = 100_000
_OPERATORS = frozenset({"+", "-", "*", "/", ":", "^", "%in%"})

# The positions of a term's variables.
Term = frozenset[int]


@dataclass(frozen=True)
class Terms:
    """`formula` has `.` written out. The response, if there is one, is the first variable."""

    formula: Formula
    variables: tuple[Node, ...]
    terms: tuple[Term, ...]
    has_response: bool
    intercept: bool

    @property
    def labels(self) -> list[str]:
        """R's `term.labels`."""
        names = [deparse(variable) for variable in self.variables]
        return [":".join(names[i] for i in sorted(term)) for term in self.terms]

    def calls_of(self, function: str) -> Term:
        """The variables that call a special function, such as `offset`."""
        return _calls_of(function, self.variables)


def _calls_of(function: str, variables: Iterable[Node]) -> Term:
    return Term(i for i, node in enumerate(variables) if node[:2] == ("call", function))


def terms_of(formula: Formula, columns: Sequence[str] | None = None) -> Terms:
    """`columns` are the names that `.` stands for."""
    *response, right = formula.tree.parts
    if "." in names_in(right):
        used = {name for node in response for name in names_in(node)}
        right = _without_dot(right, columns and [name for name in columns if name not in used])
    algebra = _Algebra()
    for node in response:
        algebra.variable(node)
    found = algebra.expand(right, True)
    variables = tuple(algebra.nodes)
    offsets = _calls_of("offset", variables)
    return Terms(
        Formula(formula.tree._replace(parts=(*response, right)), formula.variables, "terms"),
        variables,
        tuple(sorted((term for term in found if not term & offsets), key=len)),
        bool(response),
        algebra.intercept,
    )


def _model_chain(node: Node) -> tuple[Node, list[tuple[str, Node]]]:
    """As `chain`, but an operator that means nothing in a model stays inside its variable."""
    first, steps = chain(node)
    inside = max((i + 1 for i, (sign, _) in enumerate(steps) if sign not in _OPERATORS), default=0)
    for sign, part in steps[:inside]:
        first = Node("binary", sign, (first, part))
    return first, steps[inside:]


def _without_dot(node: Node, columns: Sequence[str] | None, beside: str = "+") -> Node:
    if node[:2] == ("name", "."):
        if columns is None:
            raise RError("'.' in formula and no 'data' argument")
        if not columns:
            return Node("constant", "1")
        total = Node("name", columns[0])
        for name in columns[1:]:
            total = Node("binary", "+", (total, Node("name", name)))
        return total if beside == "+" or len(columns) == 1 else Node("group", "(", (total,))
    if node.kind in ("group", "unary"):
        beside = "+" if node.kind == "group" else node.head
        return node._replace(parts=(_without_dot(node.parts[0], columns, beside),))
    first, steps = _model_chain(node)
    if not steps:
        return node
    node = _without_dot(first, columns, steps[0][0])
    for sign, part in steps:
        node = Node("binary", sign, (node, _without_dot(part, columns, sign)))
    return node


# A dict keeps terms in order and each once.
_Sum = dict[Term, None]


def _crossed(left: _Sum, right: _Sum) -> _Sum:
    if len(left) * len(right) > MAX_TERMS:
        raise Unsupported(f"a formula that expands to more than {MAX_TERMS} terms")
    return dict.fromkeys(a | b for a in left for b in right)


class _Algebra:
    def __init__(self) -> None:
        self.nodes: list[Node] = []
        self.positions: dict[str, int] = {}
        self.intercept = True

    def variable(self, node: Node) -> Term:
        position = self.positions.setdefault(deparse(node), len(self.nodes))
        if position == len(self.nodes):
            self.nodes.append(node)
        return Term({position})

    def expand(self, node: Node, adding: bool) -> _Sum:
        if node.kind == "constant":
            if node.head not in ("0", "1", "TRUE", "FALSE"):
                raise RError("invalid model formula in ExtractVars")
            self.intercept = adding == (node.head in ("1", "TRUE"))
            return {}
        if node.kind == "group" or node[:2] == ("unary", "+"):
            return self.expand(node.parts[0], adding)
        if node[:2] == ("unary", "-"):
            self.expand(node.parts[0], not adding)
            return {}
        first, steps = _model_chain(node)
        if not steps:
            return {self.variable(node): None}
        found = self.expand(first, adding)
        for sign, part in steps:
            if sign == "^":
                found = _power(found, part)
            else:
                found = _combined(sign, found, self.expand(part, adding != (sign == "-")))
        return found


def _power(base: _Sum, exponent: Node) -> _Sum:
    value = exponent.value
    if value is None or value.type == "character" or not 2 <= value.data[0] < 2**31:
        raise RError("invalid power in formula")
    found = base
    for _ in range(min(int(value.data[0]), len(base) + 1) - 1):
        found = _crossed(base, found)
    return found


def _combined(sign: str, left: _Sum, right: _Sum) -> _Sum:
    # In R nothing is crossed with, or nested in, a side that has no terms: `1 * a` is empty.
    if sign == "-" or (not left and sign != "+"):
        return {term: None for term in left if term not in right}
    if sign == ":":
        return _crossed(left, right)
    if sign == "%in%":
        return _crossed(left, {Term().union(*right): None})
    if sign == "/":
        right = _crossed({Term().union(*left): None}, right)
    elif sign == "*":
        right = right | _crossed(left, right)
    left |= right
    return left
