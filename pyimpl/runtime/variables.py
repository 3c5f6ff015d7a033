"""R's functions on environments and on variables by name."""

from typing import Annotated, Any

from pyimpl.language.code import Language
from pyimpl.language.environments import Environment
from pyimpl.language.promises import by_value, forced
from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.evaluator import Interpreted
from pyimpl.runtime.functions import definition_of
from pyimpl.runtime.match_fun import unwrapped
from pyimpl.runtime.registry import entry_of
from pyimpl.runtime.roles import Caller, Here, Spelled
from pyimpl.runtime.scopes import store
from pyimpl.runtime.search_path import BASE, EMPTY_ENVIRONMENT, global_environment
from pyimpl.runtime.traits import ANY, FLAG, LIST, PURE, VECTOR, Effects
from pyimpl.values import build
from pyimpl.values.arguments import MISSING, dots, flag, is_absent, text
from pyimpl.values.coerce import coerce
from pyimpl.values.collation import collate
from pyimpl.values.conditions import RError, Unsupported, warn
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.r_facts import facts_of, names_in_r
from pyimpl.values.structure import is_numeric, names_of
from pyimpl.values.value import NULL, Closure, Opaque, Value

_REACHES = Effects.REACHES_VARIABLES
_READS = Effects.READS_VARIABLES


def _environment(given: Input) -> Environment:
    if given is MISSING:
        return global_environment()
    if is_numeric(value := as_value(given)):
        raise Unsupported("an environment by the number of its frame")
    if not isinstance(value, Environment):
        raise RError("invalid 'envir' argument")
    return value


def _chosen(envir: Input, position: Input) -> Environment:
    is_here = position is MISSING or as_value(position).data.tolist() == [-1]
    return _environment(envir) if is_here else as_environment(position)


def _has_mode(item: Any, mode: str) -> bool:
    if mode == "any":
        return True
    x = as_value(forced(item))
    kind = x.typeof if isinstance(x, Opaque) else x.type
    synonyms = {"function": ("closure",), "numeric": ("integer", "double")}
    return kind in synonyms.get(mode, (mode,))


def _found(x: Input, env: Environment, mode: Input, inherits: Input) -> Any:
    """The variable as it is stored, `Unsupported` if only R has it, or MISSING."""
    value = as_value(x)
    if isinstance(value, Language) and value.typeof == "symbol":
        value = value.strings()
    if value.type != "character" or not len(value) or not value.data[0]:
        raise RError("invalid first argument")
    if len(value) > 1:
        raise RError("first argument has length > 1")
    name, wanted = value.data[0], text(mode, "mode")
    places = list(env.ancestry()) if flag(inherits, "inherits") else [env]
    for each in places:
        if name in each.variables and _has_mode(each.variables[name], wanted):
            return each.variables[name]
    only_in_r = any(each is BASE for each in places) and name not in BASE.variables
    return Unsupported(f"the object {name}") if only_in_r and name in names_in_r() else MISSING


def _value(found: Any) -> Any:
    if isinstance(found, Unsupported):
        raise found
    return by_value(forced(found))


@r_function("get", effects=_READS, result=ANY)
def get(
    x: Input,
    pos: Input = MISSING,
    envir: Annotated[Input, Caller(unless=("pos",))] = MISSING,
    mode: Input = "any",
    inherits: Input = True,
) -> Any:
    """The variable of this name."""
    if (found := _found(x, _chosen(envir, pos), mode, inherits)) is MISSING:
        kind = "" if text(mode, "mode") == "any" else f"of mode '{text(mode, 'mode')}' was "
        raise RError(f"object '{text(x, 'x')}' {kind}not found")
    return _value(found)


@r_function("get0", effects=_READS, result=ANY)
def get0(
    x: Input,
    envir: Here = MISSING,
    mode: Input = "any",
    inherits: Input = True,
    ifnotfound: Input = None,
) -> Any:
    """The variable of this name, or else `ifnotfound`."""
    found = _found(x, _environment(envir), mode, inherits)
    return by_value(ifnotfound) if found is MISSING else _value(found)


