"""The process that embeds R. It runs on the Python beside that R, so it imports nothing of ours.

Each message on the socket is a length and then a serialised R list.
"""

import os
import signal
import socket
import struct
import sys
import threading
import time
from typing import Any

LENGTH = struct.Struct("=Q")

# Closed over base R alone, so that nothing a user defines can change it.
R_HANDLER = r"""
local(envir = new.env(parent = baseenv()), {
  max_nesting <- 100L
  is_vector <- function(x) {
    switch(typeof(x), "NULL" = , logical = , integer = , double = , complex = , character = ,
           raw = , list = !isS4(x), FALSE)
  }
  is_box <- function(x) !is.null(attr(x, ".rref.box", exact = TRUE))

  holds_opaque <- function(x, depth) {
    if (!is_vector(x)) return(TRUE)
    if (depth > max_nesting) stop("a value nested more than 100 deep cannot cross from R")
    if (is.list(x) && any(vapply(unclass(x), holds_opaque, NA, depth + 1L))) return(TRUE)
    for (a in attributes(x)) if (holds_opaque(a, depth + 1L)) return(TRUE)
    FALSE
  }
  # The attributes as stored, so that compact row names stay compact.
  map_parts <- function(x, f) {
    kept <- attributes(x)
    if (!is.null(kept$row.names)) kept$row.names <- .row_names_info(x, 0L)
    attributes(x) <- NULL
    if (is.list(x)) x <- lapply(x, f)
    attributes(x) <- lapply(kept, f)
    x
  }
  box <- function(x, depth = 0L) {
    if (!holds_opaque(x, depth)) return(x)
    if (is_vector(x)) return(map_parts(x, function(e) box(e, depth + 1L)))
    classes <- oldClass(x)
    text <- paste(deparse(x, width.cutoff = 500L, control = NULL), collapse = "\n")
    parts <- list(typeof(x), text, if (is.null(classes)) list() else list(class = c(classes)),
                  serialize(x, NULL))
    `attr<-`(parts, ".rref.box", TRUE)
  }
  unbox <- function(x) {
    if (!is_box(x)) return(if (is.null(x)) x else map_parts(x, unbox))
    if (!is.null(x[[4L]])) return(unserialize(x[[4L]]))
    code <- str2lang(x[[2L]])
    if ("formula" %in% x[[3L]]$class) stats::as.formula(code, globalenv()) else code
  }

  functions <- new.env()
  user_code <- function(code, inputs) {
    expressions <- parse(text = code, keep.source = FALSE, encoding = "UTF-8")
    stage <<- "run"
    for (name in names(inputs)) assign(name, inputs[[name]], envir = globalenv())
    result <- list(value = NULL, visible = FALSE)
    for (expression in expressions) result <- withVisible(eval(expression, globalenv()))
    result
  }
  own_function <- function(code, arguments) {
    key <- match(code, functions$sources)
    if (is.na(key)) {
      functions$compiled <- c(functions$compiled, list(eval(str2lang(code), baseenv())))
      functions$sources <- c(functions$sources, code)
      key <- length(functions$sources)
    }
    stage <<- "run"
    withVisible(do.call(functions$compiled[[key]], arguments, quote = TRUE))
  }

  stage <- NULL
  function(bytes) {
    request <- unserialize(bytes)
    warnings <- character()
    stage <<- "parse"
    answer <- tryCatch(
      withCallingHandlers({
        inputs <- if (request$boxed) unbox(request$inputs) else request$inputs
        if (!is.null(request$folder)) setwd(request$folder)
        result <- (if (request$own) own_function else user_code)(request$code, inputs)
        stage <<- "return"
        list(if (request$fetch) box(result$value), result$visible, NULL, NULL)
      }, warning = function(w) {
        if (getOption("warn") >= 2) return()
        if (getOption("warn") >= 0) warnings[length(warnings) + 1L] <<- conditionMessage(w)
        tryInvokeRestart("muffleWarning")
      }),
      error = function(e) list(NULL, FALSE, conditionMessage(e), stage))
    serialize(c(answer, list(warnings)), NULL, xdr = FALSE, version = 2L)
  }
})
"""

R_SETUP = """
options(warn = 0, useFancyQuotes = TRUE, device = function(...) grDevices::pdf(NULL, ...))
if (capabilities("ICU")) icuSetCollate(locale = "en_US")
"""


def receive_into(connection: socket.socket, buffer: memoryview) -> None:
    """Fill the buffer, or raise EOFError."""
    while buffer.nbytes:
        count = connection.recv_into(buffer)
        if not count:
            raise EOFError
        buffer = buffer[count:]


def receive_length(connection: socket.socket) -> int:
    header = bytearray(LENGTH.size)
    receive_into(connection, memoryview(header))
    return int(LENGTH.unpack(header)[0])


def _die_with(parent: int) -> None:
    # A parent that is killed cannot clean up, and R in an endless loop never reads the socket.
    while os.getppid() == parent:
        time.sleep(0.2)
    os.killpg(0, signal.SIGKILL)


def _start_r(output: list[str], messages: list[str]) -> Any:
    from rpy2 import rinterface
    from rpy2.rinterface_lib import callbacks, embedded

    callbacks.consolewrite_print = output.append
    callbacks.consolewrite_warnerror = messages.append
    embedded.set_initoptions(("rref", "--quiet", "--vanilla", "--no-echo"))
    rinterface.initr(interactive=False)
    rinterface.evalr(R_SETUP)
    return rinterface


def _bytes_of(raw_vector: Any) -> memoryview:
    from rpy2.rinterface_lib import openrlib

    start = openrlib.rlib.RAW(raw_vector.__sexp__._cdata)
    return memoryview(openrlib.ffi.buffer(start, len(raw_vector)))


def serve(connection: socket.socket) -> None:
    output: list[str] = []
    messages: list[str] = []
    rinterface = _start_r(output, messages)
    handle = rinterface.evalr(R_HANDLER)
    allocate = rinterface.baseenv["raw"]
    while True:
        request = allocate(float(receive_length(connection)))
        receive_into(connection, _bytes_of(request))
        output.clear()
        messages.clear()
        answer = handle(request)
        body = _bytes_of(answer)
        texts = ["".join(parts).encode("utf-8", "surrogateescape") for parts in (output, messages)]
        head = b"".join(LENGTH.pack(len(text)) + text for text in texts) + LENGTH.pack(body.nbytes)
        connection.sendall(head)
        connection.sendall(body)


if __name__ == "__main__" and sys.argv[1] == "probe":
    print(_start_r([], []).evalr("as.character(getRversion())")[0])
elif __name__ == "__main__":
    threading.Thread(target=_die_with, args=(int(sys.argv[2]),), daemon=True).start()
    try:
        serve(socket.socket(fileno=int(sys.argv[1])))
    except EOFError:
        os._exit(0)
