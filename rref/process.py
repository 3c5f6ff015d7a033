"""The worker's process, seen from outside: starting it, talking to it and ending it."""

import contextlib
import math
import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
import weakref
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import IO

import numpy as np

from rref import worker
from rref.installations.installation import START_TIMEOUT, Installation, NoR, last_words

MAX_OUTPUT = 256_000_000
# Seconds between looks at the clock, the process and its output, while R is silent.
_PATIENCE = 0.05


class Stopped(Exception):
    """The worker cannot answer, for the reason given."""


class WorkerProcess:
    """One R. It is ended by `close`, by garbage collection, or when Python exits.

    R's stdout and stderr are files, which take any bytes from R, from compiled code and from
    R's child processes, and still hold R's last words after a crash.
    """

    def __init__(
        self, installation: Installation, launcher: Sequence[str] = (), parent: Path | None = None
    ) -> None:
        self._timeout: float | None = None
        self._deadline = math.inf
        with contextlib.ExitStack() as resources:
            folder = tempfile.mkdtemp(prefix="rref-", dir=parent)
            resources.callback(_in_this_process(shutil.rmtree), folder, ignore_errors=True)
            self._logs = [
                resources.enter_context(open(os.path.join(folder, name), "a+b", buffering=0))
                for name in ("stdout", "stderr")
            ]
            self._socket, theirs = map(resources.enter_context, socket.socketpair())
            self._socket.settimeout(_PATIENCE)
            with theirs:
                self._process = _launch(installation, launcher, theirs, folder, self._logs)
            resources.callback(_in_this_process(kill_group), self._process)
            self.close = weakref.finalize(self, resources.pop_all().close)
        try:
            self._start_clock(START_TIMEOUT)
            self._receive()
            self._take_logs()
        except BaseException as error:
            self.close()
            if isinstance(error, Stopped):
                raise NoR(
                    f"R did not start: {error}\nIf rref installed it, `rref r remove VERSION` "
                    "makes way for a fresh one."
                ) from None
            raise

    def exchange(
        self, pieces: Sequence[bytes | memoryview], timeout: float | None
    ) -> tuple[memoryview, str, str]:
        """The answer to a request, and what R wrote to stdout and stderr meanwhile."""
        self._start_clock(timeout)
        self._send(worker.LENGTH.pack(sum(map(len, pieces))) + pieces[0])
        for piece in pieces[1:]:
            self._send(piece)
        answer = self._receive()
        output, messages = self._take_logs()
        return answer, output, messages

    def kill(self) -> None:
        """End R now. Unlike `close`, this is safe while another thread waits for an answer."""
        if self._process.returncode is None:
            kill_group(self._process)

    def disown(self) -> None:
        """In a forked child: let go of the parent's R without touching it."""
        # Popen would warn that a process which is not this one's child is still running.
        self._process.returncode = 0
        self.close()

    def _start_clock(self, timeout: float | None) -> None:
        self._timeout = timeout
        self._deadline = math.inf if timeout is None else time.monotonic() + timeout

    def _send(self, piece: bytes | memoryview) -> None:
        self._transfer(self._socket.send, memoryview(piece))

    def _receive(self) -> memoryview:
        header = bytearray(worker.LENGTH.size)
        self._transfer(self._socket.recv_into, memoryview(header))
        # Unlike a bytearray, this is not filled with zeros first.
        body = np.empty(worker.LENGTH.unpack(header)[0], np.uint8).data
        self._transfer(self._socket.recv_into, body)
        return body

    def _transfer(self, move: Callable[[memoryview], int], rest: memoryview) -> None:
        while rest.nbytes:
            if time.monotonic() > self._deadline:
                raise Stopped(f"R was stopped after the timeout of {self._timeout:g} s.")
            try:
                count = move(rest)
            except TimeoutError as error:
                # Not the socket's own, but one from the caller's alarm handler.
                if error.args != ("timed out",):
                    raise
                self._log_sizes()
                # A child of R may be holding the socket open.
                if self._process.poll() is None:
                    continue
                count = 0
            except ConnectionError:
                count = 0
            if not count:
                raise Stopped(self._cause_of_death())
            rest = rest[count:]

    def _log_sizes(self) -> list[int]:
        sizes = [log.seek(0, os.SEEK_END) for log in self._logs]
        if sum(sizes) > MAX_OUTPUT:
            raise Stopped(f"R was stopped after printing more than {MAX_OUTPUT // 10**6} MB.")
        return sizes

    def _take_logs(self) -> list[str]:
        texts = ["", ""]
        for index, size in enumerate(self._log_sizes()):
            if size:
                log = self._logs[index]
                texts[index] = os.pread(log.fileno(), size, 0).decode("utf-8", "surrogateescape")
                log.truncate(0)
        return texts

    def _cause_of_death(self) -> str:
        try:
            status = self._process.wait(2)
        except subprocess.TimeoutExpired:
            return "R closed its connection."
        if status >= 0:
            cause = f"R quit with status {status}."
        else:
            cause = f"R crashed or was killed ({signal.strsignal(-status)})."
        log = self._logs[1]
        start = max(log.seek(0, os.SEEK_END) - 1000, 0)
        said = last_words(os.pread(log.fileno(), 1000, start).decode("utf-8", "replace"))
        return f"{cause} Its last words: {said!r}." if said else cause


def _launch(
    installation: Installation,
    launcher: Sequence[str],
    connection: socket.socket,
    folder: str,
    logs: Sequence[IO[bytes]],
) -> "subprocess.Popen[bytes]":
    arguments = [str(connection.fileno()), str(os.getpid()), folder]
    try:
        return subprocess.Popen(
            [*launcher, *installation.worker_command, *arguments],
            stdin=subprocess.DEVNULL,
            stdout=logs[0],
            stderr=logs[1],
            pass_fds=[connection.fileno()],
            env={**installation.environment, "TMPDIR": folder},
            # Its own group: the terminal's Ctrl-C misses it, and one signal ends its children too.
            start_new_session=True,
        )
    except OSError as error:
        raise NoR(
            f"R did not start: {error}\n`rref r remove VERSION` makes way for a fresh one."
        ) from error


def kill_group(process: "subprocess.Popen[bytes]") -> None:
    """End a process that leads a session, and its children too where the system has groups."""
    # macOS answers PermissionError for a group of zombies.
    with contextlib.suppress(ProcessLookupError, PermissionError):
        if hasattr(os, "killpg"):
            os.killpg(process.pid, signal.SIGKILL)
        else:
            process.kill()
    process.wait()


def _in_this_process(action: Callable[..., object]) -> Callable[..., None]:
    """The action, made to do nothing in a forked child."""
    owner = os.getpid()

    def guarded(*args: object, **kwargs: object) -> None:
        if os.getpid() == owner:
            action(*args, **kwargs)

    return guarded