@r_function("mget", effects=_READS, result=LIST)
def mget(
    x: Input,
    envir: Here = MISSING,
    mode: Input = "any",
    ifnotfound: Input = MISSING,
    inherits: Input = False,
) -> Value:
    """A list of the variables of these names."""
    names, items = as_value(x).data, []
    fallbacks = [] if ifnotfound is MISSING else coerce(as_value(ifnotfound), "list").data.tolist()
    if ifnotfound is not MISSING and len(fallbacks) not in (1, len(names)):
        raise RError("wrong length for 'ifnotfound' argument")
    for position, name in enumerate(names):
        if (found := _found(name, _environment(envir), mode, inherits)) is MISSING:
            if not fallbacks:
                raise RError(f"value for ‘{name}’ not found")
            fallback = fallbacks[position % len(fallbacks)]
            found = fallback(name) if callable(fallback) else fallback
        items.append(as_value(_value(found)))
    return build.list_of(items, names)


@r_function("exists", refused=("frame",), effects=_READS, result=FLAG)
def exists(
    x: Input,
    where: Input = MISSING,
    envir: Annotated[Input, Caller(unless=("where",))] = MISSING,
    *,
    mode: Input = "any",
    inherits: Input = True,
) -> Value:
    """Whether there is a variable of this name."""
    return build.logical(_found(x, _chosen(envir, where), mode, inherits) is not MISSING)


@r_function("assign", invisible=True, effects=_REACHES, result=ANY)
def assign(
    x: Input,
    value: Input,
    pos: Input = MISSING,
    envir: Annotated[Input, Caller(unless=("pos",))] = MISSING,
    inherits: Input = False,
    immediate: Input = True,
) -> Any:
    """Give the variable of this name a value."""
    if (names := as_value(x)).type != "character" or not len(names):
        raise RError("invalid first argument")
    if len(names) > 1:
        warn("only the first element is used as variable name")
    env, name = _chosen(envir, pos), names.data[0]
    if name == "":
        raise RError("attempt to use zero-length variable name")
    if flag(inherits, "inherits"):
        env = env.holder(name) or global_environment()
    store(env, name, value)
    return by_value(value)


def _remover(r_name: str) -> Any:
    def remove(
        *args: Annotated[Input, Spelled()],
        list: Input = (),
        pos: Input = MISSING,
        envir: Annotated[Input, Caller(unless=("pos",))] = MISSING,
    ) -> Value:
        """Remove the variables of these names."""
        env = _chosen(envir, pos)
        if any(x.type != "character" for _, x in dots(args, {})):
            raise RError("... must contain names or character strings")
        if len(as_value(list)) and as_value(list).type != "character":
            raise RError("invalid first argument")
        for name in (*as_value(list).data, *(text(x, "...") for _, x in dots(args, {}))):
            if name in env.variables:
                store(env, name, None)
                del env.variables[name]
            else:
                warn(f"object '{name}' not found")
        return NULL

    return r_function(r_name, refused=("inherits",), invisible=True, effects=_REACHES)(remove)


rm, remove = _remover("rm"), _remover("remove")


@r_function("ls", refused=("pattern",), effects=_READS, result=VECTOR)
def ls(
    name: Input = MISSING,
    pos: Input = MISSING,
    envir: Annotated[Input, Caller(unless=("name", "pos"))] = MISSING,
    all_names: Input = False,
    *,
    sorted: Input = True,
) -> Value:
    """The names of the variables, sorted. Those that start with a dot need `all_names`."""
    if not flag(sorted, "sorted"):
        raise Unsupported("variables in the order in which R stores them")
    place = pos if name is MISSING else name
    return build.character(listed(_chosen(envir, place), flag(all_names, "all.names")))


def listed(env: Environment, all_names: bool = False) -> list[str]:
    return collate(name for name in env.variables if all_names or not name.startswith("."))


@r_function("new.env", effects=Effects.IMPURE)
def new_env(hash: Input = True, parent: Here = MISSING, size: Input = 29) -> Value:
    """An environment with no variables."""
    if parent is not MISSING and not isinstance(as_value(parent), Environment):
        raise RError("'enclos' must be an environment")
    return Environment(_environment(parent))


