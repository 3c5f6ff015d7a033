"""`formatC`."""

import math

from pyimpl.base.vectors.format import with_marks
from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.traits import PURE
from pyimpl.values import build
from pyimpl.values.arguments import is_absent, text, whole
from pyimpl.values.coerce import coerce
from pyimpl.values.conditions import RError, Unsupported
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.na import na_mask
from pyimpl.values.value import Value

_MAX_WIDTH = 10_000
_REFUSED = (
    "mode",
    "big.interval",
    "small.mark",
    "small.interval",
    "decimal.mark",
    "preserve.width",
    "zero.print",
    "replace.zero",
    "drop0trailing",
)


@r_function("formatC", refused=_REFUSED, effects=PURE)
def formatC(
    x: Input,
    digits: Input = None,
    width: Input = None,
    format: Input = None,
    flag: Input = "",
    *,
    big_mark: Input = "",
) -> Value:
    """Each element by one of C's formats: "d", "f", "e", "E", "g", "G" or "s".

    >>> print(formatC([5, 42], width=4, flag="0"))
    [1] "0005" "0042"
    """
    value, flags, mark = as_value(x), text(flag, "flag"), text(big_mark, "big.mark")
    letter = {"integer": "d", "double": "g", "character": "s"}.get(value.type)
    if letter is None or value.inherits("factor"):
        raise Unsupported("formatC of anything but numbers and strings")
    letter = letter if is_absent(format) else text(format, "format")
    if letter not in ("s" if value.type == "character" else "dfeEgG") or len(letter) != 1:
        raise Unsupported(f'format = "{letter}" for a vector of type {value.type}')
    if set(flags) & set("'I"):
        raise Unsupported("the flags ' and I")
    if set(flags) - set("0+- #"):
        raise RError("'flag' should contain only characters from [0+- #'I]")
    places = -1 if is_absent(digits) else whole(digits, "digits")
    room = places + 1 if is_absent(width) else whole(width, "width") or max(places, 0)
    if max(abs(room), places) > _MAX_WIDTH:
        raise Unsupported(f"a width or precision above {_MAX_WIDTH}")
    flags += "-" * (room < 0)
    justify = str.ljust if "-" in flags else str.rjust
    if letter == "s":
        room = 0 if is_absent(width) else abs(whole(width, "width"))
        texts = [justify("NA" if item is None else item, room) for item in value.data]
    else:
        numbers = coerce(coerce(value, "integer") if letter == "d" else value, "double").data
        default = ".4" if letter != "d" and is_absent(digits) else ""
        precision = f".{places}" if places >= 0 and letter != "d" else default
        pattern = f"%{flags}{abs(room) or ''}{precision}{letter}"
        words = {
            i: "NA" if missing else {"nan": "NaN"}.get(str(item), str(item).title())
            for i, (item, missing) in enumerate(zip(numbers, na_mask(numbers), strict=True))
            if not math.isfinite(item)
        }
        widest = max([abs(room), *map(len, words.values())])
        texts = [
            justify(words[i], widest) if i in words else pattern % item
            for i, item in enumerate(numbers.tolist())
        ]
        if mark and "0" in flags:
            raise Unsupported('big.mark with the flag "0"')
        if mark:
            texts = [justify(with_marks(each.strip(), mark), len(each)) for each in texts]
    attrs = {name: item for name, item in value.attrs.items() if name != "class"}
    return Value("character", build.objects(texts), attrs)
