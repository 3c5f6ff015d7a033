"""Strings as R shows them: escaped, measured in columns, and padded."""

import unicodedata
from typing import Literal, TypeAlias

Side: TypeAlias = Literal["left", "right", "centre"]

_ESCAPES = dict(zip("\a\b\f\n\r\t\v\\", (f"\\{c}" for c in "abfnrtv\\"), strict=True))


def display_width(text: str) -> int:
    """The columns that `text` takes: two for a Chinese character, none for a combining mark."""
    if text.isascii() and text.isprintable():
        return len(text)
    from wcwidth import wcwidth

    return sum(max(wcwidth(character), 0) for character in text)


def pad(text: str, width: int, justify: Side = "right") -> str:
    blanks = max(width - display_width(text), 0)
    before = blanks if justify == "right" else blanks // 2 if justify == "centre" else 0
    return " " * before + text + " " * (blanks - before)


def escape(text: str, quote: str = "") -> str:
    """R's `encodeString`."""
    if not text.isprintable() or "\\" in text:
        text = "".join(map(_escape_character, text))
    return quote + text.replace(quote, "\\" + quote) + quote if quote else text


def _escape_character(character: str) -> str:
    code = ord(character)
    if character in _ESCAPES:
        return _ESCAPES[character]
    if 0xDC80 <= code <= 0xDCFF:
        return f"\\x{code - 0xDC00:02x}"
    if unicodedata.category(character) not in ("Cc", "Cn", "Zl", "Zp"):
        return character
    return f"\\{code:03o}" if code < 128 else f"\\u{code:04x}" if code < 65536 else f"\\U{code:08x}"


def label(name: str | None) -> str:
    """A name or dimname as it is printed."""
    return "<NA>" if name is None else escape(name)
