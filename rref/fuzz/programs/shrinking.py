"""Making a program as small as it can be while it still shows a difference."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from pyimpl.language.deparse import deparse
from pyimpl.language.parser import parse_program
from pyimpl.language.tree import Node, call, constant
from pyimpl.values import build
from rref.fuzz.programs.grammar import HELPERS

_ONE = constant(build.double(1))
# Leaving anything out of these could make a loop that never ends.
_ENDLESS = ("while", "repeat")
_HELPERS = {
    node.operands[0].word for code in HELPERS.values() for node in parse_program(code).statements
}


def _smaller(node: Node) -> Iterator[Node]:
    """Code with one thing less: an argument, or a call around one of its parts."""
    is_helper = node.calls("<-") and node.operands[0].word in _HELPERS
    if node.kind not in ("call", "function") or node.calls(*_ENDLESS) or is_helper:
        return
    if node.calls("{") or (
        node.kind == "call"
        and node.name[:1].isalpha()
        and not node.calls("if", "for", "tryCatch", "cat")
    ):
        for at in reversed(range(len(node.arguments))):
            yield replace(node, arguments=node.arguments[:at] + node.arguments[at + 1 :])
    for at, part in enumerate(node.operands):
        is_fixed = at == 0 and node.calls("<-", "<<-", "for")
        simpler = (
            []
            if is_fixed or part.kind != "call"
            else [*(p for p in part.operands if p.kind != "empty"), _ONE]
        )
        for each in (*simpler, *_smaller(part)):
            yield node.with_operands([*node.operands[:at], each, *node.operands[at + 1 :]])


def _text(block: Node) -> str:
    return "\n".join(map(deparse, block.operands))


def shrunk(code: str, still_differs: Callable[[str], bool]) -> str:
    block, tried = call("{", *parse_program(code).statements), 0
    while True:
        candidates = list(_smaller(block))
        # Going on from where the last success was saves trying the same failures first.
        for step in range(len(candidates)):
            at = (tried + step) % len(candidates)
            if still_differs(_text(candidates[at])):
                block, tried = candidates[at], at
                break
        else:
            return _text(block)
