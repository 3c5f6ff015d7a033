"""R expressions as Python expressions."""

import re
from collections.abc import Callable
from dataclasses import replace

from pyimpl.runtime.data_sets import data_set_names
from pyimpl.values.collation import collate
from pyimpl.runtime.registry import FUNCTIONS
from pyimpl.values.names import python_name
from rref.port import calls, code, symbols
from rref.port.code import OPERATORS, Code, Level, literal
from rref.port.context import Context
from rref.port.scope import literal_value
from rref.port.syntax import Argument, Node, deparse, symbols_in, walk

Form = Callable[[Context, Node], Code]
# Calls that are not ordinary: operators, and functions that do not evaluate their arguments.
FORMS: dict[str, Form] = {}
# What Python can say only as a statement.
STATEMENTS = ("for", "while", "repeat", "switch", "<<-", "suppressWarnings", "suppressMessages")
_ASKS_FOR_NULL = ("is.null", "length")


def form(*names: str) -> Callable[[Form], Form]:
    def register(translate: Form) -> Form:
        FORMS.update(dict.fromkeys(names, translate))
        return translate

    return register


def expression(context: Context, node: Node) -> Code:
    if (scalar := literal_value(node)) is not None and node.kind != "call":
        exact = node.kind == "double" and isinstance(scalar, float) and _reads_as(node.name, scalar)
        return Code(node.name, scalars=(scalar,)) if exact else literal(scalar)
    if node.kind == "symbol":
        return (
            symbols.read(context, node)
            if node.name != "..."
            else context.refuse(node, "`...` here")
        )
    if node.kind == "function":
        return context.function(node, None)
    if node.kind == "call":
        is_form = node.name in FORMS and not symbols.own_function(context, node.name)[0]
        return FORMS[node.name](context, node) if is_form else calls.call(context, node)
    if node.kind == "integer":
        return Code(f"r.as_integer({int(node.number)})")
    if node.kind == "complex":
        return literal(complex(0, node.number))
    if node.kind == "empty":
        return context.refuse(node, "an empty argument")
    return Code(
        f"r.{node.name if node.kind == 'constant' else 'Inf'}", sources=frozenset({symbols.SHARED})
    )


def _reads_as(text: str, number: float) -> bool:
    """Whether R's own spelling is a Python float, and the same one."""
    return (
        bool(re.fullmatch(r"[\d.]+(e-?\d+)?", text))
        and not text.isdigit()
        and float(text) == number
    )


def condition(context: Context, node: Node) -> Code:
    """The test of an `if` or `while`."""
    if node.calls("(") and node.operands[0].calls("&&", "||", "!", "("):
        return condition(context, node.operands[0])
    if node.calls("&&", "||"):
        word, level = ("and", Level.AND) if node.name == "&&" else ("or", Level.OR)
        left, right = (condition(context, operand).at(level) for operand in node.operands)
        return Code(f"{left} {word} {right}", level)
    if node.calls("!"):
        return Code(f"not {condition(context, node.operands[0]).at(Level.NOT)}", Level.NOT)
    if node.calls("missing"):
        return Code(_missing(context, node).text[4:-1], Level.COMPARISON)
    test = expression(context, node)
    return test.as_value() if any(isinstance(item, str) for item in test.scalars) else test


@form(*OPERATORS, "!")
def _operator(context: Context, node: Node) -> Code:
    operands = [expression(context, operand) for operand in node.operands]
    if len(operands) == 2 and node.name != "!":
        return code.binary(node.name, *operands)
    if len(operands) == 1 and node.name in "+-!":
        return code.unary(node.name, operands[0])
    return context.refuse(node, f"`{node.name}` with {len(operands)} operands")


@form("(", "{")
def _group(context: Context, node: Node) -> Code:
    if len(node.arguments) != 1:
        return _run_in_place(context, node)
    return expression(context, node.operands[0])


