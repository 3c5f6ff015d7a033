"""Formulas, and the values of the expressions in them."""

import re
from collections.abc import Iterator, Mapping
from typing import Annotated, Any

from pyimpl.language.code import IMPLIED_ATTRIBUTES, Language
from pyimpl.language.environments import Environment
from pyimpl.language.parser import parse
from pyimpl.language.promises import Promise, by_value
from pyimpl.language.tree import Node
from pyimpl.printing.default import print_default
from pyimpl.runtime import forms as forms
from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.evaluator import evaluate
from pyimpl.runtime.roles import Caller
from pyimpl.runtime.search_path import FOR_FORMULAS, global_environment
from pyimpl.runtime.traits import PURE, VECTOR
from pyimpl.values import build
from pyimpl.values.arguments import MISSING
from pyimpl.values.conditions import RError, Unsupported
from pyimpl.values.dispatch import PRINT
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.names import python_name
from pyimpl.values.structure import field
from pyimpl.values.value import Opaque, Value

MAX_NESTING = 50
MAX_LENGTH = 200_000
# These mark a term of a model, and are not called.
SPECIAL_TERMS = ("offset", "Condition")


class _Keywords(dict[str, Any]):
    """Variables that were given by keyword, which R's spelling of the name finds too."""

    def __contains__(self, name: object) -> bool:
        return super().__contains__(name) or super().__contains__(python_name(str(name)))

    def __missing__(self, name: str) -> Any:
        if name == python_name(name):
            raise KeyError(name)
        return self[python_name(name)]


def make_formula(tree: Node, env: Environment | None, *classes: str) -> Language:
    return Language("language", tree, {"class": build.character((*classes, "formula"))}, env)


def with_variables(env: Environment | None, variables: Mapping[str, Any]) -> Environment:
    """The environment in which these variables come before those of `env`."""
    held = {name: x if type(x) is Promise else by_value(x) for name, x in variables.items()}
    return Environment(env or FOR_FORMULAS, _Keywords(held))


def environment_of(formula: Language) -> Environment:
    """Where the formula was made. One that was given as text counts as the script's."""
    env = formula.env
    while env is not None and isinstance(env.variables, _Keywords):
        env = env.parent
    return global_environment() if env is None or env is FOR_FORMULAS else env


IMPLIED_ATTRIBUTES["formula"] = lambda x: {
    "class": x.attrs["class"],
    ".Environment": environment_of(x),
}


def is_formula(x: Input) -> bool:
    """Whether an argument is a formula, or a string that spells one."""
    if not isinstance(x, Value):
        return isinstance(x, str) and "~" in x
    if x.type == "character" and len(x) == 1:
        return is_formula(x.data[0])
    return isinstance(x, Opaque) and x.inherits("formula")


def held_formula(x: Value) -> Value:
    """The terms or the formula of a fit or a model frame, and else `x` itself."""
    if x.type != "list":
        return x
    held = (x.attrs.get("terms"), field(x, "terms"), field(x, "formula"))
    return next((item for item in held if item is not None), x)


def read_formula(
    x: Input, variables: Mapping[str, Input] | None = None, env: Environment | None = None
) -> Language:
    """A formula from itself, its text, a call of `~`, or a fit or model frame that holds one."""
    value, tree = held_formula(as_value(x)), None
    if isinstance(value, Language):
        tree, env = value.tree, value.env or env
    elif is_formula(value):
        tree = _parsed(value.data[0])
    if tree is None or not tree.calls("~"):
        raise RError("invalid formula", "A formula is written as a string, such as 'y ~ a + b'.")
    return make_formula(tree, with_variables(env, variables) if variables else env)


def _parsed(source: str) -> Node:
    if len(source) > MAX_LENGTH:
        raise Unsupported(f"a formula of more than {MAX_LENGTH} characters")
    try:
        return parse(source.replace("\n", " "), MAX_NESTING)
    except RError as error:
        raise RError(str(error), f"The formula is {source!r}.") from None


@r_function(
    "formula",
    package="stats",
    effects=PURE,
    plain="as is",
    ignores_call=True,
    classes=("aov", "lm", "manova", "mlm"),
)
def formula(
    x: Input = None, /, env: Annotated[Input, Caller()] = MISSING, **variables: Input
) -> Value:
    """A formula from its text. Names that are not in a model's `data` are given by keyword.

    >>> print(formula("y~a+log(b)", y=[1, 2, 3]))
    y ~ a + log(b)
    """
    if isinstance(env, Environment):
        return read_formula(x, variables, env)
    # Ecologists often call a table `env`.
    return read_formula(x, variables if env is MISSING else variables | {"env": env})


@r_function("as.formula", package="stats", effects=PURE)
def as_formula(
    object: Input, /, env: Annotated[Input, Caller()] = MISSING, **variables: Input
) -> Value:
    """As `formula`."""
    return formula(object, env, **variables)


@r_function("all.vars", refused=("functions", "max.names", "unique"), effects=PURE, result=VECTOR)
def all_vars(expr: Input) -> Value:
    """The names in a formula or in other code."""
    value = as_value(expr)
    if is_formula(value):
        value = read_formula(value)
    names = _variables_in(value.tree) if isinstance(value, Language) else ()
    return build.character(dict.fromkeys(names))


def _variables_in(code: Node) -> Iterator[str]:
    """R passes over the code that gives a function, and over a function's defaults."""
    pending = [code]
    while pending:
        node = pending.pop()
        if node.kind == "symbol":
            yield from filter(None, (node.package, node.name))
        pending += node.operands[-1:] if node.kind == "function" else node.operands[::-1]


@PRINT.register("formula")
def _print(x: Value, showEnv: bool | None = None) -> str:
    env = environment_of(x) if isinstance(x, Language) else global_environment()
    text = print_default(x.with_attrs({"class": None, ".Environment": None}))
    is_shown = env is not global_environment() if showEnv is None else showEnv
    return f"{text}{env.text}\n" if is_shown else text


@PRINT.register("terms")
def _print_terms(x: Language) -> str:
    return print_default(Language("language", x.tree, x.attributes()).with_attrs({"class": None}))


def evaluate_among(node: Node, columns: dict[str, Value], formula: Language) -> Value:
    """The value of one of a formula's variables, for which the data come first."""
    if node.calls(*SPECIAL_TERMS) and len(node.arguments) == 1:
        node = node.operands[0]
    try:
        return as_value(evaluate(node, Environment(formula.env or FOR_FORMULAS, columns)))
    except RError as error:
        if found := re.fullmatch("object '(.*)' not found", str(error)):
            keyword = python_name(found[1])
            error.add_note(f"Give it in `data`, or by keyword: r.formula(text, {keyword}=...).")
        raise
