"""Users' text files, in whichever encoding they were saved."""

import re

import chardet

# With all of chardet's encodings to choose from, a short text is often taken for a rare one.
_IN_USE = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1252", "cp1250", "cp1251", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257", "cp874"),
    *("koi8-r", "gb18030", "big5hkscs", "cp932", "euc_jis_2004", "cp949"),
)
_SHOWN = 70


def detected_encoding(content: bytes) -> str | None:
    found = chardet.detect(content, max_bytes=len(content) or 1, include_encodings=_IN_USE)
    return found["encoding"]


def sample_of(text: str) -> str:
    """A line with letters beyond ASCII as it was read, so that a wrong guess can be seen."""
    if (found := re.search(r"[^\0-\x7f]", text)) is None:
        return ""
    start = max(text.rfind("\n", 0, found.start()) + 1, found.start() - _SHOWN // 2)
    line = text[start : start + _SHOWN].splitlines()[0].strip()
    shown = "".join(
        letter if letter.isprintable() else " " if letter.isspace() else "?" for letter in line
    )
    return f" Line {text.count(chr(10), 0, start) + 1} reads: {shown}"
