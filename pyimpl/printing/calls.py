"""A call's text broken into lines as `deparse` breaks it."""

import re

from pyimpl.printing.strings import display_width

_TOKEN = re.compile(
    r"""(["'`])(?:\\.|(?!\1)[^\\])*\1|, |"""
    r"""(?P<operator> (?:[-+*~<>]|[<>=!]=|&&?|\|\|?|%[^%]+%) )|"""
    r"""(?P<integer>\d+)L\b|[\w.]+|.""",
    re.S,
)


def call_lines(text: str, cutoff: int = 60, mark_integers: bool = True) -> list[str]:
    """A line that is past `cutoff` ends at the next comma or spaced operator.

    Lines keep their trailing blank. Without `mark_integers`, `2L` is written `2`.
    """
    lines = [""]
    # For each open bracket: whether its arguments, and its current operand, are indented.
    indented = [[False, False]]
    for match in _TOKEN.finditer(text):
        token = match["integer"] if match["integer"] and not mark_integers else match[0]
        if token == "\n":
            lines.append("")
            continue
        lines[-1] += token
        if token in ("(", "["):
            indented.append([False, False])
        elif token in (")", "]") and len(indented) > 1:
            indented.pop()
        elif token == ", " or match["operator"]:
            indented[-1][1] = False
            if display_width(lines[-1]) > cutoff:
                indented[-1][token != ", "] = True
                depth = sum(map(sum, indented))
                lines.append("    " * min(depth, 4) + "  " * max(depth - 4, 0))
    return lines
