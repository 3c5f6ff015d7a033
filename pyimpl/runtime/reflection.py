"""What a function can find out about its own call."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from pyimpl.language.code import expression_vector, node_of, value_of
from pyimpl.language.environments import Environment
from pyimpl.language.promises import forced
from pyimpl.language.tree import DOTS, EMPTY, Argument, Node, calling, constant, symbol
from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.forms import PassedOn
from pyimpl.runtime.functions import current_call
from pyimpl.runtime.masks import columns_in
from pyimpl.runtime.match_fun import dots_code
from pyimpl.runtime.planning import in_formal_order
from pyimpl.runtime.quoting import RUNS_CODE, eval_, read_code, rewritten
from pyimpl.runtime.roles import Here, Source
from pyimpl.runtime.search_path import global_environment
from pyimpl.runtime.state import RUNNING, Call, Site
from pyimpl.runtime.traits import ANY, CODE, COUNT, PURE, VECTOR, Effects
from pyimpl.values import build
from pyimpl.values.arguments import MISSING, flag, partial_match, whole
from pyimpl.values.arguments import match_arg as one_choice
from pyimpl.values.conditions import RError, Unsupported
from pyimpl.values.extract import extract
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.value import NULL, Value

_READS_CODE = Effects.USES_CALL | Effects.READS_CODE
_READS_CALLER = _READS_CODE | Effects.READS_CALLER | Effects.REACHES_VARIABLES


def _site(running: Call) -> Site:
    if running.known.site is None or running.known.site.code.kind != "call":
        raise Unsupported("the code of a call that was not spelled out")
    site, method = running.known.site, running.definition.method_of
    if running.known.dispatch is None or method is None:
        return site
    # A method's call has the method's name in place of the generic's.
    code = site.code.written or site.code
    return replace(site, code=calling(symbol(".".join(method)), code.arguments))


def _arguments(running: Call) -> Sequence[Argument]:
    if (arguments := _site(running).arguments) is None:
        raise Unsupported("the code of arguments that were passed on in `...`")
    return arguments


@r_function("sys.call", refused=("which",), effects=_READS_CODE, result=CODE)
def sys_call() -> Value:
    """The call of the running function, as it was written."""
    return NULL if RUNNING.call is None else value_of(_site(RUNNING.call).code)


@r_function("sys.function", refused=("which",), effects=Effects.USES_CALL, result=ANY)
def sys_function() -> Any:
    """The running function."""
    return NULL if RUNNING.call is None else RUNNING.call.definition.function


@r_function("match.call", refused=("definition", "call", "envir"), effects=_READS_CODE, result=CODE)
def match_call(*, expand_dots: Input = True) -> Value:
    """The call of the running function, with each argument under its full name."""
    running = current_call("match.call() was")
    site, definition, arguments = _site(running), running.definition, list(_arguments(running))
    for count, at in enumerate(site.from_dots, start=1):
        if arguments[at].node.value is None:
            arguments[at] = Argument(arguments[at].name, symbol(f"..{count}"))
    matched = list(in_formal_order(definition.formals, arguments, definition.spelled))
    inside = [i for i, (name, _) in enumerate(matched) if name not in definition.formals]
    if inside and not flag(expand_dots, "expand.dots"):
        held = constant(_list_of_code([matched[i] for i in inside]))
        matched[inside[0] : inside[-1] + 1] = [Argument(DOTS, held)]
    return value_of(replace(site.code, arguments=tuple(matched), written=None))


def _list_of_code(arguments: Sequence[Argument]) -> Value:
    return expression_vector(arguments).elements()


@r_function("nargs", effects=Effects.USES_CALL, result=COUNT)
def nargs() -> Value:
    """How many arguments the running function was given."""
    running = RUNNING.call
    return build.integer(0 if running is None else len(running.args) + len(running.kwargs))


@r_function("parent.frame", effects=_READS_CALLER)
def parent_frame(n: Input = 1) -> Value:
    """The environment from which the running function was called."""
    if (steps := whole(n, "n")) < 1:
        raise RError("invalid 'n' value")
    env, running = global_environment(), RUNNING.call
    for _ in range(steps):
        if running is None:
            break
        if running.known.site is None or running.known.site.env is None:
            raise Unsupported("the frame of a caller that has not handed it over")
        env = running.known.site.env
        running = env.call
    return env


@r_function("eval.parent", invisible=None, effects=_READS_CALLER | RUNS_CODE, result=ANY)
def eval_parent(expr: Input, n: Input = 1) -> Any:
    """Run code in the environment from which the running function was called."""
    return eval_(expr, parent_frame(n))


def _code_of(running: Call, name: str) -> list[Argument] | Node | None:
    """The code that was given for a formal, or None if nothing was."""
    definition, arguments = running.definition, _arguments(running)
    if name == DOTS:
        return dots_code(running)
    if isinstance(site := running.known.site, PassedOn):
        arguments = [
            Argument(a.name, site.variables.get(i, a.node)) for i, a in enumerate(arguments)
        ]
    places = definition.places([each for each, _ in arguments])
    wanted = definition.formals.index(name)
    given = (node for (_, node), at in zip(arguments, places, strict=True) if at == wanted)
    return next((node for node in given if node.kind != "empty"), None)


def _is_untouched(running: Call, name: str, env: Value | None) -> bool:
    if not isinstance(env, Environment):
        return name in running.definition.formals
    if running.untouched is None or name not in running.untouched:
        return False
    item, data = running.untouched[name]
    return (data is None or item.data is data) and env.variables.get(name) is item


@r_function("substitute", effects=_READS_CODE | Effects.READS_VARIABLES, result=ANY)
def substitute(expr: Source, env: Here = MISSING, *, defaults: Input = None) -> Value:
    """The code with each argument replaced by its code, and each other variable by its value.

    Without `env`, only the running function's arguments are replaced. `defaults` holds the code of
    those that may have been left out.
    """
    place = None if env is MISSING else as_value(env)
    if (
        place is not None
        and place.type not in ("list", "NULL")
        and not isinstance(place, Environment)
    ):
        raise RError("invalid environment specified")
    if place is global_environment():
        return value_of(read_code(expr))
    running = (
        place.call if isinstance(place, Environment) else RUNNING.call if place is None else None
    )
    variables = {} if place is None else columns_in(place)
    fallbacks = dict(columns_in(as_value(defaults)))

    def replaced(node: Node) -> list[Argument] | Node | None:
        name = node.name if node.kind == "symbol" and not node.package else ""
        if running is not None and _is_untouched(running, name, place):
            given = _code_of(running, name)
            return _default_code(running, name, fallbacks) if given is None else given
        return node_of(as_value(forced(variables[name]))) if name in variables else None

    if read_code(expr).calls(DOTS) and isinstance(found := replaced(symbol(DOTS)), list):
        return _list_of_code(found) if found else NULL
    return value_of(rewritten(read_code(expr), replaced, in_defaults=False))


def _default_code(running: Call, name: str, fallbacks: dict[str, Any]) -> Node:
    if name in fallbacks:
        return node_of(fallbacks[name])
    code = getattr(running.definition, "code", None)
    return EMPTY if code is None else code.argument(name)


@r_function("match.arg", effects=PURE, result=VECTOR)
def match_arg(arg: Input, choices: Input = MISSING, several_ok: Input = False) -> Value:
    """The choice that `arg` abbreviates, or the first if none was made."""
    if choices is MISSING:
        raise Unsupported("match.arg of anything but an argument that has its choices as default")
    offered, given = as_value(choices), as_value(arg)
    listed = ["NA" if choice is None else choice for choice in offered.data.tolist()]
    takes_several = flag(several_ok, "several.ok") and given.type == "character"
    if takes_several and not len(given):
        raise RError("'arg' must be of length >= 1")
    found = [
        choice for each in given.data if takes_several and (choice := partial_match(each, listed))
    ]
    try:
        found = found or [one_choice(given.data[0] if takes_several else given, listed)]
    except RError as error:
        if len(listed) > 1:
            raise
        raise RError(str(error).replace("one of ", "", 1)) from None
    return extract(offered, (build.integer([listed.index(choice) + 1 for choice in found]),))


def code_of(code: Input) -> Value:
    """R's `deparse(substitute(x))`, from the text that the caller passed along with `x`."""
    if code is MISSING:
        raise Unsupported("the code of an argument that the caller did not spell out")
    return as_value(code)
