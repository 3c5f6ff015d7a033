"""Keeping a table of numbers in the rows that its author gave it.

A formatter would put each number on a line of its own, so it only sees a stand-in for them.
"""

import ast
import itertools
import re
from collections.abc import Callable

_WIDTH = 88
_STAND_IN = re.compile(r"^( *)_rows_(\d+)_+,?$", re.M)
_SHORTEST = 60


def is_literal(tree: ast.expr) -> bool:
    if isinstance(tree, ast.UnaryOp):
        return is_literal(tree.operand)
    is_constant = isinstance(tree, ast.Attribute) and tree.attr.startswith(("NA", "NaN", "Inf"))
    return isinstance(tree, ast.Constant) or is_constant


def with_rows_kept(source: str, format_source: Callable[[str], str]) -> str:
    """Format the source. A call on literals alone keeps its line breaks, with long lines filled."""
    text = source.encode()
    tables: list[list[list[str]]] = []
    starts = [0, *itertools.accumulate(len(line) + 1 for line in text.split(b"\n"))]

    def span(tree: ast.expr) -> slice:
        return slice(
            starts[tree.lineno - 1] + tree.col_offset,
            starts[(tree.end_lineno or 0) - 1] + (tree.end_col_offset or 0),
        )

    calls = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call)]
    pieces, end = [], len(text)
    for call in sorted(filter(_is_a_table, calls), key=lambda call: -span(call.args[0]).start):
        first, last = span(call.args[0]), span(call.args[-1])
        rows = [
            [text[span(x)].decode() for x in row]
            for _, row in itertools.groupby(call.args, lambda x: x.lineno)
        ]
        if len(rows) > 1 or last.stop - first.start > _SHORTEST:
            pieces += [text[last.stop : end], f"_rows_{len(tables)}_".ljust(_WIDTH, "_").encode()]
            tables.append(rows)
            end = first.start
    formatted = format_source(b"".join([text[:end], *pieces[::-1]]).decode())
    if not tables:
        return formatted
    return _STAND_IN.sub(
        lambda found: _filled(tables[int(found[2])], found[1]), _with_marks(formatted)
    )


def _is_a_table(call: ast.Call) -> bool:
    return len(call.args) > 3 and not call.keywords and all(map(is_literal, call.args))


def _with_marks(formatted: str) -> str:
    """Tell a later formatter to leave the statements that hold tables."""
    lines = formatted.split("\n")
    simple = (
        node
        for node in ast.walk(ast.parse(formatted))
        if isinstance(node, ast.Assign | ast.Expr | ast.Return)
    )
    for statement in simple:
        last = (statement.end_lineno or 0) - 1
        if any(_STAND_IN.match(line) for line in lines[statement.lineno - 1 : last]):
            at = statement.end_col_offset
            encoded = lines[last].encode()
            lines[last] = (encoded[:at] + b"  # fmt: skip" + encoded[at:]).decode()
    return "\n".join(lines)


def _filled(rows: list[list[str]], indent: str) -> str:
    lines = []
    for row in rows:
        line = ""
        for item in row:
            if line and len(indent + line + item) + 1 > _WIDTH:
                lines.append(line)
                line = ""
            line += f"{item}, "
        lines.append(line)
    return "\n".join(indent + line.rstrip() for line in lines)
