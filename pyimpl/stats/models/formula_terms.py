"""The terms of a model, by Wilkinson and Rogers' (1973) algebra."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from pyimpl.language.code import Language
from pyimpl.language.deparse import chain, deparse, is_prefix
from pyimpl.language.parser import parse
from pyimpl.language.tree import Node, call, constant, symbol, symbols_in
from pyimpl.stats.models.formula import make_formula
from pyimpl.values import build
from pyimpl.values.conditions import RError, Unsupported

MAX_TERMS = 100_000
_OPERATORS = frozenset({"+", "-", "*", "/", ":", "^", "%in%"})

# The positions of a term's variables.
Term = frozenset[int]


@dataclass(frozen=True)
class Terms:
    """`formula` has `.` written out. The response, if there is one, is the first variable."""

    formula: Language
    variables: tuple[Node, ...]
    terms: tuple[Term, ...]
    has_response: bool
    intercept: bool
    # By a variable's text, the code that gives it for new data: R's `predvars`.
    for_new_data: Mapping[str, Node] = field(default_factory=dict)

    @property
    def labels(self) -> list[str]:
        """R's `term.labels`."""
        names = list(map(term_label, self.variables))
        return [":".join(names[i] for i in sorted(term)) for term in self.terms]

    def calls_of(self, function: str) -> Term:
        """The variables that call a special function, such as `offset`."""
        return _calls_of(function, self.variables)


def term_label(variable: Node) -> str:
    return deparse(variable, mark_integers=False)


def _calls_of(function: str, variables: Iterable[Node]) -> Term:
    return Term(i for i, node in enumerate(variables) if node.calls(function))


def terms_of(formula: Language, columns: Sequence[str] | None = None) -> Terms:
    """`columns` are the names that `.` stands for."""
    *response, right = formula.tree.operands
    if "." in symbols_in(right):
        used = {name for node in response for name in symbols_in(node)}
        right = _without_dot(right, columns and [name for name in columns if name not in used])
    algebra = _Algebra()
    for node in response:
        algebra.variable(node)
    found = algebra.expand(right, True)
    variables = tuple(algebra.nodes)
    offsets = _calls_of("offset", variables)
    return Terms(
        make_formula(formula.tree.with_operands([*response, right]), formula.env, "terms"),
        variables,
        tuple(sorted((term for term in found if not term & offsets), key=len)),
        bool(response),
        algebra.intercept,
    )


def has_margin(margin: Term, earlier: Sequence[Term]) -> bool:
    """Whether what is left of a term without one variable is part of an earlier term."""
    return not margin or any(margin <= term for term in earlier)


def simplified(model: Terms) -> Node:
    """The formula as a plain sum of its terms."""
    labels = [f"({label})" if "|" in label else label for label in model.labels]
    labels += [term_label(model.variables[i]) for i in sorted(model.calls_of("offset"))]
    right = parse((" + ".join(labels) or "1") + ("" if model.intercept else " - 1"))
    return model.formula.tree.with_operands([*model.formula.tree.operands[:-1], right])


def _model_chain(node: Node) -> tuple[Node, list[tuple[str, Node]]]:
    """As `chain`, but an operator that means nothing in a model stays inside its variable."""
    first, steps = chain(node)
    inside = max((i + 1 for i, (sign, _) in enumerate(steps) if sign not in _OPERATORS), default=0)
    for sign, part in steps[:inside]:
        first = call(sign, first, part)
    return first, steps[inside:]


def _without_dot(node: Node, columns: Sequence[str] | None, beside: str = "+") -> Node:
    if node.kind == "symbol" and node.name == ".":
        if columns is None:
            raise RError("'.' in formula and no 'data' argument")
        if not columns:
            return constant(build.double(1))
        total = symbol(columns[0])
        for name in columns[1:]:
            total = call("+", total, symbol(name))
        return total if beside == "+" or len(columns) == 1 else call("(", total)
    if node.calls("(") or is_prefix(node):
        beside = "+" if node.calls("(") else node.name
        return node.with_operands([_without_dot(node.operands[0], columns, beside)])
    first, steps = _model_chain(node)
    if not steps:
        return node
    node = _without_dot(first, columns, steps[0][0])
    for sign, part in steps:
        node = call(sign, node, _without_dot(part, columns, sign))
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
            if (spelled := deparse(node, mark_integers=False)) not in ("0", "1", "TRUE", "FALSE"):
                raise RError("invalid model formula in ExtractVars")
            self.intercept = adding == (spelled in ("1", "TRUE"))
            return {}
        if node.calls("(") or (node.calls("+") and is_prefix(node)):
            return self.expand(node.operands[0], adding)
        if node.calls("-") and is_prefix(node):
            self.expand(node.operands[0], not adding)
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
