"""Reading an R script or an R Markdown file."""

import re
from dataclasses import dataclass
from pathlib import Path

from rref.encodings import detected_encoding, sample_of
from rref.errors import CannotRun

MAX_BYTES = 1_000_000
_CHUNK_START = re.compile(r"\s*```+\s*\{\s*[rR]\b(.*)\}\s*")
_NOT_RUN = re.compile(r"\beval\s*=\s*F(ALSE)?\b")


@dataclass(frozen=True)
class Script:
    """`text` has the lines of the file, so that line numbers are the user's."""

    path: Path
    text: str
    encoding: str
    # How it was read, if it has letters beyond ASCII.
    reading: str = ""


def read_script(path: Path, encoding: str | None = None) -> Script:
    if path.stat().st_size > MAX_BYTES:
        raise CannotRun(f"{path} is larger than the limit of {MAX_BYTES:,} bytes for a script")
    content = path.read_bytes()
    encoding = encoding or detected_encoding(content) or "utf-8"
    try:
        text = content.decode(encoding)
    except (UnicodeDecodeError, LookupError) as error:
        raise CannotRun(
            f"{path} cannot be read as {encoding} ({error}). Give --encoding."
        ) from None
    if "\0" in text:
        raise CannotRun(f"{path} is not a text file")
    text = re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff"))
    code = _chunks(text) if path.suffix.lower() in (".rmd", ".qmd") else text
    sample = sample_of(text)
    return Script(path, code, encoding, sample and f"Read as {encoding}.{sample}")


def _chunks(document: str) -> str:
    """The chunks that run as code, and everything else as comments."""
    lines, running = [], False
    for line in document.split("\n"):
        if line.lstrip().startswith("```"):
            start = _CHUNK_START.fullmatch(line)
            running = start is not None and not _NOT_RUN.search(start[1])
            lines.append("")
        else:
            running &= not re.match(r"#\|\s*eval:\s*false", line)
            lines.append(line if running or not line.strip() else f"# {line}")
    return "\n".join(lines)
