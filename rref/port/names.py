"""Python names for a script's variables."""

import keyword
import re
import unicodedata
from collections.abc import Iterable

from pyimpl.values.names import python_name

# What the ported code itself uses.
_RESERVED = frozenset({"r", "print", "args", "kwargs", "__debug__"})


def _spelling(name: str) -> str:
    if name.endswith("<-"):
        name = f"set_{name[:-2]}"
    elif name.startswith("%"):
        name = f"operator_{name.strip('%')}"
    text = unicodedata.normalize("NFKC", python_name(name))
    text = "".join(c if f"a{c}".isidentifier() else "_" for c in text)
    text = re.sub(r"^_+", "_", text)
    return text if text.isidentifier() else f"_{text}"


class Names:
    """Each R name gets a Python name of its own: `a.b` yields to an `a_b` in the same script."""

    def __init__(self, r_names: Iterable[str]) -> None:
        self._taken = set(_RESERVED)
        self.python: dict[str, str] = {}
        for name in sorted(dict.fromkeys(r_names), key=lambda name: _spelling(name) != name):
            self.python[name] = self.fresh(name)

    def fresh(self, wish: str) -> str:
        """A name that nothing else has."""
        stem = name = _spelling(wish)
        number = 1
        while name in self._taken or keyword.iskeyword(name):
            name = f"{stem}_" if number == 1 else f"{stem}_{number}"
            number += 1
        self._taken.add(name)
        return name
