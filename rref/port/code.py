"""Python expressions, with what is known of their values."""

import enum
import itertools
import math
import operator
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from pyimpl.values.arithmetic import ARITHMETIC, COMPARISON

_MOST_VALUES = 16


class Level(enum.IntEnum):
    """Python's precedence, loosest first."""

    LAMBDA = enum.auto()
    CONDITIONAL = enum.auto()
    OR = enum.auto()
    AND = enum.auto()
    NOT = enum.auto()
    COMPARISON = enum.auto()
    BIT_OR = enum.auto()
    BIT_AND = enum.auto()
    SUM = enum.auto()
    PRODUCT = enum.auto()
    UNARY = enum.auto()
    POWER = enum.auto()
    ATOM = enum.auto()


@dataclass(frozen=True)
class Code:
    """An expression that gives an R value or a function, or else one of the `scalars`.

    `sources` are the variables whose very object it may give, so that a change shows in both.
    """

    text: str
    level: Level = Level.ATOM
    scalars: tuple[Any, ...] = ()
    sources: frozenset[str] = frozenset()

    def at(self, level: int) -> str:
        return self.text if self.level >= level else f"({self.text})"

    def as_value(self) -> "Code":
        return Code(f"r.c({self.text})") if self.scalars else self


def literal(item: bool | float | complex | str) -> Code:
    return Code(repr(item), scalars=(item,))


# R's operator: Python's spelling, precedence and function.
OPERATORS: dict[str, tuple[str, Level, Callable[[Any, Any], Any] | None]] = {
    "+": ("+", Level.SUM, operator.add),
    "-": ("-", Level.SUM, operator.sub),
    "*": ("*", Level.PRODUCT, operator.mul),
    "/": ("/", Level.PRODUCT, operator.truediv),
    "%%": ("%", Level.PRODUCT, operator.mod),
    "%/%": ("//", Level.PRODUCT, operator.floordiv),
    "%*%": ("@", Level.PRODUCT, None),
    "^": ("**", Level.POWER, operator.pow),
    "&": ("&", Level.BIT_AND, None),
    "|": ("|", Level.BIT_OR, None),
    "==": ("==", Level.COMPARISON, operator.eq),
    "!=": ("!=", Level.COMPARISON, operator.ne),
    "<": ("<", Level.COMPARISON, operator.lt),
    "<=": ("<=", Level.COMPARISON, operator.le),
    ">": (">", Level.COMPARISON, operator.gt),
    ">=": (">=", Level.COMPARISON, operator.ge),
}


def _as_in_r(symbol: str, pairs: list[tuple[Any, Any]]) -> tuple[Any, ...]:
    """Python's results for these scalars if they are all R's, and else none."""
    in_python, results = OPERATORS[symbol][2], []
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


def binary(symbol: str, left: Code, right: Code) -> Code:
    """Python's own arithmetic serves only where it is known to give R's result: not for `1/0`."""
    spelling, level, _ = OPERATORS[symbol]
    scalars = _as_in_r(symbol, list(itertools.product(left.scalars, right.scalars)))
    if not scalars and (right.scalars or any(isinstance(item, str) for item in left.scalars)):
        left = left.as_value()
    if level is Level.POWER:
        return Code(f"{left.at(Level.ATOM)} ** {right.at(Level.UNARY)}", level, scalars)
    first = left.at(level + (level is Level.COMPARISON))
    return Code(f"{first} {spelling} {right.at(level + 1)}", level, scalars)


def unary(symbol: str, operand: Code) -> Code:
    sign = -1 if symbol == "-" else 1
    scalars = () if symbol == "!" else _as_in_r("*", [(sign, item) for item in operand.scalars])
    inner = operand if scalars else operand.as_value()
    return Code(symbol.replace("!", "~") + inner.at(Level.UNARY), Level.UNARY, scalars)
