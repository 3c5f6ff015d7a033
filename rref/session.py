"""A long-lived R in a process of its own."""

import os
import signal
import socket
import subprocess
import threading
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, Self

import numpy as np

from pyimpl.values import build
from pyimpl.values.conditions import RError, warn
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.value import NULL, Value
from rref import wire, worker
from rref.installations.choice import find


class SessionLost(RuntimeError):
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

    def unwrap(self) -> Value:
        """The value, with R's warnings as `RWarning` and its error as `RError`."""
        for message in self.warnings:
            warn(message)
        if self.error is not None:
            raise RError(self.error)
        return self.value


class Session:
    """Real R, started on first use. Variables last from call to call."""

    def __init__(self, r: str | None = None, timeout: float | None = 60) -> None:
        self.r = r
        self.timeout = timeout
        self._lock = threading.RLock()
        self._worker: tuple[subprocess.Popen[bytes], socket.socket] | None = None
        self._folder: str | None = None

    def eval(self, code: str, inputs: Mapping[str, Input] | None = None) -> Value:
        """The value of `code`, run in R's workspace after assigning the inputs there."""
        return self.run(code, inputs).unwrap()

    def run(
        self, code: str, inputs: Mapping[str, Input] | None = None, fetch: bool = True
    ) -> Outcome:
        """As `eval`, with R's output, warnings and error as data.

        With `fetch=False` the value stays in R.
        """
        values = build.record({name: as_value(item) for name, item in (inputs or {}).items()})
        return self._ask(code, values, own=False, fetch=fetch)

    def call(self, function: str, *arguments: Input) -> Outcome:
        """Call the R function with this source. It sees base R only, not the workspace."""
        return self._ask(function, build.list_of(map(as_value, arguments)), own=True, fetch=True)

    def close(self) -> None:
        if self._worker is not None:
            process, connection = self._worker
            self._worker = self._folder = None
            connection.close()
            os.killpg(process.pid, signal.SIGKILL)
            process.wait()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _ask(self, code: str, inputs: Value, own: bool, fetch: bool) -> Outcome:
        with self._lock:
            connection = self._connect()
            folder = os.getcwd()
            request = {
                "code": build.character(code),
                "inputs": inputs,
                "boxed": build.logical(_holds_opaque(inputs)),
                "own": build.logical(own),
                "fetch": build.logical(fetch),
                "folder": NULL if folder == self._folder else build.character(folder),
            }
            pieces = wire.encode(build.record(request))
            self._folder = folder
            try:
                connection.sendall(worker.LENGTH.pack(sum(map(len, pieces))))
                for piece in pieces:
                    connection.sendall(piece)
                output, messages, body = (_receive(connection) for _ in range(3))
            except (EOFError, OSError) as error:
                self.close()
                raise SessionLost("R ended or timed out; its variables are gone") from error
        value, visible, failure, stage, warnings = wire.decode(body).data
        return Outcome(
            value,
            bool(visible.data[0]),
            str(output, "utf-8", "surrogateescape"),
            str(messages, "utf-8", "surrogateescape"),
            tuple(warnings.data),
            None if failure.is_null else failure.data[0],
            None if stage.is_null else stage.data[0],
        )

    def _connect(self) -> socket.socket:
        if self._worker is None:
            installation = find(self.r)
            ours, theirs = socket.socketpair()
            with theirs:
                process = subprocess.Popen(
                    [
                        *installation.worker_command,
                        f"{theirs.fileno()}",
                        f"{os.getpid()}",
                    ],
                    stdin=subprocess.DEVNULL,
                    pass_fds=[theirs.fileno()],
                    env=installation.environment,
                    start_new_session=True,
                )
            ours.settimeout(self.timeout)
            self._worker = process, ours
        return self._worker[1]


def _receive(connection: socket.socket) -> memoryview:
    buffer = np.empty(worker.receive_length(connection), np.uint8).data
    worker.receive_into(connection, buffer)
    return buffer


def _holds_opaque(value: Value) -> bool:
    parts = (*value.attrs.values(), *(value.data if value.type == "list" else ()))
    return value.type == "opaque" or any(map(_holds_opaque, parts))
