"""The roles of arguments that R does not simply evaluate. They stand in the annotations."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Any, Literal, TypeAlias

from pyimpl.language.tree import Node
from pyimpl.values.from_python import Input


class Role:
    """How a call's code gives an argument."""


@dataclass(frozen=True)
class Called(Role):
    """A function or its name. What the call does not take itself is passed on to it.

    If R calls it on one value at a time, `on` is R's code for that value, which shows in labels.
    """

    on: str = ""


@dataclass(frozen=True)
class Deferred(Role):
    """Code that may not run, given as a function of nothing. Without `always`, a value will do.

    `runs` says when it does: "maybe", "surely" unless the call fails first, or "repeatedly" as a
    function with variables of its own.
    """

    always: bool = True
    runs: Literal["maybe", "repeatedly", "surely"] = "maybe"


@dataclass(frozen=True)
class Masked(Role):
    """Code whose names may be columns of the first of `tables` that is given.

    It is a function of those names, or else a value. It sees the columns or their numbers, or it
    gives the variables that it assigns. With `after_formula`, the later `tables` count only in a
    call on a formula.
    """

    tables: tuple[str, ...] = ("data",)
    view: Literal["columns", "numbers", "assignments"] = "columns"
    after_formula: bool = False


class Quoted(Role):
    """Code that is not run, given as its text."""


class Spelled(Role):
    """A name that need not be in quotes, given as a string."""


@dataclass(frozen=True)
class OfVariable(Role):
    """Code that is given as a function of this variable."""

    name: str


@dataclass(frozen=True)
class NamedByCode(Role):
    """An unnamed argument is labelled by its name, or with `any_code` by whatever code it has.

    `as_if_named` says for which values the label does just what a name does. With
    `beside_frames`, any code labels the argument where another one is a data frame.
    """

    any_code: bool = False
    as_if_named: Literal["flat", "no frame"] = "flat"
    beside_frames: bool = False


@dataclass(frozen=True)
class CallText(Role):
    """The text of the call itself, which the result keeps in `fields`.

    `printed` says whether printing the result shows it, and `evaluated` whether R runs parts of it
    again. With `needs_formula`, only a call on a formula is kept, and with `needs_several` only
    one on several arguments.
    """

    fields: tuple[str, ...] = ("call",)
    printed: bool = True
    evaluated: bool = False
    needs_formula: bool = False
    needs_several: bool = False


@dataclass(frozen=True)
class Caller(Role):
    """The environment of the call, unless this argument or one of `unless` is given."""

    unless: tuple[str, ...] = ()


@dataclass(frozen=True)
class Attached(Role):
    """True once the script has loaded this package."""

    package: str


class WorkingFolder(Role):
    """The folder in which later paths start."""


Function: TypeAlias = Annotated[Input, Called()]
OnElements: TypeAlias = Annotated[Input, Called(on="X[[i]]")]
Lazy: TypeAlias = Annotated[Input, Deferred(always=False)]
Thunk: TypeAlias = Annotated[Callable[[], Any], Deferred()]
InData: TypeAlias = Annotated[Input, Masked()]
Source: TypeAlias = Annotated[str | Node, Quoted()]
OwnCall: TypeAlias = Annotated[Input, CallText()]
Here: TypeAlias = Annotated[Input, Caller()]
