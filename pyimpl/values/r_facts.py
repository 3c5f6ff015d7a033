"""What R says of the functions that pyimpl has. `python -m rref.generate` writes the table.

It lets pyimpl refuse a call for which R has a method and pyimpl has none. Otherwise a default, or
the method of a parent class, would answer in its place: a `glm` would be summarised as an `lm`.
"""

import functools
import json
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from pyimpl.values.conditions import Unsupported

TABLE = Path(__file__).with_suffix(".json")
NAMES = Path(__file__).with_name("r_names.txt")


class Facts(NamedTuple):
    # The formals of the default method, or of the function itself, and of the formula method.
    formals: Sequence[str] = ()
    formula_formals: Sequence[str] = ()
    # The names under which R looks for a method: the function's own, and then its group's.
    generics: Sequence[str] = ()
    is_primitive: bool = False
    # The classes for which R has a method.
    methods: Sequence[str] = ()
    # The generics that R's function calls on its first argument.
    reaches: Sequence[str] = ()
    # Those that it calls on another argument, and on the columns of a data frame.
    reaches_later: Sequence[str] = ()
    reaches_columns: Sequence[str] = ()
    has_default: bool = False
    # The classes in `methods` whose method is there only once MASS or vegan is loaded.
    optional_methods: Sequence[str] = ()


# These are kinds of vector and table, which each function deals with by itself.
BASIC_CLASSES = frozenset(
    {"default", "character", "double", "integer", "logical", "numeric", "list", "function"}
    | {"array", "matrix", "data.frame", "table", "factor", "ordered", "dist", "AsIs", "noquote"}
    | {"Date", "POSIXct", "POSIXt", "difftime", "formula", "terms", "summaryDefault"}
    | {"condition", "error", "environment"}
)
FACTS = {name: Facts(**row) for name, row in json.loads(TABLE.read_text("utf-8")).items()}
_SPECIAL = {name: frozenset(facts.methods) - BASIC_CLASSES for name, facts in FACTS.items()}
_ALL_SPECIAL = frozenset[str]().union(*_SPECIAL.values())
# By function, the classes among those whose objects pyimpl takes.
TAKEN: dict[str, set[str]] = defaultdict(set)
# bit64 keeps its integers in the bits of doubles, which any other function would misread.
_BLIND_TO_NUMBERS = frozenset(
    {"attr", "attributes", "class", "dim", "inherits", "length", "list", "names", "NROW", "unclass"}
)


def facts_of(r_name: str) -> Facts:
    return FACTS.get(r_name) or Facts()


@functools.cache
def names_in_r() -> frozenset[str]:
    """All that a new R session has, whether pyimpl has it or not."""
    return frozenset(NAMES.read_text("utf-8").split())


def require_method(generic: str, classes: Sequence[str]) -> None:
    if "integer64" in classes and generic not in _BLIND_TO_NUMBERS:
        raise Unsupported(f"`{generic}` of an integer64; to_pandas() gives its integers")
    if generic in _SPECIAL and not _SPECIAL[generic].isdisjoint(classes):
        # A class of the user's own may stand first, and changes nothing.
        name = next(name for name in classes if name in _ALL_SPECIAL)
        if name not in TAKEN[generic]:
            raise Unsupported(f"`{generic}` of an object of class {name}")
