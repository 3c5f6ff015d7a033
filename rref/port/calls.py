"""Calls of pyimpl's functions and of the script's own."""

import inspect
import itertools
import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from pyimpl import r
from pyimpl.runtime.binding import bind
from pyimpl.values.names import is_keyword_name
from pyimpl.runtime.registry import FUNCTIONS
from pyimpl.runtime.registry import Entry
from pyimpl.values.names import python_name
from rref.port import labels, symbols
from rref.port.code import Code, Level
from rref.port.context import Context
from rref.port.scope import quoted_formals
from rref.port.syntax import Argument, Node, deparse, walk

PACKAGES = (
    "base",
    "stats",
    "utils",
    "graphics",
    "grDevices",
    "datasets",
    "methods",
    "MASS",
    "vegan",
)
# Names for one thing, on one system or another.
_SYNONYMS = dict.fromkeys(("x11", "X11", "windows", "win.graph", "quartz"), "dev.new") | {
    "seq.int": "seq",
    "optimise": "optimize",
}
_TAKES_FUNCTION = ("FUN", "panel", "lower_panel", "upper_panel", "diag_panel")
# Arguments whose names are looked up among the columns of `data`.
_READ_IN_DATA = ("subset", "weights")
_DRAW_FORMULAS = ("plot", "points", "lines", "text")
_KEYWORDS = (
    "if",
    "for",
    "while",
    "repeat",
    "break",
    "next",
    "return",
    "switch",
    "with",
    "within",
    "Condition",
    "function",
    "try",
    "tryCatch",
    "exists",
    "missing",
    "curve",
    "expression",
)
HAS_EFFECTS = ("stop", "warning", "print", "cat", "runif", "rnorm", "sample", "sample.int")


def r_name_of(node: Node) -> str:
    return _SYNONYMS.get(node.name, node.name)


def call(context: Context, node: Node) -> Code:
    if node.callee is not None:
        return _own_call(context, node, context.expression(node.callee), None)
    is_own, definition = symbols.own_function(context, node.name)
    if is_own and not node.package:
        return _own_call(context, node, Code(context.variable(node.name)), definition)
    node = _with_fitted_data(context, node)
    name = r_name_of(node)
    function = symbols.exported(name)
    if function is None or node.package not in ("", *PACKAGES):
        # The arguments may hold more that is unsupported, and one run must list it all.
        for part in walk(node):
            if part is not node and part.kind == "call" and _is_unknown(context, part):
                context.refuse(part, f"the function {part.name}")
        return context.refuse(
            node, f"the function {f'{node.package}::' * bool(node.package)}{node.name}"
        )
    return Code(f"{function}({_known_arguments(context, node, FUNCTIONS[name])})")


def _with_fitted_data(context: Context, node: Node) -> Node:
    """R predicts from an `lda` by evaluating the data of its call again."""
    given = [part for name, part in node.arguments if name != "dimen"]
    if not node.calls("predict") or len(given) != 1 or context.scope is not context.top:
        return node
    fit = context.top.defined.get(given[0].name) if given[0].kind == "symbol" else given[0]
    if fit is None or not fit.calls("lda") or not fit.arguments or fit.argument("subset"):
        return node
    if fit.operands[0].calls("~"):
        unnamed = (part for name, part in fit.arguments[1:] if not name)
        no_table = replace(node, name="list", arguments=(), package="")
        data = fit.argument("data") or next(unnamed, no_table)
    else:
        data = fit.argument("x") or fit.operands[0]
    return replace(node, arguments=(*node.arguments, Argument("newdata", data)))


def _is_unknown(context: Context, node: Node) -> bool:
    is_word = node.name[:1].isalpha() and node.name not in _KEYWORDS
    return (
        is_word
        and r_name_of(node) not in FUNCTIONS
        and not symbols.own_function(context, node.name)[0]
    )


def _is_dots(node: Node) -> bool:
    return node.kind == "symbol" and node.name == "..."


def _default_code(default: object) -> str:
    """What stands for an argument left empty, as in `matrix(, 2, 2)`."""
    if isinstance(default, float) and math.isnan(default):
        return "r.NA"
    if isinstance(default, bool | int | float | str | None | tuple):
        return repr(default)
    return next((f"r.{name}" for name, item in vars(r).items() if item is default), "r.MISSING")


