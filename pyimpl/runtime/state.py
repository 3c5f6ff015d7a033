"""All that a running port changes, apart from its own variables."""

from __future__ import annotations

import contextlib
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from pyimpl.language.environments import Environment
from pyimpl.language.tree import Argument, Node
from pyimpl.rng.stream import STREAM
from pyimpl.values.dispatch import USER_METHODS
from pyimpl.values.options import OPTIONS
from pyimpl.values.value import Value


@dataclass(frozen=True, slots=True)
class Site:
    """Where a call is made: its code, and its environment if that was asked for.

    `arguments` has `...` written out, and is None if their code is not known. `from_dots` holds
    the positions of those that came that way.
    """

    code: Node
    env: Environment | None
    arguments: Sequence[Argument] | None
    from_dots: range = range(0)


class Dispatch(NamedTuple):
    """How a method was reached. `classes` are those that `NextMethod` has yet to try."""

    generics: Sequence[str]
    classes: Sequence[str]


class Announcement(NamedTuple):
    """What the next call of `function` is to know, beyond its arguments."""

    function: Callable[..., Any]
    site: Site | None = None
    dispatch: Dispatch | None = None
    columns: Mapping[str, Value] | None = None


class Call:
    """A call of the user's function that is under way. `values` has one item for each formal."""

    __slots__ = ("args", "definition", "depth", "exits", "known", "kwargs", "untouched", "values")

    def __init__(
        self, definition: Any, args: Sequence[Any], kwargs: Mapping[str, Any], known: Announcement
    ) -> None:
        self.definition, self.args, self.kwargs, self.known = definition, args, kwargs, known
        self.depth = 0
        self.values: Sequence[Any] = ()
        self.exits: Sequence[Callable[[], Any]] = ()
        # For each formal, its object and its contents when the call's frame was made.
        self.untouched: Mapping[str, tuple[Any, Any]] | None = None


class Running(threading.local):
    """What is under way in this thread."""

    call: Call | None = None
    announcement: Announcement | None = None
    # The latest result that the console would not print.
    invisible: object = None
    handlers: tuple[Any, ...] = ()
    restarts: tuple[Any, ...] = ()


@dataclass
class State:
    """What lasts between calls. Options, S3 methods and the random stream belong to it too."""

    # The global environment of the latest script that has asked for one.
    workspace: Environment | None = None
    # What `attach` has put on the search path, the latest first.
    attached: tuple[tuple[str, Value], ...] = ()
    # The options that pyimpl only keeps.
    other_options: tuple[tuple[str, Value], ...] = ()


RUNNING = Running()
STATE = State()


@contextlib.contextmanager
def isolated() -> Iterator[None]:
    """What the code inside does to options, methods, the search path and the stream is undone."""
    holders = [(holder, vars(holder).copy()) for holder in (STATE, OPTIONS)]
    methods = {generic: dict(by_class) for generic, by_class in USER_METHODS.items()}
    seed = STREAM.state
    try:
        yield
    finally:
        for holder, saved in holders:
            vars(holder).update(saved)
        USER_METHODS.clear()
        USER_METHODS.update(methods)
        STREAM.state = seed


def _is_meant(announced: Callable[..., Any], function: Callable[..., Any]) -> bool:
    """What was announced may be a wrapper around the function."""
    return announced is function or getattr(announced, "__wrapped__", None) is function


def announcement_for(function: Callable[..., Any]) -> Announcement | None:
    """Take what was announced, if it was meant for this function."""
    found, RUNNING.announcement = RUNNING.announcement, None
    return found if found is not None and _is_meant(found.function, function) else None


def announced_call(known: Announcement, args: Sequence[Any], kwargs: Mapping[str, Any]) -> Any:
    RUNNING.announcement = known
    try:
        return known.function(*args, **kwargs)
    finally:
        RUNNING.announcement = None
