"""R's functions that make code, take it apart and run it."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from pyimpl.language import code
from pyimpl.language.code import Language, node_of, value_of
from pyimpl.language.environments import Environment
from pyimpl.language.literals import Detail
from pyimpl.language.parser import parse_program
from pyimpl.language.tree import EMPTY, Argument, Node, called, calling, symbol, unnamed
from pyimpl.runtime import forms as forms
from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.evaluator import evaluate
from pyimpl.runtime.functions import Definition, run
from pyimpl.runtime.masks import columns_in
from pyimpl.runtime.match_fun import parsed
from pyimpl.runtime.matching import pairs_of
from pyimpl.runtime.roles import Here, Source
from pyimpl.runtime.search_path import global_environment
from pyimpl.runtime.state import Announcement, Call, Site
from pyimpl.runtime.traits import ANY, CODE, FLAG, LIST, PURE, VECTOR, Effects
from pyimpl.values import build
from pyimpl.values.arguments import MISSING, flag, text, whole
from pyimpl.values.coerce import coerce
from pyimpl.values.conditions import RError, Unsupported, warn
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.structure import is_numeric
from pyimpl.values.value import NULL, Opaque, Value

RUNS_CODE = Effects.EVALUATES | Effects.REACHES_VARIABLES | Effects.IMPURE


def read_code(source: str | Node) -> Node:
    if isinstance(source, Node):
        return source
    return parsed(source) if source else EMPTY


def rewritten(
    node: Node, change: Callable[[Node], list[Argument] | Node | None], in_defaults: bool = True
) -> Node:
    """The code with each part replaced for which `change` gives a node, or some arguments."""
    node = node.written or node
    if isinstance(changed := change(node), Node):
        return changed
    if node.kind not in ("call", "function"):
        return node
    arguments: list[Argument] = []
    for name, part in node.arguments:
        spliced = change(part) if part.is_dots or part.calls("..") else None
        if node.kind == "function" and name and not in_defaults:
            arguments.append(Argument(name, part))
        elif isinstance(spliced, list):
            arguments += spliced
        else:
            arguments.append(Argument(name, rewritten(part, change, in_defaults)))
    if node.kind == "function":
        return replace(node, arguments=tuple(arguments))
    return calling(rewritten(called(node), change, in_defaults), arguments)


@r_function("quote", effects=PURE)
def quote(expr: Source = "", *, env: Environment | None = None) -> Value:
    """R code as a value, from its text. `env` is where a fit's call is evaluated again.

    >>> print(quote("a+b*2"))
    a + b * 2
    """
    made = value_of(read_code(expr))
    if isinstance(made, Language):
        made.env = env
    return made


@r_function("expression", effects=PURE, plain="as is")
def expression(*args: Source, **kwargs: Source) -> Value:
    """A vector of R code, each piece given as text. Plots set these as mathematics.

    >>> print(expression("lambda[1]", "x^2"))
    expression(lambda[1], x^2)
    """
    return code.expression_vector(Argument(n, read_code(x)) for n, x in pairs_of(args, kwargs))


@r_function("alist", effects=PURE, result=LIST)
def alist(*args: Source, **kwargs: Source) -> Value:
    """A list of R code, each piece given as text."""
    return coerce(expression(*args, **kwargs), "list")


def as_scope(envir: Input, enclos: Input) -> Environment:
    """An environment, or a list's elements in front of `enclos`."""
    value = global_environment() if envir is MISSING else as_value(envir)
    if isinstance(value, Environment):
        return value
    if is_numeric(value):
        raise Unsupported("an environment by the number of its frame")
    if value.type not in ("list", "NULL"):
        raise RError(f"invalid 'envir' argument of type '{value.type}'")
    return Environment(as_scope(enclos, MISSING), dict(columns_in(value)))


@r_function("bquote", effects=RUNS_CODE)
def bquote(expr: Source, where: Here = MISSING, splice: Input = False) -> Value:
    """As `quote`, with each `.(x)` replaced by its value, and with `splice` each `..(x)` too."""
    env = as_scope(where, MISSING)

    def filled(node: Node) -> list[Argument] | Node | None:
        if node.calls("..") and flag(splice, "splice"):
            return code.arguments_of(coerce(as_value(evaluate(node.operands[0], env)), "list"))
        return node_of(as_value(evaluate(node.operands[0], env))) if node.calls(".") else None

    return value_of(rewritten(read_code(expr), filled))


def _evaluated(nodes: list[Node], env: Environment, caller: Input) -> Any:
    """`return` and `on.exit` belong to the evaluation, and not to the function around it."""

    def work(_: Call) -> Any:
        result: Any = NULL.copy()
        for node in nodes:
            result = evaluate(node, env)
        return result

    definition = Definition((), work, (), ())
    site = Site(symbol("eval"), caller if isinstance(caller, Environment) else None, None)
    return run(Call(definition, (), {}, Announcement(definition.function, site)), work)


