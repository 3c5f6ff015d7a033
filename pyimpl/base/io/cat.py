"""`cat`, `message`, `writeLines` and `readLines`."""

import itertools

from pyimpl.base.io.connections import declared_encoding, path_of, read_text, write_text
from pyimpl.printing.cells import format_numbers
from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.traits import Effects
from pyimpl.values import build
from pyimpl.values.arguments import MISSING, dots, flag, text, whole
from pyimpl.values.coerce import coerce
from pyimpl.values.conditions import RError, warn
from pyimpl.values.digits import spell_each
from pyimpl.values.factors import labels_of
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.na import na_mask
from pyimpl.values.options import OPTIONS
from pyimpl.values.value import NULL, Opaque, Value


def _strings(x: Value) -> list[str]:
    return ["NA" if item is None else item for item in x.data.tolist()]


def _words(x: Value) -> list[str] | None:
    """Each element in the notation that suits it alone; None for what `cat` cannot write."""
    if isinstance(x, Opaque):
        return [x.text] if x.typeof == "symbol" else None
    if x.type == "list":
        return None if len(x) else []
    if x.type == "double":
        words = spell_each(x.data, OPTIONS.digits, OPTIONS.scipen)
        for at in na_mask(x.data).nonzero()[0].tolist():
            words[at] = "NA"
        return words
    if x.type == "complex":
        alone = (Value(x.type, x.data[i : i + 1]) for i in range(len(x)))
        return [format_numbers(number, OPTIONS.digits)[0].strip() for number in alone]
    return _strings(coerce(x, "character"))


def _fill_width(fill: Input) -> int | None:
    value = as_value(fill)
    if len(value) != 1 or value.type not in ("logical", "integer", "double"):
        raise RError("invalid 'fill' argument")
    if value.type == "logical":
        return OPTIONS.width if flag(value, "fill") else None
    if (width := whole(value, "fill")) > 0:
        return width
    warn("non-positive 'fill' argument will be ignored")
    return None


class _Lines:
    """Words and separators, broken into labelled lines if there is a width to fill."""

    def __init__(self, separators: list[str], width: int | None, labels: list[str]) -> None:
        self.pieces: list[str] = []
        self._separators = separators
        self._width = width
        self._labels = itertools.cycle([f"{label} " for label in labels] or [""])
        self._count = 0
        self._used: int | None = None

    def _separator(self) -> str:
        return self._separators[self._count % len(self._separators)]

    def separate(self) -> None:
        self.pieces.append(self._separator())
        self._count += 1

    def add(self, word: str) -> None:
        if self._width is not None:
            size = len(f"{word}{self._separator()}".encode(errors="surrogateescape"))
            if self._used is None or self._used + size > self._width:
                label = next(self._labels)
                self.pieces.append(label if self._used is None else f"\n{label}")
                self._used = len(label)
            self._used += size
        self.pieces.append(word)


@r_function("cat", invisible=True, effects=Effects.PRINTS)
def cat(
    *args: Input,
    file: Input = "",
    sep: Input = " ",
    fill: Input = False,
    labels: Input = None,
    append: Input = False,
    **kwargs: Input,
) -> Value:
    """Write the elements of the arguments, numbers to `digits` significant digits.

    >>> _ = cat("a third is", 1 / 3, fill=True)
    a third is 0.3333333
    """
    separators = as_value(sep)
    if separators.type != "character":
        raise RError("invalid 'sep' specification")
    width, between = _fill_width(fill), _strings(separators) or [""]
    lines = _Lines(between, width, _strings(labels_of(as_value(labels))))
    for position, (_, value) in enumerate(dots(args, kwargs)):
        if position and not value.is_null:
            lines.separate()
        if (words := _words(value)) is None:
            write_text("".join(lines.pieces), file, flag(append, "append"))
            kind = value.typeof if isinstance(value, Opaque) else value.type
            raise RError(f"argument {position + 1} (type '{kind}') cannot be handled by 'cat'")
        for index, word in enumerate(words):
            if index:
                lines.separate()
            lines.add(word)
    ending = "\n" if width is not None or any("\n" in item for item in between) else ""
    write_text("".join(lines.pieces) + ending, file, flag(append, "append"))
    return NULL


@r_function("writeLines", refused=("useBytes",), invisible=True, effects=Effects.PRINTS)
def writeLines(text: Input, con: Input = MISSING, sep: Input = "\n") -> Value:
    """Write each string and `sep` after it, to the console or to the file `con`."""
    lines = as_value(text)
    if lines.type != "character":
        raise RError("can only write character objects")
    write_text(_terminated(lines, sep), "" if con is MISSING else con)
    return NULL


def _terminated(lines: Value, sep: Input) -> str:
    return text(sep, "sep").join([*_strings(lines), ""])


@r_function("readLines", refused=("ok", "skipNul"))
def readLines(
    con: Input, n: Input = -1, *, warn: Input = True, encoding: Input = "unknown"
) -> Value:
    """The first `n` lines of a file, or all."""
    lines = read_text(con, declared_encoding(encoding)).split("\n")
    wanted = whole(n, "n")
    if not lines[-1]:
        lines.pop()
    elif flag(warn, "warn") and not 0 <= wanted < len(lines):
        _warn_incomplete(path_of(con))
    return build.character(lines if wanted < 0 else lines[:wanted])


def _warn_incomplete(path: str) -> None:
    warn(f"incomplete final line found on '{path}'")
