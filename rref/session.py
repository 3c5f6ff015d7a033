"""A long-lived R in a process of its own."""

import contextlib
import operator
import os
import threading
import weakref
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, Self

from pyimpl.values import build
from pyimpl.values.conditions import RError, warn
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.na import MAX_INTEGER
from pyimpl.values.value import NULL, Value
from rref import wire
from rref.errors import CannotRun
from rref.installations.choice import find
from rref.process import Stopped, WorkerProcess

_GONE = "R's variables are gone; the next call starts a new R."

_VERSIONS = """function() {
  loaded <- sort(loadedNamespaces())
  library_name <- function(path) if (nzchar(path)) basename(path) else "built in"
  list(
    as.character(getRversion()), library_name(extSoftVersion()[["BLAS"]]), La_version(),
    if (identical(sort(c("B", "a")), c("a", "B"))) "en_US" else "C",
    loaded, vapply(loaded, getNamespaceVersion, ""))
}"""


class SessionLost(CannotRun):
    """R ended or had to be stopped. Its variables are gone; the next call starts a new R."""


@dataclass(frozen=True)
class Outcome:
    """All that running some R code gave. After an error, `value` is NULL."""

    value: Value
    visible: bool = True
    output: str = ""
    messages: str = ""
    warnings: tuple[str, ...] = ()
    error: str | None = None
    # Where the error arose: in parsing the code, in running it, or in sending its value.
    error_stage: Literal["parse", "run", "return"] | None = None

    @property
    def complaints(self) -> list[str]:
        """All that was said apart from the output."""
        return [self.messages, *self.warnings, self.error or ""]

    def unwrap(self) -> Value:
        """The value, with R's warnings as `RWarning` and its error as `RError`."""
        for message in self.warnings:
            warn(message)
        if self.error is not None:
            raise RError(self.error)
        return self.value


@dataclass(frozen=True)
class Versions:
    """What R's answers depend on."""

    r: str
    # The library's file name, such as "libopenblasp-r0.3.30.so".
    blas: str
    lapack: str
    # "C" only for an R without ICU on a machine without the en_US locale.
    collation: str
    # Each loaded package and its version.
    packages: Mapping[str, str]


class Session:
    """Real R, started on first use. Variables last from call to call.

    `r` is a version such as "4.4", or "system". `timeout` is the seconds that one call may take,
    R's start apart. Threads take turns at the one R, and a forked child gets an R of its own.
    """

    def __init__(self, r: str | None = None, timeout: float | None = 60) -> None:
        if timeout is not None and not timeout > 0:
            raise ValueError(f"timeout must be a positive number of seconds or None, not {timeout}")
        self.r = r
        self.timeout = timeout
        self._lock = threading.RLock()
        self._worker: WorkerProcess | None = None
        self._folder: str | None = None
        self._launcher: Sequence[str] = ()
        self._temporary: Path | None = None
        _SESSIONS.add(self)

    def confine(self, launcher: Sequence[str], temporary: Path) -> None:
        """From now on start R through this command, with its own files in that folder."""
        self.close()
        self._launcher, self._temporary = launcher, temporary

    def eval(self, code: str, inputs: Mapping[str, Input] | None = None) -> Value:
        """The value of `code`, run in R's workspace after assigning the inputs there."""
        return self.run(code, inputs).unwrap()

    def run(
        self, code: str, inputs: Mapping[str, Input] | None = None, fetch: bool = True
    ) -> Outcome:
        """As `eval`, with R's output, warnings and error as data.

        With `fetch=False` the value stays in R.
        """
        values = {}
        for name, item in ({} if inputs is None else inputs).items():
            if not isinstance(name, str) or not name:
                raise ValueError(f"an input's name must be a string that is not empty: {name!r}")
            values[name] = as_value(item)
        return self.ask("code", code, build.record(values), fetch)

    def call(self, function: str, *arguments: Input) -> Outcome:
        """Call the R function with this source. It sees base R only, not the workspace."""
        return self.ask("function", function, build.list_of(map(as_value, arguments)))

    @property
    def versions(self) -> Versions:
        """The versions of R, its BLAS and LAPACK, and the packages loaded now."""
        *texts, names, numbers = self.call(_VERSIONS).unwrap().data
        r, blas, lapack, collation = (text.data[0] for text in texts)
        packages = dict(zip(names.data, numbers.data, strict=True))
        return Versions(r, blas, lapack, collation, packages)

    def reset(self, seed: int | None = None) -> None:
        """Make R as it was at its start, and then call `set.seed` if a seed is given.

        Variables, attached data and packages, devices, sinks and connections go. Options,
        environment variables, library paths, the locale, the folder and the generator are put back.
        Namespaces stay loaded.
        """
        if seed is not None and abs(operator.index(seed)) > MAX_INTEGER:
            raise ValueError(f"a seed must fit R's integers, and {seed} does not")
        arguments = build.list_of([NULL if seed is None else build.integer(seed)])
        with self._lock:
            self._folder = None
            try:
                self.ask("reset", "", arguments).unwrap()
            except (SessionLost, RError):
                # Whatever stood in the way, a new R is clean.
                self._drop_worker()
                self.ask("reset", "", arguments).unwrap()

    def close(self) -> None:
        """End R, even in the middle of another thread's call. A later call starts a new one."""
        if (worker := self._worker) is not None:
            worker.kill()
        with self._lock:
            self._drop_worker()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __reduce__(self) -> tuple[type[Self], tuple[str | None, float | None]]:
        """A copy, as one sent to another process, has the same settings and an R of its own."""
        return type(self), (self.r, self.timeout)

    def ask(self, kind: str, code: str, inputs: Value, fetch: bool = True) -> Outcome:
        """Send one request to the worker. Every other method comes here."""
        if not isinstance(code, str):
            raise TypeError(f"R code must be a string, not {type(code).__name__}")
        boxed = [wire.needs_unboxing(value) for value in inputs.data]
        with self._lock:
            folder = self._folder
            with contextlib.suppress(FileNotFoundError):
                folder = os.getcwd()
            # R follows when Python changes folder, and otherwise keeps its own `setwd`.
            texts = build.character([kind, code, None if folder == self._folder else folder])
            pieces = wire.encode(build.list_of([texts, inputs, build.logical([fetch, *boxed])]))
            if self._worker is None:
                self._worker = WorkerProcess(find(self.r), self._launcher, self._temporary)
            self._folder = folder
            try:
                body, output, messages = self._worker.exchange(pieces, self.timeout)
            except Stopped as cause:
                self._drop_worker()
                raise SessionLost(f"{cause} {_GONE}") from None
            except BaseException as interruption:
                self._drop_worker()
                interruption.add_note(f"R was interrupted and stopped. {_GONE}")
                raise
        value, visible, failure, stage, warnings = wire.decode(body).data
        return Outcome(
            value,
            bool(visible.data[0]),
            output,
            messages,
            tuple(warnings.data),
            None if failure.is_null else failure.data[0],
            None if stage.is_null else stage.data[0],
        )

    def _drop_worker(self) -> None:
        worker, self._worker, self._folder = self._worker, None, None
        if worker is not None:
            worker.close()

    def _after_fork(self) -> None:
        # A thread that held the lock does not exist in the child.
        self._lock = threading.RLock()
        if self._worker is not None:
            self._worker.disown()
        self._worker = self._folder = None


_SESSIONS: weakref.WeakSet[Session] = weakref.WeakSet()


def _after_fork() -> None:
    for session in _SESSIONS:
        session._after_fork()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_after_fork)
