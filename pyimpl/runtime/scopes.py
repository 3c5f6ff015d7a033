"""A port's own Python variables as R environments, for the code that needs one."""

import builtins
import contextlib
from collections.abc import Callable, Iterator, Mapping, MutableMapping
from types import CellType
from typing import Any, NoReturn

from pyimpl.language.environments import Environment
from pyimpl.language.promises import by_value, forced
from pyimpl.language.tree import DOTS
from pyimpl.rng.stream import STREAM
from pyimpl.runtime.registry import FUNCTIONS
from pyimpl.runtime.s3 import method
from pyimpl.runtime.search_path import CONSTANTS, SEARCH_PATH
from pyimpl.runtime.state import RUNNING, STATE
from pyimpl.values import build
from pyimpl.values.coerce import coerce
from pyimpl.values.conditions import RError, Unsupported
from pyimpl.values.from_python import as_value
from pyimpl.values.names import is_keyword_name
from pyimpl.values.r_facts import names_in_r
from pyimpl.values.value import Value

# What a port needs for itself, so that no R variable gets these names in Python.
RESERVED = frozenset({"r", "script", "args", *vars(builtins)})
# The state of the random stream, which R keeps as a global variable.
_SEED = ".Random.seed"


def look_up(env: Environment, name: str) -> Any:
    """The variable as it is stored, so that a promise stays one."""
    if (holder := env.holder(name)) is None:
        if name in names_in_r():
            raise Unsupported(f"the object {name}")
        not_found(name)
    return holder.variables[name]


def store(env: Environment, name: str, value: Any) -> None:
    """Assign a variable. A function whose name has a dot may be an S3 method."""
    env.variables[name] = by_value(value)
    if env.name:
        for at in (i for i, letter in enumerate(name) if letter == "." and i):
            method(name[:at], name[at + 1 :])(value)


def not_found(name: str) -> NoReturn:
    """R's error for a variable that is not there."""
    raise RError(f"object '{name}' not found")


def unless_locked(value: Any, name: str, *variables: Any) -> Any:
    """The value for `<<-` on a name that R itself has, which only a global variable can take."""
    with contextlib.suppress(NameError):
        if [forced(each) for each in variables]:
            return by_value(value)
    raise RError(f"cannot change value of locked binding for '{name}'")


def variable(env: Environment, name: str) -> Any:
    """The value of a variable that only running the script can find."""
    return by_value(forced(look_up(env, name)))


class _Cells(MutableMapping[str, Any]):
    """A function's variables, through the cells of a closure, by their Python names."""

    def __init__(self, cells: Mapping[str, CellType]) -> None:
        self.cells = cells

    def __getitem__(self, name: str) -> Any:
        try:
            return self.cells[name].cell_contents
        except ValueError:
            raise KeyError(name) from None

    def __setitem__(self, name: str, value: Any) -> None:
        self.cells[name].cell_contents = value

    def __delitem__(self, name: str) -> None:
        del self.cells[name].cell_contents

    def __iter__(self) -> Iterator[str]:
        return (name for name in self.cells if name in self)

    def __len__(self) -> int:
        return sum(1 for _ in self)


class _Variables(MutableMapping[str, Any]):
    """Python's variables by R's names, and beside them those that Python has no place for."""

    def __init__(
        self, python: MutableMapping[str, Any], r_names: Mapping[str, str], is_open: bool
    ) -> None:
        self.python, self.r_names, self.is_open = python, r_names, is_open
        self.spellings = {name: spelled for spelled, name in r_names.items()}
        self.others: dict[str, Any] = {}

    def _is_plain(self, name: str) -> bool:
        is_free = name not in RESERVED and name not in self.r_names and not name.startswith("_")
        return self.is_open and is_free and is_keyword_name(name)

    def _place(self, name: str) -> tuple[MutableMapping[str, Any], str]:
        if name in self.spellings:
            return self.python, self.spellings[name]
        return self.python if self._is_plain(name) else self.others, name

    def __getitem__(self, name: str) -> Any:
        if name == _SEED and self.is_open:
            return build.integer(STREAM.state)
        holder, key = self._place(name)
        return holder[key]

    def __setitem__(self, name: str, value: Any) -> None:
        if name == _SEED and self.is_open:
            STREAM.state = coerce(as_value(value), "integer").data
            return
        hides = name in CONSTANTS or (name in FUNCTIONS and callable(value))
        if hides and name not in self.spellings:
            raise Unsupported(f"assigning {name} by a computed name, where the port uses R's own")
        holder, key = self._place(name)
        holder[key] = value

    def __delitem__(self, name: str) -> None:
        if name == _SEED and self.is_open:
            raise Unsupported("removing .Random.seed")
        holder, key = self._place(name)
        del holder[key]

    def __iter__(self) -> Iterator[str]:
        known = (key for key in self.python if key in self.r_names or self._is_plain(key))
        return iter([*(self.r_names.get(key, key) for key in known), *self.others])

    def __len__(self) -> int:
        return sum(1 for _ in self)


class Scope(Environment):
    """`env.x` looks a variable up from here outward, as a name in R's code does."""

    __slots__ = ()

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return variable(self, name)


def script(variables: dict[str, Any], /, **r_names: str) -> Scope:
    """R's global environment over a module's `globals()`.

    A keyword gives R's name for a Python name that differs from it, or that hides one of R's own.
    """
    STATE.workspace = made = Scope(
        SEARCH_PATH, _Variables(variables, r_names, is_open=True), "R_GlobalEnv"
    )
    return made


def frame_of(
    parent: Environment, variables: Callable[[], object] | None = None, /, **respelled: str
) -> Scope:
    """The environment of the running function. `variables` is a lambda that names its variables.

    A keyword gives R's name for a Python name that differs from it.
    """
    view: Any = variables
    cells: dict[str, Any] = (
        dict(zip(view.__code__.co_freevars, view.__closure__ or (), strict=True)) if view else {}
    )
    r_names = {name: DOTS if name == "args" else respelled.get(name, name) for name in cells}
    own = _Variables(_Cells(cells), r_names, is_open=False)
    made = Scope(parent, own)
    if (call := RUNNING.call) is not None:
        made.call = call
        own.others |= {
            n: x for n, x in (call.known.columns or {}).items() if n not in own.spellings
        }
        note_arguments(made)
    return made


def note_arguments(env: Environment) -> None:
    """Remember the formals as they start, since `substitute` treats a changed one differently."""
    found = {name: env.variables.get(name) for name in env.call.definition.formals}
    env.call.untouched = {
        name: (item, item.data if type(item) is Value else None) for name, item in found.items()
    }
