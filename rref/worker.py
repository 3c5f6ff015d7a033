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
from typing import Any, NoReturn

LENGTH = struct.Struct("=Q")

# Only vectors and lists cross as themselves. Anything else crosses in a box: a marked list of its
# type, its text, its class and its serialisation.
R_BOXES = r"""
max_nesting <- 100L
is_box <- function(x) !is.null(attr(x, ".rref.box", exact = TRUE))
is_vector <- function(x) {
  switch(typeof(x), "NULL" = , logical = , integer = , double = , complex = , character = ,
         raw = , list = !isS4(x) && !is_box(x), FALSE)
}
holds_opaque <- function(x, depth) {
  if (depth > max_nesting) stop("a value nested more than 100 deep cannot cross from R")
  if (!is_vector(x)) return(TRUE)
  if (is.list(x) && any(vapply(unclass(x), holds_opaque, NA, depth + 1L))) return(TRUE)
  for (a in names(kept <- attributes(x))) if (holds_opaque(kept[[a]], depth + 1L)) return(TRUE)
  FALSE
}
# The attributes as stored, so that compact row names stay compact.
map_parts <- function(x, f) {
  kept <- attributes(x)
  if (!is.null(kept[["row.names"]])) kept[["row.names"]] <- .row_names_info(x, 0L)
  attributes(x) <- NULL
  if (is.list(x)) x <- lapply(x, f)
  attributes(x) <- lapply(kept, f)
  x
}
box <- function(x, depth = 0L) {
  if (!holds_opaque(x, depth)) return(x)
  if (is_vector(x)) return(map_parts(x, function(e) box(e, depth + 1L)))
  classes <- oldClass(x)
  lines <- deparse(x, width.cutoff = 500L, control = c("keepInteger", "keepNA"))
  text <- paste(lines, collapse = "\n")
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
"""

R_RESET = r"""
sort_as_en_us <- function() {
  suppressWarnings(Sys.setlocale("LC_COLLATE", "en_US.UTF-8"))
  if (capabilities("ICU")) {
    icuSetCollate(locale = "none")
    icuSetCollate(locale = "en_US")
  }
}
variables <- function() unclass(Sys.getenv())
categories <- c("LC_COLLATE", "LC_CTYPE", "LC_MONETARY", "LC_NUMERIC", "LC_TIME")

options(warn = 0, useFancyQuotes = TRUE, device = function(...) grDevices::pdf(NULL, ...))
sort_as_en_us()
initial <- list(options = options(), search = search(), namespaces = loadedNamespaces(),
                libraries = .libPaths(), variables = variables(),
                locale = vapply(categories, Sys.getlocale, ""))

# A namespace stays loaded, so it must keep the options that it set as it loaded.
set_by_packages <- function(names) {
  owned <- logical(length(names))
  for (package in setdiff(loadedNamespaces(), initial$namespaces)) {
    hook <- deparse(asNamespace(package)$.onLoad)
    words <- unlist(strsplit(hook, "[^[:alnum:]._]+"))
    owned <- owned | startsWith(names, paste0(package, ".")) | names %in% words
  }
  owned
}
restore_options <- function() {
  options(initial$options)
  added <- setdiff(names(.Options), names(initial$options))
  if (length(added)) added <- added[!set_by_packages(added)]
  options(`names<-`(vector("list", length(added)), added))
}
reset <- function(seed) {
  # Not closeAllConnections(), which collects garbage first and so takes ten times as long.
  sink(type = "message")
  for (i in seq_len(sink.number())) sink()
  for (i in setdiff(getAllConnections(), 0:2)) close(getConnection(i))
  grDevices::graphics.off()
  for (category in categories) Sys.setlocale(category, initial$locale[[category]])
  sort_as_en_us()
  restore_options()
  for (name in search()) {
    if (!name %in% initial$search) detach(name, character.only = TRUE, force = TRUE)
  }
  if (!identical(search(), initial$search)) stop("a default package was detached")
  if (!identical(now <- variables(), initial$variables)) {
    Sys.unsetenv(setdiff(names(now), names(initial$variables)))
    do.call(Sys.setenv, as.list(initial$variables))
  }
  .libPaths(initial$libraries, include.site = FALSE)
  grDevices::palette("default")
  rm(list = names(globalenv()), envir = globalenv())
  RNGkind("default", "default", "default")
  if (is.null(seed)) rm(".Random.seed", envir = globalenv()) else set.seed(seed)
  list(value = NULL, visible = FALSE)
}
"""

R_REQUESTS = r"""
stage <- NULL
warnings <- character()

run_code <- function(code, inputs) {
  expressions <- parse(text = code, keep.source = FALSE, encoding = "UTF-8")
  stage <<- "run"
  list2env(inputs, globalenv())
  result <- list(value = NULL, visible = FALSE)
  for (expression in expressions) result <- withVisible(eval(expression, globalenv()))
  result
}
sources <- character()
functions <- list()
run_function <- function(code, arguments) {
  if (!code %in% sources) {
    functions <<- c(functions, list(eval(str2lang(code), baseenv())))
    sources <<- c(sources, code)
  }
  stage <<- "run"
  withVisible(do.call(functions[[match(code, sources)]], arguments, quote = TRUE))
}

text_of <- function(condition) {
  text <- conditionMessage(condition)
  if (is.character(text) && length(text) == 1L) text else paste(text, collapse = "")
}
# Whether that function, so many frames above the handler, is the one signalling.
signalled_by <- function(f, frames) {
  identical(sys.function(-frames - 1L), f) && identical(sys.function(-frames), withRestarts)
}
on_condition <- function(condition) {
  if (inherits(condition, "error")) {
    # R runs on after warning(e) or message(e), though e is an error.
    if (signalled_by(warning, 4L)) keep_warning(condition)
    if (signalled_by(message, 5L)) {
      cat(text_of(condition), file = stderr())
      tryInvokeRestart("muffleMessage")
    }
  } else if (identical(sys.function(-1L), stop)) {
    # Given a condition that is not an error, stop() would end a non-interactive R.
    stop(simpleError(text_of(condition)))
  } else if (inherits(condition, "warning") || signalled_by(warning, 4L)) {
    keep_warning(condition)
  }
}
keep_warning <- function(condition) {
  if (getOption("warn") >= 2) return()
  if (getOption("warn") >= 0) warnings[length(warnings) + 1L] <<- text_of(condition)
  tryInvokeRestart("muffleWarning")
}
packed <- function(answer) serialize(c(answer, list(warnings)), NULL, xdr = FALSE, version = 2L)
failed <- function(message) list(NULL, FALSE, message, stage)

answer <- function(bytes) {
  request <- unserialize(bytes)
  texts <- request[[1L]]
  inputs <- request[[2L]]
  fetch <- request[[3L]][1L]
  boxed <- request[[3L]][-1L]
  warnings <<- character()
  stage <<- "parse"
  packed(tryCatch(
    withCallingHandlers({
      if (any(boxed)) inputs[boxed] <- lapply(inputs[boxed], unbox)
      if (!is.na(texts[3L])) setwd(texts[3L])
      result <- switch(texts[1L],
        code = run_code(texts[2L], inputs),
        "function" = run_function(texts[2L], inputs),
        reset = reset(inputs[[1L]]))
      stage <<- "return"
      list(if (fetch) box(result$value), result$visible, NULL, NULL)
    }, condition = on_condition),
    error = function(e) failed(text_of(e))))
}
abandoned <- function() packed(failed("R abandoned the call and went back to its top level"))
list(answer, abandoned)
"""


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
