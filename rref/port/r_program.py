"""The R side of running a script: one statement at a time, with its files in a scratch folder.

The program is one closure, so that its state lasts from call to call.
"""

# A path stands for its twin under the scratch folder, which is copied on first use.
_OVERLAY = r"""
originals <- mget(c("file", "gzfile", "bzfile", "xzfile", "unlink", "file.remove", "file.create",
                    "dir.create", "file.rename", "file.copy", "file.append"), baseenv())
tidy <- function(path) {
  kept <- character()
  for (part in strsplit(path, "/", fixed = TRUE)[[1L]]) {
    if (part == "..") kept <- kept[-length(kept)]
    else if (!part %in% c("", ".")) kept <- c(kept, part)
  }
  paste0("/", paste(kept, collapse = "/"))
}
twin <- function(path) {
  if (is.na(path) || path %in% c("", "stdin") || grepl("^[a-z]+://", path)) return(path)
  expanded <- path.expand(path)
  relative <- !startsWith(expanded, "/")
  full <- tidy(if (relative) file.path(getwd(), expanded) else expanded)
  inside <- startsWith(paste0(full, "/"), paste0(state$scratch, "/"))
  if (!inside && any(startsWith(full, state$exempt))) return(path)
  real <- if (inside) substring(full, nchar(state$scratch) + 1L) else full
  copy <- paste0(state$scratch, real)
  if (!real %in% state$touched) {
    state$touched <- c(state$touched, real)
    folder <- if (dir.exists(real)) real else dirname(real)
    if (dir.exists(folder)) originals$dir.create(paste0(state$scratch, folder), FALSE, TRUE)
    if (file.exists(real) && !dir.exists(real) && !file.exists(copy)) {
      originals$file.create(copy)
      originals$file.append(copy, real)
      state$copied <- c(state$copied, real)
    }
  }
  if (relative && inside) path else copy
}
twins <- function(x) if (is.character(x)) vapply(x, twin, "", USE.NAMES = FALSE) else x
set_base <- function(name, value) {
  unlockBinding(name, baseenv())
  assign(name, value, baseenv())
  lockBinding(name, baseenv())
}
redirected <- function(f, names) {
  if (identical(names, "...")) return(function(...) do.call(f, lapply(list(...), twins)))
  steps <- lapply(names, function(n) call("<-", as.name(n), as.call(list(twins, as.name(n)))))
  body(f) <- as.call(c(as.name("{"), steps, body(f)))
  f
}
cover_files <- function() for (name in names(originals)) {
  state$covered[[name]] <- f <- get(name, baseenv())
  count <- if (name %in% c("file.rename", "file.copy", "file.append")) 2L else 1L
  set_base(name, redirected(f, names(formals(f))[seq_len(count)]))
}
"""

# The script finds these before R's own. Some keep their results, for Python to go on from.
_MASKS = r"""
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
device <- function(f) function(...) {
  given <- list(...)
  tags <- if (is.null(names(given))) character(length(given)) else names(given)
  at <- c(which(startsWith(tags, "f") & startsWith("filename", tags)), which(tags == ""))[1L]
  if (!is.na(at)) given[at] <- list(twins(given[[at]]))
  do.call(f, given)
}
mask <- function() {
  if (identical(search(), state$search)) return()
  if ("rref:port" %in% search()) detach("rref:port")
  found <- function(names) Filter(Negate(is.null), mget(names, parent.env(globalenv()), "function",
                                                        list(NULL), TRUE))
  kept <- found(state$keeps)
  masks <- c(Map(keeping, names(kept), kept),
             lapply(found(c("pdf", "png", "jpeg", "bmp", "tiff", "svg", "postscript")), device))
  masks[c("install.packages", "update.packages", "savePlot", "View", "?", "help", "help.search")] <-
    list(function(...) invisible())
  masks[c("x11", "X11", "windows", "win.graph", "quartz")] <- list(grDevices::dev.new)
  masks$file.exists <- function(...) file.exists(twins(c(...)))
  masks$setwd <- function(dir) setwd(twin(dir))
  attach(masks, name = "rref:port", warn.conflicts = FALSE)
  state$search <- search()
}
"""

_ACTIONS = r"""
variables <- function() {
  all <- as.list(globalenv(), all.names = TRUE)
  all[names(all) != ".Random.seed"]
}
as_data <- function(values) lapply(values, function(x) if (is.function(x)) quote(`function`) else x)
actions <- list(
  begin = function(sources, folder, literals, keeps) {
    state <<- new.env()
    state$statements <- lapply(sources, str2lang)
    state$scratch <- file.path(normalizePath(tempdir()), basename(tempfile("port")))
    state$exempt <- normalizePath(c(tempdir(), R.home(), .libPaths(), "/dev"), mustWork = FALSE)
    state$folder <- getwd()
    state$keeps <- keeps
    state$before <- list()
    setwd(twin(folder))
    for (text in literals) if (file.exists(file.path(folder, text))) twin(text)
    cover_files()
    set.seed(1L)
    state$scratch
  },
  run = function(index) {
    mask()
    state$kept <- list()
    state$kept_size <- 0
    state$before[[index]] <- variables()
    # Clearing the workspace must not start a stream that Python cannot follow.
    seed <- globalenv()$.Random.seed
    on.exit(if (is.null(globalenv()$.Random.seed)) assign(".Random.seed", seed, globalenv()))
    result <- withVisible(eval(state$statements[[index]], globalenv()))
    timed <- identical(all.names(state$statements[[index]])[1L], "system.time")
    if (result$visible && !(timed && inherits(result$value, "proc_time")))
      eval(quote(base::print(x)), list(x = result$value), globalenv())
    NULL
  },
  changes = function(index) {
    before <- state$before[[index]]
    now <- variables()
    at <- match(names(now), names(before))
    is_same <- function(i) !is.na(at[i]) && identical(now[[i]], before[[at[i]]], num.eq = FALSE)
    same <- vapply(seq_along(now), is_same, NA)
    list(as_data(now[!same]), state$kept, globalenv()$.Random.seed,
         options()[c("digits", "width", "scipen", "max.print")])
  },
  look_up = function(names) {
    as_data(mget(Filter(function(n) exists(n, globalenv()), names), globalenv(), inherits = TRUE))
  },
  inputs = function(index) {
    before <- state$before[[index]]
    as_data(before[intersect(all.vars(state$statements[[index]]), names(before))])
  },
  again = function(index, name, inputs) {
    now <- as.list(globalenv(), all.names = TRUE)
    on.exit(list2env(now, globalenv()))
    list2env(c(state$before[[index]], inputs), globalenv())
    eval(state$statements[[index]], globalenv())
    globalenv()[[name]]
  },
  end = function() {
    grDevices::graphics.off()
    for (name in names(state$covered)) set_base(name, state$covered[[name]])
    if ("rref:port" %in% search()) detach("rref:port")
    setwd(state$folder)
    as.character(state$copied)
  }
)
function(action, ...) actions[[action]](...)
"""

PROGRAM = f"local({{\nstate <- NULL\n{_OVERLAY}{_MASKS}{_ACTIONS}}})"
