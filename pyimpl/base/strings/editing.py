"""Measuring, cutting and searching strings."""

import os
import re
from collections.abc import Callable

import numpy as np

from pyimpl.base.vectors.convert import as_character
from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.traits import ARRAY, LIST, PURE, Result, Shape
from pyimpl.values import build
from pyimpl.values.arguments import condition, is_absent, match_arg, text
from pyimpl.values.coerce import coerce
from pyimpl.values.conditions import RError, Unsupported
from pyimpl.values.factors import labels_of
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.na import NA_INTEGER
from pyimpl.values.recycling import SHAPE_ATTRIBUTES, recycle
from pyimpl.values.value import Value

_POSIX_CLASSES = {
    "alpha": "a-zA-Z",
    "digit": "0-9",
    "alnum": "a-zA-Z0-9",
    "upper": "A-Z",
    "lower": "a-z",
    "space": r"\s",
    "blank": r" \t",
    "punct": r"!-/:-@\[-`{-~",
}


def _strings(x: Input) -> Value:
    value = as_value(x)
    return value if value.type == "character" else as_character(value)


def _each(x: Input, change: Callable[[str], str]) -> Value:
    strings = _strings(x)
    changed = [None if item is None else change(item) for item in strings.data.tolist()]
    return Value("character", build.objects(changed), strings.attrs)


@r_function("toupper", effects=PURE)
def toupper(x: Input) -> Value:
    """In capitals."""
    return _each(x, str.upper)


@r_function("tolower", effects=PURE)
def tolower(x: Input) -> Value:
    """In small letters."""
    return _each(x, str.lower)


@r_function("trimws", refused=("whitespace",), effects=PURE)
def trimws(x: Input, which: Input = "both") -> Value:
    """Without blanks at the ends."""
    strip = {"both": str.strip, "left": str.lstrip, "right": str.rstrip}
    side = match_arg(which, tuple(strip))
    return _each(x, lambda item: strip[side](item, " \t\r\n"))


@r_function("basename", effects=PURE)
def basename(path: Input) -> Value:
    """The last part of each path."""
    return Value("character", _each(path, lambda item: os.path.basename(item.rstrip("/"))).data)


@r_function(
    "file.exists",
)
def file_exists(*args: Input) -> Value:
    """Whether each file is there."""
    paths = [path for x in args for path in as_value(x).data]
    return build.logical(
        [path is not None and os.path.exists(os.path.expanduser(path)) for path in paths]
    )


@r_function("nchar", refused=("type", "allowNA", "keepNA"), effects=PURE)
def nchar(x: Input) -> Value:
    """The number of characters in each element."""
    value = as_value(x)
    if value.inherits("factor"):
        raise RError("'nchar()' requires a character vector")
    absent = 2 if value.type == "logical" else NA_INTEGER
    counts = build.integer(
        [absent if item is None else len(item) for item in as_character(value).data]
    )
    return counts.with_attrs({name: value.attrs.get(name) for name in SHAPE_ATTRIBUTES})


@r_function("substr", effects=PURE)
def substr(x: Input, start: Input, stop: Input) -> Value:
    """The characters from `start` to `stop`, counted from 1."""
    strings = _strings(x)
    first, last = (
        recycle(coerce(as_value(n), "integer").data, len(strings)) for n in (start, stop)
    )
    items = np.where((first == NA_INTEGER) | (last == NA_INTEGER), np.array(None), strings.data)
    columns = items.tolist(), (np.maximum(first, 1) - 1).tolist(), np.maximum(last, 0).tolist()
    cut = [item and item[a:b] for item, a, b in zip(*columns, strict=True)]
    return Value("character", build.objects(cut), strings.attrs)


@r_function("substring", effects=PURE)
def substring(text: Input, first: Input, last: Input = 1000000) -> Value:
    """As `substr`, with the text recycled too."""
    strings = _strings(text)
    length = max(len(strings), len(as_value(first)), len(as_value(last)))
    repeated = (
        strings
        if len(strings) in (0, length)
        else Value("character", recycle(strings.data, length))
    )
    return substr(repeated, first, last)


def _compiled(pattern: Input, ignore_case: Input, fixed: Input) -> re.Pattern[str]:
    """Python's expressions are Perl's, which cover POSIX's but for its named classes."""
    source = text(pattern, "pattern")
    if condition(fixed):
        return re.compile(re.escape(source))
    spelled = re.sub(r"\[:(\w+):\]", lambda found: _POSIX_CLASSES.get(found[1], found[0]), source)
    try:
        return re.compile(
            re.sub(r"\\[<>]", r"\\b", spelled), re.S | (re.I if condition(ignore_case) else 0)
        )
    except re.error as error:
        raise RError(f"invalid regular expression '{source}'", str(error)) from None


