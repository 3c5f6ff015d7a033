"""Setting a Python script's variables against those of an R script."""

import ast
import os
import sys
import types
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from unittest import mock

from pyimpl.base.combine import named_elements
from pyimpl.graphics.devices import recording
from pyimpl.values.registry import python_name
from pyimpl.values.value import Value
from rref.comparison.carried import reduce_to_carried
from rref.comparison.numbers import Tolerance
from rref.comparison.result import Result, different
from rref.comparison.verdict import explained, judge_up_to
from rref.conformance.python_side import printed_text
from rref.errors import CannotRun
from rref.port.python_side import PythonSide
from rref.port.whole_run import noise_of
from rref.report.judgement import Judgement

_LONGEST_TEXT = 3000


@dataclass(frozen=True)
class Pair:
    r_line: int
    python_line: int
    judgement: Judgement


@dataclass(frozen=True)
class Differences:
    """The pairs stand in the order in which R gave them their values."""

    pairs: list[Pair]
    only_r: list[str]
    only_python: list[str]
    stops: list[str]

    @property
    def ok(self) -> bool:
        return (
            bool(self.pairs) and not self.stops and all(p.judgement.result.ok for p in self.pairs)
        )

    def first_departure(self) -> str:
        for pair in self.pairs:
            if not (row := pair.judgement).result.ok:
                lines = f"R line {pair.r_line}, Python line {pair.python_line}"
                return f"The first to depart is {row.name} ({lines}): {row.result}"
        return ""

    def notes(self) -> list[str]:
        notes = [*self.stops]
        if not self.pairs:
            notes.append(
                "No variable has a partner, so nothing was compared. Pair them with --map."
            )
        sides = ("R", self.only_r), ("Python", self.only_python)
        return notes + [f"Only in {side}: {', '.join(names)}." for side, names in sides if names]


def compare_scripts(
    run: Value,
    port: Path,
    script: Path,
    names: Mapping[str, str],
    up_to: Sequence[str] = (),
    timeout: float | None = None,
) -> Differences:
    """Run the port, and judge its final variables against those of R's `run`."""
    try:
        tree = ast.parse(port.read_bytes(), str(port))
    except (SyntaxError, ValueError) as error:
        raise CannotRun(f"Python cannot parse {port}: {error}") from None
    ours, stop = _run_python(tree, port, script, named_elements(run["kept"]), timeout)
    theirs = dict(named_elements(run["variables"]))
    stops = [*run["stop"].data, *filter(None, [stop])]
    for name, twin in names.items() if not stops else ():
        if name not in theirs or twin not in ours:
            side = "R" if name not in theirs else "Python"
            raise CannotRun(f"{name}={twin} pairs nothing: {side} has no such variable")
    places = _last_assignments(tree)
    pairs, unpaired = [], dict.fromkeys(ours)
    only_r = []
    for name, variable in theirs.items():
        twin = names.get(name, name if name in ours else python_name(name))
        if twin not in ours or (twin != name and name not in names and twin in theirs):
            only_r.append(name)
            continue
        unpaired.pop(twin, None)
        place = places.get(twin)
        earlier = [
            other["value"]
            for other in theirs.values()
            if int(other["line"]) < int(variable["line"])
        ]
        r_text, python_text = printed_text(variable["value"]), repr(ours[twin])
        row = Judgement(
            name,
            _judged(ours[twin], variable, earlier, up_to),
            variable["code"].data[0],
            ast.unparse(place) if place else twin,
            r_text[:_LONGEST_TEXT],
            python_text[:_LONGEST_TEXT],
            title=name,
        )
        pairs.append(Pair(int(variable["line"]), place.lineno if place else 0, row))
    return Differences(pairs, only_r, list(unpaired), stops)


def _judged(actual: object, variable: Value, earlier: list[Value], up_to: Sequence[str]) -> Result:
    try:
        ours, theirs = reduce_to_carried(actual, variable["value"])
    except (TypeError, ValueError) as error:
        return different("", f"Python's value cannot be compared: {error}")
    tolerance = Tolerance(noise=noise_of(variable))
    return explained(judge_up_to(ours, theirs, tolerance, up_to), ours, theirs, tolerance, earlier)


def _run_python(
    tree: ast.Module, port: Path, script: Path, kept: list[tuple[str, Value]], timeout: float | None
) -> tuple[dict[str, Any], str | None]:
    """The variables that hold data, and why the port stopped if it did."""
    port = port.resolve()
    with (
        PythonSide(port, script.resolve().parent, timeout) as side,
        recording(),
        mock.patch.object(sys, "path", [str(port.parent), *sys.path]),
        mock.patch.object(sys, "argv", [str(port)]),
        mock.patch.object(sys, "dont_write_bytecode", True),
        # A window would wait for someone to close it.
        mock.patch.dict(os.environ, MPLBACKEND="agg"),
    ):
        for node in ast.walk(tree):
            if (
                isinstance(node, ast.Constant)
                and isinstance(node.value, str)
                and node.value.isprintable()
            ):
                side.overlay.bring(node.value)
        imports = [
            node
            for node in tree.body
            if isinstance(node, ast.ImportFrom)
            and node.module == "pyimpl"
            and [a.name for a in node.names] == ["r"]
            and not node.names[0].asname
        ]
        outcome = side.run([node for node in tree.body if node not in imports], kept)
        side.close_devices()
    counters = {name for name, node in _last_assignments(tree).items() if isinstance(node, ast.For)}
    data = {
        name: item
        for name, item in side.variables.items()
        if not (
            name.startswith("__")
            or name in counters
            or callable(item)
            or item is side.choices
            or isinstance(item, types.ModuleType)
        )
    }
    return data, None if outcome.error is None else f"Python stops: {outcome.error}"


def _last_assignments(tree: ast.Module) -> dict[str, ast.stmt]:
    """For each global, the last statement in the file that assigns it or a part of it."""
    found: dict[str, ast.stmt] = {}
    pending: list[ast.AST] = list(tree.body[::-1])
    while pending:
        node = pending.pop()
        if isinstance(node, ast.Assign | ast.AugAssign | ast.AnnAssign):
            for part in ast.walk(node):
                if isinstance(getattr(part, "ctx", None), ast.Store):
                    while isinstance(part, ast.Subscript | ast.Attribute):
                        part = part.value
                    if isinstance(part, ast.Name):
                        found[part.id] = node
        elif not isinstance(node, ast.FunctionDef | ast.ClassDef | ast.expr):
            if isinstance(node, ast.For):
                found |= {n.id: node for n in ast.walk(node.target) if isinstance(n, ast.Name)}
            pending += list(ast.iter_child_nodes(node))[::-1]
    return found
