# Runs a script one statement at a time. It is one closure, so that its state lasts between calls.
local({
state <- NULL

# Some functions keep their results, for Python to go on from.
keep <- function(name, value) {
  size <- as.double(utils::object.size(value))
  if (length(state$kept) < 2000L && state$kept_size + size < 4e8) {
    state$kept_size <- state$kept_size + size
    state$kept[[length(state$kept) + 1L]] <- list(name, value)
  } else state$kept_size <- Inf
  value
}
keeping <- function(name, f) {
  if (is.primitive(f)) return(function(...) keep(name, f(...)))
  failed <- new.env()
  leaving <- function(value) if (!identical(value, failed)) keep(name, value)
  on_exit <- call("on.exit", as.call(list(leaving, call("returnValue", failed))))
  body(f) <- call("{", on_exit, body(f))
  f
}

# The strings that a call prints whatever the data are, as opposed to those that it computes.
labels_in <- function(code) {
  joins <- c("(", "c", "cat", "message", "noquote", "paste", "paste0", "print", "sprintf",
             "writeLines")
  if (is.character(code)) code
  else if (is.call(code) && is.name(code[[1L]]) && as.character(code[[1L]]) %in% joins)
    unlist(lapply(as.list(code)[-1L], labels_in), use.names = FALSE)
}
# Keeps what is printed, and sets its text apart in the output by a mark before and after.
printing <- function(kind, values, code, work) {
  force(values)
  is_lost <- state$is_printing || (kind != "message" && sink.number() > 0L)
  if (!state$observes || is_lost || length(state$printed) >= 10000L) return(work)
  said <- if (kind == "message") paste(unlist(lapply(values, as.character)), collapse = "")
  state$printed[[length(state$printed) + 1L]] <-
    list(kind, values, as.character(labels_in(code)), said)
  mark <- function() cat(state$mark, file = getConnection(1L))
  state$is_printing <- TRUE
  mark()
  on.exit({
    mark()
    state$is_printing <- FALSE
  })
  work
}
# Methods are looked up from where `print` is called, so that must be the script's own place.
print_from <- function(place, x, ...) {
  eval(quote(function(x, ...) base::print(x, ...)), place)(x, ...)
}
printers <- list(
  print = function(x, ...) {
    place <- parent.frame()
    printing("print", list(x), sys.call(), print_from(place, x, ...))
  },
  cat = function(..., file = "", sep = " ", fill = FALSE, labels = NULL, append = FALSE) {
    write <- function() cat(..., file = file, sep = sep, fill = fill, labels = labels,
                            append = append)
    if (identical(file, "") || identical(file, stdout())) {
      printing("cat", list(...), sys.call(), write())
    } else if (identical(file, stderr())) {
      printing("message", list(paste(c(...), collapse = sep)), sys.call(), write())
    } else write()
    invisible()
  },
  writeLines = function(text, con, ...) {
    if (missing(con)) printing("cat", list(text), sys.call(), writeLines(text, ...))
    else writeLines(text, con, ...)
  },
  message = function(..., domain = NULL, appendLF = TRUE) {
    printing("message", list(...), sys.call(), message(..., domain = domain, appendLF = appendLF))
  }
)

# The script finds these before R's own.
mask <- function() {
  if (identical(search(), state$search)) return()
  if ("rref:port" %in% search()) detach("rref:port")
  found <- function(names) {
    Filter(Negate(is.null), mget(names, parent.env(globalenv()), "function", list(NULL), TRUE))
  }
  kept <- found(state$keeps)
  masks <- Map(keeping, names(kept), kept)
  if (state$observes) {
    is_base <- mapply(identical, found(names(printers)), mget(names(printers), baseenv()))
    masks <- c(masks, printers[is_base])
    masks$q <- masks$quit <- function(save, status = 0L, ...) {
      stop("the script quits with status ", status, call. = FALSE)
    }
  }
  masks[c("install.packages", "update.packages", "savePlot", "View", "?", "help", "help.search")] <-
    list(function(...) invisible())
  masks[c("x11", "X11", "windows", "win.graph", "quartz")] <- list(grDevices::dev.new)
  attach(masks, name = "rref:port", warn.conflicts = FALSE)
  state$search <- search()
}

# A string that only continues a path is left alone.
redirected <- function(code, paths, continues = FALSE) {
  if (is.character(code) && !continues && code %in% names(paths)) return(paths[[code]])
  if (!is.call(code) && !is.pairlist(code)) return(code)
  joins <- is.call(code) && is.name(code[[1L]]) &&
    as.character(code[[1L]]) %in% c("paste", "paste0", "file.path", "sprintf")
  for (i in seq_along(code)) {
    if (is.character(code[[i]]) || is.call(code[[i]]) || typeof(code[[i]]) == "pairlist")
      code[[i]] <- redirected(code[[i]], paths, joins && i > 2L)
  }
  code
}

variables <- function() {
  all <- as.list(globalenv(), all.names = TRUE)
  all[names(all) != ".Random.seed"]
}
# By halves, since `identical` passes over a whole list of unchanged values at once.
differing <- function(a, b) {
  if (identical(a, b, num.eq = FALSE)) return(logical(length(a)))
  if (length(a) == 1L) return(TRUE)
  first <- seq_len(length(a) %/% 2L)
  c(differing(a[first], b[first]), differing(a[-first], b[-first]))
}
# A variable becomes a promise that notes its first use.
watch_reads <- function(name, value) {
  force(name)
  force(value)
  if (!bindingIsLocked(name, globalenv()) && !bindingIsActive(name, globalenv()))
    delayedAssign(name, {
      state$reading[[name]] <- TRUE
      value
    }, assign.env = globalenv())
}
execute <- function(index) {
  code <- state$statements[[index]]
  state$printed <- list()
  result <- withVisible(eval(code, globalenv()))
  timed <- identical(all.names(code)[1L], "system.time")
  if (result$visible && !(timed && inherits(result$value, "proc_time")))
    printing("print", list(result$value), code, print_from(globalenv(), result$value))
  NULL
}
as_data <- function(values) lapply(values, function(x) if (is.function(x)) quote(`function`) else x)

actions <- list(
  begin = function(sources, folder, paths, keeps, mark) {
    state <<- new.env()
    state$statements <- lapply(sources, str2lang)
    if (length(paths)) state$statements <- lapply(state$statements, redirected, paths)
    state$keeps <- keeps
    state$mark <- mark
    state$observes <- nzchar(mark)
    state$is_printing <- FALSE
    state$churn <- 0
    setwd(folder)
    set.seed(1L)
  },
  run = function(index) {
    mask()
    state$kept <- list()
    state$kept_size <- 0
    state$before <- before <- variables()
    state$reading <- list()
    if (state$observes) for (i in seq_along(before)) watch_reads(names(before)[[i]], before[[i]])
    # Clearing the workspace must not start a stream that Python cannot follow.
    seed <- globalenv()$.Random.seed
    on.exit({
      state$read <- as.character(names(state$reading))
      if (is.null(globalenv()$.Random.seed)) assign(".Random.seed", seed, globalenv())
    })
    execute(index)
  },
  changes = function() {
    before <- state$before
    now <- variables()
    at <- match(names(now), names(before))
    changed <- is.na(at)
    changed[!changed] <- differing(unname(now[!changed]), unname(before[at[!changed]]))
    # R would let several old versions of a large value pile up before it collected them.
    state$churn <- state$churn + as.double(utils::object.size(now[changed]))
    if (state$churn > 3e7) {
      state$churn <- 0
      gc()
    }
    removed <- if (sum(!is.na(at)) < length(before)) setdiff(names(before), names(now))
    list(as_data(now[changed]), state$kept, globalenv()$.Random.seed,
         options()[c("digits", "width", "scipen", "max.print")], getwd(),
         state$read, as.character(removed), state$printed)
  },
  look_up = function(names) {
    as_data(mget(Filter(function(n) exists(n, globalenv()), names), globalenv(), inherits = TRUE))
  },
  inputs = function(index) {
    as_data(state$before[intersect(all.vars(state$statements[[index]]), names(state$before))])
  },
  again = function(index, names, inputs) {
    now <- as.list(globalenv(), all.names = TRUE)
    on.exit(list2env(now, globalenv()))
    list2env(c(state$before, inputs), globalenv())
    execute(index)
    list(unname(mget(names, globalenv())), lapply(state$printed, `[[`, 2L))
  }
)
function(action, ...) actions[[action]](...)
})
