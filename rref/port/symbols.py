"""What a name means: a variable, a column, a constant, a data set or a function."""

from pyimpl import r
from pyimpl.runtime.data_sets import data_set_names
from pyimpl.values.names import is_keyword_name
from pyimpl.runtime.registry import FUNCTIONS
from pyimpl.values.names import python_name
from pyimpl.values.value import Value
from rref.port.code import Code, Level, literal
from rref.port.context import Context
from rref.port.scope import Scope
from rref.port.syntax import Node

SHARED = "<constant>"
_CONSTANTS = {"T": literal(True), "F": literal(False)} | {
    name: Code(f"r.{python_name(name)}", sources=frozenset({SHARED}))
    for name in ("pi", "letters", "LETTERS", "month.name", "month.abb")
}
_CONSTANTS[".Random.seed"] = Code("r.random_seed()")
_FUNCTION_PARAMETERS = ("FUN", "fun", "f", "fn", "func")

_ELEMENTS = {
    "eigen": "values vectors",
    "svd": "d u v",
    "prcomp": "sdev rotation center scale x",
    "princomp": "sdev loadings center scale n.obs scores call",
    "cmdscale": "points eig x ac GOF",
    "hclust": "merge height order labels method call dist.method",
    "cancor": "cor xcoef ycoef xcenter ycenter",
    "qr": "qr rank qraux pivot",
    "varimax": "loadings rotmat",
    "lm": "coefficients residuals effects rank fitted.values assign qr df.residual call model",
    "kmeans": "cluster centers totss withinss tot.withinss betweenss size iter ifault",
}


def exported(r_name: str) -> str | None:
    """How `pyimpl.r` spells this R function."""
    entry = FUNCTIONS.get(r_name)
    if entry is None:
        return None
    usual = python_name(r_name)
    found = [name for name, item in vars(r).items() if item is entry.function]
    return f"r.{usual if usual in found else min(found, key=len)}" if found else None


def is_defined(context: Context, name: str) -> bool:
    """Whether the script has given this name a value that is in sight here."""
    owner = context.scope.owner(name)
    return name in context.top.defined or (owner is not None and owner is not context.top)


def read(context: Context, node: Node) -> Code:
    if node.package:
        return _outside(context, node.name) or context.refuse(node, f"{node.package}::{node.name}")
    if context.tables and node.name not in _CONSTANTS:
        return _column(context, node, len(context.tables) - 1)
    return _variable(context, node)


def _column(context: Context, node: Node, depth: int) -> Code:
    table, name = context.tables[depth], node.name
    if (context.scope.owner(name) or context.top).tables_outside > depth:
        return _variable(context, node)
    if depth == 0 and not is_defined(context, name) and not context.attaches:
        return field(context, table, name)
    if depth or is_defined(context, name):
        outer = _column(context, node, depth - 1) if depth else _variable(context, node)
        return Code(f"r.column({table.text}, {name!r}, {outer.text})")
    return Code(f"r.column({table.text}, {name!r}, r.attached({name!r}, None))")


def field(context: Context, container: Code, name: str) -> Code:
    """`x$name`, as an attribute where that cannot mean anything else."""
    spelled = python_name(name)
    twins = {other for other in context.spellings if python_name(other) == spelled}
    if (
        is_keyword_name(spelled)
        and not hasattr(Value, spelled)
        and spelled[0] != "_"
        and len(twins) < 2
    ):
        return Code(f"{container.as_value().at(Level.ATOM)}.{spelled}", sources=container.sources)
    return Code(f"r.field({container.text}, {name!r})")


def _variable(context: Context, node: Node) -> Code:
    name = node.name
    owner = context.scope.owner(name)
    if not is_defined(context, name):
        outside = _outside(context, name)
        is_data = outside is not None and outside.text.startswith("r.data(")
        if outside is not None and not is_data and (owner is None or context.scope is context.top):
            return (
                outside
                if owner is None or name not in context.pending
                else _start(context, name, outside)
            )
        if outside is not None and is_data:
            return _start(context, name, outside)
        if owner is None:
            return context.refuse(node, f"the object {name}, which the script does not make")
    scope = owner or context.top
    return Code(context.variable(name), scalars=scope.scalars(name), sources=frozenset({name}))