@form("&&", "||")
def _short_circuit(context: Context, node: Node) -> Code:
    function = "both" if node.name == "&&" else "either"
    first, second = expression(context, node.operands[0]).text, deferred(context, node.operands[1])
    return Code(f"r.{function}({first}, {second})")


def deferred(context: Context, node: Node, marked: bool = False) -> str:
    """A function that evaluates the expression when it is called."""
    parts = walk(node, into_functions=False)
    if any(part.calls("<-", "for", "return", "break", "next", "missing") for part in parts):
        return context.in_place(node, marked).text
    return thunk(context, node, marked)


def thunk(context: Context, node: Node, marked: bool = False) -> str:
    wrapped = Node(
        "function", arguments=(Argument("", node),), line=node.line, last_line=node.last_line
    )
    return context.function(wrapped, None, marked).text


def _number(context: Context, node: Node) -> Code:
    """An expression whose type does not matter, so that `1L` can be `1`."""
    return literal(int(node.number)) if node.kind == "integer" else expression(context, node)


@form(":")
def _range(context: Context, node: Node) -> Code:
    return Code("r.seq({}, {})".format(*(_number(context, end).text for end in node.operands)))


def subscripts(context: Context, node: Node, as_arguments: bool = False) -> str:
    """What stands between the brackets, or the same as arguments of a function."""
    parts = []
    for name, index in node.arguments[1:]:
        if name == "drop":
            continue
        if name == "exact":
            context.refuse(index, "the argument exact of `[[`")
        if index.kind == "empty":
            parts.append("r.MISSING" if as_arguments else ":")
        elif index.calls(":") and not as_arguments:
            ends = (_number(context, end).at(Level.OR) for end in index.operands)
            parts.append(":".join(ends))
        else:
            parts.append(_number(context, index).at(Level.CONDITIONAL))
    return ", ".join(parts) or ":"


@form("[", "[[")
def _subscript(context: Context, node: Node) -> Code:
    container = expression(context, node.operands[0]).as_value()
    start = container.at(Level.ATOM)
    if node.name == "[[":
        return Code(f"{start}.element[{subscripts(context, node)}]", sources=container.sources)
    drop = node.argument("drop")
    accessor = "r" if drop is None else f"r(drop={expression(context, drop).text})"
    return Code(f"{start}.{accessor}[{subscripts(context, node)}]")


@form("$")
def _field(context: Context, node: Node) -> Code:
    container, name = node.operands
    if container.kind == "symbol" and container.name == ".Machine" and name.name in _MACHINE:
        return _MACHINE[name.name]
    if symbols.may_lack(context, container, name.name):
        return Code(f"r.field({expression(context, container).text}, {name.name!r})")
    return symbols.field(context, expression(context, container), name.name)


_MACHINE = {
    "double.eps": Code(repr(2.0**-52), scalars=(2.0**-52,)),
    "double.xmin": literal(2.0**-1022),
    "double.xmax": literal(1.7976931348623157e308),
    "integer.max": Code("r.as_integer(2**31 - 1)"),
}


@form(*_ASKS_FOR_NULL)
def _of_what_may_be_absent(context: Context, node: Node) -> Code:
    """An attribute that is not there raises in Python, and here its absence is the question."""
    if len(node.arguments) != 1 or not node.operands[0].calls("$"):
        return calls.call(context, node)
    container, name = node.operands[0].operands
    element = f"r.field({expression(context, container).text}, {name.name!r})"
    return Code(f"{symbols.exported(node.name)}({element})")


@form("if")
def _conditional(context: Context, node: Node) -> Code:
    test, *branches = node.operands
    question = condition(context, test).at(Level.OR)
    yes, no = (expression(context, b).as_value() for b in (*branches, Node("constant", "NULL"))[:2])
    text = f"{yes.at(Level.OR)} if {question} else {no.at(Level.CONDITIONAL)}"
    return Code(text, Level.CONDITIONAL, sources=yes.sources | no.sources)


