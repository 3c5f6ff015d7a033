"""Making one formula or fit from another: `update` and `reformulate`."""

from dataclasses import replace
from typing import Any

from pyimpl.language.code import Language, node_of, value_of
from pyimpl.language.environments import Environment
from pyimpl.language.parser import parse
from pyimpl.language.tree import Argument, Node, call, constant, symbol
from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.matching import pairs_of
from pyimpl.runtime.quoting import RUNS_CODE, eval_, read_code, rewritten
from pyimpl.runtime.roles import Here, Source
from pyimpl.runtime.traits import ANY, PURE
from pyimpl.stats.models.fit_call import is_made_up
from pyimpl.stats.models.formula import is_formula, make_formula, read_formula
from pyimpl.stats.models.formula_terms import simplified, terms_of
from pyimpl.values import build
from pyimpl.values.arguments import MISSING, condition, is_absent
from pyimpl.values.conditions import RError, Unsupported, warn
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.indexing import element
from pyimpl.values.value import Value


def _with_dot(side: Node, old: Node) -> Node:
    return rewritten(side, lambda node: old if node.kind == "symbol" and node.name == "." else None)


def _updated_formula(old: Language, new: Language) -> Language:
    *old_left, old_right = old.tree.operands
    *left, right = new.tree.operands
    if old_left:
        left = [_with_dot(left[0], old_left[0])] if left else old_left
    left = [side for side in left if side.value is None or not side.value.is_null]
    merged = make_formula(call("~", *left, _with_dot(right, old_right)), old.env)
    return make_formula(simplified(terms_of(merged)), old.env)


def _with_argument(code: Node, name: str, value: Node) -> Node:
    """NULL takes away an argument that the call has."""
    if code.argument(name) is None:
        return replace(code, arguments=(*code.arguments, Argument(name, value)))
    if value.value is not None and value.value.is_null:
        return replace(code, arguments=tuple(each for each in code.arguments if each.name != name))
    return code.with_operands(value if tag == name else node for tag, node in code.arguments)


@r_function("getCall", package="stats", effects=PURE)
def getCall(x: Input) -> Value:
    """The call that a fit keeps, or NULL."""
    return element(as_value(x), (build.character("call"),))


@r_function("update", package="stats", effects=RUNS_CODE, result=ANY, unused="named")
def update(
    object: Input,
    formula: Input = MISSING,
    *args: Source,
    evaluate: Input = True,
    here: Here = MISSING,
    **changes: Source,
) -> Any:
    """A formula changed by another, in which `.` is what was there, or a fit that is made again.

    The fit's call gets the new formula and `changes`, which are code, and runs in `here`.

    >>> print(update("y ~ a * b", ". ~ . - a:b + d"))
    y ~ a + b + d
    """
    if is_formula(object):
        if formula is MISSING:
            formula = eval_(value_of(read_code(changes["new"])), here) if "new" in changes else None
        return _updated_formula(read_formula(object), read_formula(formula))
    if not isinstance(kept := getCall(object), Language):
        raise RError("need an object with call component")
    if is_made_up(kept):
        raise Unsupported("updating a fit that was not given the text of its call as `call`")
    code = kept.tree
    if formula is not MISSING:
        changed = _updated_formula(read_formula(object), read_formula(formula))
        code = _with_argument(code, "formula", constant(changed))
    for name, source in pairs_of(args, changes):
        if not name:
            raise Unsupported("a change to a fit's call that has no name")
        code = _with_argument(code, name, read_code(source))
    return eval_(value_of(code), here) if condition(evaluate) else value_of(code)


def _response(given: Value) -> Node:
    if isinstance(given, Language):
        return node_of(given)
    if given.type != "character" or len(given) != 1:
        raise RError("'response' must be a character string")
    try:
        return parse(name := given.data[0])
    except RError as error:
        advice = "use is deprecated.  Use as.name(.) or `..`!"
        warn(f"Unparseable 'response' \"{name}\"; {advice}\n{error}")
        return symbol(name)


@r_function("reformulate", package="stats", effects=PURE)
def reformulate(
    termlabels: Input, response: Input = None, intercept: Input = True, env: Here = MISSING
) -> Value:
    """The formula whose right side is the sum of these terms.

    >>> print(reformulate(["a", "log(b)"], "y"))
    y ~ a + log(b)
    """
    if (labels := as_value(termlabels)).type != "character":
        raise RError("'termlabels' must be a character vector")
    source = "+".join("NA" if label is None else label for label in labels.data)
    right = parse((source or "1") if condition(intercept) else f"{source} - 1")
    left = [] if is_absent(response) else [_response(as_value(response))]
    return make_formula(call("~", *left, right), env if isinstance(env, Environment) else None)
