"""A translation as a formatted Python file."""

import ast
import functools
import re
import subprocess
import sys
from dataclasses import dataclass

from pyimpl.runtime.registry import draws
from rref.errors import CannotRun
from rref.port.calls import r_name_of
from rref.port.syntax import walk
from rref.port.translate import Translation


@dataclass(frozen=True)
class Port:
    """`parts` holds, for each statement of the script, the statements of `text` that port it."""

    text: str
    parts: list[list[ast.stmt]]
    # The line of the script that each node of `parts` comes from, or 0.
    origins: dict[ast.AST, int]

    @functools.cached_property
    def lines(self) -> list[str]:
        return self.text.split("\n")


def emit(translation: Translation, script_name: str) -> Port:
    title = re.sub(r"[^\w. -]", "_", script_name)
    opening = [f'"""Ported from {title}."""', "", "from pyimpl import r", ""]
    nodes = (node for statement in translation.statements for node in walk(statement.node))
    if any(node.kind == "call" and draws(r_name_of(node)) for node in nodes):
        opening += ["r.plot_as_script()", ""]
    pieces = ["\n".join(opening), *(statement.python for statement in translation.statements)]
    try:
        drafts = [ast.parse(piece).body for piece in pieces]
        text = formatted("\n".join([*filter(None, pieces), translation.closing_comments, ""]))
        compile(text, script_name, "exec")
    except (SyntaxError, RecursionError, MemoryError) as error:
        raise CannotRun(f"Python cannot hold this script's structure: {error}") from None
    # Formatting keeps the statements, so the very text that is written gets verified.
    body = iter(ast.parse(text).body)
    parts = [[next(body) for _ in draft] for draft in drafts][1:]
    origins = {
        node: statement.origins[drafted.lineno - 1]
        for statement, draft, part in zip(translation.statements, drafts[1:], parts, strict=True)
        for pair in zip(draft, part, strict=True)
        for drafted, node in zip(*map(ast.walk, pair), strict=True)
        if isinstance(drafted, ast.stmt | ast.expr)
    }
    return Port(text, parts, origins)


def formatted(source: str) -> str:
    command = [sys.executable, "-P", "-m", "ruff", "format", "--isolated", "--no-cache", "-"]
    run = subprocess.run(command, input=source, capture_output=True, encoding="utf-8", check=False)
    if run.returncode:
        raise CannotRun(f"ruff cannot format the port: {run.stderr.strip()}")
    return run.stdout
