"""The user's own functions, with R's rules for arguments, results and leaving."""

import functools
import inspect
import sys
from collections.abc import Callable, Collection, Mapping, Sequence
from types import CodeType
from typing import Any, overload

from pyimpl.language.environments import Environment
from pyimpl.language.promises import Promise, absent, by_value
from pyimpl.language.tree import DOTS
from pyimpl.runtime.handlers import ERRORS, Jump, signal_error
from pyimpl.runtime.matching import UNUSED, match, pairs_of, unused_error
from pyimpl.runtime.state import RUNNING, Announcement, Call, announcement_for
from pyimpl.runtime.visibility import hidden, is_hidden, outcome
from pyimpl.values.arguments import MISSING, Named
from pyimpl.values.conditions import RError
from pyimpl.values.value import Closure

MAX_DEPTH = 1000
_PYTHON_FRAMES_PER_CALL = 20


class _Absent:
    def __repr__(self) -> str:
        return "ABSENT"


# The default of a parameter that has none in R, where leaving it out is an error only on use.
ABSENT = _Absent()


class Definition:
    """A function's formals, and how to run it on one value for each. `...` takes a tuple.

    `defaults` holds what a formal gets when it is left out. Those in `lazy` take promises.
    """

    def __init__(
        self,
        formals: Sequence[str],
        body: Callable[..., Any],
        defaults: Sequence[Any],
        lazy: Collection[int],
        spelled: Sequence[str] = (),
        env: Environment | None = None,
    ) -> None:
        self.formals, self.spelled, self.body = formals, spelled, body
        self.defaults, self.lazy, self.env = defaults, lazy, env
        self.dots = formals.index(DOTS) if DOTS in formals else len(formals)
        # The generic and the class, if it is registered as a method.
        self.method_of: tuple[str, str] | None = None

        def called(*args: Any, **kwargs: Any) -> Any:
            known = RUNNING.announcement and announcement_for(called)
            return run(Call(self, args, kwargs, known or unannounced), self.start)

        self.function, unannounced = called, Announcement(called)
        vars(called)["definition"] = self

    def places(self, names: Sequence[str]) -> list[int]:
        return match(self.formals, names, self.spelled)

    def start(self, call: Call) -> Any:
        given, dots = self._given(call)
        values = [self._value(position, item) for position, item in enumerate(given)]
        if self.dots < len(values):
            values[self.dots] = tuple(
                Named(name, item) if name else item
                for name, each in dots
                for item in [each if each is MISSING else self._value(self.dots, each)]
            )
        call.values = values
        return self.enter(call, values)

    def _given(self, call: Call) -> tuple[list[Any], list[tuple[str, Any]]]:
        """An item or MISSING for each formal, and the arguments in `...`."""
        args, count = call.args, len(self.formals)
        if not call.kwargs and len(args) <= self.dots and Named not in map(type, args):
            return [*args, *[MISSING] * (count - len(args))], []
        pairs = pairs_of(args, call.kwargs)
        places = self.places([name for name, _ in pairs])
        if UNUSED in places:
            site = call.known.site
            codes = site.arguments if site and site.arguments else None
            shown = [pair for pair, at in zip(codes or pairs, places, strict=True) if at == UNUSED]
            raise unused_error(shown, are_code=bool(codes))
        given = [MISSING] * count
        for (_, item), place in zip(pairs, places, strict=True):
            given[place] = MISSING if place == self.dots else item
        return given, [pair for pair, at in zip(pairs, places, strict=True) if at == self.dots]

    def _value(self, position: int, item: Any) -> Any:
        if item is MISSING:
            item = self.defaults[position]
            if item is MISSING:
                return item
            if item is ABSENT:
                return absent(self.formals[position])
        if type(item) is Promise:
            if item.origin == "absent":
                return Promise(item.force, "absent")
            if position in self.lazy or item.origin == "variable":
                # That the caller used its own default is no business of this function.
                return Promise(item.force) if item.origin == "default" else item
            item = item.force()
        return item.function if type(item) is Closure and not item.attrs else by_value(item)

    def enter(self, call: Call, values: list[Any]) -> Any:
        if self.dots == len(values):
            return self.body(*values)
        after = dict(zip(self.spelled[self.dots + 1 :], values[self.dots + 1 :], strict=True))
        return self.body(*values[: self.dots], *values[self.dots], **after)