@r_function("globalenv", effects=_REACHES)
def globalenv() -> Value:
    """The environment of the script's own variables."""
    return global_environment()


@r_function("emptyenv", effects=PURE)
def emptyenv() -> Value:
    """The environment at which every search ends."""
    return EMPTY_ENVIRONMENT


@r_function("baseenv", effects=PURE)
def baseenv() -> Value:
    """The environment of pyimpl's functions."""
    return BASE


@r_function("parent.env", effects=_REACHES)
def parent_env(env: Input) -> Value:
    """The environment that encloses this one."""
    if not isinstance(value := as_value(env), Environment):
        raise RError("argument is not an environment")
    if value.parent is None:
        raise RError("the empty environment has no parent")
    return value.parent


@r_function("environment", effects=_REACHES | Effects.READS_DEFINITION)
def environment(fun: Input = None, *, here: Annotated[Input, Caller(("fun",))] = MISSING) -> Value:
    """The environment of a function or a formula, or else that of the call."""
    if is_absent(fun):
        return _environment(here)
    value = as_value(fun)
    if not callable(value) and not value.inherits("formula"):
        return value.attrs.get(".Environment", NULL)
    if (entry := entry_of(unwrapped(value))) and facts_of(entry.r_name).is_primitive:
        return NULL
    holder = value if isinstance(value, Language) else definition_of(value)
    if holder is None or holder.env is None:
        raise Unsupported("the environment of a function or formula that does not keep one")
    return holder.env


@r_function("environment<-", effects=PURE, result=ANY)
def set_environment(fun: Input, value: Input) -> Any:
    """The formula, or the function that `eval` has made, with another environment."""
    x, env = as_value(fun), as_value(value)
    if not isinstance(env, Environment):
        raise RError("replacement object is not an environment")
    if isinstance(x, Language) and x.inherits("formula"):
        return Language(x.typeof, x.tree, x.attrs, env)
    if not callable(x):
        return x.with_attrs({".Environment": env})
    if not isinstance(definition := definition_of(x), Interpreted):
        raise Unsupported("changing the environment of a function that is written in Python")
    return Closure(Interpreted(definition.code, env).function, x.attrs)


@r_function("environmentName", effects=PURE, result=VECTOR)
def environmentName(env: Input) -> Value:
    """The name of one of R's own environments, and "" for any other."""
    value = as_value(env)
    return build.character(value.name if isinstance(value, Environment) else "")


@r_function("is.environment", effects=PURE, result=FLAG)
def is_environment(x: Input) -> Value:
    """Whether `x` is an environment."""
    return build.logical(isinstance(as_value(x), Environment))


@r_function("as.environment", effects=_REACHES)
def as_environment(x: Input) -> Environment:
    """An environment from itself, from a named list, or from the position 1."""
    if isinstance(value := as_value(x), Environment):
        return value
    if value.type == "list":
        return list2env(value, parent=EMPTY_ENVIRONMENT)
    if value.is_null:
        raise RError("using 'as.environment(NULL)' is defunct")
    if value.type != "logical" and value.data.tolist() in ([1], [".GlobalEnv"]):
        return global_environment()
    if is_numeric(value) or value.type == "character":
        raise Unsupported("an environment by its place on the search path")
    raise RError("invalid object for 'as.environment'")


@r_function("list2env", refused=("hash", "size"), effects=_REACHES)
def list2env(
    x: Input, envir: Input = None, parent: Annotated[Input, Caller(("envir",))] = MISSING
) -> Environment:
    """Assign a list's elements as variables, in a new environment unless one is given."""
    elements = as_value(x)
    if elements.type != "list":
        raise RError("first argument must be a named list")
    if (names := names_of(elements)) is None and len(elements):
        raise RError("names(x) must be a character vector of the same length as x")
    env = Environment(_environment(parent)) if is_absent(envir) else _environment(envir)
    for name, item in zip(() if names is None else names.data, elements.data, strict=True):
        store(env, name, item)
    return env
