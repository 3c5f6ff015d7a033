"""What the text of a call or formula tells of its structure."""

import re

from pyimpl.values.conditions import Unsupported
from pyimpl.values.value import Opaque, Value

_QUOTED = re.compile(r"""(["'`])(\\.|(?!\1)[^\\])*\1""")
_BRACKETED = re.compile(r"[(\[{][^()\[\]{}]*[)\]}]")
_CALL = re.compile(r"(?!function\b)[\w.:]+\((.*)\)", re.S)


def length_of(x: Value) -> int:
    """R's `length`, in which a call counts its function and each argument."""
    if not isinstance(x, Opaque):
        return len(x)
    if x.typeof not in ("language", "expression", "environment", "pairlist"):
        return 1
    if x.inherits("formula"):
        return 2 if x.text.startswith("~") else 3
    if x.typeof != "environment" and (call := _CALL.fullmatch(_QUOTED.sub("q", x.text))):
        arguments, removed = call[1], 1
        while removed:
            arguments, removed = _BRACKETED.subn("b", arguments)
        # A bracket that is left means an operator between two calls: `f(a) + g(b)`.
        if ")" not in arguments:
            return (x.typeof == "language") + (arguments.count(",") + 1 if arguments else 0)
    raise Unsupported(f"the length of {x.text}")


def argument_texts(call: Opaque) -> list[tuple[str, str]]:
    """The name, or "", and the text of each of a call's arguments."""
    inside = call.text.partition("(")[2][:-1]
    masked, removed = _QUOTED.sub(lambda found: "q" * len(found[0]), inside), 1
    while removed:
        masked, removed = _BRACKETED.subn(lambda found: "b" * len(found[0]), masked)
    found = re.finditer(r"\s*(?:([\w.]+) = )?([^,]+)", masked)
    return [(each[1] or "", inside[each.start(2) : each.end(2)]) for each in found]


def first_argument(call: Opaque) -> str:
    """The text of a call's first argument, without its name."""
    return next((text for _, text in argument_texts(call)), "")
