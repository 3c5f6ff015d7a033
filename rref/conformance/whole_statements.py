"""pyimpl's side of a case of the language: its evaluator runs each statement whole."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from pyimpl.language.parser import parse_program
from pyimpl.language.tree import Node, walk
from pyimpl.runtime.evaluator import evaluate
from pyimpl.runtime.registry import FUNCTIONS
from pyimpl.runtime.scopes import store
from pyimpl.runtime.search_path import global_environment
from pyimpl.runtime.state import STATE
from pyimpl.runtime.visibility import is_hidden
from pyimpl.values import build
from pyimpl.values.dispatch import printed
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.value import Opaque, Value
from rref.conformance.python_side import run_python
from rref.session import Outcome

# What the first line of a file says of the cases that are run in this way.
FAMILY = "language"
_KINDS = dict.fromkeys(("closure", "builtin", "special"), "function") | {
    "environment": "environment"
}


def functions_in(code: str) -> list[str]:
    """pyimpl's functions that are called anywhere in the code. The outermost one comes last."""
    names = [
        name
        for statement in parse_program(code).statements
        for node in reversed(list(walk(statement)))
        for name in _called_by(node)
    ]
    return [name for name in names if name in FUNCTIONS] or [FAMILY]


def _called_by(node: Node) -> Iterator[str]:
    if node.kind == "call":
        yield node.name
    if node.calls("<-", "=", "<<-") and node.arguments:
        target = node.operands[0]
        while target.kind == "call" and target.arguments:
            yield f"{target.name}<-"
            target = target.operands[0]


def start_workspace(setup: Sequence[str], inputs: Mapping[str, Input]) -> None:
    """Make a new global environment, which the caller undoes with `isolated`."""
    STATE.workspace = None
    for name, value in inputs.items():
        store(global_environment(), name, value)
    for statement in parse_program("\n".join(setup)).statements:
        if not statement.calls("library"):
            evaluate(statement, global_environment())


def run_statement(statement: Node) -> Outcome:
    is_visible = True

    def work() -> Value:
        nonlocal is_visible
        result = evaluate(statement, global_environment())
        is_visible = not is_hidden(result)
        return as_value(result)

    outcome = run_python(work)
    return replace(outcome, visible=is_visible)


def console_text(x: Value) -> str:
    """What the console shows for `x`, through the case's own method if it has one."""
    outcome = run_python(lambda: print(printed(x), end=""))
    return outcome.output if outcome.error is None else f"Error: {outcome.error}\n"


def is_printable(x: Value) -> bool:
    """R shows a function by its source and an environment by its address, and pyimpl does not."""
    if isinstance(x, Opaque):
        return x.typeof not in _KINDS
    return x.type != "list" or all(map(is_printable, x.data))


def by_kind(x: Value) -> Value:
    """`x` with each function and environment reduced to its kind and its class."""
    if isinstance(x, Opaque) and x.typeof in _KINDS:
        return Opaque(_KINDS[x.typeof], "").with_attrs({"class": x.attrs.get("class")})
    if isinstance(x, Opaque):
        return x
    data = build.objects(map(by_kind, x.data)) if x.type == "list" else x.data
    return Value(x.type, data, {name: by_kind(each) for name, each in x.attrs.items()})
