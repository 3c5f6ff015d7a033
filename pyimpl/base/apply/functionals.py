"""Calling a function on a list of arguments, and making one function from another."""

from collections.abc import Callable
from typing import Annotated, Any

from pyimpl.base.apply.lapply import mapply
from pyimpl.base.vectors.combine import list_from, named_elements
from pyimpl.language.code import node_of
from pyimpl.language.environments import Environment
from pyimpl.language.promises import by_value, forced
from pyimpl.language.tree import DOTS, Argument, calling, constant, symbol
from pyimpl.runtime.binding import parameters_of
from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.evaluator import FORMS, apply, evaluate, function_named
from pyimpl.runtime.functions import definition_of
from pyimpl.runtime.match_fun import call_as_r, match_fun
from pyimpl.runtime.matching import UNUSED, match, packed, pairs_of
from pyimpl.runtime.registry import entry_of
from pyimpl.runtime.roles import Caller, Deferred, Function, Here, Masked, Quoted
from pyimpl.runtime.search_path import global_environment
from pyimpl.runtime.state import Site
from pyimpl.runtime.traits import ANY, PURE, Effects
from pyimpl.values.arguments import MISSING, flag, is_absent
from pyimpl.values.conditions import RError
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.value import Value


@r_function("do.call", invisible=None, effects=Effects.SPREADS, result=ANY)
def do_call(what: Function, args: Input, quote: Input = False, envir: Here = MISSING) -> Any:
    """Call the function with a list's elements as its arguments. Code among them is evaluated."""
    if (listed := as_value(args)).type != "list":
        raise RError("second argument must be a list")
    env = envir if isinstance(envir, Environment) else global_environment()
    if not callable(what) and (as_value(what).type != "character" or len(as_value(what)) != 1):
        raise RError("'what' must be a function or character string")
    name = "" if callable(what) else as_value(what).data[0]
    pairs = [(tag or "", x) for tag, x in named_elements(listed)]
    wrap = constant if flag(quote, "quote") else node_of
    arguments = [Argument(tag, wrap(x)) for tag, x in pairs]
    if name in FORMS:
        return evaluate(calling(symbol(name), arguments), env)
    function = function_named(symbol(name), env) if name else match_fun(what)
    code = calling(symbol(name) if name else constant(as_value(function)), arguments)
    entry = entry_of(function)
    is_plain = entry is None or not any(map(entry.with_role, (Caller, Masked, Quoted)))
    if is_plain and all(node.value is not None for _, node in arguments):
        return call_as_r(function, pairs, Site(code, env, arguments))
    return apply(function, code, env)


@r_function("Vectorize", effects=PURE, result=ANY)
def Vectorize(
    FUN: Input, vectorize_args: Input = MISSING, SIMPLIFY: Input = True, USE_NAMES: Input = True
) -> Callable[..., Any]:
    """A function that calls `FUN` on each set of elements of the arguments that are named."""
    function = match_fun(FUN)
    if (definition := definition_of(function)) is not None:
        formals, spelled = definition.formals, definition.spelled
    else:
        formals = spelled = [*parameters_of(function).before, DOTS]
    varying = set(range(len(formals))) - {formals.index(DOTS) if DOTS in formals else UNUSED}
    if vectorize_args is not MISSING:
        chosen = set(match(formals, as_value(vectorize_args).data.tolist(), spelled))
        if not chosen <= varying:
            raise RError("must specify names of formal arguments for 'vectorize'")
        varying = chosen

    def vectorized(*args: Input, **kwargs: Input) -> Any:
        pairs = pairs_of(args, kwargs)
        places = match(formals, [name for name, _ in pairs], spelled)
        each: list[tuple[str, Value]] = []
        fixed: list[tuple[str, Value]] = []
        for place, (name, item) in sorted(zip(places, pairs, strict=True), key=lambda p: p[0]):
            is_formal = place != UNUSED and formals[place] != DOTS
            pair = (formals[place] if is_formal else name, as_value(forced(item)))
            (each if place in varying else fixed).append(pair)
        settings = {"SIMPLIFY": SIMPLIFY, "USE_NAMES": USE_NAMES, "MoreArgs": list_from(fixed)}
        return mapply.__wrapped__(function, *packed(each), **settings)  # type: ignore[attr-defined]

    return vectorized if varying else function


@r_function("Negate", effects=PURE, result=ANY)
def Negate(f: Input) -> Callable[..., Any]:
    """A function that gives the opposite of what `f` gives."""
    function = match_fun(f)
    return lambda *args, **kwargs: ~as_value(call_as_r(function, pairs_of(args, kwargs)))


@r_function("%||%", invisible=None, effects=PURE, result=ANY, python="or_else")
def or_else(x: Input, y: Annotated[Input, Deferred()]) -> Any:
    """R's `x %||% y()`: `x`, unless it is NULL."""
    if not is_absent(x):
        return by_value(x)
    return y() if callable(y) and not isinstance(y, Value) else y
