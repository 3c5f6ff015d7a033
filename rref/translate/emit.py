"""A translation as a formatted Python file."""

import ast
import functools
import re
from dataclasses import dataclass

from rref.errors import CannotRun
from rref.ruff import tidied, with_findings_marked
from rref.translate.layout import with_rows_kept
from rref.translate.translation import Translation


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


def draft(translation: Translation, script_name: str) -> list[str]:
    """The heading, and then the text for each statement, before any formatting."""
    title = re.sub(r"[^\w. -]", "_", script_name)
    pieces = [statement.python for statement in translation.statements]
    heading = [f'"""Ported from {title}."""', ""]
    if translation.opening or any(re.search(r"\br\.", piece) for piece in pieces):
        heading += ["from pyimpl import r", ""]
    heading += filter(
        None, ["r.plot_as_script()" if translation.draws else "", translation.opening]
    )
    return ["\n".join([*heading, ""]), *pieces]


def emit(translation: Translation, script_name: str) -> Port:
    pieces = draft(translation, script_name)
    try:
        drafts = [ast.parse(piece).body for piece in pieces]
        text = with_rows_kept(
            "\n".join([*filter(None, pieces), translation.closing_comments, ""]), tidied
        )
        text = with_findings_marked(text)
        compile(text, script_name, "exec")
    except (SyntaxError, RecursionError, MemoryError) as error:
        raise CannotRun(f"Python cannot hold this script's structure: {error}") from None
    # Formatting keeps the statements, so the very text that is written gets verified.
    body = iter(ast.parse(text).body)
    parts = [[next(body) for _ in each] for each in drafts][1:]
    origins = {
        node: statement.origins[drafted.lineno - 1]
        for statement, before, part in zip(translation.statements, drafts[1:], parts, strict=True)
        for pair in zip(before, part, strict=True)
        for drafted, node in zip(*map(ast.walk, pair), strict=True)
        if isinstance(drafted, ast.stmt | ast.expr)
    }
    return Port(text, parts, origins)
