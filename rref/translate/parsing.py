"""From a script to trees. R checks the syntax, and reads numerals with its own rounding."""

import contextlib
import sys
from collections.abc import Iterator

from pyimpl.language.parser import MAX_NESTING, Program, parse_program
from pyimpl.language.tokens import tokens_of
from pyimpl.language.tree import Node
from pyimpl.values import build
from pyimpl.values.conditions import RError, Unsupported
from rref.errors import CannotRun
from rref.session import Session
from rref.translate.script import Script

_CHECK = r"""function(text, numerals) {
  parse(text = c(strsplit(text, "\n", fixed = TRUE)[[1L]], ""), encoding = "UTF-8")
  vapply(numerals, str2lang, 0)
}"""


def parse(session: Session, script: Script) -> Program:
    try:
        tokens = tokens_of(script.text)
        numerals = list({token.text.rstrip("Li") for token in tokens if token.kind == "number"})
        checked = session.call(_CHECK, script.text, build.character(numerals))
        if checked.error is not None:
            raise RError(checked.error)
        numbers = dict(zip(numerals, checked.value.data.tolist(), strict=True))
        with deep_recursion():
            program = parse_program(script.text, numbers.__getitem__)
    except RError as error:
        place = str(error).replace("<text>", str(script.path), 1)
        raise CannotRun(f"R cannot parse {place}") from None
    except Unsupported as refusal:
        raise CannotRun(f"{script.path} has {refusal}") from None
    for statement in program.statements:
        if _depth(statement) > MAX_NESTING:
            where = f"{script.path}:{statement.line}"
            raise CannotRun(f"{where}: the code is nested more than {MAX_NESTING} deep")
    return program


def _depth(node: Node) -> int:
    level, depth = [node], 0
    while level := [part for each in level for part in (*each.operands, each.callee) if part]:
        depth += 1
    return depth


@contextlib.contextmanager
def deep_recursion() -> Iterator[None]:
    """Each level of the script's nesting takes several of Python's frames."""
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(max(limit, 60 * MAX_NESTING))
    try:
        yield
    finally:
        sys.setrecursionlimit(limit)
