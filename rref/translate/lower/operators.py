"""R's operators as Python's, which `Value` gives R's meaning."""

import ast
import itertools
import math
import operator
from collections.abc import Callable
from typing import Any

import numpy as np

from pyimpl.values.arithmetic import ARITHMETIC, COMPARISON
from rref.translate.lower.python import Code

_MOST_VALUES = 16

# Python's operator, and its function where that may serve for two Python numbers.
BINARY: dict[str, tuple[ast.operator | ast.cmpop, Callable[[Any, Any], Any] | None]] = {
    "+": (ast.Add(), operator.add),
    "-": (ast.Sub(), operator.sub),
    "*": (ast.Mult(), operator.mul),
    "/": (ast.Div(), operator.truediv),
    "%%": (ast.Mod(), operator.mod),
    "%/%": (ast.FloorDiv(), operator.floordiv),
    "%*%": (ast.MatMult(), None),
    "^": (ast.Pow(), operator.pow),
    "&": (ast.BitAnd(), None),
    "|": (ast.BitOr(), None),
    "==": (ast.Eq(), operator.eq),
    "!=": (ast.NotEq(), operator.ne),
    "<": (ast.Lt(), operator.lt),
    "<=": (ast.LtE(), operator.le),
    ">": (ast.Gt(), operator.gt),
    ">=": (ast.GtE(), operator.ge),
}
UNARY: dict[str, ast.unaryop] = {"-": ast.USub(), "+": ast.UAdd(), "!": ast.Invert()}


def _as_in_r(symbol: str, pairs: list[tuple[Any, Any]]) -> tuple[Any, ...]:
    """Python's results for these scalars if they are all R's, and else none."""
    in_python, results = BINARY[symbol][1], []
    if in_python is None or len(pairs) > _MOST_VALUES:
        return ()
    for a, b in pairs:
        if not {type(a), type(b)} <= {int, float} or (symbol == "%%" and abs(a) > 1e15 * abs(b)):
            return ()
        with np.errstate(all="ignore"):
            in_r = (ARITHMETIC | COMPARISON)[symbol](
                np.array([a], float), np.array([b], float)
            ).item()
        if not abs(in_r) < 2**53 or (b == 0 and symbol in ("/", "%%", "%/%")):
            return ()
        result = in_python(a, b)
        if result != in_r or math.copysign(1, result) != math.copysign(1, in_r):
            return ()
        results.append(result)
    return tuple(results)


def binary(symbol: str, left: Code, right: Code, has_methods: bool) -> Code:
    """Python's own arithmetic serves only where it is known to give R's result: not for `1/0`."""
    sign = BINARY[symbol][0]
    scalars = _as_in_r(symbol, list(itertools.product(left.scalars, right.scalars)))
    # Python would turn a comparison round, or take a string's own operator.
    must_lead = has_methods or any(isinstance(item, str) for item in left.scalars)
    if not scalars and (right.scalars or must_lead):
        left = left.as_value()
    if not isinstance(sign, ast.cmpop):
        return Code(ast.BinOp(left.tree, sign, right.tree), scalars)
    # Linters take a comparison with a literal for a slip, unless the literal is an R value.
    left, right = (
        side.as_value() if isinstance(getattr(side.tree, "value", None), bool) else side
        for side in (left, right)
    )
    return Code(ast.Compare(left.tree, [sign], [right.tree]), scalars)


def unary(symbol: str, operand: Code) -> Code:
    sign = -1 if symbol == "-" else 1
    scalars = () if symbol == "!" else _as_in_r("*", [(sign, item) for item in operand.scalars])
    return Code(
        ast.UnaryOp(UNARY[symbol], (operand if scalars else operand.as_value()).tree), scalars
    )
