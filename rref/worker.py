"""The process that embeds R. It runs on the Python beside that R, so it imports nothing of ours.

Each message on the socket is a length and then a serialised R list; an empty one says that R has
started. R prints to this process's stdout and stderr, which the parent reads.
"""

import os
import shutil
import signal
import socket
import struct
import sys
import threading
import time
from pathlib import Path
from typing import Any, NoReturn

LENGTH = struct.Struct("=Q")

# Only vectors and lists cross as themselves. Anything else crosses in a box: a marked list of its
# type, its text, its class and its serialisation.
R_BOXES = Path(__file__).with_name("worker_boxes.R").read_text("utf-8")

R_RESET = Path(__file__).with_name("worker_reset.R").read_text("utf-8")

R_REQUESTS = Path(__file__).with_name("worker_requests.R").read_text("utf-8")


def _receive_into(connection: socket.socket, buffer: memoryview) -> None:
    while buffer.nbytes:
        count = connection.recv_into(buffer)
        if not count:
            raise EOFError
        buffer = buffer[count:]


def _vanish(folder: str) -> NoReturn:
    """Do what a parent that was killed could not."""
    shutil.rmtree(folder, ignore_errors=True)
    os.killpg(0, signal.SIGKILL)
    os._exit(1)


def _die_with(parent: int, folder: str) -> None:
    # R in an endless loop never reads the socket, and so never sees it close.
    while os.getppid() == parent:
        time.sleep(0.2)
    _vanish(folder)


def _start_r() -> Any:
    import ctypes
    import resource

    from rpy2 import rinterface
    from rpy2.rinterface_lib import embedded, openrlib

    stack, _ = resource.getrlimit(resource.RLIMIT_STACK)
    embedded.set_initoptions(("rref", "--quiet", "--vanilla", "--no-echo", "--no-readline"))
    # rpy2's console callbacks drop text that is not UTF-8, so R keeps its own.
    rinterface.initr(interactive=False, _want_setcallbacks=False)
    # Without a file for them, an embedded R sends its messages to stdout.
    libc = ctypes.CDLL(None)
    libc.fdopen.restype = ctypes.c_void_p
    console = libc.fdopen(2, b"a")
    # R's C code does not flush what it says, as in scan's "Read 4 items".
    libc.setbuf(ctypes.c_void_p(console), None)
    openrlib.rlib.R_Consolefile = openrlib.ffi.cast("void *", console)
    # rpy2 turns off the check that makes endless recursion an error and not a crash.
    usual = 8 << 20
    openrlib.rlib.R_CStackLimit = int(0.9 * (usual if stack == resource.RLIM_INFINITY else stack))
    return rinterface


def _bytes_of(raw_vector: Any) -> memoryview:
    from rpy2.rinterface_lib import openrlib

    start = openrlib.rlib.RAW(raw_vector.__sexp__._cdata)
    return memoryview(openrlib.ffi.buffer(start, len(raw_vector)))


def serve(connection: socket.socket) -> None:
    rinterface = _start_r()
    # Closed over base R alone, so that nothing a user defines can change it.
    program = f"local(envir = new.env(parent = baseenv()), {{{R_BOXES}{R_RESET}{R_REQUESTS}}})"
    answer, abandoned = rinterface.evalr(program)
    allocate = rinterface.baseenv["raw"]
    header = bytearray(LENGTH.size)
    connection.sendall(LENGTH.pack(0))
    while True:
        _receive_into(connection, memoryview(header))
        request = allocate(float(LENGTH.unpack(header)[0]))
        _receive_into(connection, _bytes_of(request))
        try:
            reply = answer(request)
        except rinterface.embedded.RRuntimeError:
            reply = abandoned()
        body = _bytes_of(reply)
        head = LENGTH.pack(body.nbytes)
        for piece in (head + body,) if body.nbytes < 1 << 16 else (head, body):
            connection.sendall(piece)
        del request, reply


def main(arguments: list[str]) -> None:
    if arguments == ["probe"]:
        print(_start_r().evalr("as.character(getRversion())")[0])
        return
    descriptor, parent, folder = arguments
    threading.Thread(target=_die_with, args=(int(parent), folder), daemon=True).start()
    connection = socket.socket(fileno=int(descriptor))
    connection.set_inheritable(False)
    try:
        serve(connection)
    except (EOFError, ConnectionError):
        _vanish(folder)


if __name__ == "__main__":
    main(sys.argv[1:])
