"""Finding a function, and calling one with R's matching of arguments."""

import functools
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from pyimpl.language.code import Language
from pyimpl.language.environments import Environment
from pyimpl.language.literals import deparse_value
from pyimpl.language.parser import parse
from pyimpl.language.promises import Promise, forced
from pyimpl.language.tree import DOTS, Argument, Node
from pyimpl.runtime.binding import bind
from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.functions import definition_of
from pyimpl.runtime.matching import packed, pairs_of
from pyimpl.runtime.planning import code_label
from pyimpl.runtime.registry import entry_of
from pyimpl.runtime.roles import Function
from pyimpl.runtime.search_path import global_environment
from pyimpl.runtime.state import RUNNING, Announcement, Call, Site, announced_call
from pyimpl.runtime.traits import ANY, PURE
from pyimpl.values.conditions import RError, Unsupported
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.r_facts import names_in_r
from pyimpl.values.value import Closure, Value

parsed = functools.lru_cache(maxsize=1024)(parse)


def unwrapped(function: Any) -> Any:
    return function.function if isinstance(function, Closure) else function


def closure(f: Callable[..., Any]) -> Value:
    """A function as an R value, which a list can hold and which can still be called."""
    return Closure(unwrapped(f))


def function_in(env: Environment, name: str) -> Callable[..., Any] | None:
    """R passes over variables that are not functions, so `c <- 1` leaves `c()` working."""
    for each in env.ancestry():
        if name in each.variables and callable(found := forced(each.variables[name])):
            return found  # type: ignore[no-any-return]
    if name in names_in_r():
        raise Unsupported(f"the function {name}")
    return None


def first_function(name: str, *variables: Any) -> Callable[..., Any]:
    """The first of the variables of this name, from the innermost outward, that is a function."""
    for variable in variables:
        try:
            found = forced(variable)
        except NameError:
            # Only an outer variable that is not there may be passed over.
            if not (type(variable) is Promise and variable.origin == "variable"):
                raise
        else:
            if callable(found):
                return found  # type: ignore[no-any-return]
    raise RError(f'could not find function "{name}"')


def match_fun(given: Input) -> Callable[..., Any]:
    """A function from itself or its name, which is looked up among the script's and pyimpl's."""
    if callable(given := forced(given)):
        return unwrapped(given)  # type: ignore[no-any-return]
    value = as_value(given)
    if isinstance(value, Language) and value.typeof == "symbol":
        value = value.strings()
    if value.type != "character" or len(value) != 1:
        raise RError(f"'{deparse_value(value)}' is not a function, character or symbol")
    if (found := function_in(global_environment(), name := value.data[0])) is None:
        note = "In Python a name finds only pyimpl's functions: pass your own function itself."
        raise RError(f"object '{name}' of mode 'function' was not found", note)
    return unwrapped(found)  # type: ignore[no-any-return]


@r_function("match.fun", refused=("descend",), effects=PURE, result=ANY)
def match_fun_(FUN: Function) -> Any:
    """A function from itself or its name."""
    return match_fun(FUN)


def call_as_r(
    function: Callable[..., Any], given: Sequence[tuple[str, Any]], site: Site | None = None
) -> Any:
    """Call with R's matching: named arguments first, and the unnamed ones into what is left."""
    function = unwrapped(function)
    if definition_of(function) is not None or entry_of(function) is not None:
        return announced_call(Announcement(function, site), packed(given), {})
    positional, keywords = bind(function, [(name, forced(x)) for name, x in given])
    return function(*packed(positional), **keywords)


def passing_on(
    given: Input, args: Sequence[Input], kwargs: Mapping[str, Input]
) -> Callable[..., Any]:
    """`FUN` with the arguments in `...` that follow whatever it is called on."""
    function = match_fun(given)
    if not args and not kwargs:
        return function
    rest = pairs_of(args, kwargs)
    return lambda *first: call_as_r(function, [*(("", item) for item in first), *rest])


def dots_code(call: Call | None) -> list[Argument] | None:
    """The code of the arguments in a call's `...`, if it is known."""
    site = None if call is None else call.known.site
    if call is None or site is None or site.arguments is None:
        return None
    definition = call.definition
    places = definition.places([name for name, _ in site.arguments])
    found = [each for each, at in zip(site.arguments, places, strict=True) if at == definition.dots]
    return found if DOTS in definition.formals else None


def site_of(code: Node, env: Environment | None, dots: Sequence[Argument] | None) -> Site:
    """`dots` is the code of what `...` stands for there."""
    at = next((i for i, (_, node) in enumerate(code.arguments) if node.is_dots), None)
    if at is None:
        return Site(code, env, code.arguments)
    if dots is None:
        return Site(code, env, None)
    arguments = [*code.arguments[:at], *dots, *code.arguments[at + 1 :]]
    return Site(code, env, arguments, range(at, at + len(dots)))


def called_as(
    code: str, function: Callable[..., Any], env: Environment | None = None
) -> Callable[..., Any]:
    """`function`, told the R code of its call and, if it asks for that, the caller's variables."""
    site = site_of(parsed(code), env, dots_code(RUNNING.call))
    known = Announcement(unwrapped(function), site)
    return lambda *args, **kwargs: announced_call(known, args, kwargs)


def written_dots(args: Sequence[Any], any_code: bool = False) -> list[Any]:
    """The arguments in `...`, each unnamed one labelled by the caller's name or code for it."""
    codes = dots_code(RUNNING.call) or ()
    labels = [code_label(node, any_code) if node.value is None else "" for _, node in codes]
    pairs = zip(pairs_of(args, {}), labels or [""] * len(args), strict=True)
    return packed([(name or label, forced(x)) for (name, x), label in pairs])


def not_rebound(function: Callable[..., Any], *variables: Any) -> Callable[..., Any]:
    """pyimpl's function, for a call that only it can take, unless a variable of its name is one."""
    if first_function(function.__name__, *variables, function) is not function:
        raise Unsupported(f"a variable that replaces {function.__name__} only on some data")
    return function
