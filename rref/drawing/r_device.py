"""The R side of a canvas: devices that record, and the reading of their display lists.

The state lives in an option, where clearing the workspace does not reach it.
"""

OPEN = r"""function(inches) {
  canvas <- new.env()
  canvas$previous <- grDevices::dev.cur()
  canvas$others <- grDevices::dev.list()
  canvas$hooks <- sapply(c("before.plot.new", "before.grid.newpage"), getHook, simplify = FALSE)
  canvas$palette <- grDevices::palette()
  canvas$unread <- character()
  canvas$grid_pages <- 0L
  canvas$pages <- canvas$read <- list()

  # A device that is closed passes its number on to the next, but not the state attached here.
  state <- function() attr(get(".Devices", baseenv())[[grDevices::dev.cur()]], "rref")
  adopt <- function(name = names(grDevices::dev.cur())) {
    grDevices::dev.control("enable")
    devices <- get(".Devices", baseenv())
    devices[[grDevices::dev.cur()]] <- structure(name, rref = new.env())
    assign(".Devices", devices, baseenv())
    state()
  }
  on_device <- function(number, work) {
    current <- grDevices::dev.cur()
    on.exit(if (current > 1L) grDevices::dev.set(current))
    grDevices::dev.set(number)
    work()
  }
  # The display list holds one page only, so each is kept before the next and before closing.
  keep <- function() {
    index <- state()$page
    if (!is.null(index)) canvas$pages[[index]]$record <- grDevices::recordPlot()
    index
  }
  canvas$keep_all <- function() {
    ours <- setdiff(grDevices::dev.list(), canvas$others)
    live <- unlist(lapply(ours, on_device, keep))
    for (index in setdiff(seq_along(canvas$pages), live)) {
      if (!canvas$pages[[index]]$finished) canvas$unread <- "a page of a device closed unseen"
    }
  }
  finish <- function() if (!is.null(index <- keep())) canvas$pages[[index]]$finished <- TRUE
  canvas$watch <- function() {
    turns <- graphics::par("page")
    if (grDevices::dev.cur() %in% canvas$others) {
      canvas$unread <- "a plot on another device"
    } else if (turns) {
      device <- if (is.null(state())) adopt() else state()
      finish()
      device$page <- length(canvas$pages) + 1L
      device$all <- c(device$all, device$page)
      canvas$pages[[device$page]] <- list(
        size = graphics::par("din"), ps = round(graphics::par("cin")[[2L]] * 60), finished = FALSE)
    }
  }
  canvas$unwatched <- function(work) {
    current <- grDevices::dev.cur()
    setHook("before.plot.new", NULL, "replace")
    on.exit({
      setHook("before.plot.new", canvas$watch, "replace")
      if (current > 1L) grDevices::dev.set(current)
    })
    work()
  }

  masks <- list()
  masks$dev.off <- function(which = grDevices::dev.cur()) {
    if (which %in% grDevices::dev.list()) on_device(which, function() {
      finish()
      device <- state()
      if (!is.null(device$open_file)) canvas$unwatched(function() {
        device$open_file()
        on.exit(grDevices::dev.off())
        for (page in canvas$pages[device$all]) grDevices::replayPlot(page$record)
      })
    })
    grDevices::dev.off(which)
  }
  masks$graphics.off <- function() {
    for (device in grDevices::dev.list()) masks$dev.off(device)
    canvas$others <- NULL
    invisible()
  }
  # A PNG device measures text in whatever font the machine has, and a legend's size would follow.
  # So a PDF device of the same size stands in, and the pages go to the file when it is closed.
  stand_in <- function(name) function(...) {
    arguments <- list(...)
    open_file <- function() do.call(getExportedValue("grDevices", name), arguments)
    open_file()
    settings <- graphics::par(c("din", "ps", "bg"))
    grDevices::dev.off()
    grDevices::pdf(NULL, settings$din[[1L]], settings$din[[2L]],
                   pointsize = settings$ps, bg = settings$bg)
    device <- adopt(name)
    device$open_file <- open_file
    invisible()
  }
  masks <- c(masks, sapply(c("png", "jpeg", "tiff", "svg"), stand_in))
  # A PDF holds Latin-1 only. Any other character becomes one of about its width, and `tag` may
  # follow that with its code point.
  canvas$in_latin1 <- function(x, tag = function(code) "") {
    for (i in grep("[^\\x01-\\x7f]", x, perl = TRUE, useBytes = TRUE)) {
      each <- strsplit(enc2utf8(x[[i]]), "")[[1L]]
      codes <- utf8ToInt(enc2utf8(x[[i]]))
      beyond <- codes > 255L | codes %in% 128:159
      each[beyond] <- paste0(ifelse(nchar(each[beyond], "width") == 2L, "\u00c6", "\u00a3"),
                             vapply(codes[beyond], tag, ""))
      x[[i]] <- paste(each, collapse = "")
    }
    x
  }
  masks$strwidth <- function(s, ...) {
    graphics::strwidth(if (is.character(s)) canvas$in_latin1(s) else s, ...)
  }
  masks$legend <- graphics::legend
  environment(masks$legend) <- list2env(masks["strwidth"], parent = asNamespace("graphics"))
  canvas$close_all <- function() {
    for (device in setdiff(grDevices::dev.list(), canvas$others)) try(masks$dev.off(device), TRUE)
    for (device in setdiff(grDevices::dev.list(), canvas$others)) grDevices::dev.off(device)
  }
  attach(masks, name = "rref:canvas", warn.conflicts = FALSE)

  default <- function(width = inches, height = inches, pointsize = 12, ...) {
    grDevices::pdf(NULL, width, height, pointsize = pointsize)
  }
  if (length(canvas$others)) default()
  setHook("before.plot.new", canvas$watch, "replace")
  setHook("before.grid.newpage", function() {
    canvas$unread <- "grid graphics"
    # The device's display list is about to hold grid's page in place of the last one of base R.
    if (grDevices::dev.cur() > 1L && !is.null(device <- state())) {
      finish()
      device$page <- NULL
    }
    canvas$grid_pages <- canvas$grid_pages + 1L
  }, "replace")
  canvas$options <- options(rref.canvas = canvas, device = default)
  NULL
}"""

