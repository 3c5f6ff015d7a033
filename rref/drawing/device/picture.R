function(inches, dpi) {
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
}
