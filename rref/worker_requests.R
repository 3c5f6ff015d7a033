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