class _KeywordDefinition(Definition):
    """A `def` that has `**kwargs`, or keyword-only parameters with no `*args` before them."""

    def enter(self, call: Call, values: list[Any]) -> Any:
        pairs = pairs_of(values[self.dots], {})
        keywords = {name: item for name, item in pairs if name in call.kwargs}
        rest = [x for x in values[self.dots] if type(x) is not Named or x.name not in keywords]
        after = dict(zip(self.spelled[self.dots + 1 :], values[self.dots + 1 :], strict=True))
        return self.body(*values[: self.dots], *rest, **after, **keywords)


def applicable(x: Any) -> Any:
    """What a call is made of, with R's error in place of Python's if that is no function."""
    if not callable(x):
        raise RError("attempt to apply non-function")
    return x


def run(call: Call, work: Callable[[Call], Any]) -> Any:
    """Do the work of a call, and then what `on.exit` has asked for."""
    outer, RUNNING.call = RUNNING.call, call
    try:
        if outer is not None:
            call.depth = outer.depth + 1
            _make_room(call.depth)
        try:
            result = outcome(work(call))
        except Jump as jump:
            if jump.target is not call:
                raise
            result = outcome(jump.cargo)
    except BaseException as error:
        if call.exits:
            try:
                if isinstance(error, ERRORS):
                    signal_error(error)
            finally:
                _leave(call, None)
        raise
    else:
        return _leave(call, result) if call.exits else result
    finally:
        RUNNING.call = outer


def _make_room(depth: int) -> None:
    if depth > MAX_DEPTH:
        raise RError("evaluation nested too deeply: infinite recursion / options(expressions=)?")
    if depth == 20:
        sys.setrecursionlimit(max(sys.getrecursionlimit(), MAX_DEPTH * _PYTHON_FRAMES_PER_CALL))


def _leave(call: Call, result: Any) -> Any:
    was_hidden = is_hidden(result)
    while call.exits:
        step, *call.exits = call.exits
        try:
            step()
        except Jump as jump:
            if jump.target is not call:
                _leave(call, None)
                raise
            result = outcome(jump.cargo)
            was_hidden = is_hidden(result)
        except BaseException:
            _leave(call, None)
            raise
    return hidden(result) if was_hidden else result


@functools.cache
def _parameters(code: CodeType) -> tuple[str, ...]:
    names = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
    has_dots = code.co_flags & (inspect.CO_VARARGS | inspect.CO_VARKEYWORDS)
    if not has_dots and not code.co_kwonlyargcount:
        return names
    return (*names[: code.co_argcount], DOTS, *names[code.co_argcount :])


@overload
def function(definition: Callable[..., Any], /) -> Callable[..., Any]: ...


@overload
def function(
    *, lazy: Collection[str] = (), names: Mapping[str, str] = ..., env: Environment | None = None
) -> Callable[[Callable[..., Any]], Callable[..., Any]]: ...


def function(
    definition: Any = None,
    /,
    *,
    lazy: Collection[str] = (),
    names: Mapping[str, str] | None = None,
    env: Environment | None = None,
) -> Any:
    """Decorate a `def` so that it takes its arguments as R does, each as a value of its own.

    The parameters in `lazy` may hold promises, which `force` evaluates. `names` has R's spelling of
    a parameter, and `env` is where the function is defined, for code that asks for either.

    >>> @function
    ... def ratio(a, b=0):
    ...     return a / b
    >>> print(ratio(1))
    [1] Inf
    """
    if definition is None:
        return functools.partial(function, lazy=lazy, names=names, env=env)
    code = definition.__code__
    spelled, given = _parameters(code), definition.__defaults__ or ()
    defaults = dict(zip(spelled[code.co_argcount - len(given) :], given, strict=False))
    defaults |= {DOTS: MISSING, **(definition.__kwdefaults__ or {})}
    is_usual = not code.co_flags & inspect.CO_VARKEYWORDS and (
        code.co_flags & inspect.CO_VARARGS or not code.co_kwonlyargcount
    )
    made = (Definition if is_usual else _KeywordDefinition)(
        [names.get(name, name) for name in spelled] if names else spelled,
        definition,
        [defaults.get(name, ABSENT) for name in spelled],
        [position for position, name in enumerate(spelled) if name in lazy],
        spelled,
        env,
    )
    return functools.update_wrapper(made.function, definition)


def definition_of(function: object) -> Definition | None:
    inner = function.function if isinstance(function, Closure) else function
    found = vars(inner).get("definition") if inspect.isfunction(inner) else None
    return found if isinstance(found, Definition) else None


def current_call(purpose: str) -> Call:
    if RUNNING.call is None:
        raise RError(f"{purpose} called from outside a function")
    return RUNNING.call
