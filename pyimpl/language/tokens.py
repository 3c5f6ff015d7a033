"""R's text as tokens, by section 10.3 of the R Language Definition and `?Quotes`."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from pyimpl.values.conditions import RError

_TOKEN = re.compile(
    r"""(?P<blank>[^\S\n]+)
    |(?P<newline>\n)
    |(?P<comment>\#[^\n]*)
    |(?P<number>0[xX][0-9a-fA-F]+(?:\.[0-9a-fA-F]*)?(?:[pP][-+]?[0-9]+)?[Li]?
        |(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?[Li]?)
    |(?P<raw>[rR](?P<quote>["'])(?P<dashes>-*)(?:\(.*?\)|\[.*?\]|\{.*?\})(?P=dashes)(?P=quote))
    |(?P<name>(?:[^\W\d_]|\.)[\w.]*|_(?!\w))
    |(?P<string>"(?:[^"\\]|\\.)*+"|'(?:[^'\\]|\\.)*+')
    |(?P<quoted>`(?:[^`\\]|\\.)*+`)
    |(?P<sign>%[^%\n]*%|<<-|->>|:::|<-|->|::|:=|\|>|\[\[|\*\*|&&|\|\||[<>=!]=
        |[-+*/^<>=!&|~?:$@(){}\[\],;\\])
    |(?P<unclosed>["'`].*)
    |(?P<input>.)""",
    re.X | re.S,
)
_ESCAPE = re.compile(
    r"\\(?:([0-7]{1,3})|x([0-9a-fA-F]{1,2})|[uU]\{([0-9a-fA-F]{1,8})\}"
    r"|u([0-9a-fA-F]{1,4})|U([0-9a-fA-F]{1,8})|(.))",
    re.S,
)
_CHARACTERS = dict(zip("abfnrtv\\\"'` \n", "\a\b\f\n\r\t\v\\\"'` \n", strict=True))
_KEYWORDS = frozenset({"if", "else", "for", "in", "while", "repeat", "function", "next", "break"})


class Token(NamedTuple):
    """`kind` is the text itself for a sign or a keyword. `text` has no quotes or escapes."""

    kind: str
    text: str
    line: int
    column: int
    last_line: int
    start: int
    end: int


def tokens_of(source: str) -> Iterator[Token]:
    """The tokens, comments included, and then one of the kind "end"."""
    line, line_start = 1, 0
    for match in _TOKEN.finditer(source):
        kind, text = match.lastgroup or "", match[0]
        if kind == "blank":
            continue
        first_line, column = line, match.start() - line_start + 1
        if "\n" in text:
            line += text.count("\n")
            line_start = match.start() + text.rindex("\n") + 1
        if kind == "raw":
            margin = len(match["dashes"]) + 2
            kind, text = "string", text[margin + 1 : -margin]
        elif kind in ("string", "quoted"):
            text = _unescaped(text[1:-1])
        elif kind == "sign" or (kind == "name" and text in _KEYWORDS):
            kind = text = "^" if text == "**" else text
        yield Token(kind, text, first_line, column, line, *match.span())
    yield Token("end", "", line + 1, 0, line, len(source), len(source))


def _unescaped(text: str) -> str:
    if "\\" not in text:
        return text
    # Escapes of single bytes may spell a character between them.
    return (
        _ESCAPE.sub(_character, text)
        .encode("utf-8", "surrogateescape")
        .decode("utf-8", "surrogateescape")
    )


def _character(escape: re.Match[str]) -> str:
    octal, byte, braced, short, long, other = escape.groups()
    if other is not None:
        if other not in _CHARACTERS:
            raise RError(f"'\\{other}' is an unrecognized escape in character string")
        return _CHARACTERS[other]
    code = int(octal, 8) if octal else int(byte or braced or short or long, 16)
    if code == 0 or code > 0x10FFFF or 0xD800 <= code < 0xE000:
        raise RError(f"invalid character {escape[0]} in a string")
    return chr(0xDC00 + code if (octal or byte) and 128 <= code < 256 else code)