@r_function("eval", invisible=None, effects=RUNS_CODE, result=ANY, python="eval")
def eval_(expr: Input, envir: Input = MISSING, enclos: Here = MISSING) -> Any:
    """Run code in an environment, or among a list's elements."""
    x, env = as_value(expr), as_scope(enclos if envir is MISSING else envir, enclos)
    if not isinstance(x, Language) or x.inherits("formula"):
        return x
    return _evaluated(x.tree.operands if x.typeof == "expression" else [x.tree], env, enclos)


@r_function("evalq", invisible=None, effects=RUNS_CODE, result=ANY)
def evalq(expr: Source, envir: Input = MISSING, enclos: Here = MISSING) -> Any:
    """As `eval`, for code that is given as text."""
    return eval_(quote(expr), envir, enclos)


@r_function("local", invisible=None, effects=RUNS_CODE, result=ANY)
def local(expr: Source, envir: Input = MISSING, *, here: Here = MISSING) -> Any:
    """As `evalq`, in a new environment unless one is given."""
    env = Environment(as_scope(here, MISSING)) if envir is MISSING else envir
    return evalq(expr, env, here)


@r_function(
    "parse", refused=("file", "n", "prompt", "srcfile", "encoding"), effects=PURE, result=CODE
)
def parse(*, text: Input = None, keep_source: Input = MISSING) -> Value:
    """The statements in this text, as an expression vector."""
    lines = coerce(as_value(text), "character").data
    source = "\n".join("NA" if line is None else line for line in lines)
    return code.expression_vector(unnamed(*parse_program(source).statements))


@r_function("str2lang", effects=PURE, result=CODE)
def str2lang(s: Input) -> Value:
    """The one expression in this text."""
    if as_value(s).type != "character":
        raise RError("argument must be character")
    return value_of(parsed(text(s, "s")))


def _lines(expr: Input, cutoff: Input) -> list[str]:
    x = as_value(expr)
    if isinstance(x, Opaque) and not isinstance(x, Language):
        raise Unsupported(f"the code of a value of type {x.typeof}")
    if isinstance(x, Language) and x.typeof == "symbol":
        return [x.text]
    if not 20 <= (width := whole(cutoff, "width.cutoff")) <= 500:
        warn("invalid 'cutoff' value for 'deparse', using default")
        width = 60
    return code.code_lines(x, width, detail=Detail(backticks=isinstance(x, Language)))


@r_function("deparse", refused=("backtick", "control"), effects=PURE, result=VECTOR)
def deparse(expr: Input, width_cutoff: Input = 60, *, nlines: Input = -1) -> Value:
    """A value or code as R's text, a string to a line."""
    count = whole(nlines, "nlines")
    return build.character(_lines(expr, width_cutoff)[: count if count > 0 else None])


@r_function("deparse1", effects=PURE, result=VECTOR)
def deparse1(expr: Input, collapse: Input = " ", width_cutoff: Input = 500) -> Value:
    """As `deparse`, in one string."""
    return build.character(text(collapse, "collapse").join(_lines(expr, width_cutoff)))


@r_function("call", effects=PURE, result=CODE, unused="named")
def call(name: Input, *args: Input, **kwargs: Input) -> Value:
    """The call of the function of this name, on these values."""
    if (head := as_value(name)).type != "character" or len(head) != 1:
        raise RError("first argument must be a character string")
    arguments = (Argument(n, node_of(as_value(x))) for n, x in pairs_of(args, kwargs))
    return value_of(calling(symbol(head.data[0]), arguments))


@r_function("as.call", effects=PURE, result=CODE)
def as_call(x: Input) -> Value:
    """The call whose function and arguments a list holds."""
    value = as_value(x)
    if isinstance(value, Language) and value.typeof == "language":
        return value
    if value.type != "list" and not (isinstance(value, Language) and value.typeof == "expression"):
        raise RError("invalid argument list")
    return value_of(code.call_of(coerce(value, "list")))


def _naming(r_name: str) -> Callable[[Input], Value]:
    def as_name(x: Input) -> Value:
        """The name that this string spells."""
        names = coerce(as_value(x), "character").data
        if not len(names):
            raise RError(f"invalid data of mode '{as_value(x).type}' (too short)")
        if names[0] == "":
            raise RError("attempt to use zero-length variable name")
        return value_of(symbol(names[0] or "NA"))

    return r_function(r_name, effects=PURE, result=CODE)(as_name)


as_name, as_symbol = _naming("as.name"), _naming("as.symbol")


@r_function("as.expression", effects=PURE)
def as_expression(x: Input) -> Value:
    """An expression vector of some code, or of a vector's elements."""
    return code.expression_vector(code.arguments_of(coerce(as_value(x), "list")))


def _asking(kind: str, *types: str) -> Callable[[Input], Value]:
    def is_kind(x: Input) -> Value:
        """Whether `x` is code of this kind."""
        value = as_value(x)
        return build.logical(isinstance(value, Opaque) and value.typeof in types)

    return r_function(f"is.{kind}", effects=PURE, result=FLAG)(is_kind)


is_call, is_expression = _asking("call", "language"), _asking("expression", "expression")
is_name, is_symbol = _asking("name", "symbol"), _asking("symbol", "symbol")
is_language = _asking("language", "language", "symbol", "expression")
