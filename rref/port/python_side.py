"""Running a Python script in this process, a few statements at a time."""

import ast
import contextlib
import signal
import tempfile
import threading
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, Self
from unittest import mock

from pyimpl import r
from pyimpl.values.conditions import Unsupported
from pyimpl.values.dispatch import PRINT
from pyimpl.values.options import OPTIONS, Options
from pyimpl.values.search_path import ATTACHED
from pyimpl.values.value import Value
from rref.conformance.python_side import run_python
from rref.port.choices import Choices
from rref.port.overlay import Overlay
from rref.session import Outcome


class _TooSlow(BaseException):
    """Not an Exception, so that the script cannot catch it."""


class PythonSide:
    """Starts with `set_seed(1)` in the script's folder, and leaves pyimpl's state as it was."""

    def __init__(self, path: Path, folder: Path, timeout: float | None = None) -> None:
        self.filename, self.folder, self.timeout = str(path), folder, timeout
        self.choices = Choices(self.filename)
        self.variables: dict[str, Any] = {
            "__name__": "__main__",
            "__file__": self.filename,
            "r": self.choices,
        }
        # The reason, if the last statements needed what pyimpl does not have.
        self.unsupported: str | None = None
        self._cleanup = contextlib.ExitStack()

    def __enter__(self) -> Self:
        scratch = self._cleanup.enter_context(tempfile.TemporaryDirectory(prefix="rref-"))
        self.overlay = Overlay(Path(scratch), self.folder)
        self._cleanup.callback(vars(OPTIONS).update, vars(OPTIONS).copy())
        self._cleanup.callback(r.set_random_seed, r.random_seed())
        self._cleanup.callback(ATTACHED.clear)
        self._cleanup.enter_context(mock.patch.dict(PRINT.by_class))
        vars(OPTIONS).update(vars(Options()))
        r.set_seed(1, sample_kind="default")
        return self

    def __exit__(self, *exception: object) -> None:
        self._cleanup.close()

    def run(
        self, statements: Sequence[ast.stmt], kept: Iterable[tuple[str, Value]] = ()
    ) -> Outcome:
        code = compile(ast.Module(list(statements), []), self.filename, "exec")
        self.unsupported = None

        def work() -> None:
            try:
                with self.overlay.active(), self.choices.following(kept), self._deadline():
                    exec(code, self.variables)
            except Unsupported as refusal:
                self.unsupported = str(refusal)
                raise
            except SystemExit as leaving:
                if leaving.code:
                    raise RuntimeError(f"the script exited with {leaving.code}") from None
            except _TooSlow:
                raise TimeoutError(f"it ran for more than {self.timeout} seconds") from None
            finally:
                if self.variables.get("r") is r:
                    self.variables["r"] = self.choices

        return run_python(work)

    def close_devices(self) -> None:
        """A device writes its file as it closes, and that must land in the scratch folder too."""
        with self.overlay.active():
            r.graphics_off()

    @contextlib.contextmanager
    def _deadline(self) -> Iterator[None]:
        if self.timeout is None or threading.current_thread() is not threading.main_thread():
            yield
            return

        def interrupt(*_: object) -> None:
            raise _TooSlow

        previous = signal.signal(signal.SIGALRM, interrupt)
        signal.setitimer(signal.ITIMER_REAL, self.timeout)
        try:
            yield
        finally:
            signal.setitimer(signal.ITIMER_REAL, 0)
            signal.signal(signal.SIGALRM, previous)
