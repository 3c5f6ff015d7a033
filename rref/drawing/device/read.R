function(marker) {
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
}
