"""Running a Python script, a few statements at a time. This is for a confined process only."""

import ast
import contextlib
import os
import signal
import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from pyimpl import r
from pyimpl.values.conditions import Unsupported
from pyimpl.values.value import Value
from rref.conformance.python_side import run_python
from rref.lockstep.choices import Choices
from rref.sandbox.child import LOG_NAME
from rref.sandbox.private_copy import PrivateCopy
from rref.sandbox.workspace import refused_writes
from rref.session import Outcome

_PRODUCT = "__rref_product__"
_WRITING = os.O_WRONLY | os.O_RDWR
# Python's audit events that change a file, with how many of their first arguments are paths.
_CHANGING = {"os.remove": 1, "os.rmdir": 1, "os.rename": 2, "os.truncate": 1, "shutil.rmtree": 1}


class _TooSlow(BaseException):
    """Not an Exception, so that the script cannot catch it."""


class PythonSide:
    """Starts with `set_seed(1)` in the copy's working folder. `path` is the script's real one."""

    def __init__(self, path: Path, copy: PrivateCopy, timeout: float | None = None) -> None:
        self.filename, self.copy, self.timeout = str(copy.seen(path)), copy, timeout
        self.choices = Choices()
        self.variables: dict[str, Any] = {
            "__name__": "__main__",
            "__file__": self.filename,
            "r": self.choices,
            _PRODUCT: self.choices.product,
        }
        # The reason, if the last statements needed what pyimpl does not have.
        self.unsupported: str | None = None
        # The real paths of the files that the last statements opened.
        self.opened: set[Path] = set()
        self._refused: dict[str, None] = {}
        self._complaints: list[str] = []
        self._is_running = False
        self._redirection = _Redirection(copy.redirections())
        os.chdir(copy.seen(copy.project.working_folder))
        r.set_seed(1, sample_kind="default")
        sys.addaudithook(self._note_file)

    def run(
        self, statements: Sequence[ast.stmt], kept: Iterable[tuple[str, Value]] = ()
    ) -> Outcome:
        module = self._redirection.visit(ast.Module(list(statements), []))
        module = _Products().visit(module)
        code = compile(ast.fix_missing_locations(module), self.filename, "exec", dont_inherit=True)
        self.unsupported, self.opened = None, set()

        def work() -> None:
            self._is_running = True
            try:
                with self.choices.following(kept), self._deadline():
                    self.execute(code)
            except Unsupported as refusal:
                self.unsupported = str(refusal)
                raise
            except SystemExit as leaving:
                if leaving.code:
                    raise RuntimeError(f"the script exited with {leaving.code}") from None
            except _TooSlow:
                raise TimeoutError(f"it ran for more than {self.timeout} seconds") from None
            finally:
                self._is_running = False
                if self.variables.get("r") is r:
                    self.variables["r"] = self.choices

        outcome = run_python(work)
        self._complaints += [outcome.error or "", *outcome.warnings]
        return outcome

    def execute(self, code: Any) -> None:
        exec(code, self.variables)

    def refused(self) -> list[str]:
        """The writes that the kernel forbade so far, those of child processes included."""
        log = (self.copy.home / LOG_NAME).read_text("utf-8", "replace")
        told = refused_writes("\n".join([*self._complaints, log]), self.copy)
        names = [os.path.basename(path) for path in self._refused]
        return [*self._refused, *(line for line in told if not any(n in line for n in names))]

    def _note_file(self, event: str, arguments: tuple[Any, ...]) -> None:
        """Notes a refusal even if the script then catches the error."""
        count = 1 if event == "open" else _CHANGING.get(event)
        if not count or not self._is_running:
            return
        # A name that is relative to an open folder was seen whole as `shutil.rmtree` began.
        if event.startswith("os.") and event != "os.truncate" and arguments[-1] not in (-1, None):
            return
        for name in arguments[:count]:
            if not isinstance(name, int):
                path = Path(os.path.abspath(os.fsdecode(name)))
                if event == "open" and not arguments[2] & _WRITING:
                    self.opened.add(self.copy.real(path))
                elif self.copy.refuses(path) and not self.copy.is_cache(path):
                    self._refused[str(self.copy.real(path))] = None

    @contextlib.contextmanager
    def _deadline(self) -> Iterator[None]:
        if self.timeout is None:
            yield
            return

        def interrupt(*_: object) -> None:
            raise _TooSlow

        signal.signal(signal.SIGALRM, interrupt)
        signal.setitimer(signal.ITIMER_REAL, self.timeout)
        try:
            yield
        finally:
            signal.setitimer(signal.ITIMER_REAL, 0)


class _Products(ast.NodeTransformer):
    """Makes each `@` a call, so that R's product can be substituted as other results are."""

    def visit_BinOp(self, node: ast.BinOp) -> ast.expr:
        self.generic_visit(node)
        if not isinstance(node.op, ast.MatMult):
            return node
        return ast.copy_location(
            ast.Call(ast.Name(_PRODUCT, ast.Load()), [node.left, node.right], []), node
        )


class _Redirection(ast.NodeTransformer):
    """Leads absolute paths into the copy. A string that only continues a path is left alone."""

    def __init__(self, paths: dict[str, str]) -> None:
        self.paths = paths
        self._continuing: set[ast.AST] = set()

    def visit(self, node: ast.AST) -> Any:
        if not self.paths:
            return node
        if isinstance(node, ast.BinOp):
            self._continuing.add(node.right)
        elif isinstance(node, ast.JoinedStr):
            self._continuing.update(node.values[1:])
        elif isinstance(node, ast.Call) and ast.unparse(node.func).startswith(_JOINING):
            self._continuing.update(node.args[1:])
        elif isinstance(node, ast.Constant) and isinstance(node.value, str):
            if node not in self._continuing:
                node.value = self.paths.get(node.value, node.value)
            return node
        return self.generic_visit(node)


_JOINING = ("r.paste", "r.file_path", "r.sprintf")
