"""The table of R functions that pyimpl has, by R's name."""

import contextlib
import functools
import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias, TypedDict

from pyimpl.language.tree import Node
from pyimpl.runtime.roles import Called, Masked, Role
from pyimpl.runtime.traits import DATA, Effects, Result
from pyimpl.values.names import is_keyword_name, python_name

# From the arguments with their names: a Python scalar, a list, or `...` for what is not known.
VisibilityRule: TypeAlias = Callable[[Sequence[tuple[str, Any]]], bool | None]
# From the code of each parameter: the keywords that take a label, and the code of each.
LabelRule: TypeAlias = Callable[[Mapping[str, Node]], Mapping[str, Node]]


Unused: TypeAlias = Literal["refused", "ignored", "warned", "named"]
Plain: TypeAlias = bool | Literal["scalar", "as is"]


class Declared(TypedDict, total=False):
    """What a declaration may say. `Entry` has the defaults."""

    # R's arguments that pyimpl does not take.
    refused: tuple[str, ...]
    # Whether the console leaves the result unprinted. None passes on what its code decides.
    invisible: bool | VisibilityRule | None
    effects: Effects
    result: Result
    # Whether `pyimpl.X` has it, with a lone number as a Python scalar, or with no conversion.
    plain: Plain
    # What becomes of arguments that land in R's `...`. Those that are "named" keep R's spelling.
    unused: Unused
    labels: LabelRule
    # Whether the result is the same whatever call its arguments have kept.
    ignores_call: bool
    # The classes that it takes, of those for which R has a method and pyimpl registers none.
    classes: tuple[str, ...]
    # The generics whose methods it calls where R's function does.
    dispatches: tuple[str, ...]
    # The context manager that does its work around statements.
    block: str
    # Whether it gets its arguments just as they are, promises included, with nothing around it.
    is_bare: bool
    # Its name in Python, if that does not follow from R's.
    python: str


@dataclass(frozen=True, eq=False)
class Entry:
    """One R function with all that is declared of it."""

    r_name: str
    package: str
    function: Callable[..., Any]
    refused: tuple[str, ...] = ()
    invisible: bool | VisibilityRule | None = False
    effects: Effects = Effects.IMPURE
    result: Result = DATA
    plain: Plain = False
    unused: Unused = "refused"
    labels: LabelRule | None = None
    ignores_call: bool = False
    classes: tuple[str, ...] = ()
    dispatches: tuple[str, ...] = ()
    block: str = ""
    is_bare: bool = False
    python: str = ""

    @property
    def python_name(self) -> str:
        """The name in `pyimpl.r`, or "" for an operator that Python's syntax spells."""
        if self.python:
            return self.python
        stem = python_name(self.r_name.removesuffix("<-"))
        name = f"set_{stem.removesuffix('_')}" if self.r_name.endswith("<-") else stem
        return name if is_keyword_name(name) else ""

    @functools.cached_property
    def own(self) -> Callable[..., Any]:
        """The function as it was written, with no dispatch or matching around it."""
        own: Callable[..., Any] = vars(self.function).get("__wrapped__", self.function)
        return own

    @functools.cached_property
    def has_masks(self) -> bool:
        return bool(self.with_role(Masked))

    @functools.cached_property
    def parameters(self) -> Mapping[str, inspect.Parameter]:
        return inspect.signature(self.function).parameters

    @functools.cached_property
    def roles(self) -> dict[str, Role]:
        """By parameter."""
        found = {}
        for name, parameter in self.parameters.items():
            annotation = parameter.annotation
            # A type that is imported only for the type checker has no role.
            with contextlib.suppress(NameError):
                if isinstance(annotation, str):
                    annotation = eval(annotation, inspect.unwrap(self.function).__globals__)
            if notes := _notes(annotation):
                found[name] = notes[0]
        return found

    @functools.cached_property
    def passes_on(self) -> bool:
        """Whether arguments that it does not take go to the function that it is given."""
        is_open = any(p.kind is p.VAR_KEYWORD for p in self.parameters.values())
        takes_function = any(isinstance(role, Called) for role in self.roles.values())
        return is_open and takes_function and Effects.DRAWS not in self.effects

    def with_role(self, kind: type[Role]) -> str:
        """The first parameter that has a role of this kind, or ""."""
        return next((name for name, role in self.roles.items() if isinstance(role, kind)), "")


def _notes(annotation: object) -> list[Role]:
    return [note for note in getattr(annotation, "__metadata__", ()) if isinstance(note, Role)]


FUNCTIONS: dict[str, Entry] = {}


def entry_of(function: object) -> Entry | None:
    """The declaration of one of pyimpl's functions, and None for any other."""
    entry = vars(function).get("entry") if inspect.isfunction(function) else None
    return entry if isinstance(entry, Entry) else None


def draws(r_name: str) -> bool:
    return r_name in FUNCTIONS and Effects.DRAWS in FUNCTIONS[r_name].effects


def labelled(**sources: str) -> LabelRule:
    """The rule by which each keyword gets the code of one parameter."""
    return lambda given: {label: given[name] for label, name in sources.items() if name in given}
