function(inches) {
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
}
