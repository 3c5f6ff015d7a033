# Notes what R code does outside the workspace. It is one closure, so that its state lasts.
local({
  opened <- list()
  saved <- list()
  acted <- FALSE
  written_before <- 0

  before_each_call <- function(name, home, step) {
    f <- get(name, home)
    body(f) <- call("{", step, body(f))
    unlockBinding(name, home)
    assign(name, f, home)
    lockBinding(name, home)
  }
  note <- function(path, mode) {
    if (is.character(path) && length(path) == 1L && nzchar(path) && path != "stdin") {
      path <- path.expand(sub("^file://", "", path))
      if (!startsWith(path, "/")) path <- file.path(getwd(), path)
      opened[[length(opened) + 1L]] <<- list(path, mode, as.double(file.mtime(path)))
    }
  }
  plain_file <- file
  # Every file that base R opens goes through these five.
  for (name in c("file", "gzfile", "bzfile", "xzfile", "unz")) {
    before_each_call(name, baseenv(), as.call(list(note, quote(description), quote(open))))
  }
  act <- as.call(list(function() acted <<- TRUE))
  for (name in c("system", "system2", "pipe", "fifo", "url", "socketConnection", "unlink",
                 "file.remove", "file.create", "file.rename", "file.copy", "file.append",
                 "file.link", "file.symlink", "dir.create", "Sys.chmod", "Sys.setFileTime")) {
    before_each_call(name, baseenv(), act)
  }
  for (name in c("png", "jpeg", "bmp", "tiff", "svg", "cairo_pdf", "cairo_ps", "postscript", "pdf")) {
    for (home in list(asNamespace("grDevices"), as.environment("package:grDevices"))) {
      before_each_call(name, home, if (name == "pdf") call("if", quote(!is.null(file)), act) else act)
    }
  }
  rm(home)
  # Linux counts the bytes that a process writes, those of compiled code too.
  bytes_written <- function() {
    if (file.access("/proc/self/io", 4L) != 0L) return(0)
    counts <- plain_file("/proc/self/io", "r")
    on.exit(close(counts))
    as.double(sub(".* ", "", readLines(counts)[[2L]]))
  }

  # Environments change in place, so the code runs again on copies. Pointers cannot be copied.
  copies <- NULL
  pointers <- list()
  keep <- function(x) {
    if (is.environment(x)) return(NULL)
    pointers[[length(pointers) + 1L]] <<- x
    as.character(length(pointers))
  }
  may_change <- function(x) {
    if (is.list(x)) any(vapply(unclass(x), may_change, NA))
    else is.environment(x) || is.function(x)
  }

  report <- function() {
    paths <- vapply(opened, `[[`, "", 1L)
    own <- paste0(normalizePath(c(R.home(), .libPaths(), tempdir()), mustWork = FALSE), "/")
    real <- normalizePath(paths, mustWork = FALSE)
    theirs <- !vapply(real, function(p) any(startsWith(p, own)), NA)
    written <- vapply(opened, function(f) {
      if (nzchar(f[[2L]])) grepl("[wa+]", f[[2L]])
      else !identical(f[[3L]], as.double(file.mtime(f[[1L]])))
    }, NA)
    list(paths[theirs], written[theirs], acted, bytes_written() - written_before)
  }
  function(action, slot = NULL) {
    if (action == "report") return(report())
    if (action == "save") {
      saved[[slot]] <<- as.list(globalenv(), all.names = TRUE)
      if (slot == "before") {
        pointers <<- list()
        copies <<- serialize(Filter(may_change, saved$before), NULL, refhook = keep)
      }
    }
    if (action == "restore") {
      rm(list = names(globalenv()), envir = globalenv())
      list2env(saved[[slot]], globalenv())
      if (slot == "before") {
        list2env(unserialize(copies, function(key) pointers[[as.integer(key)]]), globalenv())
      }
    }
    opened <<- list()
    acted <<- FALSE
    written_before <<- bytes_written()
    NULL
  }
})
