"""Building Python's trees, with what is known of an expression's value."""

import ast
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from pyimpl.values.names import is_keyword_name
from rref.translate.ir import Variable
from rref.translate.spellings import COMBINE


@dataclass(frozen=True)
class Code:
    """An expression that gives an R value or a function, or else one of the Python `scalars`.

    `sources` are the variables whose very object it may give, so that a change shows in both. With
    `is_shared`, that may be one of pyimpl's constants.
    """

    tree: ast.expr
    scalars: tuple[Any, ...] = ()
    sources: frozenset[Variable] = frozenset()
    is_shared: bool = False

    def as_value(self) -> "Code":
        return Code(r_call(COMBINE.python_name, self.tree)) if self.scalars else self

    def copied(self) -> "Code":
        return Code(ast.Call(attribute(self.tree, "copy"), [], []))


class Verbatim(ast.Name):
    """Text that `ast.unparse` writes as it is: a comment, or a numeral as R's code spells it."""


# `ast.unparse` finds its method by the name of a node's class.
Verbatim.__name__ = "Name"


def name(identifier: str) -> ast.Name:
    return ast.Name(identifier)


def attribute(owner: ast.expr, identifier: str) -> ast.Attribute:
    return ast.Attribute(owner, identifier)


def r_name(identifier: str) -> ast.Attribute:
    return attribute(name("r"), identifier)


def tree_of(item: ast.expr | str) -> ast.expr:
    return ast.Constant(item) if isinstance(item, str) else item


def r_call(function: str, /, *args: ast.expr | str, **keywords: ast.expr | str) -> ast.Call:
    return call(r_name(function), args, keywords.items())


def call(
    function: ast.expr,
    args: Iterable[ast.expr | str],
    keywords: Iterable[tuple[str, ast.expr | str]] = (),
) -> ast.Call:
    return ast.Call(
        function, list(map(tree_of, args)), [keyword(k, tree_of(x)) for k, x in keywords]
    )


def keyword(identifier: str, value: ast.expr) -> ast.keyword:
    if is_keyword_name(identifier):
        return ast.keyword(identifier, value)
    return ast.keyword(None, ast.Dict([ast.Constant(identifier)], [value]))


def signature(
    before: Sequence[tuple[str, ast.expr | None]] = (),
    rest: str = "",
    after: Sequence[tuple[str, ast.expr | None]] = (),
) -> ast.arguments:
    return ast.arguments(
        posonlyargs=[],
        args=[ast.arg(identifier) for identifier, _ in before],
        vararg=ast.arg(rest) if rest else None,
        kwonlyargs=[ast.arg(identifier) for identifier, _ in after],
        kw_defaults=[default for _, default in after],
        kwarg=None,
        defaults=[default for _, default in before if default is not None],
    )


def function_of_nothing(body: ast.expr) -> ast.Lambda:
    return ast.Lambda(signature(), body)


def definition(
    identifier: str,
    parameters: ast.arguments,
    body: list[ast.stmt],
    decorators: Sequence[ast.expr] = (),
) -> ast.stmt:
    fields: dict[str, Any] = {"returns": None, "type_params": [], "lineno": 0}
    return ast.FunctionDef(identifier, parameters, body, list(decorators), **fields)


def assignment(target: ast.expr, value: ast.expr) -> ast.stmt:
    return ast.Assign([target], value, lineno=0)


def comment(text: str) -> ast.stmt:
    """A line that is no statement. Empty text makes a blank line."""
    return ast.Expr(Verbatim("".join(c if c.isprintable() else " " for c in text).rstrip()))


def is_comment(statement: ast.AST) -> bool:
    if not isinstance(statement, ast.Expr) or not isinstance(statement.value, Verbatim):
        return False
    return statement.value.id[:1] in ("", "#")