def _known_arguments(context: Context, node: Node, entry: Entry) -> str:
    signature = inspect.signature(entry.function)
    given = [
        a for a in node.arguments if not _is_dots(a.node) and (a.node.kind != "empty" or not a.name)
    ]
    positional, keywords = bind(entry.function, given)
    for name in set(map(python_name, entry.refused)) & keywords.keys():
        context.refuse(keywords.pop(name), f"the argument {name} of {node.name}")
    try:
        bound = signature.bind_partial(*(part for _, part in positional), **keywords).arguments
    except TypeError as error:
        return context.refuse(node, f"this call of {node.name} ({error})").text
    roles = {id(part): name for name, part in (*bound.items(), *keywords.items())}

    def argument(part: Node) -> str:
        role = roles.get(id(part), "")
        if part.kind == "empty":
            default = signature.parameters[role].default if role in signature.parameters else None
            return _default_code(default)
        if role in _TAKES_FUNCTION or (entry.r_name, role) in (
            ("Reduce", "f"),
            ("Map", "f"),
            ("optimize", "f"),
            ("uniroot", "f"),
            ("Filter", "f"),
            ("do.call", "what"),
        ):
            return symbols.read_function(context, part).text
        if entry.r_name in ("list", "c") and symbols.is_function(context, part):
            return f"r.closure({context.expression(part).text})"
        if (
            entry.r_name == "ifelse"
            and role != "test"
            and any(p.calls(*HAS_EFFECTS) for p in walk(part))
        ):
            return f"lambda: {context.expression(part).text}"
        styles_formula = (
            entry.r_name in _DRAW_FORMULAS
            and role not in ("x", "y", "data")
            and node.operands[0].calls("~")
        )
        if (role in _READ_IN_DATA or styles_formula) and isinstance(
            data := bound.get("data") or keywords.get("data"), Node
        ):
            return in_table(context, context.expression(data), part).text
        return context.expression(part).text

    spelled = labels.spelled_arguments(entry, positional)
    parts = _listed(node, positional, keywords, argument, spelled)
    extra = labels.label_keywords(entry, {**bound, **keywords})
    keeps_call = entry.r_name != "prcomp" or any(part.calls("~") for part in node.operands)
    if entry.r_name == "by" and isinstance(groups := bound.get("INDICES"), Node):
        extra["name"] = deparse(groups)
    keeps_call &= entry.package != "base" or entry.r_name == "by"
    if entry.r_name == "screeplot" and context.has_vegan:
        parts.append("vegan=True")
    if "call" in signature.parameters and keeps_call:
        extra["call"] = context.surroundings.matched_call(entry, deparse(node))
    return ", ".join([*parts, *(f"{name}={text!r}" for name, text in extra.items())])


def in_table(context: Context, table: Code, node: Node) -> Code:
    """An expression whose names may be columns of the table."""
    context.tables.append(table)
    code = context.expression(node)
    context.tables.pop()
    return code


def keyword(name: str, text: str) -> str:
    return f"{name}={text}" if is_keyword_name(name) else f"**{{{name!r}: {text}}}"


def _listed(
    node: Node,
    positional: Sequence[tuple[str, Node]],
    keywords: dict[str, Node],
    argument: Callable[[Node], str],
    spelled: Sequence[str] = (),
) -> list[str]:
    parts: list[str] = []
    group: dict[str, str] = {}
    dots = next((i for i, (_, part) in enumerate(node.arguments) if _is_dots(part)), None)
    after_dots = {id(part) for part in node.operands[dots:]} if dots is not None else set()

    def close_group() -> None:
        if group:
            parts.append(f"*r.written({', '.join(map(keyword, group, group.values()))})")
            group.clear()

    for position, (name, part) in enumerate(positional):
        label = spelled[position] if spelled else ""
        starts_dots = id(part) in after_dots and "*args" not in parts
        if not label or label in group or starts_dots:
            close_group()
        parts += ["*args"] * starts_dots
        if label:
            group[label] = argument(part)
        else:
            parts.append(f"r.named({name!r}, {argument(part)})" if name else argument(part))
    close_group()
    parts += ["*args"] * (dots is not None and "*args" not in parts)
    parts += [keyword(name, argument(part)) for name, part in keywords.items()]
    return parts + ["**kwargs"] * (dots is not None)


def _own_call(context: Context, node: Node, callee: Code, definition: Node | None) -> Code:
    given = [a for a in node.arguments if not _is_dots(a.node)]
    positional = [("", part) for name, part in given if not name]
    keywords = {
        context.names.python.get(name, python_name(name)): part for name, part in given if name
    }
    if definition is not None:
        positional, keywords = _bound_to(context, definition, given)

    def argument(part: Node) -> str:
        if part.kind == "empty":
            return context.refuse(node, "an empty argument of the script's own function").text
        code = context.expression(part)
        # What is called may be a lambda, which takes its arguments as they are.
        return (code if definition else code.as_value()).text

    parts = _listed(node, positional, keywords, argument)
    if definition is not None:
        formals = [name for name, _ in definition.arguments[:-1]]
        leading = itertools.takewhile("...".__ne__, formals)
        in_order = {name: part for name, (_, part) in zip(leading, positional, strict=False)}
        for name in quoted_formals(definition):
            if part := in_order.get(name) or keywords.get(context.names.python[name]):
                parts.append(f"{context.code_parameter(name)}={deparse(part)!r}")
    return Code(f"{callee.at(Level.ATOM)}({', '.join(parts)})")


def _bound_to(
    context: Context, definition: Node, given: list[Argument]
) -> tuple[list[tuple[str, Node]], dict[str, Node]]:
    """Match the arguments to the formals by R's rules."""
    formals = [name for name, _ in definition.arguments[:-1]]
    spelled = {python_name(name): name for name in formals}
    if len(spelled) < len(formals) or not all(
        name == "..." or is_keyword_name(python_name(name)) for name in formals
    ):
        named = {context.names.python.get(name, name): part for name, part in given if name}
        return [("", part) for name, part in given if not name], named
    kind: Any = inspect.Parameter.POSITIONAL_OR_KEYWORD
    parameters = []
    for name in formals:
        if name == "...":
            parameters.append(inspect.Parameter("args_", inspect.Parameter.VAR_POSITIONAL))
            kind = inspect.Parameter.KEYWORD_ONLY
        else:
            parameters.append(inspect.Parameter(python_name(name), kind))

    def stand_in() -> None: ...

    vars(stand_in)["__signature__"] = inspect.Signature(parameters)
    positional, keywords = bind(stand_in, given)
    return positional, {
        context.names.python[spelled[k]] if k in spelled else k: part
        for k, part in keywords.items()
    }
