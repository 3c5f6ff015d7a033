"""A whole run of a Python script: its variables, and each call that printed."""

import ast
import atexit
import builtins
import contextlib
import copy
import functools
import gc
import gzip
import inspect
import io
import itertools
import os
import sys
import traceback
import types
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pyimpl.graphics.engine.devices import recording
from pyimpl.values.value import Value
from rref.errors import CannotRun
from rref.lockstep.python_side import PythonSide
from rref.sandbox.private_copy import PrivateCopy

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_KEEP = "__rref_keep__"


@dataclass(frozen=True)
class Printing:
    """One call of `print`, or one write by other means, which then has its text as its argument.

    `labels` are the strings in its code. A port that uses `pyimpl.r` writes R's own text.
    """

    text: str
    arguments: tuple[object, ...]
    line: int = 0
    code: str = ""
    labels: tuple[str, ...] = ()
    claims_rs_text: bool = False
    # The calls in the script that led to it.
    site: tuple[int, ...] = ()
    is_conditional: bool = False


@dataclass
class PythonRun:
    variables: dict[str, Any] = field(default_factory=dict)
    # For each variable, the last statement in the file that assigns it.
    places: dict[str, ast.stmt] = field(default_factory=dict)
    printed: list[Printing] = field(default_factory=list)
    pages: "list[Figure]" = field(default_factory=list)
    refused: list[str] = field(default_factory=list)
    stop: str | None = None
    uses_r: bool = False
    warnings: tuple[str, ...] = ()


def parse_port(port: Path) -> ast.Module:
    try:
        return ast.parse(port.read_bytes(), str(port))
    except (SyntaxError, ValueError) as error:
        raise CannotRun(f"Python cannot parse {port}: {error}") from None


def run_port(
    port: Path, private: PrivateCopy, kept: list[tuple[str, Value]], timeout: float | None
) -> PythonRun:
    """This process must be confined to the copy."""
    tree, run = parse_port(port), PythonRun()
    imports = [node for node in tree.body if ast.unparse(node) == "from pyimpl import r"]
    side = _Observed(port, private, timeout, tree, bool(imports))
    if not imports:
        del side.variables["r"]
    # Classes and worker processes look for what the script defines in this module.
    module = sys.modules["__main__"] = types.ModuleType("__main__")
    vars(module).update(side.variables)
    side.variables = vars(module)
    sys.path.insert(0, str(private.seen(port).parent))
    sys.argv[:] = [side.filename]
    body = [_with_locals_kept(node) for node in copy.deepcopy(tree).body]
    with recording() as run.pages:
        outcome = side.run(
            [n for n, o in zip(body, tree.body, strict=True) if o not in imports], kept
        )
    # The locals of a procedure that ran once, such as `main`, are what the script ends with.
    bodies = {node.name: node.body for node in tree.body if isinstance(node, ast.FunctionDef)}
    scopes = [
        (bodies[name], found)
        for name, found in side.locals.items()
        if _is_procedure(name, bodies[name])
    ]
    for statements, variables in [(tree.body, side.variables), *scopes]:
        places = _last_assignments(statements)
        for name, item in variables.items():
            is_data = not (callable(item) or item is side.choices or inspect.ismodule(item))
            if is_data and not name.startswith("__") and not isinstance(places.get(name), ast.For):
                run.variables[name] = item
                run.places |= {name: places[name]} if name in places else {}
    run.printed, run.refused = side.printed, side.refused()
    run.uses_r, run.warnings = bool(imports), outcome.warnings
    run.stop = None if outcome.error is None else f"Python stops: {outcome.error}"
    return run


