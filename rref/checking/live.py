"""Putting a question to real R, and noting which files it opened."""

import functools
import os
from collections.abc import Mapping

from pyimpl.values.value import Value
from rref.checking.noise import measure_noise
from rref.recordings.exchange import Answer, Noise, Question
from rref.session import Session

# One closure, so that its state lasts. Every file that base R opens goes through these five.
_WATCH = r"""local({
  opened <- list()
  saved <- list()
  note <- function(path, mode) {
    if (is.character(path) && length(path) == 1L && nzchar(path) && path != "stdin") {
      path <- path.expand(sub("^file://", "", path))
      if (!startsWith(path, "/")) path <- file.path(getwd(), path)
      opened[[length(opened) + 1L]] <<- list(path, mode, as.double(file.mtime(path)))
    }
  }
  for (name in c("file", "gzfile", "bzfile", "xzfile", "unz")) {
    opener <- get(name, baseenv())
    body(opener) <- call("{", as.call(list(note, quote(description), quote(open))), body(opener))
    unlockBinding(name, baseenv())
    assign(name, opener, baseenv())
    lockBinding(name, baseenv())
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
  function(action, slot = NULL) {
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
    found <- opened
    opened <<- list()
    if (action != "files" || !length(found)) return(NULL)
    paths <- vapply(found, `[[`, "", 1L)
    own <- paste0(normalizePath(c(R.home(), .libPaths(), tempdir())), "/")
    real <- normalizePath(paths, mustWork = FALSE)
    theirs <- !vapply(real, function(p) any(startsWith(p, own)), NA)
    written <- vapply(found, function(f) {
      if (nzchar(f[[2L]])) grepl("[wa+]", f[[2L]])
      else !identical(f[[3L]], as.double(file.mtime(f[[1L]])))
    }, NA)
    list(paths[theirs], written[theirs])
  }
})"""


class LiveR:
    """Answers questions from a session, whose workspace lasts from one to the next."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self._written: set[str] = set()

    def __call__(self, question: Question) -> Answer:
        if question.kind == "check" and question.inputs:
            self._watch("save", "before")
        else:
            self._watch("begin")
        outcome = self.session.run(question.code, question.inputs, question.kind != "source")
        opened = self._watch("files")
        paths, written = ([], []) if opened.is_null else (part.data for part in opened.data)
        read = []
        for path, is_written in zip(map(os.path.abspath, paths), written, strict=True):
            if is_written:
                self._written.add(path)
            elif path not in self._written:
                read.append(path)
        # Running again would overwrite the user's files with results of nudged inputs.
        repeatable = question.kind == "check" and outcome.error is None and not any(written)
        files = tuple(dict.fromkeys(read))
        if not repeatable:
            return Answer(outcome, files_read=files)
        return Answer(outcome, functools.cache(lambda: self._noise(question, outcome.value)), files)

    def _watch(self, *arguments: str) -> Value:
        return self.session.call(_WATCH, *arguments).unwrap()

    def _noise(self, question: Question, value: Value) -> Noise:
        def rerun(inputs: Mapping[str, Value]) -> Value | None:
            self._watch("restore", "before")
            outcome = self.session.run(question.code, inputs)
            return outcome.value if outcome.error is None else None

        self._watch("save", "after")
        noise = measure_noise(value, question.inputs, rerun)
        self._watch("restore", "after")
        return noise
