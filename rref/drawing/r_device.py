"""The R side of a canvas: a device that records, and the reading of its display list.

The state lives in an option, where clearing the workspace does not reach it.
"""

OPEN = r"""function(inches) {
  canvas <- new.env()
  canvas$previous <- grDevices::dev.cur()
  canvas$others <- grDevices::dev.list()
  canvas$outer <- getOption("rref.canvas")
  canvas$hooks <- sapply(c("before.plot.new", "before.grid.newpage"), getHook, simplify = FALSE)
  grDevices::pdf(NULL, inches, inches, pointsize = 12)
  grDevices::dev.control("enable")
  canvas$device <- grDevices::dev.cur()
  # A device that is closed passes its number on to the next, but not this mark.
  devices <- get(".Devices", baseenv())
  attr(devices[[canvas$device]], "rref") <- TRUE
  assign(".Devices", devices, baseenv())
  canvas$is_current <- function() {
    grDevices::dev.cur() == canvas$device &&
      isTRUE(attr(get(".Devices", baseenv())[[canvas$device]], "rref"))
  }
  canvas$unread <- character()
  canvas$name <- function(entry) {
    routine <- entry[[2L]][[1L]]
    if (is.list(routine) && is.character(routine$name)) routine$name else "graphics of a package"
  }
  canvas$pages <- function() {
    if (!canvas$is_current()) return(canvas$finished)
    page <- grDevices::recordPlot()
    names <- vapply(page[[1L]], canvas$name, "")
    c(canvas$finished, if (!all(names %in% c("C_par", "palette", "palette2"))) list(page))
  }
  # The display list holds one page only.
  setHook("before.plot.new", function() {
    if (!canvas$is_current()) canvas$unread <- "a plot on another device"
    else if (graphics::par("page")) canvas$finished <- canvas$pages()
  }, "replace")
  setHook("before.grid.newpage", function() canvas$unread <- "grid graphics", "replace")
  options(rref.canvas = canvas)
  NULL
}"""

CLOSE = r"""function() {
  canvas <- getOption("rref.canvas")
  if (is.null(canvas)) return(NULL)
  options(rref.canvas = canvas$outer)
  for (name in names(canvas$hooks)) setHook(name, canvas$hooks[[name]], "replace")
  for (device in setdiff(grDevices::dev.list(), canvas$others)) grDevices::dev.off(device)
  if (canvas$previous %in% grDevices::dev.list()) grDevices::dev.set(canvas$previous)
  NULL
}"""

# The display list holds calls, not their effects. To learn the limits, the ticks and the labels
# that fit, the calls that set state are replayed on a scratch PDF, each axis on a page of its own.
READ = r"""function(inches) {
  canvas <- getOption("rref.canvas")
  if (is.null(canvas)) stop("R has restarted since the canvas was opened")
  unread <- c(canvas$unread, if (!canvas$is_current()) "a change of device")
  pages <- canvas$pages()
  if (!length(pages)) return(list(unread, list(), character(), NULL))
  file <- tempfile()
  current <- grDevices::dev.cur()
  grDevices::pdf(file, inches, inches, pointsize = 12, compress = FALSE, useKerning = FALSE)
  scratch <- grDevices::dev.cur()
  on.exit({
    if (scratch %in% grDevices::dev.list()) grDevices::dev.off(scratch)
    if (current > 1L) grDevices::dev.set(current)
    unlink(file)
  })
  defaults <- graphics::par()

  hex <- function(rgba) {
    text <- sprintf("#%02x%02x%02x%02x", rgba[1L, ], rgba[2L, ], rgba[3L, ], rgba[4L, ])
    replace(text, rgba[4L, ] == 0L, "none")
  }
  palette <- NULL
  colours <- function(x) {
    if (!length(x)) return("none")
    x <- if (is.character(x)) c(x) else as.integer(x)
    numbered <- if (is.character(x)) grepl("^[0-9]", x) else !is.na(x)
    number <- as.integer(x[numbered])
    text <- character(length(x))
    text[numbered] <- ifelse(number == 0L, "none", palette[(number - 1L) %% length(palette) + 1L])
    text[!numbered] <- hex(grDevices::col2rgb(x[!numbered], alpha = TRUE))
    text
  }
  with_colours <- function(values) {
    inks <- grep("^(col|fg$)", names(values))
    replace(values, inks, lapply(values[inks], colours))
  }
  label <- function(x) if (is.language(x) || is.list(x)) list() else as.character(x)

  read_page <- function(page) {
    entries <- as.list(page[[1L]])
    names <- vapply(entries, canvas$name, "")
    sets_state <- names %in% c("C_par", "C_plot_new", "C_plot_window", "palette", "palette2")
    replay <- function(kept) {
      page[[1L]] <- as.pairlist(entries[kept])
      suppressWarnings(grDevices::replayPlot(page))
    }
    state <- NULL
    lapply(seq_along(entries), function(i) {
      name <- names[[i]]
      given <- as.list(entries[[i]][[2L]])[-1L]
      before <- which(sets_state[seq_len(i)])
      if (name == "palette2") {
        bytes <- writeBin(given[[1L]], raw(), endian = "little")
        palette <<- hex(matrix(as.integer(bytes), 4L))
      } else if (sets_state[[i]]) {
        replay(before)
        state <<- graphics::par()
      }
      if (name %in% c("C_par", "palette2")) return(NULL)
      if (!name %in% c("C_plot_new", "C_plot_window", "C_plotXY", "C_axis", "C_box", "C_title")) {
        return(list(name = name))
      }
      tags <- if (is.null(names(given))) character(length(given)) else names(given)
      inline <- Filter(length, given[nzchar(tags)])
      given <- given[!nzchar(tags)]
      settings <- replace(state, names(inline), inline)
      if (name == "C_plotXY") {
        given[5:6] <- lapply(given[5:6], colours)
        given[[1L]] <- lapply(given[[1L]][c("x", "y")], as.double)
      } else if (name == "C_title") {
        given[1:4] <- lapply(given[1:4], label)
      } else if (name == "C_axis") {
        replay(c(before, i))
        graphics::mtext("END")
        given$ticks <- graphics::axis(given[[1L]], labels = FALSE, tick = FALSE)
      }
      same <- mapply(identical, settings, defaults[names(settings)])
      changed <- if (sets_state[[i]]) settings[!same] else with_colours(settings[!same])
      list(name = name, given = given, changed = changed)
    })
  }
  read <- lapply(pages, function(page) Filter(length, read_page(page)))
  grDevices::dev.off(scratch)
  lines <- readLines(file, warn = FALSE)
  written <- grep(") Tj", lines, fixed = TRUE, value = TRUE, useBytes = TRUE)
  palette <- "#000000ff"
  list(unread, read, sub(".* Tm \\((.*)\\) Tj$", "\\1", written), with_colours(defaults))
}"""

PICTURE = r"""function(inches, dpi) {
  canvas <- getOption("rref.canvas")
  pages <- canvas$pages()
  unread <- canvas$unread
  file <- tempfile(fileext = ".png")
  current <- grDevices::dev.cur()
  on.exit({
    canvas$unread <- unread
    if (current > 1L) grDevices::dev.set(current)
    unlink(file)
  })
  grDevices::png(file, inches, inches, units = "in", res = dpi)
  tryCatch(
    if (length(pages)) suppressWarnings(grDevices::replayPlot(pages[[length(pages)]]))
    else graphics::plot.new(),
    finally = grDevices::dev.off())
  readBin(file, "raw", file.size(file))
}"""