class _Observed(PythonSide):
    def __init__(
        self,
        port: Path,
        private: PrivateCopy,
        timeout: float | None,
        tree: ast.Module,
        uses_r: bool,
    ) -> None:
        super().__init__(port, private, timeout)
        self.printed: list[Printing] = []
        self.calls: Counter[str] = Counter()
        # In the order in which the functions ended, so that the outermost comes last.
        self.locals: dict[str, dict[str, Any]] = {}
        self.variables[_KEEP] = self._keep
        # Only the script's own exit handlers are to run when it ends.
        atexit._clear()
        self._uses_r = uses_r
        self._calls_by_end = {
            (node.end_lineno, node.end_col_offset): node
            for node in ast.walk(tree)
            if isinstance(node, ast.Call)
        }
        self._conditional = {
            line
            for node in ast.walk(tree)
            if isinstance(node, ast.If) and "__name__" not in ast.unparse(node.test)
            for line in range(node.lineno, (node.end_lineno or node.lineno) + 1)
        }
        self._described = functools.cache(self._describe)

    def _describe(self, code: types.CodeType, offset: int) -> tuple[int, str, tuple[str, ...]]:
        """The line, code and labels of the call that is under way at this instruction."""
        line, last_line, _, end = next(itertools.islice(code.co_positions(), offset // 2, None))
        if (call := self._calls_by_end.get((last_line, end))) is None:
            return line or 0, "", ()
        return call.lineno, ast.unparse(call), tuple(_labels(call))

    def _keep(self, function: str, variables: dict[str, Any]) -> None:
        self.calls[function] += 1
        self.locals[function] = dict(variables) if self.calls[function] == 1 else {}

    def execute(self, code: Any) -> None:
        plain_print, console = builtins.print, _Console(self._note)
        messages = _Console(functools.partial(self._note, is_message=True))

        def observed_print(*arguments: object, file: Any = None, **settings: Any) -> None:
            if (file or sys.stdout) not in (console, messages):
                return plain_print(*arguments, file=file, **settings)
            plain_print(*arguments, file=(text := io.StringIO()), **settings)
            return self._note(text.getvalue(), tuple(map(_as_it_is_now, arguments)))

        builtins.print = observed_print
        try:
            with contextlib.redirect_stdout(console), contextlib.redirect_stderr(messages):
                try:
                    super().execute(code)
                finally:
                    _end_as_python_would()
        finally:
            builtins.print = plain_print

    def _note(
        self, text: str, arguments: tuple[object, ...] | None = None, is_message: bool = False
    ) -> None:
        stack = (frame for frame, _ in traceback.walk_stack(sys._getframe()))
        own = [(f.f_code, f.f_lasti) for f in stack if f.f_code.co_filename == self.filename]
        line, code, labels = self._described(*own[0]) if own else (0, "", ())
        text = self.copy.without_prefix(text)
        given = [
            self.copy.without_prefix(a) if isinstance(a, str) else a for a in arguments or (text,)
        ]
        claims = self._uses_r and arguments is None
        # Of R's messages only the script's own are results, not those of `try` or of a library.
        if is_message and claims and not code.startswith(("r.message(", "r.cat(", "sys.")):
            return
        self.printed.append(
            Printing(
                text,
                tuple(given),
                line,
                code,
                labels,
                claims,
                tuple(map(hash, own)),
                line in self._conditional,
            )
        )


def _is_procedure(name: str, body: list[ast.stmt]) -> bool:
    returned = (n.value for each in body for n in ast.walk(each) if isinstance(n, ast.Return))
    return name == "main" or all(isinstance(value, ast.Constant | None) for value in returned)


def _end_as_python_would() -> None:
    """Run the exit handlers, and close the files that the script left open."""
    atexit._run_exitfuncs()
    sys.stdout.flush()
    streams = [each for each in gc.get_objects() if issubclass(type(each), io.IOBase)]
    # A wrapper has something left to write to what it wraps.
    for kind in (io.TextIOWrapper, gzip.GzipFile, io.BufferedWriter):
        for stream in (each for each in streams if isinstance(each, kind)):
            with contextlib.suppress(ValueError, OSError, AttributeError):
                if isinstance(stream.name, str) and os.path.isfile(stream.name):
                    stream.close()


class _Bytes(io.RawIOBase):
    def __init__(self, note: Any) -> None:
        self._note = note

    def writable(self) -> bool:
        return True

    def write(self, content: Any) -> int:
        self._note(bytes(content).decode("utf-8", "replace"))
        return len(content)


class _Console(io.TextIOBase):
    encoding = "utf-8"

    def __init__(self, note: Any) -> None:
        self._note, self.buffer = note, _Bytes(note)

    def write(self, text: str) -> int:
        self._note(text)
        return len(text)

    def reconfigure(self, **settings: object) -> None:
        """Scripts set their console's encoding, and this one takes any text already."""


def _as_it_is_now(item: object) -> object:
    try:
        return copy.deepcopy(item)
    except Exception:
        return str(item)


def _labels(node: ast.AST) -> list[str]:
    """The strings that a call prints whatever the data are."""
    if isinstance(node, ast.Constant):
        return [node.value] if isinstance(node.value, str) else []
    if isinstance(node, ast.Call):
        name = ast.unparse(node.func)
        if isinstance(node.func, ast.Attribute) and node.func.attr == "format":
            return _labels(node.func.value)
        prints = name.endswith(("print", ".write", ".info", ".warning", ".cat"))
        return [label for part in node.args for label in _labels(part)] if prints else []
    joins = isinstance(node, ast.JoinedStr | ast.BinOp)
    return (
        [label for part in ast.iter_child_nodes(node) for label in _labels(part)] if joins else []
    )


def _with_locals_kept(node: ast.stmt) -> ast.stmt:
    if isinstance(node, ast.FunctionDef):
        keep = ast.parse(f"{_KEEP}({node.name!r}, locals())").body
        for part in ast.walk(keep[0]):
            ast.copy_location(part, node)
        start = int(ast.get_docstring(node) is not None and len(node.body) > 1)
        node.body[start:] = [ast.copy_location(ast.Try(node.body[start:], [], [], keep), node)]
    return node


def _last_assignments(statements: list[ast.stmt]) -> dict[str, ast.stmt]:
    """For each variable of a scope, the last statement that assigns it or a part of it."""
    found: dict[str, ast.stmt] = {}
    pending: list[ast.AST] = list(statements[::-1])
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