CLOSE = r"""function() {
  canvas <- getOption("rref.canvas")
  if (is.null(canvas)) return(NULL)
  canvas$close_all()
  if (!identical(grDevices::palette(), canvas$palette)) {
    grDevices::pdf(NULL)
    grDevices::palette(canvas$palette)
    grDevices::dev.off()
  }
  options(canvas$options)
  if ("rref:canvas" %in% search()) detach("rref:canvas")
  for (name in names(canvas$hooks)) setHook(name, canvas$hooks[[name]], "replace")
  if (canvas$previous %in% grDevices::dev.list()) grDevices::dev.set(canvas$previous)
  NULL
}"""

HAS_DRAWN = r"""function() {
  canvas <- getOption("rref.canvas")
  canvas$keep_all()
  before <- canvas$extent
  # `par` and `layout` are noted on the old page, and draw nothing.
  inks <- function(page) sum(vapply(as.list(page$record[[1L]]), function(entry) {
    routine <- entry[[2L]][[1L]]
    !(is.list(routine) && isTRUE(routine$name %in% c("C_par", "C_layout", "palette", "palette2")))
  }, NA))
  canvas$extent <- sum(vapply(canvas$pages, inks, 0)) + length(canvas$pages) + canvas$grid_pages
  canvas$extent != if (is.null(before)) 0 else before
}"""

END_OF_STEP = "rref: end of step"

