"""Opening the files that R's functions name, with R's complaints."""

import codecs
import importlib
import io
import os
import re
import sys
from typing import IO, Any

from pyimpl.values.arguments import text
from pyimpl.values.conditions import RError, Unsupported, warn
from pyimpl.values.factors import labels_of
from pyimpl.values.from_python import Input, as_value

_COMPRESSIONS = {
    rb"\x1f\x8b": "gzip",
    rb"BZh\d1AY": "bz2",
    rb"\xfd7zXZ": "lzma",
    rb"\x28\xb5\x2f\xfd": "compression.zstd" if sys.version_info >= (3, 14) else "backports.zstd",
}
# What stands for a byte that is no character of UTF-8.
STRAY_BYTE = re.compile("[\udc80-\udcff]")
_R_ENCODINGS = {"": "utf-8", "utf-8-bom": "utf-8", "ucs-2le": "utf-16-le", "ucs-2be": "utf-16-be"}


def path_of(file: Input) -> str:
    """A file name as it was given."""
    path = str(os.fspath(file)) if isinstance(file, os.PathLike) else text(file, "description")
    if path == "clipboard" or path.startswith(("http://", "https://", "ftp://", "ftps://")):
        raise Unsupported(f"reading or writing {path!r}; pyimpl takes local files only")
    return path


def _codec(encoding: Input) -> str:
    name = text(encoding, "encoding")
    try:
        return codecs.lookup(_R_ENCODINGS.get(name.lower(), name)).name
    except LookupError:
        raise RError(f"unsupported conversion from '{name}' to ''") from None


def open_file(path: str, mode: str, compressed: bool = False) -> IO[Any]:
    """R words its warning differently where it expected a `compressed` file."""
    try:
        return open(os.path.expanduser(path), mode)
    except OSError as failure:
        if compressed:
            warn(f"cannot open compressed file '{path}', probable reason '{failure.strerror}'")
        else:
            warn(f"cannot open file '{path}': {failure.strerror}")
        raise RError("cannot open the connection", f"{path}: {failure.strerror}") from None


def decompressed(content: bytes) -> bytes:
    for magic, module in _COMPRESSIONS.items():
        if re.match(magic, content):
            return bytes(importlib.import_module(module).decompress(content))
    return content


def invalid_text(rest: str) -> RError:
    """R's complaint where it needs the characters of a text, from the first stray byte on."""
    shown = STRAY_BYTE.sub(lambda byte: f"<{ord(byte[0]) - 0xDC00:02x}>", rest)
    advice = "The text is not UTF-8: name the file's encoding, as in fileEncoding='GBK'."
    return RError(f"invalid multibyte string at '{shown}'", advice)


def read_text(file: Input, encoding: Input = "") -> str:
    """A file's text, decompressed, without a BOM, and with every line ending as a newline.

    With no encoding named, bytes that are not UTF-8 are kept as they are, as in R.
    """
    path, codec = path_of(file), _codec(encoding)
    with open_file(path, "rb") as stream:
        content = decompressed(stream.read())
    advice = f"{path} is not {codec} text: name its encoding, as in fileEncoding='GBK'."
    errors = "strict" if text(encoding, "encoding") else "surrogateescape"
    try:
        decoded: str = io.TextIOWrapper(io.BytesIO(content), codec, errors).read()
    except UnicodeDecodeError as failure:
        shown = "".join(f"<{byte:02x}>" for byte in failure.object[failure.start :][:2])
        raise RError(f"invalid multibyte string at '{shown}'", advice) from None
    if "\0" in decoded:
        raise RError("embedded nul(s) found in input", advice)
    return decoded.removeprefix("\ufeff")


def given_text(lines: Input) -> str:
    """What R reads from `text=`."""
    return "".join(
        f"{'NA' if line is None else line}\n" for line in labels_of(as_value(lines)).data
    )


def write_text(content: str, file: Input, append: bool = False, encoding: Input = "") -> None:
    """Write to a file, to a Python text stream, or to the console if the name is empty."""
    if isinstance(file, io.TextIOBase):
        file.write(content)
    elif path := path_of(file):
        # Encoded first, so that a character which the encoding lacks leaves the old file whole.
        encoded = content.encode(_codec(encoding), "surrogateescape")
        with open_file(path, "ab" if append else "wb") as stream:
            stream.write(encoded)
    else:
        sys.stdout.write(content)


def declared_encoding(encoding: Input) -> str:
    """What `encoding=` does: it marks strings as Latin-1 or UTF-8, and R heeds no other name."""
    return "latin1" if text(encoding, "encoding") == "latin1" else ""
