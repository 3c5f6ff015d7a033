"""`scan`."""

import itertools
import sys
from collections.abc import Iterable

from pyimpl.base.io.connections import declared_encoding, given_text, read_text
from pyimpl.base.io.field_types import typed
from pyimpl.base.io.fields import Dialect, Line, after_lines, dialect_of, lines_of
from pyimpl.runtime.declaring import r_function
from pyimpl.values import arguments, build
from pyimpl.values.arguments import MISSING, flag, whole
from pyimpl.values.conditions import RError, Unsupported, warn
from pyimpl.values.factors import labels_of
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.value import NULL, Value


def source_text(file: Input, text: Input, fileEncoding: Input, encoding: Input) -> str:
    """What a reader reads: the file if one is named, else `text`."""
    if file is not MISSING:
        named = arguments.text(fileEncoding, "fileEncoding")
        return read_text(file, named or declared_encoding(encoding))
    if text is MISSING:
        raise RError('argument "file" is missing, with no default')
    return given_text(text)


def record_fields(
    lines: Iterable[Line],
    count: int,
    *,
    fill: bool,
    flush: bool = False,
    multi_line: bool = False,
    skip_blank: bool = True,
    most: int = -1,
) -> list[str]:
    """The fields of records of `count` fields, end to end. A long line holds several records."""
    found: list[str] = []
    for number, line in enumerate(lines, start=1):
        fields = (line.fields[:count] if flush else line.fields) or [""]
        if skip_blank and fields[-1] == "" and (len(found) + len(fields) - 1) % count == 0:
            fields = fields[:-1]
        found += fields
        if line.unclosed:
            warn("EOF within quoted string")
        if fill:
            found += [""] * (-len(found) % count)
        elif len(found) % count and not multi_line and not line.unclosed:
            note = f"Its {len(fields)} fields begin with {fields[:3]}. Is `sep` right?"
            raise RError(f"line {number} did not have {count} elements", note)
        if 0 < most * count <= len(found):
            break
    if len(found) % count and not multi_line:
        warn("number of items read is not a multiple of the number of columns")
    return found + [""] * (-len(found) % count)


@r_function("scan", refused=("allowEscapes", "skipNul"))
def scan(
    file: Input = MISSING,
    what: Input = 0.0,
    nmax: Input = -1,
    n: Input = -1,
    sep: Input = "",
    quote: Input = MISSING,
    dec: Input = ".",
    skip: Input = 0,
    nlines: Input = 0,
    na_strings: Input = "NA",
    flush: Input = False,
    fill: Input = False,
    strip_white: Input = False,
    quiet: Input = False,
    blank_lines_skip: Input = True,
    multi_line: Input = True,
    comment_char: Input = "",
    *,
    fileEncoding: Input = "",
    encoding: Input = "unknown",
    text: Input = MISSING,
) -> Value:
    """Read a vector of the type of `what`, or records if `what` is a list.

    >>> print(scan(text="1 2 NA", quiet=True))
    [1]  1  2 NA
    """
    if file is MISSING and text is MISSING:
        raise Unsupported("scan from the console; give `file` or `text`")
    model = as_value(what)
    models = list(model.data) if model.type == "list" else [model]
    if not models or model.is_null or any(m.type in ("list", "opaque", "raw") for m in models):
        raise RError("invalid 'what' specified")
    if quote is MISSING:
        quote = "" if arguments.text(sep, "sep") == "\n" else "'\""
    dialect = dialect_of(sep, quote, comment_char, flag(strip_white, "strip.white"))
    content = source_text(file, text, fileEncoding, encoding)
    rest = content[after_lines(content, whole(skip, "skip")) :]
    lines = lines_of(rest, 0, dialect)
    limit = whole(nlines, "nlines")
    skip_blank = flag(blank_lines_skip, "blank.lines.skip")
    chosen = itertools.islice(lines, limit if limit > 0 else None)
    most = whole(n, "n") // len(models) if whole(n, "n") > 0 else whole(nmax, "nmax")
    if model.type == "list":
        fields = record_fields(
            (line for line in chosen if line.fields or not skip_blank),
            len(models),
            fill=flag(fill, "fill"),
            flush=flag(flush, "flush"),
            multi_line=flag(multi_line, "multi.line"),
            skip_blank=skip_blank,
            most=most,
        )
    elif limit <= 0 and skip_blank and not flag(flush, "flush") and _only_words(rest, dialect):
        fields = rest.split()[: most if most > 0 else None]
    else:
        fields = _items(chosen, flag(flush, "flush"), skip_blank, most)
    missing, point = set(labels_of(as_value(na_strings)).data), arguments.text(dec, "dec")
    columns = [
        NULL if m.is_null else typed(fields[j :: len(models)], m.type, missing, point)
        for j, m in enumerate(models)
    ]
    if not flag(quiet, "quiet"):
        count, noun = len(fields) // len(models), "record" if model.type == "list" else "item"
        sys.stderr.write(f"Read {count} {noun}{'s' * (count != 1)}\n")
    if model.type != "list":
        return columns[0]
    return build.list_of(columns).with_attrs({"names": model.attrs.get("names")})


def _only_words(content: str, dialect: Dialect) -> bool:
    """Whether `str.split` finds R's fields."""
    special = dialect.quote + dialect.comment + "\r\v\f\x1c\x1d\x1e\x1f"
    return not dialect.sep and content.isascii() and not any(mark in content for mark in special)


def _items(lines: Iterable[Line], flush: bool, skip_blank: bool, most: int) -> list[str]:
    found: list[str] = []
    for line in lines:
        found += (line.fields[:1] if flush else line.fields) or [""] * (not skip_blank)
        if 0 < most <= len(found):
            return found[:most]
        if line.unclosed:
            warn("EOF within quoted string")
    return found