# The display list holds calls, not their effects. So each call is made again on a scratch PDF,
# followed by a line of text that marks its end. A page that is as it was last read comes as NULL.
READ = r"""function(marker) {
  canvas <- getOption("rref.canvas")
  if (is.null(canvas)) stop("R has restarted since the canvas was opened")
  canvas$keep_all()

  colours <- function(x) {
    if (!length(x)) return("none")
    x <- if (is.character(x)) c(x) else as.integer(x)
    x[x %in% c(0L, "0")] <- NA
    rgba <- grDevices::col2rgb(x, alpha = TRUE)
    text <- sprintf("#%02x%02x%02x%02x", rgba[1L, ], rgba[2L, ], rgba[3L, ], rgba[4L, ])
    replace(text, rgba[4L, ] == 0L, "none")
  }
  # In hexadecimal, with control characters for digits, since those take no room.
  tag <- function(code) intToUtf8(128L + code %/% 16L^(5:0) %% 16L)
  spelled <- function(x) {
    if (is.character(x)) x <- canvas$in_latin1(x, tag)
    if (is.call(x) || is.expression(x) || is.list(x)) {
      for (i in seq_along(x)) if (is.character(x[[i]]) || is.call(x[[i]])) x[[i]] <- spelled(x[[i]])
    }
    x
  }
  roles <- c(C_axis = "axis", C_box = "box", C_title = "title", C_mtext = "mtext", C_plotXY = "",
             C_text = "", C_abline = "", C_segments = "", C_arrows = "", C_rect = "",
             C_polygon = "", C_dend = "", C_symbols = "", C_image = "")
  new_scales <- c("C_plot_new", "C_plot_window", "C_dendwindow")
  no_ink <- c("C_par", "C_layout", "C_strWidth", "C_strHeight", "palette", "palette2")

  # It is clipped as the step before it was, so it shows that region and changes nothing. It is
  # larger than the page, since R leaves out text that lies wholly outside the region.
  mark <- function(xpd = graphics::par("xpd")) {
    usr <- graphics::par("usr")
    middle <- c(mean(usr[1:2]), mean(usr[3:4]))
    middle <- ifelse(c(graphics::par("xlog"), graphics::par("ylog")), 10^middle, middle)
    size <- 400 / graphics::par("cex")
    graphics::text.default(middle[[1L]], middle[[2L]], marker, 0.5, cex = size,
                           col = "black", font = 1, xpd = xpd, srt = 0, family = "")
  }

  read_entry <- function(entry, name) {
    routine <- entry[[2L]][[1L]]
    given <- as.list(entry[[2L]])[-1L]
    run <- function(given) suppressWarnings(do.call(entry[[1L]], c(list(routine), given), TRUE))
    if (name %in% c(new_scales, no_ink)) {
      run(given)
      return(if (name %in% new_scales) list(list(name = "scales")))
    }
    if (!name %in% names(roles)) return(list(list(name = "unread", what = name)))
    styles <- c("font", "xpd", "lend", "family")
    settings <- graphics::par(c("usr", "xlog", "ylog", "ps", "cex", styles))
    inline <- Filter(length, given[names(given) %in% styles])
    settings[names(inline)] <- inline
    logged <- rep(c(settings$xlog, settings$ylog), each = 2L)
    settings$limits <- ifelse(logged, 10^settings$usr, settings$usr)
    settings$region <- 72 * c(graphics::grconvertX(settings$limits[1:2], "user", "inches"),
                              graphics::grconvertY(settings$limits[3:4], "user", "inches"))
    step <- function(role, given, ...) {
      if (length(given)) run(lapply(given, spelled))
      mark(if (nzchar(role)) NA else settings$xpd)
      c(list(name = name, role = role, ...), settings)
    }
    if (name == "C_title") {
      return(lapply(1:4, function(i) step(
        c("main", "sub", "xlab", "ylab")[[i]], replace(given, setdiff(1:4, i), list(NULL)))))
    }
    if (name == "C_axis") return(list(step(paste("axis", given[[1L]]), given)))
    if (name != "C_plotXY") return(list(step(roles[[name]], given)))
    # Points and plain lines are taken from the call, which holds every digit of them.
    series <- given[1:8]
    series[5:6] <- lapply(series[5:6], colours)
    series[[1L]] <- lapply(series[[1L]][c("x", "y")], as.double)
    others <- if (any(grepl("^[bchsS]", given[[2L]]))) replace(given, 3L, NA)
    list(step("", others, series = unname(series)))
  }

  read_page <- function(page) {
    entries <- as.list(page$record[[1L]])
    names <- vapply(entries, function(entry) {
      routine <- entry[[2L]][[1L]]
      if (is.list(routine) && is.character(routine$name)) routine$name else "graphics of a package"
    }, "")
    first <- match("C_plot_new", names, 0L)
    file <- tempfile()
    palette <- grDevices::palette()
    grDevices::pdf(file, page$size[[1L]], page$size[[2L]], pointsize = page$ps, compress = FALSE,
                   encoding = "ISOLatin1", colormodel = "srgb")
    on.exit(unlink(file))
    tryCatch({
      page$record[[1L]] <- as.pairlist(entries[seq_len(first)])
      if (first) suppressWarnings(grDevices::replayPlot(page$record))
      background <- colours(graphics::par("bg"))
      graphics::par(ask = FALSE)
      if (first) mark()
      again <- seq_along(entries) > first | !names %in% c("C_plot_new", "C_par", "C_layout")
      steps <- unlist(Map(read_entry, entries[again], names[again]), FALSE)
    }, finally = {
      if (!identical(grDevices::palette(), palette)) grDevices::palette(palette)
      grDevices::dev.off()
    })
    list(72 * page$size, background, as.list(steps), readBin(file, "raw", file.size(file)))
  }

  pages <- canvas$unwatched(function() lapply(seq_along(canvas$pages), function(index) {
    page <- canvas$pages[[index]]
    entries <- list(page$record[[1L]])
    if (identical(canvas$read[index], entries) && !is.null(page$record)) return(NULL)
    read <- tryCatch(read_page(page), error = conditionMessage)
    canvas$read[index] <- entries
    read
  }))
  if (length(setdiff(grDevices::dev.list(), canvas$others)) && !length(pages) &&
      !canvas$grid_pages && length(grDevices::recordPlot()[[1L]])) {
    canvas$unread <- "graphics on no page"
  }
  on.exit(canvas$unread <- character())
  list(canvas$unread, pages)
}"""

PICTURE = r"""function(inches, dpi) {
  canvas <- getOption("rref.canvas")
  canvas$keep_all()
  page <- if (length(canvas$pages)) canvas$pages[[length(canvas$pages)]]
  if (is.null(page$record)) page <- list(size = c(inches, inches), ps = 12)
  file <- tempfile(fileext = ".png")
  on.exit(unlink(file))
  canvas$unwatched(function() {
    grDevices::png(file, page$size[[1L]], page$size[[2L]], "in", page$ps, res = dpi)
    on.exit(grDevices::dev.off())
    if (is.null(page$record)) graphics::plot.new()
    else try(suppressWarnings(grDevices::replayPlot(page$record)), silent = TRUE)
  })
  readBin(file, "raw", file.size(file))
}"""
