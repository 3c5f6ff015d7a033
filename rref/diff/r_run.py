"""A whole run of a script in R, as one R value that a recording can hold."""

import functools
import json

from pyimpl.base.combine import named_elements
from pyimpl.values import build
from pyimpl.values.na import Array
from pyimpl.values.value import NULL, Value
from rref.checking.noise import measure_noise
from rref.comparison.places import Path
from rref.port.parse import parse
from rref.port.r_side import RSide, is_function
from rref.port.script import Script
from rref.port.syntax import Node, walk
from rref.session import Session


def _may_fail(node: Node) -> bool:
    """A folder on the author's machine is no reason to stop."""
    return node.calls("setwd")


def _counts_with(node: Node, name: str) -> bool:
    """A loop's counter is left out, since Python's starts from 0."""
    return any(part.calls("for") and part.operands[0].name == name for part in walk(node))


def run_in_r(session: Session, script: Script) -> tuple[Value, list[str]]:
    """The run, and the files that it read.

    The run has `variables`, each with its final `value`, the `line` and `code` that last changed
    it and its `noise`; the results that R `kept`; and `stop`, if R stopped.
    """
    program = parse(session, script)
    side = RSide(session, program, script.path.resolve().parent)
    last: dict[str, tuple[int, Value]] = {}
    kept: list[tuple[str, Value]] = []
    stop = NULL
    for index, node in enumerate(program.statements):
        step = side.run(index)
        if step.outcome.error is not None and not _may_fail(node):
            stop = build.character(f"R stops at line {node.line}: {step.outcome.error}")
            break
        last |= {name: (index, x) for name, x in sorted(step.changed.items()) if not is_function(x)}
        kept += step.kept
    variables = {}
    for name, (index, value) in sorted(last.items(), key=lambda item: item[1][0]):
        if not _counts_with(program.statements[index], name):
            again = functools.partial(side.again, index, name)
            noise = measure_noise(value, side.inputs(index), again)
            variables[name] = build.record(
                {
                    "value": value,
                    "line": build.integer(program.statements[index].line),
                    "code": build.character(program.sources[index]),
                    "noise": build.list_of(
                        map(build.double, noise.values()), map(json.dumps, noise)
                    ),
                }
            )
    results = build.list_of((value for _, value in kept), (name for name, _ in kept))
    return build.record(
        {"variables": build.record(variables), "kept": results, "stop": stop}
    ), side.end()


def noise_of(variable: Value) -> dict[Path, Array]:
    return {
        tuple(json.loads(path)): bounds.data for path, bounds in named_elements(variable["noise"])
    }
