"""`abbreviate`."""

from collections import Counter
from string import ascii_lowercase

from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.traits import PURE
from pyimpl.values import build
from pyimpl.values.arguments import condition, whole
from pyimpl.values.conditions import Unsupported
from pyimpl.values.factors import labels_of
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.value import Value

# Which letters go in each pass (None is any), and whether only from the ends of words.
_PASSES = (
    ("aeiou", True),
    ("aeiou", False),
    (ascii_lowercase, True),
    (ascii_lowercase, False),
    (None, False),
)


def _shortened(name: str, length: int) -> str:
    letters = list(name.strip())
    blanks = letters.count(" ")
    for doomed, at_ends in _PASSES:
        for i in range(len(letters) - 1, 0, -1):
            if len(letters) - blanks <= length:
                break
            is_inner = " " not in letters[i - 1 : i + 1]
            is_last = letters[i + 1 : i + 2] in ([], [" "])
            if is_inner and (is_last or not at_ends) and (doomed is None or letters[i] in doomed):
                del letters[i]
    short = "".join(letters)
    return short.replace(" ", "") if len(short) > length else short


@r_function("abbreviate", refused=("use.classes", "dot", "method"), effects=PURE)
def abbreviate(
    names_arg: Input, minlength: Input = 4, *, strict: Input = False, named: Input = True
) -> Value:
    """Short forms of ASCII strings, made longer where they would clash unless `strict`.

    >>> abbreviate(["Statistics", "international business"]).data.tolist()
    ['Stts', 'intb']
    """
    length = whole(minlength, "minlength")
    names = [None if x is None else x.strip(" ") for x in labels_of(as_value(names_arg)).data]
    if length <= 0:
        return build.character([""] * len(names))
    pending = [name for name in dict.fromkeys(names) if name is not None]
    if not all(name.isascii() and name.isprintable() for name in pending):
        raise Unsupported("abbreviating text that is not printable ASCII")
    short: dict[str, str] = {}
    while pending:
        short |= {name: _shortened(name, length) for name in pending}
        counts = Counter(short.values())
        pending = [] if condition(strict) else [name for name in short if counts[short[name]] > 1]
        length += 1
    found = build.character(None if name is None else short[name] for name in names)
    return found.with_attrs({"names": build.character(names) if condition(named) else None})
