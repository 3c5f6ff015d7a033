"""A parsed script as Python, statement by statement."""

import copy
import functools
from dataclasses import dataclass, replace

from rref.port import introspection as introspection
from rref.port.context import Context, Remark, Surroundings, without_origins
from rref.port.expressions import expression
from rref.port.functions import function, in_place
from rref.port.housekeeping import at_top_level
from rref.port.rewriting import rewritten
from rref.port.scope import Scope, read_before_assigned
from rref.port.statements import PRINT, statement
from rref.port.syntax import Argument, Node, Program

_DEEPEST_SOURCE = 10


@dataclass(frozen=True)
class Statement:
    """One top-level statement of the script. `python` includes the comments above it."""

    node: Node
    source: str
    python: str
    # For each line of `python`, the line of the script that it ports, or 0.
    origins: list[int]
    refusals: list[Remark]
    notes: list[Remark]

    @property
    def is_dropped(self) -> bool:
        return any(
            (note.line, note.column) == (self.node.line, self.node.column) for note in self.notes
        )


@dataclass(frozen=True)
class Translation:
    statements: list[Statement]
    closing_comments: str
    # The Python name of each R name.
    names: dict[str, str]


def translate(program: Program, surroundings: Surroundings) -> Translation:
    # `source` is followed in a pass of its own, which must track `setwd` by itself.
    scout = copy.copy(surroundings)
    nodes = rewritten([_with_sources(node, scout, 0) for node in program.statements])
    context = Context(replace(program, statements=nodes), surroundings)
    context.expression = functools.partial(expression, context)
    context.function = functools.partial(function, context)
    context.in_place = functools.partial(in_place, context)
    statements = []
    for node, source in zip(nodes, program.sources, strict=True):
        context.catch_up(node.line)
        comments, context.lines = context.lines, []
        assigned = set(Scope([node]).assigned)
        early: dict[str, None] = {}
        read_before_assigned(node, set(), early)
        context.pending = set() if node.calls("<-") else assigned
        context.made_first = assigned - early.keys()
        if (kept := at_top_level(context, node)) is not None:
            statement(context, kept, PRINT)
        context.top.defined |= dict.fromkeys(assigned - context.top.defined.keys())
        python, origins = without_origins(comments + context.preamble + context.lines)
        refusals = list(dict.fromkeys(context.refusals))
        statements.append(Statement(node, source, python, origins, refusals, context.notes))
        context.lines, context.preamble, context.refusals, context.notes = [], [], [], []
        context.refused_inside = 0
    context.catch_up(len(program.lines) + 1)
    return Translation(statements, without_origins(context.lines)[0], context.names.python)


def _with_sources(node: Node, surroundings: Surroundings, depth: int) -> Node:
    """`source("file.R")` becomes that file's statements, which print nothing by themselves."""
    if node.calls("setwd") and node.arguments and node.operands[0].kind == "string":
        surroundings.enter_folder(node.operands[0].name)
    if not node.calls("source") or len(node.arguments) != 1 or node.operands[0].kind != "string":
        return node
    program = surroundings.sourced(node.operands[0].name) if depth < _DEEPEST_SOURCE else None
    if program is None:
        return node
    inner = (
        _placed_at(_with_sources(part, surroundings, depth + 1), node)
        for part in program.statements
    )
    block = replace(node, name="{", arguments=tuple(Argument("", part) for part in inner))
    return replace(node, name="invisible", arguments=(Argument("", block),))


def _placed_at(node: Node, place: Node) -> Node:
    arguments = tuple(Argument(name, _placed_at(part, place)) for name, part in node.arguments)
    callee = node.callee and _placed_at(node.callee, place)
    return replace(
        node,
        arguments=arguments,
        callee=callee,
        line=place.line,
        column=place.column + 1,
        last_line=place.line,
    )
