"""Running a function in a confined Python, which may call an R that its parent holds.

The two talk in pickles over the child's standard input and output. A confined process cannot
start R in another copy, so the parent relays the calls.
"""

import contextlib
import os
import pickle
import subprocess
import sys
import threading
import time
import traceback
from collections.abc import Callable
from typing import IO, Any, TypeVar

from pyimpl.values.value import Value
from rref.errors import CannotRun
from rref.installations.installation import last_words
from rref.process import kill_group
from rref.sandbox.private_copy import PrivateCopy
from rref.session import Outcome, Session

Returned = TypeVar("Returned")
LOG_NAME = "python.log"
_START = "import sys; sys.path[:] = sys.argv[2:]; from rref.sandbox.child import serve; serve()"


def run_confined(
    copy: PrivateCopy, work: Callable[[Session], Returned], r: Session | None = None
) -> Returned:
    """The result of `work`, which must be picklable. It is given a session that stands for `r`."""
    path = map(os.path.abspath, sys.path)
    command = [*copy.launcher, sys.executable, "-B", "-c", _START, str(os.getpid()), *path]
    # With a screen, a plot's window would wait for someone to close it.
    settings = {"MPLBACKEND": "agg", "TMPDIR": str(copy.temporary)}
    with (
        open(copy.home / LOG_NAME, "a+b") as log,
        subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=log,
            cwd=copy.home,
            env=os.environ | settings,
            start_new_session=True,
        ) as child,
    ):
        assert child.stdin is not None and child.stdout is not None
        try:
            if r is not None:
                # R starts while the child is still importing.
                r.run("NULL")
            _send(child.stdin, (work, None if r is None else r.timeout))
            kind, content = pickle.load(child.stdout)
            while kind == "ask":
                assert r is not None
                _send(child.stdin, _attempt(r.ask, *content))
                kind, content = pickle.load(child.stdout)
        except (EOFError, BrokenPipeError):
            said = last_words((copy.home / LOG_NAME).read_text("utf-8", "replace"))
            raise CannotRun(f"Python ended with status {child.wait()}. {said}".strip()) from None
        finally:
            kill_group(child)
            with contextlib.suppress(BrokenPipeError):
                child.stdin.close()
    result: Returned = _unwrapped(kind, content)
    return result


def _send(pipe: IO[bytes], message: object) -> None:
    pipe.write(pickle.dumps(message, pickle.HIGHEST_PROTOCOL))
    pipe.flush()


def _attempt(function: Callable[..., object], *arguments: object) -> tuple[str, object]:
    try:
        return "value", function(*arguments)
    except (CannotRun, OSError) as error:
        return "error", error
    except Exception:
        return "error", RuntimeError(traceback.format_exc())


def _unwrapped(kind: str, content: Any) -> Any:
    if kind == "error":
        raise content
    return content


class _RelayedSession(Session):
    def __init__(self, incoming: IO[bytes], outgoing: IO[bytes], timeout: float | None) -> None:
        super().__init__(timeout=timeout)
        self._incoming, self._outgoing = incoming, outgoing

    def ask(self, kind: str, code: str, inputs: Value, fetch: bool = True) -> Outcome:
        _send(self._outgoing, ("ask", (kind, code, inputs, fetch)))
        outcome: Outcome = _unwrapped(*pickle.load(self._incoming))
        return outcome


def _die_with(parent: int) -> None:
    while os.getppid() == parent:
        time.sleep(0.2)
    os.killpg(0, 9)


def serve() -> None:
    """The child's whole life. The script's own streams lead to nothing and to the log."""
    incoming, outgoing = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    if hasattr(os, "killpg"):
        threading.Thread(target=_die_with, args=(int(sys.argv[1]),), daemon=True).start()
    work, timeout = pickle.load(incoming)
    _send(outgoing, _attempt(work, _RelayedSession(incoming, outgoing, timeout)))
