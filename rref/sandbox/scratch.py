"""A scratch folder that goes away however its owner ends.

This file also runs as a script: the janitor, which owns the folder until its input closes.
"""

import contextlib
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

_ATTEMPTS = 25


@contextlib.contextmanager
def scratch_folder() -> Iterator[Path]:
    # In a session of its own, it outlives a signal that is sent to the owner's whole group.
    with subprocess.Popen(
        [sys.executable, "-I", "-S", __file__, tempfile.gettempdir()],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        start_new_session=True,
    ) as janitor:
        assert janitor.stdout is not None
        try:
            if not (name := janitor.stdout.readline().rstrip(b"\r\n")):
                raise OSError(f"cannot make a scratch folder in {tempfile.gettempdir()}")
            yield Path(os.fsdecode(name)).resolve()
        finally:
            janitor.communicate(b"\n")


def _tend(parent: str) -> None:
    folder = tempfile.TemporaryDirectory(prefix="rref-", dir=parent, ignore_cleanup_errors=True)
    with contextlib.suppress(BrokenPipeError):
        os.write(1, os.fsencode(folder.name) + b"\n")
    os.read(0, 1)
    # If the owner was killed, its scripts run on for a moment and may still write.
    for _ in range(_ATTEMPTS):
        folder.cleanup()
        if not os.path.exists(folder.name):
            return
        time.sleep(0.2)


if __name__ == "__main__":
    _tend(sys.argv[1])
