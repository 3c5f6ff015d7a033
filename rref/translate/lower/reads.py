"""Literals and names."""

import ast
import re
from typing import Any

from pyimpl.language.tree import dots_position
from pyimpl.runtime.data_sets import data_set_names
from pyimpl.runtime.registry import FUNCTIONS
from pyimpl.runtime.scopes import Scope as RuntimeScope
from pyimpl.runtime.search_path import CONSTANTS, has_value_in_pyimpl
from pyimpl.runtime.traits import Effects, Shape
from pyimpl.values.na import missing_mask
from pyimpl.values.names import is_keyword_name, python_name
from pyimpl.values.r_facts import names_in_r
from rref.translate import ir
from rref.translate.analyse.masks import may_get_masked_code
from rref.translate.housekeeping import LOADED, REFUSED
from rref.translate.ir import Candidate, Read, Variable
from rref.translate.lower import python
from rref.translate.lower.context import Context, lower_expression
from rref.translate.lower.python import Code, r_call, r_name
from rref.translate.spellings import AS_INTEGER


def scalar_of(expr: ir.Expr | None) -> Any:
    """The Python scalar that stands for this literal, or None."""
    if (
        not isinstance(expr, ir.Constant)
        or len(expr.value) != 1
        or missing_mask(expr.value.data)[0]
    ):
        return None
    kind, item, spelling = expr.value.type, expr.value.data.tolist()[0], expr.node.name.lstrip("-")
    if kind == "double":
        is_whole = spelling.isdigit() or spelling.lower().startswith("0x")
        return (
            None
            if abs(item) == float("inf")
            else int(item)
            if is_whole and abs(item) < 2**53
            else item
        )
    return bool(item) if kind == "logical" else None if kind == "integer" else item


@lower_expression.register
def _constant(expr: ir.Constant, context: Context) -> Code:
    scalar, spelling = scalar_of(expr), expr.node.name
    if scalar is None and expr.value.type == "integer" and spelling != "NA_integer_":
        return Code(r_call(AS_INTEGER.python_name, ast.Constant(int(expr.value.data[0]))))
    if scalar is None:
        tree = r_name(spelling if spelling[:1].isalpha() else "Inf")
        return (
            Code(ast.UnaryOp(ast.USub(), tree))
            if spelling[0] == "-"
            else Code(tree, is_shared=True)
        )
    if type(scalar) not in (int, float):
        return Code(ast.Constant(scalar), (scalar,))
    digits = spelling.lstrip("-")
    reads_alike = (
        type(scalar) is float
        and re.fullmatch(r"\d*\.\d+|[\d.]+e-?\d+", digits)
        and float(digits) == abs(scalar)
    )
    size: ast.expr = python.Verbatim(digits) if reads_alike else ast.Constant(abs(scalar))
    return Code(ast.UnaryOp(ast.USub(), size) if scalar < 0 else size, (scalar,))


def scalars_of(variable: Variable) -> tuple[Any, ...]:
    """The values of a variable that only ever holds literals, and so stays a Python scalar."""
    if (
        variable.may_change_unseen
        or variable.is_mutated
        or variable.name in CONSTANTS
        or variable.name in data_set_names()
    ):
        return ()
    values = [scalar_of(d.value) if d.kind == "value" else None for d in variable.definitions]
    return () if any(value is None for value in values) or _may_inherit(variable) else tuple(values)


def _may_inherit(variable: Variable) -> bool:
    """Whether a read of the variable may find something else."""
    reads = (read for definition in variable.definitions for read in definition.reads)
    return any(_beyond(read, variable) for read in reads)


def _beyond(read: Read, variable: Variable) -> bool:
    """Whether the name may find something outside the variable, when that has no value."""
    at = next(i for i, each in enumerate(read.candidates) if each.variable is variable)
    if read.candidates[at].is_bound or read.wants_function:
        return False
    if read.asks is not None:
        return variable.scope not in read.asks.ancestry()
    return has_value_in_pyimpl(read.name) or at + 1 < len(read.candidates)


def inherited_value(variable: Variable, context: Context) -> ast.expr | None:
    """What the variable must start as, if it may be read before it is assigned."""
    reads = (read for definition in variable.definitions for read in definition.reads)
    if (read := next((each for each in reads if _beyond(each, variable)), None)) is None:
        return None
    at = next(i for i, each in enumerate(read.candidates) if each.variable is variable)
    outer = _found(read, read.candidates[at + 1 :], context).as_value()
    if variable.scope.kind == "top":
        return (outer.copied() if outer.is_shared else outer).tree
    return r_call("current", python.function_of_nothing(outer.tree))


def may_be_promise(candidate: Candidate) -> bool:
    variable, kinds = candidate.variable, {each.kind for each in candidate.definitions}
    if variable.is_dots:
        return False
    if variable.scope.kind == "mask" and isinstance(outer := variable.default, Read):
        return "parameter" in kinds and not is_plain(outer)
    if not candidate.is_bound and variable.scope.kind != "top" and _may_inherit(variable):
        return True
    return ("parameter" in kinds and variable.is_lazy) or (
        "given" in kinds and variable.takes_promises
    )


def is_plain(read: Read) -> bool:
    """Whether the name is a Python variable that surely holds its value."""
    return read.only is not None and not may_be_promise(read.candidates[0])


def unforced(read: Read, context: Context) -> ast.expr:
    """The variable as it is stored, or a promise of it if it may not be there yet."""
    if read.only is not None:
        return python.name(context.names.of(read.only))
    return r_call("current", python.function_of_nothing(lower_expression(read, context).tree))