def _substitution(name: str, count: int) -> Callable[..., Value]:
    def substitute(
        pattern: Input,
        replacement: Input,
        x: Input,
        ignore_case: Input = False,
        perl: Input = False,
        fixed: Input = False,
    ) -> Value:
        """Replace the first match (`sub`) or all (`gsub`). `\\\\1` stands for the first group."""
        expression, template = (
            _compiled(pattern, ignore_case, fixed),
            text(replacement, "replacement"),
        )
        if condition(perl) and re.search(r"\\[ULE]", template):
            raise Unsupported("changing case in a replacement")

        def filled(found: re.Match[str]) -> str:
            def group(escape: re.Match[str]) -> str:
                if not escape[1].isdigit():
                    return escape[1]
                return (found[int(escape[1])] or "") if int(escape[1]) <= expression.groups else ""

            return template if condition(fixed) else re.sub(r"\\(.)", group, template)

        substituted = filled if "\\" in template else template
        return _each(x, lambda item: expression.sub(substituted, item, count))

    return r_function(name, refused=("useBytes",), effects=PURE)(substitute)


sub, gsub = _substitution("sub", 1), _substitution("gsub", 0)


@r_function(
    "grepl", refused=("useBytes",), effects=PURE, result=Result(ARRAY.shape | Shape.LOGICAL)
)
def grepl(
    pattern: Input, x: Input, ignore_case: Input = False, perl: Input = False, fixed: Input = False
) -> Value:
    """Whether each string holds a match. `perl` changes nothing: the syntax is always Perl's."""
    expression = _compiled(pattern, ignore_case, fixed)
    return build.logical(
        [t is not None and bool(expression.search(t)) for t in as_character(x).data]
    )


@r_function("grep", refused=("useBytes",), effects=PURE)
def grep(
    pattern: Input,
    x: Input,
    ignore_case: Input = False,
    perl: Input = False,
    value: Input = False,
    fixed: Input = False,
    *,
    invert: Input = False,
) -> Value:
    """The positions of the strings that hold a match, or with `value` the strings."""
    at = build.integer(
        np.flatnonzero(grepl(pattern, x, ignore_case, perl, fixed).data != condition(invert)) + 1
    )
    return _strings(x).r[at] if condition(value) else at


@r_function("strsplit", refused=("useBytes",), effects=PURE, result=LIST)
def strsplit(x: Input, split: Input, fixed: Input = False, perl: Input = False) -> Value:
    """Each string cut at the matches, or for "" into characters."""
    strings = as_value(x)
    if strings.type != "character":
        raise RError("non-character argument")
    expression = _compiled("" if is_absent(split) else split, False, fixed)

    literal = re.sub(r"\\(\W)", r"\1", expression.pattern)
    is_literal = re.fullmatch(r"(\\\W|[^][\\.^$*+?{}()|])+", expression.pattern) is not None

    def pieces(rest: str) -> Value:
        if is_literal:
            found = rest.split(literal)
            return Value("character", np.array(found if found[-1] else found[:-1], object))
        found = []
        while rest:
            cut = expression.search(rest)
            start, end = (len(rest),) * 2 if cut is None else cut.span() if cut.end() else (1, 1)
            found.append(rest[:start])
            rest = rest[end:]
        return build.character(found)

    parts = (build.character([None]) if item is None else pieces(item) for item in strings.data)
    return build.list_of(parts).with_attrs({"names": strings.attrs.get("names")})


@r_function("strrep", effects=PURE)
def strrep(x: Input, times: Input) -> Value:
    """Each string, repeated."""
    value, counts = as_value(x), coerce(as_value(times), "integer").data
    if ((counts < 0) & (counts != NA_INTEGER)).any():
        raise RError("invalid 'times' value")
    length = max(len(value), len(counts)) if len(value) and len(counts) else 0
    pairs = zip(
        recycle(labels_of(value).data, length).tolist(),
        recycle(counts, length).tolist(),
        strict=True,
    )
    texts = build.character(None if t is None or n == NA_INTEGER else t * n for t, n in pairs)
    keeps_names = value.type == "character" and len(value) == length
    return texts.with_attrs({"names": value.attrs.get("names") if keeps_names else None})