@form("<-")
def _assignment(context: Context, node: Node) -> Code:
    target, source = node.operands
    if not target.is_name or context.is_in_table or source.kind == "function":
        return _run_in_place(context, node)
    value = stored(context, target.name, expression(context, source))
    if context.scope is context.top:
        context.top.defined[target.name] = source
    text = f"({context.variable(target.name)} := {value.text})"
    return Code(text, scalars=value.scalars, sources=frozenset({target.name}))


def stored(context: Context, name: str, value: Code) -> Code:
    """The value as a variable must hold it: a copy, where a later change would show in both."""
    owner = context.scope.owner(name) or context.top
    if value.scalars:
        return value if owner.scalars(name) else value.as_value()
    holders = [(context.scope.owner(each) or context.top, each) for each in (name, *value.sources)]
    if value.sources and any(each in scope.changed_in_place for scope, each in holders):
        return Code(f"{value.at(Level.ATOM)}.copy()")
    return value


@form("missing")
def _missing(context: Context, node: Node) -> Code:
    name = node.operands[0].name if node.arguments else ""
    if name not in context.scope.formals:
        return context.refuse(node, "`missing` of what is not an argument")
    return Code(f"r.c({context.variable(name)} is r.MISSING)")


@form("~")
def _formula(context: Context, node: Node) -> Code:
    for part in walk(node):
        if (
            part.kind == "call"
            and part.name[:1].isalpha()
            and part.name not in (*FUNCTIONS, "Condition", "offset")
        ):
            context.refuse(part, f"the function {part.name} in a formula")
    given = [repr(deparse(node))]
    # A name that is no variable may be a column of `data`, which the model looks up itself.
    for name in symbols_in(node):
        is_variable = (
            symbols.is_defined(context, name) and not symbols.own_function(context, name)[1]
        )
        if name != "." and (is_variable or context.tables or name in data_set_names()):
            value = expression(context, Node("symbol", name, line=node.line, column=node.column))
            given.append(calls.keyword(name, value.text))
    return Code(f"r.formula({', '.join(given)})")


@form("with")
def _with(context: Context, node: Node) -> Code:
    if len(node.arguments) != 2:
        return context.refuse(node, "this call of with")
    return calls.in_table(context, named_once(context, node.operands[0]), node.operands[1])


def named_once(context: Context, node: Node) -> Code:
    """An expression that is used several times, and so may have no effects."""
    if any(part.calls("<-", *calls.HAS_EFFECTS) for part in walk(node)):
        context.refuse(node, "a table with side effects, whose columns are used by name")
    return expression(context, node)


@form("subset", "transform")
def _with_columns(context: Context, node: Node) -> Code:
    if not node.arguments:
        return calls.call(context, node)
    table = named_once(context, node.operands[0])
    parts = [table.text]
    roles = iter(("subset", "select", "drop"))
    for name, part in node.arguments[1:]:
        role = name or next(roles, "")
        columns = Code(f"r.column_numbers({table.text})") if role == "select" else table
        parts.append(calls.keyword(role, calls.in_table(context, columns, part).text))
    return Code(f"r.{node.name}({', '.join(parts)})")


@form("within")
def _within(context: Context, node: Node) -> Code:
    body = node.operands[-1] if len(node.arguments) == 2 else node
    steps = body.operands if body.calls("{") else [body]
    names = [s.operands[0].name for s in steps if s.calls("<-") and s.operands[0].is_name]
    if len(set(names)) < len(steps):
        return context.refuse(node, "within that does more than set each column once")
    parts = [expression(context, node.operands[0]).text]
    table = context.names.fresh("table")
    for name, step in zip(names, steps, strict=True):
        column = calls.in_table(context, Code(table), step.operands[1])
        parts.append(calls.keyword(name, f"lambda {table}: {column.text}"))
    return Code(f"r.within({', '.join(parts)})")