@lower_expression.register
def _read(read: Read, context: Context) -> Code:
    if read.name == ".Generic":
        return Code(r_call("generic"))
    if read.name == "..." and not read.is_settled:
        return context.refuse(read.node, "`...` here")
    if position := dots_position(read.node.name):
        return Code(r_call("dot", python.name("args"), ast.Constant(position)), is_shared=True)
    if read.wants_function:
        return function_read(read, context)
    if not read.candidates and (refusal := _if_masked_elsewhere(read, context)) is not None:
        return refusal
    return _found(read, read.candidates, context)


def _if_masked_elsewhere(read: Read, context: Context) -> Code | None:
    """A function such as `subset`, called under another name, would get values for its code."""
    entry, parent = FUNCTIONS.get(read.name), read.parent
    caller = parent.entry if isinstance(parent, ir.Call) else None
    if entry is None or (caller is not None and Effects.SPREADS in caller.effects):
        return None
    if not may_get_masked_code(entry, [], context.facts.module):
        return None
    return context.refuse(read.node, f"{read.name} as a value; call it in a function of your own")


def _found(read: Read, candidates: list[Candidate], context: Context) -> Code:
    first = candidates[0] if candidates else None
    if read.asks is not None and (first is None or first.variable.scope in read.asks.ancestry()):
        return _asked(read, read.asks, context)
    if first is None:
        return _outside(read, context)
    variable = first.variable
    tree, sources = (
        python.name(context.names.of(variable)),
        frozenset(each.variable for each in candidates),
    )
    if may_be_promise(first):
        return Code(r_call("force", tree))
    return Code(tree, scalars_of(variable), sources)


def _asked(read: Read, scope: ir.Scope, context: Context) -> Code:
    env = context.environment(scope)
    if is_keyword_name(read.name) and read.name[0] != "_" and not hasattr(RuntimeScope, read.name):
        return Code(python.attribute(env, read.name))
    return Code(r_call("variable", env, read.name))


def _outside(read: Read, context: Context) -> Code:
    """What R itself has under this name."""
    name = read.name
    if name in ("T", "F"):
        return Code(ast.Constant(name == "T"), (name == "T",))
    if name in CONSTANTS:
        return Code(r_name(python_name(name).lstrip("_")), is_shared=True)
    if name == ".Random.seed":
        return Code(r_call("random_seed"))
    if name in data_set_names():
        return _data_set(read, context)
    if name in FUNCTIONS:
        return Code(library_function(name))
    marks = (expr for expr in context.facts.module.expressions if isinstance(expr, ir.Mark))
    if (
        name in names_in_r()
        or read.node.package
        or any(mark.kind in (LOADED, REFUSED) for mark in marks)
    ):
        return context.refuse(read.node, f"the object {name}, which the script does not make")
    return Code(r_call("not_found", name))


def _data_set(read: Read, context: Context) -> Code:
    """A data set is loaded once, under its own name, unless the script has other uses for that."""
    loading, module = r_call("data", read.name), context.facts.module
    is_taken = any(read.name in scope.variables for scope in module.scopes if scope.kind != "mask")
    if is_taken or read.node.package or module.top.is_open:
        return Code(loading)
    variable = context.data_sets.setdefault(read.name, Variable(read.name, module.top))
    if not variable.definitions:
        variable.definitions.append(ir.Definition("value"))
        context.preamble.append(python.assignment(python.name(context.names.of(variable)), loading))
    return Code(python.name(context.names.of(variable)), sources=frozenset({variable}))


def library_function(name: str) -> ast.expr:
    spelled = FUNCTIONS[name].python_name
    return r_name(spelled) if spelled else r_call("match_fun", name)


def function_read(read: Read, context: Context, takes_name: bool = False) -> Code:
    """R passes over variables that are not functions. With `takes_name`, a string will do too."""
    shapes, is_ours = context.facts.shapes, read.name in FUNCTIONS
    candidates, is_sure = [], False
    for each in read.candidates:
        if Shape.DATA not in shapes.of_candidate(each).shape and not is_sure:
            candidates.append(each)
            values = (definition.value for definition in each.definitions)
            is_sure = each.is_bound and all(isinstance(value, ir.Function) for value in values)
    if takes_name and not is_ours and read.candidates and (not candidates or not is_sure):
        return _found(read, read.candidates, context)
    if not candidates:
        return _no_variable(read, context, takes_name)
    has_rival = len(candidates) > 1 or (is_ours and not is_sure)
    if not has_rival and (is_sure or read not in context.facts.effects.guarded):
        return _found(read, candidates, context)
    variables = [variable_for_function(each, context) for each in candidates]
    ours = [library_function(read.name)] if is_ours and not is_sure else []
    return Code(r_call("first_function", read.name, *variables, *ours))


def variable_for_function(candidate: Candidate, context: Context) -> ast.expr:
    tree = python.name(context.names.of(candidate.variable))
    return tree if candidate.is_bound else r_call("current", python.function_of_nothing(tree))


def _no_variable(read: Read, context: Context, takes_name: bool) -> Code:
    if (refusal := _if_masked_elsewhere(read, context)) is not None:
        return refusal
    if read.name in FUNCTIONS:
        spelled = FUNCTIONS[read.name].python_name
        return Code(
            ast.Constant(read.name) if takes_name and not spelled else library_function(read.name)
        )
    if read.asks is not None:
        return _asked(read, read.asks, context)
    is_the_scripts = any(read.name in scope.variables for scope in read.scope.ancestry())
    if is_the_scripts and read.name not in names_in_r():
        return Code(r_call("first_function", read.name))
    return context.refuse(read.node, f"the function {read.name}")
