"""Splitting delimited text into fields by R's rules.

pandas tokenizes whatever is ordinary delimited text. `lines_of` has the rules that are R's alone:
two kinds of quote, a quote that opens inside a field, and lines of uneven length.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from pyimpl.values.arguments import is_absent, text
from pyimpl.values.conditions import RError
from pyimpl.values.from_python import Input


@dataclass(frozen=True)
class Dialect:
    """An empty `sep` stands for runs of blanks."""

    sep: str
    quote: str
    comment: str
    strip_white: bool = False


def dialect_of(sep: Input, quote: Input, comment: Input, strip_white: bool) -> Dialect:
    separator, mark = text(sep, "sep"), text(comment, "comment.char")
    if len(separator.encode()) > 1:
        raise RError("invalid 'sep' value: must be one byte")
    if len(mark) > 1:
        raise RError("invalid 'comment.char' argument")
    return Dialect(separator, "" if is_absent(quote) else text(quote, "quote"), mark, strip_white)


class Line(NamedTuple):
    """One line, or several where quotes hold newlines. A blank one has no fields."""

    fields: list[str]
    end: int
    unclosed: bool


def after_lines(content: str, count: int) -> int:
    """The position after the first `count` lines."""
    position = 0
    for _ in range(count):
        position = content.find("\n", position) + 1
        if not position:
            return len(content)
    return position


def _quoted_pattern(dialect: Dialect) -> str:
    """Quoted text. The closing quote may be missing at the end of the input."""
    inside = "(?:[^{0}]++|{0}{0})*+" if dialect.sep else r"(?:[^{0}\\]++|\\.?)*+"
    marks = map(re.escape, dialect.quote)
    return "|".join(f"{q}{inside.format(q)}{q}?" for q in marks) or "(?!)"


def lines_of(content: str, start: int, dialect: Dialect) -> Iterator[Line]:
    quoted = re.compile(_quoted_pattern(dialect), re.S)
    comment = f"(?:{re.escape(dialect.comment)}[^\n]*+)?" if dialect.comment else ""
    stops = re.escape(f"{dialect.sep or ' '}{dialect.comment}\n")
    if dialect.sep:
        field = f"(?:[^{stops}{re.escape(dialect.quote)}]++|{quoted.pattern})*+"
        pattern = re.compile(f"({field}){comment}(?:(\n|\\Z)|.)", re.S)
    else:
        field = f"{quoted.pattern}|[^{stops}\t]*+"
        pattern = re.compile(f"[ \t]*+({field})[ \t]*+{comment}(\n|\\Z)?", re.S)
    unclosed = False

    def unquote(match: re.Match[str]) -> str:
        nonlocal unclosed
        mark, rest = match[0][0], match[0][1:]
        escaped = mark * 2 if dialect.sep else f"\\{mark}"
        unclosed = not rest.replace("\\\\", "").replace(escaped, "").endswith(mark)
        return (rest if unclosed else rest[:-1]).replace(escaped, mark)

    fields: list[str] = []
    for match in pattern.finditer(content, start):
        if match.start() == len(content) and not fields:
            return
        raw = match[1].strip(" \t") if dialect.strip_white else match[1]
        may_be_quoted = dialect.sep or raw[:1] in dialect.quote
        fields.append(quoted.sub(unquote, raw) if may_be_quoted else raw)
        if match[2] is not None:
            yield Line(fields if raw or len(fields) > 1 else [], match.end(), unclosed)
            fields = []


def is_ordinary(content: str, start: int, dialect: Dialect) -> bool:
    """Whether a CSV tokenizer splits the text from `start` on as R does."""
    if dialect.sep == "\n" or (dialect.sep and dialect.strip_white):
        return False
    if dialect.sep and re.compile(r"\n[ \t]+(?:\n|\Z)").search(content, max(start - 1, 0)):
        return False
    special = dialect.quote + dialect.comment
    if all(content.find(mark, start) < 0 for mark in special):
        return True
    edges = re.escape(dialect.sep or " \t") + "\n"
    inside = '[^"]*+(?:""[^"]*+)*+' if dialect.sep else r'[^"\\]*+'
    quoted = f'(?<![^{edges}])"{inside}"(?![^{edges}])' if '"' in dialect.quote else "(?!)"
    plain = f"[^{re.escape(special)}]*+"
    return bool(re.compile(f"{plain}(?:{quoted}{plain})*+").fullmatch(content, start))