@form("replicate")
def _replicate(context: Context, node: Node) -> Code:
    given = dict(
        zip(("n", "expr", "simplify"), (a for name, a in node.arguments if not name), strict=False)
    )
    given |= {name: part for name, part in node.arguments if name}
    if len(given) != len(node.arguments) or not {"n", "expr"} <= given.keys():
        return context.refuse(node, "this call of replicate")
    parts = [expression(context, given.pop("n")).text, thunk(context, given.pop("expr"))]
    parts += [f"{name}={expression(context, part).text}" for name, part in given.items()]
    return Code(f"r.replicate({', '.join(parts)})")


def try_catch(context: Context, node: Node, marked: bool = False) -> Code:
    """With `marked`, the results that R does not print say so."""
    parts = []
    for name, part in node.arguments:
        if name in ("error", "warning"):
            is_literal = part.kind == "function"
            code = context.function(part, None, marked) if is_literal else expression(context, part)
            parts.append(f"{name}={code.text}")
        elif name == "finally":
            parts.append(f"finally_={deferred(context, part)}")
        elif name in ("", "expr"):
            parts.append(f"expr={deferred(context, part, marked)}")
        else:
            context.refuse(part, f"a handler of {name}")
    return Code(f"r.tryCatch({', '.join(parts).removeprefix('expr=')})")


form("tryCatch")(try_catch)


@form("ls")
def _variables_so_far(context: Context, node: Node) -> Code:
    if node.arguments or context.scope is not context.top or context.pending:
        return context.refuse(node, "this call of ls")
    names = collate(name for name in context.top.defined if not name.startswith("."))
    return Code(f"r.as_character({names!r})")


@form("try")
def _try(context: Context, node: Node) -> Code:
    if not node.arguments or node.arguments[0].name not in ("", "expr") or len(node.arguments) > 2:
        return context.refuse(node, "this call of try")
    options = (f"silent={expression(context, part).text}" for part in node.operands[1:])
    return Code(f"r.try_({', '.join([deferred(context, node.operands[0]), *options])})")


@form("curve")
def _curve(context: Context, node: Node) -> Code:
    if not node.arguments or node.arguments[0].name not in ("", "expr") or node.argument("xname"):
        return context.refuse(node, "this call of curve")
    body = node.operands[0]
    if body.kind == "symbol":
        body = replace(body, kind="call", arguments=(Argument("", Node("symbol", "x")),))
    formals = (Argument("x", Node("empty")), Argument("", body))
    parts = [
        context.function(replace(body, kind="function", callee=None, arguments=formals), None).text
    ]
    parts += [expression(context, part).text for name, part in node.arguments[1:] if not name]
    named = {python_name(n): expression(context, p).text for n, p in node.arguments[1:] if n}
    is_added = (add := node.argument("add")) is not None and add.name in ("T", "TRUE")
    if not is_added:
        named.setdefault("ylab", repr(deparse(body)))
    return Code(f"r.curve({', '.join([*parts, *map(calls.keyword, named, named.values())])})")


@form("expression")
def _plotmath(context: Context, node: Node) -> Code:
    if any(name or part.name == "..." for name, part in node.arguments):
        return context.refuse(node, "this call of expression")
    return Code(f"r.expression({', '.join(repr(deparse(part)) for part in node.operands)})")


@form("Vectorize")
def _vectorized(context: Context, node: Node) -> Code:
    if len(node.arguments) != 1:
        return context.refuse(node, "this call of Vectorize")
    return Code(f"r.Vectorize({symbols.read_function(context, node.operands[0]).text})")


@form(*STATEMENTS)
def _run_in_place(context: Context, node: Node) -> Code:
    return Code(f"{context.in_place(node).text}()")


@form("break", "next", "return")
def _only_a_statement(context: Context, node: Node) -> Code:
    return context.refuse(node, f"`{node.name}` inside an expression")