def _start(context: Context, name: str, value: Code) -> Code:
    """Make a variable of the script from what R would find outside it."""
    context.top.assigned[name].append(None)
    context.top.defined[name] = None
    copy = ".copy()" * bool(value.sources)
    context.preamble.append(
        f"{context.variable(name, context.top)} = {value.as_value().text}{copy}"
    )
    return Code(context.variable(name, context.top), sources=frozenset({name}))


def _outside(context: Context, name: str) -> Code | None:
    if name in _CONSTANTS:
        return _CONSTANTS[name]
    data = Code(f"r.data({name!r})") if name in data_set_names() else None
    if context.attaches and data is None and name not in context.made_first:
        return Code(f"r.attached({name!r})")
    function = exported(name)
    return data or (Code(function) if function and name not in context.made_first else None)


def own_function(context: Context, name: str) -> tuple[bool, Node | None]:
    """Whether a call of this name reaches a variable, and the function's definition if known.

    R passes over variables that are not functions, so `cov <- cov(x)` leaves `cov()` working.
    """
    scope: Scope | None = context.scope
    while scope is not None:
        values = scope.assigned.get(name, [])
        if scope is context.top and context.scope is context.top and name not in context.pending:
            values = [scope.defined[name]] if name in scope.defined else []
        definitions = [value for value in values if value is not None and value.kind == "function"]
        if definitions:
            return True, definitions[0] if len(values) == 1 else None
        is_parameter = name in scope.formals and name in _FUNCTION_PARAMETERS
        if values and (
            is_parameter or (name not in FUNCTIONS and any(map(_may_be_function, values)))
        ):
            return True, None
        scope = scope.parent
    return False, None


def _may_be_function(value: Node | None) -> bool:
    if value is None or value.kind == "symbol":
        return True
    return value.kind == "call" and (
        value.name not in FUNCTIONS or value.name in ("colorRampPalette", "$", "[[")
    )


def is_function(context: Context, node: Node) -> bool:
    """Whether the expression surely gives a function."""
    if node.kind != "symbol":
        return node.kind == "function"
    if is_defined(context, node.name) or context.scope.owner(node.name) is not None:
        return own_function(context, node.name)[1] is not None
    is_column = bool(context.tables) or context.attaches > 0 or node.name in data_set_names()
    return node.name in FUNCTIONS and not is_column


def may_lack(context: Context, container: Node, name: str) -> bool:
    """Whether the call that made this variable is known to give no such element."""
    if container.kind != "symbol":
        return _lacks(container, name)
    owner = context.scope.owner(container.name) or context.top
    if owner is context.top:
        source = context.top.defined.get(container.name)
    else:
        source = next(iter(owner.assigned.get(container.name, [])), None)
    if (
        source is None
        and container.name in data_set_names()
        and not owner.assigned.get(container.name)
    ):
        source = container
    is_set = name in context.filled and name not in context.grown
    return source is not None and not is_set and _lacks(source, name)


def _lacks(source: Node, name: str) -> bool:
    if source.calls(*_ELEMENTS):
        known = _ELEMENTS[source.name].split()
    elif source.calls("list", "data.frame"):
        known = [tag or part.name for tag, part in source.arguments]
    elif source.kind == "symbol" and source.name in data_set_names():
        known = r.names(r.data(source.name)).data.tolist()
    else:
        return False
    return not any(each.startswith(name) for each in known)


def read_function(context: Context, node: Node) -> Code:
    """An argument that R looks up as a function, by name or by string."""
    if not node.is_name:
        return context.expression(node)
    owner = context.scope.owner(node.name)
    is_parameter = owner is not None and node.name in owner.formals and node.kind == "symbol"
    if is_parameter or (own_function(context, node.name)[0] and not node.package):
        return Code(context.variable(node.name))
    if node.name not in FUNCTIONS:
        return context.refuse(node, f"the function {node.name}")
    return Code(exported(node.name) or repr(node.name))


def returns_axes(r_name: str) -> bool:
    """Whether pyimpl's function may give a matplotlib Axes, where R's gives NULL."""
    entry = FUNCTIONS.get(r_name)
    return (
        entry is not None and not hasattr(entry.function, "__wrapped__") and r_name != "invisible"
    )


def outside_values() -> set[str]:
    """The names that have a value before a script assigns any."""
    return {*_CONSTANTS, *data_set_names()}
