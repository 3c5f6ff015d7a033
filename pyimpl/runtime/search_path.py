"""What lies behind a script's variables: attached tables, and then what pyimpl has of R."""

from collections.abc import Iterator, MutableMapping
from typing import Any

from pyimpl.language.environments import Environment
from pyimpl.runtime.data_sets import data, data_set_names
from pyimpl.runtime.registry import FUNCTIONS
from pyimpl.runtime.state import STATE
from pyimpl.runtime.traits import PURE
from pyimpl.values import build, constants
from pyimpl.values.conditions import RError, Unsupported
from pyimpl.values.names import python_name
from pyimpl.values.structure import field
from pyimpl.values.value import Value

CONSTANTS: dict[str, Value] = {"T": build.logical(True), "F": build.logical(False)} | {
    name: getattr(constants, python_name(name).lstrip("_"))
    for name in ("pi", "letters", "LETTERS", "month.name", "month.abb", ".Machine")
}


def has_value_in_pyimpl(name: str) -> bool:
    """Whether the name is one of the library's constants, functions or data sets."""
    return name in CONSTANTS or name in FUNCTIONS or name in data_set_names()


def find_attached(name: str) -> Value | None:
    found = (field(table, name) for _, table in STATE.attached)
    return next((column for column in found if column is not None), None)


class _Library(MutableMapping[str, Any]):
    """With `only_pure`, it lacks the functions that do more than compute a value."""

    def __init__(self, only_pure: bool) -> None:
        self.only_pure = only_pure

    def __getitem__(self, name: str) -> Any:
        if name in CONSTANTS:
            return CONSTANTS[name]
        if name in FUNCTIONS and (not self.only_pure or FUNCTIONS[name].effects == PURE):
            return FUNCTIONS[name].function
        if name in data_set_names():
            return data(name)
        raise KeyError(name)

    def __setitem__(self, name: str, value: Any) -> None:
        raise RError(f"cannot change value of locked binding for '{name}'")

    def __delitem__(self, name: str) -> None:
        raise RError("cannot remove variables from base namespace")

    def __iter__(self) -> Iterator[str]:
        raise Unsupported("listing R's own variables")

    def __len__(self) -> int:
        raise Unsupported("counting R's own variables")


class _Attached(_Library):
    def __getitem__(self, name: str) -> Any:
        if (column := find_attached(name)) is None:
            raise KeyError(name)
        return column


EMPTY_ENVIRONMENT = Environment(None, name="R_EmptyEnv")
BASE = Environment(EMPTY_ENVIRONMENT, _Library(only_pure=False), "base")
SEARCH_PATH = Environment(BASE, _Attached(only_pure=False))
# A formula's text may come from anywhere, so without a script it reaches only these.
FOR_FORMULAS = Environment(Environment(None, _Library(only_pure=True)), _Attached(only_pure=True))


def global_environment() -> Environment:
    if STATE.workspace is None:
        STATE.workspace = Environment(SEARCH_PATH, name="R_GlobalEnv")
    return STATE.workspace
